//! The engine's process, read without a thread and without blocking.

use std::{
    env::consts::EXE_SUFFIX,
    io::{Read, Write},
    process::{Child, Command, Stdio},
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::{Duration, Instant},
};

use super::message::Message;
use crate::{
    error::{Error, Result},
    platform,
};

/// Once set, every wait for an engine ends.
pub static UNLOADING: AtomicBool = AtomicBool::new(false);

/// Most answers come within this time, which is less than the shortest sleep on Windows.
const PROMPT: Duration = Duration::from_millis(2);

pub struct Process {
    child: Child,
    unread: Vec<u8>,
    last_sent: Instant,
}

impl Process {
    /// Starts the program that lies beside the library. It exits at the end of its input, so it does not outlive
    /// a host that crashes.
    pub fn start() -> Result<Self> {
        let program = platform::beside_library(&format!("shashki{EXE_SUFFIX}"))?;
        let mut command = Command::new(&program);
        command.arg("hub").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        platform::hide_console(&mut command);
        let child = command.spawn().map_err(|source| Error::Start { program, source })?;
        Ok(Self { child, unread: Vec::new(), last_sent: Instant::now() })
    }

    pub fn is_running(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }

    pub fn send(&mut self, line: &str) -> Result<()> {
        self.last_sent = Instant::now();
        let input = self.child.stdin.as_mut().ok_or(Error::Died)?;
        input.write_all(format!("{line}\n").as_bytes()).map_err(|_| Error::Died)
    }

    /// The next line, unless the engine is quiet until `deadline`.
    pub fn receive(&mut self, deadline: Instant) -> Result<Option<Message>> {
        loop {
            if UNLOADING.load(Ordering::SeqCst) {
                return Err(Error::Unloading);
            }
            if let Some(end) = self.unread.iter().position(|&byte| byte == b'\n') {
                let line: Vec<u8> = self.unread.drain(..=end).collect();
                return Ok(Some(Message::new(&String::from_utf8_lossy(&line))));
            }
            if self.read_more()? {
                continue;
            }
            if Instant::now() >= deadline {
                return Ok(None);
            }
            if self.last_sent.elapsed() < PROMPT {
                thread::yield_now();
            } else {
                thread::sleep(Duration::from_millis(1));
            }
        }
    }

    fn read_more(&mut self) -> Result<bool> {
        let output = self.child.stdout.as_mut().ok_or(Error::Died)?;
        if !platform::is_readable(output) {
            return Ok(false);
        }
        let mut chunk = [0; 4096];
        let length = output.read(&mut chunk).ok().filter(|&length| length > 0).ok_or(Error::Died)?;
        self.unread.extend(&chunk[..length]);
        Ok(true)
    }
}

impl Drop for Process {
    /// The engine has nothing to save, and may be past asking.
    fn drop(&mut self) {
        if self.child.kill().is_ok() {
            let _ = self.child.wait();
        }
    }
}
