use std::path::PathBuf;
use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Options;
use crate::book::Book;
use crate::eval::Network;
use crate::rules::Game;
use crate::search::{Analysis, Control, Limits, Line, Purpose, ResourceError, Score, Searcher, Settings, Skill};
use crate::storage::FileError;
use crate::tablebase::{self, Tablebase};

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
    options: Options,
    searcher: Searcher,
    /// Unset until it is needed.
    book: Option<Arc<Book>>,
    tables_are_open: bool,
    random: ChaCha8Rng,
    game_seed: u64,
    warnings: Vec<String>,
}

impl Player {
    /// A player with the default options.
    pub fn new() -> Result<Self, ResourceError> {
        let options = Options::default();
        let (searcher, mut random) = (Searcher::new(options.hash_mib)?, generator(options.seed));
        Ok(Self {
            options,
            searcher,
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
        if !std::mem::replace(&mut self.tables_are_open, true) {
            let (tables, faults) = self
                .options
                .tablebase_path
                .as_deref()
                .map_or_else(|| (Tablebase::built_in(), Vec::new()), Tablebase::open);
            self.warnings.extend(tablebase::warning(&faults));
            self.searcher.tablebase = Arc::new(tables);
            self.searcher.clear();
        }
        self.searcher.tablebase.clone()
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
            old.hash_mib = new.hash_mib;
        }
        if new.eval_file != old.eval_file {
            let network = new.eval_file.as_deref().map(Network::load).transpose()?;
            self.searcher.set_network(network.map_or_else(Network::built_in, Arc::new));
            old.eval_file.clone_from(&new.eval_file);
        }
        if new.book_file != old.book_file {
            self.book = new.book_file.as_deref().map(Book::load).transpose()?.map(Arc::new);
            old.book_file.clone_from(&new.book_file);
        }
        if new.tablebase_path != old.tablebase_path {
            match &new.tablebase_path {
                Some(path) if !path.is_dir() && new.tablebase_path != tablebase::default_folder() => {
                    return Err(OptionError::NoFolder(path.clone()));
                }
                _ => self.tables_are_open = false,
            }
        }
        if new.seed != old.seed {
            self.random = generator(new.seed);
            self.game_seed = self.random.random();
        }
        *old = new;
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
        let uses_book =
            self.options.book && limits.purpose == Purpose::Play && self.options.search.skill == Skill::FULL;
        if uses_book && let Some(answer) = self.book_answer(game) {
            return answer;
        }
        let tables = self.tablebase();
        self.searcher.settings = Settings { seed: self.game_seed, ..self.options.search.clone() };
        let analysis = self.searcher.search_with(game, limits, control, report);
        self.warnings.extend(tablebase::warning(&tables.take_damage()));
        analysis
    }

    fn book_answer(&mut self, game: &Game) -> Option<Analysis> {
        let book = self.book();
        let choice = book.choose(game, self.options.book_policy, &mut self.random)?;
        let line = Line { score: Score(choice.score), pv: book.main_line(game.position(), choice.mv) };
        Some(Analysis { depth: choice.depth, lines: vec![line], ..Analysis::default() })
    }

    /// What has gone wrong with files since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }
}

fn generator(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(if seed == 0 { rand::random() } else { seed })
}
