//! What the board's page asks and how it is answered, with no transport.
//!
//! The page keeps the game and knows no rules. It sends a [`Request`] as JSON, and gets any number
//! of [`Reply`]s with progress, and then one with a result or an error.
//!
//! ```
//! use shashki::engine::Options;
//! use shashki::search::Interrupt;
//! use shashki::service::{Request, Service};
//!
//! let text = r#"{"id": 7, "job": {"type": "hint", "line": {"start": "W:Wc3:Bd4,h8", "moves": []}}}"#;
//! let mut replies = Vec::new();
//! let mut send = |reply: shashki::service::Reply| replies.push(reply.to_json());
//! match Request::parse(text) {
//!     Ok(request) => Service::new(Options::default()).handle(request, &[], &Interrupt::default(), send),
//!     Err(refusal) => send(*refusal),
//! }
//! assert_eq!(replies, [r#"{"id":7,"result":{"type":"hint","value":{"move":"c3:e5","fen":"B:We5:Bh8"}}}"#]);
//! ```

mod collection;
mod desk;
mod entry;
mod exercises;
mod failure;
mod findings;
mod pasted;
mod reply;
mod request;
mod russian;
mod source;
mod standing;
mod thinker;
mod tree;
#[cfg(feature = "typescript")]
mod typescript;

pub use collection::{GameList, GameRow, OpenedFile};
pub use exercises::{
    ExerciseFormat, ExerciseList, ExerciseSource, ExerciseView, FoundExercise, Refutation, TryOutcome,
};
pub use findings::{BookRow, Finding, Knowledge, LineView, TableRow, Thoughts, WdlView};
pub use pasted::Pasted;
pub use reply::{Answer, News, Reply, ReplyBody};
pub use request::{ClockView, Job, MoveHistory, Part, Question, Request, Task};
pub use standing::{ColorView, CountdownView, Ending, EndingReason, LegalMove, RouteView, Standing, Step};
pub use tree::{BranchView, Selection, TreeView};
#[cfg(feature = "typescript")]
pub use typescript::typescript_declarations;

use crate::engine::{Options, Player};
use crate::search::Interrupt;
use desk::Desk;
use failure::Failure;
use thinker::Thinker;

/// Answers one page, on the calling thread, which needs [`STACK_BYTES`](crate::search::STACK_BYTES)
/// of stack.
///
/// [`Question`]s and [`Job`]s share nothing, and an engine is made only for the first job. So a
/// transport can give each kind a service of its own, and then a search delays no answer.
pub struct Service {
    desk: Desk,
    thinker: Thinker,
}

impl Service {
    /// A service whose engine has these `options`.
    pub fn new(options: Options) -> Self {
        Self { desk: Desk::default(), thinker: Thinker::new(options) }
    }

    /// A service whose engine is `player`, with its options and whatever data it has been given.
    pub fn with_player(player: Player) -> Self {
        Self { desk: Desk::default(), thinker: Thinker::with_player(player) }
    }

    /// Carries out `request` unless it is interrupted, and hands its replies to `send`. `upload` is
    /// the file of a [`Question::Open`].
    pub fn handle(&mut self, request: Request, upload: &[u8], interrupt: &Interrupt, send: impl FnMut(Reply)) {
        match request.task {
            Task::Question(question) => self.answer(request.id, question, upload, interrupt, send),
            Task::Job(job) => self.run(request.id, job, interrupt, send),
        }
    }

    /// The half of [`handle`](Self::handle) for questions. A program that calls only this one is
    /// linked without the engine and its data.
    pub fn answer(
        &mut self,
        id: u32,
        question: Question,
        upload: &[u8],
        interrupt: &Interrupt,
        send: impl FnMut(Reply),
    ) {
        reply(id, send, |report| self.desk.answer(question, upload, interrupt, report));
    }

    /// The half of [`handle`](Self::handle) for jobs.
    pub fn run(&mut self, id: u32, job: Job, interrupt: &Interrupt, send: impl FnMut(Reply)) {
        reply(id, send, |report| self.thinker.run(job, interrupt, report));
    }
}

/// The answer to a [`Question::Position`], which is all that a board needs to take moves. A program
/// that calls only this is linked without the readers of files, too.
pub fn answer_position(id: u32, line: &MoveHistory) -> Reply {
    Reply::last(id, line.game().map(|game| Some(Answer::Position(Standing::from(&game)))))
}

fn reply(
    id: u32,
    mut send: impl FnMut(Reply),
    work: impl FnOnce(&mut dyn FnMut(News)) -> Result<Option<Answer>, Failure>,
) {
    let result = work(&mut |news| send(Reply { id, body: ReplyBody::Progress(news) }));
    send(Reply::last(id, result));
}
