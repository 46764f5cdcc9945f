//! From the floating-point model to the engine's integers, and back.

use std::array::from_fn;

use super::{FloatMoves, FloatSlab, Model, SECOND_ONE};
use crate::eval::network::*;

const UNIT_ONE: f32 = HIDDEN_ONE as f32;
const THIRD_ONE: f32 = (1 << THIRD_SHIFT) as f32;
const OUTPUT_ONE: f32 = (100 << OUTPUT_SHIFT) as f32;

/// Half a unit in each bias makes the shift after it round to the nearest.
const fn half(shift: u32) -> i32 {
    1 << (shift - 1)
}

impl Model {
    pub fn quantise(&self) -> Stage {
        let scale = |value: f32, one: f32| (value * one).round() as i32;
        let sums = |weights: &[f32; SLAB]| Sums(weights.map(|weight| scale(weight, FIRST_ONE.into()) as i16));
        let slab = |slab: &FloatSlab| Slab {
            bias: sums(&slab.bias),
            weights: slab.weights.each_ref().map(sums),
            second: slab.second.map(|row| row.map(|weight| scale(weight, SECOND_ONE) as i8)),
        };
        let head = &self.head;
        let head = Head {
            second_bias: head.second_bias.map(|bias| scale(bias, PRODUCT_ONE * SECOND_ONE) + half(SECOND_SHIFT)),
            third: from_fn(|pair| {
                from_fn(|output| from_fn(|n| scale(head.third[2 * pair + n][output], THIRD_ONE) as i16))
            }),
            third_bias: head.third_bias.map(|bias| scale(bias, UNIT_ONE * THIRD_ONE) + half(THIRD_SHIFT)),
            output: head.output.map(|row| row.map(|weight| scale(weight, OUTPUT_ONE / UNIT_ONE) as i16)),
            output_bias: from_fn(|output| scale(head.output_bias[output], OUTPUT_ONE) + half(OUTPUT_SHIFT)),
        };
        let mut stage = Stage::new(self.slabs.iter().map(slab).collect(), head);
        *stage.moves = self.moves.quantise();
        stage
    }

    /// Takes over the weights of `stage`. Any further slabs keep their first layer and start silent.
    pub fn adopt(&mut self, stage: &Stage) {
        self.slabs.iter_mut().for_each(|slab| slab.second = [[0.0; _]; _]);
        let sums = |sums: &Sums| sums.0.map(|weight| f32::from(weight) / f32::from(FIRST_ONE));
        for (own, slab) in self.slabs.iter_mut().zip(&stage.slabs) {
            *own = FloatSlab {
                bias: sums(&slab.bias),
                weights: slab.weights.each_ref().map(sums),
                second: slab.second.map(|row| row.map(|weight| f32::from(weight) / SECOND_ONE)),
            };
        }
        self.moves = FloatMoves::new(&stage.moves);
        let bias = |bias: i32, shift: u32, one: f32| (bias as f32 - half(shift) as f32) / one;
        let (own, head) = (&mut self.head, &stage.head);
        own.second_bias = head.second_bias.map(|it| bias(it, SECOND_SHIFT, PRODUCT_ONE * SECOND_ONE));
        own.third = from_fn(|input| from_fn(|output| f32::from(head.third[input / 2][output][input % 2]) / THIRD_ONE));
        own.third_bias = head.third_bias.map(|it| bias(it, THIRD_SHIFT, UNIT_ONE * THIRD_ONE));
        own.output = head.output.map(|row| row.map(|weight| f32::from(weight) * UNIT_ONE / OUTPUT_ONE));
        own.output_bias[..OUTPUTS].copy_from_slice(&head.output_bias.map(|it| bias(it, OUTPUT_SHIFT, OUTPUT_ONE)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Evaluator;
    use crate::search::bench_positions;
    use crate::train::random_stream;

    #[test]
    fn a_wider_model_that_adopts_a_network_scores_as_it_does() {
        let network = Network::built_in();
        for slabs in network.width() / SLAB..=MAX_SLABS {
            let stages = network.stages.each_ref().map(|stage| {
                let mut model = Model::random(slabs, &mut random_stream(1, 0));
                model.adopt(stage);
                model.quantise()
            });
            let mut original = Evaluator::new(network.clone());
            for mut copy in
                Evaluator::for_each_instruction_set(Network { stages, windows: network.windows.clone() }.into())
            {
                assert!(bench_positions().all(|board| copy.appraise(&board) == original.appraise(&board)));
            }
        }
    }
}
