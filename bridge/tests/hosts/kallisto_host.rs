//! The Kallisto shell's side of the interface.

use std::{
    ffi::{CStr, CString, c_char},
    sync::Mutex,
    thread::{self, ThreadId},
};

use libloading::{Library, Symbol};

use crate::{
    checkerboard_host::{Board, Move, square},
    installation::Installation,
};

type Callback = unsafe extern "system" fn(i32, i32, i32, *const c_char, *const c_char);

#[derive(Clone, Debug)]
pub struct Report {
    pub score: i32,
    pub depth: i32,
    pub line: String,
}

/// The callback has no argument that tells tests apart, but it comes on the thread that searches.
static REPORTS: Mutex<Vec<(ThreadId, Report)>> = Mutex::new(Vec::new());

unsafe extern "system" fn callback(score: i32, depth: i32, _speed: i32, line: *const c_char, current: *const c_char) {
    assert_eq!(text(current), "");
    REPORTS.lock().unwrap().push((thread::current().id(), Report { score, depth, line: text(line) }));
}

pub fn last_report_on(thread: ThreadId) -> Option<Report> {
    REPORTS.lock().unwrap().iter().rfind(|(id, _)| *id == thread).map(|(_, report)| report.clone())
}

pub fn last_report() -> Report {
    last_report_on(thread::current().id()).unwrap()
}

fn text(pointer: *const c_char) -> String {
    unsafe { CStr::from_ptr(pointer) }.to_string_lossy().into()
}

pub fn move_text(mv: &Move) -> String {
    let victims: String = mv.victims.iter().map(|(square, _)| format!(":{square}")).collect();
    format!("{}{victims}{}{}", mv.route[0], if victims.is_empty() { "" } else { ":" }, mv.route.last().unwrap())
}

pub struct Kallisto(Library);

impl Kallisto {
    pub fn load(installation: &Installation) -> Self {
        let host = Self(installation.load());
        unsafe {
            host.function::<unsafe extern "system" fn(Callback, i32)>("EI_Initialization")(callback, 8);
            host.function::<unsafe extern "system" fn(usize)>("EI_EGDB")(0);
        }
        host.call("EI_NewGame");
        host.set("EI_SetTimeControl", 1, 0);
        host.set("EI_SetTime", 300, 300);
        host
    }

    pub fn call(&self, name: &str) {
        unsafe { self.function::<unsafe extern "system" fn()>(name)() }
    }

    pub fn set(&self, name: &str, first: i32, second: i32) {
        unsafe { self.function::<unsafe extern "system" fn(i32, i32)>(name)(first, second) }
    }

    pub fn tell(&self, name: &str, argument: &str) {
        let argument = CString::new(argument).unwrap();
        unsafe { self.function::<unsafe extern "system" fn(*const c_char)>(name)(argument.as_ptr()) }
    }

    pub fn ask(&self, name: &str) -> String {
        text(unsafe { self.function::<unsafe extern "system" fn() -> *const c_char>(name)() })
    }

    pub fn ponder_hit(&self, mv: &str) -> String {
        let call = self.function::<unsafe extern "system" fn(*const c_char) -> *const c_char>("EI_PonderHit");
        text(unsafe { call(CString::new(mv).unwrap().as_ptr()) })
    }

    pub fn set_up(&self, mut board: Board) {
        let letters: String = (1..=32).map(|n| char::from(b".....wb..WB"[*board.at(&square(n)) as usize])).collect();
        self.tell("EI_SetupBoard", &format!("{letters}{}", if board.colour == 1 { 'w' } else { 'b' }));
    }

    fn function<T>(&self, name: &str) -> Symbol<'_, T> {
        unsafe { self.0.get(name.as_bytes()) }.unwrap()
    }
}
