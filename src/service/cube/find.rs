//! The search for the shortest ways to a goal. It reports each answer as it comes.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use anyhow::{Context, Error};
use serde::{Deserialize, Serialize};

use crate::cube::Size;
use crate::cube::find::{Finder, Goal, News, Pattern, Question, TurnSet};
use crate::play::{Expected, Pasted};
use crate::service::{Found, Job, Lane, Reply};

const MOST_ANSWERS: usize = 12;

/// The seconds and the bytes of tables that a search may have. The owner may be on a phone.
fn allowance(is_owners: bool) -> (u64, usize) {
    if is_owners { (600, 300_000_000) } else { (20, 64_000_000) }
}

/// As it was typed. It is read by the work, so that the site's first download holds none of the search.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Query {
    /// With `?` for each that is ignored.
    stickers: String,
    aim: Aim,
    /// If it is blank, the usual ones.
    turns: String,
    adjusts: bool,
}

#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Aim {
    /// By its name.
    Goal(String),
    /// A state, or the turns that make it.
    Target(String),
}

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Findings {
    /// Shortest first, each with its length.
    answers: Vec<(String, usize)>,
    /// Every shorter answer has been given.
    length: usize,
    /// What it is busy with, as a headline.
    doing: String,
    ending: Option<Ending>,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Enough,
    NoMore,
    OutOfTime,
}

impl Query {
    pub fn into_job(self, is_owners: bool, tell: impl Fn(Reply, bool) + Send + 'static) -> Job {
        let (seconds, bytes) = allowance(is_owners);
        Job::of_one_step(Lane::Shortest, Duration::from_secs(seconds), move |effort| {
            let start: Pattern = self.stickers.parse()?;
            let (goal, turns) = (self.aim.read(start.size())?, self.turns(start.size())?);
            let question = Question { adjusts: self.adjusts, ..Question::new(start, goal, &turns) };
            let (mut found, mut last) = (Findings::default(), None);
            let flow = Finder::new(bytes).find(&question, &mut |news| {
                if last.as_ref() != Some(&news) {
                    match &news {
                        News::Answer(answer) => found.answers.push((answer.to_string(), answer.turns.0.len())),
                        News::Searching(length) => found.length = *length,
                        News::Checking | News::Building => {}
                    }
                    found.doing = news.doing();
                    last = Some(news);
                    // It may be long before the next change, so none is skipped.
                    tell(Reply::Find(found.clone()), true);
                }
                if found.answers.len() == MOST_ANSWERS || effort.is_spent() { Break(()) } else { Continue(()) }
            })?;
            found.ending = Some(match flow {
                Continue(()) => Ending::NoMore,
                Break(()) if found.answers.len() == MOST_ANSWERS => Ending::Enough,
                Break(()) => Ending::OutOfTime,
            });
            Ok(Found::Reply(Reply::Find(found)))
        })
    }

    fn turns(&self, size: Size) -> anyhow::Result<TurnSet> {
        if self.turns.trim().is_empty() {
            return Ok(TurnSet::usual(size));
        }
        TurnSet::parse(&self.turns, size).map_err(Error::msg).context("in the turns")
    }
}

impl Aim {
    fn read(&self, size: Size) -> anyhow::Result<Goal> {
        let target = |text: &str| match Pattern::is_meant_by(text) {
            true => anyhow::Ok(text.parse()?),
            false => Ok(Pattern::from(&Pasted::read(text, size, Expected::Turns)?.cube())),
        };
        match self {
            Aim::Goal(name) => name.parse().map_err(Error::msg),
            Aim::Target(text) => target(text).map(Goal::Target).context("in the target"),
        }
    }
}
