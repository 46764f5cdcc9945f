//! A host that talks to the engine line by line.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// Only tells a hang from a slow machine.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub struct Host {
    pub child: Child,
    lines: Receiver<String>,
}

impl Host {
    pub fn start(arguments: &[&str]) -> Self {
        let mut child = crate::shashki(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    pub fn send(&mut self, lines: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{lines}").unwrap();
    }

    /// The lines up to and including the first that starts with `start`.
    pub fn until(&mut self, start: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(start)) {
            lines.push(self.lines.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("no {start} after {lines:?}")));
        }
        lines
    }

    /// Whether a `done` comes before the answer to a `ping`.
    pub fn is_done(&mut self) -> bool {
        self.send("ping");
        self.until("pong").iter().any(|line| line.starts_with("done"))
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
