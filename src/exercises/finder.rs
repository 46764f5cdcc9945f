//! The searches that find exercises, each kind ten times longer than the one before: a glance at
//! every position, a draft of the solution, and its check.

use std::sync::Arc;

use super::solution::{Solution, follow, right_moves};
use super::source::numbered_positions;
use super::{Exercise, Flaw, Goal, Kind, Origin, Source};
use crate::notation::numbered_line;
use crate::rules::{Game, Move, Position};
use crate::search::{Analysis, Interrupt, Limits, Line, ResourceError, Score, Searcher};
use crate::tablebase::Tablebase;

/// For each search of a draft.
pub const DEFAULT_NODES: u64 = 50_000;

const STEP_UP: u64 = 10;
/// The table is cleared for each exercise, so it is no larger than a check can fill.
const NODES_A_MIB: u64 = 131_072;
const LARGEST_HASH_MIB: u64 = 256;
/// With fewer, a guess would do.
const FEWEST_MOVES: usize = 3;
/// A search has noticed a move when it is so far ahead of all others.
const NOTICEABLE: i32 = 50;
/// A move other than a combination that is noticed at this depth only meets a plain threat, or makes one.
const OBVIOUS_DEPTH: u32 = 2;

/// Finds exercises on the calling thread. The same game always gives the same ones.
pub struct Finder {
    searcher: Searcher,
    nodes: u64,
}

impl Finder {
    /// A finder that drafts solutions with searches of `nodes`, and has the built-in tables.
    pub fn new(nodes: u64) -> Result<Self, ResourceError> {
        let hash_mib = nodes.saturating_mul(STEP_UP).div_ceil(NODES_A_MIB).clamp(1, LARGEST_HASH_MIB);
        Ok(Self { searcher: Searcher::new(hash_mib as usize)?, nodes })
    }

    /// The same finder with other endgame tables.
    #[must_use]
    pub fn with_tablebase(mut self, tablebase: Arc<Tablebase>) -> Self {
        self.searcher.tablebase = tablebase;
        self
    }

    /// The exercises of a game that are `wanted` and pass the check, or nothing after an interruption.
    /// One that is ready is taken on trust.
    pub fn find(
        &mut self,
        source: &Source,
        wanted: impl Fn(&Exercise) -> bool,
        interrupt: &Interrupt,
    ) -> Option<Vec<Exercise>> {
        let (start, moves, origin) = match source {
            Source::Exercise(ready) => return Some(wanted(ready).then(|| ready.clone()).into_iter().collect()),
            Source::Game { start, moves, origin } => (*start, moves, origin),
        };
        let mut positions = numbered_positions(start, origin.move_number, moves);
        self.searcher.clear();
        positions.retain(|(position, _)| self.is_promising(position, interrupt));
        let mut drafts: Vec<Exercise> = Vec::new();
        for (position, move_number) in positions {
            if drafts.iter().flat_map(Exercise::turns).all(|(turn, _)| turn != position) {
                let draft = self.draft(position, Origin { move_number, ..origin.clone() }, interrupt);
                // A chance that is missed often stays for several moves.
                let is_new = |draft: &Exercise| drafts.iter().all(|earlier| earlier.solution[0] != draft.solution[0]);
                drafts.extend(draft.filter(is_new));
            }
        }
        drafts.retain(|draft| wanted(draft) && self.check(draft, interrupt).is_ok());
        Some(drafts).filter(|_| !interrupt.is_stopped())
    }

    /// Has the long search confirm, at each of the solver's turns, that the right moves reach the goal and
    /// that no other does.
    pub fn check(&mut self, exercise: &Exercise, interrupt: &Interrupt) -> Result<(), Flaw> {
        self.searcher.clear();
        let mut game = Game::new(exercise.start);
        for (ply, &mv) in exercise.solution.iter().enumerate() {
            let others = if ply + 1 == exercise.solution.len() { &exercise.also_right[..] } else { &[] };
            if ply % 2 == 0 {
                self.check_turn(exercise, &game, &[&[mv], others].concat(), interrupt)?;
            }
            game.play(mv);
        }
        Ok(())
    }

