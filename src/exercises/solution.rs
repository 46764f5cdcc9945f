//! How far a solution goes: for as long as the solver has one right move, and until its point is made.

use super::Goal;
use crate::review::{material, shown};
use crate::rules::{Board, Game, Move, Position};
use crate::search::Line;

/// From here on, only captures and sacrifices are asked for.
const LONGEST_MANOEUVRE: usize = 4;

/// The parts of an [`Exercise`](super::Exercise) of the same names.
pub(super) struct Solution {
    pub moves: Vec<Move>,
    pub also_right: Vec<Move>,
    pub sequel: Vec<Move>,
}

/// The moves of `lines` that reach `goal`, if it is clear of each whether it does. The best is first.
pub(super) fn right_moves(goal: Goal, lines: &[Line]) -> Option<Vec<Move>> {
    let verdicts = lines.iter().map(|line| goal.is_reached_by(line.score)).collect::<Option<Vec<_>>>()?;
    Some(lines.iter().zip(verdicts).filter(|&(_, is_right)| is_right).map(|(line, _)| line.pv[0]).collect())
}

/// Follows `first`, the only right line of `start`. `search` gives the best lines of a position: all of its
/// captures, or else two. There is no solution if a combination can be played in two ways.
pub(super) fn follow(
    start: Position,
    goal: Goal,
    first: Line,
    mut search: impl FnMut(&Game) -> Option<Vec<Line>>,
) -> Option<Solution> {
    let (mut game, mut line, mut also_right) = (Game::new(start), first.pv, Vec::new());
    let mut is_point_made = false;
    loop {
        game.play(line[0]);
        let mut next = game.clone();
        if game.outcome().is_some() {
            break;
        }
        if line.len() == 1 {
            line.extend(search(&game)?.first()?.pv.iter());
        }
        next.play(line[1]);
        let position = *next.position();
        // What the loser throws away afterwards is no part of the solution.
        let is_over = !line[1].is_capture() && (goal == Goal::Draw || has_gained(goal, &start, &position));
        is_point_made = (is_over || !position.must_capture()) && has_gained(goal, &start, &position);
        if is_over || !also_right.is_empty() || next.outcome().is_some() {
            break;
        }
        let lines = search(&next)?;
        let (best, right) = (lines.first()?, right_moves(goal, &lines).unwrap_or_default());
        let gives_more = is_sacrifice(&position, best.pv[0]);
        let is_manoeuvre = goal == Goal::Win && !is_point_made && next.moves().len() <= LONGEST_MANOEUVRE;
        line.truncate(2);
        line.extend(&best.pv);
        match right[..] {
            _ if goal.is_reached_by(best.score) != Some(true) => return None,
            [_, ref others @ ..] if position.must_capture() => also_right = others.into(),
            [_] if gives_more || is_manoeuvre => {}
            _ if gives_more && material(&position) < material(&start) => return None,
            _ => break,
        }
        line.drain(..2);
        game = next;
    }
    let rest = if game.outcome().is_some() { &[] } else { &line[1..] };
    let captures = rest.iter().copied().take_while(|mv| mv.is_capture());
    let sequel = if is_point_made { captures.collect() } else { shown(game.position(), rest) };
    Some(Solution { moves: game.moves().into(), also_right, sequel })
}

/// Whether `mv` takes nothing, and leaves the other side a capture to make.
pub(super) fn is_sacrifice(board: &Board, mv: Move) -> bool {
    !mv.is_capture() && board.play(mv).must_capture()
}

/// Whether a count of the pieces in `later` shows that the side to move in `start` has reached `goal`.
pub(super) fn has_gained(goal: Goal, start: &Board, later: &Board) -> bool {
    let now = if later.side() == start.side() { material(later) } else { -material(later) };
    now > material(start) && now >= i32::from(goal == Goal::Win)
}
