use std::str::FromStr;

/// One of several equal parts of a job, written `2/8`. The default is the whole job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    /// Its number from zero, and the number of shards.
    pub fn place(self) -> (usize, usize) {
        (self.index, self.count)
    }

    /// This shard's share of the numbers below `total`.
    pub fn share(self, total: usize) -> impl Iterator<Item = usize> + Send {
        (self.index..total).step_by(self.count)
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self { index: 0, count: 1 }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/').map(|(number, count)| (number.trim().parse::<usize>(), count.trim().parse())) {
            Some((Ok(number), Ok(count))) if (1..=count).contains(&number) => Ok(Self { index: number - 1, count }),
            _ => Err("a shard is I/N with I from 1 to N, such as 2/8"),
        }
    }
}
