//! Following captures jump by jump.

use super::bitboard::Direction;
use super::{Bitboard, Board, Move, MoveList, Route, Square};

/// Receives the captures that a walk finds. Routes cost nothing where they are not recorded.
pub(super) trait Collector {
    fn enter(&mut self, _victim: Square, _landing: Square) {}
    fn leave(&mut self) {}
    fn finish(&mut self, mv: Move);
}

impl Collector for MoveList {
    #[inline(always)]
    fn finish(&mut self, mv: Move) {
        // Only a capture of several pieces can have a second route.
        if !(mv.captured().several() && self.contains(&mv)) {
            self.push(mv);
        }
    }
}

/// Collects every route of one move.
pub(super) struct RouteFinder {
    pub wanted: Move,
    pub current: Route,
    pub found: Vec<Route>,
}

impl Collector for RouteFinder {
    fn enter(&mut self, victim: Square, landing: Square) {
        self.current.victims.push(victim);
        self.current.stops.push(landing);
    }

    fn leave(&mut self) {
        self.current.victims.pop();
        self.current.stops.pop();
    }

    fn finish(&mut self, mv: Move) {
        if mv == self.wanted {
            self.found.push(self.current.clone());
        }
    }
}

/// Where `men` land by jumping one of `prey`.
#[inline(always)]
pub(super) fn man_landings(men: Bitboard, prey: Bitboard, free: Bitboard) -> Bitboard {
    Bitboard::all_ways(|way| men.step(way, prey).step(way, free))
}

/// The squares from which a man could jump one of `prey`: a jump backwards from a free square.
#[inline(always)]
pub(super) fn jumpers(men: Bitboard, prey: Bitboard, free: Bitboard) -> Bitboard {
    Bitboard::all_ways(|way| free.step(way, prey).step(way, men))
}

/// The squares just behind those of `prey` that `kings` can jump.
#[inline(always)]
pub(super) fn king_landings(kings: Bitboard, prey: Bitboard, free: Bitboard) -> Bitboard {
    Bitboard::all_ways(|way| kings.slide(way, free).step(way, prey).step(way, free))
}

/// The captures of one piece.
pub(super) struct Walk<'a, C> {
    from: Square,
    is_man: bool,
    enemy: Bitboard,
    /// Victims stay on the board until the move ends, so this never changes during the walk.
    free: Bitboard,
    crowning_rank: Bitboard,
    collector: &'a mut C,
}

impl<'a, C: Collector> Walk<'a, C> {
    /// Finds every capture by the piece on `from`. A man must have one.
    #[inline(always)]
    pub fn run(board: &Board, from: Square, is_man: bool, collector: &'a mut C) {
        let mut walk = Self {
            from,
            is_man,
            enemy: board.enemy(),
            free: board.free() | from.bitboard(),
            crowning_rank: board.side().crowning_rank(),
            collector,
        };
        if is_man {
            let landings = man_landings(from.bitboard(), walk.enemy, walk.free);
            walk.man_jumps(from, landings, walk.enemy);
        } else {
            walk.king_jumps(from, walk.enemy);
        }
    }

    #[inline(always)]
    fn man_jumps(&mut self, at: Square, landings: Bitboard, prey: Bitboard) {
        for landing in landings {
            let victim = Square::from_bit((at.bit() + landing.bit()) / 2);
            let prey = prey ^ victim.bitboard();
            self.collector.enter(victim, landing);
            if self.crowning_rank.contains(landing) {
                if !self.king_jumps(landing, prey) {
                    self.finish(landing, prey, true);
                }
            } else {
                let further = man_landings(landing.bitboard(), prey, self.free);
                if further.any() {
                    self.man_goes_on(landing, further, prey);
                } else {
                    self.finish(landing, prey, false);
                }
            }
            self.collector.leave();
        }
    }

    /// Keeps the recursion out of line, so that the first jump can be inlined.
    #[inline(never)]
    fn man_goes_on(&mut self, at: Square, landings: Bitboard, prey: Bitboard) {
        self.man_jumps(at, landings, prey);
    }

    /// Returns whether there was a jump from `at`.
    #[inline(never)]
    fn king_jumps(&mut self, at: Square, prey: Bitboard) -> bool {
        let [a, b, c, d] = Direction::ALL;
        self.king_jump(at, prey, a)
            | self.king_jump(at, prey, b)
            | self.king_jump(at, prey, c)
            | self.king_jump(at, prey, d)
    }

    #[inline(always)]
    fn king_jump(&mut self, at: Square, prey: Bitboard, way: Direction) -> bool {
        let victim = at.bitboard().slide(way, self.free).step(way, prey);
        let behind = victim.step(way, self.free);
        if behind.any() {
            let victim = Square::from_bit(victim.0.trailing_zeros());
            self.king_lands(victim, behind.slide(way, self.free), prey ^ victim.bitboard());
        }
        behind.any()
    }

    /// A king may stop behind its victim only if none of the squares there lets it go on.
    fn king_lands(&mut self, victim: Square, landings: Bitboard, prey: Bitboard) {
        let goes_on = king_landings(landings, prey, self.free).any();
        for landing in landings {
            self.collector.enter(victim, landing);
            if goes_on {
                self.king_jumps(landing, prey);
            } else {
                self.finish(landing, prey, self.is_man);
            }
            self.collector.leave();
        }
    }

    #[inline(always)]
    fn finish(&mut self, to: Square, prey: Bitboard, crowns: bool) {
        self.collector.finish(Move::new(self.from, to, self.enemy ^ prey, crowns));
    }
}
