//! The report: one page that needs no other file.
//!
//! It is a head followed by one entry for each game, with nothing to close it, so a run that is cut
//! short leaves a page that works.

use super::GameView;
use crate::pdn::GameRecord;

/// The modules that the report shares with the board in the browser, each after those it imports.
pub const SHARED_SCRIPTS: [(&str, &str); 10] = [
    ("dom.js", include_str!("web/dom.js")),
    ("words.js", include_str!("web/words.js")),
    ("icons.js", include_str!("web/icons.js")),
    ("tree.js", include_str!("web/tree.js")),
    ("pieces.js", include_str!("web/pieces.js")),
    ("board.js", include_str!("web/board.js")),
    ("moves.js", include_str!("web/moves.js")),
    ("graph.js", include_str!("web/graph.js")),
    ("summary.js", include_str!("web/summary.js")),
    ("viewer.js", include_str!("web/viewer.js")),
];

/// The style sheets that they share, in their order.
pub const SHARED_STYLES: [(&str, &str); 4] = [
    ("base.css", include_str!("web/base.css")),
    ("board.css", include_str!("web/board.css")),
    ("panels.css", include_str!("web/panels.css")),
    ("layout.css", include_str!("web/layout.css")),
];

/// The start of a report.
pub fn report_head() -> String {
    let modules = SHARED_SCRIPTS.iter().map(|(_, source)| *source).chain([include_str!("web/report.js")]);
    // Joined into one module, the sources share a scope and need no imports.
    let script: Vec<&str> = modules.flat_map(str::lines).filter(|line| !line.starts_with("import ")).collect();
    let (page, script) = (include_str!("web/report.html"), script.join("\n"));
    let style = SHARED_STYLES.map(|(_, sheet)| sheet).concat();
    format!("{page}<style>\n{style}</style>\n<script type=\"module\">\n{script}\n</script>\n")
}

/// One game of a report, on one line.
pub fn report_entry(record: &GameRecord) -> String {
    let json = serde_json::to_string(&GameView::from(record)).expect("every key is a string");
    // Without this sign, no name or comment can end the element.
    format!("<script type=\"application/json\">{}</script>\n", json.replace('<', "\\u003c"))
}
