//! The search's resources.

use std::sync::Arc;
use std::time::Duration;

use super::eval_cache::EvalCache;
use super::pressure::Pressure;
use super::root::Root;
use super::table::Table;
use super::threads::Helpers;
use super::worker::Memory;
use super::{Analysis, Control, Limits, MAX_THREADS, Purpose, Score, Settings, Skill};
use crate::eval::Network;
use crate::rules::{Counters, DrawReason, DrawRules, Game, IllegalMove, Move, Outcome};
use crate::tablebase::Tablebase;

/// The largest transposition table.
pub const MAX_HASH_MIB: usize = if usize::BITS < 64 { 1024 } else { 65_536 };

/// The stack that a searching thread needs for the longest lines.
pub const STACK_BYTES: usize = 8 << 20;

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
    /// For the short searches that measure pressure.
    glance_table: Table,
    /// The scores in the table hold for these only.
    table_made_with: (DrawRules, Skill),
    /// One for each thread.
    memories: Vec<Memory>,
    helpers: Helpers,
}

impl Searcher {
    /// A searcher with one thread, a table of `hash_mib`, and the built-in network and endings.
    pub fn new(hash_mib: usize) -> Result<Self, ResourceError> {
        let network = Network::built_in();
        Ok(Self {
            settings: Settings::default(),
            tablebase: Arc::new(Tablebase::built_in()),
            table: allocate(hash_mib)?,
            glance_table: allocate(1)?,
            table_made_with: (DrawRules::Official, Skill::FULL),
            memories: vec![Memory::new(network.clone()).map_err(|cause| ResourceError::Threads(1, cause.to_string()))?],
            network,
            helpers: Helpers::default(),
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
        check_threads(threads)?;
        let helpers = Helpers::start(threads).map_err(|cause| refuse(&cause))?;
        let memories = (0..threads).map(|_| Memory::new(self.network.clone()).map_err(|cause| refuse(&cause)));
        (self.memories, self.helpers) = (memories.collect::<Result<_, _>>()?, helpers);
        Ok(())
    }

    /// The number of threads, the caller's included.
    pub fn threads(&self) -> usize {
        self.memories.len()
    }

    /// Evaluates with another network from now on.
    pub fn set_network(&mut self, network: Arc<Network>) {
        self.memories.iter_mut().for_each(|memory| memory.evaluator = EvalCache::new(network.clone()));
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
        self.glance_table.clear();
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
        report: impl FnMut(&Analysis),
    ) -> Analysis {
        self.search_among(game, &[], limits, control, report)
    }

    /// Like [`search_with`](Self::search_with), but only `first_moves` are tried in the position itself.
    /// With none, all are. Scores stay those of the side to move.
    ///
    /// ```
    /// use shashki::notation::parse_moves;
    /// use shashki::rules::Game;
    /// use shashki::search::{Control, Limits, Proved, Searcher};
    ///
    /// let game = Game::new("W:WKa5,a7:BKg1".parse()?);
    /// let doubted = parse_moves(game.position(), "a7-b8")?;
    /// let analysis = Searcher::new(16)?.search_among(&game, &doubted, &Limits::depth(8), &Control::running(), |_| {});
    /// assert_eq!(analysis.lines[0].proved(), Some(Proved::Draw));
    /// assert_eq!(analysis.proved(), None); // Another move may win, and one does.
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If one of `first_moves` is illegal, as [`Game::play`] does.
    pub fn search_among(
        &mut self,
        game: &Game,
        first_moves: &[Move],
        limits: &Limits,
        control: &Control,
        mut report: impl FnMut(&Analysis),
    ) -> Analysis {
        let mut moves = game.position().legal_moves().to_vec();
        if let Some(&illegal) = first_moves.iter().find(|mv| !moves.contains(mv)) {
            panic!("{}", IllegalMove(illegal));
        }
        moves.retain(|mv| first_moves.is_empty() || first_moves.contains(mv));
        if moves.is_empty() {
            return Analysis::default();
        }
        let Some(outcome) = game.outcome_under(self.settings.draw_rules) else {
            return self.search_live(game, moves, limits, control, &mut report);
        };
        // The host plays on in a drawn game, so the move has to be good though the score is a draw.
        let drawn = |mut analysis: Analysis| {
            analysis.lines.iter_mut().for_each(|line| (line.score, line.is_known_draw) = (Score::DRAW, true));
            Analysis { is_known_draw: true, ..analysis }
        };
        // One that lets a repetition pass may still apply a move limit.
        let limits_run_on = outcome == Outcome::Draw(DrawReason::Repetition)
            && game.counters().reached_limit(game.position()).is_none();
        let afresh =
            Game::with_counters(*game.position(), if limits_run_on { game.counters() } else { Counters::default() });
        drawn(self.search_live(&afresh, moves, limits, control, &mut |analysis| report(&drawn(analysis.clone()))))
    }

    fn search_live(
        &mut self,
        game: &Game,
        mut moves: Vec<Move>,
        limits: &Limits,
        control: &Control,
        report: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let skill = if limits.purpose == Purpose::Play { self.settings.skill } else { Skill::FULL };
        let (settings, tablebase) = (Settings { skill, ..self.settings.clone() }, self.tablebase.clone());
        let root = Root::new(game, limits, control, &settings, &tablebase);
        let is_at_limit = game.countdown().is_some_and(|limit| limit.left() <= 4);
        if is_at_limit {
            self.order_before_limit(game, &mut moves, limits.purpose);
        }
        self.prepare_table(&settings);
        let presses = moves.len() > 1 && !is_at_limit && root.presses();
        let pressure = if presses { self.measure_pressure(&root, &moves) } else { Pressure::NONE };
        let mut oracle = root.oracle(&moves, &pressure);
        let shared = root.share(&self.table, moves.len(), &oracle, &pressure);
        let mut complete = |analysis| Analysis { elapsed: root.elapsed(), ..oracle.complete(analysis) };
        let analysis =
            self.helpers.search(&shared, &moves, &mut self.memories, |analysis| report(&complete(analysis.clone())));
        complete(analysis)
    }

    fn measure_pressure(&mut self, root: &Root<'_>, moves: &[Move]) -> Pressure {
        self.glance_table.start_search();
        Pressure::measure(&root.glance(&self.glance_table), moves, &mut self.memories[0])
    }

    /// Just before a move limit all moves draw, and the first is kept; it has to be
    /// one that is still good if the host plays on.
    fn order_before_limit(&mut self, game: &Game, moves: &mut [Move], purpose: Purpose) {
        let unhurried = Limits { purpose, ..Limits::nodes(4000) };
        let afresh = Game::new(*game.position());
        let best = self.search_among(&afresh, moves, &unhurried, &Control::running(), |_| {}).best_move();
        moves.sort_by_key(|&mv| Some(mv) != best);
    }

    fn prepare_table(&mut self, settings: &Settings) {
        let made_with = (settings.draw_rules, settings.skill);
        if std::mem::replace(&mut self.table_made_with, made_with) != made_with {
            self.clear();
        }
        self.table.start_search();
    }
}

fn allocate(mib: usize) -> Result<Table, ResourceError> {
    Table::new(hash_bytes(mib)?).map_err(|cause| ResourceError::Hash(mib, cause.to_string()))
}

pub(crate) fn hash_bytes(mib: usize) -> Result<usize, ResourceError> {
    let bytes = mib.checked_mul(1 << 20).filter(|_| (1..=MAX_HASH_MIB).contains(&mib));
    bytes.ok_or_else(|| ResourceError::Hash(mib, format!("the range is 1 to {MAX_HASH_MIB}")))
}

pub(crate) fn check_threads(threads: usize) -> Result<(), ResourceError> {
    let refusal = || ResourceError::Threads(threads, format!("the range is 1 to {MAX_THREADS}"));
    (1..=MAX_THREADS).contains(&threads).then_some(()).ok_or_else(refusal)
}
