//! Tells a heading from the start of a game.

use super::lexer::{Kind, movetext_token};
use crate::notation::looks_like_move;

/// Whether `line`, met between games, is prose and not the start of a game.
pub(super) fn is_title(line: &str) -> bool {
    if line.is_empty() || line.starts_with(['[', '{', ';']) || line.contains("\"]") {
        return false;
    }
    let is_move = |kind: &Kind| matches!(kind, Kind::Word(word) if looks_like_move(word));
    match &first_tokens(line)[..] {
        [Kind::End(_)] | [Kind::Number(1)] | [Kind::Number(1), Kind::Number(2), ..] => false,
        // A game whose first move is mistyped must be reported, not dropped.
        [Kind::Number(1), rest @ ..] => !rest.iter().any(is_move),
        [Kind::Number(_), first, ..] | [first, ..] => !is_move(first),
        [] => true,
    }
}

fn first_tokens(mut line: &str) -> Vec<Kind> {
    let tokens = std::iter::from_fn(|| {
        line = line.trim_start();
        let (kind, length) = (!line.is_empty()).then(|| movetext_token(line))?;
        line = &line[length..];
        Some(kind)
    });
    tokens.filter(|kind| *kind != Kind::Filler).take(8).collect()
}
