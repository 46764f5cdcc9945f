//! A line from the engine, cut into its command and its `key=value` words.

use std::str::FromStr;

use crate::error::{Error, Result};

pub struct Message(String);

impl Message {
    pub fn new(line: &str) -> Self {
        Self(line.trim().into())
    }

    pub fn command(&self) -> &str {
        self.0.split(' ').next().unwrap_or_default()
    }

    /// The value of `key`, which is empty if the key is absent.
    pub fn get(&self, key: &str) -> &str {
        let mut quoted = false;
        let words = self.0.split(|letter| {
            quoted ^= letter == '"';
            letter == ' ' && !quoted
        });
        let mut pairs = words.filter_map(|word| word.split_once('='));
        pairs.find(|&(name, _)| name == key).map_or("", |(_, value)| value.trim_matches('"'))
    }

    pub fn number<T: FromStr>(&self, key: &str) -> Option<T> {
        self.get(key).parse().ok()
    }

    pub fn read<T>(&self, key: &str, reader: impl Fn(&str) -> Option<T>) -> Result<T> {
        reader(self.get(key)).ok_or_else(|| self.garbled())
    }

    pub fn list<T>(&self, key: &str, reader: impl Fn(&str) -> Option<T>) -> Result<Vec<T>> {
        self.read(key, |value| value.split_whitespace().map(&reader).collect())
    }

    fn garbled(&self) -> Error {
        Error::Garbled(self.0.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_inside_quotes_is_text() {
        let message = Message::new("error message=\"bad depth=3 here\" depth=7\r");
        assert_eq!((message.command(), message.get("message")), ("error", "bad depth=3 here"));
        assert_eq!((message.number("depth"), message.get("pv")), (Some(7), ""));
    }
}
