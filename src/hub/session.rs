//! The engine's side of a Hub conversation.
//!
//! `stop`, `ponder-hit`, `ping` and `quit` act at once. Anything else that arrives during a search
//! waits for its end, so that a script's commands work in order.

use std::collections::VecDeque;
use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::{never, select};

use super::input::{self, Request};
use super::params::Params;
use super::{EngineMessage, GoMode, HostMessage, Level, NO_MOVE, answers};
use crate::engine::{Command, Engine, Event};
use crate::rules::Game;
use crate::search::{Analysis, Control, Limits, Purpose};

/// Past this much waiting input, no more is read until the search has ended.
const MOST_WAITING_BYTES: usize = 4 << 20;
/// What a waiting request takes besides its text.
const REQUEST_BYTES: usize = 256;
/// In a timed game, earlier iterations are not worth the host's time.
const FIRST_REPORT: Duration = Duration::from_millis(50);

struct Search {
    game: Game,
    limits: Limits,
    control: Arc<Control>,
    reported: Option<Analysis>,
    /// A result found while pondering is kept until the host asks for it.
    result: Option<Analysis>,
}

impl Search {
    fn is_pondering(&self) -> bool {
        self.control.clock_time().is_none() && !self.control.is_stopped()
    }

    fn is_endless(&self) -> bool {
        self.is_pondering() || !(self.limits.is_counted() || self.limits.is_timed())
    }
}

/// Speaks Hub for an [`Engine`].
pub struct Session<W> {
    output: W,
    engine: Engine,
    params: Params,
    /// `None` after a refused position.
    game: Option<Game>,
    level: Option<Level>,
    search: Option<Search>,
    /// Each has the control that it would search with, so that `stop` reaches a waiting `go`.
    waiting: VecDeque<(Request, Arc<Control>)>,
    waiting_bytes: usize,
    input_ended: bool,
}

impl<W: Write> Session<W> {
    /// Starts an engine that answers on `output`.
    pub fn new(output: W) -> io::Result<Self> {
        Ok(Self {
            output,
            engine: Engine::start().map_err(io::Error::other)?,
            params: Params::default(),
            game: Some(Game::default()),
            level: None,
            search: None,
            waiting: VecDeque::new(),
            waiting_bytes: 0,
            input_ended: false,
        })
    }

    /// Sets a parameter, and returns whether its name is known or why its value is refused.
    pub fn set_param(&mut self, name: &str, value: &str) -> io::Result<Result<bool, String>> {
        let mut params = self.params.clone();
        let result = params.set(name, value);
        if result == Ok(true) {
            if let Event::Configured(Err(error)) = self.ask(Command::Configure(params.options.clone().into()))? {
                return Ok(Err(format!("{name}: {error}")));
            }
            self.params = params;
        }
        Ok(result)
    }

    /// Serves the host until `quit` or the end of `input`.
    pub fn run(mut self, input: impl BufRead + Send + 'static) -> io::Result<()> {
        let (requests, events, nothing) = (input::requests(input)?, self.engine.events().clone(), never());
        while !self.input_ended || self.search.is_some() {
            let is_full = self.waiting_bytes > MOST_WAITING_BYTES;
            select! {
                recv(if self.input_ended || is_full { &nothing } else { &requests }) -> request => match request {
                    Ok(request) => self.receive(request)?,
                    Err(_) => self.input_ended = true,
                },
                recv(events) -> event => self.report(event.map_err(|_| engine_died())?)?,
            }
            self.catch_up()?;
            self.output.flush()?;
        }
        Ok(())
    }

    fn receive(&mut self, request: Request) -> io::Result<()> {
        let mut controls =
            self.search.iter().map(|search| &search.control).chain(self.waiting.iter().map(|waiting| &waiting.1));
        match request.message {
            Ok(HostMessage::Ping) => return self.say(&EngineMessage::Pong),
            Ok(HostMessage::PonderHit) => controls.for_each(|control| control.ponder_hit()),
            Ok(HostMessage::Stop | HostMessage::Quit) => {
                // Whatever came before an earlier `stop` is stopped already.
                controls.by_ref().rev().take_while(|control| !control.is_stopped()).for_each(|control| control.stop());
                self.search.iter().for_each(|search| search.control.stop());
                self.input_ended = request.message == Ok(HostMessage::Quit);
            }
            _ => {
                self.waiting_bytes += request.bytes + REQUEST_BYTES;
                self.waiting.push_back((request, Arc::new(Control::pondering())));
            }
        }
        Ok(())
    }

