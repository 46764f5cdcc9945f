//! The report: one page that needs no other file.
//!
//! It is a head followed by one entry for each game, with nothing to close it, so a run that is cut
//! short leaves a page that works.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use include_dir::{Dir, File, include_dir};
use serde::Serialize;

use super::GameView;
use super::set_up::with_best_line_played;
use crate::pdn::GameRecord;

/// The modules and style sheets that the report shares with the board in the browser.
pub static SHARED_FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/shared");

/// Later sheets overrule earlier ones.
const STYLE_SHEETS: [&str; 4] = ["base.css", "board.css", "panels.css", "layout.css"];

/// The start of a report.
pub fn report_head() -> String {
    let page = include_str!("../../web/report/report.html");
    let sheet = |name| SHARED_FILES.get_file(name).and_then(File::contents_utf8).expect("the sheet is built in");
    let style = STYLE_SHEETS.map(sheet).concat();
    let script = module_address(include_bytes!("../../web/report/report.js"));
    format!(
        "{page}<style>\n{style}</style>\n\
         <script type=\"importmap\">{{\"imports\":{}}}</script>\n\
         <script type=\"module\" src=\"{script}\"></script>\n",
        serde_json::to_string(&shared_modules()).expect("every key is a string")
    )
}

/// The address of each shared module, by the name that it is imported under.
fn shared_modules() -> BTreeMap<String, String> {
    let modules = SHARED_FILES.files().filter(|file| file.path().extension().is_some_and(|kind| kind == "js"));
    modules.map(|file| (format!("#shared/{}", file.path().display()), module_address(file.contents()))).collect()
}

/// An address that holds the module itself.
fn module_address(source: &[u8]) -> String {
    format!("data:text/javascript;base64,{}", BASE64_STANDARD.encode(source))
}

/// What a report is meant to hold, by which its page can say what is missing. It follows the head.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct ReportContents {
    /// The number of games that follow, if the review is not cut short.
    pub games: usize,
    /// The places in the file, from 1 and in order, of the games that could not be read.
    pub unreadable: Vec<usize>,
}

impl ReportContents {
    /// Its line of a report. There is none for a lone game, as a page that shows it lacks nothing.
    pub fn entry(&self) -> String {
        if self.games == 1 && self.unreadable.is_empty() {
            return String::new();
        }
        let json = serde_json::to_string(self).expect("every key is a string");
        format!("<script id=\"contents\" type=\"application/json\">{json}</script>\n")
    }
}

/// One game of a report, on one line.
pub fn report_entry(record: &GameRecord) -> String {
    let view = GameView::from(with_best_line_played(record).as_ref().unwrap_or(record));
    let json = serde_json::to_string(&view).expect("every key is a string");
    // Without this sign, no name or comment can end the element.
    format!("<script type=\"application/json\">{}</script>\n", json.replace('<', "\\u003c"))
}
