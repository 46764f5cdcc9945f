//! Checking proofs.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde_json::json;
use shashki::proof::{Proof, ProofFault};
use shashki::search::Interrupt;
use shashki::tablebase::Tablebase;

use super::{Args, describe};
use crate::cli::process::cores;
use crate::cli::{files, tablebase};

pub fn run(args: &Args, path: &Path) -> Result<()> {
    let read = || anyhow::Ok(Proof::read(files::open(path)?)?);
    let proof = read().with_context(|| format!("cannot read {}", path.display()))?;
    let tables = tablebase::open(args.tablebase_path.as_deref())?;
    match confirm(args, &proof, &tables, &Interrupt::default())? {
        Ok(()) => {}
        Err(ProofFault::Gap(position)) if position.occupied().count() <= proof.table_pieces => bail!(
            "{} is not confirmed: it was made with tables of {} pieces, and those at hand do not settle {position}; \
             run `shashki tablebase generate`, or give --tablebase-path",
            path.display(),
            proof.table_pieces,
        ),
        Err(fault) => bail!("{} does not hold: {fault}", path.display()),
    }
    let (position, rules) = (proof.game.position(), proof.draw_rules);
    let text = if args.json {
        let (fen, draw_rules) = (position.to_string(), rules.to_string());
        let counters = proof.game.counters();
        let repeated: Vec<String> = proof.game.repeated_positions().iter().map(ToString::to_string).collect();
        json!({"result": proof.result, "fen": fen, "king_plies": counters.king_plies,
            "material_plies": counters.material_plies, "repeated": repeated, "draw_rules": draw_rules,
            "positions": proof.size()})
        .to_string()
    } else {
        let (subject, result) =
            (describe::subject(&proof.game, rules), describe::result(position.side(), proof.result));
        format!("{subject}\nThe proof holds: {result}. It has moves for {} positions.", proof.size())
    };
    Ok(writeln!(std::io::stdout(), "{text}")?)
}

/// Checks `proof` on the threads that were asked for.
pub fn confirm(
    args: &Args,
    proof: &Proof,
    tables: &Tablebase,
    interrupt: &Interrupt,
) -> Result<Result<(), ProofFault>> {
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(args.threads.unwrap_or_else(cores).clamp(1, cores())).build()?;
    let outcome = pool.install(|| proof.check(tables, interrupt));
    tablebase::warn(tables.take_damage());
    Ok(outcome)
}
