//! The user's choices. Hosts leave it to an engine to remember them, so they live in a file named after the library.

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
    process,
};

use crate::{
    error::{Error, Result},
    platform,
};

/// Values by name: Hub parameters, and the two below.
pub type Settings = BTreeMap<String, String>;

/// Whether CheckerBoard's status line scores every move.
pub const ALL_SCORES: &str = "all-scores";
/// Whether CheckerBoard gets move lists, or has to ask about each move.
pub const MOVE_LIST: &str = "move-list";

const VERSION: &str = "1";

pub fn load() -> Result<Settings> {
    let file = file()?;
    match fs::read(&file).and_then(|bytes| parse(&bytes)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Settings::new()),
        result => result.map_err(|source| Error::Settings { file, source }),
    }
}

pub fn store(name: &str, value: &str) -> Result<()> {
    let mut settings = load()?;
    settings.insert(name.into(), value.into());
    let file = file()?;
    replace(&file, &settings).map_err(|source| Error::Settings { file, source })
}

/// The state of one of the library's own switches.
pub fn is_on(settings: &Settings, name: &str) -> bool {
    settings.get(name).map_or(name == MOVE_LIST, |value| value == "true")
}

/// The settings that are the engine's business.
pub fn hub_parameters(mut settings: Settings) -> Settings {
    settings.retain(|name, _| ![ALL_SCORES, MOVE_LIST].contains(&name.as_str()));
    settings
}

fn file() -> Result<PathBuf> {
    let library = platform::library()?;
    let folder = platform::settings_folder().ok_or(Error::Missing("the user's settings folder"))?;
    Ok(folder.join(library.file_name().unwrap_or_default()).with_extension("ini"))
}

fn parse(bytes: &[u8]) -> io::Result<Settings> {
    // This follows a byte order mark, so UTF-16 is read too.
    let (text, _, false) = encoding_rs::UTF_8.decode(bytes) else {
        return Err(io::Error::other("the encoding is unknown; save the file as UTF-8"));
    };
    let lines = text.split(['\r', '\n']).map(str::trim);
    let mut settings = Settings::new();
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with(['#', ';'])) {
        let (name, value) = line.split_once('=').ok_or_else(|| io::Error::other(format!("no = in \"{line}\"")))?;
        settings.insert(name.trim().to_lowercase(), value.trim().trim_matches('"').into());
    }
    match settings.remove("version") {
        Some(version) if version != VERSION => Err(io::Error::other(format!("unknown version {version}"))),
        _ => Ok(settings),
    }
}

/// The `tempfile` crate would leave a thread-local destructor behind, to run after the library is unloaded.
fn replace(file: &Path, settings: &Settings) -> io::Result<()> {
    let lines: String = settings.iter().map(|(name, value)| format!("{name}={value}\n")).collect();
    let draft = file.with_extension(format!("{}.tmp", process::id()));
    fs::create_dir_all(file.parent().unwrap_or(file))?;
    fs::write(&draft, format!("version={VERSION}\n{lines}"))?;
    fs::rename(draft, file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_from_notepad_reads_like_a_clean_one() {
        let clean = parse("version=1\nthreads=4\ntablebase-path=D:\\Базы=6\n".as_bytes()).unwrap();
        assert_eq!(clean["tablebase-path"], "D:\\Базы=6");
        let typed = "\u{FEFF}; mine\r\nThreads = 4 \r\n\r\ntablebase-path=\"D:\\Базы=6\"";
        assert_eq!(parse(typed.as_bytes()).unwrap(), clean);
        assert_eq!(parse(&typed.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap(), clean);
    }

    #[test]
    fn what_cannot_be_read_is_named() {
        assert_eq!(parse(b"threads 4").unwrap_err().to_string(), "no = in \"threads 4\"");
        assert_eq!(parse(b"version=2").unwrap_err().to_string(), "unknown version 2");
        assert!(parse(b"tablebase-path=\xC1\xE0").unwrap_err().to_string().ends_with("as UTF-8"));
    }
}
