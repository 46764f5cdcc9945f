//! What every exported function needs: a stop for panics, and text in the host's memory.

use std::{
    ffi::{CStr, c_char},
    panic::{self, AssertUnwindSafe},
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use crate::{
    error::{Error, Result},
    platform,
};

static RUNNING_CALLS: AtomicUsize = AtomicUsize::new(0);

/// Runs the body of an exported function. An error or a panic in it goes to `failed`.
pub fn guard<T>(body: impl FnOnce() -> Result<T>, failed: impl FnOnce(Error) -> T) -> T {
    RUNNING_CALLS.fetch_add(1, Ordering::SeqCst);
    let result = panic::catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Error::Panic(message.unwrap_or("no details").to_string()))
    });
    let value = result.unwrap_or_else(failed);
    RUNNING_CALLS.fetch_sub(1, Ordering::SeqCst);
    value
}

/// Gives calls on other threads a moment to return. The wait is bounded, since one of them may be in a
/// callback that waits for this thread, or may have been killed.
pub fn wait_for_calls() {
    let deadline = Instant::now() + Duration::from_secs(2);
    let mut running = RUNNING_CALLS.load(Ordering::SeqCst);
    while running > 0 && Instant::now() < deadline {
        running = RUNNING_CALLS.load(Ordering::SeqCst);
        // Sleeping last lets a call that has just been counted out leave the library's code.
        thread::sleep(Duration::from_millis(50));
    }
}

/// Locks a mutex whether or not a caught panic has poisoned it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shows a failure that the interface has no room for. One click can cause dozens of calls, so a message is
/// followed by a pause.
pub fn alert(error: &Error) {
    const PAUSE: Duration = Duration::from_secs(2);
    static LAST_SHOWN: Mutex<Option<Instant>> = Mutex::new(None);
    let is_due = lock(&LAST_SHOWN).is_none_or(|time| time.elapsed() > PAUSE);
    if is_due && !matches!(error, Error::Unloading) && platform::show_message(&error.to_string()) {
        *lock(&LAST_SHOWN) = Some(Instant::now());
    }
}

/// Reads the host's text. A null pointer reads as no text.
///
/// # Safety
/// `text` is null or a terminated string.
pub unsafe fn read_text(text: *const c_char) -> String {
    // SAFETY: the caller's promise.
    if text.is_null() { String::new() } else { platform::decode(unsafe { CStr::from_ptr(text) }.to_bytes()) }
}

/// A text buffer of the host's, which another of its threads may be reading.
pub struct TextBuffer(*mut c_char);

impl TextBuffer {
    /// # Safety
    /// `start` is null, or stays writable for every size that is passed to [`Self::write`].
    pub unsafe fn new(start: *mut c_char) -> Self {
        Self(start)
    }

    /// Writes as much of `text` as fits in `size` bytes with a terminator.
    pub fn write(&self, text: &str, size: usize) {
        if self.0.is_null() {
            return;
        }
        let mut bytes = platform::encode(text);
        bytes.truncate(size - 1);
        bytes.push(0);
        // Backwards, so that a reader finds a terminator at every moment.
        for (offset, &byte) in bytes.iter().enumerate().rev() {
            // SAFETY: `offset` is below `size`.
            unsafe { self.0.cast::<u8>().add(offset).write_volatile(byte) };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error() {
        assert_eq!(guard(|| panic!("boom"), |error| error.to_string()), "internal error: boom");
    }

    #[test]
    fn long_text_is_cut_to_the_buffer() {
        let mut bytes = *b"########";
        // SAFETY: the buffer is longer than the size given.
        unsafe { TextBuffer::new(bytes.as_mut_ptr().cast()) }.write("abcdefghij", 5);
        assert_eq!(&bytes, b"abcd\0###");
    }
}
