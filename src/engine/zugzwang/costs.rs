//! The first proof numbers of a position under first-line with gravity.

use super::game::Board;
use super::network::{Changes, INPUT_WORDS, Inputs, Network, Sums};
use crate::engine::first_line::proof_numbers::ProofNumbers;
use crate::engine::search::bits::Set;
use crate::engine::search::grid::Camp;
use crate::engine::search::heads::Outputs;
use crate::engine::search::width::{Width, step};

/// The network is trusted a little less than it would have it: its odds, and its costs.
const TRUST: [f32; 2] = [0.7, 0.9];

pub struct Costs<'a> {
    network: Option<&'a Network>,
    parent: (Inputs, Sums),
    changes: Changes,
}

impl<'a> Costs<'a> {
    /// The network is for Score Four alone. Without it, costs come from counts of lines.
    pub fn new(network: Option<&'a Network>) -> Self {
        Costs { network, parent: ([0; INPUT_WORDS], Sums::default()), changes: [0; _] }
    }

    #[inline(always)]
    fn network<W: Width>(&self) -> Option<&'a Network> {
        if const { W::IS_SMALL } { self.network } else { None }
    }

    /// Makes it quick to estimate the positions that follow this one.
    #[inline(always)]
    pub fn set_parent<W: Width>(&mut self, board: &Board<W>) {
        if let Some(network) = self.network::<W>() {
            let inputs = network.crossings.inputs(board).0;
            self.parent = (inputs, network.sums(&inputs, &self.parent, &mut self.changes));
        }
    }

    #[inline(always)]
    pub fn estimate<W: Width>(&mut self, board: &Board<W>) -> ProofNumbers {
        ProofNumbers::of_costs(match self.network::<W>() {
            Some(network) => {
                let (inputs, starter_moves) = network.crossings.inputs(board);
                let [odds, win, loss] =
                    network.outputs(&network.sums(&inputs, &self.parent, &mut self.changes), starter_moves);
                [odds * TRUST[0], win * TRUST[1], loss * TRUST[1]]
            }
            None => Costs::count_lines(board),
        })
    }

    /// The weights are rough guesses.
    #[inline(always)]
    fn count_lines<W: Width>(board: &Board<W>) -> Outputs {
        step!({
            let state = &board.state;
            let worth = |camp: &Camp<W>, completes: W::Cells| {
                completes.count() as f32 + 0.6 * camp.needing(2).count() as f32 + 0.2 * camp.needing(3).count() as f32
            };
            let lead = worth(&state.mover, board.mover_completes) - worth(&state.waiter, board.waiter_completes);
            let size = 0.1 * (state.free.count() as f32).min(64.0);
            [lead + 1.0, size - 0.3 * lead, size + 0.3 * lead + 2.0]
        })
    }
}
