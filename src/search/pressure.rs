//! How hard each first move makes the game for an opponent who errs. See `docs/training.md`.
//!
//! A deep search finds the one defence that holds, and then calls most moves equal. An opponent does not always
//! find it. So a short search says more of the practical chances, and so do the pieces and the choices that are left.

use super::ordering::gain;
use super::worker::{Memory, Shared, Worker};
use super::{Analysis, Tuning};
use crate::rules::{Board, Move};

/// The short search's limits.
pub(super) const GLANCE_DEPTH: u32 = 10;
pub(super) const GLANCE_NODES: u64 = 30_000;
/// The moves that it scores. The others count as the last of them.
const GLANCE_LINES: usize = 4;
/// Its last iterations are averaged, as one alone is noisy.
const ITERATIONS: usize = 3;
/// A move that looks worse than this beside the best is a sacrifice or a blunder, and the deep search says which.
const WORST_LOOK: i32 = 25;
/// More moves than this make a position no harder.
const MOST_CHOICES: usize = 8;

/// How the first moves of a search compare.
pub(super) struct Pressure {
    shortfalls: Vec<(Move, i32)>,
    /// What it took to find out.
    pub nodes: u64,
}

impl Pressure {
    pub const NONE: Self = Self { shortfalls: Vec::new(), nodes: 0 };

    /// `glance` needs a table of its own, in which no deep search has left its results.
    pub fn measure(glance: &Shared<'_>, moves: &[Move], memory: &mut Memory) -> Self {
        let mut iterations = Vec::new();
        let last = Worker::new(glance, memory).deepen(moves, GLANCE_LINES, |it| iterations.push(it.clone()));
        let (latest, tuning) = (&iterations[iterations.len().saturating_sub(ITERATIONS)..], &glance.settings.tuning);
        let pressure = |&mv: &Move| {
            let looks: i32 = latest.iter().map(|analysis| look(analysis, mv)).sum();
            let after = Board::play_unchecked(glance.game.position(), mv);
            tuning.pressure_glance * looks / latest.len().max(1) as i32 + richness(after, tuning)
        };
        let pressures: Vec<i32> = moves.iter().map(pressure).collect();
        let most = pressures.iter().copied().max().unwrap_or(0);
        let shortfalls = pressures.iter().map(|pressure| (most - pressure + 50) / 100);
        Self { shortfalls: moves.iter().copied().zip(shortfalls).collect(), nodes: last.nodes }
    }

    /// By how many hundredths of a man `mv` presses less than the move that presses most.
    pub fn shortfall(&self, mv: Move) -> Option<i32> {
        self.shortfalls.iter().find(|&&(measured, _)| measured == mv).map(|&(_, shortfall)| shortfall)
    }
}

/// The score of `mv` beside the best move's.
fn look(analysis: &Analysis, mv: Move) -> i32 {
    let line = analysis.lines.iter().find(|line| line.pv[0] == mv).or(analysis.lines.last());
    line.map_or(0, |line| line.score.0 - analysis.score().0).max(-WORST_LOOK)
}

/// What the pieces and the choices are worth that are left after any captures.
fn richness(mut board: Board, tuning: &Tuning) -> i32 {
    while board.must_capture() {
        let capture = board.legal_moves().into_iter().max_by_key(|&mv| gain(&board, mv));
        board = board.play_unchecked(capture.expect("a capture is pending"));
    }
    let choices = |board: Board| {
        let offers_nothing = |&mv: &Move| !board.play_unchecked(mv).must_capture();
        board.legal_moves().into_iter().filter(offers_nothing).take(MOST_CHOICES).count() as i32
    };
    let other_sides = if board.is_threatened() { MOST_CHOICES as i32 / 2 } else { choices(board.pass()) };
    tuning.pressure_piece * board.occupied().count() as i32 + tuning.pressure_choice * (choices(board) + other_sides)
}
