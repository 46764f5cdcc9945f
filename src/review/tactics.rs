//! What a player sees in a line without judging the position: exchanges and combinations.

use crate::rules::{Board, Move};

const KING_IN_MEN: u32 = 3;
/// Exchanges longer than this are not seen at a glance.
const GLANCE_PLIES: u32 = 4;
/// A line is shown for this long, and then to the end of its captures.
const SHOWN_PLIES: usize = 8;

/// The lead of the side to move, in men.
pub fn material(board: &Board) -> i32 {
    let [own, enemy] =
        [board.own(), board.enemy()].map(|side| side.count() + (KING_IN_MEN - 1) * (side & board.kings()).count());
    own as i32 - enemy as i32
}

fn material_after_captures(board: &Board, plies: u32) -> i32 {
    if plies == 0 || !board.must_capture() {
        return material(board);
    }
    board.legal_moves().iter().map(|&mv| -material_after_captures(&board.play(mv), plies - 1)).max().unwrap_or(0)
}

/// The men that `mv` wins, as far as counting the pieces after the pending captures tells.
fn gain(board: &Board, mv: Move) -> i32 {
    -material_after_captures(&board.play(mv), GLANCE_PLIES) - material(board)
}

/// Whether `mv` gives up pieces that another move would keep.
pub fn is_sacrifice(board: &Board, mv: Move) -> bool {
    let own = gain(board, mv);
    own < 0 && board.legal_moves().iter().any(|&other| gain(board, other) > own)
}

/// The number of other moves that look no worse than `mv` at a glance.
pub fn temptations(board: &Board, mv: Move) -> usize {
    let own = gain(board, mv);
    board.legal_moves().iter().filter(|&&other| other != mv && gain(board, other) >= own).count()
}

/// Whether `line` gives pieces up by force, and gets more back. Trading several evenly counts only
/// if that `wins` the game.
pub fn is_combination(board: &Board, line: &[Move], wins: bool) -> bool {
    if board.must_capture() {
        return false;
    }
    let forced_replies = line.iter().skip(1).step_by(2).take_while(|reply| reply.is_capture()).count();
    let forced = &line[..line.len().min(2 * forced_replies + 1)];
    let captured = |first: usize| forced.iter().skip(first).step_by(2).map(|mv| mv.captured().count()).sum::<u32>();
    let (taken, given) = (captured(0), captured(1));
    let end = forced.iter().fold(*board, |board, &mv| board.play(mv));
    let lead = if end.side() == board.side() { material(&end) } else { -material(&end) };
    given > 0 && taken > 0 && (lead > material(board) || wins && given > 1 && taken >= given)
}

/// The part of `line` that is worth showing. It does not stop in the middle of a combination.
pub fn shown(board: &Board, line: &[Move]) -> Vec<Move> {
    let is_calm = |&length: &usize| line[length..].iter().take(2).all(|mv| !mv.is_capture());
    let mut line = line[..(SHOWN_PLIES..line.len()).find(is_calm).unwrap_or(line.len())].to_vec();
    let mut board = line.iter().fold(*board, |board, &mv| board.play(mv));
    while let (&[mv], true) = (&board.legal_moves()[..], board.must_capture()) {
        line.push(mv);
        board = board.play(mv);
    }
    line
}
