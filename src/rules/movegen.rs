//! Legal moves, and quick questions about them.

use super::bitboard::Direction;
use super::captures::{RouteFinder, Walk, jumpers, king_landings, man_landings};
use super::{Bitboard, Board, Color, Move, MoveList, Route, Square};

impl Board {
    /// Every legal move, in a fixed order.
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.add_legal_moves(&mut moves);
        moves
    }

    /// Fills an empty list with the legal moves, which spares a search the copying of it.
    #[inline(always)]
    pub fn add_legal_moves(&self, moves: &mut MoveList) {
        self.add_captures(moves);
        if moves.is_empty() {
            self.add_quiet_moves(moves);
        }
    }

    /// Whether the side to move can, and therefore must, capture.
    #[inline(always)]
    pub fn must_capture(&self) -> bool {
        man_landings(self.own(), self.enemy(), self.free()).any() || self.king_can_capture()
    }

    /// Whether the side that waits could capture if it were to move.
    #[inline(always)]
    pub fn is_threatened(&self) -> bool {
        self.pass().must_capture()
    }

    /// Whether the side to move has a legal move.
    #[inline(always)]
    pub fn can_move(&self) -> bool {
        self.can_step() || self.must_capture()
    }

    /// Whether some piece of the side to move is not blocked.
    #[inline(always)]
    pub fn can_step(&self) -> bool {
        let [left, right] = self.man_steps();
        (left.1 | right.1).any() || self.king_steps().any()
    }

    /// Every route of the legal move `mv`. The first is the one to write down: where a king jumps
    /// twice along one line, it stops right behind the first victim.
    pub fn routes(&self, mv: Move) -> Vec<Route> {
        let mut current = Route::default();
        current.stops.push(mv.from());
        if !mv.is_capture() {
            current.stops.push(mv.to());
            return vec![current];
        }
        let mut finder = RouteFinder { wanted: mv, current, found: Vec::new() };
        Walk::run(self, mv.from(), !self.kings().contains(mv.from()), &mut finder);
        finder.found.sort_by_key(|route| {
            let jumps = route.victims.iter().zip(&route.stops[1..]);
            jumps.map(|(victim, landing)| victim.rank().abs_diff(landing.rank())).sum::<u8>()
        });
        finder.found
    }

    /// Appends the captures.
    #[inline(always)]
    pub fn add_captures(&self, moves: &mut MoveList) {
        for from in jumpers(self.own() & !self.kings(), self.enemy(), self.free()) {
            Walk::run(self, from, true, moves);
        }
        if self.king_can_capture() {
            for from in self.own() & self.kings() {
                Walk::run(self, from, false, moves);
            }
        }
    }

    /// Appends the moves that capture nothing. They are legal unless a capture is compulsory.
    #[inline(always)]
    pub fn add_quiet_moves(&self, moves: &mut MoveList) {
        self.for_each_quiet_move(|mv| moves.push(mv));
    }

    #[inline(always)]
    pub(crate) fn for_each_quiet_move(&self, mut visit: impl FnMut(Move)) {
        let crowning_rank = self.side().crowning_rank();
        // One loop for both directions mispredicts less than two.
        let [(rotation, left), (_, right)] = self.man_steps();
        let mut steps = interleave(left, right);
        while steps != 0 {
            let bit = steps.trailing_zeros();
            let is_right = (!Bitboard::ALL.0 >> bit) as u32 & 1;
            let to = Square::from_bit(bit.wrapping_sub(8 * is_right));
            let from = Square::from_bit(to.bit().wrapping_sub(rotation + 2 * is_right));
            visit(Move::new(from, to, Bitboard::EMPTY, crowning_rank.contains(to)));
            steps &= steps - 1;
        }
        for from in self.own() & self.kings() {
            for to in self.king_reach(from) {
                visit(Move::new(from, to, Bitboard::EMPTY, false));
            }
        }
    }

    /// The steps that crown a man. They are legal unless a capture is compulsory.
    #[inline(always)]
    pub fn promotions(&self) -> impl Iterator<Item = Move> + use<> {
        let crowning_rank = self.side().crowning_rank();
        let [left, right] = self.man_steps().map(|(rotation, targets)| {
            let step = move |to: Square| {
                Move::new(Square::from_bit(to.bit().wrapping_sub(rotation)), to, Bitboard::EMPTY, true)
            };
            (targets & crowning_rank).into_iter().map(step)
        });
        left.chain(right)
    }

    /// The number of legal moves, found without listing them where possible.
    #[inline(always)]
    pub(super) fn count_moves(&self) -> u32 {
        let (men, kings) = (self.own() & !self.kings(), self.own() & self.kings());
        let landings = man_landings(men, self.enemy(), self.free());
        if self.king_can_capture() | (landings & self.side().crowning_rank()).any() | self.may_jump_twice(landings) {
            return self.count_captures();
        }
        let count_both = |a, b| interleave(a, b).count_ones();
        let [a, b, c, d] = Direction::ALL.map(|way| men.step(way, self.enemy()).step(way, self.free()));
        let [left, right] = self.man_steps();
        let jumps = count_both(a, b) + count_both(c, d);
        let mut steps = count_both(left.1, right.1);
        for from in kings {
            steps += self.king_reach(from).count();
        }
        if jumps > 0 { jumps } else { steps }
    }

    /// A jump back over the first victim is ruled out because its start is not free.
    #[inline(always)]
    fn may_jump_twice(&self, landings: Bitboard) -> bool {
        man_landings(landings, self.enemy(), self.free()).any()
    }

    #[inline(never)]
    fn count_captures(&self) -> u32 {
        let mut captures = MoveList::new();
        self.add_captures(&mut captures);
        captures.len() as u32
    }

    #[inline(always)]
    fn king_can_capture(&self) -> bool {
        let kings = self.own() & self.kings();
        kings.any() && king_landings(kings, self.enemy(), self.free()).any()
    }

    /// For both forward directions, the rotation that makes the step and the squares it reaches.
    /// A rotation serves both colours without a branch; no man stands where it would wrap.
    #[inline(always)]
    fn man_steps(&self) -> [(u32, Bitboard); 2] {
        let men = self.own() & !self.kings();
        let back = if self.side() == Color::White { 0 } else { 48 };
        [7 + back, 9 + back].map(|rotation| (rotation, Bitboard(men.0.rotate_left(rotation)) & self.free()))
    }

    fn king_steps(&self) -> Bitboard {
        Bitboard::all_ways(|way| (self.own() & self.kings()).step(way, self.free()))
    }

    #[inline(always)]
    fn king_reach(&self, from: Square) -> Bitboard {
        Bitboard::all_ways(|way| from.bitboard().slide(way, self.free())) ^ from.bitboard()
    }
}

/// Two sets in one word, with the second moved a rank up onto the light squares.
#[inline(always)]
fn interleave(first: Bitboard, second: Bitboard) -> u64 {
    first.0 | second.0.rotate_left(8)
}
