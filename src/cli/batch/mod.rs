//! Answers one input, or each line of a file in order.

mod lines;
mod solvers;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Condvar, Mutex, mpsc};
use std::thread;

use anyhow::{Context, anyhow, bail};
use serde::Serialize;

use super::output::Stdout;
use super::{bar, progress};
use crate::text::{begins_with_a_word, content};
use crate::threads::lock;
use lines::Line;
pub use lines::Lines;
pub use solvers::Solvers;

/// How many answers may wait behind a slow line. It keeps memory flat.
const MOST_WAITING: usize = 1024;

pub fn print(answer: &(impl Serialize + Display), json: bool) -> anyhow::Result<()> {
    Ok(Stdout.write_all(text_of(answer, json)?.as_bytes())?)
}

fn text_of(answer: &(impl Serialize + Display), json: bool) -> anyhow::Result<String> {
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
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.answer {
            Some(answer) => answer.fmt(f),
            None => write!(f, "error: line {}: {}", self.line, self.error.as_deref().unwrap_or_default()),
        }
    }
}

/// Each line of input gets one answer or one error on standard output, before the next line is read.
pub fn run<A: Serialize + Display>(
    mut lines: Lines,
    json: bool,
    mut answer: impl FnMut(&str) -> anyhow::Result<A>,
) -> anyhow::Result<()> {
    let mut printer = Printer::default();
    while let Some(line) = lines.next()? {
        printer.print(line.answer(json, &mut answer)?)?;
    }
    printer.finish()
}

/// Like [`run`], on several threads. Each answer is printed as soon as those before it have been.
pub fn run_side_by_side<A: Serialize + Display>(
    lines: Lines,
    json: bool,
    threads: usize,
    answer: impl Fn(&str) -> anyhow::Result<A> + Send + Sync + 'static,
) -> anyhow::Result<()> {
    let shared = Arc::new((Mutex::new((lines, 0)), Queue::default(), answer));
    let (report, reports) = mpsc::channel();
    for _ in 0..threads {
        let (shared, report) = (Arc::clone(&shared), report.clone());
        let work = move || {
            let (lines, queue, answer) = &*shared;
            loop {
                let mut lines = lock(lines);
                let (place, line) = (lines.1, lines.0.next());
                lines.1 += 1;
                drop(lines);
                // An error in reading waits its turn too, so that every line before it is answered.
                let Some(line) = line.transpose() else { return anyhow::Ok(()) };
                queue.deliver(place, line.and_then(|line| line.answer(json, answer)))?;
            }
        };
        // They are not joined: after a failure one may still be waiting for input that never comes.
        let run = move || drop(report.send(catch_unwind(AssertUnwindSafe(work))));
        thread::Builder::new().spawn(run).context("cannot start so many threads")?;
    }
    for report in reports.iter().take(threads) {
        report.unwrap_or_else(|panic| resume_unwind(panic))?;
    }
    lock(&shared.1.state).printer.finish()
}

struct Answered {
    number: u64,
    text: String,
    is_error: bool,
}

impl Line {
    fn answer<A: Serialize + Display>(
        self,
        json: bool,
        answer: impl FnOnce(&str) -> anyhow::Result<A>,
    ) -> anyhow::Result<Answered> {
        let text = content(&self.input);
        let result = self.fault.map_or_else(|| answer(&text), |fault| Err(anyhow!(fault)));
        let is_title = self.is_first && self.fault.is_none() && begins_with_a_word(&text);
        let advice = if is_title { ". If this line is a title, put # before it" } else { "" };
        let error = result.as_ref().err().map(|error| format!("{error:#}{advice}"));
        let numbered = Numbered { line: self.number, input: &self.input, answer: result.ok(), error };
        Ok(Answered { number: self.number, text: text_of(&numbered, json)?, is_error: numbered.error.is_some() })
    }
}

#[derive(Default)]
struct Printer {
    refused: u64,
    first_refused: Vec<String>,
}

impl Printer {
    fn print(&mut self, Answered { number, text, is_error }: Answered) -> anyhow::Result<()> {
        if is_error {
            self.refused += 1;
            self.first_refused.extend((self.refused <= 5).then(|| number.to_string()));
        }
        // The search of a later line may be showing its progress.
        bar::over(|| Stdout.write_all(text.as_bytes()))?;
        if progress::was_interrupted() {
            bail!("stopped at line {number}");
        }
        Ok(())
    }

    fn finish(&self) -> anyhow::Result<()> {
        let lines = self.first_refused.join(", ");
        match self.refused {
            0 => Ok(()),
            1 => bail!("line {lines} was refused"),
            count => bail!("{count} lines were refused: {lines}{}", if count > 5 { ", …" } else { "" }),
        }
    }
}

/// Puts answers back in order. Whichever thread brings the one that is due prints it, and those that were waiting.
#[derive(Default)]
struct Queue {
    state: Mutex<Waiting>,
    moved: Condvar,
}

#[derive(Default)]
struct Waiting {
    answers: BTreeMap<u64, anyhow::Result<Answered>>,
    due: u64,
    printer: Printer,
}

impl Queue {
    fn deliver(&self, place: u64, answered: anyhow::Result<Answered>) -> anyhow::Result<()> {
        let mut state = lock(&self.state);
        let (waiting, is_full) = (&mut *state, |waiting: &Waiting| waiting.answers.len() >= MOST_WAITING);
        waiting.answers.insert(place, answered);
        let wakes_others = is_full(waiting);
        while let Some(answered) = waiting.answers.remove(&waiting.due) {
            waiting.printer.print(answered?)?;
            waiting.due += 1;
        }
        if wakes_others {
            self.moved.notify_all();
        }
        drop(self.moved.wait_while(state, |waiting| is_full(waiting)));
        Ok(())
    }
}
