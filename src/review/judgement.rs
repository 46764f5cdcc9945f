//! From the scores of the played move and its rivals to what is said about it.

use super::Remark;
use super::praise::merit;
use super::tactics::{is_combination, shown};
use crate::rules::Board;
use crate::search::{Line, Proved, Score};

/// The expected points that a move must give up to be called so. From a draw to a loss is 0.5.
const INACCURACY: f64 = 0.10;
const MISTAKE: f64 = 0.18;
const BLUNDER: f64 = 0.30;
/// What every other move must give up for one to be the only move.
const ONLY_MOVE: f64 = 0.30;

/// What a review says about one move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveReview {
    /// The score after the move, for the side that played it.
    pub score: Score,
    /// The judgement first, and then its details. An ordinary move has none.
    pub remarks: Vec<Remark>,
    /// For an error, what should have been played.
    pub better: Option<Line>,
    /// For an error, the move itself and the play that punishes it.
    pub refutation: Option<Line>,
}

/// The move that was played, beside the best of the others. Scores are for the mover.
pub(super) struct Choice {
    pub played: Line,
    /// The best of the others. A forced move has none.
    pub rival: Option<Line>,
    /// The next best, which is looked for only after an error.
    pub runner_up: Option<Line>,
}

/// The result that a line is taken to have, for the mover.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Lost,
    Held,
    Won,
}

impl Standing {
    fn after(line: &Line) -> Self {
        match line.chances() {
            chances if chances.is_lost() => Self::Lost,
            chances if chances.is_won() => Self::Won,
            _ => Self::Held,
        }
    }
}

fn points(line: &Line) -> f64 {
    line.score.chances().expected_points()
}

impl Choice {
    /// The line that gives the position its score. A proof that the winner's next move would seem to
    /// lose again is held back.
    pub fn best(&self) -> &Line {
        let is_better = |rival: &&Line| rival.score > self.played.score && !self.wins_with_less_proof();
        self.rival.as_ref().filter(is_better).unwrap_or(&self.played)
    }

    /// Whether the move wins by an estimate, and its rival by proof.
    pub fn wins_with_less_proof(&self) -> bool {
        let is_proved_win = |line: &Line| line.proved() == Some(Proved::Win);
        self.played.chances().is_won() && !is_proved_win(&self.played) && self.rival.as_ref().is_some_and(is_proved_win)
    }

    /// The expected points that the move gives up; below zero if it beats every rival.
    fn cost(&self) -> f64 {
        self.rival.as_ref().map_or(0.0, |rival| points(rival) - points(&self.played))
    }

    /// Whether every other move is much worse, and would change the result.
    pub fn is_only_move(&self) -> bool {
        let changes_result = |rival: &Line| Standing::after(rival) < Standing::after(&self.played);
        -self.cost() >= ONLY_MOVE && self.rival.as_ref().is_some_and(changes_result)
    }

    /// Whether the results of the move and of its best rival are both certain.
    pub fn is_proved(&self) -> bool {
        self.rival.iter().chain([&self.played]).all(|line| line.proved().is_some())
    }

    /// What is wrong with the move. Nothing is, while a game stays won or stays lost.
    pub fn error(&self) -> Option<Remark> {
        match (Standing::after(self.rival.as_ref()?), Standing::after(&self.played), self.cost()) {
            (Standing::Lost, ..) | (_, Standing::Won, _) => None,
            (_, Standing::Lost, _) => Some(Remark::Losing),
            (Standing::Won, ..) => Some(Remark::MissedWin),
            (.., BLUNDER..) => Some(Remark::Blunder),
            (.., MISTAKE..) => Some(Remark::Mistake),
            (.., INACCURACY..) => Some(Remark::Inaccuracy),
            _ => None,
        }
    }

    /// The judgement that the move may get, as far as its own position tells.
    pub fn verdict(&self, board: &Board) -> Option<Remark> {
        self.error().or_else(|| merit(self, board))
    }

    pub fn review(&self, board: &Board, verdict: Option<Remark>, is_in_tables: bool) -> MoveReview {
        // The position after the move is one ply nearer to any end.
        let score = self.played.score.delayed(-1);
        let mut review = MoveReview { score, remarks: Vec::new(), better: None, refutation: None };
        let Some(verdict) = verdict else { return review };
        review.remarks.push(verdict);
        if self.error().is_some() {
            review.remarks.extend(self.details(board));
            let shown = |line: &Line| Line { pv: shown(board, &line.pv), ..*line };
            review.better = Some(shown(self.best()));
            review.refutation = Some(shown(&self.played)).filter(|line| line.pv.len() > 1);
        }
        review.remarks.extend((is_in_tables && self.is_proved()).then_some(Remark::ByTables));
        review
    }

    fn details(&self, board: &Board) -> Vec<Remark> {
        let (best, played) = (self.best(), &self.played.pv);
        let is_lone = self.runner_up.iter().chain([&self.played]).all(|it| points(best) - points(it) >= ONLY_MOVE);
        let missed = match is_combination(board, &best.pv, best.score.chances().is_won()) {
            true => Some(Remark::MissedCombination),
            false => is_lone.then_some(Remark::MissedOnlyMove),
        };
        let loses = self.played.score.chances().is_lost();
        let is_punished =
            self.played.score < Score::DRAW && is_combination(&board.play(played[0]), &played[1..], loses);
        is_punished.then_some(Remark::AllowsCombination).into_iter().chain(missed).collect()
    }
}
