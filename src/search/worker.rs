//! One thread's state in a search, and what every kind of node shares.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};

use arrayvec::ArrayVec;

use super::endgame::DiskWait;
use super::eval_cache::EvalCache;
use super::history::{History, move_code};
use super::pressure::Pressure;
use super::recall::scrambled;
use super::static_eval::StaticEval;
use super::table::Table;
use super::time::Budget;
use super::{Control, Limits, MAX_PLY, Score, Settings, Tuning};
use crate::eval::Network;
use crate::rules::{Counters, DrawRules, Game, Move, Position};
use crate::tablebase::Tablebase;

/// Nodes between two looks at the clock: well under a millisecond.
const POLL_INTERVAL: u64 = 512;
/// The first iteration gives the move its score, so it is cut off only if it explodes.
const FIRST_ITERATION_NODES: u64 = 20_000;

const NEAR_TABLE_BYTES: usize = 1 << 18;

/// A position in the search tree.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub position: Position,
    pub counters: Counters,
    /// The [`move_code`] of the move that led here.
    pub last_move: u16,
    pub ply: usize,
}

impl Node {
    pub fn root(game: &Game) -> Self {
        Self { position: *game.position(), counters: game.counters(), last_move: 0, ply: 0 }
    }

    #[inline(always)]
    pub fn child(&self, mv: Move) -> Self {
        let position = self.position.play_unchecked(mv);
        let counters = self.counters.after(&self.position, mv, &position);
        Self { position, counters, last_move: move_code(self, mv) as u16, ply: self.ply + 1 }
    }
}

/// What the threads of one search share.
pub(super) struct Shared<'a> {
    pub game: &'a Game,
    pub limits: Limits,
    pub budget: Option<Budget>,
    pub settings: &'a Settings,
    pub control: &'a Control,
    pub table: &'a Table,
    pub tablebase: Option<&'a Tablebase>,
    pub pressure: &'a Pressure,
    pub nodes: AtomicU64,
    /// The last iteration that the leading thread has finished.
    pub depth_reached: AtomicU32,
    pub is_over: AtomicBool,
}

/// What a thread keeps from one search to the next.
pub(super) struct Memory {
    pub history: Box<History>,
    pub evaluator: EvalCache,
    pub near_table: Table,
    /// The best line from each ply.
    pub lines: Vec<ArrayVec<Move, MAX_PLY>>,
}

impl Memory {
    pub fn new(network: Arc<Network>) -> std::io::Result<Self> {
        Ok(Self {
            history: History::new(),
            evaluator: EvalCache::new(network),
            near_table: Table::new(NEAR_TABLE_BYTES)?,
            lines: vec![ArrayVec::new(); MAX_PLY + 1],
        })
    }

    pub fn clear(&mut self) {
        self.history = History::new();
        self.near_table.clear();
    }
}

pub(super) struct Worker<'a> {
    pub shared: &'a Shared<'a>,
    pub memory: &'a mut Memory,
    pub tuning: Tuning,
    pub nodes: u64,
    /// The sum of the plies of those nodes.
    pub plies: u64,
    pub root_depth: usize,
    /// For a helper, the plies by which it searches deeper than the leading thread.
    pub head_start: Option<u32>,
    pub has_result: bool,
    /// Once set, every score returned is meaningless.
    pub is_aborted: bool,
    pub table_pieces: u32,
    pub disk_wait: DiskWait,
    noise: i32,
    nodes_shared: u64,
    next_poll: u64,
    /// The keys of the current line, by ply.
    path: [u64; MAX_PLY],
    /// The keys of the game's positions that have stood twice, in order.
    repeated: Vec<u64>,
    /// Stands for all of those.
    pub repeated_key: u64,
}

