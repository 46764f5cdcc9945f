//! Many positions at once, each on a thread of its own.

use std::sync::Arc;
use std::time::Duration;

use super::proving::{Proving, Question};
use super::{Options, in_order};
use crate::eval::Network;
use crate::problems::PosedProblem;
use crate::rules::Game;
use crate::search::{Analysis, Interrupt, Limits, ResourceError, Searcher, Settings};
use crate::tablebase::Tablebase;

/// How the positions of a file are analysed. Each is searched afresh, so under a limit of depth or
/// nodes its result depends on neither the other positions nor the threads.
///
/// ```
/// use shashki::engine::Survey;
/// use shashki::problems::Problems;
/// use shashki::search::{Interrupt, Limits};
///
/// let problems = Problems::new("W:We1,f2:Bb4,b6,d6,f4 ; f2-e3".as_bytes(), None);
/// Survey::new(Limits::depth(10)).run(problems, &Interrupt::default(), |finding| {
///     assert!(finding?.solved_at.is_some());
///     Ok::<(), Box<dyn std::error::Error>>(())
/// })?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Survey {
    /// The limits for each position.
    pub limits: Limits,
    /// How to search.
    pub settings: Settings,
    /// The evaluation.
    pub network: Arc<Network>,
    /// The endgame tables.
    pub tablebase: Arc<Tablebase>,
    /// The threads to use in all.
    pub threads: usize,
    /// Each thread's transposition table in MiB. By default it is no larger than the limits can fill,
    /// as it is cleared for every position.
    pub hash_mib: Option<usize>,
}

/// What a [`Survey`] makes of one problem.
#[derive(Clone, Debug, PartialEq)]
pub struct SurveyResult {
    /// The problem.
    pub problem: PosedProblem,
    /// The result of its search.
    pub analysis: Analysis,
    /// When one of its solutions became the best move for good, if one did.
    pub solved_at: Option<Effort>,
}

/// How far a search had come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    /// The depth in plies.
    pub depth: u32,
    /// The nodes.
    pub nodes: u64,
    /// The time.
    pub elapsed: Duration,
}

impl SurveyResult {
    /// Whether the best move is a solution, unless the problem has none.
    pub fn is_solved(&self) -> Option<bool> {
        (!self.problem.solutions.is_empty()).then_some(self.solved_at.is_some())
    }
}

impl Survey {
    /// A survey on one thread, with the built-in network and tables.
    pub fn new(limits: Limits) -> Self {
        let settings = Settings { move_overhead: Duration::ZERO, ..Settings::default() };
        let (network, tablebase) = (Network::built_in(), Arc::new(Tablebase::built_in()));
        Self { limits, settings, network, tablebase, threads: 1, hash_mib: None }
    }

    /// Analyses `problems`, and hands the findings to `write` in their order, with each bad entry in
    /// its place. After an interruption, `write` still gets every one that was finished.
    pub fn run<Bad: Send, E: From<ResourceError>>(
        &self,
        problems: impl Iterator<Item = Result<PosedProblem, Bad>> + Send,
        interrupt: &Interrupt,
        write: impl FnMut(Result<SurveyResult, Bad>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut problems = problems.fuse();
        let first: Vec<_> = problems.by_ref().take(self.threads.max(1)).collect();
        let with_solver = |searcher| (searcher, Proving::new(self.hash_mib()));
        let searchers = self.searchers(first.len())?.into_iter().map(with_solver).collect();
        let work = |(searcher, proving): &mut (Searcher, Proving), problem: Result<PosedProblem, Bad>| {
            problem.map(|problem| self.examine(searcher, proving, problem, interrupt)).transpose()
        };
        in_order(searchers, first.into_iter().chain(problems), interrupt, work, write)
    }

    /// Searchers that keep the threads busy with this many `jobs`.
    pub(crate) fn searchers(&self, jobs: usize) -> Result<Vec<Searcher>, ResourceError> {
        let (count, threads_each) = self.limits.share_threads(self.threads, jobs);
        (0..count).map(|_| self.searcher(threads_each)).collect()
    }

    fn hash_mib(&self) -> usize {
        self.hash_mib.unwrap_or_else(|| useful_hash_mib(&self.limits))
    }

    fn searcher(&self, threads: usize) -> Result<Searcher, ResourceError> {
        let mut searcher = Searcher::new(self.hash_mib())?;
        searcher.set_threads(threads)?;
        searcher.set_network(self.network.clone());
        (searcher.settings, searcher.tablebase) = (self.settings.clone(), self.tablebase.clone());
        Ok(searcher)
    }

    fn examine(
        &self,
        searcher: &mut Searcher,
        proving: &mut Proving,
        problem: PosedProblem,
        interrupt: &Interrupt,
    ) -> Option<SurveyResult> {
        let mut solved_at = None;
        let mut watch = |analysis: &Analysis| {
            let &Analysis { depth, nodes, elapsed, .. } = analysis;
            let is_right = analysis.best_move().is_some_and(|best| problem.solutions.contains(&best));
            solved_at = solved_at.or(Some(Effort { depth, nodes, elapsed })).filter(|_| is_right);
        };
        searcher.clear();
        proving.clear();
        let game = Game::new(problem.position);
        let analysis = interrupt.guard(|control| {
            proving.search(
                searcher,
                &Question { game: &game, first_moves: &[], limits: &self.limits, control },
                &mut watch,
            )
        })?;
        watch(&analysis);
        Some(SurveyResult { problem, analysis, solved_at })
    }
}

/// Room for every node that a search may visit, though only a few of them are stored.
fn useful_hash_mib(limits: &Limits) -> usize {
    const NODES_A_MIB: f64 = 131_072.0;
    const NODES_A_SECOND: f64 = 10e6;
    const GROWTH_A_PLY: f64 = 1.5;
    let by_depth = limits.depth.map(|depth| 500.0 * GROWTH_A_PLY.powi(depth as i32));
    let by_time = limits.move_time.map(|time| time.as_secs_f64() * NODES_A_SECOND);
    let nodes = [by_depth, by_time, limits.nodes.map(|nodes| nodes as f64)].into_iter().flatten();
    ((nodes.fold(f64::INFINITY, f64::min) / NODES_A_MIB).ceil() as usize).clamp(1, Options::default().hash_mib)
}
