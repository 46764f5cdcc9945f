//! Principal variation search. `PV` is true where the exact score and the line are wanted.

use super::Score;
use super::history::HISTORY_RANGE;
use super::ordering::Picker;
use super::score::Window;
use super::static_eval::StaticEval;
use super::table::{Bound, Entry};
use super::worker::{Node, Worker};
use crate::rules::{Move, MoveList};

/// A node with a choice of moves, and what is known before they are searched.
pub(super) struct Choice<'a> {
    pub node: &'a Node,
    pub moves: &'a [Move],
    pub depth: i32,
    pub entry: Option<Entry>,
    /// The evaluation, off the principal variation and where no capture is pending.
    pub eval: Option<StaticEval>,
}

impl Choice<'_> {
    pub fn remembered_move(&self) -> Option<usize> {
        self.entry?.best.filter(|&index| index < self.moves.len())
    }
}

impl Worker<'_> {
    #[inline(always)]
    pub fn search<const PV: bool>(&mut self, node: &Node, window: Window, depth: i32) -> Score {
        debug_assert!(window.alpha < window.beta && (PV || window.alpha + 1 == window.beta), "{window:?}");
        if depth <= 0 { self.quiesce::<PV>(node, window) } else { self.search_deeper::<PV>(node, window, depth) }
    }

    fn search_deeper<const PV: bool>(&mut self, node: &Node, window: Window, depth: i32) -> Score {
        let key = self.table_key(node, depth);
        self.table_for(depth).prefetch(key);
        if let Some(score) = self.enter::<PV>(node) {
            return score;
        }
        // No win from here can be quicker than one that is already known.
        if window.alpha >= Score::win_in(node.ply + 1) {
            return Score::win_in(node.ply + 1);
        }
        let from_tables = self.probe_tables(node, depth);
        if let Some((score, bound)) = from_tables
            && bound.settles(score, window)
        {
            return score;
        }
        let mut moves = MoveList::new();
        node.position.add_legal_moves(&mut moves);
        let score = match moves[..] {
            [] => -Score::win_in(node.ply),
            [only] => self.search_forced::<PV>(node, only, window, depth),
            _ => self.search_choice::<PV>(node, key, &moves, window, depth),
        };
        // The tables know the result but not its length, which the search may have found.
        match from_tables {
            Some((known, Bound::Lower)) => score.max(known),
            Some((known, _)) => score.min(known),
            None => score,
        }
    }

    /// A forced move costs no depth, so that combinations are seen to their end.
    #[inline(always)]
    fn search_forced<const PV: bool>(&mut self, node: &Node, mv: Move, window: Window, depth: i32) -> Score {
        let score = -self.search::<PV>(&node.child(mv), -window, depth);
        self.extend_line::<PV>(node, mv);
        score
    }

    #[inline(always)]
    fn search_choice<const PV: bool>(
        &mut self,
        node: &Node,
        key: u64,
        moves: &[Move],
        window: Window,
        depth: i32,
    ) -> Score {
        // Evaluating first gives the table's entry time to arrive.
        let eval = (!PV && !moves[0].is_capture()).then(|| self.evaluate(node));
        let entry = self.recall(key, node.ply, depth);
        let mut choice = Choice { node, moves, depth, entry, eval };
        if !PV && let Some(score) = self.cut_early(&choice, window) {
            return score;
        }
        if depth >= self.tuning.iir_depth && entry.is_none() {
            choice.depth -= 1;
        }
        choice.depth += i32::from(self.must_parry(&choice));
        let (score, best) =
            self.search_ahead(&choice, window).unwrap_or_else(|| self.search_moves::<PV>(&choice, window, None));
        if !self.is_aborted {
            let entry = Entry {
                score,
                bound: Bound::of(score, window),
                depth: choice.depth,
                best: best.or(choice.remembered_move()),
            };
            self.table_for(depth).store(key, node.ply, entry);
        }
        score
    }

    /// The best score among the moves but `excluded`, and the move if it beats alpha.
    pub fn search_moves<const PV: bool>(
        &mut self,
        choice: &Choice<'_>,
        mut window: Window,
        excluded: Option<usize>,
    ) -> (Score, Option<usize>) {
        let &Choice { node, moves, depth, .. } = choice;
        debug_assert!(depth > 0 && moves.len() > 1);
        let mut picker = Picker::new(choice.remembered_move());
        let most_surprise = self.most_surprise(choice, window);
        let (mut best_score, mut best_move, mut searched) = (-Score::INFINITE, None, 0);
        while let Some(pick) = picker.next(choice, self.memory, &self.tuning) {
            if Some(pick.index) == excluded {
                continue;
            }
            // The moves come in order, so all the rest are unlikely too.
            if !PV && searched > 0 && pick.surprise > most_surprise && !best_score.is_decisive() {
                break;
            }
            let child = node.child(moves[pick.index]);
            let score = if searched == 0 {
                let extension = i32::from(excluded.is_none() && self.is_singular(choice));
                -self.search::<PV>(&child, -window, depth - 1 + extension)
            } else {
                let reduction = self.reduction::<PV>(choice, &child, pick, searched, window);
                self.search_reduced::<PV>(&child, window, depth - 1, reduction)
            };
            if self.is_aborted {
                return (Score::DRAW, None);
            }
            searched += 1;
            best_score = best_score.max(score);
            if score > window.alpha {
                (window.alpha, best_move) = (score, Some(pick.index));
                self.extend_line::<PV>(node, moves[pick.index]);
                if score >= window.beta {
                    break;
                }
            }
        }
        if let Some(best) = best_move.filter(|_| depth >= self.tuning.history_depth) {
            self.learn(choice, best, &picker);
        }
        (best_score, best_move)
    }

    /// Tries to show cheaply that a move is no better than those before it, and else finds its score.
    #[inline(always)]
    pub fn search_reduced<const PV: bool>(
        &mut self,
        child: &Node,
        window: Window,
        depth: i32,
        reduction: i32,
    ) -> Score {
        debug_assert!((0..=depth).contains(&reduction), "{reduction} of {depth}");
        let question = -Window::above(window.alpha);
        let mut score = -self.search::<false>(child, question, depth - reduction);
        if score > window.alpha && reduction > 0 {
            score = -self.search::<false>(child, question, depth);
        }
        if PV && score > window.alpha {
            score = -self.search::<true>(child, -window, depth);
        }
        score
    }

    /// Rewards the best move, and punishes those that were tried in vain.
    #[inline(always)]
    fn learn(&mut self, choice: &Choice<'_>, best: usize, picker: &Picker) {
        let bonus = (self.tuning.history_bonus * choice.depth).min(HISTORY_RANGE / 4);
        self.memory.history.reward(choice.node, choice.moves[best], bonus);
        for index in picker.picked().filter(|&index| index != best) {
            self.memory.history.reward(choice.node, choice.moves[index], -bonus);
        }
    }
}
