//! One game of self-play, steered towards positions whose result is open.
//!
//! Left to itself, a game is soon level or decided for good, and teaches little about what wins.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use super::labels::{Step, label, points_of};
use super::{Sample, SelfPlay};
use crate::rules::{Game, Outcome, Position};
use crate::search::{Limits, Score, Searcher};
use crate::tablebase::{BUILT_IN_PIECES, Tablebase};

/// The games that are left to themselves. Only their results are a fair sample.
const STRAIGHT_SHARE: f64 = 0.1;
const PLIES_IN_KNOWN_DRAWS: usize = 10;
/// A steered game may stop from this score on, and with this chance at each move.
const WINNING: (i32, f64) = (150, 0.35);

/// How a kind of position is treated.
struct Interest {
    /// How much it is wanted. A random move to one that is wanted half as much stands half the time.
    worth: f64,
    /// The chance that a random move is tried in it.
    straying: f64,
}

impl Interest {
    const LEVEL: Self = Self { worth: 0.3, straying: 0.4 };
    const OPEN: Self = Self { worth: 1.0, straying: 0.12 };
    const DECIDED: Self = Self { worth: 0.02, straying: 0.05 };

    fn of(score: Score) -> Self {
        match score.0.abs() {
            ..20 => Self::LEVEL,
            20..105 => Self::OPEN,
            _ => Self::DECIDED,
        }
    }
}

/// Where play has come to rest.
#[derive(Clone, Copy)]
enum Halt {
    /// At the last step, which has no capture.
    Quiet(Step),
    /// At the end of the game, with the points of the side to move.
    Over(u8),
}

impl Halt {
    fn worth(self) -> f64 {
        match self {
            Self::Quiet(step) => Interest::of(step.score).worth,
            Self::Over(_) => Interest::DECIDED.worth,
        }
    }

    fn points(self) -> Option<u8> {
        if let Self::Over(points) = self { Some(points) } else { None }
    }
}

pub(super) struct Playout<'a> {
    job: &'a SelfPlay,
    searcher: &'a mut Searcher,
    small_tables: &'a Arc<Tablebase>,
    random: &'a mut ChaCha8Rng,
    game: Game,
    /// One for each move of the game, and one for the position after them once it is searched.
    steps: Vec<Step>,
    /// What random moves led to before they were taken back.
    asides: Vec<Sample>,
}

impl<'a> Playout<'a> {
    pub fn new(
        job: &'a SelfPlay,
        searcher: &'a mut Searcher,
        small_tables: &'a Arc<Tablebase>,
        start: Position,
        random: &'a mut ChaCha8Rng,
    ) -> Self {
        Self { job, searcher, small_tables, random, game: Game::new(start), steps: Vec::new(), asides: Vec::new() }
    }

    pub fn play(mut self) -> Vec<Sample> {
        let is_straight = self.job.is_ordinary || self.random.random_bool(STRAIGHT_SHARE);
        let mut halt = self.settle();
        let is_wanted = is_straight || self.accepts(&Interest::LEVEL, halt);
        while is_wanted && let Halt::Quiet(step) = halt {
            if !is_straight && step.score.0.abs() >= WINNING.0 && self.random.random_bool(WINNING.1) {
                break;
            }
            let strayed = if is_straight { None } else { self.stray(step) };
            halt = strayed.unwrap_or_else(|| {
                self.game.play(step.best);
                self.resignation().unwrap_or_else(|| self.settle())
            });
        }
        [label(&self.steps, halt.points(), is_straight), self.asides].concat()
    }

    /// Perhaps tries a random move, since most of a search tree follows bad ones. Says where it led, if it stands.
    fn stray(&mut self, step: Step) -> Option<Halt> {
        let (interest, fork) = (Interest::of(step.score), self.steps.len());
        if !self.random.random_bool(interest.straying) {
            return None;
        }
        let others = step.position.legal_moves().into_iter().filter(|&mv| mv != step.best);
        self.game.play(others.choose(self.random)?);
        let halt = self.settle();
        if self.accepts(&interest, halt) {
            self.steps[fork - 1].strayed = true;
            return Some(halt);
        }
        self.asides.extend(label(&self.steps.split_off(fork), halt.points(), false));
        while self.game.moves().len() >= fork {
            self.game.undo();
        }
        None
    }

    fn accepts(&mut self, before: &Interest, halt: Halt) -> bool {
        self.random.random_bool((halt.worth() / before.worth).min(1.0))
    }

    /// Plays any captures, and searches the position after them.
    fn settle(&mut self) -> Halt {
        loop {
            if let Some(points) = self.result() {
                return Halt::Over(points);
            }
            let step = self.search();
            self.steps.push(step);
            if !step.position.must_capture() {
                return Halt::Quiet(step);
            }
            self.game.play(step.best);
        }
    }

    /// The points of the side to move, if there is no need to play on.
    fn result(&self) -> Option<u8> {
        let known = || self.job.tablebase.probe(self.game.position()).map(points_of);
        let drawn_plies = self.steps.iter().filter(|step| step.known == Some(1)).count();
        match self.game.outcome() {
            Some(Outcome::Win(_)) => Some(0),
            Some(Outcome::Draw(_)) => Some(1),
            None if self.game.position().occupied().count() <= BUILT_IN_PIECES => known(),
            None if drawn_plies >= PLIES_IN_KNOWN_DRAWS => known().filter(|&points| points == 1),
            None => None,
        }
    }

    /// The end of the game after the last step's move, if the last scores leave no doubt about the winner.
    fn resignation(&self) -> Option<Halt> {
        let quiet = self.steps.iter().rev().filter(|step| !step.position.must_capture());
        let is_clear = quiet.take(4).take_while(|step| step.score.0.abs() >= 250).count() == 4;
        self.steps.last().filter(|_| is_clear).map(|step| Halt::Over(if step.score > Score::DRAW { 0 } else { 2 }))
    }

    fn search(&mut self) -> Step {
        let position = *self.game.position();
        let known = self.job.tablebase.probe(&position).map(points_of);
        let step = |score, best| Step { position, score, best, known, strayed: false };
        if let [only] = position.legal_moves()[..]
            && only.is_capture()
        {
            return step(Score::DRAW, only);
        }
        // Users have only the small tables by default, so the network has to play these endings.
        self.searcher.tablebase = if known.is_some() { self.small_tables } else { &self.job.tablebase }.clone();
        let nodes = self.job.nodes;
        let limits = Limits { soft_nodes: Some(nodes), nodes: Some(nodes.saturating_mul(8)), ..Limits::default() };
        let analysis = self.searcher.search(&self.game, &limits.to_score());
        step(analysis.score(), analysis.best_move().expect("the game is not over"))
    }
}
