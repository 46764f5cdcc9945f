//! The order of the positions in a file, which is the order in which they are solved.
//!
//! A *layer* holds the placements of the men that have made the same number of steps. A man's move
//! leads from one layer into the one before it in the file. A layer is cut into *bundles* of
//! placements, and each bundle starts a block, so that one thread can solve and pack it.

use std::sync::OnceLock;

use super::material::{MAN_SQUARES, MAX_PIECES, Material, Place, all_sets};

/// A bundle has as many placements as fit into this many positions, and at least one.
const BUNDLE_POSITIONS: usize = 1 << 16;

/// The placements of some number of men, in classes by the steps that they have made.
struct Classes {
    /// By rank: the steps, and the place within their class.
    of_rank: Vec<(u8, u32)>,
    /// By steps: the ranks.
    ranks: Vec<Vec<u32>>,
}

impl Classes {
    fn of(men: u8) -> &'static Self {
        static CLASSES: [OnceLock<Classes>; MAX_PIECES as usize] = [const { OnceLock::new() }; _];
        CLASSES[usize::from(men)].get_or_init(|| {
            let (mut of_rank, mut ranks) = (Vec::new(), vec![Vec::new(); 6 * usize::from(men) + 1]);
            for (rank, set) in (0..).zip(all_sets(men, MAN_SQUARES)) {
                let steps: u8 = set.into_iter().map(|square| square.rank()).sum();
                of_rank.push((steps, ranks[usize::from(steps)].len() as u32));
                ranks[usize::from(steps)].push(rank);
            }
            Self { of_rank, ranks }
        })
    }
}

/// Where the placements with one class of men for each side start.
#[derive(Clone, Copy, Default)]
struct Start {
    /// The index at which their layer starts.
    layer: usize,
    /// The placements before them in that layer.
    placements: usize,
}

pub(super) struct Layout {
    /// A slice and its reverse have one order, in which the greater army's men come first.
    is_reversed: bool,
    classes: [&'static Classes; 2],
    /// By the steps of the first army, and then of the second.
    starts: Vec<Start>,
    grid_size: usize,
    bundle_bits: u32,
    /// The indices from one bundle to the next.
    bundle_stride: usize,
    /// The number of blocks in the file.
    pub blocks: usize,
}

impl Layout {
    /// For a file with `block` indices to a block.
    pub fn new(material: Material, block: usize) -> Self {
        let Material { own, enemy } = material;
        let classes = [own.max(enemy), own.min(enemy)].map(|army| Classes::of(army.men));
        let grid_size = material.grid_size();
        let bundle_bits = (BUNDLE_POSITIONS / grid_size).max(1).ilog2();
        let mut layout = Self {
            is_reversed: own < enemy,
            classes,
            starts: vec![Start::default(); classes[0].ranks.len() * classes[1].ranks.len()],
            grid_size,
            bundle_bits,
            bundle_stride: (grid_size << bundle_bits).next_multiple_of(block),
            blocks: 0,
        };
        for layer in 0..layout.layers() {
            let mut placements = 0;
            for [first, second] in layout.classes_in(layer) {
                layout.starts[first * classes[1].ranks.len() + second] =
                    Start { layer: layout.blocks * block, placements };
                placements += classes[0].ranks[first].len() * classes[1].ranks[second].len();
            }
            layout.blocks += layout.offset_in_layer(placements).div_ceil(block);
        }
        layout
    }

    /// The number of layers, of which some may be empty.
    pub fn layers(&self) -> usize {
        self.classes[0].ranks.len() + self.classes[1].ranks.len() - 1
    }

    /// The steps of the two armies that make up a layer.
    fn classes_in(&self, layer: usize) -> impl Iterator<Item = [usize; 2]> + use<> {
        let (steps, [firsts, seconds]) = (self.layers() - 1 - layer, self.classes.map(|classes| classes.ranks.len()));
        (0..firsts.min(steps + 1)).map(move |first| [first, steps - first]).filter(move |steps| steps[1] < seconds)
    }

    #[inline]
    fn offset_in_layer(&self, placement: usize) -> usize {
        let bundle = placement >> self.bundle_bits;
        bundle * self.bundle_stride + (placement - (bundle << self.bundle_bits)) * self.grid_size
    }

    /// The index at which the layer of these men starts, and their place in it. The greater army's come first.
    #[inline]
    pub fn find(&self, men: [usize; 2]) -> (usize, usize) {
        let [firsts, seconds] = self.classes;
        let ((first_steps, first), (second_steps, second)) = (firsts.of_rank[men[0]], seconds.of_rank[men[1]]);
        let start = self.starts[usize::from(first_steps) * seconds.ranks.len() + usize::from(second_steps)];
        let class_size = seconds.ranks[usize::from(second_steps)].len();
        (start.layer, start.placements + first as usize * class_size + second as usize)
    }

    #[inline]
    pub fn index(&self, Place { men: [own, enemy], cell }: Place) -> usize {
        let (layer, placement) = self.find(if self.is_reversed { [enemy, own] } else { [own, enemy] });
        layer + self.offset_in_layer(placement) + cell
    }
}

#[cfg(feature = "tools")]
impl Layout {
    /// The ranks of the men in a layer, in order, with the greater army's first.
    pub fn placements(&self, layer: usize) -> Vec<[usize; 2]> {
        let pairs = |[first, second]: [usize; 2]| {
            let seconds = &self.classes[1].ranks[second];
            let firsts = self.classes[0].ranks[first].iter();
            firsts.flat_map(move |&first| seconds.iter().map(move |&second| [first as usize, second as usize]))
        };
        self.classes_in(layer).flat_map(pairs).collect()
    }

    /// The placements in a full bundle.
    pub fn bundle(&self) -> usize {
        1 << self.bundle_bits
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tablebase::{distances, results};

    #[test]
    fn every_index_fits_a_32_bit_target() {
        for material in Material::up_to(MAX_PIECES) {
            for block in [results::BLOCK, distances::BLOCK] {
                let indices = Layout::new(material, block).blocks * block;
                assert!(indices >= material.size() && u32::try_from(indices).is_ok(), "{material}");
            }
        }
    }
}
