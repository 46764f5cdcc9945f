//! Confirming solved values one position at a time, with the ordinary move generator.

use std::sync::OnceLock;

use multiversion::multiversion;

use super::captures::Men;
use super::solver::{Bundle, Solver, seen_by};
use super::value::{self, IMPOSSIBLE, LOST_NOW};
use crate::rules::{Bitboard, Board, KING_MOVE_PLIES, Move, MoveList};
use crate::tablebase::material::{Material, Place, size_and_rank};

/// A position with `mover` to move whose value does not follow from its successors', among one in `stride`.
pub(super) fn first_misfit(solver: &Solver<'_>, bundle: &Bundle<'_>, mover: usize, stride: usize) -> Option<Place> {
    const PART: usize = 1 << 16;
    let (size, misfit) = (solver.material.grid_size(), OnceLock::new());
    for (number, &placement) in bundle.placements.iter().enumerate() {
        let Some(men) = solver.men(mover, placement) else { continue };
        let [values, others] = seen_by(mover, [0, 1]).map(|side| &bundle.cells[side].values[number * size..][..size]);
        let grid = Solved { solver, mover, placement, men, values, others };
        solver.spread.each((0..size).step_by(PART), |start| {
            let first = start + (placement[0] + placement[1]) % stride;
            if let Some(cell) = find_misfit(&grid, (first..size.min(start + PART)).step_by(stride)) {
                let _ = misfit.set(Place { men: seen_by(mover, placement), cell });
            }
        });
    }
    misfit.into_inner()
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn find_misfit(grid: &Solved<'_>, cells: std::iter::StepBy<std::ops::Range<usize>>) -> Option<usize> {
    let mut moves = MoveList::new();
    for cell in cells {
        if !grid.follows(cell, &mut moves) {
            return Some(cell);
        }
    }
    None
}

struct Solved<'a> {
    solver: &'a Solver<'a>,
    mover: usize,
    placement: [usize; 2],
    men: Men,
    values: &'a [u8],
    /// With the other side to move.
    others: &'a [u8],
}

impl Solved<'_> {
    #[inline(always)]
    fn follows(&self, cell: usize, moves: &mut MoveList) -> bool {
        let [rows, columns] = seen_by(self.mover, [0, 1]).map(|side| &self.solver.sides[side].rows.sets);
        let (column, value) = (cell % columns.len(), self.values[cell]);
        let (kings, enemy_kings) = (rows[cell / columns.len()], columns[column].turned());
        if (kings & enemy_kings | (kings | enemy_kings) & self.men.all()).any() {
            return value == IMPOSSIBLE;
        }
        let (board, mut best) = (self.men.with_kings(kings, enemy_kings), LOST_NOW);
        moves.clear();
        board.add_legal_moves(moves);
        for &mv in moves.iter() {
            let moved = mv.from().bitboard() ^ mv.to().bitboard();
            best = best.max(if mv.changes_material() {
                self.conversion_worth(&board, mv)
            } else if kings.contains(mv.from()) {
                value::before(self.others[column * rows.len() + size_and_rank(kings ^ moved).1], self.solver.limit)
            } else {
                self.solver.step_worth(self.mover, self.placement, self.men.own ^ moved)[cell]
            });
        }
        // Only a win that is longer than the king-move limit can be put off or spoiled by it.
        let may_be_hindered = value::is_decisive(best) && u16::from(value::plies(best)) > KING_MOVE_PLIES;
        value == best
            || may_be_hindered && (best.min(value::spoiled(best))..=best.max(value::spoiled(best))).contains(&value)
    }

    #[inline(always)]
    fn conversion_worth(&self, board: &Board, mv: Move) -> u8 {
        let (after, known) = (board.play_unchecked(mv), self.solver.known);
        if mv.captured() != Bitboard::EMPTY {
            return known.worth(&after);
        }
        let mut captures = MoveList::new();
        after.add_captures(&mut captures);
        let by_capture = captures.iter().map(|&capture| known.worth(&after.play_unchecked(capture))).max();
        let stored = || self.solver.sides[self.mover].promoted.as_ref()?.result(Material::locate(&after).1);
        by_capture.or_else(|| stored().map(|wdl| value::new(wdl, 1))).map_or(IMPOSSIBLE, value::negated)
    }
}
