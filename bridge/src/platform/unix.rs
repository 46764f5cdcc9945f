use std::{
    ffi::{CStr, OsStr},
    mem::MaybeUninit,
    os::{fd::AsRawFd, unix::ffi::OsStrExt},
    path::PathBuf,
    process::{ChildStdout, Command},
};

pub(super) fn library_path() -> Option<PathBuf> {
    let mut found = MaybeUninit::<libc::Dl_info>::uninit();
    // SAFETY: `dladdr` fills `found`, with a terminated name, if it returns non-zero.
    let name = unsafe {
        (libc::dladdr(library_path as *const _, found.as_mut_ptr()) != 0)
            .then(|| CStr::from_ptr(found.assume_init().dli_fname))?
    };
    Some(OsStr::from_bytes(name.to_bytes()).into())
}

pub fn settings_folder() -> Option<PathBuf> {
    Some(library_path()?.parent()?.into())
}

pub fn hide_console(_: &mut Command) {}

/// Whether a read would return at once, with data or with the end.
pub fn is_readable(pipe: &ChildStdout) -> bool {
    let mut request = libc::pollfd { fd: pipe.as_raw_fd(), events: libc::POLLIN, revents: 0 };
    // SAFETY: one valid request, on an open descriptor.
    unsafe { libc::poll(&mut request, 1, 0) > 0 }
}

pub fn decode(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

pub fn encode(text: &str) -> Vec<u8> {
    text.into()
}

/// There is no window to show it in.
pub fn show_message(_: &str) -> bool {
    false
}
