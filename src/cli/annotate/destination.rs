//! Where reviewed games go, one by one.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use shashki::pdn::GameRecord;
use shashki::review::{ReportContents, report_entry, report_head};
use shashki::storage::Output;

const STANDARD_OUTPUT: &str = "standard output";

/// Endings from which a program would expect something other than PDN or a page. Any other gets PDN.
const FOREIGN_ENDINGS: &str = "7z bmp bz2 csv djvu doc docx epub fb2 gif gz jpeg jpg json jsonl md mht mhtml ods odt pdf \
    png ppt pptx ps rar rtf svg tar tex tgz tif tiff tsv webp xhtml xls xlsx xml xz yaml yml zip zst";

pub struct Destination {
    /// Unset for standard output.
    output: Option<Output>,
    /// The file has something in it, which stays until the review is whole.
    is_draft: bool,
    /// What has yet to be written before the first game.
    head: Option<String>,
}

/// Refuses a name that promises a format which is not written.
pub fn check_ending(path: &Path) -> Result<()> {
    let ending = path.extension().unwrap_or_default();
    ensure!(
        !FOREIGN_ENDINGS.split_whitespace().any(|foreign| ending.eq_ignore_ascii_case(foreign)),
        "{}: a review is not written as .{}; end the name in .pdn, or in .html for a page that a browser can show and print",
        path.display(),
        ending.display()
    );
    Ok(())
}

pub fn is_report(output: &Output) -> bool {
    output.path().extension().is_some_and(|it| it.eq_ignore_ascii_case("html") || it.eq_ignore_ascii_case("htm"))
}

impl Destination {
    pub fn new(output: Option<Output>, contents: impl FnOnce() -> ReportContents) -> Self {
        let head = output.as_ref().is_some_and(is_report).then(|| report_head() + &contents().entry());
        Self { is_draft: output.as_ref().is_some_and(Output::has_content), output, head }
    }

    pub fn write(&mut self, record: &GameRecord) -> Result<()> {
        let Some(output) = &mut self.output else { return Ok(write!(std::io::stdout(), "{record}")?) };
        let game = if is_report(output) { report_entry(record) } else { record.to_string() };
        let write = if self.is_draft { Output::draft } else { Output::append };
        Ok(write(output, (self.head.take().unwrap_or_default() + &game).as_bytes())?)
    }

    /// Ends a whole review, and says where it is.
    pub fn finish(self) -> Result<String> {
        let Some(mut output) = self.output else { return Ok(STANDARD_OUTPUT.into()) };
        if self.is_draft {
            output.commit()?;
        }
        Ok(output.path().display().to_string())
    }

    /// Ends a review that lacks games, and says where the finished ones are.
    pub fn abandon(self) -> Result<String> {
        match self.output {
            Some(output) if self.is_draft => Ok(output.set_aside()?.display().to_string()),
            _ => self.finish(),
        }
    }
}
