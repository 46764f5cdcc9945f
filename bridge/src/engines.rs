//! The two engine processes, each started when it is first needed and again after a fault.
//!
//! Hosts ask about moves and settings while a search runs, and Hub answers one thing at a time. So the searcher
//! only searches, and a referee with a tiny hash table answers the rest.

use std::sync::{Mutex, Once, TryLockError, atomic::Ordering};

use crate::{
    board::{Game, Move, Route},
    boundary::{self, lock},
    error::{Error, Result},
    hub::{Engine, Legal, UNLOADING},
    platform,
    settings::Settings,
};

static SEARCHER: Slot = Slot(Mutex::new(None));
static REFEREE: Slot = Slot(Mutex::new(None));

/// Has the searcher do a job, with these Hub parameters.
pub fn searcher<T>(settings: Settings, job: impl FnOnce(&mut Engine) -> Result<T>) -> Result<T> {
    let mut warning = None;
    let result = SEARCHER.run(settings, |engine| {
        warning = engine.warning.take();
        job(engine)
    });
    warning.iter().for_each(boundary::alert);
    result
}

/// Has the referee do a short job. That is cheap to repeat, so it outlasts one death of the process.
pub fn referee<T>(job: impl Fn(&mut Engine) -> Result<T>) -> Result<T> {
    let attempt = || REFEREE.run(Settings::from([("hash".into(), "1".into())]), &job);
    match attempt() {
        Err(Error::Died) => attempt(),
        result => result,
    }
}

pub fn legal(game: &Game) -> Result<Legal> {
    referee(|engine| engine.legal(game))
}

/// The routes of the first moves of a line, as many as a status line has room for.
pub fn routes(game: &Game, line: &[Move]) -> Vec<Route> {
    const PLIES: usize = 16;
    let route = |(ply, &mv): (usize, &Move)| match mv.victims().collect::<Vec<_>>() {
        victims if victims.len() < 2 => Some(Route { mv, landings: vec![mv.to], victims }),
        _ => Some(legal(&game.then(&line[..ply])).ok()?.find(mv).ok()?.0.clone()),
    };
    line.iter().take(PLIES).enumerate().map_while(route).collect()
}

/// Ends a search on the opponent's time. A searcher that is in use has none.
pub fn stop_pondering() {
    SEARCHER.if_free(|slot| drop(slot.take_if(|engine| engine.stop_pondering().is_err())));
}

/// Ends both processes, once the calls that use them have returned.
pub fn close() {
    boundary::wait_for_calls();
    SEARCHER.if_free(|slot| *slot = None);
    REFEREE.if_free(|slot| *slot = None);
}

extern "C" fn unload() {
    UNLOADING.store(true, Ordering::SeqCst);
    close();
}

struct Slot(Mutex<Option<Engine>>);

impl Slot {
    fn run<T>(&self, settings: Settings, job: impl FnOnce(&mut Engine) -> Result<T>) -> Result<T> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| platform::on_unload(unload));

        let mut slot = lock(&self.0);
        // Out of its slot, an engine is dropped by a fault or a panic that leaves it in an unknown state.
        let running = slot.take().and_then(|mut engine| engine.is_ready_for(&settings).then_some(engine));
        let mut engine = running.map_or_else(|| Engine::start(settings), Ok)?;
        let result = job(&mut engine);
        if matches!(result, Ok(_) | Err(Error::Refused(_) | Error::NoMove)) {
            *slot = Some(engine);
        }
        result
    }

    fn if_free(&self, action: impl FnOnce(&mut Option<Engine>)) {
        match self.0.try_lock() {
            Ok(mut slot) => action(&mut slot),
            Err(TryLockError::Poisoned(slot)) => action(&mut slot.into_inner()),
            Err(TryLockError::WouldBlock) => {}
        }
    }
}
