use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use shashki::notation::Svg;

use super::files;
use super::position::PositionArgs;

/// Draw a position as an SVG picture
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Put Black at the bottom
    #[arg(long)]
    flip: bool,
    /// The width and height in pixels
    #[arg(long, default_value_t = 400, value_parser = clap::value_parser!(u32).range(1..))]
    size: u32,
    /// Where to write it [default: standard output]
    #[arg(long, short, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Replace OUT if it exists
    #[arg(long, requires = "output")]
    overwrite: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let picture = Svg { is_flipped: args.flip, size: args.size, ..Svg::new(*args.position.game()?.position()) };
    let Some(path) = &args.output else { return Ok(writeln!(std::io::stdout(), "{picture}")?) };
    let is_svg = path.extension().is_none_or(|ending| ending.eq_ignore_ascii_case("svg"));
    ensure!(is_svg, "{}: a diagram is written as SVG; end the name in .svg", path.display());
    Ok(files::claim(path, args.overwrite)?.replace(format!("{picture}\n").as_bytes())?)
}
