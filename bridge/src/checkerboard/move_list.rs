//! The reply to `get movelist`, which has to fit the host's array and its text buffer.

use std::sync::Mutex;

use super::layout::piece_code;
use crate::{
    board::{Game, Move, Position, Route},
    boundary::lock,
    engines,
    error::Result,
    hub::{Limit, Search},
};

pub const EMPTY: &str = "movelist 0";
pub const REPLY_SIZE: usize = 1024;
/// The size of the host's array. It does not check the count.
const MOST_ENTRIES: usize = 28;
/// The search that decides which moves to leave out. A node limit gives the same answer every time.
const RANKING: Search = Search { limit: Limit::Nodes(200_000), all_moves: true };

/// The last position whose list was cut, and the moves that were kept, best first.
static LAST_CUT: Mutex<Option<(Position, Vec<Move>)>> = Mutex::new(None);

pub fn reply(position: Position) -> Result<String> {
    // The host's probe for this command is such a position, and not a valid one.
    if !position.mover_has_pieces() {
        return Ok(EMPTY.into());
    }
    let routes = engines::legal(&Game::new(position))?.routes;
    let mut list = List { position, routes };
    if !list.fits() {
        list.cut()?;
    }
    list.separate_lookalikes();
    Ok(list.text())
}

/// The move to play when the engine wants `best`: the host ignores a move that was left out of its list.
pub fn playable(position: Position, best: Move) -> Move {
    match &*lock(&LAST_CUT) {
        Some((cut, kept)) if *cut == position && !kept.contains(&best) => kept.first().copied().unwrap_or(best),
        _ => best,
    }
}

struct List {
    position: Position,
    /// Each with the position after it.
    routes: Vec<(Route, Position)>,
}

impl List {
    fn fits(&self) -> bool {
        self.routes.len() <= MOST_ENTRIES && self.text().len() < REPLY_SIZE
    }

    fn text(&self) -> String {
        let entries: String = self.routes.iter().map(|(route, after)| entry(route, &self.position, after)).collect();
        if entries.is_empty() { EMPTY.into() } else { format!("movelist {},{entries}", self.routes.len()) }
    }

    /// Drops second routes of a move, and then the worst moves, until the list fits.
    fn cut(&mut self) -> Result<()> {
        let ranking = ranking(self.position)?;
        let rank = |mv| ranking.iter().position(|&ranked| ranked == mv).unwrap_or(usize::MAX);
        self.routes.sort_by_key(|(route, _)| rank(route.mv));
        self.routes.dedup_by_key(|(route, _)| route.mv);
        self.trim();
        *lock(&LAST_CUT) = Some((self.position, self.routes.iter().map(|(route, _)| route.mv).collect()));
        Ok(())
    }

    fn trim(&mut self) {
        while !self.fits() {
            self.routes.pop();
        }
    }

    /// The host takes captures whose square numbers have the same sum for one move, such as 18x11x20 and
    /// 18x9x2x20. It would play the first without asking, and save either as 18x20. A copy of one of them with
    /// a jump doubled has another sum, which makes it ask. It never picks the copy, since the original comes first.
    fn separate_lookalikes(&mut self) {
        let sum = |route: &Route| route.squares().map(|square| u32::from(square.number())).sum::<u32>();
        for index in 0..self.routes.len() {
            let (mut route, after) = self.routes[index].clone();
            let is_lookalike = |(other, _): &(Route, _)| other.mv != route.mv && sum(other) == sum(&route);
            if !route.victims.is_empty() && self.routes[..index].iter().any(is_lookalike) {
                route.landings.insert(0, route.landings[0]);
                route.victims.insert(0, route.victims[0]);
                self.routes.push((route, after));
            }
        }
        self.trim();
    }
}

fn ranking(position: Position) -> Result<Vec<Move>> {
    if let Some((_, kept)) = lock(&LAST_CUT).as_ref().filter(|(cut, _)| *cut == position) {
        return Ok(kept.clone());
    }
    let outcome = engines::referee(|engine| {
        engine.forget_searches()?;
        engine.search(&Game::new(position), RANKING, &())
    })?;
    Ok(outcome.lines.iter().map(|line| line.moves[0]).collect())
}

fn entry(route: &Route, before: &Position, after: &Position) -> String {
    let Move { from, to, .. } = route.mv;
    let (old, new) = (piece_code(before.get(from)), piece_code(after.get(to)));
    let jumps = route.landings.iter().zip(&route.victims);
    let jumps: String = jumps
        .map(|(landing, &victim)| {
            format!(",{},{},{}", landing.number(), victim.number(), piece_code(before.get(victim)))
        })
        .collect();
    format!("{},{old},{new},{},{}{jumps};", route.victims.len(), from.number(), to.number())
}
