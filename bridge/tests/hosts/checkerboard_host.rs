//! CheckerBoard's side of the interface, which shares no code with the library. Every buffer has a guard behind it.

use std::{
    ffi::CString,
    sync::atomic::{AtomicI32, AtomicU8, Ordering::SeqCst},
};

use libloading::Library;

use crate::installation::Installation;

pub const DRAW: i32 = 0;
pub const WIN: i32 = 1;
pub const LOSS: i32 = 2;
pub const UNKNOWN: i32 = 3;

type Cell = [i32; 2];
pub type GetMove = unsafe extern "system" fn(*mut i32, i32, f64, *mut u8, *mut i32, i32, i32, *mut RawMove) -> i32;
pub type IsLegal = unsafe extern "system" fn(*const i32, i32, i32, i32, *mut RawMove) -> i32;
pub type EngineCommand = unsafe extern "system" fn(*const u8, *mut u8) -> i32;

fn cell(name: &str) -> Cell {
    [(b'h' - name.as_bytes()[0]).into(), (b'8' - name.as_bytes()[1]).into()]
}

fn name([x, y]: Cell) -> String {
    format!("{}{}", char::from(b'h' - x as u8), 8 - y)
}

pub fn number(name: &str) -> i32 {
    let [x, y] = cell(name);
    4 * (y + 1) - x / 2
}

