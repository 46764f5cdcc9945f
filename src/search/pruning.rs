//! Where the search looks less deeply, or more.
//!
//! There is no null move, because in draughts having to move is often the problem.

use super::Score;
use super::node::Choice;
use super::ordering::Pick;
use super::score::Window;
use super::static_eval::StaticEval;
use super::table::Bound;
use super::worker::{Node, Worker};
use crate::tablebase::BUILT_IN_PIECES;

/// Beyond this, searching even a small ending in full takes too long.
const FULL_WIDTH_DEPTH: i32 = 12;

/// The first iterations stand for a glance, in the low levels and in grading, so they see no further for threats.
const PLAIN_ITERATIONS: usize = 4;

/// A move that is this surprising is reduced neither more nor less for that.
const USUAL_SURPRISE: i32 = 120;

/// `100 * ln(n)`, as a table so that every platform searches the same tree.
const LOG: [i32; 32] = [
    0, 0, 69, 110, 139, 161, 179, 195, 208, 220, 230, 240, 248, 256, 264, 271, 277, 283, 289, 294, 300, 304, 309, 314,
    318, 322, 326, 330, 333, 337, 340, 343,
];

impl Worker<'_> {
    /// Ends a node before its moves are searched, if its result is clear enough.
    #[inline(always)]
    pub fn cut_early(&mut self, choice: &Choice<'_>, window: Window) -> Option<Score> {
        if let Some(entry) = choice.entry
            && entry.depth >= choice.depth
            && entry.bound.settles(entry.score, window)
            && self.applies(choice.node, entry)
        {
            return Some(entry.score);
        }
        if window.beta.is_decisive() {
            return None;
        }
        if let Some(eval) = choice.eval
            && let Some(score) =
                self.reverse_futility(eval, choice.depth, window).or(self.razor(eval, choice.depth, window))
        {
            return Some(score);
        }
        self.probcut(choice, window.beta)
    }

    /// Near the leaves, an evaluation far above beta is believed.
    #[inline(always)]
    fn reverse_futility(&self, eval: StaticEval, depth: i32, window: Window) -> Option<Score> {
        let tuning = &self.tuning;
        let at_least = eval.at_least(tuning.reverse_futility_margin + tuning.reverse_futility_margin_a_ply * depth);
        (depth <= tuning.reverse_futility_depth && at_least >= window.beta).then_some(at_least)
    }

    /// So is one far below alpha.
    #[inline(always)]
    fn razor(&self, eval: StaticEval, depth: i32, window: Window) -> Option<Score> {
        let tuning = &self.tuning;
        let at_most = eval.at_most(tuning.razoring_margin + tuning.razoring_margin_a_ply * depth);
        (depth <= tuning.razoring_depth && at_most <= window.alpha).then_some(eval.score)
    }

    /// A node that is well above beta in a shallow search would be above it in a deep one.
    #[inline(always)]
    fn probcut(&mut self, choice: &Choice<'_>, beta: Score) -> Option<Score> {
        if choice.depth < self.tuning.probcut_depth {
            return None;
        }
        let margin = self.tuning.probcut_margin + self.tuning.probcut_margin_a_ply * choice.depth;
        let depth = (choice.depth * self.tuning.probcut_share / 100).max(1);
        let known = choice.entry.filter(|entry| entry.depth >= depth).map(|entry| entry.score);
        if known.or(choice.eval.map(|eval| eval.score + margin)).is_some_and(|guess| guess < beta + margin) {
            return None;
        }
        let (score, _) = self.search_moves::<false>(&Choice { depth, ..*choice }, Window::below(beta + margin), None);
        (score >= beta + margin).then(|| if score.is_decisive() { score } else { score - margin })
    }

    /// The further a node's evaluation is above beta, the shallower the search that has to confirm it.
    #[inline(always)]
    pub fn search_ahead(&mut self, choice: &Choice<'_>, window: Window) -> Option<(Score, Option<usize>)> {
        let eval = choice.eval.filter(|eval| eval.score >= window.beta && !window.beta.is_decisive())?;
        let plies = (eval.lead(window.beta) + self.tuning.ahead_head_start) / self.tuning.ahead_lead_a_ply;
        let depth = (choice.depth - plies.min(self.tuning.ahead_plies)).max(1);
        let shallow =
            (depth < choice.depth).then(|| self.search_moves::<false>(&Choice { depth, ..*choice }, window, None));
        shallow.filter(|&(score, _)| score >= window.beta)
    }

    /// Whether the remembered move is much better than all the others, and so deserves more depth.
    #[inline(always)]
    pub fn is_singular(&mut self, choice: &Choice<'_>) -> bool {
        let Some(entry) = choice.entry.filter(|_| choice.depth >= self.tuning.singular_depth) else { return false };
        let is_trusted = entry.bound != Bound::Upper && entry.depth >= choice.depth - 3 && !entry.score.is_decisive();
        let Some(best) = choice.remembered_move().filter(|_| is_trusted && choice.node.ply < 2 * self.root_depth)
        else {
            return false;
        };
        let bar = entry.score - self.tuning.singular_margin;
        let shallow = Choice { depth: choice.depth / 2, ..*choice };
        self.search_moves::<false>(&shallow, Window::below(bar), Some(best)).0 < bar
    }

    /// Whether a node near the leaves faces a threat. Moves that only put the loss off must not use up its depth.
    #[inline(always)]
    pub fn must_parry(&self, choice: &Choice<'_>) -> bool {
        let &Choice { node, moves, depth, .. } = choice;
        let may_extend =
            depth <= self.tuning.threat_depth && self.root_depth > PLAIN_ITERATIONS && node.ply < 2 * self.root_depth;
        may_extend && !moves[0].is_capture() && node.position.is_threatened()
    }

    /// Moves that are more surprising than this are not searched. It grows with the depth, so none is left out for good.
    #[inline(always)]
    pub fn most_surprise(&self, choice: &Choice<'_>, window: Window) -> i32 {
        let (Some(eval), tuning) = (choice.eval.filter(|_| !window.beta.is_decisive()), &self.tuning) else {
            return i32::MAX;
        };
        tuning.surprise_limit
            + tuning.surprise_limit_a_ply * (choice.depth - 1)
            + eval.promise() * tuning.surprise_promise / 100
            - eval.deficit(window.alpha) * tuning.surprise_deficit / 60
    }

    /// The root's moves are not rated, and are reduced less than any other node's.
    pub fn root_reduction(&self, depth: i32, searched: usize) -> i32 {
        ((self.lateness(depth, searched) - self.tuning.reduction_pv - 50) / 100).clamp(0, depth - 1)
    }

    #[inline(always)]
    fn lateness(&self, depth: i32, searched: usize) -> i32 {
        let logs = LOG[(depth as usize).min(31)] * LOG[(searched + 1).min(31)];
        self.tuning.reduction_base + self.tuning.reduction_growth * logs / 10_000
    }

    /// The plies by which a move is searched less deeply for being unlikely and late in the order.
    #[inline(always)]
    pub fn reduction<const PV: bool>(
        &self,
        choice: &Choice<'_>,
        child: &Node,
        pick: Pick,
        searched: usize,
        window: Window,
    ) -> i32 {
        // A small ending that is decided can be searched for its quickest win in full.
        let is_mating = || {
            window.alpha.is_decisive()
                && choice.depth <= FULL_WIDTH_DEPTH
                && child.position.occupied().count() <= BUILT_IN_PIECES
        };
        if choice.depth < 2 || choice.moves[0].is_capture() || is_mating() {
            return 0;
        }
        let tuning = &self.tuning;
        let by_evaluation = |eval: StaticEval| {
            eval.deficit(window.alpha) * tuning.reduction_deficit / 60 - eval.promise() * tuning.reduction_promise / 100
        };
        let hundredths = self.lateness(choice.depth, searched)
            - tuning.reduction_pv * i32::from(PV)
            - tuning.reduction_offer * i32::from(child.position.must_capture())
            + choice.eval.map_or(0, by_evaluation)
            + tuning.reduction_surprise * (pick.surprise.min(tuning.reduction_most_surprise) - USUAL_SURPRISE) / 100;
        (hundredths / 100).clamp(0, choice.depth - 1)
    }
}
