//! Growing an opening book by drop-out expansion. See `docs/book.md`.

mod audit;
mod frontier;

pub use audit::{CheckedMove, audit};

use std::collections::BTreeMap;
use std::sync::Mutex;

use rayon::prelude::*;

use crate::book::{Book, Key, Page, board_of, forced_move, key, next_choice, ordered_moves};
use crate::rules::{Board, Game, Move, Position};
use crate::search::{Interrupt, Limits, ResourceError, Searcher};

/// The lines searched in a new position, and added each time that they prove too few.
const LINES: usize = 3;
/// A move this much worse than the best is not listed, unless a user's game plays it.
const HOPELESS: i32 = 30;

/// A position to search.
#[derive(Clone, Debug, Default)]
struct Task {
    lines: usize,
    /// Places in [`ordered_moves`] that are listed whatever they score.
    played: Vec<u8>,
}

/// Adds positions to a book.
pub struct BookBuilder {
    /// Ends the work on a batch early. The positions that were finished are kept.
    pub interrupt: Interrupt,
    book: Book,
    /// Backing up walks the whole book, so it waits until the scores are needed.
    is_backed_up: bool,
    roots: Vec<(Key, u32)>,
    limits: Limits,
    /// One for each of rayon's threads.
    searchers: Vec<Mutex<Searcher>>,
}

impl BookBuilder {
    /// Extends `book` from the start and from the IDF ballot, searching `nodes` in each position.
    pub fn new(book: Book, nodes: u64) -> Result<Self, ResourceError> {
        let searcher = |_| Searcher::new(16).map(Mutex::new);
        let searchers = (0..rayon::current_num_threads()).map(searcher).collect::<Result<_, ResourceError>>()?;
        // Every iteration that is begun should finish, since half of one ranks no moves.
        let limits = Limits { soft_nodes: Some(nodes / 3 * 2), ..Limits::default() }.to_score();
        let mut builder =
            Self { interrupt: Interrupt::default(), book, is_backed_up: true, roots: Vec::new(), limits, searchers };
        builder.add_root(&Position::start(), 0);
        for opening in crate::openings::ballot() {
            builder.add_root(opening.game.position(), frontier::BALLOT_HANDICAP);
        }
        Ok(builder)
    }

    /// The book so far.
    pub fn book(&mut self) -> &Book {
        if !std::mem::replace(&mut self.is_backed_up, true) {
            self.back_up();
        }
        &self.book
    }

    /// The number of positions so far.
    pub fn positions(&self) -> usize {
        self.book.positions()
    }

    fn add_root(&mut self, board: &Board, cost: u32) {
        self.roots.extend(next_choice(*board).map(|(key, _)| (key, cost)));
    }

    /// Searches up to `count` of the most urgent positions on all cores. Returns how many there were.
    pub fn expand(&mut self, count: usize) -> usize {
        self.book();
        let tasks = frontier::most_urgent(&self.book, &self.roots, count);
        self.run(&tasks);
        tasks.len()
    }

    /// Takes in the first `plies` of each game. Every position is searched, so a bad move is listed
    /// with its bad score and never chosen.
    pub fn import(&mut self, games: &[Game], plies: usize) {
        let mut tasks = BTreeMap::<Key, Task>::new();
        for (position, &mv) in games.iter().flat_map(|game| game.positions().iter().zip(game.moves()).take(plies)) {
            let (Some(key), None) = (key(position), forced_move(position)) else { continue };
            if !self.book.moves(position).iter().any(|listed| listed.mv == mv) {
                let task = tasks.entry(key).or_insert(Task { lines: usize::MAX, played: Vec::new() });
                task.played.push(place_of(position, mv));
            }
        }
        self.run(&tasks);
    }

    fn run(&mut self, tasks: &BTreeMap<Key, Task>) {
        let search = |(&key, task): (&Key, &Task)| {
            let thread = rayon::current_thread_index().unwrap_or(0);
            Some((key, self.search(&mut self.searchers[thread].lock().expect("no thread panics"), key, task)?))
        };
        let pages: Vec<(Key, Page)> = tasks.par_iter().filter_map(search).collect();
        self.is_backed_up &= pages.is_empty();
        self.book.pages.extend(pages);
    }

    fn search(&self, searcher: &mut Searcher, key: Key, task: &Task) -> Option<Page> {
        let board = board_of(key);
        let listed = self.book.pages.get(&key).map_or(&[][..], |page| &page.moves);
        searcher.settings.lines = task.lines;
        let game = Game::new(board.into());
        let analysis = self.interrupt.guard(|control| searcher.search_with(&game, &self.limits, control, |_| {}))?;
        let mut page = Page { depth: analysis.depth as u8, moves: Vec::new(), rest: Page::NO_REST };
        if analysis.lines.len() < board.legal_moves().len() {
            page.rest = analysis.lines.last().map_or(Page::NO_REST, |line| line.score.0 as i16);
        }
        for line in &analysis.lines {
            let (place, score) = (place_of(&board, line.pv[0]), line.score.0 as i16);
            // A position is searched again only because its listed moves have failed.
            let is_wanted =
                line.score >= analysis.score() - HOPELESS || task.played.contains(&place) || !listed.is_empty();
            if is_wanted {
                page.moves.push((place, score));
            } else {
                page.rest = page.rest.max(score);
            }
        }
        let dropped: Vec<_> = listed.iter().filter(|old| page.moves.iter().all(|new| new.0 != old.0)).collect();
        page.moves.extend(dropped);
        Some(page)
    }

    /// Gives each move the score of the position that it leads to, where the book has that.
    fn back_up(&mut self) {
        // Every move advances a man or takes one off, so this order puts successors first.
        let mut keys: Vec<Key> = self.book.pages.keys().copied().collect();
        keys.sort_by_cached_key(|&key| {
            let board = board_of(key);
            let steps_left =
                |men: crate::rules::Bitboard| men.into_iter().map(|square| 7 - u32::from(square.rank())).sum::<u32>();
            (board.occupied().count(), steps_left(board.own()) + steps_left(board.enemy().turned()))
        });
        for key in keys {
            let board = board_of(key);
            let (legal, mut page) = (ordered_moves(&board), self.book.pages[&key].clone());
            for (place, score) in &mut page.moves {
                let successor = legal.get(usize::from(*place)).and_then(|&mv| next_choice(board.play_unchecked(mv)));
                if let Some((next, sign)) = successor.and_then(|(key, sign)| Some((self.book.pages.get(&key)?, sign))) {
                    *score = next.score().saturating_mul(-sign);
                }
            }
            self.book.pages.insert(key, page);
        }
    }
}

fn place_of(board: &Board, mv: Move) -> u8 {
    ordered_moves(board).iter().position(|&legal| legal == mv).expect("the move is legal") as u8
}
