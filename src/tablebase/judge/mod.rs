//! Verdicts within a game, where draw counters are running and positions have been seen before.

mod proof;

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use super::distances::{DistanceBlock, Distances};
use super::material::Material;
use super::probe::Tablebase;
use super::table::TableKind;
use super::wdl::Wdl;
use crate::rules::{Board, Counters, DrawReason, DrawRules, Game, Move, Outcome, Position};

/// Inflated blocks kept at a time: about 20 MB.
const CACHED_BLOCKS: usize = 1000;

/// What the tables say of one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveVerdict {
    /// The move.
    pub mv: Move,
    /// The result for the side that plays it.
    pub wdl: Wdl,
    /// False if time ran out on a stored win or loss. `wdl` then calls it spoiled, which is only a guess.
    pub is_proved: bool,
    /// Unless it is a plain draw, the plies until progress, counting this move: see [`Distances`].
    pub plies: Option<u32>,
}

/// What the tables say of a game's current position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PositionVerdict {
    /// The result for the side to move.
    pub wdl: Wdl,
    /// Every legal move, best first. Always playing the first converts any win.
    pub moves: Vec<MoveVerdict>,
}

impl PositionVerdict {
    /// Whether the result holds whatever the moves that are not proved may be worth.
    pub fn is_proved(&self) -> bool {
        let holds = |it: &MoveVerdict| it.is_proved && it.wdl != Wdl::Loss;
        let may_win = |it: &MoveVerdict| !it.is_proved && it.wdl == Wdl::SpoiledWin;
        self.wdl.is_decisive() || self.moves.iter().any(holds) && !self.moves.iter().any(may_win)
    }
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
    out_of_time: Box<dyn Fn() -> bool + 'a>,
    blocks: HashMap<(Material, usize), DistanceBlock>,
    /// Positions that draw the game by standing once more.
    seen_twice: Vec<Position>,
    /// Where a stored win is known to survive.
    surviving: HashSet<(Position, Counters)>,
    /// Where it is known not to.
    spoiled: HashSet<(Position, Counters)>,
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
            out_of_time: Box::new(|| false),
            blocks: HashMap::new(),
            seen_twice: Vec::new(),
            surviving: HashSet::new(),
            spoiled: HashSet::new(),
        }
    }

    /// Gives proofs up once `out_of_time` says so. Such moves are [not proved](MoveVerdict::is_proved).
    #[must_use]
    pub fn until(self, out_of_time: impl Fn() -> bool + 'a) -> Self {
        Self { out_of_time: Box::new(out_of_time), ..self }
    }

    /// The tables that it judges by.
    pub fn tablebase(&self) -> &'a Tablebase {
        self.tablebase
    }

    /// The verdict on the current position of `game`, if the tables hold it.
    pub fn verdict(&mut self, game: &Game) -> Option<PositionVerdict> {
        let mut moves = Vec::new();
        for successor in self.start(game)? {
            let plies = (successor.wdl != Wdl::Draw).then(|| successor.progress().1);
            let (wdl, is_proved) = self.result(&successor)?;
            moves.push(MoveVerdict { mv: successor.mv, wdl: -wdl, is_proved, plies });
        }
        moves.sort_by_key(|verdict| Reverse(verdict.wdl));
        if let Some(Outcome::Draw(reason)) = game.outcome_under(self.rules) {
            let is_repetition = reason == DrawReason::Repetition;
            for verdict in &mut moves {
                (verdict.wdl, verdict.is_proved) =
                    (if is_repetition { Wdl::Draw } else { verdict.wdl.spoiled() }, true);
            }
        }
        Some(PositionVerdict { wdl: moves.first().map_or(Wdl::Loss, |best| best.wdl), moves })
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
            match self.result(successor)?.0 {
                Wdl::Loss => return Some(successor.mv),
                wdl => is_lost &= wdl == Wdl::Win,
            }
        }
        successors.first().filter(|_| is_lost).map(|successor| successor.mv)
    }

    fn start(&mut self, game: &Game) -> Option<Vec<Successor>> {
        self.tablebase.probe(game.position())?;
        let seen_twice = game.repeated_positions();
        if seen_twice != self.seen_twice {
            self.surviving.clear();
            self.spoiled.clear();
            self.seen_twice = seen_twice;
        }
        self.successors(game.position(), game.counters())
    }

    /// The positions after each legal move, best first by what is stored.
    fn successors(&mut self, position: &Position, counters: Counters) -> Option<Vec<Successor>> {
        let mut successors = Vec::new();
        for mv in position.legal_moves() {
            let after = position.play_unchecked(mv);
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
        let (material, place) = Material::locate(board);
        let table = self.tablebase.table(material, TableKind::Distances)?;
        let (number, offset) = table.find(place);
        let block = match self.blocks.entry((material, number)) {
            Entry::Occupied(cached) => cached.into_mut(),
            Entry::Vacant(slot) => slot.insert(table.distance_block(number)?),
        };
        Some((wdl, block.get(offset)))
    }
}
