//! A network that is taken in gives the same values with every instruction set, whatever its weights.
#![no_main]

use std::sync::Arc;

use shashki::eval::{Evaluator, Network};
use shashki::search::bench_positions;
use shashki_fuzz::{content, sealed, sealed_as};

const STAGES: usize = 12;
const HEAD_BYTES: usize = 1420;
const SLAB_BYTES: usize = 34_048;
const MOVES_BYTES: usize = 6336;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let _ = (Network::from_bytes(file), Network::from_bytes(&sealed(b"SHASHNET", content(file))));
    let before_patterns = [&[1][..], &vec![0; STAGES * (HEAD_BYTES + SLAB_BYTES + MOVES_BYTES)]].concat();
    let _ = Network::from_bytes(&sealed_as(2, b"SHASHNET", &[&before_patterns, file].concat()));
    // Only a few lengths are networks, so the input is repeated to fill one.
    let Some((slabs, weights)) = file.split_first().filter(|(_, weights)| !weights.is_empty()) else { return };
    let length = STAGES * (HEAD_BYTES + usize::from(slabs % 2) * SLAB_BYTES);
    let weights = &weights.repeat(length.div_ceil(weights.len()))[..length];
    let network = match Network::from_bytes(&sealed(b"SHASHNET", weights)) {
        Ok(network) => Arc::new(network),
        Err(error) => return assert!(error.to_string().contains("out of range"), "{error}"),
    };
    let mut evaluators: Vec<Evaluator> = Evaluator::for_each_instruction_set(network).collect();
    for position in bench_positions() {
        let values: Vec<_> = evaluators.iter_mut().map(|evaluator| evaluator.appraise(&position)).collect();
        assert!(values.iter().all(|value| *value == values[0]), "{values:?}");
    }
});
