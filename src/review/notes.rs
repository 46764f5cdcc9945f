//! A review as PDN annotations. They can be told from a person's, so that a new review replaces the
//! last one and nothing else.

use serde::{Deserialize, Serialize};

use super::set_up::BestLine;
use super::{Language, MoveReview, Remark};
use crate::pdn::{GameRecord, Mark, Ply};
use crate::rules::Color;
use crate::search::{Line, Score};

const OWN_MARK: &str = "[%own-mark]";

/// A review's comment on a move: `[%eval -1.20] A losing move.`
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Note {
    /// For White, in hundredths of a man.
    pub score: i16,
    pub remarks: Vec<Remark>,
    /// The move had a mark before the review, which therefore set none.
    has_own_mark: bool,
}

impl Note {
    pub fn new(score: Score, mover: Color) -> Self {
        let score = if mover == Color::White { score } else { -score };
        Self { score: score.0 as i16, remarks: Vec::new(), has_own_mark: false }
    }

    pub fn text(&self, language: Language) -> String {
        let mut words = vec![format!("[%eval {}]", Score(self.score.into()))];
        words.extend(self.has_own_mark.then(|| OWN_MARK.into()));
        words.extend(self.remarks.iter().map(|remark| remark.text(language).into()));
        words.join(" ")
    }

    /// Reads a comment that is, word for word, one that a review writes.
    pub fn read(comment: &str) -> Option<Self> {
        let (score, rest) = comment.strip_prefix("[%eval ")?.split_once(']')?;
        let score = (score.parse::<f64>().ok()? * 100.0).round() as i16;
        let after_mark = rest.trim_start().strip_prefix(OWN_MARK);
        let mut note = Self { score, remarks: Vec::new(), has_own_mark: after_mark.is_some() };
        let mut rest = after_mark.unwrap_or(rest).trim_start();
        while let Some((remark, after)) = Remark::strip(rest) {
            note.remarks.push(remark);
            rest = after;
        }
        let is_written = |language| note.text(language).split(' ').eq(comment.split_whitespace());
        Language::ALL.into_iter().any(is_written).then_some(note)
    }

    /// Removes the review's comment from those of a move.
    pub fn take(comments: &mut Vec<String>) -> Option<Self> {
        let (index, note) = comments.iter().enumerate().rev().find_map(|(at, text)| Some((at, Self::read(text)?)))?;
        comments.remove(index);
        Some(note)
    }

    fn mark(&self) -> Option<Mark> {
        self.remarks.first().filter(|_| !self.has_own_mark)?.mark()
    }
}

/// The word that introduces a review's variation, if `comments` are just that.
pub(super) fn label(comments: &[String]) -> Option<Remark> {
    let [comment] = comments else { return None };
    Remark::strip(comment).filter(|it| matches!(it, (Remark::Better | Remark::Refutation, ""))).map(|it| it.0)
}

/// Adds `reviews`, one for each move of the main line, in place of any earlier review.
pub fn annotate(record: &mut GameRecord, reviews: &[MoveReview], language: Language) {
    let annotator = concat!("shashki ", env!("CARGO_PKG_VERSION"));
    record.tags.entry("Annotator".into()).or_insert_with(|| annotator.into());
    if !reviews.is_empty() {
        BestLine::take(record);
    }
    let mut mover = record.start.side();
    for (ply, review) in record.moves.iter_mut().zip(reviews) {
        remove_review(ply);
        add_review(ply, review, mover, language);
        mover = !mover;
    }
}

/// Takes the scores out of a review, for printing. What is left cannot be told from a person's
/// annotations, so a later review keeps it.
pub fn remove_scores(record: &mut GameRecord) {
    let mut lines = vec![&mut record.moves];
    while let Some(line) = lines.pop() {
        for ply in line {
            keep_only_words(&mut ply.comments, |comment| Note::read(comment).is_some());
            lines.extend(&mut ply.variations);
        }
    }
    let start = record.start;
    keep_only_words(&mut record.comments, |comment| {
        Note::read(comment).is_some() || BestLine::read(comment, start).is_some()
    });
}

/// The commands, such as `[%eval 0.00]`, come first in a review's comment, and it has no other bracket.
fn keep_only_words(comments: &mut Vec<String>, is_of_review: impl Fn(&str) -> bool) {
    comments.retain_mut(|comment| {
        let Some((_, words)) = comment.rsplit_once(']').filter(|_| is_of_review(comment)) else { return true };
        *comment = words.trim_start().into();
        !comment.is_empty()
    });
}

fn add_review(ply: &mut Ply, review: &MoveReview, mover: Color, language: Language) {
    let has_own_mark = !review.remarks.is_empty() && ply.marks.iter().any(|mark| (1..=6).contains(&mark.glyph()));
    let note = Note { remarks: review.remarks.clone(), has_own_mark, ..Note::new(review.score, mover) };
    ply.marks.splice(..0, note.mark());
    ply.comments.push(note.text(language));
    for (label, line) in [(Remark::Better, &review.better), (Remark::Refutation, &review.refutation)] {
        ply.variations.extend(line.as_ref().map(|line| variation(label, line, mover, language)));
    }
}

fn variation(label: Remark, line: &Line, mover: Color, language: Language) -> Vec<Ply> {
    let mut plies: Vec<Ply> = line.pv.iter().map(|&mv| mv.into()).collect();
    plies[0].comments_before.push(label.text(language).into());
    plies[line.pv.len() - 1].comments.push(Note::new(line.score, mover).text(language));
    plies
}

fn remove_review(ply: &mut Ply) {
    let Some(note) = Note::take(&mut ply.comments) else { return };
    ply.marks.retain(|&mark| Some(mark) != note.mark());
    ply.variations.retain(|variation| !is_untouched(variation));
}

/// Whether a review wrote `variation`, and nobody has added to it.
fn is_untouched(variation: &[Ply]) -> bool {
    let mut plies = variation.to_vec();
    let has_label = plies.first_mut().and_then(|first| label(&std::mem::take(&mut first.comments_before))).is_some();
    let has_score = plies.last_mut().and_then(|last| Note::take(&mut last.comments)).is_some();
    has_label && has_score && plies.iter().all(|ply| *ply == ply.mv.into())
}
