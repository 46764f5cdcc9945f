//! A conversation with one engine process.

use std::{
    mem,
    time::{Duration, Instant},
};

use super::{Limit, Line, Outcome, Search, Watcher, message::Message, parameter::Parameter, process::Process};
use crate::{
    board::{Game, Move, Position, Route, Square},
    error::{Error, Result},
    settings::Settings,
};

/// How long an answer may take: enough for a large hash table, or a virus scanner at the first start.
const PATIENCE: Duration = Duration::from_secs(30);
/// How often a search looks at the host.
const TICK: Duration = Duration::from_millis(5);
const MOST_LINES: u32 = 128;

/// What may be played in a position.
#[derive(Default, PartialEq)]
pub struct Legal {
    /// Every route, with the position that it leads to.
    pub routes: Vec<(Route, Position)>,
    pub drawn: bool,
}

impl Legal {
    /// The first route of a move that the engine has named.
    pub fn find(&self, mv: Move) -> Result<&(Route, Position)> {
        self.routes.iter().find(|(route, _)| route.mv == mv).ok_or_else(|| Error::Garbled(mv.to_string()))
    }
}

pub struct Engine {
    process: Process,
    version: String,
    parameters: Vec<Parameter>,
    settings: Settings,
    /// The game that is being searched on the opponent's time.
    pondering: Option<Game>,
    /// The value of the `lines` parameter, or 0 before it has been set.
    lines: u32,
    /// What the engine could not use when it started, such as a damaged table. It plays on without.
    pub warning: Option<Error>,
}

impl Engine {
    pub fn start(settings: Settings) -> Result<Self> {
        let process = Process::start()?;
        let mut engine = Self {
            process,
            version: String::new(),
            parameters: Vec::new(),
            settings,
            pondering: None,
            lines: 0,
            warning: None,
        };
        for message in engine.ask("hub", "wait")? {
            match message.command() {
                "id" => engine.version = message.get("version").into(),
                "param" => engine.parameters.push(Parameter(message)),
                _ => {}
            }
        }
        for (name, value) in &engine.settings {
            engine.parameter(name)?.check(value)?;
            engine.process.send(&format!("set-param name={name} value=\"{value}\""))?;
        }
        engine.process.send("set-param name=numbering value=b8")?;
        engine.warning = refusal(&engine.ask("init", "ready")?);
        Ok(engine)
    }

    /// Whether the process is alive and was started with these settings.
    pub fn is_ready_for(&mut self, settings: &Settings) -> bool {
        self.process.is_running() && self.settings == *settings
    }

    pub fn name(&self) -> String {
        format!("Shashki {}", self.version)
    }

    pub fn parameter(&self, name: &str) -> Result<&Parameter> {
        let found = self.parameters.iter().find(|parameter| parameter.name() == name);
        found.ok_or_else(|| Error::Refused(format!("the engine has no setting \"{name}\"")))
    }

    pub fn forget_searches(&mut self) -> Result<()> {
        self.stop_pondering()?;
        self.process.send("new-game")
    }

    pub fn legal(&mut self, game: &Game) -> Result<Legal> {
        self.set_position(game)?;
        let answer = self.ask("legal-moves", "legal-end")?;
        let mut legal = Legal::default();
        for message in &answer {
            match (message.command(), message.get("state")) {
                ("legal", _) => legal.routes.push(read_route(message)?),
                ("legal-end", "refused") => return Err(refusal(&answer).unwrap_or(Error::NoMove)),
                ("legal-end", state) => legal.drawn = state == "drawn",
                _ => {}
            }
        }
        Ok(legal)
    }

    /// Searches a position that has a legal move. If that is the one being pondered, that search goes on under
    /// its own limit.
    pub fn search(&mut self, game: &Game, search: Search, watcher: &impl Watcher) -> Result<Outcome> {
        if !search.is_analysis() && self.pondering.take_if(|pondered| pondered == game).is_some() {
            self.process.send("ponder-hit")?;
        } else {
            self.go(game, search, if search.is_analysis() { "analyze" } else { "think" })?;
        }
        self.follow(watcher)
    }

