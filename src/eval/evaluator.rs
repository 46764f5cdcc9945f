//! Running a network over the positions of a search.

use std::sync::Arc;

use super::kernel::{FirstLayers, Kernel};
use super::network::Network;
use crate::rules::Board;

/// No evaluation is further from zero than this, in hundredths of a man.
pub const MAX_EVALUATION: i32 = 3000;

/// Evaluates boards with a network. Each search thread has its own.
pub struct Evaluator {
    network: Arc<Network>,
    kernel: Kernel,
    first_layers: FirstLayers,
}

impl Evaluator {
    /// An evaluator that uses the fastest instructions that this processor has.
    pub fn new(network: Arc<Network>) -> Self {
        Self::for_each_instruction_set(network).next().expect("the portable kernel runs anywhere")
    }

    /// An evaluator for each instruction set that this processor has, from the fastest to plain
    /// Rust. Their results are the same.
    pub fn for_each_instruction_set(network: Arc<Network>) -> impl Iterator<Item = Self> {
        Kernel::available().map(move |kernel| Self {
            first_layers: FirstLayers::new(&network),
            network: network.clone(),
            kernel,
        })
    }

    /// The name of the instruction set in use.
    pub fn instruction_set(&self) -> &'static str {
        self.kernel.name
    }

    /// The worth of `board` for the side to move, in hundredths of a man. It means little while a
    /// capture is compulsory.
    #[inline]
    pub fn evaluate(&mut self, board: &Board) -> i32 {
        // SAFETY: the kernel is one of those available.
        let score = unsafe { (self.kernel.evaluate)(&self.network, &mut self.first_layers, board) };
        score.clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }
}
