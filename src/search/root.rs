//! How one search is set up from its limits.

use std::time::Duration;

use web_time::Instant;

use super::oracle::Oracle;
use super::pressure::{GLANCE_DEPTH, GLANCE_NODES, Pressure};
use super::table::Table;
use super::time::Budget;
use super::worker::Shared;
use super::{Control, Limits, Purpose, Settings, Skill};
use crate::rules::{Game, Move};
use crate::tablebase::{Judge, Tablebase, Wdl};

/// Enough to score a move whose choice needs no search.
const TOKEN_DEPTH: u32 = 8;
/// Enough to see the end of a short win in the tables.
const ENDING_DEPTH: u32 = 14;
/// Nearly every proof through the tables takes less, so even a search that is out of time allows it.
const LEAST_PROOF_TIME: Duration = Duration::from_millis(2);

/// Nodes a second, to tell a long search from a short one.
const USUAL_SPEED: f64 = 4e6;

/// What a search is asked to do.
pub(super) struct Root<'a> {
    game: &'a Game,
    limits: &'a Limits,
    control: &'a Control,
    settings: &'a Settings,
    /// The lower levels play without.
    tablebase: Option<&'a Tablebase>,
    budget: Option<Budget>,
    started: Instant,
}

impl<'a> Root<'a> {
    pub fn new(
        game: &'a Game,
        limits: &'a Limits,
        control: &'a Control,
        settings: &'a Settings,
        tablebase: &'a Tablebase,
    ) -> Self {
        let budget = Budget::new(limits, settings.move_overhead, &settings.tuning);
        let tablebase = (settings.skill == Skill::FULL).then_some(tablebase);
        Self { game, limits, control, settings, tablebase, budget, started: Instant::now() }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Asks the tables about `moves`, which may take half of the time.
    pub fn oracle(&self, moves: &[Move], pressure: &Pressure) -> Oracle<'_> {
        let is_late = |time| self.budget.is_some_and(|budget| time >= budget.most / 2);
        let out_of_time = move || {
            self.elapsed() > LEAST_PROOF_TIME
                && (self.control.is_stopped() || self.control.clock_time().is_some_and(is_late))
        };
        let judge = self.tablebase.map(|tablebase| Judge::new(tablebase, self.settings.draw_rules).until(out_of_time));
        Oracle::new(self.game, moves, judge, self.settings.lines, self.limits.purpose, pressure)
    }

    /// Whether moves are chosen by their pressure too. A quick search has no nodes to spare for that.
    pub fn presses(&self) -> bool {
        let (Settings { presses, skill, lines, tuning, .. }, limits) = (self.settings, self.limits);
        let time = self.budget.map(|budget| budget.target.unwrap_or(budget.most));
        let by_time = time.map(|time| (time.as_secs_f64() * USUAL_SPEED) as u64);
        let nodes = [limits.nodes, limits.soft_nodes, by_time].into_iter().flatten().min().unwrap_or(u64::MAX);
        let is_long =
            nodes >= 1000 * tuning.pressure_nodes as u64 && limits.depth.is_none_or(|depth| depth >= 2 * GLANCE_DEPTH);
        let is_decided = || self.tablebase.and_then(|it| it.probe(self.game.position())).is_some_and(Wdl::is_decisive);
        *presses && limits.purpose == Purpose::Play && *skill == Skill::FULL && *lines <= 1 && is_long && !is_decided()
    }

    /// For the short search that measures pressure. Like most opponents, it has no endgame tables.
    pub fn glance(&self, table: &'a Table) -> Shared<'a> {
        let limits = Limits { depth: Some(GLANCE_DEPTH), ..Limits::nodes(GLANCE_NODES).to_score() };
        Shared { tablebase: None, ..self.shared(table, limits, const { &Pressure::NONE }) }
    }

    /// What the threads need, to search this many first `moves`.
    pub fn share(&self, table: &'a Table, moves: usize, oracle: &Oracle<'_>, pressure: &'a Pressure) -> Shared<'a> {
        self.shared(table, Limits { depth: self.useful_depth(moves, oracle.is_decisive()), ..*self.limits }, pressure)
    }

    fn shared(&self, table: &'a Table, limits: Limits, pressure: &'a Pressure) -> Shared<'a> {
        let &Self { game, control, settings, tablebase, budget, .. } = self;
        let (nodes, (depth_reached, is_over)) = (pressure.nodes.into(), Default::default());
        Shared { game, limits, budget, settings, control, table, tablebase, pressure, nodes, depth_reached, is_over }
    }

    /// The depth limit, lowered by the level, and where more depth would only waste the clock.
    fn useful_depth(&self, moves: usize, is_decisive: Option<bool>) -> Option<u32> {
        let enough = match is_decisive {
            _ if self.limits.purpose == Purpose::Analyse || !self.limits.is_timed() => None,
            Some(true) if moves > 1 => Some(ENDING_DEPTH),
            None if moves > 1 => None,
            _ => Some(TOKEN_DEPTH),
        };
        [self.limits.depth, enough, self.settings.skill.depth()].into_iter().flatten().min()
    }
}
