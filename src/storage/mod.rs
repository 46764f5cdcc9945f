//! What every stored format shares: a checked envelope, and atomic replacement.

mod envelope;

use std::io::{self, Write};
use std::path::Path;

pub use envelope::{Envelope, Format, FormatError};

/// Writes a file so that a kill or a full disk leaves either the old one or the whole new one.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opened as any other file is, since the library's own default hides it from other users.
    let mut file =
        tempfile::Builder::new().prefix(PARTIAL_PREFIX).make_in(folder, |path| std::fs::File::create_new(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Starts the name of a file that is still being written.
pub const PARTIAL_PREFIX: &str = ".shashki-partial-";

/// Why a stored file could not be used. The message names the file.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    /// The file.
    pub path: std::path::PathBuf,
    /// What is wrong with it.
    pub cause: FormatError,
}

impl FileError {
    /// Blames `path` for `cause`.
    pub fn new(path: impl AsRef<Path>, cause: impl Into<FormatError>) -> Self {
        Self { path: path.as_ref().into(), cause: cause.into() }
    }
}

/// Maps a file of `format` into memory, and checks its header.
pub fn open(path: &Path, format: Format) -> Result<Envelope, FileError> {
    let map = || {
        if !path.metadata()?.is_file() {
            return Err(FormatError::Foreign(format.name));
        }
        // SAFETY: these files are only ever replaced by renaming, which leaves a mapping intact.
        let map = unsafe { memmap2::Mmap::map(&std::fs::File::open(path)?) }?;
        Envelope::open(map, format)
    };
    map().map_err(|cause| FileError::new(path, cause))
}

/// Reads a whole file of `format`, and hands its checked content to `parse`.
pub fn load<T>(
    path: &Path,
    format: Format,
    parse: impl FnOnce(&[u8]) -> Result<T, FormatError>,
) -> Result<T, FileError> {
    open(path, format)?.content().and_then(parse).map_err(|cause| FileError::new(path, cause))
}
