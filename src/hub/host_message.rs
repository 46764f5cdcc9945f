use std::fmt;

use super::MessageError;
use super::words::{Words, write_list, write_optional, write_pair};

/// A line from the host to the engine.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "the fields are Hub's keys")]
pub enum HostMessage {
    /// Asks for the engine's name and parameters.
    Hub,
    /// Sets a parameter.
    SetParam { name: String, value: String },
    /// Asks the engine to get ready.
    Init,
    /// Says that the next search is unrelated to earlier ones.
    NewGame,
    /// Sets the position, and the moves played from it.
    Pos { position: String, moves: Vec<String> },
    /// Sets the limits of the following searches.
    Level(Level),
    /// Starts a search.
    Go(GoMode),
    /// Says that the opponent played the move being pondered on.
    PonderHit,
    /// Ends the search.
    Stop,
    /// Asks for a sign of life.
    Ping,
    /// Ends the engine.
    Quit,
    /// Asks for the legal moves and their routes. An extension of this engine.
    LegalMoves,
}

/// The limits of a search. Times are in seconds, and no limit at all means `infinite`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Level {
    /// The depth in plies.
    pub depth: Option<u32>,
    /// The number of nodes.
    pub nodes: Option<u64>,
    /// The time for this move.
    pub move_time: Option<f64>,
    /// The moves until the next time control.
    pub moves: Option<u32>,
    /// The clock, before this move's increment is added. It can be negative.
    pub time: Option<f64>,
    /// The increment.
    pub inc: Option<f64>,
}

/// The purpose of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoMode {
    /// Choose a move to play.
    Think,
    /// Think on the opponent's time.
    Ponder,
    /// Study the position.
    Analyze,
}

impl HostMessage {
    /// Reads a line. An unknown command or an empty line is `None`, since Hub ignores them.
    pub fn parse(line: &str) -> Result<Option<Self>, MessageError> {
        let words = Words::split(line);
        let message = match words.command {
            "pos" | "set-param" if words.open_quote => return Err(MessageError::OpenQuote),
            "hub" => Self::Hub,
            "set-param" => {
                Self::SetParam { name: words.require("name")?.into(), value: words.require("value")?.into() }
            }
            "init" => Self::Init,
            "new-game" => Self::NewGame,
            "pos" => Self::Pos { position: words.require("pos")?.into(), moves: words.list("moves") },
            "level" => Self::Level(Level::read(&words)?),
            "go" if words.get("ponder").is_some() => Self::Go(GoMode::Ponder),
            "go" if words.get("analyze").or(words.get("analyse")).is_some() => Self::Go(GoMode::Analyze),
            "go" => Self::Go(GoMode::Think),
            "ponder-hit" => Self::PonderHit,
            "stop" => Self::Stop,
            "ping" => Self::Ping,
            "quit" => Self::Quit,
            "legal-moves" => Self::LegalMoves,
            _ => return Ok(None),
        };
        Ok(Some(message))
    }
}

impl Level {
    fn read(words: &Words<'_>) -> Result<Self, MessageError> {
        let seconds = |key| match words.number::<f64>(key)? {
            Some(time) if !time.is_finite() => Err(MessageError::Number(key, time.to_string())),
            time => Ok(time),
        };
        let level = Self {
            depth: words.number("depth")?,
            nodes: words.number("nodes")?,
            move_time: seconds("move-time")?,
            moves: words.number("moves")?,
            time: seconds("time")?,
            inc: seconds("inc")?,
        };
        let has_limit =
            level.depth.is_some() || level.nodes.is_some() || level.move_time.or(level.time).or(level.inc).is_some();
        match words.get("infinite") {
            Some(_) => Ok(Self::default()),
            None if has_limit => Ok(level),
            None => Err(MessageError::Missing("depth, nodes, move-time, time or infinite")),
        }
    }
}

impl fmt::Display for HostMessage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hub => f.write_str("hub"),
            Self::SetParam { name, value } => {
                f.write_str("set-param")?;
                write_pair(f, "name", name)?;
                write_pair(f, "value", value)
            }
            Self::Init => f.write_str("init"),
            Self::NewGame => f.write_str("new-game"),
            Self::Pos { position, moves } => {
                write!(f, "pos pos={position}")?;
                write_list(f, "moves", moves)
            }
            Self::Level(level) if *level == Level::default() => f.write_str("level infinite"),
            Self::Level(level) => {
                f.write_str("level")?;
                write_optional(f, "depth", level.depth)?;
                write_optional(f, "nodes", level.nodes)?;
                write_optional(f, "move-time", level.move_time)?;
                write_optional(f, "moves", level.moves)?;
                write_optional(f, "time", level.time)?;
                write_optional(f, "inc", level.inc)
            }
            Self::Go(GoMode::Think) => f.write_str("go think"),
            Self::Go(GoMode::Ponder) => f.write_str("go ponder"),
            Self::Go(GoMode::Analyze) => f.write_str("go analyze"),
            Self::PonderHit => f.write_str("ponder-hit"),
            Self::Stop => f.write_str("stop"),
            Self::Ping => f.write_str("ping"),
            Self::Quit => f.write_str("quit"),
            Self::LegalMoves => f.write_str("legal-moves"),
        }
    }
}
