//! The answers that need no search.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::collection::Collection;
use super::failure::Failure;
use super::{Answer, ExerciseList, ExerciseSource, ExerciseView, News, Pasted, Question, Standing};
use crate::exercises::{Exercise, starter_set};
use crate::notation::Svg;
use crate::pdn::Encoding;
use crate::review::{GameView, remove_scores};
use crate::search::Interrupt;

/// A saved file travels in pieces, so that no message is large.
const BYTES_A_PIECE: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Desk {
    file: Collection,
}

impl Desk {
    pub fn answer(
        &mut self,
        question: Question,
        upload: &[u8],
        interrupt: &Interrupt,
        report: &mut dyn FnMut(News),
    ) -> Result<Option<Answer>, Failure> {
        Ok(Some(match question {
            Question::Position { line } => Answer::Position(Standing::from(&line.game()?)),
            Question::Pdn { game, language, scores } => {
                let mut record = game.record(language)?;
                if !scores {
                    remove_scores(&mut record);
                }
                Answer::Pdn(record.to_string())
            }
            Question::Open { encoding } => {
                let encoding = encoding.map(|name| Encoding::for_label(name.as_bytes()).ok_or(Failure::Encoding(name)));
                let file =
                    Collection::read(upload, encoding.transpose()?, interrupt, |games| report(News::Open(games)));
                let Some(file) = file? else { return Ok(None) };
                self.file = file;
                Answer::Open(self.file.summary())
            }
            Question::Read { text } => Answer::Read(Pasted::read(&text)?),
            Question::Arrange { parts, language } => {
                self.file.arrange(parts, language)?;
                Answer::Arrange
            }
            Question::Save => {
                pieces(&self.file.save()?).map(News::Save).for_each(report);
                Answer::Save
            }
            Question::List { query, skip, among } => Answer::List(self.file.list(&query, among, skip)?),
            Question::Tree { among } => Answer::Tree(self.file.tree(&among)?),
            Question::Game { index } => Answer::Game(GameView::from(&self.file.game(index)?)),
            Question::Diagram { fen, flipped } => {
                Answer::Diagram(Svg { is_flipped: flipped, ..Svg::new(fen.parse()?) }.to_string())
            }
            Question::Exercises { source } => {
                let (exercises, fault) = self.exercises(source);
                let exercises = exercises.iter().map(ExerciseView::from).collect();
                Answer::Exercises(ExerciseList { exercises, warning: fault.map(|fault| fault.message()) })
            }
            Question::SaveExercises { source, format } => {
                pieces(format.write(&self.exercises(source).0).as_bytes()).map(News::SaveExercises).for_each(report);
                Answer::SaveExercises
            }
        }))
    }

    fn exercises(&self, source: ExerciseSource) -> (Vec<Exercise>, Option<Failure>) {
        match source {
            ExerciseSource::Starter => (starter_set(), None),
            ExerciseSource::Collection => self.file.exercises(),
        }
    }
}

fn pieces(file: &[u8]) -> impl Iterator<Item = String> {
    file.chunks(BYTES_A_PIECE).map(|piece| BASE64_STANDARD.encode(piece))
}
