//! What the endgame tables add to a search's results at the root.

use std::cmp::Reverse;

use super::pressure::Pressure;
use super::{Analysis, Line, Purpose, Score};
use crate::rules::{Board, Game, Move};
use crate::tablebase::{Judge, MoveVerdict, PositionVerdict, Tablebase, Wdl};

pub(super) struct Oracle<'a> {
    game: &'a Game,
    verdict: Option<RootVerdict>,
    /// Kept if wins are to be shown to their end.
    judge: Option<Judge<'a>>,
    wanted_lines: usize,
    is_partial: bool,
}

impl<'a> Oracle<'a> {
    /// For a search of `moves`, which are some or all of the legal ones.
    pub fn new(
        game: &'a Game,
        moves: &[Move],
        mut judge: Option<Judge<'a>>,
        lines: usize,
        purpose: Purpose,
        pressure: &Pressure,
    ) -> Self {
        let verdict = judge.as_mut().and_then(|judge| {
            let mut verdict = RootVerdict::new(judge.verdict(game)?, moves);
            verdict.rank_draws(|mv| {
                let after = Board::play(game.position(), mv);
                (losing_replies(&after, judge.tablebase()), Reverse(pressure.shortfall(mv)), !after.must_capture())
            });
            Some(verdict)
        });
        let is_partial = moves.len() < game.position().legal_moves().len();
        let judge = judge.filter(|_| purpose == Purpose::Analyse);
        Self { game, verdict, judge, wanted_lines: lines.max(1), is_partial }
    }

    /// Whether the best of the moves wins or loses, if the tables hold the root.
    pub fn is_decisive(&self) -> Option<bool> {
        self.verdict.as_ref().map(RootVerdict::is_decisive)
    }

    pub fn complete(&mut self, mut analysis: Analysis) -> Analysis {
        analysis.is_partial = self.is_partial;
        if let Some(verdict) = &self.verdict {
            analysis.lines = verdict.overrule(&analysis.lines, self.wanted_lines);
            analysis.is_known_draw = verdict.is_proved && !verdict.is_decisive() && !self.is_partial;
        }
        if let Some(judge) = &mut self.judge {
            analysis.lines.iter_mut().for_each(|line| play_out(line, self.game, judge));
        }
        analysis
    }
}

/// The tables' verdict on the root, which overrules the search. The search adds only the length of
/// wins that it sees to the end.
struct RootVerdict {
    moves: Vec<MoveVerdict>,
    is_proved: bool,
}

impl RootVerdict {
    fn new(verdict: PositionVerdict, searched: &[Move]) -> Self {
        let (is_proved, mut moves) = (verdict.is_proved(), verdict.moves);
        moves.retain(|verdict| searched.contains(&verdict.mv));
        Self { moves, is_proved }
    }

    /// Puts the plain draws with the best prospects first.
    fn rank_draws<P: Ord>(&mut self, prospects: impl Fn(Move) -> P) {
        if let Some(first) = self.moves.iter().position(|verdict| verdict.plies.is_none()) {
            let draws = self.moves[first..].iter().take_while(|verdict| verdict.plies.is_none()).count();
            self.moves[first..first + draws].sort_by_cached_key(|verdict| Reverse(prospects(verdict.mv)));
        }
    }

    fn is_decisive(&self) -> bool {
        self.moves[0].wdl.is_decisive()
    }

    /// The best `wanted` lines, given the best lines of a search.
    fn overrule(&self, searched: &[Line], wanted: usize) -> Vec<Line> {
        // A move that the search did not report loses no later than the last one that it did.
        let ceiling = searched
            .last()
            .map(|line| line.score)
            .filter(|score| score.plies_to_end().is_some() && *score < Score::DRAW);
        let mut last_score = Score::INFINITE;
        let line = |verdict: &MoveVerdict| {
            let distance = Score::table_win_in(verdict.plies.unwrap_or(0) as usize);
            let proved = match verdict.wdl {
                Wdl::Win => distance,
                Wdl::Loss => -distance,
                _ => Score::DRAW,
            };
            // Distances of different kinds must not upset the order that guarantees progress.
            last_score = last_score.min(proved);
            let is_known_draw = verdict.is_proved && !verdict.wdl.is_decisive();
            let bare = Line { score: last_score, pv: vec![verdict.mv], is_known_draw };
            match searched.iter().find(|line| line.pv[0] == verdict.mv) {
                Some(line) if line.score.plies_to_end().is_some() && line.score.0.signum() == proved.0.signum() => {
                    line.clone()
                }
                None if verdict.wdl == Wdl::Loss && ceiling.is_some() => {
                    Line { score: ceiling.unwrap_or(proved).delayed(-1), ..bare }
                }
                _ => bare,
            }
        };
        let mut lines: Vec<Line> = self.moves.iter().map(line).collect();
        lines.sort_by_key(|line| Reverse(line.score));
        lines.truncate(wanted);
        lines
    }
}

/// The share of the moves that lose, in thousandths.
fn losing_replies(board: &Board, tablebase: &Tablebase) -> usize {
    let replies = board.legal_moves();
    let losing = replies.iter().filter(|&&reply| tablebase.probe(&board.play(reply)) == Some(Wdl::Win)).count();
    1000 * losing / replies.len().max(1)
}

/// Continues a line that the tables decide to the end of the game.
fn play_out(line: &mut Line, game: &Game, judge: &mut Judge<'_>) {
    if !line.score.is_decisive() || line.score.plies_to_end().is_some() {
        return;
    }
    let mut played = game.clone();
    for (ply, &mv) in line.pv.iter().enumerate() {
        played.play(mv);
        // Within the tables the search's moves were only a hunt for a quicker win.
        let rest = judge.line(&played);
        if !rest.is_empty() {
            line.pv.truncate(ply + 1);
            line.pv.extend(rest);
            return;
        }
    }
}
