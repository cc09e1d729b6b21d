//! The flow of a game as a pure step: a state and an intent in, a state and effects out.

mod correspondence;
mod cube;
mod forfeit;
pub(crate) mod friend;
mod game;
mod intent;
mod ladder;
mod learner;
mod progress;
mod record;
mod seat;
mod sequel;
mod series;
pub(crate) mod study;
#[cfg(test)]
mod tests;

pub(crate) use correspondence::Letter;
pub(crate) use cube::{
    CubeAction, CubeRefusal, Expected, Finish, Guide, GuideKind, GuideNote, GuideStage, Mat, Moment, PageId,
    PasteError, Pasted, Practice, SolveTime, Timer, Times, is_heading,
};
pub(crate) use forfeit::Forfeit;
pub(crate) use game::{Game, GameId, MatchResult, Origin, Source};
pub(crate) use intent::{Action, Effect, Intent, Refusal};
pub(crate) use ladder::Rung;
pub(crate) use learner::{Cause, Lesson, TOO_FEW, TOO_MANY, Teaching};
pub(crate) use progress::{Facts, Progress};
pub(crate) use record::{FRIEND, PERSON, Record, result_text};
pub(crate) use seat::{Computer, Seat, Visitor};
pub(crate) use sequel::{Offer, Sequel};
pub(crate) use series::{Mode, Score, Setup, Starter};
