//! Version 3 of a proof, for first-line without gravity: that one side cannot win, or that neither can.
//!
//! Each step says that a small game is held, and rests only on earlier steps. `docs/proofs.md` has the rules.

mod check;
mod extract;
mod members;
#[cfg(test)]
mod tests;
mod text;
mod writer;

pub use extract::extract;
pub use text::verify;
pub use writer::Written;
