//! Learning from games: why a move wins, hints, reviews and puzzles. Each is a [`Task`](crate::engine::study::Task).

mod commentary;
mod fairness;
mod hint;
mod judge;
mod main_line;
mod maker;
mod puzzle;
mod remark;
mod review;
#[cfg(test)]
mod tests;

pub(crate) use commentary::{Commentary, Credit};
pub(crate) use fairness::gives_away;
pub(crate) use hint::{Hint, HintSearch};
pub(crate) use judge::{Judge, Verdict};
pub(crate) use main_line::{MainLine, Purpose, Step};
pub(crate) use maker::Maker;
pub(crate) use puzzle::{Puzzle, next_length};
pub(crate) use remark::Remark;
pub(crate) use review::{Fault, Judgement, Retry, Review};
