//! Training positions that are taken in are real ones, and can be worked with.
#![no_main]

use shashki::eval::{Evaluator, Network};
use shashki::rules::Position;
use shashki::train::{samples_from_bytes, worth_of_a_man};
use shashki_fuzz::{content, sealed_as};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let _ = samples_from_bytes(file);
    let read = |version| samples_from_bytes(&sealed_as(version, b"SHASHPOS", content(file))).unwrap_or_default();
    let samples = [1, 2].map(read).concat();
    for position in samples.iter().map(|sample| Position::from(sample.board())) {
        assert_eq!(position.to_string().parse(), Ok(position));
    }
    worth_of_a_man(&samples, &mut Evaluator::new(Network::built_in()));
});
