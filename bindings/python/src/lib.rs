//! The native half of the Python package. `python/shashki/_native.pyi` has its types.

#![warn(clippy::disallowed_methods, clippy::print_stderr, clippy::print_stdout)]

mod arguments;
mod board;
mod errors;
mod job;
mod moves;
mod output;
mod player;
mod plies;
mod reader;
mod record;
mod solving;
mod values;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::Write;

    use pyo3::prelude::*;
    use shashki::rules::Square;

    #[pymodule_export]
    use crate::{
        board::Board,
        moves::Move,
        output::write_file,
        player::{Player, Stopper},
        reader::Reader,
        record::{Record, parse_result},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `shashki` command, and returns its exit status.
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        let status = py.detach(|| shashki::cli::main(arguments));
        // A Rust program does this as it ends, and Python knows nothing of this buffer.
        let _ = std::io::stdout().flush();
        status
    }

    /// The dark squares, in the order of their numbers.
    #[pyfunction]
    fn squares() -> Vec<String> {
        (1..).map_while(Square::from_number).map(|square| square.to_string()).collect()
    }

    /// The start of a report.
    #[pyfunction]
    fn report_head() -> String {
        shashki::review::report_head()
    }
}
