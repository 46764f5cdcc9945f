//! What the rules say of a position, so that a page needs none.

use serde::{Deserialize, Serialize};

use crate::notation::move_text;
use crate::rules::{Color, Countdown, DrawReason, Game, Move, Outcome, Position, Route, Square};

/// How a game stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    /// The legal moves.
    pub legal: Vec<LegalMove>,
    /// Whether they are captures.
    pub must_capture: bool,
    /// How the game has ended, if it has.
    pub ending: Option<Ending>,
    /// The nearest move limit.
    pub countdown: Option<CountdownView>,
    /// How often the position has stood, this time included.
    pub occurrences: usize,
}

impl From<&Game> for Standing {
    fn from(game: &Game) -> Self {
        let position = game.position();
        let legal_move = |&mv: &Move| LegalMove {
            step: Step::new(position, mv),
            routes: position.routes(mv).iter().map(RouteView::from).collect(),
        };
        Self {
            legal: position.legal_moves().iter().map(legal_move).collect(),
            must_capture: position.must_capture(),
            ending: game.outcome().map(|outcome| Ending::new(outcome, position)),
            countdown: game.countdown().map(CountdownView::from),
            occurrences: game.occurrences(),
        }
    }
}

/// A move with the position that it leads to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Step {
    /// The move's text.
    #[serde(rename = "move")]
    pub mv: String,
    /// The position after it.
    pub fen: String,
}

impl Step {
    pub(super) fn new(position: &Position, mv: Move) -> Self {
        Self { mv: move_text(position, mv), fen: position.play(mv).to_string() }
    }

    /// The steps of a line from `position`.
    pub(super) fn along(position: &Position, line: &[Move]) -> Vec<Self> {
        let steps = line.iter().scan(*position, |position, &mv| {
            let after = position.play(mv);
            Some(Self::new(&std::mem::replace(position, after), mv))
        });
        steps.collect()
    }
}

/// A move that can be entered.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LegalMove {
    /// The move.
    pub step: Step,
    /// Every way to make it.
    pub routes: Vec<RouteView>,
}

/// One way to make a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RouteView {
    /// The squares that the piece stands on, from first to last.
    pub stops: Vec<String>,
    /// The squares of the pieces that it jumps, in order.
    pub victims: Vec<String>,
}

impl From<&Route> for RouteView {
    fn from(route: &Route) -> Self {
        let names = |squares: &[Square]| squares.iter().map(Square::to_string).collect();
        Self { stops: names(&route.stops), victims: names(&route.victims) }
    }
}

/// The end of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Ending {
    /// Nobody, in a draw.
    pub winner: Option<ColorView>,
    /// The rule that ended it.
    pub reason: EndingReason,
}

impl Ending {
    fn new(outcome: Outcome, position: &Position) -> Self {
        let defeat = if position.own().is_empty() { EndingReason::NoPieces } else { EndingReason::NoMoves };
        match outcome {
            Outcome::Win(Color::White) => Self { winner: Some(ColorView::White), reason: defeat },
            Outcome::Win(Color::Black) => Self { winner: Some(ColorView::Black), reason: defeat },
            Outcome::Draw(reason) => Self { winner: None, reason: reason.into() },
        }
    }
}

/// A side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum ColorView {
    /// Moves first.
    White,
    /// Moves second.
    Black,
}

/// A rule that ends a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum EndingReason {
    /// The loser has no piece left.
    NoPieces,
    /// The loser's pieces are blocked.
    NoMoves,
    /// [`DrawReason::Repetition`]
    Repetition,
    /// [`DrawReason::KingMoves`]
    KingMoves,
    /// [`DrawReason::ThreeKings`]
    ThreeKings,
    /// [`DrawReason::UnchangedMaterial`]
    UnchangedMaterial,
    /// [`DrawReason::LongDiagonal`]
    LongDiagonal,
}

impl From<DrawReason> for EndingReason {
    fn from(reason: DrawReason) -> Self {
        match reason {
            DrawReason::Repetition => Self::Repetition,
            DrawReason::KingMoves => Self::KingMoves,
            DrawReason::ThreeKings => Self::ThreeKings,
            DrawReason::UnchangedMaterial => Self::UnchangedMaterial,
            DrawReason::LongDiagonal => Self::LongDiagonal,
        }
    }
}

/// The count towards a move limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct CountdownView {
    /// The rule that sets the limit.
    pub reason: EndingReason,
    /// The plies counted so far.
    pub plies: u32,
    /// The plies at which the game is drawn.
    pub limit: u32,
}

impl From<Countdown> for CountdownView {
    fn from(Countdown { reason, plies, limit }: Countdown) -> Self {
        Self { reason: reason.into(), plies: plies.into(), limit: limit.into() }
    }
}
