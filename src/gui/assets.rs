//! The page's files, which are part of the program. Their addresses mirror their places in `src/`.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use crate::review::{SHARED_SCRIPTS, SHARED_STYLES};

const OWN_FILES: [(&str, &str); 17] = [
    ("analysis.js", include_str!("web/analysis.js")),
    ("app.js", include_str!("web/app.js")),
    ("clock.js", include_str!("web/clock.js")),
    ("dialogs.css", include_str!("web/dialogs.css")),
    ("editor.js", include_str!("web/editor.js")),
    ("files.js", include_str!("web/files.js")),
    ("gui.css", include_str!("web/gui.css")),
    ("icon.svg", include_str!("web/icon.svg")),
    ("input.js", include_str!("web/input.js")),
    ("new-game.js", include_str!("web/new-game.js")),
    ("play.js", include_str!("web/play.js")),
    ("server.js", include_str!("web/server.js")),
    ("status.js", include_str!("web/status.js")),
    ("store.js", include_str!("web/store.js")),
    ("text.js", include_str!("web/text.js")),
    ("tools.js", include_str!("web/tools.js")),
    ("widgets.js", include_str!("web/widgets.js")),
];

const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub async fn serve(uri: Uri) -> Response {
    let Some(content) = find(uri.path()) else { return StatusCode::NOT_FOUND.into_response() };
    let kind = match uri.path().rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    };
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, content).into_response()
}

fn find(path: &str) -> Option<&'static str> {
    let (files, name): (&[_], _) = match path.rsplit_once('/')? {
        ("", "") => return Some(include_str!("web/index.html")),
        ("/review/web", name) if name.ends_with(".css") => (&SHARED_STYLES, name),
        ("/review/web", name) => (&SHARED_SCRIPTS, name),
        ("/gui/web", name) => (&OWN_FILES, name),
        _ => return None,
    };
    files.iter().find(|file| file.0 == name).map(|file| file.1)
}
