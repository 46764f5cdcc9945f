//! What a review says of a position that is set up without moves. PDN has no variation without a
//! move, so the best line stands in a comment: `[%eval +99.85] Best line: 1. f2-e3 f4:d2`.

use super::Language;
use super::notes::Note;
use crate::notation::{numbered_line, play_moves};
use crate::pdn::GameRecord;
use crate::rules::{Game, Move, Position};
use crate::search::{Analysis, Score};

/// By language. Files are recognised by these words.
const LABELS: [&str; 2] = ["Best line:", "Лучший вариант:"];

/// Whether `record` is a position alone, which is reviewed by analysing it.
pub fn is_bare_set_up(record: &GameRecord) -> bool {
    record.moves.is_empty() && record.start != Position::start()
}

/// Adds the score and the best line of `analysis`, which is of the start of `record`, in place of earlier ones.
pub fn annotate_set_up(record: &mut GameRecord, analysis: &Analysis, language: Language) {
    super::annotate(record, &[], language);
    BestLine::take(record);
    Note::take(&mut record.comments);
    let mut comment = Note::new(analysis.score(), record.start.side()).text(language);
    if let Some(best) = analysis.lines.first() {
        comment = format!("{comment} {} {}", LABELS[language as usize], numbered_line(&record.start, 1, &best.pv));
    }
    record.comments.push(comment);
}

/// A comment that is, word for word, one that [`annotate_set_up`] writes.
pub(super) struct BestLine {
    /// For White.
    score: Score,
    label: &'static str,
    moves: Vec<Move>,
}

impl BestLine {
    /// Removes it from the comments before the first move.
    pub fn take(record: &mut GameRecord) -> Option<Self> {
        let mut comments = record.comments.iter().enumerate();
        let (index, line) = comments.find_map(|(index, text)| Some((index, Self::read(text, record.start)?)))?;
        record.comments.remove(index);
        Some(line)
    }

    pub fn read(comment: &str, start: Position) -> Option<Self> {
        let (label, (note, moves)) = LABELS.into_iter().find_map(|label| Some((label, comment.split_once(label)?)))?;
        let (note, mut game) = (Note::read(note.trim_end())?, Game::new(start));
        play_moves(&mut game, moves).ok()?;
        let is_untouched = numbered_line(&start, 1, game.moves()).split(' ').eq(moves.split_whitespace());
        is_untouched.then(|| Self { score: Score(note.score.into()), label, moves: game.moves().into() })
    }
}

/// `record` with its best line as moves that a reader can step through, if it is a reviewed set-up.
pub(super) fn with_best_line_played(record: &GameRecord) -> Option<GameRecord> {
    let mut record = Some(record).filter(|record| is_bare_set_up(record))?.clone();
    let BestLine { score, label, moves } = BestLine::take(&mut record)?;
    record.comments.push(format!("{score}. {label}"));
    record.moves = moves.into_iter().map(Into::into).collect();
    Some(record)
}
