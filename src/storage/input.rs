//! Reading stored files by path.

use std::fs::File;
use std::path::Path;

use super::{Envelope, FileError, Format, FormatError};

/// Maps a file of `format` into memory, and checks its header.
pub fn open(path: &Path, format: Format) -> Result<Envelope, FileError> {
    let map = || {
        if !path.metadata()?.is_file() {
            return Err(FormatError::Foreign(format.name));
        }
        // SAFETY: these files are only ever replaced by renaming, which leaves a mapping intact.
        let map = unsafe { memmap2::Mmap::map(&File::open(path)?) }?;
        Envelope::open(map, format)
    };
    map().map_err(|cause| FileError::new(path, cause))
}

/// Reads a whole file of `format`, and hands its checked content to `parse`, with its version.
pub fn load<T>(
    path: &Path,
    format: Format,
    parse: impl FnOnce(&[u8], u32) -> Result<T, FormatError>,
) -> Result<T, FileError> {
    let file = open(path, format)?;
    file.content().and_then(|content| parse(content, file.version())).map_err(|cause| FileError::new(path, cause))
}
