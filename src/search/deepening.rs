//! The root: iterative deepening, aspiration windows and several best lines.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

use web_time::Instant;

use super::handicap::Handicap;
use super::score::Window;
use super::shots::Hunt;
use super::time::Budget;
use super::worker::{Node, Worker};
use super::{Analysis, Line, MAX_DEPTH, Purpose, Score};
use crate::rules::Move;

struct RootMove {
    line: Line,
    handicap: Handicap,
    nodes: u64,
}

impl RootMove {
    fn reported(&self) -> Line {
        Line::new(self.line.score, self.line.pv.clone())
    }
}

/// Takes what is certain from an iteration that was cut off with `leader` in front.
fn salvage(analysis: &mut Analysis, leader: Line) {
    // A move that has already beaten the old best one is the better choice. That it loses says
    // nothing of the position, while other moves are still to be searched.
    let is_open = !analysis.score().is_decisive() && !leader.score.is_decisive();
    match &mut analysis.lines[..] {
        [best] if is_open && best.pv[0] != leader.pv[0] => *best = leader,
        _ => analysis.adopt_win(&leader),
    }
}

impl Worker<'_> {
    /// Searches `moves` ever more deeply until a limit is reached, reporting each iteration.
    pub fn deepen(&mut self, moves: &[Move], wanted_lines: usize, mut report: impl FnMut(&Analysis)) -> Analysis {
        let started = Instant::now();
        let root_move = |&mv: &Move| {
            let handicap = self.shared.pressure.shortfall(mv).map(|shortfall| Handicap::new(shortfall, &self.tuning));
            RootMove { line: Line::new(Score::DRAW, vec![mv]), handicap: handicap.unwrap_or_default(), nodes: 0 }
        };
        let mut moves: Vec<RootMove> = moves.iter().map(root_move).collect();
        let wanted_lines = wanted_lines.clamp(1, moves.len());
        let best_lines = |moves: &[RootMove]| moves[..wanted_lines].iter().map(RootMove::reported).collect();
        let mut analysis = Analysis { lines: best_lines(&moves), ..Analysis::default() };
        let last_depth = self.shared.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        let mut hunt = (self.head_start.is_none() && self.shared.limits.purpose == Purpose::Analyse).then(Hunt::new);
        while analysis.depth < last_depth {
            let depth = self.next_depth(analysis.depth).min(last_depth);
            self.root_depth = depth as usize;
            if let Some(hunt) = &mut hunt {
                let least_wanted = moves[wanted_lines - 1].line.score;
                self.hunt(
                    hunt,
                    moves[wanted_lines - 1..].iter().map(|root| root.line.pv[0]),
                    least_wanted,
                    depth as i32,
                );
            }
            for line in 0..wanted_lines {
                self.aspire(&mut moves[line..], depth as i32);
            }
            let drop = analysis.score().0 - moves[0].line.score.0;
            (analysis.nodes, analysis.elapsed) = (self.total_nodes(), started.elapsed());
            analysis.mean_depth = self.plies as f64 / self.nodes.max(1) as f64;
            if self.is_aborted {
                salvage(&mut analysis, moves[0].reported());
                break;
            }
            moves[..wanted_lines].sort_by_key(|root| Reverse(root.line.score));
            analysis.depth = depth;
            let earlier = std::mem::replace(&mut analysis.lines, best_lines(&moves));
            analysis.adopt_win(&earlier[0]);
            self.has_result = true;
            report(&analysis);
            if self.is_finished(&analysis, moves[0].nodes as f64 / self.nodes as f64, drop) {
                break;
            }
        }
        analysis
    }

    /// The depth of the iteration after the one that has just finished.
    fn next_depth(&self, finished: u32) -> u32 {
        match self.head_start {
            Some(plies) => finished.max(self.shared.depth_reached.load(Relaxed) + plies) + 1,
            None => {
                self.shared.depth_reached.store(finished, Relaxed);
                finished + 1
            }
        }
    }

    fn is_finished(&self, analysis: &Analysis, effort: f64, drop: i32) -> bool {
        let limits = &self.shared.limits;
        // Reductions can hide a quicker win, so the search goes well past the length of this one.
        let is_proved =
            |line: &Line| line.score.plies_to_end().is_some_and(|plies| analysis.depth as usize >= 2 * plies + 8);
        let is_pondering = self.shared.control.clock_time().is_none();
        let is_spent = |budget: Budget| budget.is_spent(analysis.elapsed, effort, drop, &self.tuning);
        let has_had_its_share = limits.soft_nodes.is_some_and(|nodes| analysis.nodes >= nodes)
            || !is_pondering && self.shared.budget.is_some_and(is_spent);
        // A helper works for as long as the leading thread does.
        has_had_its_share && self.head_start.is_none() || limits.depth.is_none() && analysis.lines.iter().all(is_proved)
    }

    /// Brings the best of `moves` to the front, starting with a narrow window round the last score.
    fn aspire(&mut self, moves: &mut [RootMove], depth: i32) {
        let guess = moves[0].handicap.merit(moves[0].line.score);
        let mut width = self.tuning.aspiration + moves[0].line.score.0.abs() / 16;
        let mut window = if depth < 4 { Window::FULL } else { Window { alpha: guess - width, beta: guess + width } };
        loop {
            window = Window { alpha: window.alpha.max(Window::FULL.alpha), beta: window.beta.min(Window::FULL.beta) };
            let score = self.search_root(moves, window, depth);
            width *= 2;
            match score {
                _ if self.is_aborted => return,
                _ if score <= window.alpha => window.alpha = score - width,
                _ if score >= window.beta => window.beta = score + width,
                _ => return,
            }
        }
    }

    /// The window and the result are in merits.
    fn search_root(&mut self, moves: &mut [RootMove], mut window: Window, depth: i32) -> Score {
        let root = Node::root(self.shared.game);
        let mut best = -Score::INFINITE;
        for index in 0..moves.len() {
            let (mv, nodes_before) = (moves[index].line.pv[0], self.nodes);
            let (child, handicap) = (root.child(mv), moves[index].handicap);
            let scores = handicap.scores_for(window);
            let score = if index == 0 {
                -self.search::<true>(&child, -scores, depth - 1)
            } else {
                let reduction = if mv.is_capture() { 0 } else { self.root_reduction(depth, index) };
                self.search_reduced::<true>(&child, scores, depth - 1, reduction)
            };
            moves[index].nodes += self.nodes - nodes_before;
            if self.is_aborted {
                break;
            }
            let merit = handicap.merit(score);
            best = best.max(merit);
            if merit > window.alpha {
                window.alpha = merit;
                let pv = std::iter::once(mv).chain(self.memory.lines[1].iter().copied()).collect();
                moves[index].line = Line { score, pv, is_known_draw: false };
                moves[..=index].rotate_right(1);
                if merit >= window.beta {
                    break;
                }
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Position;

    fn line(first: usize, score: Score) -> Line {
        Line::new(score, vec![Position::start().legal_moves()[first]])
    }

    #[test]
    fn an_unfinished_iteration_can_prove_a_win_but_not_a_loss() {
        let salvaged = |leader| {
            let mut analysis = Analysis { lines: vec![line(0, Score(5))], ..Analysis::default() };
            salvage(&mut analysis, leader);
            analysis.lines.remove(0)
        };
        assert_eq!(salvaged(line(1, Score(9))), line(1, Score(9)));
        assert_eq!(salvaged(line(0, Score::table_win_in(7))), line(0, Score::table_win_in(7)));
        assert_eq!(salvaged(line(1, -Score::table_win_in(7))), line(0, Score(5)));
    }
}