    /// The long search's line for one move of `game`, or nothing after an interruption.
    pub fn examine(&mut self, game: &Game, mv: Move, interrupt: &Interrupt) -> Option<Line> {
        self.searcher.clear();
        self.best_of(game, &[mv], interrupt)
    }

    fn check_turn(
        &mut self,
        exercise: &Exercise,
        game: &Game,
        right: &[Move],
        interrupt: &Interrupt,
    ) -> Result<(), Flaw> {
        let mut wrong = game.position().legal_moves().to_vec();
        let (goal, is_first) = (exercise.goal, game.moves().is_empty());
        if wrong.len() == 1 && !is_first {
            return Ok(());
        }
        wrong.retain(|mv| !right.contains(mv));
        let mut judge = |moves: &[Move], should_reach: bool| {
            let Line { score, pv, .. } = self.best_of(game, moves, interrupt).ok_or(Flaw::Interrupted)?;
            let flaw = match goal.is_reached_by(score) {
                None => Flaw::Unclear,
                Some(true) if is_first && Goal::at(score) != Some(goal) => Flaw::GoalTooLow,
                Some(true) if !should_reach => Flaw::OtherWay,
                Some(false) if should_reach => Flaw::WrongMove,
                Some(_) => return Ok(()),
            };
            Err(flaw(numbered_line(&exercise.start, 1, &[game.moves(), &pv[..1]].concat())))
        };
        if !wrong.is_empty() {
            judge(&wrong, false)?;
        }
        right.chunks(1).try_for_each(|mv| judge(mv, true))
    }

    fn best_of(&mut self, game: &Game, moves: &[Move], interrupt: &Interrupt) -> Option<Line> {
        self.searcher.settings.lines = 1;
        let limits = Limits::nodes(self.nodes.saturating_mul(STEP_UP));
        interrupt.guard(|control| self.searcher.search_among(game, moves, &limits, control, |_| {}))?.lines.pop()
    }

    /// All the captures of a position, or else its two best moves.
    fn choices(
        &mut self,
        game: &Game,
        nodes: u64,
        interrupt: &Interrupt,
        report: impl FnMut(&Analysis),
    ) -> Option<Vec<Line>> {
        let position = game.position();
        self.searcher.settings.lines = if position.must_capture() { position.legal_moves().len() } else { 2 };
        Some(interrupt.guard(|control| self.searcher.search_with(game, &Limits::nodes(nodes), control, report))?.lines)
    }

    fn is_promising(&mut self, position: &Position, interrupt: &Interrupt) -> bool {
        let is_open = |lines: &[Line]| lines[0].score > Score(-NOTICEABLE) && lines[1].score < Score(NOTICEABLE);
        position.legal_moves().len() >= FEWEST_MOVES
            && self
                .choices(&Game::new(*position), self.nodes.div_ceil(STEP_UP), interrupt, |_| {})
                .is_some_and(|lines| noticed(&lines).is_some() && is_open(&lines))
    }

    fn draft(&mut self, start: Position, origin: Origin, interrupt: &Interrupt) -> Option<Exercise> {
        self.searcher.clear();
        let mut history = Vec::new();
        let watch = |analysis: &Analysis| history.push((analysis.depth, noticed(&analysis.lines)));
        let lines = self.choices(&Game::new(start), self.nodes, interrupt, watch)?;
        let goal = Goal::at(lines[0].score)?;
        let [first] = right_moves(goal, &lines)?[..] else { return None };
        let depth = history.iter().rfind(|(_, mv)| *mv != Some(first)).map_or(1, |(depth, _)| depth + 1);
        let search = |game: &Game| self.choices(game, self.nodes, interrupt, |_| {});
        let Solution { moves: solution, also_right, sequel } = follow(start, goal, lines[0].clone(), search)?;
        let ungraded = Exercise { start, goal, grade: 0, solution, also_right, sequel, origin, as_written: None };
        let is_worth_setting = depth > OBVIOUS_DEPTH || ungraded.kind() == Kind::Combination && !start.must_capture();
        is_worth_setting.then(|| Exercise { grade: ungraded.grade_at(depth), ..ungraded })
    }
}

/// The move that stands out, if one does.
fn noticed(lines: &[Line]) -> Option<Move> {
    let [best, second, ..] = lines else { return None };
    (best.score >= second.score + NOTICEABLE).then_some(best.pv[0])
}
