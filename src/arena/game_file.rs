//! The PDN file to which a match adds each game as it ends.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::{Standings, StandingsError, tags};
use crate::pdn::{GameRecord, ReadError, Reader};

/// Far more than any game that the runner writes.
const LONGEST_GAME: u64 = 1 << 20;

/// What to do with a file that already has something in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    /// Leave it alone, and fail.
    Refuse,
    /// Count its games, and add to them.
    Resume,
    /// Empty it.
    Overwrite,
}

/// Why a match's file cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum GameFileError {
    /// It has content that would be lost.
    #[error("the file exists")]
    Exists,
    /// Another runner has it open.
    #[error("another match is writing to the file")]
    Busy,
    /// It cannot be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It has a game that cannot be read.
    #[error(transparent)]
    Pdn(#[from] ReadError),
    /// It has a game that cannot be counted. Holds the game's place, from 1.
    #[error("game {0}: {1}")]
    Game(usize, StandingsError),
}

/// A match's file, open for more games.
pub struct GameFile(File);

impl GameFile {
    /// Opens or creates the file. The games of a resumed file are added to `standings`, and a last
    /// game that was only partly written is removed.
    pub fn open(path: &Path, existing: Existing, standings: &mut Standings) -> Result<Self, GameFileError> {
        let mut file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)?;
        // A lock on Windows would shut out those who only want to look at the games.
        if !cfg!(windows) && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(GameFileError::Busy);
        }
        if file.metadata()?.len() > 0 {
            let kept = match existing {
                Existing::Refuse => return Err(GameFileError::Exists),
                Existing::Resume => count_games(&mut file, standings, |_| Ok(()))?,
                Existing::Overwrite => 0,
            };
            file.set_len(kept)?;
            end_last_game(&mut file, kept)?;
        }
        Ok(Self(file))
    }

    /// Adds the games of the file at `path` to `standings`, and hands on those that are new. A last
    /// game that is only partly written is left out, so the match may still be running.
    pub fn read(
        path: &Path,
        standings: &mut Standings,
        new_game: impl FnMut(&GameRecord) -> io::Result<()>,
    ) -> Result<(), GameFileError> {
        count_games(&mut File::open(path)?, standings, new_game).map(drop)
    }

    /// Adds a game in one unbuffered write, so that it survives whatever ends the runner.
    pub fn append(&mut self, record: &GameRecord) -> io::Result<()> {
        self.0.write_all(record.to_string().as_bytes())
    }
}

/// Moves to the end of the file, and adds the empty line after the last game if that is missing.
fn end_last_game(file: &mut File, length: u64) -> io::Result<()> {
    let mut end = Vec::new();
    file.seek(SeekFrom::Start(length.saturating_sub(2)))?;
    file.read_to_end(&mut end)?;
    let line_ends = end.iter().rev().take_while(|&&byte| byte == b'\n').count();
    file.write_all(&b"\n\n"[..end.len() - line_ends])
}

/// Returns the length of the whole games.
fn count_games(
    file: &mut File,
    standings: &mut Standings,
    mut new_game: impl FnMut(&GameRecord) -> io::Result<()>,
) -> Result<u64, GameFileError> {
    let length = length_of_whole_games(file)?;
    file.rewind()?;
    for (record, number) in Reader::new(file.take(length)).zip(1..) {
        let record = record?;
        if standings.add(&record).map_err(|error| GameFileError::Game(number, error))? {
            new_game(&record)?;
        }
    }
    Ok(length)
}

/// The file's length without a game of the runner's that lacks its end. Any other text is kept, for
/// the reader to judge.
fn length_of_whole_games(file: &mut File) -> io::Result<u64> {
    let offset = file.metadata()?.len().saturating_sub(LONGEST_GAME);
    let mut tail = Vec::new();
    file.seek(SeekFrom::Start(offset))?;
    file.read_to_end(&mut tail)?;
    let first_line = format!("[Event \"{}\"]", tags::EVENT_NAME);
    let starts_game = |&at: &usize| {
        let starts_paragraph = at == 0 || tail[..at].ends_with(b"\n\n") || tail[..at].ends_with(b"\n\r\n");
        starts_paragraph && tail[at..].iter().zip(first_line.as_bytes()).all(|(byte, expected)| byte == expected)
    };
    let torn = (0..tail.len()).rfind(starts_game).filter(|&at| !ends_in_result(&tail[at..]));
    Ok(offset + torn.unwrap_or(tail.len()) as u64)
}

fn ends_in_result(game: &[u8]) -> bool {
    let game = String::from_utf8_lossy(game);
    let movetext = game.trim_end().lines().last().filter(|line| !line.starts_with('['));
    movetext.and_then(|line| line.rsplit(' ').next()).is_some_and(|word| matches!(word, "1-0" | "0-1" | "1/2-1/2"))
}
