//! Wins within a number of plies, by trying everything. No network has a say, so a failure is a proof too.

use std::collections::HashMap;

use super::goal::Goal;
use super::referee::Referee;
use super::state::State;
use crate::rules::{Board, Color, DrawRules, Move};
use crate::search::Interrupt;
use crate::tablebase::Tablebase;

/// Fewer plies are searched again, and without counting.
const LEAST_REMEMBERED: usize = 3;
/// No win is measured beyond this.
const LONGEST: usize = 61;

/// What counts as a win.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Finish {
    /// The loser has no move.
    EndOfGame,
    /// The tables call it won, and on the way the loser could only capture.
    ForcedIntoTables,
}

pub(super) struct Race<'a> {
    referee: Referee<'a>,
    goal: Goal,
    finish: Finish,
    /// The plies with which a state may be won: not with fewer than the first, and surely with the second.
    bounds: HashMap<State, (usize, usize)>,
    interrupt: &'a Interrupt,
    /// When they run out, only what is remembered is answered.
    pub nodes_left: u64,
}

/// A move that wins, and the plies that it takes to end the game against any defence.
#[derive(Clone, Copy)]
pub(super) struct Sprint {
    pub mv: Move,
    pub plies: usize,
    /// Whether no move is quicker.
    pub is_shortest: bool,
}

impl<'a> Race<'a> {
    /// To the end of the game.
    pub fn new(referee: Referee<'a>, winner: Color, interrupt: &'a Interrupt) -> Self {
        Self {
            referee,
            goal: Goal::win(winner),
            finish: Finish::EndOfGame,
            bounds: HashMap::new(),
            interrupt,
            nodes_left: 0,
        }
    }

    /// The quickest win that is found among `moves`, which the winner or the loser plays.
    pub fn quickest(&mut self, state: &State, moves: &[Move]) -> Option<Sprint> {
        let (first, mut is_shortest) = (usize::from(!self.goal.is_provers_turn(&state.board)), true);
        for plies in (first..LONGEST).step_by(2) {
            let mut is_complete = true;
            for &mv in moves {
                match self.wins_within(&state.after(mv, self.referee.rules), plies) {
                    Some(true) => return Some(Sprint { mv, plies: plies + 1, is_shortest }),
                    answer => is_complete &= answer.is_some(),
                }
            }
            is_shortest = is_complete;
        }
        None
    }

    /// For a state that a move has led to. `None` if the nodes have run out.
    fn wins_within(&mut self, state: &State, plies: usize) -> Option<bool> {
        let (board, is_winners_turn) = (&state.board, self.goal.is_provers_turn(&state.board));
        let is_forced = self.finish == Finish::ForcedIntoTables;
        match self.referee.verdict(state, self.goal) {
            Some(is_won) if !is_won || is_forced || !board.can_move() => return Some(is_won),
            _ if plies == 0 || is_forced && !is_winners_turn && !board.must_capture() => return Some(false),
            _ if is_forced || plies < LEAST_REMEMBERED => return self.try_moves(state, plies),
            _ => {}
        }
        let (least, enough) = self.bounds.get(state).copied().unwrap_or((0, usize::MAX));
        if !(least..enough).contains(&plies) {
            return Some(plies >= enough);
        }
        if self.nodes_left == 0 {
            return None;
        }
        let wins = self.try_moves(state, plies)?;
        self.bounds.insert(*state, if wins { (least, plies) } else { (plies + 1, enough) });
        Some(wins)
    }

    /// The winner tries first the moves that force a capture, and the loser those that do not.
    fn try_moves(&mut self, state: &State, plies: usize) -> Option<bool> {
        let (moves, is_winners_turn) = (state.board.legal_moves(), self.goal.is_provers_turn(&state.board));
        for wants_capture in [is_winners_turn, !is_winners_turn] {
            for &mv in &moves {
                let next = state.after(mv, self.referee.rules);
                if next.board.must_capture() == wants_capture {
                    self.count_node();
                    if self.wins_within(&next, plies - 1)? == is_winners_turn {
                        return Some(is_winners_turn);
                    }
                }
            }
        }
        Some(!is_winners_turn)
    }

    fn count_node(&mut self) {
        let is_stopped = self.nodes_left % 4096 == 1 && self.interrupt.is_stopped();
        self.nodes_left = if is_stopped { 0 } else { self.nodes_left.saturating_sub(1) };
    }
}

/// The moves that start a combination: within `moves` of the winner's, after each of which the loser can only
/// capture, the game is over or the tables call it won.
///
/// ```
/// use shashki::proof::forcing_wins;
/// use shashki::rules::Position;
/// use shashki::tablebase::Tablebase;
///
/// let shot: Position = "W:We1,f2:Bb4,b6,d6,f4".parse()?;
/// assert_eq!([1, 2].map(|moves| forcing_wins(&shot, moves, &Tablebase::none()).len()), [0, 1]);
/// # Ok::<(), shashki::notation::FenError>(())
/// ```
pub fn forcing_wins(board: &Board, moves: usize, tablebase: &Tablebase) -> Vec<Move> {
    let (referee, never) = (Referee { rules: DrawRules::Official, tablebase, repeated: &[] }, Interrupt::default());
    let mut race = Race { finish: Finish::ForcedIntoTables, ..Race::new(referee, board.side(), &never) };
    let mut wins = |&mv: &Move| race.wins_within(&State::fresh(*board).after(mv, referee.rules), 2 * moves - 1);
    board.legal_moves().into_iter().filter(|mv| moves > 0 && wins(mv) == Some(true)).collect()
}
