//! Going through game files, past whatever is wrong with them.

use std::convert::Infallible;
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use shashki::pdn::{Encoding, GameRecord, ReadError, Reader};

use super::pdn::{note_reading, parse_encoding};

#[derive(clap::Args)]
pub struct GameFiles {
    /// The files; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Their encoding, such as utf-8, windows-1251 or koi8-r [default: detected]
    #[arg(long, value_parser = parse_encoding)]
    encoding: Option<&'static Encoding>,
}

#[derive(Default)]
pub struct Tally {
    pub good_games: usize,
    bad_games: usize,
    files: usize,
    bad_files: usize,
}

impl Tally {
    pub fn ensure_all_read(&self) -> Result<()> {
        let Self { good_games, bad_games, files, bad_files } = *self;
        ensure!(bad_files == 0, "{bad_files} of {files} files could not be read");
        ensure!(bad_games == 0, "{bad_games} of {} games could not be read", good_games + bad_games);
        Ok(())
    }
}

impl GameFiles {
    /// Hands on each good game with its place in its file, from 0. Fails only if `take` does; what is
    /// wrong with a file is reported and counted.
    pub fn read(&self, mut take: impl FnMut(usize, &GameRecord) -> io::Result<()>) -> io::Result<Tally> {
        self.read_checked(|place, record| take(place, record).map(Ok::<(), Infallible>))
    }

    /// As [`read`](Self::read), but `take` may find a fault in a game, which is then a bad one.
    pub fn read_checked<Fault: Display>(
        &self,
        mut take: impl FnMut(usize, &GameRecord) -> io::Result<Result<(), Fault>>,
    ) -> io::Result<Tally> {
        let mut tally = Tally { files: self.files.len(), ..Tally::default() };
        self.files.iter().try_for_each(|path| self.read_file(path, &mut tally, &mut take))?;
        Ok(tally)
    }

    pub fn paths(&self) -> &[PathBuf] {
        &self.files
    }

    fn read_file<Fault: Display>(
        &self,
        path: &Path,
        tally: &mut Tally,
        take: &mut impl FnMut(usize, &GameRecord) -> io::Result<Result<(), Fault>>,
    ) -> io::Result<()> {
        let report = |count: &mut usize, error: &dyn Display| {
            *count += 1;
            note!("{}: {error}", path.display());
            Ok(())
        };
        let mut reader = match super::files::open(path) {
            Ok(input) => Reader::with_encoding(input, self.encoding),
            Err(error) => return report(&mut tally.bad_files, &error),
        };
        let mut games = reader.by_ref().enumerate().peekable();
        if games.peek().is_none() {
            return report(&mut tally.bad_files, &"it holds no games");
        }
        games.try_for_each(|(place, game)| match game {
            Ok(record) => match take(place, &record)? {
                Ok(()) => {
                    tally.good_games += 1;
                    Ok(())
                }
                Err(fault) => report(&mut tally.bad_games, &format_args!("game {}: {fault}", place + 1)),
            },
            Err(ReadError::Game(error)) => report(&mut tally.bad_games, &error),
            Err(ReadError::Io(error)) => report(&mut tally.bad_files, &error),
        })?;
        note_reading(path, &reader);
        Ok(())
    }
}
