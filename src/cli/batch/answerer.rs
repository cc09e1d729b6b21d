//! Turns a line of a batch into what is printed for it, on this machine or another.

use std::fmt::{self, Display};

use anyhow::anyhow;
use serde::{Deserialize, Serialize};

use super::lines::Line;
use crate::text::{begins_with_a_word, content};

#[derive(Serialize, Deserialize)]
pub struct Answered {
    pub number: u64,
    pub text: String,
    pub is_error: bool,
    /// It is an answer, but not as good a one as was asked for.
    pub falls_short: bool,
}

/// What a command does with each line.
pub struct Answerer {
    answer: Box<dyn Fn(Line) -> anyhow::Result<Answered> + Send + Sync>,
    /// How many lines it can answer at once.
    pub(super) threads: usize,
}

impl Answerer {
    pub fn new<A: Serialize + Display + 'static>(
        json: bool,
        threads: usize,
        answer: impl Fn(&str) -> anyhow::Result<A> + Send + Sync + 'static,
        falls_short: fn(&A) -> bool,
    ) -> Answerer {
        Answerer { answer: Box::new(move |line| line.answer(json, &answer, falls_short)), threads }
    }

    pub(super) fn answer(&self, line: Line) -> anyhow::Result<Answered> {
        (self.answer)(line)
    }
}

pub fn text_of(answer: &(impl Serialize + Display), json: bool) -> anyhow::Result<String> {
    Ok(if json { serde_json::to_string(answer)? } else { answer.to_string() } + "\n")
}

#[derive(Serialize)]
struct Numbered<'a, A> {
    line: u64,
    input: &'a str,
    #[serde(flatten)]
    answer: Option<A>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl<A: Display> Display for Numbered<'_, A> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.answer {
            Some(answer) => answer.fmt(f),
            None => write!(f, "error: line {}: {}", self.line, self.error.as_deref().unwrap_or_default()),
        }
    }
}

impl Line {
    pub(super) fn answer<A: Serialize + Display>(
        self,
        json: bool,
        answer: impl FnOnce(&str) -> anyhow::Result<A>,
        falls_short: fn(&A) -> bool,
    ) -> anyhow::Result<Answered> {
        let text = content(&self.input);
        let is_title = self.is_first && self.fault.is_none() && begins_with_a_word(&text);
        let result = self.fault.map_or_else(|| answer(&text), |fault| Err(anyhow!(fault)));
        let advice = if is_title { ". If this line is a title, put # before it" } else { "" };
        let error = result.as_ref().err().map(|error| format!("{error:#}{advice}"));
        let (is_error, falls_short) = (error.is_some(), result.as_ref().is_ok_and(falls_short));
        let numbered = Numbered { line: self.number, input: &self.input, answer: result.ok(), error };
        Ok(Answered { number: self.number, text: text_of(&numbered, json)?, is_error, falls_short })
    }
}
