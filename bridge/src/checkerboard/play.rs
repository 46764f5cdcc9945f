//! One turn of the engine's.

use std::{
    ffi::{c_char, c_int},
    sync::Mutex,
    time::Instant,
};

use super::{SHORT_TEXT, move_list, status};
use crate::{
    board::{Game, Position, Route},
    boundary::{TextBuffer, lock},
    engines,
    error::{Error, Result},
    hub::{Engine, Legal, Limit, Line, Score, Search, Watcher},
    settings,
};

/// The host appends to the status line, and to copies of it, without checking that 1,024 bytes are enough.
const LONG_STATUS: usize = 800;

/// The reversible moves that the host has sent for the next search.
pub static HISTORY: Mutex<Option<Game>> = Mutex::new(None);

/// In a match a claim ends the game, so only what is proved is claimed.
#[derive(Clone, Copy)]
pub enum Claim {
    Draw = 0,
    Win = 1,
    Loss = 2,
    Unknown = 3,
}

pub struct Turn {
    pub route: Route,
    pub after: Position,
    pub claim: Claim,
}

/// The host's status line and its play-now flag.
pub struct Host {
    status: TextBuffer,
    play_now: *const c_int,
}

impl Host {
    /// # Safety
    /// Each pointer is null or stays valid, and `status` holds 1,024 bytes.
    pub unsafe fn new(status: *mut c_char, play_now: *const c_int) -> Self {
        // SAFETY: the caller's promise.
        Self { status: unsafe { TextBuffer::new(status) }, play_now }
    }

    pub fn show(&self, text: &str) {
        self.status.write(text, SHORT_TEXT);
    }
}

struct Display<'a> {
    host: &'a Host,
    game: &'a Game,
    all_scores: bool,
}

impl Watcher for Display<'_> {
    fn wants_stop(&self) -> bool {
        // SAFETY: promised to `Host::new`. The read is volatile because another thread sets the flag.
        !self.host.play_now.is_null() && unsafe { self.host.play_now.read_volatile() } != 0
    }

    fn report(&self, lines: &[Line]) {
        if self.all_scores {
            self.host.status.write(&status::all_scores(self.game, lines), LONG_STATUS);
        } else {
            self.host.show(&status::best_line(self.game, &lines[0]));
        }
    }
}

pub fn take_turn(position: Position, limit: Limit, host: &Host) -> Result<Turn> {
    let started = Instant::now();
    let history = lock(&HISTORY).take();
    let settings = settings::load()?;
    let all_scores = settings::is_on(&settings, settings::ALL_SCORES);
    engines::searcher(settings::hub_parameters(settings), |engine| {
        let (game, legal) = current_game(engine, position, history)?;
        let search = Search { limit: limit.less(started.elapsed().as_secs_f64()), all_moves: all_scores };
        let outcome = engine.search(&game, search, &Display { host, game: &game, all_scores })?;

        let mv = move_list::playable(position, outcome.best);
        let (route, after) = legal.find(mv)?.clone();
        if mv != outcome.best {
            let best = status::route(&legal.find(outcome.best)?.0);
            host.show(&format!("{best} is best, but is not among the moves that CheckerBoard has room for"));
        }
        let score = outcome.lines.first().filter(|line| line.moves[0] == mv).map(|line| line.score);
        let claim = match score {
            _ if legal.drawn || engine.legal(&game.then(&[mv]))?.drawn => Claim::Draw,
            Some(Score::Forced { sign: 1, .. } | Score::Table { sign: 1, .. }) => Claim::Win,
            Some(Score::Forced { .. } | Score::Table { .. }) => Claim::Loss,
            Some(Score::Estimate(_)) | None => Claim::Unknown,
        };
        Ok(Turn { route, after, claim })
    })
}

/// The game to search, which is the history if that leads to the position, and what may be played in it.
fn current_game(engine: &mut Engine, position: Position, history: Option<Game>) -> Result<(Game, Legal)> {
    let bare = Game::new(position);
    let legal = engine.legal(&bare)?;
    if legal.routes.is_empty() {
        return Err(Error::NoMove);
    }
    let Some(history) = history.filter(|history| *history != bare) else { return Ok((bare, legal)) };
    match engine.legal(&history) {
        Ok(reached) if reached.routes == legal.routes => Ok((history, reached)),
        Ok(_) | Err(Error::Refused(_)) => Ok((bare, legal)),
        Err(fault) => Err(fault),
    }
}
