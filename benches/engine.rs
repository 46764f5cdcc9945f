//! The speed of the move generator, the evaluation, table probes and the search.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use shashki::eval::{Evaluator, Network};
use shashki::rules::{Game, Position, perft};
use shashki::search::{Limits, Searcher, bench_positions};
use shashki::tablebase::Tablebase;

/// The leaves of a small tree, in the order in which a search would meet them.
fn leaves(position: Position, depth: u32) -> Vec<Position> {
    match depth {
        0 => vec![position],
        _ => position.legal_moves().into_iter().flat_map(|mv| leaves(position.play(mv), depth - 1)).collect(),
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut measure = |name: &str, elements: usize, work: &mut dyn FnMut() -> i64| {
        criterion
            .benchmark_group(name)
            .throughput(Throughput::Elements(elements as u64))
            .bench_function("one thread", |bencher| bencher.iter(&mut *work));
    };

    measure("perft", perft(&Position::start(), 8) as usize, &mut || perft(black_box(&Position::start()), 8) as i64);

    let boards: Vec<Position> = bench_positions().flat_map(|position| leaves(position, 3)).collect();
    for mut evaluator in Evaluator::for_each_instruction_set(Network::built_in()) {
        let name = format!("{} evaluation", evaluator.instruction_set());
        measure(&name, boards.len(), &mut || boards.iter().map(|board| i64::from(evaluator.evaluate(board))).sum());
    }

    let (tables, endings) = (Tablebase::built_in(), leaves("W:WKa3,c1,Ke1:BKb8".parse().expect("a valid FEN"), 3));
    measure("table probe", endings.len(), &mut || {
        endings.iter().filter_map(|board| tables.probe(board)).count() as i64
    });

    let mut searcher = Searcher::new(4).expect("4 MiB can be had");
    measure("search", 500_000, &mut || {
        searcher.clear();
        searcher.search(&Game::default(), &Limits::nodes(500_000)).score().0.into()
    });
    criterion.final_summary();
}
