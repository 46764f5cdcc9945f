use std::io::Write;

use anyhow::{Result, anyhow};
use serde_json::json;
use shashki::notation::{diagram, line_text, move_text};
use shashki::rules::{DrawRules, Position};
use shashki::tablebase::{Judge, MAX_PIECES, Material, Tablebase};

use crate::cli::position::PositionArgs;

/// Give the verdict for a position and for each of its moves
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// The draw rules: "official", or "repetition" alone
    #[arg(long, default_value = "official")]
    draw_rules: DrawRules,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, tables: &Tablebase) -> Result<()> {
    let game = args.position.game()?;
    let position = game.position();
    let mut judge = Judge::new(tables, args.draw_rules);
    let verdict = judge.verdict(&game).ok_or_else(|| why_unknown(tables, position))?;
    let line = line_text(position, &judge.line(&game));
    super::warn(tables.take_damage());
    let mut out = std::io::stdout().lock();
    if args.json {
        let moves = verdict
            .moves
            .iter()
            .map(|it| json!({"move": move_text(position, it.mv), "result": it.wdl.to_string(), "plies": it.plies}));
        let moves: Vec<_> = moves.collect();
        let object =
            json!({"fen": position.to_string(), "result": verdict.wdl.to_string(), "moves": moves, "line": line});
        return Ok(writeln!(out, "{object}")?);
    }
    writeln!(out, "{}\n{} to move: {}", diagram(position), position.side(), verdict.wdl)?;
    for mv in &verdict.moves {
        let distance = mv.plies.map_or(String::new(), |plies| format!(" (progress at ply {plies})"));
        writeln!(out, "  {:<12} {}{distance}", move_text(position, mv.mv), mv.wdl)?;
    }
    if !line.is_empty() {
        writeln!(out, "Line: {}", line.join(" "))?;
    }
    Ok(())
}

fn why_unknown(tables: &Tablebase, position: &Position) -> anyhow::Error {
    let pieces = position.occupied().count();
    match (tables.take_damage(), Material::of(position)) {
        (Some(damage), _) => anyhow!("{}", damage.0[0]),
        (_, Some(slice)) => anyhow!(
            "a table is missing; build all with `shashki tablebase generate --pieces {pieces}`, \
             or those for this position with `--only {slice}`"
        ),
        _ if pieces > MAX_PIECES => anyhow!("the position has {pieces} pieces, and tables go up to {MAX_PIECES}"),
        _ if position.enemy().is_empty() => anyhow!("{} has no pieces, so the game is over", !position.side()),
        _ => anyhow!("{} has no pieces, so the game is over", position.side()),
    }
}
