//! Squares, positions and moves as plain data, with their Hub text.

use std::fmt;

/// A dark square, numbered from 1 (b8) to 32 (g1).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square(u8);

impl Square {
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=32).map(Self)
    }

    pub fn from_number(text: &str) -> Option<Self> {
        text.parse().ok().filter(|number| (1..=32).contains(number)).map(Self)
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::all().find(|square| square.name().eq_ignore_ascii_case(name))
    }

    pub fn number(self) -> u8 {
        self.0
    }

    /// From 0 for the a-file.
    pub fn file(self) -> u8 {
        (self.0 - 1) % 4 * 2 + self.rank() % 2
    }

    /// From 0 for White's first rank.
    pub fn rank(self) -> u8 {
        7 - (self.0 - 1) / 4
    }

    /// The algebraic name, such as `c3`.
    pub fn name(self) -> String {
        format!("{}{}", char::from(b'a' + self.file()), self.rank() + 1)
    }

    fn index(self) -> usize {
        usize::from(self.0 - 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    White,
    Black,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub side: Side,
    pub king: bool,
}

impl Piece {
    pub const ALL: [Self; 4] = [
        Self { side: Side::White, king: false },
        Self { side: Side::White, king: true },
        Self { side: Side::Black, king: false },
        Self { side: Side::Black, king: true },
    ];

    fn letter(self) -> char {
        let man = if self.side == Side::White { 'w' } else { 'b' };
        if self.king { man.to_ascii_uppercase() } else { man }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub turn: Side,
    pieces: [Option<Piece>; 32],
}

impl Position {
    pub fn empty(turn: Side) -> Self {
        Self { turn, pieces: [None; 32] }
    }

    /// Reads one of `w W b B` or `blank` for each square, from b8.
    pub fn from_letters(turn: Side, letters: &str, blank: char) -> Option<Self> {
        let piece = |letter| Piece::ALL.into_iter().find(|piece| piece.letter() == letter);
        let content = |letter| if letter == blank { Some(None) } else { piece(letter).map(Some) };
        let pieces: Vec<_> = letters.chars().map(content).collect::<Option<_>>()?;
        Some(Self { turn, pieces: pieces.try_into().ok()? })
    }

    pub fn from_hub(text: &str) -> Option<Self> {
        match text.split_at_checked(1)? {
            ("W", letters) => Self::from_letters(Side::White, letters, 'e'),
            ("B", letters) => Self::from_letters(Side::Black, letters, 'e'),
            _ => None,
        }
    }

    pub fn get(&self, square: Square) -> Option<Piece> {
        self.pieces[square.index()]
    }

    pub fn put(&mut self, square: Square, piece: Option<Piece>) {
        self.pieces[square.index()] = piece;
    }

    pub fn mover_has_pieces(&self) -> bool {
        self.pieces.iter().flatten().any(|piece| piece.side == self.turn)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters: String = self.pieces.iter().map(|piece| piece.map_or('e', Piece::letter)).collect();
        write!(f, "{}{letters}", if self.turn == Side::White { 'W' } else { 'B' })
    }
}

/// A move: its ends and its victims, whatever the route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: Square,
    pub to: Square,
    victims: u32,
}

impl Move {
    pub fn new(from: Square, to: Square, victims: &[Square]) -> Self {
        Self { from, to, victims: victims.iter().fold(0, |set, victim| set | 1 << victim.index()) }
    }

    pub fn from_hub(text: &str) -> Option<Self> {
        match text.split(['-', 'x']).map(Square::from_number).collect::<Option<Vec<_>>>()?.as_slice() {
            [from, to, victims @ ..] => Some(Self::new(*from, *to, victims)),
            _ => None,
        }
    }

    /// The captured squares, in no useful order.
    pub fn victims(self) -> impl Iterator<Item = Square> {
        Square::all().filter(move |square| self.victims >> square.index() & 1 == 1)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.from.0, if self.victims == 0 { '-' } else { 'x' }, self.to.0)?;
        self.victims().try_for_each(|victim| write!(f, "x{}", victim.0))
    }
}

/// One way to play a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub mv: Move,
    /// Where the piece comes down, the end of the move included.
    pub landings: Vec<Square>,
    /// The captured squares, in the order of capture.
    pub victims: Vec<Square>,
}

impl Route {
    /// The start and the landings.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        [self.mv.from].into_iter().chain(self.landings.iter().copied())
    }
}

/// A position and the moves played from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub start: Position,
    pub moves: Vec<Move>,
}

impl Game {
    pub fn new(start: Position) -> Self {
        Self { start, moves: Vec::new() }
    }

    /// The game continued by `moves`.
    pub fn then(&self, moves: &[Move]) -> Self {
        Self { start: self.start, moves: [&self.moves, moves].concat() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn squares_are_numbered_from_b8() {
        for (number, name) in [("1", "b8"), ("4", "h8"), ("5", "a7"), ("22", "c3"), ("29", "a1"), ("32", "g1")] {
            assert_eq!(Square::from_number(number).unwrap().name(), name);
            assert_eq!(Square::from_name(name), Square::from_number(number));
        }
        assert_eq!([Square::from_number("0"), Square::from_number("33"), Square::from_name("a2")], [None; 3]);
    }

    #[test]
    fn the_order_of_victims_does_not_tell_moves_apart() {
        assert_eq!(Move::from_hub("22x8x18x11").unwrap().to_string(), "22x8x11x18");
        assert_ne!(Move::from_hub("22x8x18x11"), Move::from_hub("22x8x18x12"));
    }
}
