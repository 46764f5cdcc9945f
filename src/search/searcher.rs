//! The search's resources, and how one search is set up.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::endgame::{RootVerdict, play_out};
use super::table::Table;
use super::threads::run_threads;
use super::time::Budget;
use super::worker::{Memory, Shared};
use super::{Analysis, Control, Limits, Purpose, Score, Settings, Skill};
use crate::eval::{Evaluator, Network};
use crate::rules::{DrawRules, Game, Move};
use crate::tablebase::{Judge, Tablebase};

/// The largest transposition table.
pub const MAX_HASH_MIB: usize = 65_536;
/// The most search threads.
pub const MAX_THREADS: usize = 256;

/// The stack that a searching thread needs for the longest lines.
pub const STACK_BYTES: usize = 8 << 20;

/// Enough to score a move whose choice needs no search.
const TOKEN_DEPTH: u32 = 8;
/// Enough to see the end of a short win in the tables.
const ENDING_DEPTH: u32 = 14;

/// Why memory or threads could not be had.
#[derive(Debug, thiserror::Error)]
pub enum ResourceError {
    /// The transposition table could not be allocated.
    #[error("a hash table of {0} MiB cannot be had: {1}")]
    Hash(usize, String),
    /// The threads could not be started.
    #[error("{0} threads cannot be had: {1}")]
    Threads(usize, String),
}

/// Searches positions, and keeps what it learns for the next search.
///
/// With one thread and no time limit, the same calls always give the same results.
pub struct Searcher {
    /// Free to change between searches.
    pub settings: Settings,
    /// The endgame tables; the built-in ones at first.
    pub tablebase: Arc<Tablebase>,
    network: Arc<Network>,
    table: Table,
    /// The scores in the table hold for these only.
    table_made_with: (DrawRules, Skill),
    /// One for each thread.
    memories: Vec<Memory>,
    helpers: Option<ThreadPool>,
}

impl Searcher {
    /// A searcher with one thread, a table of `hash_mib`, and the built-in network and endings.
    pub fn new(hash_mib: usize) -> Result<Self, ResourceError> {
        let network = Network::built_in();
        Ok(Self {
            settings: Settings::default(),
            tablebase: Arc::new(Tablebase::built_in()),
            table: allocate(hash_mib)?,
            table_made_with: (DrawRules::Official, Skill::FULL),
            memories: vec![Memory::new(network.clone()).map_err(|cause| ResourceError::Threads(1, cause.to_string()))?],
            network,
            helpers: None,
        })
    }

    /// Replaces the transposition table. On an error the old one stays.
    pub fn set_hash(&mut self, mib: usize) -> Result<(), ResourceError> {
        self.table = allocate(mib)?;
        Ok(())
    }