    /// Starts to search on the opponent's time, and returns.
    pub fn ponder(&mut self, game: Game, limit: Limit) -> Result<()> {
        self.go(&game, Search::best_move(limit), "ponder")?;
        self.pondering = Some(game);
        Ok(())
    }

    pub fn stop_pondering(&mut self) -> Result<()> {
        if self.pondering.take().is_some() {
            self.ask("stop", "done")?;
        }
        Ok(())
    }

    fn set_position(&mut self, game: &Game) -> Result<()> {
        self.stop_pondering()?;
        let moves: Vec<String> = game.moves.iter().map(Move::to_string).collect();
        self.process.send(&format!("pos pos={} moves=\"{}\"", game.start, moves.join(" ")))
    }

    fn go(&mut self, game: &Game, search: Search, mode: &str) -> Result<()> {
        self.set_position(game)?;
        let lines = if search.all_moves { MOST_LINES } else { 1 };
        if mem::replace(&mut self.lines, lines) != lines {
            self.process.send(&format!("set-param name=lines value={lines}"))?;
        }
        self.process.send(&format!("level {}\ngo {mode}", search.limit))
    }

    /// Passes reports to the watcher, and its wish to stop to the engine, until the search is done.
    fn follow(&mut self, watcher: &impl Watcher) -> Result<Outcome> {
        let mut reports = Reports::default();
        let mut stopped: Option<Instant> = None;
        loop {
            if stopped.is_none() && watcher.wants_stop() {
                self.process.send("stop")?;
                stopped = Some(Instant::now());
            }
            match self.process.receive(Instant::now() + TICK)? {
                Some(done) if done.command() == "done" => {
                    reports.pass_on(watcher);
                    let best = done.read("move", Move::from_hub)?;
                    return Ok(Outcome { best, reply: Move::from_hub(done.get("ponder")), lines: reports.latest });
                }
                Some(info) if info.command() == "info" => reports.add(&info),
                Some(_) => {}
                None if stopped.is_some_and(|time| time.elapsed() > PATIENCE) => return Err(Error::Silent),
                None => reports.pass_on(watcher),
            }
        }
    }

    /// Sends a command, and collects the answer up to and with the line that starts with `last`.
    fn ask(&mut self, command: &str, last: &str) -> Result<Vec<Message>> {
        self.process.send(command)?;
        let deadline = Instant::now() + PATIENCE;
        let mut answer: Vec<Message> = Vec::new();
        while answer.last().is_none_or(|message| message.command() != last) {
            answer.push(self.process.receive(deadline)?.ok_or(Error::Silent)?);
        }
        Ok(answer)
    }
}

fn refusal(answer: &[Message]) -> Option<Error> {
    answer.iter().rfind(|message| message.command() == "error").map(|error| Error::Refused(error.get("message").into()))
}

fn read_route(message: &Message) -> Result<(Route, Position)> {
    let route = Route {
        mv: message.read("move", Move::from_hub)?,
        landings: message.list("route", Square::from_number)?.into_iter().skip(1).collect(),
        victims: message.list("captured", Square::from_number)?,
    };
    Ok((route, message.read("pos", Position::from_hub)?))
}

/// Gathers `info` lines into whole reports. Each comes worst line first.
#[derive(Default)]
struct Reports {
    incoming: Vec<Line>,
    latest: Vec<Line>,
    is_news: bool,
}

impl Reports {
    fn add(&mut self, info: &Message) {
        let Some(line) = Line::read(info) else { return };
        self.incoming.insert(0, line);
        if info.number("line").unwrap_or(1) == 1 {
            self.latest = mem::take(&mut self.incoming);
            self.is_news = true;
        }
    }

    fn pass_on(&mut self, watcher: &impl Watcher) {
        if mem::take(&mut self.is_news) {
            watcher.report(&self.latest);
        }
    }
}
