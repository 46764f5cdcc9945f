//! A solver's findings in words.

use std::time::Duration;

use shashki::notation::{move_text, numbered_line};
use shashki::proof::{Case, Inquiry, Rival, Share};
use shashki::rules::{Color, DrawRules, Game, Outcome};
use shashki::search::Proved;

/// The position, with what else its result depends on.
pub fn subject(game: &Game, rules: DrawRules) -> String {
    let (position, counters) = (game.position(), game.counters());
    let mut history = match (counters.king_plies, counters.material_plies) {
        (0, 0) => String::new(),
        _ if rules == DrawRules::Repetition => String::new(),
        (kings, material) => format!(", after {kings} plies of kings alone and {material} with this material"),
    };
    let repeated: Vec<String> = game.repeated_positions().iter().map(ToString::to_string).collect();
    if !repeated.is_empty() {
        history += &format!(", where {} would draw by standing a third time", repeated.join(" or "));
    }
    let rules = if rules == DrawRules::Official { "" } else { ", with no move limits" };
    format!("{} to move: {position}{history}{rules}", position.side())
}

pub fn result(side: Color, result: Proved) -> String {
    match result {
        Proved::Win => format!("{side} wins"),
        Proved::Draw => "a draw".into(),
        Proved::Loss => format!("{side} loses"),
    }
}

/// A number with as many figures as a reader needs.
pub fn count(number: f64) -> String {
    let scales = [(1e12, "trillion"), (1e9, "billion"), (1e6, "million")];
    match scales.into_iter().find(|&(scale, _)| number >= scale) {
        _ if number >= 1e15 => format!("{number:.0e}"),
        Some((scale, name)) => format!("{:.1} {name}", number / scale),
        None => format!("{number:.0}"),
    }
}

pub fn progress(case: &Case, share: Option<&Share>, nodes: u64) -> String {
    let (inquiry, nodes) = (&case.inquiry, count(nodes as f64));
    match (share, inquiry.result()) {
        (Some(share), _) => format!("{nodes} nodes; {}", tally(share)),
        (None, None) => format!("{nodes} nodes; {}", outlook(inquiry)),
        (None, Some(result)) => {
            let open = case.moves().filter(|(_, result)| result.is_none()).count();
            format!("{nodes} nodes; a {result}; moves still open: {}", open + case.duals().filter(|it| !it.1).count())
        }
    }
}

fn tally(share: &Share) -> String {
    let (proved, all) = share.tally();
    format!("{proved} of this share's {all} jobs are proved")
}

fn outlook(inquiry: &Inquiry) -> String {
    let held = Color::ALL.into_iter().find(|&side| inquiry.holds(side)).map(|side| format!("{side} draws at least; "));
    let guess = inquiry.outlook().map_or("no proof is in sight".into(), |(result, nodes)| {
        format!("a {result} looks nearest, at a guess {} nodes away", count(nodes))
    });
    held.unwrap_or_default() + &guess
}

pub fn report(case: &Case, share: Option<&Share>, rules: DrawRules, nodes: u64, elapsed: Duration) -> String {
    let (inquiry, game) = (&case.inquiry, case.inquiry.game());
    let name = |mv| move_text(game.position(), mv);
    let verdict = match (game.outcome_under(rules), inquiry.result(), share) {
        (Some(Outcome::Win(winner)), ..) => format!("The game is over: {winner} has won"),
        (Some(Outcome::Draw(reason)), ..) => format!("The game is drawn: {reason}"),
        (None, Some(proved), _) => {
            let best = case.best_move().map(|mv| format!(", by {}", name(mv)));
            format!("Proved: {}{}", result(game.position().side(), proved), best.unwrap_or_default())
        }
        (None, None, Some(share)) => format!("Unknown until the shares are merged: {}", tally(share)),
        (None, None, None) => format!("Unknown: {}", outlook(inquiry)),
    };
    let mut lines = vec![subject(game, rules), format!("{verdict}.")];
    lines.push(format!("{} nodes in {:.2} s", count(nodes as f64), elapsed.as_secs_f64()));
    let mut moves: Vec<_> = case.moves().collect();
    moves.sort_by_key(|(_, result)| {
        [Some(Proved::Win), Some(Proved::Draw), None].iter().position(|it| it == result).unwrap_or(3)
    });
    lines.extend((!moves.is_empty()).then(String::new));
    let row = |(mv, result): (_, Option<Proved>)| {
        format!("{:<12} {}", name(mv), result.map_or("unknown".into(), |it| it.to_string()))
    };
    lines.extend(moves.into_iter().map(row));
    lines.extend(solution(case));
    lines.join("\n") + "\n"
}

/// The duals in a list, and then the PDN.
fn solution(case: &Case) -> Vec<String> {
    let Some(record) = case.solution() else { return Vec::new() };
    let played = record.game();
    let name = |Rival { ply, mv }| numbered_line(&played.positions()[ply], record.move_number(ply), &[mv]);
    let list = |wins: bool| case.duals().filter(|it| it.1 == wins).map(|it| name(it.0)).collect::<Vec<_>>().join(", ");
    let mut lines = vec![String::new()];
    match (list(true), list(false)) {
        (duals, open) if duals.is_empty() && open.is_empty() => lines.push("The main line has no dual.".into()),
        (duals, open) => {
            let labelled = [("Duals", duals), ("Not settled", open)].into_iter().filter(|(_, list)| !list.is_empty());
            lines.extend(labelled.map(|(label, list)| format!("{label}: {list}")));
        }
    }
    lines.extend([String::new(), record.to_string().trim_end().into()]);
    lines
}
