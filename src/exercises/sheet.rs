//! A page of diagrams to print, with the answers on a page of their own.
//!
//! It holds both languages, and shows the one that the browser prefers.

use super::{Exercise, GRADES, Goal};
use crate::notation::{Svg, numbered_line};
use crate::rules::Color;

/// The whole page, which needs no other file.
pub fn sheet(exercises: &[Exercise]) -> String {
    let (head, style) = (include_str!("../../web/sheet/sheet.html"), include_str!("../../web/sheet/sheet.css"));
    let each = |part: fn(usize, &Exercise) -> String| (1..).zip(exercises).map(|(n, it)| part(n, it)).collect();
    let [diagrams, answers]: [String; 2] = [each(diagram), each(answer)];
    let (title, answers_title) = (both("Exercises", "Упражнения"), both("Answers", "Ответы"));
    format!(
        "{head}<style>\n{style}</style>\n<h1>{title}</h1>\n<main>\n{diagrams}</main>\n\
         <section>\n<h1>{answers_title}</h1>\n<ol>\n{answers}</ol>\n</section>\n"
    )
}

fn both(english: &str, russian: &str) -> String {
    format!(r#"<span lang="en">{english}</span><span lang="ru">{russian}</span>"#)
}

fn diagram(number: usize, exercise: &Exercise) -> String {
    let side = exercise.start.side();
    let (who, who_in_russian) = if side == Color::White { ("White", "Белые") } else { ("Black", "Чёрные") };
    let goal_in_russian = if exercise.goal == Goal::Win { "выигрывают" } else { "делают ничью" };
    let task = both(
        &format!("{who} to play and {}", exercise.goal),
        &format!("{who_in_russian} начинают и {goal_in_russian}"),
    );
    let stars: String = GRADES.map(|grade| if grade <= exercise.grade { '★' } else { '☆' }).collect();
    let picture = Svg { is_flipped: side == Color::Black, ..Svg::new(exercise.start) };
    format!("<figure><header><b>{number}</b> {stars}</header>{picture}<figcaption>{task}</figcaption></figure>\n")
}

fn answer(number: usize, exercise: &Exercise) -> String {
    let solution = numbered_line(&exercise.start, 1, &exercise.solution);
    let whole = numbered_line(&exercise.start, 1, &exercise.line());
    let others = match exercise.also_right_text() {
        moves if moves.is_empty() => moves,
        moves => format!(" ({} {moves})", both("or", "или")),
    };
    let tag = |name| exercise.origin.tags.get(name).map(String::as_str);
    let players = (tag("White").or(tag("Black")))
        .map(|_| format!("{} – {}", tag("White").unwrap_or("?"), tag("Black").unwrap_or("?")));
    let year = tag("Date").and_then(|date| date.split('.').find(|part| part.len() == 4 && !part.contains('?')));
    let origin = [players.as_deref(), tag("Event"), year].into_iter().flatten().collect::<Vec<_>>().join(", ");
    let origin = origin.replace('&', "&amp;").replace('<', "&lt;");
    let sequel = &whole[solution.len()..];
    format!("<li value=\"{number}\"><b>{solution}</b>{others}{sequel} <cite>{origin}</cite></li>\n")
}
