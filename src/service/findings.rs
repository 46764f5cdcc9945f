//! What the analysis of a position shows.

use serde::Serialize;

use super::Step;
use crate::engine::Player;
use crate::review::Evaluation;
use crate::rules::{DrawRules, Game, Position};
use crate::search::{Analysis, Line, Score};
use crate::tablebase::{Judge, MoveVerdict, Wdl};

/// The length of a line whose score is an estimate.
const SHOWN_PLIES: usize = 24;

/// One report of an analysis.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Finding {
    /// Comes first, and once.
    Knowledge(Knowledge),
    /// Comes after each iteration.
    Thoughts(Thoughts),
}

/// What is known without a search.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Knowledge {
    /// The book's moves.
    pub book: Vec<BookRow>,
    /// The tables' verdict on each move, best first.
    pub tables: Vec<TableRow>,
}

impl Knowledge {
    pub(super) fn look_up(player: &mut Player, game: &Game, is_stopped: &dyn Fn() -> bool) -> Self {
        let position = game.position();
        let book = player.book().moves(position).into_iter().map(|known| BookRow {
            step: Step::new(position, known.mv),
            evaluation: Evaluation::new(Score(known.score), position.side()),
        });
        let tables = player.tablebase();
        let verdict = Judge::new(&tables, DrawRules::Official).until(is_stopped).verdict(game);
        let rows = verdict.iter().flat_map(|verdict| &verdict.moves).map(|row| TableRow::new(position, row));
        Self { book: book.collect(), tables: rows.collect() }
    }
}

/// A move of the book.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct BookRow {
    /// The move.
    pub step: Step,
    /// Its score.
    pub evaluation: Evaluation,
}

/// What the tables say of a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TableRow {
    /// The move.
    pub step: Step,
    /// The result for the side that plays it.
    pub result: WdlView,
    /// Unless it is a plain draw, the plies until progress.
    pub plies: Option<u32>,
}

impl TableRow {
    fn new(position: &Position, verdict: &MoveVerdict) -> Self {
        Self { step: Step::new(position, verdict.mv), result: verdict.wdl.into(), plies: verdict.plies }
    }
}

/// The result of an ending with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum WdlView {
    /// [`Wdl::Loss`]
    Loss,
    /// [`Wdl::SpoiledLoss`]
    SpoiledLoss,
    /// [`Wdl::Draw`]
    Draw,
    /// [`Wdl::SpoiledWin`]
    SpoiledWin,
    /// [`Wdl::Win`]
    Win,
}

impl From<Wdl> for WdlView {
    fn from(wdl: Wdl) -> Self {
        match wdl {
            Wdl::Loss => Self::Loss,
            Wdl::SpoiledLoss => Self::SpoiledLoss,
            Wdl::Draw => Self::Draw,
            Wdl::SpoiledWin => Self::SpoiledWin,
            Wdl::Win => Self::Win,
        }
    }
}

/// What a search has found so far.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Thoughts {
    /// The last depth that is complete.
    pub depth: u32,
    /// Nodes a second.
    pub speed: f64,
    /// The best lines, best first.
    pub lines: Vec<LineView>,
    /// Whether the result of the position is certain.
    pub is_proved: bool,
}

impl Thoughts {
    pub(super) fn new(position: &Position, analysis: &Analysis) -> Self {
        let lines = analysis.lines.iter().map(|line| LineView::new(position, line)).collect();
        Self {
            depth: analysis.depth,
            speed: analysis.nodes_per_second().round(),
            lines,
            is_proved: analysis.proved().is_some(),
        }
    }
}

/// The play that the engine expects.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct LineView {
    /// Its score, which is `=` for a proved draw.
    pub evaluation: Evaluation,
    /// Its moves. Those of a line that is not whole are cut short.
    pub steps: Vec<Step>,
    /// Whether its score is a proved win or loss, which the moves then show.
    pub is_whole: bool,
}

impl LineView {
    fn new(position: &Position, line: &Line) -> Self {
        let is_whole = line.score.is_decisive();
        let length = if is_whole { line.pv.len() } else { SHOWN_PLIES };
        let steps = Step::along(position, &line.pv[..length.min(line.pv.len())]);
        let mut evaluation = Evaluation::new(line.score, position.side());
        if line.is_known_draw {
            evaluation.text = "=".into();
        }
        Self { evaluation, steps, is_whole }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_line_of_an_estimate_is_cut() {
        let start = *Game::default().position();
        let first_moves = std::iter::repeat(()).scan(start, |position, ()| {
            let mv = *position.legal_moves().first()?;
            *position = position.play(mv);
            Some(mv)
        });
        let pv: Vec<_> = first_moves.take(27).collect();
        let shown = |score| LineView::new(&start, &Line::new(score, pv.clone())).steps.len();
        assert_eq!([Score::win_in(27), -Score::win_in(27), Score(150)].map(shown), [27, 27, SHOWN_PLIES]);
    }
}
