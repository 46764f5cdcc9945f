//! The board in the browser. `docs/gui.md` describes it.
//!
//! This serves the page's files, and carries the messages of [`service`](crate::service) over a
//! WebSocket. All that is kept for a page goes when its socket closes.

mod assets;
mod session;

use std::io;
use std::net::{Ipv4Addr, TcpListener};

use axum::Router;
use axum::extract::{Request, State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::serve::ListenerExt;

use crate::engine::Options;

/// The largest file that a page may send: twice the largest public collections.
pub const MAX_UPLOAD_BYTES: usize = 128 << 20;

/// A server that only this computer can reach.
pub struct Server {
    listener: TcpListener,
}

impl Server {
    /// Listens on the loopback address. Port zero is any free port.
    pub fn bind(port: u16) -> io::Result<Self> {
        Ok(Self { listener: TcpListener::bind((Ipv4Addr::LOCALHOST, port))? })
    }

    /// The address to open in a browser.
    pub fn address(&self) -> io::Result<String> {
        Ok(format!("http://{}/", self.listener.local_addr()?))
    }

    /// Serves until the process ends. Each page gets an engine with these `options`.
    pub fn run(self, options: Options) -> io::Result<()> {
        let router = Router::new()
            .route("/socket", get(connect))
            .fallback(get(assets::serve))
            .layer(middleware::from_fn(refuse_strangers))
            .with_state(options);
        self.listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            // Otherwise a reply that follows another waits 40 ms for the browser's acknowledgement.
            let listener =
                tokio::net::TcpListener::from_std(self.listener)?.tap_io(|stream| drop(stream.set_nodelay(true)));
            axum::serve(listener, router).await
        })
    }
}

async fn connect(State(options): State<Options>, upgrade: WebSocketUpgrade) -> Response {
    let upgrade = upgrade.max_message_size(MAX_UPLOAD_BYTES).max_frame_size(MAX_UPLOAD_BYTES);
    upgrade.on_upgrade(|socket| session::serve(socket, options))
}

async fn refuse_strangers(request: Request, next: Next) -> Response {
    if is_own(request.headers()) {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, "This board answers only its own page, at the address that it printed.\n")
            .into_response()
    }
}

/// Another site can reach a loopback port through the browser, but only under its own name: as the
/// Origin, or as the Host if it points that name at this computer.
fn is_own(headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()) else { return false };
    let name = host.rsplit_once(':').map_or(host, |(name, _port)| name);
    matches!(name, "127.0.0.1" | "localhost")
        && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == format!("http://{host}"))
}
