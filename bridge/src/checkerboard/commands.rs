//! The commands of `enginecommand`.

use std::{path, thread};

use super::{fen, move_list, play::HISTORY};
use crate::{
    boundary::{alert, lock},
    engines,
    error::{Error, Result},
    platform,
    settings::{self, ALL_SCORES, MOVE_LIST},
};

const RUSSIAN: &str = "25";
const HELP_PAGE: &str = "shashki.html";

pub enum Reply {
    Done(String),
    MoveList(String),
    Declined(String),
}

pub fn answer(command: &str) -> Result<Reply> {
    let (verb, rest) = first_word(command);
    let (subject, argument) = first_word(rest);
    let text = match (verb.as_str(), subject.as_str()) {
        ("name", _) => name(),
        ("about", _) => format!("{}\n\nAn engine for Russian draughts.\nFree software, under the MIT licence.", name()),
        ("help", _) => HELP_PAGE.into(),
        ("get", "protocolversion") => "2".into(),
        ("get", "gametype") => RUSSIAN.into(),
        ("get", "cpus") => thread::available_parallelism().map_or(1, usize::from).to_string(),
        ("get", "movelist") => return list_moves(argument),
        ("set", "gamehist") => {
            *lock(&HISTORY) = Some(fen::read_game(argument)?);
            "history set".into()
        }
        ("set", "check_wld_dir") => check_folder(argument),
        ("get", _) => return get(&subject),
        ("set", _) => return set(&subject, argument),
        _ => return Ok(unsupported()),
    };
    Ok(Reply::Done(text))
}

/// The reply that makes the host grey out a control.
fn unsupported() -> Reply {
    Reply::Declined("?".into())
}

fn first_word(text: &str) -> (String, &str) {
    let (word, rest) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
    (word.to_lowercase(), rest.trim())
}

/// The host puts the name in its title bar, which is the first chance to say that the program is missing.
fn name() -> String {
    /// The host copies the name behind a prefix into a buffer of the same size, and two names into another.
    const LONGEST: usize = 100;
    let name = engines::referee(|engine| Ok(engine.name())).unwrap_or_else(|error| match error {
        Error::Start { .. } => "Shashki: cannot start shashki.exe, which belongs beside the DLL".into(),
        other => other.for_host(),
    });
    name.chars().filter(char::is_ascii).take(LONGEST).collect()
}

fn list_moves(fen: &str) -> Result<Reply> {
    let position = fen::read_game(fen)?.start;
    let is_probe = !position.mover_has_pieces();
    if is_probe && settings::load().is_ok_and(|settings| !settings::is_on(&settings, MOVE_LIST)) {
        return Ok(unsupported());
    }
    // The host goes on to use an uninitialised count if this command is declined. It ignores text after a zero.
    Ok(move_list::reply(position).map(Reply::MoveList).unwrap_or_else(|error| {
        alert(&error);
        Reply::Done(format!("{} ({})", move_list::EMPTY, error.for_host()))
    }))
}

fn check_folder(folder: &str) -> String {
    match std::fs::read_dir(folder) {
        Ok(files) => format!("{folder} holds {} files.\n\"shashki tablebase verify\" checks them.", files.count()),
        Err(error) => format!("{folder}: {error}"),
    }
}

/// The setting that the host means. Other names stand for themselves, so a user can reach any Hub parameter.
fn setting(subject: &str) -> &str {
    match subject {
        "hashsize" => "hash",
        "searchthreads" => "threads",
        "dbpath" => "tablebase-path",
        "bookfile" => "book-file",
        "allscores" => ALL_SCORES,
        other => other,
    }
}

fn is_own(name: &str) -> bool {
    [ALL_SCORES, MOVE_LIST].contains(&name)
}

fn default_value(name: &str) -> Result<Option<String>> {
    engines::referee(|engine| Ok(engine.parameter(name).ok().map(|parameter| parameter.default_value().into())))
}

fn get(subject: &str) -> Result<Reply> {
    let name = setting(subject);
    let mut settings = settings::load()?;
    let value = match is_own(name) {
        true => Some(settings::is_on(&settings, name).to_string()),
        false => default_value(name)?.map(|default| settings.remove(name).unwrap_or(default)),
    };
    Ok(value.map_or_else(unsupported, |value| {
        Reply::Done(match value.as_str() {
            "false" => "0".into(),
            // The host has three levels of book, and this is "best moves".
            "true" if name == "book" => "3".into(),
            "true" => "1".into(),
            _ => value,
        })
    }))
}

fn set(subject: &str, argument: &str) -> Result<Reply> {
    let name = setting(subject);
    if !is_own(name) && default_value(name)?.is_none() {
        return Ok(unsupported());
    }
    let value = match name {
        "book" | ALL_SCORES | MOVE_LIST => read_switch(argument)?.to_string(),
        "tablebase-path" => read_folder(argument)?,
        "book-file" if !argument.is_empty() => platform::beside_library(argument)?.to_string_lossy().into(),
        _ => argument.into(),
    };
    if !is_own(name) {
        engines::referee(|engine| engine.parameter(name)?.check(&value))?;
    }
    settings::store(name, &value)?;
    Ok(Reply::Done(format!("{name} is now {value}")))
}

fn read_switch(text: &str) -> Result<bool> {
    let switch = text.parse::<u8>().map(|level| level > 0).or_else(|_| text.parse());
    switch.map_err(|_| Error::Unreadable("switch", text.into()))
}

/// A relative path starts at the current folder, which the host keeps changing. An empty one is the default.
fn read_folder(text: &str) -> Result<String> {
    match path::absolute(text.trim_matches('"')) {
        Ok(folder) => Ok(folder.to_string_lossy().into()),
        Err(_) => Ok(default_value("tablebase-path")?.unwrap_or_default()),
    }
}
