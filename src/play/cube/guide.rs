//! A solution, a lesson or an algorithm that is being followed. Its turns are the last of the cube's own.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::cube::{Algorithm, Sight, Size, Syllabus, Topic};
use crate::text;

/// It is stored as JSON, so a new field needs a default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Guide {
    pub kind: GuideKind,
    /// How many of the cube's turns come before it.
    pub base: usize,
    pub stages: Vec<GuideStage>,
    /// How many of the last turns that stand were not asked for. They are in no run, and go when they are taken back.
    #[serde(default)]
    pub strays: usize,
    /// Which of its own turns are the second quarters of half turns that were made in two. Each pair counts as one turn.
    #[serde(default)]
    pub second_quarters: Vec<usize>,
    /// That of a lesson.
    pub syllabus: Option<Syllabus>,
    /// The one stage that the cube was made to need.
    pub exercise: Option<Topic>,
    /// An algorithm as it was written.
    pub text: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum GuideKind {
    Solution,
    Lesson,
    PlayBack,
    Algorithm,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GuideStage {
    pub name: String,
    pub aim: String,
    /// The length of each run of turns that belong together, such as one of a lesson's algorithms.
    pub runs: Vec<u16>,
    /// One for each run, or none.
    #[serde(default)]
    pub notes: Vec<GuideNote>,
}

/// What is said during a run: a part of a lesson's step, or an algorithm's comment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GuideNote {
    pub title: String,
    pub words: String,
    pub sight: Option<Sight>,
}

/// Where in a guide a turn is.
pub struct GuidePlace<'a> {
    pub stage: usize,
    pub note: Option<&'a GuideNote>,
    pub opens_stage: bool,
    /// Among the cube's turns, as if there were no strays.
    pub run: Range<usize>,
}

impl Guide {
    /// The longest algorithm that is kept as it was written. Every snapshot and every saved turn carries it.
    pub const MOST_TEXT_BYTES: usize = 20_000;

    pub fn new(kind: GuideKind, stages: Vec<GuideStage>) -> Guide {
        let second_quarters = Vec::new();
        Guide { kind, base: 0, stages, strays: 0, second_quarters, syllabus: None, exercise: None, text: None }
    }

    /// `turns` are what the text comes to. Each of its lines is a run, unless they cannot be read one by one.
    pub fn of_algorithm(text: &str, turns: &Algorithm, size: Size) -> Guide {
        let text = (text.len() <= Guide::MOST_TEXT_BYTES).then_some(text);
        let lines = text.and_then(|text| commented_lines(text, turns, size));
        let (runs, notes) = lines.map_or((vec![turns.0.len() as u16], Vec::new()), |lines| lines.into_iter().unzip());
        let notes = if notes.iter().all(|note| note.words.is_empty()) { Vec::new() } else { notes };
        let stage = GuideStage { name: "Algorithm".into(), aim: String::new(), runs, notes };
        Guide { text: text.map(Into::into), ..Guide::new(GuideKind::Algorithm, vec![stage]) }
    }

    /// How many turns the cube holds, with those to come.
    pub fn end(&self) -> usize {
        let runs = self.stages.iter().flat_map(|stage| &stage.runs);
        runs.fold(self.base.saturating_add(self.strays), |end, &run| end.saturating_add(run.into()))
    }

    /// Makes room for the second quarter of the turn that comes after so many.
    pub(super) fn split_at(&mut self, made: usize) {
        let own = made - self.base;
        self.second_quarters.iter_mut().filter(|at| **at > own).for_each(|at| *at = at.saturating_add(1));
        self.second_quarters.push(own + 1);
        let mut end = self.base;
        for run in self.stages.iter_mut().flat_map(|stage| &mut stage.runs) {
            end += usize::from(*run);
            if made < end {
                *run += 1;
                break;
            }
        }
    }

    /// That of its own next turn, while so many of the cube's stand.
    pub fn place(&self, made: usize) -> Option<GuidePlace<'_>> {
        let mut end = self.base;
        for (stage, GuideStage { runs, notes, .. }) in self.stages.iter().enumerate() {
            for (number, &length) in runs.iter().enumerate() {
                let run = end..end + usize::from(length);
                if run.contains(&(made - self.strays)) {
                    return Some(GuidePlace { stage, note: notes.get(number), opens_stage: number == 0, run });
                }
                end = run.end;
            }
        }
        None
    }

    /// The stages just before this one that need no turn.
    pub fn skipped_before(&self, stage: usize) -> &[GuideStage] {
        let first = self.stages[..stage].iter().rposition(|stage| !stage.runs.is_empty()).map_or(0, |last| last + 1);
        &self.stages[first..stage]
    }
}

/// A comment on a line with no turns is about those that follow.
fn commented_lines(text: &str, turns: &Algorithm, size: Size) -> Option<Vec<(u16, GuideNote)>> {
    let (mut lines, mut comments, mut left) = (Vec::new(), Vec::new(), &turns.0[..]);
    for line in text::lines(text) {
        let (written, comment) = line.split_once("//").unwrap_or((line, ""));
        let Algorithm(turns) = Algorithm::parse(written, size).ok()?;
        left = left.strip_prefix(&turns[..])?;
        comments.extend(Some(comment.trim()).filter(|comment| !comment.is_empty()));
        if !turns.is_empty() {
            let words = text::printable(&std::mem::take(&mut comments).join(" · ")).into();
            lines.push((turns.len() as u16, GuideNote { title: String::new(), words, sight: None }));
        }
    }
    left.is_empty().then_some(lines)
}
