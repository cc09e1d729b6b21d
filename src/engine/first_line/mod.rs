//! The searches for `Rules::FIRST_LINE`, and for no other rules.
//!
//! They rest on three facts: a threat must be blocked at once, any free cell may be played, and a piece never harms its
//! owner, so that to pass is never better than to move.
//!
//! Proof-number search over sequences of threats is how Victor Allis solved 4x4x4, after Oren Patashnik's first solution.

pub mod annealing;
pub mod breaker;
pub mod chains;
pub mod fit;
pub mod hold;
pub mod lessons;
pub mod network;
pub mod pairing;
pub mod paving;
pub mod proof_numbers;
pub mod prover;
pub mod quickest;
pub mod race;
pub mod role;
pub mod screen;
pub mod shortest;
pub mod shortlist;
pub mod siege;
pub mod value;