impl<'a> Worker<'a> {
    pub fn new(shared: &'a Shared<'a>, memory: &'a mut Memory) -> Self {
        memory.near_table.start_search();
        let repeated: Vec<u64> = shared.game.repeated_positions().iter().map(Position::key).collect();
        Self {
            shared,
            memory,
            tuning: shared.settings.tuning,
            nodes: 0,
            plies: 0,
            root_depth: 0,
            head_start: None,
            has_result: false,
            is_aborted: false,
            table_pieces: shared.tablebase.map_or(0, Tablebase::pieces),
            disk_wait: DiskWait::new(),
            noise: shared.settings.skill.noise(),
            nodes_shared: 0,
            next_poll: 1,
            path: [shared.game.position().key(); MAX_PLY],
            repeated_key: repeated.iter().fold(0, |all, &key| scrambled(all ^ key)),
            repeated,
        }
    }

    /// Counts `node`, and returns its score if the line ends there.
    #[inline(always)]
    pub fn enter<const PV: bool>(&mut self, node: &Node) -> Option<Score> {
        debug_assert!(node.ply < MAX_PLY);
        self.nodes += 1;
        self.plies += node.ply as u64;
        if PV {
            self.memory.lines[node.ply].clear();
        }
        if self.nodes >= self.next_poll {
            self.poll();
        }
        self.path[node.ply] = node.position.key();
        let may_be_drawn = node.counters.king_plies >= 4 || !node.counters.are_low();
        (self.is_aborted || node.ply >= MAX_PLY - 1 || may_be_drawn && self.is_drawn(node)).then_some(Score::DRAW)
    }

    #[inline(never)]
    fn is_drawn(&self, node: &Node) -> bool {
        self.is_repetition(node)
            || self.has_move_limits()
                && node.counters.reached_limit(&node.position).is_some()
                && node.position.can_move()
    }

    pub fn has_move_limits(&self) -> bool {
        self.shared.settings.draw_rules == DrawRules::Official
    }

    /// What can be repeated once within the search can be repeated twice. Before the root, it has
    /// to have really happened.
    fn is_repetition(&self, node: &Node) -> bool {
        let (key, king_plies) = (node.position.key(), usize::from(node.counters.king_plies));
        (4..=king_plies.min(node.ply)).step_by(2).any(|back| self.path[node.ply - back] == key)
            || king_plies > node.ply && self.repeated.binary_search(&key).is_ok()
    }

    #[cold]
    fn poll(&mut self) {
        let Shared { limits, budget, control, is_over, .. } = self.shared;
        let nodes_left = limits.nodes.unwrap_or(u64::MAX).saturating_sub(self.total_nodes());
        // The first nodes can be very slow, while the system supplies the table's memory.
        self.next_poll = self.nodes + nodes_left.min(self.nodes / 2).clamp(1, POLL_INTERVAL);
        let is_late = budget.is_some_and(|budget| control.clock_time().is_some_and(|time| time >= budget.most));
        if self.has_result || self.head_start.is_some() || self.nodes > FIRST_ITERATION_NODES {
            self.is_aborted |= nodes_left == 0 || is_late || control.is_stopped() || is_over.load(Relaxed);
        }
    }

    /// The nodes of all threads, of which the others' may lag a little.
    pub fn total_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.nodes_shared, self.nodes);
        self.shared.nodes.fetch_add(new, Relaxed) + new
    }

    #[inline(always)]
    pub fn evaluate(&mut self, node: &Node) -> StaticEval {
        let mut eval = self.memory.evaluator.evaluate(&node.position);
        if self.noise != 0 {
            eval.score = eval.score + self.misjudgement(node);
        }
        eval
    }

    /// The same for a position throughout a game, as a person's would be.
    fn misjudgement(&self, node: &Node) -> i32 {
        let random = (node.position.key() ^ self.shared.settings.seed).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40;
        random as i32 % (2 * self.noise + 1) - self.noise
    }

    /// Makes `mv`, followed by the line found after it, the best line from `node`.
    #[inline(always)]
    pub fn extend_line<const PV: bool>(&mut self, node: &Node, mv: Move) {
        if PV && let [line, rest, ..] = &mut self.memory.lines[node.ply..] {
            line.clear();
            line.push(mv);
            line.extend(rest.iter().copied());
        }
    }
}
