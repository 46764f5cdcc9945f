//! A proof that passes the checker agrees with the tables, and no file of work upsets the solver.
#![no_main]

use shashki::proof::{Inquiry, Proof, Solver};
use shashki::search::Interrupt;
use shashki::tablebase::Tablebase;
use shashki_fuzz::{after_questions, sealed};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let _ = Proof::read(input);
    // The heading, a line break, and the words.
    let (heading, words) = input.split_at(input.iter().position(|&byte| byte == b'\n').unwrap_or(input.len()));
    let words = words.get(1..).unwrap_or_default();
    let file =
        |magic| [sealed(magic, heading), if words.is_empty() { Vec::new() } else { sealed(magic, words) }].concat();
    let Ok(proof) = Proof::read(&file(b"SHASHPRF")[..]) else { return };
    let (mut solver, mut inquiry) = (Solver::new(1).unwrap(), Inquiry::new(&proof.game, proof.draw_rules));
    if proof.check(&Tablebase::none(), &Interrupt::default()).is_ok() {
        solver.advance(&mut inquiry, 1000, &after_questions(1000));
        assert!(inquiry.result().is_none_or(|result| result == proof.result));
    }
    solver.take_up(&inquiry, &file(b"SHASHWRK")[..]).unwrap();
    solver.advance(&mut inquiry, 1000, &after_questions(1000));
});
