//! Generates the endgame tables that are built into the program, with the library's own solver.

#[path = "src"]
#[allow(dead_code, unused_imports, reason = "only the generator is used here")]
mod library {
    pub mod rules;
    pub mod storage;
    pub mod tablebase {
        mod cell;
        pub mod generate;
        mod grid;
        pub mod material;
        mod packing;
        mod solver;
        mod summary;
        mod table;
        mod wdl;
    }
}

use std::fmt::Write;
use std::path::PathBuf;

use library::tablebase::{generate::generate, material::BUILT_IN_PIECES};
use library::{rules, storage};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(std::env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);
    let folder = out.join("tables");
    // Files from an earlier build would be taken for finished work.
    if folder.exists() {
        std::fs::remove_dir_all(&folder)?;
    }
    generate(&folder, BUILT_IN_PIECES, |_, _| {})?;

    let mut names = folder.read_dir()?.map(|entry| Ok(entry?.file_name())).collect::<std::io::Result<Vec<_>>>()?;
    names.sort();
    let mut list = String::new();
    for name in names.iter().map(|name| name.display()) {
        writeln!(list, r#"("{name}", include_bytes!(concat!(env!("OUT_DIR"), "/tables/{name}"))),"#)?;
    }
    Ok(std::fs::write(out.join("built_in_tables.rs"), format!("[{list}]"))?)
}
