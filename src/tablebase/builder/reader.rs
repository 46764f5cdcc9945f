//! Unpacking whole grids of a stored table.

use super::value;
use crate::storage::FileError;
use crate::tablebase::material::Place;
use crate::tablebase::table::Table;
use crate::tablebase::{Distances, results, version_1};

/// What a table holds for a position.
pub(super) trait Entry: Copy + Default {
    fn unpack(table: &Table, number: usize, block: &mut [Self]) -> Option<()>;
}

/// A result, as a value at a distance of one ply.
impl Entry for u8 {
    fn unpack(table: &Table, number: usize, block: &mut [u8]) -> Option<()> {
        let (packed, size, mut end) = (table.block(number)?, block.len(), 0);
        if table.envelope.version() == 1 {
            for &code in packed {
                let start = end;
                end = size.min(start + usize::from(version_1::RUN_LENGTH[usize::from(code)]));
                block[start..end].fill(value::new(version_1::result_of(code)?, 1));
            }
            return (end == size).then_some(());
        }
        let (order, codes) = results::split(packed)?;
        let values = order.map(|wdl| value::new(wdl, 1));
        block.fill(values[0]);
        for code in codes.iter().map(|&code| &results::CODES[usize::from(code)]) {
            end += usize::from(code.length);
            block[size.min(end - usize::from(code.tail))..size.min(end)].fill(values[usize::from(code.slot)]);
        }
        Some(())
    }
}

impl Entry for Distances {
    fn unpack(table: &Table, number: usize, block: &mut [Self]) -> Option<()> {
        let mut start = 0;
        for (end, distances) in table.distance_block(number)?.0 {
            block[start..end.into()].fill(distances);
            start = end.into();
        }
        block[start..].fill(Self::default());
        Some(())
    }
}

/// Reads the grids of one table. It keeps the last block, which often holds the next grid too.
#[derive(Default)]
pub(super) struct Reader<T> {
    number: Option<usize>,
    block: Vec<T>,
}

impl<T: Entry> Reader<T> {
    /// Makes `grid` that of the men with these ranks, of which the mover's is the first.
    pub fn read(&mut self, table: &Table, men: [usize; 2], grid: &mut Vec<T>) -> Result<(), FileError> {
        let ((mut number, mut offset), size) = (table.find(Place { men, cell: 0 }), table.summary.material.grid_size());
        self.block.resize(table.kind.block_size(table.envelope.version()), T::default());
        grid.clear();
        grid.reserve_exact(size);
        while grid.len() < size {
            if self.number.take() != Some(number) {
                T::unpack(table, number, &mut self.block).ok_or_else(|| table.damage())?;
            }
            self.number = Some(number);
            grid.extend_from_slice(&self.block[offset..self.block.len().min(offset + size - grid.len())]);
            (number, offset) = (number + 1, 0);
        }
        Ok(())
    }
}

impl Table {
    /// Tests every checksum.
    pub(super) fn check(&self) -> Result<(), FileError> {
        self.envelope.content().map(drop).map_err(|cause| FileError::new(&self.path, cause))
    }
}
