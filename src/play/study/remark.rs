//! What a review says and offers at each position of its game, in every front end.

use serde::Serialize;

use super::{Fault, Judgement, Retry, Review};
use crate::board::counted;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Remark {
    /// What the last move threw away, or else what the position is worth. It has no full stop.
    pub words: String,
    /// `??` or `?`, if the last move was a mistake.
    pub sign: Option<&'static str>,
    pub onward: Option<Onward>,
    pub retry: Option<Retry>,
    /// What trying again from here would do, or why it cannot be done.
    pub terms: String,
}

/// The way to another mistake, or if none is proved, to the turning point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Onward {
    /// The number of moves made once it is.
    pub made: usize,
    pub title: &'static str,
}

impl Review {
    /// For the start, and the position after each move.
    pub fn remarks(&self) -> Vec<Remark> {
        let mistakes = self.mistakes();
        (0..=self.moves().len()).map(|made| self.remark(made, &mistakes)).collect()
    }

    fn remark(&self, made: usize, mistakes: &[usize]) -> Remark {
        let name = |cell| self.position(0).shape().cell_name(cell);
        let (words, sign) = match made.checked_sub(1).map(|last| self.judgement(last)) {
            Some(Judgement::Mistake { threw_away: Fault::Win, better }) => {
                (format!("Threw away a win. {} wins", name(better)), Some("??"))
            }
            Some(Judgement::Mistake { threw_away: Fault::Draw, better }) => {
                (format!("Threw away a draw. {} holds", name(better)), Some("?"))
            }
            Some(_) if self.is_turning_point(made - 1) => ("This move loses. No other is proved to hold".into(), None),
            _ if made == self.moves().len() && self.is_of_a_finished_game() => (counted(made, "move"), None),
            _ => {
                let whom = self.player().map_or_else(|| self.sides()[0].to_string(), |_| "you".into());
                (format!("For {whom}: {}", self.own_worth(made)), None)
            }
        };
        let retry = self.retry(made);
        let terms = match &retry {
            Some(Retry { moves, side, opponent }) => {
                let undone = (*moves < made).then(|| format!(", without {}", name(self.moves()[*moves])));
                format!("Try again as {side} against {opponent}{}.", undone.unwrap_or_default())
            }
            None => "It is over here. To try again, step back.".into(),
        };
        Remark { words, sign, onward: self.onward(made, mistakes), retry, terms }
    }

    /// From a mistake, the next in their order. From elsewhere, the player's own, if there are any.
    fn onward(&self, from: usize, mistakes: &[usize]) -> Option<Onward> {
        if mistakes.is_empty() {
            let made = (1..=self.moves().len()).rfind(|made| self.is_turning_point(made - 1))?;
            return (made != from).then_some(Onward { made, title: "Turning point" });
        }
        let is_own = |made: usize| self.player().is_none_or(|side| self.mover(made - 1) == side);
        let made = match mistakes.iter().position(|&made| made == from) {
            Some(place) => Some(mistakes[(place + 1) % mistakes.len()]).filter(|&made| made != from)?,
            None => {
                let first = *mistakes.first()?;
                mistakes.iter().copied().find(|&made| made > from && is_own(made) == is_own(first)).unwrap_or(first)
            }
        };
        let title = match (is_own(made), made > from) {
            (true, true) => "Next mistake",
            (true, false) => "First mistake",
            (false, _) => "Their mistake",
        };
        Some(Onward { made, title })
    }
}
