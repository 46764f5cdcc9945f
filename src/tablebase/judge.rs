//! Verdicts within a game, where draw counters are running and positions have been seen before.
//!
//! The stored distances settle nearly every case at once. Where they only bound it, a search
//! through the tables proves whether the win survives.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::cell::Distances;
use super::material::Material;
use super::packing::{DISTANCES_BLOCK, DistanceBlock};
use super::probe::Tablebase;
use super::table::Kind;
use super::wdl::Wdl;
use crate::rules::{
    Board, Counters, DrawReason, DrawRules, Game, KING_MOVE_PLIES, Move, Outcome, Position, material_limit,
};

/// Inflated blocks kept at a time: 24 MB.
const CACHED_BLOCKS: usize = 2000;
/// Bounds a proof where no move limit does.
const DEEPEST_PROOF: u32 = 250;

/// What the tables say of one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveVerdict {
    /// The move.
    pub mv: Move,
    /// The result for the side that plays it.
    pub wdl: Wdl,
    /// Unless it is a plain draw, the plies until progress, counting this move: see [`Distances`].
    pub plies: Option<u32>,
}

/// What the tables say of a game's current position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The result for the side to move.
    pub wdl: Wdl,
    /// Every legal move, best first. Always playing the first converts any win.
    pub moves: Vec<MoveVerdict>,
}

/// Judges positions within games.
///
/// ```
/// use shashki::rules::{DrawRules, Game};
/// use shashki::tablebase::{Judge, Tablebase, Wdl};
///
/// let tables = Tablebase::built_in();
/// let game = Game::new("W:WKa3,Kc1,Kd2:BKe1".parse()?);
/// let verdict = Judge::new(&tables, DrawRules::Official).verdict(&game).unwrap();
/// assert_eq!(verdict.wdl, Wdl::Win);
/// # Ok::<(), shashki::notation::FenError>(())
/// ```
pub struct Judge<'a> {
    tablebase: &'a Tablebase,
    rules: DrawRules,
    out_of_time: Option<&'a dyn Fn() -> bool>,
    blocks: HashMap<(Material, usize), DistanceBlock>,
    /// Positions that draw the game by standing once more.
    seen_twice: Vec<Position>,
    proofs: HashMap<(Position, Counters), bool>,
}

/// A position after a move, with what is stored for it.
#[derive(Clone, Copy)]
struct Successor {
    mv: Move,
    position: Position,
    counters: Counters,
    wdl: Wdl,
    distances: Distances,
    is_king_move: bool,
}

impl Successor {
    /// The mover's stored result, and then the plies until progress and after it.
    fn progress(&self) -> (Wdl, u32, u32) {
        let plies = u32::from(self.distances.plies);
        let is_progress = self.mv.changes_material() || !(self.wdl.is_decisive() || self.is_king_move);
        if is_progress { (-self.wdl, 1, plies) } else { (-self.wdl, plies + 1, 0) }
    }

    /// Less for a better move. The winner makes progress soonest, and the loser lasts longest.
    fn order(&self) -> (Reverse<Wdl>, i64, u32) {
        let (wdl, plies, beyond) = self.progress();
        if wdl > Wdl::Draw {
            (Reverse(wdl), plies.into(), beyond)
        } else {
            (Reverse(wdl), -i64::from(plies + beyond), 0)
        }
    }
}

impl<'a> Judge<'a> {
    /// A judge that takes as long as its proofs need.
    pub fn new(tablebase: &'a Tablebase, rules: DrawRules) -> Self {
        Self {
            tablebase,
            rules,
            out_of_time: None,
            blocks: HashMap::new(),
            seen_twice: Vec::new(),
            proofs: HashMap::new(),
        }
    }

    /// Gives proofs up once `out_of_time` says so. A win that is not proved is not claimed.
    #[must_use]
    pub fn until(self, out_of_time: &'a dyn Fn() -> bool) -> Self {
        Self { out_of_time: Some(out_of_time), ..self }
    }