    /// Ends the search if its time has come, and carries out what waited for that.
    fn catch_up(&mut self) -> io::Result<()> {
        loop {
            if let Some(search) = &self.search {
                let is_overtaken = || {
                    self.waiting_bytes > MOST_WAITING_BYTES
                        || self.waiting.iter().any(|waiting| waiting.0.command == "go")
                };
                if self.input_ended && search.limits.is_counted() {
                    search.control.ponder_hit();
                } else if self.input_ended || search.is_endless() && is_overtaken() {
                    search.control.stop();
                }
            }
            match self.search.take_if(|search| search.result.is_some() && !search.is_pondering()) {
                Some(search) => self.finish(search)?,
                None if self.search.is_some() => return Ok(()),
                None => {}
            }
            let Some((request, control)) = self.waiting.pop_front() else { return Ok(()) };
            self.waiting_bytes -= request.bytes + REQUEST_BYTES;
            self.carry_out(request, control)?;
        }
    }

    fn carry_out(&mut self, request: Request, control: Arc<Control>) -> io::Result<()> {
        let message = match request.message {
            Ok(message) => message,
            Err(error) => return self.refuse(&request.command, &error),
        };
        match message {
            HostMessage::Hub => self.introduce()?,
            HostMessage::SetParam { name, value } => {
                if let Err(error) = self.set_param(&name, &value)? {
                    self.say(&EngineMessage::Error(error))?;
                }
            }
            HostMessage::Init => self.ask(Command::Prepare).and_then(|_| self.say(&EngineMessage::Ready))?,
            HostMessage::NewGame => drop(self.ask(Command::NewGame)?),
            HostMessage::Pos { position, moves } => match self.params.numbering.parse_game(&position, &moves) {
                Ok(game) => self.game = Some(game),
                Err(error) => self.refuse("pos", &error)?,
            },
            HostMessage::Level(level) => self.level = Some(level),
            HostMessage::Go(mode) => self.go(mode, control)?,
            HostMessage::LegalMoves => {
                let lines = answers::legal_moves(
                    self.game.as_ref(),
                    self.params.options.search.draw_rules,
                    self.params.numbering,
                );
                lines.iter().try_for_each(|line| self.say(line))?;
            }
            HostMessage::Ping | HostMessage::PonderHit | HostMessage::Stop | HostMessage::Quit => {}
        }
        Ok(())
    }

    fn introduce(&mut self) -> io::Result<()> {
        self.say(&EngineMessage::Id {
            name: env!("CARGO_PKG_NAME").into(),
            version: env!("CARGO_PKG_VERSION").into(),
        })?;
        self.params.declarations().iter().chain([&EngineMessage::Wait]).try_for_each(|line| self.say(line))
    }

    fn refuse(&mut self, command: &str, cause: &dyn std::error::Error) -> io::Result<()> {
        self.say(&EngineMessage::Error(format!("{command}: {cause}")))?;
        match command {
            "pos" => self.game = None,
            // A host waits for ever for a `go` without its `done`.
            "go" => self.say(&EngineMessage::Done { best: NO_MOVE.into(), ponder: None })?,
            _ => {}
        }
        Ok(())
    }

    fn go(&mut self, mode: GoMode, control: Arc<Control>) -> io::Result<()> {
        let Some(game) = self.game.clone() else {
            return self.refuse("go", &io::Error::other("the last position was refused"));
        };
        if mode != GoMode::Ponder || !game.position().can_move() {
            control.ponder_hit();
        }
        let limits = answers::limits(self.level, mode);
        self.engine.send(Command::Search { game: game.clone(), limits, control: control.clone() });
        self.search = Some(Search { game, limits, control, reported: None, result: None });
        Ok(())
    }

    fn report(&mut self, event: Event) -> io::Result<()> {
        match (event, &mut self.search) {
            (Event::Warning(warning), _) => self.say(&EngineMessage::Error(warning))?,
            (Event::Done(analysis), Some(search)) => search.result = Some(analysis),
            (Event::Progress(analysis), Some(search)) => {
                let is_hurried = search.limits.purpose == Purpose::Play && search.limits.is_timed();
                if !is_hurried || analysis.elapsed >= FIRST_REPORT {
                    search.reported = Some(analysis.clone());
                    self.say_infos(&analysis)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(&mut self, search: Search) -> io::Result<()> {
        let result = search.result.unwrap_or_default();
        if search.reported.is_none_or(|reported| (reported.nodes, &reported.lines) != (result.nodes, &result.lines)) {
            self.say_infos(&result)?;
        }
        self.say(&answers::done(&result, search.game, self.params.numbering))
    }

    /// Sends a command that is answered at once, and waits for the answer.
    fn ask(&mut self, command: Command) -> io::Result<Event> {
        self.engine.send(command);
        loop {
            match self.engine.events().recv().map_err(|_| engine_died())? {
                warning @ Event::Warning(_) => self.report(warning)?,
                answer => return Ok(answer),
            }
        }
    }

    fn say_infos(&mut self, analysis: &Analysis) -> io::Result<()> {
        answers::infos(analysis, self.params.numbering).try_for_each(|info| self.say(&info))
    }

    fn say(&mut self, message: &EngineMessage) -> io::Result<()> {
        writeln!(self.output, "{message}")
    }
}

fn engine_died() -> io::Error {
    io::Error::other("the search thread has died")
}
