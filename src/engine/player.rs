use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Options;
use super::proving::{Proving, Question};
use crate::book::Book;
use crate::eval::Network;
use crate::rules::{Game, Move};
use crate::search::{Analysis, Control, Limits, Line, Purpose, ResourceError, Score, Searcher, Settings, Skill};
use crate::storage::FileError;
use crate::tablebase::Tablebase;

/// Why an option was refused. Its old value stays in force.
#[derive(Debug, thiserror::Error)]
pub enum OptionError {
    /// Memory or threads could not be had.
    #[error(transparent)]
    Resource(#[from] ResourceError),
    /// A network or a book could not be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// The folder of the tables does not exist.
    #[error("{} is not a folder", .0.display())]
    NoFolder(PathBuf),
}

/// A [`Searcher`] with its [`Options`], its files and its book. It works on the calling thread.
pub struct Player {
    pub(super) options: Options,
    searcher: Searcher,
    proving: Proving,
    /// Unset until it is needed.
    pub(super) book: Option<Arc<Book>>,
    pub(super) tables_are_open: bool,
    random: ChaCha8Rng,
    game_seed: u64,
    pub(super) warnings: Vec<String>,
}

impl Player {
    /// A player with the default options.
    pub fn new() -> Result<Self, ResourceError> {
        Self::with_hash(Options::default().hash_mib)
    }

    /// The same with another size of table. Where memory is never given back, as in WebAssembly, this
    /// takes less than changing the size later.
    pub fn with_hash(hash_mib: usize) -> Result<Self, ResourceError> {
        let options = Options { hash_mib, ..Options::default() };
        let (searcher, mut random) = (Searcher::new(options.hash_mib)?, generator(options.seed));
        Ok(Self {
            options,
            searcher,
            proving: Proving::new(hash_mib),
            book: None,
            tables_are_open: false,
            game_seed: random.random(),
            random,
            warnings: Vec::new(),
        })
    }

    /// The options in force.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The endgame tables in use.
    pub fn tablebase(&mut self) -> Arc<Tablebase> {
        #[cfg(feature = "files")]
        if !self.tables_are_open {
            self.open_tables();
        }
        self.searcher.tablebase.clone()
    }

    /// Its searcher, with the tables open and the default settings, for searches of another kind.
    pub fn searcher(&mut self) -> &mut Searcher {
        self.tablebase();
        self.searcher.settings = Settings::default();
        &mut self.searcher
    }

    /// Uses these tables from now on.
    pub fn set_tablebase(&mut self, tablebase: Arc<Tablebase>) {
        (self.searcher.tablebase, self.tables_are_open) = (tablebase, true);
        self.searcher.clear();
    }

    /// Evaluates with this network from now on.
    pub fn set_network(&mut self, network: Arc<Network>) {
        self.searcher.set_network(network);
    }

    /// Uses this book from now on.
    pub fn set_book(&mut self, book: Arc<Book>) {
        self.book = Some(book);
    }

    /// The opening book, whether or not it is played from.
    pub fn book(&mut self) -> Arc<Book> {
        self.book.get_or_insert_with(Book::built_in).clone()
    }

    /// Applies the options that differ from those in force, up to the first that fails.
    pub fn configure(&mut self, new: Options) -> Result<(), OptionError> {
        let old = &mut self.options;
        if new.threads != old.threads {
            self.searcher.set_threads(new.threads)?;
            old.threads = new.threads;
        }
        if new.hash_mib != old.hash_mib {
            self.searcher.set_hash(new.hash_mib)?;
            (old.hash_mib, self.proving) = (new.hash_mib, Proving::new(new.hash_mib));
        }
        #[cfg(feature = "files")]
        self.configure_files(&new)?;
        if new.seed != self.options.seed {
            self.random = generator(new.seed);
            self.game_seed = self.random.random();
        }
        self.options = new;
        Ok(())
    }

    /// Opens the tables and the book, so that the first search need not.
    pub fn prepare(&mut self) {
        self.tablebase();
        if self.options.book {
            self.book();
        }
        self.searcher.warm_up();
    }

    /// Forgets earlier searches.
    pub fn new_game(&mut self) {
        self.searcher.clear();
        self.proving.clear();
        self.game_seed = self.random.random();
    }

    /// Answers from the book if the purpose is to play and it has a move, and else searches.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        report: impl FnMut(&Analysis),
    ) -> Analysis {
        self.search_among(game, &[], limits, control, report)
    }

    /// As [`Searcher::search_among`]. The book is used only if no first move is named. An analysis
    /// also gets the results that the solver can prove within its time.
    pub fn search_among(
        &mut self,
        game: &Game,
        first_moves: &[Move],
        limits: &Limits,
        control: &Control,
        report: impl FnMut(&Analysis),
    ) -> Analysis {
        let plays_freely = limits.purpose == Purpose::Play && first_moves.is_empty();
        let uses_book = self.options.book && plays_freely && self.options.search.skill == Skill::FULL;
        if uses_book && let Some(answer) = self.book_answer(game) {
            return answer;
        }
        let tables = self.tablebase();
        self.searcher.settings = Settings { seed: self.game_seed, ..self.options.search.clone() };
        let analysis =
            self.proving.search(&mut self.searcher, &Question { game, first_moves, limits, control }, report);
        self.warnings.extend(tables.take_damage().map(|faults| faults.to_string()));
        analysis
    }

    fn book_answer(&mut self, game: &Game) -> Option<Analysis> {
        let book = self.book();
        let choice = book.choose(game, self.options.book_policy, &mut self.random)?;
        let line = Line::new(Score(choice.score), book.main_line(game.position(), choice.mv));
        Some(Analysis { depth: choice.depth, lines: vec![line], ..Analysis::default() })
    }

    /// What has gone wrong with files since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }
}

fn generator(seed: u64) -> ChaCha8Rng {
    // The hasher has random keys where the system has randomness, and the time serves elsewhere.
    let fresh_seed = || RandomState::new().hash_one(web_time::SystemTime::now());
    ChaCha8Rng::seed_from_u64(if seed == 0 { fresh_seed() } else { seed })
}
