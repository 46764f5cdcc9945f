//! One step of a proof on several threads. They share the table, and split up among the opponent's replies.

use super::crowd::Crowd;
use super::guide::Estimator;
use super::prover::{Prover, Task};
use super::state::State;
use crate::search::STACK_BYTES;

/// A shorter step is over before another thread has started.
pub(super) const LEAST_NODES: u64 = 10_000;

/// Gives each estimator a thread and about `nodes`. Returns the cost of `state`, and the nodes of all.
pub(super) fn prove(task: Task<'_>, estimators: &mut [Estimator], state: &State, nodes: u64) -> (f32, u64) {
    let crowd = Crowd::new();
    let work = |estimator: &mut Estimator| {
        let mut prover = Prover::new(Task { crowd: Some(&crowd), ..task }, estimator, nodes);
        let cost = prover.prove(state, f32::INFINITY);
        crowd.dismiss();
        (cost, prover.nodes)
    };
    let (own, others) = estimators.split_first_mut().expect("there is at least one thread");
    std::thread::scope(|scope| {
        let start = |estimator| {
            let thread = std::thread::Builder::new().name("prover".into()).stack_size(STACK_BYTES);
            thread.spawn_scoped(scope, || work(estimator))
        };
        // The work of a thread that cannot be had falls to the others.
        let helpers: Vec<_> = others.iter_mut().map(start).filter_map(Result::ok).collect();
        let first = work(own);
        let rest = helpers.into_iter().map(|helper| helper.join().expect("a prover does not panic"));
        rest.fold(first, |(least, all), (cost, nodes)| (least.min(cost), all + nodes))
    })
}