    /// Sets the number of threads, the caller's included. On an error the old number stays.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), ResourceError> {
        let refuse = |cause: &dyn std::fmt::Display| ResourceError::Threads(threads, cause.to_string());
        let pool = ThreadPoolBuilder::new().stack_size(STACK_BYTES).thread_name(|n| format!("search {}", n + 1));
        let helpers = match threads {
            1 => None,
            2..=MAX_THREADS => Some(pool.num_threads(threads - 1).build().map_err(|cause| refuse(&cause))?),
            _ => return Err(refuse(&format!("the range is 1 to {MAX_THREADS}"))),
        };
        let memories = (0..threads).map(|_| Memory::new(self.network.clone()).map_err(|cause| refuse(&cause)));
        (self.memories, self.helpers) = (memories.collect::<Result<_, _>>()?, helpers);
        Ok(())
    }

    /// Evaluates with another network from now on.
    pub fn set_network(&mut self, network: Arc<Network>) {
        self.memories.iter_mut().for_each(|memory| memory.evaluator = Evaluator::new(network.clone()));
        self.network = network;
        self.clear();
    }

    /// Spends a moment on readying the table's memory, so that the first search runs at full speed.
    pub fn warm_up(&mut self) {
        self.table.warm_up(Duration::from_millis(50));
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.table.clear();
        self.memories.iter_mut().for_each(Memory::clear);
    }

    /// Searches the current position of `game` until a limit is reached.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Analysis {
        self.search_with(game, limits, &Control::running(), |_| {})
    }

    /// Like [`search`](Self::search), but `control` can end it and `report` sees each iteration.
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut report: impl FnMut(&Analysis),
    ) -> Analysis {
        if !game.position().can_move() {
            return Analysis::default();
        }
        if game.outcome_under(self.settings.draw_rules).is_none() {
            return self.search_live(game, limits, control, &mut report);
        }
        // The host plays on in a drawn game, so the move has to be good though the score is a draw.
        let drawn = |mut analysis: Analysis| {
            analysis.lines.iter_mut().for_each(|line| line.score = Score::DRAW);
            Analysis { is_known_draw: true, ..analysis }
        };
        drawn(self.search_live(&Game::new(*game.position()), limits, control, &mut |analysis| {
            report(&drawn(analysis.clone()))
        }))
    }

    fn search_live(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        report: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let started = Instant::now();
        let is_play = limits.purpose == Purpose::Play;
        let settings =
            Settings { skill: if is_play { self.settings.skill } else { Skill::FULL }, ..self.settings.clone() };
        let moves = self.root_moves(game, limits.purpose);
        let budget = Budget::new(limits, settings.move_overhead, &settings.tuning);
        let tablebase = self.tablebase.clone();
        let tablebase = Some(&*tablebase).filter(|_| settings.skill == Skill::FULL);

        let is_late = |time| budget.is_some_and(|budget| time >= budget.most / 2);
        let out_of_time = || {
            started.elapsed() > Duration::from_millis(2)
                && (control.is_stopped() || control.clock_time().is_some_and(is_late))
        };
        let mut judge = tablebase.map(|tablebase| Judge::new(tablebase, settings.draw_rules).until(&out_of_time));
        let verdict = judge.as_mut().and_then(|judge| judge.verdict(game)).zip(tablebase);
        let verdict = verdict.map(|(verdict, tablebase)| RootVerdict::new(verdict, game.position(), tablebase));

        let mut complete = |mut analysis: Analysis| {
            if let Some(verdict) = &verdict {
                analysis.lines = verdict.overrule(&analysis.lines, settings.lines.max(1));
                analysis.is_known_draw = !verdict.is_decisive();
            }
            if let Some(judge) = judge.as_mut().filter(|_| !is_play) {
                analysis.lines.iter_mut().for_each(|line| play_out(line, game, judge));
            }
            Analysis { elapsed: started.elapsed(), ..analysis }
        };

        self.prepare_table(&settings);
        let shared = Shared {
            game,
            limits: Limits { depth: useful_depth(limits, settings.skill, moves.len(), verdict.as_ref()), ..*limits },
            budget,
            settings: &settings,
            control,
            table: &self.table,
            tablebase,
            nodes: 0.into(),
            depth_reached: 0.into(),
            is_over: false.into(),
        };
        let analysis = run_threads(&shared, &moves, &mut self.memories, self.helpers.as_ref(), |analysis| {
            report(&complete(analysis.clone()))
        });
        complete(analysis)
    }

    /// The legal moves. Just before a move limit they all draw, and the first is kept; it has to be
    /// one that is still good if the host plays on.
    fn root_moves(&mut self, game: &Game, purpose: Purpose) -> Vec<Move> {
        let mut moves = game.position().legal_moves().to_vec();
        if game.countdown().is_some_and(|limit| limit.left() <= 4) {
            let unhurried = Limits { purpose, ..Limits::nodes(4000) };
            let best = self.search(&Game::new(*game.position()), &unhurried).best_move();
            moves.sort_by_key(|&mv| Some(mv) != best);
        }
        moves
    }

    fn prepare_table(&mut self, settings: &Settings) {
        let made_with = (settings.draw_rules, settings.skill);
        if std::mem::replace(&mut self.table_made_with, made_with) != made_with {
            self.clear();
        }
        self.table.start_search();
    }
}

/// The depth limit, lowered by the level, and where more depth would only waste the clock.
fn useful_depth(limits: &Limits, skill: Skill, moves: usize, verdict: Option<&RootVerdict>) -> Option<u32> {
    let enough = match verdict {
        _ if limits.purpose == Purpose::Analyse || !limits.is_timed() => None,
        Some(verdict) if verdict.is_decisive() && moves > 1 => Some(ENDING_DEPTH),
        None if moves > 1 => None,
        _ => Some(TOKEN_DEPTH),
    };
    [limits.depth, enough, skill.depth()].into_iter().flatten().min()
}

fn allocate(mib: usize) -> Result<Table, ResourceError> {
    let bytes = mib.checked_mul(1 << 20).filter(|_| (1..=MAX_HASH_MIB).contains(&mib));
    let bytes = bytes.ok_or_else(|| ResourceError::Hash(mib, format!("the range is 1 to {MAX_HASH_MIB}")))?;
    Table::new(bytes).map_err(|cause| ResourceError::Hash(mib, cause.to_string()))
}
