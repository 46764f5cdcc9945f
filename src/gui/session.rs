//! One page's connection. Its work is done on two threads, so that a search delays no answer.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::ws::{Message, WebSocket};
use crossbeam_channel::{Sender, unbounded};
use serde::Deserialize;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::desk::Desk;
use super::protocol::{Job, Question, Reply};
use super::thinker::Thinker;
use crate::engine::Options;
use crate::review::Interrupt;
use crate::search::STACK_BYTES;

pub async fn serve(mut socket: WebSocket, options: Options) {
    let (outbox, mut answers) = unbounded_channel();
    let mut session = match Session::start(options, outbox) {
        Ok(session) => session,
        Err(error) => return log::error!("a page cannot be served: {error}"),
    };
    loop {
        tokio::select! {
            message = socket.recv() => match message {
                Some(Ok(Message::Text(request))) => session.receive(&request),
                Some(Ok(Message::Binary(file))) => session.upload = file,
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
                Some(Ok(Message::Close(_)) | Err(_)) | None => return,
            },
            Some(answer) = answers.recv() => {
                if socket.send(Message::text(answer)).await.is_err() {
                    return;
                }
            }
        }
    }
}

#[derive(Deserialize)]
struct Envelope {
    id: u64,
    #[serde(flatten)]
    request: Request,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Request {
    Question(Question),
    Job(Job),
}

struct Session {
    desk: Sender<(Question, Bytes, Reply)>,
    thinker: Sender<(Job, Arc<Interrupt>, Reply)>,
    /// Stops the latest job.
    interrupt: Arc<Interrupt>,
    /// A file that waits for its question.
    upload: Bytes,
    outbox: UnboundedSender<String>,
}

impl Session {
    fn start(options: Options, outbox: UnboundedSender<String>) -> std::io::Result<Self> {
        let mut desk = Desk::default();
        let desk = worker("desk", move |(question, upload, reply): (Question, Bytes, Reply)| {
            let result = desk.answer(question, &upload, &reply);
            reply.finish(result);
        })?;
        let mut thinker = Thinker::new(options);
        let thinker = worker("thinker", move |(job, interrupt, reply): (Job, Arc<Interrupt>, Reply)| {
            let result = thinker.run(job, &interrupt, &reply);
            reply.finish(result.map(Option::unwrap_or_default));
        })?;
        Ok(Self { desk, thinker, interrupt: Arc::default(), upload: Bytes::new(), outbox })
    }

    fn receive(&mut self, text: &str) {
        let reply = |id| Reply { id, outbox: self.outbox.clone() };
        // A send fails only after a panic, which has been reported already.
        match serde_json::from_str(text) {
            Ok(Envelope { id, request: Request::Question(question) }) => {
                let _ = self.desk.send((question, std::mem::take(&mut self.upload), reply(id)));
            }
            Ok(Envelope { id, request: Request::Job(job) }) => {
                std::mem::take(&mut self.interrupt).stop();
                let _ = self.thinker.send((job, self.interrupt.clone(), reply(id)));
            }
            Err(error) => {
                let id = serde_json::from_str::<serde_json::Value>(text).ok().and_then(|it| it["id"].as_u64());
                reply(id.unwrap_or(0)).finish(Err(error.into()));
            }
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.interrupt.stop();
    }
}

/// A thread that handles what it is sent, until the sender is dropped.
fn worker<T: Send + 'static>(name: &str, handle: impl FnMut(T) + Send + 'static) -> std::io::Result<Sender<T>> {
    let (sender, inbox) = unbounded();
    let thread = std::thread::Builder::new().name(name.into()).stack_size(STACK_BYTES);
    thread.spawn(move || inbox.into_iter().for_each(handle))?;
    Ok(sender)
}