    /// The verdict on the current position of `game`, if the tables hold it.
    pub fn verdict(&mut self, game: &Game) -> Option<Verdict> {
        let mut moves = Vec::new();
        for successor in self.start(game)? {
            let plies = (successor.wdl != Wdl::Draw).then(|| successor.progress().1);
            moves.push(MoveVerdict { mv: successor.mv, wdl: -self.result(&successor)?, plies });
        }
        moves.sort_by_key(|verdict| Reverse(verdict.wdl));
        if let Some(Outcome::Draw(reason)) = game.outcome_under(self.rules) {
            let is_repetition = reason == DrawReason::Repetition;
            moves
                .iter_mut()
                .for_each(|verdict| verdict.wdl = if is_repetition { Wdl::Draw } else { verdict.wdl.spoiled() });
        }
        Some(Verdict { wdl: moves.first().map_or(Wdl::Loss, |best| best.wdl), moves })
    }

    /// Best play for both sides to the end of a won or lost game. Empty for a drawn one.
    pub fn line(&mut self, game: &Game) -> Vec<Move> {
        let mut played = game.clone();
        while played.outcome_under(self.rules).is_none() {
            let Some(mv) = self.decisive_move(&played) else { break };
            played.play(mv);
        }
        played.moves()[game.moves().len()..].to_vec()
    }

    /// The first move of a decisive verdict, found without judging the moves after it.
    fn decisive_move(&mut self, game: &Game) -> Option<Move> {
        let successors = self.start(game)?;
        let mut is_lost = true;
        for successor in &successors {
            match self.result(successor)? {
                Wdl::Loss => return Some(successor.mv),
                wdl => is_lost &= wdl == Wdl::Win,
            }
        }
        successors.first().filter(|_| is_lost).map(|successor| successor.mv)
    }

    fn start(&mut self, game: &Game) -> Option<Vec<Successor>> {
        self.tablebase.probe(game.position())?;
        let mut seen = std::collections::HashSet::new();
        let seen_twice: Vec<Position> =
            game.repeatable_positions().iter().copied().filter(|&position| !seen.insert(position)).collect();
        if seen_twice != self.seen_twice {
            self.proofs.clear();
            self.seen_twice = seen_twice;
        }
        self.successors(game.position(), game.counters())
    }

    /// The positions after each legal move, best first by what is stored.
    fn successors(&mut self, position: &Position, counters: Counters) -> Option<Vec<Successor>> {
        let mut successors = Vec::new();
        for mv in position.legal_moves() {
            let after = position.play(mv);
            let counters = if self.rules == DrawRules::Official {
                counters.after(position, mv, &after)
            } else {
                Counters::default()
            };
            let (wdl, distances) = self.stored(&after)?;
            successors.push(Successor {
                mv,
                position: after,
                counters,
                wdl,
                distances,
                is_king_move: position.kings().contains(mv.from()),
            });
        }
        successors.sort_by_key(Successor::order);
        Some(successors)
    }

    fn stored(&mut self, board: &Board) -> Option<(Wdl, Distances)> {
        let wdl = self.tablebase.probe(board)?;
        if wdl == Wdl::Draw || !board.can_move() {
            return Some((wdl, Distances::default()));
        }
        if board.must_capture() {
            return Some((wdl, Distances { plies: 1, king_plies: 1, hurried_plies: 1 }));
        }
        if self.blocks.len() >= CACHED_BLOCKS {
            self.blocks.clear();
        }
        let (material, index) = Material::locate(board);
        let block = match self.blocks.entry((material, index / DISTANCES_BLOCK)) {
            Entry::Occupied(cached) => cached.into_mut(),
            Entry::Vacant(slot) => {
                slot.insert(self.tablebase.table(material, Kind::Distances)?.distance_block(index / DISTANCES_BLOCK)?)
            }
        };
        Some((wdl, block.get(index)))
    }

