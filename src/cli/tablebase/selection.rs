//! Naming some of the slices on the command line.

use shashki::tablebase::{MAX_PIECES, Material};

/// The slices that one word names.
#[derive(Clone)]
pub struct Slices(pub Vec<Material>);

pub fn parse(word: &str) -> Result<Slices, String> {
    let has_sides =
        |slice: &Material| word.eq_ignore_ascii_case(&format!("{}v{}", slice.own.pieces(), slice.enemy.pieces()));
    let slices: Vec<Material> = Material::up_to(MAX_PIECES).into_iter().filter(has_sides).chain(word.parse()).collect();
    if slices.is_empty() {
        return Err(format!(
            "give the pieces a side such as 4v3, or a slice such as 2m1K-v-1m2K, of at most {MAX_PIECES} pieces"
        ));
    }
    Ok(Slices(slices))
}

pub fn all_of(words: &[Slices]) -> Vec<Material> {
    words.iter().flat_map(|slices| slices.0.iter().copied()).collect()
}

/// Says which tables `slices` are, with their successors.
pub fn describe(slices: &[Material]) -> String {
    let (slices, all) = (Material::with_successors(slices), Material::up_to(MAX_PIECES));
    let most = slices.last().map_or(0, |slice| slice.pieces());
    let whole = all.iter().find(|slice| !slices.contains(slice)).map_or(most, |missing| missing.pieces() - 1);
    let larger = slices.iter().filter(|slice| slice.pieces() > whole).count();
    match (whole, larger) {
        (_, 0) => format!("tables up to {whole} pieces"),
        (..2, _) => format!("{larger} slices of up to {most} pieces"),
        _ => format!("tables up to {whole} pieces and {larger} slices of up to {most}"),
    }
}
