//! Times of solves, kept with the page's.

use super::Screen;
use crate::play::{Finish, Times};

/// Minutes, seconds and tenths.
pub fn clock(millis: u32) -> String {
    let tenths = millis / 100;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

/// A saved time, with the hundredths that competitions count.
fn result(millis: u32) -> String {
    format!("{}{}", clock(millis), millis / 10 % 10)
}

impl Screen {
    /// What to say of a solve that has just ended: the figures that it leaves, or why its time is not saved.
    pub(super) fn solved_note(&self) -> Option<String> {
        let Times { best, average_of_five, .. } = self.desk.sitting.times;
        let figures = match (self.practice().finish?, &self.desk.sitting.unsaved) {
            (Finish::Timed, Some(cause)) => format!(" The time is not saved: {cause}."),
            (Finish::Timed, None) => {
                let average = average_of_five.map(|millis| format!(", average of five {}", result(millis)));
                format!(" Best {}{}.", result(best.unwrap_or(self.elapsed())), average.unwrap_or_default())
            }
            // The terminal has one clock, and its owner no quota.
            (Finish::Unranked | Finish::OtherClock | Finish::NoSpace, _) => String::new(),
        };
        Some(format!("Solved!{figures} Space scrambles it again."))
    }
}
