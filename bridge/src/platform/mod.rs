//! The calls that differ between systems. The hosts run on Windows; the Unix side lets the tests run anywhere.

#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(unix, path = "unix.rs")]
mod system;

use std::path::PathBuf;

pub use system::*;

use crate::error::{Error, Result};

/// The file that this code was loaded from.
pub fn library() -> Result<PathBuf> {
    library_path().ok_or(Error::Missing("the library's own file"))
}

/// Where `path` leads from the library's folder.
pub fn beside_library(path: &str) -> Result<PathBuf> {
    Ok(library()?.with_file_name(path))
}

/// Has `action` run when the library is unloaded or the host exits.
pub fn on_unload(action: extern "C" fn()) {
    unsafe extern "C" {
        // In a shared library, the C runtime runs these as the library is unloaded.
        safe fn atexit(action: extern "C" fn()) -> std::ffi::c_int;
    }
    atexit(action);
}