pub fn square(number: i32) -> String {
    let y = (number - 1) / 4;
    name([2 * (3 - (number - 1) % 4) + y % 2, y])
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Board {
    pub cells: [[i32; 8]; 8],
    pub colour: i32,
}

impl Board {
    /// Reads an algebraic FEN with White's pieces first.
    pub fn new(fen: &str) -> Self {
        let mut board = Self { cells: [[0; 8]; 8], colour: if fen.starts_with('W') { 1 } else { 2 } };
        for (colour, pieces) in (1..).zip(fen.split(':').skip(1)) {
            for piece in pieces[1..].split_terminator(',') {
                *board.at(piece.trim_start_matches('K')) = colour + if piece.starts_with('K') { 8 } else { 4 };
            }
        }
        board
    }

    pub fn at(&mut self, square: &str) -> &mut i32 {
        let [x, y] = cell(square);
        &mut self.cells[x as usize][y as usize]
    }

    pub fn fen(mut self) -> String {
        let mut list = |colour: i32| {
            let pieces = (1..=32).map(|n| (n, *self.at(&square(n)))).filter(|(_, piece)| piece & colour != 0);
            pieces.map(|(n, piece)| format!("{}{n}", if piece > 8 { "K" } else { "" })).collect::<Vec<_>>().join(",")
        };
        let (white, black) = (list(1), list(2));
        format!("{}:W{white}:B{black}", if self.colour == 1 { 'W' } else { 'B' })
    }

    pub fn play(mut self, mv: &Move) -> Self {
        assert_eq!(std::mem::take(self.at(&mv.route[0])), mv.old_piece);
        for (victim, piece) in &mv.victims {
            assert_eq!(std::mem::take(self.at(victim)), *piece);
        }
        *self.at(mv.route.last().unwrap()) = mv.new_piece;
        Self { colour: 3 - self.colour, ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    pub route: Vec<String>,
    pub victims: Vec<(String, i32)>,
    pub old_piece: i32,
    pub new_piece: i32,
}

impl Move {
    pub fn text(&self) -> String {
        self.route.join(if self.victims.is_empty() { "-" } else { ":" })
    }

    pub fn is_reversible(&self) -> bool {
        self.old_piece > 8 && self.victims.is_empty()
    }

    fn from_list(entry: &str) -> Self {
        let numbers: Vec<i32> = entry.split(',').map(|number| number.parse().unwrap()).collect();
        let (&[jumps, old_piece, new_piece, from, to], rest) = numbers.split_first_chunk().unwrap();
        assert_eq!(rest.len(), 3 * jumps as usize);
        let landings = if jumps == 0 { vec![to] } else { rest.iter().copied().step_by(3).collect() };
        assert_eq!(landings.last(), Some(&to));
        let victims = rest.chunks(3).map(|jump| (square(jump[1]), jump[2])).collect();
        Self { route: [from].into_iter().chain(landings).map(square).collect(), victims, old_piece, new_piece }
    }
}

#[repr(C)]
#[derive(Default)]
pub struct RawMove {
    jumps: i32,
    new_piece: i32,
    old_piece: i32,
    from: Cell,
    to: Cell,
    path: [Cell; 12],
    victims: [Cell; 12],
    victim_pieces: [i32; 12],
    guard: [i32; 8],
}

impl RawMove {
    fn guarded() -> Self {
        Self { guard: [-1; 8], ..Self::default() }
    }

    fn read(&self) -> Move {
        assert_eq!(self.guard, [-1; 8]);
        let jumps = self.jumps as usize;
        let landings = if jumps == 0 { &[self.to] } else { &self.path[1..=jumps] };
        assert_eq!(landings.last(), Some(&self.to));
        Move {
            route: [self.from].iter().chain(landings).map(|&cell| name(cell)).collect(),
            victims: (0..jumps).map(|jump| (name(self.victims[jump]), self.victim_pieces[jump])).collect(),
            old_piece: self.old_piece,
            new_piece: self.new_piece,
        }
    }
}

struct Buffer(Vec<AtomicU8>);

impl Buffer {
    const GUARD: usize = 4096;

    fn new(size: usize) -> Self {
        Self((0..size + Self::GUARD).map(|index| AtomicU8::new(if index == 0 { 0 } else { b'#' })).collect())
    }

    fn pointer(&self) -> *mut u8 {
        self.0.as_ptr().cast_mut().cast()
    }

    fn text(&self) -> String {
        let bytes: Vec<u8> = self.0.iter().map(|byte| byte.load(SeqCst)).collect();
        let (text, guard) = bytes.split_at(bytes.len() - Self::GUARD);
        assert!(guard.iter().all(|&byte| byte == b'#'), "written past the end");
        String::from_utf8_lossy(text.split(|&byte| byte == 0).next().unwrap()).into()
    }
}

/// The last three time arguments of `getmove`: the time for a move, `info` and `moreinfo`.
pub type Time = (f64, i32, i32);
pub const BRIEF: Time = (0.02, 0, 0);
pub const INFINITE: Time = (8_600_000.0, 0, 0);

pub struct Answer {
    pub claim: i32,
    pub cells: [[i32; 8]; 8],
    pub mv: Move,
}

pub struct CheckerBoard {
    pub library: Library,
    status: Buffer,
    play_now: AtomicI32,
}

impl CheckerBoard {
    pub fn load(installation: &Installation) -> Self {
        Self { library: installation.load(), status: Buffer::new(1024), play_now: AtomicI32::new(0) }
    }

    pub fn status(&self) -> String {
        self.status.text()
    }

    pub fn play_now(&self) {
        self.play_now.store(1, SeqCst);
    }

    /// The reply, as an error if the command was declined.
    pub fn command(&self, text: &str) -> Result<String, String> {
        let is_long = text.starts_with("get movelist") && text != "get movelist B:W1:B";
        let reply = Buffer::new(if is_long { 1024 } else { 256 });
        let call = unsafe { self.library.get::<EngineCommand>(b"enginecommand") }.unwrap();
        match unsafe { call(CString::new(text).unwrap().as_ptr().cast(), reply.pointer()) } {
            0 => Err(reply.text()),
            _ => Ok(reply.text()),
        }
    }

    pub fn moves(&self, board: Board) -> Vec<Move> {
        let reply = self.command(&format!("get movelist {}", board.fen())).unwrap();
        let list = reply.strip_prefix("movelist ").unwrap();
        let (count, entries) = list.split_once(',').unwrap_or((list, ""));
        assert!(entries.is_empty() || entries.ends_with(';'), "{reply}");
        let moves: Vec<Move> = entries.split_terminator(';').map(Move::from_list).collect();
        assert!(count.parse() == Ok(moves.len()) && moves.len() <= 28, "{reply}");
        moves
    }

    pub fn is_legal(&self, board: Board, from: &str, to: &str) -> Option<Move> {
        let mut found = RawMove::guarded();
        let call = unsafe { self.library.get::<IsLegal>(b"islegal") }.unwrap();
        (unsafe { call(board.cells.as_ptr().cast(), board.colour, number(from), number(to), &mut found) } == 1)
            .then(|| found.read())
    }

    pub fn get_move(&self, board: Board, (time, info, more_info): Time) -> Answer {
        let (mut cells, mut played) = ([board.cells, [[-1; 8]; 8]], RawMove::guarded());
        let call = unsafe { self.library.get::<GetMove>(b"getmove") }.unwrap();
        let (status, play_now) = (self.status.pointer(), self.play_now.as_ptr());
        let claim = unsafe {
            call(cells.as_mut_ptr().cast(), board.colour, time, status, play_now, info, more_info, &mut played)
        };
        self.play_now.store(0, SeqCst);
        assert_eq!(cells[1], [[-1; 8]; 8]);
        Answer { claim, cells: cells[0], mv: played.read() }
    }

    /// Has the engine move, and checks that the move is on its list and that the board is the one after it.
    pub fn turn(&self, board: Board, time: Time) -> Answer {
        let listed = self.moves(board);
        let answer = self.get_move(board, time);
        assert!(listed.contains(&answer.mv), "{:?} in {}: {}", answer.mv, board.fen(), self.status());
        assert_eq!(answer.cells, board.play(&answer.mv).cells);
        answer
    }
}