    /// The stored result as the rules in force count it.
    fn under_rules(&self, wdl: Wdl) -> Wdl {
        if self.rules == DrawRules::Official { wdl } else { wdl.without_limits() }
    }

    /// The true result for the side to move in `node`.
    fn result(&mut self, node: &Successor) -> Option<Wdl> {
        let wdl = self.under_rules(node.wdl);
        let rules = self.rules;
        Some(match rules {
            _ if self.seen_twice.contains(&node.position) => Wdl::Draw,
            _ if !wdl.is_decisive() || self.survives(node, 0)? => wdl,
            DrawRules::Official => wdl.spoiled(),
            DrawRules::Repetition => Wdl::Draw,
        })
    }

    /// Whether the side that wins `node` by the tables still does so in this game.
    fn survives(&mut self, node: &Successor, depth: u32) -> Option<bool> {
        if let Some(settled) = self.settle(node)? {
            return Some(settled);
        }
        if depth >= DEEPEST_PROOF || self.out_of_time.is_some_and(|out_of_time| out_of_time()) {
            return Some(false);
        }
        // Until it is proved, a position counts as no win, which also cuts cycles.
        let key = (node.position, node.counters);
        if let Some(&known) = self.proofs.get(&key) {
            return Some(known);
        }
        self.proofs.insert(key, false);
        let winner_moves = node.wdl > Wdl::Draw;
        let mut survives = !winner_moves;
        for successor in self.successors(&node.position, node.counters)? {
            let keeps_result = self.under_rules(-successor.wdl) == self.under_rules(node.wdl);
            if (keeps_result && self.survives(&successor, depth + 1)?) == winner_moves {
                survives = winner_moves;
                break;
            }
        }
        self.proofs.insert(key, survives);
        Some(survives)
    }

    /// The answer of [`survives`](Self::survives), where the stored distances give it.
    fn settle(&mut self, node: &Successor) -> Option<Option<bool>> {
        let Successor { position, counters, distances, .. } = *node;
        if self.seen_twice.contains(&position) {
            return Some(Some(false));
        }
        if distances.plies == 0 {
            return Some(Some(true));
        }
        let mut plies = distances.plies;
        if self.rules == DrawRules::Official {
            let king_plies_left = KING_MOVE_PLIES.saturating_sub(counters.king_plies);
            let material_plies_left =
                material_limit(&position).map_or(u16::MAX, |(_, limit)| limit.saturating_sub(counters.material_plies));
            let diagonal = counters.diagonal_limit(&position);
            if u16::from(distances.king_plies) > king_plies_left
                || u16::from(plies) > material_plies_left
                || diagonal.is_some_and(|limit| limit.left() == 0)
            {
                return Some(Some(false));
            }
            if counters.king_plies > 0 && u16::from(plies) > king_plies_left {
                plies = distances.hurried_plies;
            }
            // No distance bounds the diagonal's count, which runs on through a promotion.
            if u16::from(plies) > material_plies_left || diagonal.is_some() {
                return Some(None);
            }
        }
        Some((!self.may_repeat(node, plies)?).then_some(true))
    }

    /// Whether a win of `plies` could lead through a position that has stood twice. The distance
    /// falls with every move, so only positions nearer to progress can be on the way.
    fn may_repeat(&mut self, node: &Successor, plies: u8) -> Option<bool> {
        let men = |board: &Board| crate::rules::Color::ALL.map(|color| board.pieces(color) & board.men());
        for index in 0..self.seen_twice.len() {
            let seen = self.seen_twice[index];
            if men(&seen) == men(&node.position) && seen.kings().count() == node.position.kings().count() {
                let (wdl, distances) = self.stored(&seen)?;
                let wdl = if seen.side() == node.position.side() { wdl } else { -wdl };
                let is_nearer = wdl != node.wdl && wdl.is_decisive() || wdl == node.wdl && distances.plies < plies;
                if is_nearer && wdl.without_limits() == node.wdl.without_limits() {
                    return Some(true);
                }
            }
        }
        Some(false)
    }
}
