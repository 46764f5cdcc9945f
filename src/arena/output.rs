//! Reads what an engine writes, in bounded memory whatever that is.

use std::io::{BufRead, BufReader, Read};
use std::sync::mpsc::SyncSender;
use std::time::Instant;

use crate::hub::{EngineMessage, Info};

const LONGEST_LINE: u64 = 64 << 10;
/// What an engine may write between two answers: this much, and more for each second.
const OUTPUT_ALLOWANCE: u64 = 4 << 20;
const OUTPUT_PER_SECOND: u64 = 64 << 10;

/// What the reader passes on. The channel closes when the engine's output does.
pub(super) enum Event {
    Message(Box<Received>),
    Flood,
}

/// A message other than `info`.
pub(super) struct Received {
    pub message: EngineMessage,
    /// When it arrived, so that the runner's own delays are not charged to the engine.
    pub at: Instant,
    /// For `done`, the search's last `info` with a score.
    pub info: Option<Info>,
}

/// Passes on the messages of `output` until it ends or floods.
pub(super) fn relay(output: impl Read, events: &SyncSender<Event>, process: u32) {
    let mut output = BufReader::new(output);
    let (mut bytes, mut scored_info) = (Vec::new(), String::new());
    let (mut written, mut since) = (0, Instant::now());
    while let Some(length) = read_line(&mut output, &mut bytes) {
        let at = Instant::now();
        written += length;
        if length == LONGEST_LINE || written > OUTPUT_ALLOWANCE + OUTPUT_PER_SECOND * (at - since).as_secs() {
            let _ = events.send(Event::Flood);
            return;
        }
        let line = String::from_utf8_lossy(&bytes);
        log::debug!("{process} > {}", line.trim_end());
        // Most lines are `info`, and only one a search is worth parsing.
        if line.starts_with("info ") {
            if line.contains(" score") {
                line.as_ref().clone_into(&mut scored_info);
            }
            continue;
        }
        let Some(message) = parse(&line) else { continue };
        let mut info = None;
        if matches!(message, EngineMessage::Done { .. }) {
            (written, since) = (0, at);
            if let Some(EngineMessage::Info(last)) = parse(&std::mem::take(&mut scored_info)) {
                info = Some(last);
            }
        }
        if events.send(Event::Message(Received { message, at, info }.into())).is_err() {
            return;
        }
    }
}

fn parse(line: &str) -> Option<EngineMessage> {
    // A `done` without a move ends the search all the same, and is judged as an illegal move.
    let empty_done =
        || line.trim_start().starts_with("done").then(|| EngineMessage::Done { best: String::new(), ponder: None });
    EngineMessage::parse(line).unwrap_or_else(|_| empty_done())
}

/// Reads `errors` to its end, and returns the last lines, which often say why an engine died.
pub(super) fn last_words(errors: impl Read, process: u32) -> String {
    const LINES: usize = 3;
    const LETTERS: usize = 200;
    let mut errors = BufReader::new(errors);
    let (mut bytes, mut lines) = (Vec::new(), Vec::<String>::new());
    while read_line(&mut errors, &mut bytes).is_some() {
        let line = String::from_utf8_lossy(&bytes);
        log::debug!("{process} ! {}", line.trim_end());
        if !line.trim().is_empty() {
            lines.drain(..lines.len().saturating_sub(LINES - 1));
            lines.push(line.trim().chars().filter(|letter| !letter.is_control()).take(LETTERS).collect());
        }
    }
    lines.join(" ")
}

fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> Option<u64> {
    line.clear();
    input.take(LONGEST_LINE).read_until(b'\n', line).ok().filter(|&length| length > 0).map(|length| length as u64)
}
