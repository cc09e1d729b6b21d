//! Proof numbers, and their first estimates. They steer the search, and only a zero is a fact.

use super::role::Role;
use crate::engine::search::bits::Set;
use crate::engine::search::grid::State;
use crate::engine::search::heads::Outputs;
use crate::engine::search::width::{Width, step};

/// The work that is thought to be left in proving that the mover succeeds, and in proving that it fails.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ProofNumbers {
    pub succeed: f32,
    pub fail: f32,
}

/// The network's costs are taken to differ a little less than it would have it.
const TRUST: f32 = 0.9;

/// For the boards that have no network: `least + 2^(weights · features)`. The features are 1, the attacker's live lines
/// that need two, three and four pieces, the defender's that need two and three, and the free cells.
struct Guess {
    least: f32,
    weights: [f32; 7],
}

// Tuned by stochastic descent (SPSA) on the time to solve 500 generated 4x4x4 positions.
const ATTACKER_SUCCEEDS: Guess = Guess { least: 1.65, weights: [9.74, -1.206, -0.232, -0.069, 1.188, -0.006, 0.047] };
const ATTACKER_FAILS: Guess = Guess { least: 0.53, weights: [-8.91, 0.994, 0.261, 0.157, -0.009, 0.148, 0.025] };
const DEFENDER_SUCCEEDS: Guess = Guess { least: 0.62, weights: [-6.59, 0.502, 0.075, 0.126, -0.101, 0.03, 0.03] };
const DEFENDER_FAILS: Guess = Guess { least: 0.53, weights: [22.24, -2.296, -0.53, -0.04, 1.73, 0.187, -0.066] };

impl Guess {
    #[inline(always)]
    fn at(&self, features: &[f32; 7]) -> f32 {
        let exponent: f32 = self.weights.iter().zip(features).map(|(weight, feature)| weight * feature).sum();
        self.least + power_of_two(exponent)
    }
}

/// Writing the exponent straight into the bits is within 7%, fast, and the same on every machine.
#[inline(always)]
fn power_of_two(exponent: f32) -> f32 {
    f32::from_bits(((exponent.clamp(-20.0, 40.0) + 127.0) * 8_388_608.0) as i32 as u32)
}

impl ProofNumbers {
    pub const SUCCESS: ProofNumbers = ProofNumbers { succeed: 0.0, fail: f32::INFINITY };
    pub const FAILURE: ProofNumbers = ProofNumbers { succeed: f32::INFINITY, fail: 0.0 };
    pub const NO_LIMIT: ProofNumbers = ProofNumbers { succeed: f32::INFINITY, fail: f32::INFINITY };

    /// `scale` shrinks the counts of a large board to the range in which the guesses were tuned.
    #[inline(always)]
    pub fn estimate<W: Width>(state: &State<W>, role: Role, scale: f32) -> ProofNumbers {
        step!({
            let (attacker, defender, succeeds, fails) = match role {
                Role::Attacker => (&state.mover, &state.waiter, &ATTACKER_SUCCEEDS, &ATTACKER_FAILS),
                Role::Defender => (&state.waiter, &state.mover, &DEFENDER_SUCCEEDS, &DEFENDER_FAILS),
            };
            let features = [
                1.0,
                attacker.needing(2).count() as f32,
                attacker.needing(3).count() as f32 * scale,
                attacker.needing(4).count() as f32 * scale * scale,
                defender.needing(2).count() as f32,
                defender.needing(3).count() as f32 * scale,
                state.free.count() as f32 * scale * scale,
            ];
            ProofNumbers { succeed: succeeds.at(&features), fail: fails.at(&features) }
        })
    }

    /// From the outputs of the network for 4x4x4.
    #[inline(always)]
    pub fn foreseen([odds, success, failure]: Outputs) -> ProofNumbers {
        ProofNumbers::of_costs([odds, success * TRUST, failure * TRUST])
    }

    /// Each is the cost of a result divided by its chance, since an unlikely proof takes many tries to come on.
    #[inline(always)]
    pub fn of_costs([odds, success, failure]: Outputs) -> ProofNumbers {
        ProofNumbers {
            succeed: power_of_two(success) * (1.0 + power_of_two(-odds)),
            fail: power_of_two(failure) * (1.0 + power_of_two(odds)),
        }
    }

    pub fn is_settled(self) -> bool {
        self.succeed == 0.0 || self.fail == 0.0
    }

    #[inline(always)]
    pub fn reach(self, limit: ProofNumbers) -> bool {
        self.succeed >= limit.succeed || self.fail >= limit.fail
    }

    /// The same facts for the same side, or else for the other.
    #[inline(always)]
    pub fn seen_by(self, same_side: bool) -> ProofNumbers {
        if same_side { self } else { ProofNumbers { succeed: self.fail, fail: self.succeed } }
    }

    pub fn pack(self) -> u64 {
        u64::from(self.succeed.to_bits()) << 32 | u64::from(self.fail.to_bits())
    }

    pub fn unpack(word: u64) -> ProofNumbers {
        ProofNumbers { succeed: f32::from_bits((word >> 32) as u32), fail: f32::from_bits(word as u32) }
    }
}
