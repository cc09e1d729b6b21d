//! A batch as jobs: blocks of lines go out, and their answers are printed in the order of the file.

use std::collections::{BTreeMap, HashMap};
use std::iter;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{bail, ensure};
use serde::{Deserialize, Serialize};

use super::answerer::{Answered, Answerer};
use super::lines::{Line, Lines};
use super::printer::Printer;
use crate::cli::{output, progress, say};
use crate::jobs::{Pool, Report, Shift, Ticket, Worker};

/// What a block should take. Dask spends a few milliseconds on each, and the last leaves the other workers idle.
const BLOCK_TIME: Duration = Duration::from_millis(500);
/// A block whose lines turn out harder than those before is handed back unfinished, to be shared out.
const LONGEST_BLOCK: Duration = Duration::from_secs(2);
const MOST_LINES_IN_A_BLOCK: usize = 2048;
/// Of lines and answers that wait behind a slow line. It keeps memory flat.
const MOST_BYTES_HELD: usize = 64 << 20;
/// What holding a line takes beside its text.
const BYTES_A_LINE: usize = 128;

/// The answers to a block's first lines, each with what was said of it on standard error.
#[derive(Serialize, Deserialize)]
pub struct Answers {
    answers: Vec<(Answered, Vec<String>)>,
    time: Duration,
}

pub fn answer_block(answerer: &Answerer, block: Vec<Line>, shift: &Shift<()>) -> anyhow::Result<Answers> {
    let (started, mut answers) = (Instant::now(), Vec::new());
    for line in block {
        let (answered, notes) = output::overhear(|| answerer.answer(line));
        answers.push((answered?, notes));
        if (shift.stop)() || started.elapsed() >= LONGEST_BLOCK {
            break;
        }
    }
    Ok(Answers { answers, time: started.elapsed() })
}

/// Gives the number of answers that fell short.
pub fn run_in_blocks<W: Worker<Job = Vec<Line>, Done = Answers>>(lines: Lines, pool: Pool<W>) -> anyhow::Result<u64> {
    let mut flow = Flow {
        pool,
        unread: Some(read_ahead(lines)?),
        fault: None,
        handed_back: BTreeMap::new(),
        out: HashMap::new(),
        held: BTreeMap::new(),
        bytes_held: 0,
        block_size: 1,
        printer: Printer::default(),
    };
    progress::interruptible(|| flow.run())?;
    flow.fault.map_or_else(|| flow.printer.finish(), Err)
}

/// On a thread of its own, since a pipe may keep it waiting while there are answers to print.
fn read_ahead(mut lines: Lines) -> anyhow::Result<Receiver<anyhow::Result<Line>>> {
    let (sender, unread) = mpsc::sync_channel(MOST_LINES_IN_A_BLOCK);
    thread::Builder::new()
        .spawn(move || iter::from_fn(|| lines.next().transpose()).try_for_each(|it| sender.send(it)))?;
    Ok(unread)
}

struct Flow<W: Worker> {
    pool: Pool<W>,
    /// `None` once the file has ended.
    unread: Option<Receiver<anyhow::Result<Line>>>,
    /// An error in reading, which waits until every line before it is answered.
    fault: Option<anyhow::Error>,
    handed_back: BTreeMap<u64, Line>,
    out: HashMap<Ticket, Vec<Line>>,
    /// Each line that has been read and not yet printed, by its number.
    held: BTreeMap<u64, Held>,
    bytes_held: usize,
    block_size: usize,
    printer: Printer,
}

struct Held {
    bytes: usize,
    answer: Option<(Answered, Vec<String>)>,
}

impl<W: Worker<Job = Vec<Line>, Done = Answers>> Flow<W> {
    fn run(&mut self) -> anyhow::Result<()> {
        loop {
            while self.pool.has_room() {
                let size = self.block_size;
                let block: Vec<Line> = iter::from_fn(|| self.next_line()).take(size).collect();
                if block.is_empty() {
                    break;
                }
                self.out.insert(self.pool.submit(block.clone())?, block);
            }
            if self.unread.is_none() && self.held.is_empty() {
                return Ok(());
            }
            if progress::was_interrupted() {
                let next = self.held.first_key_value().map(|(number, _)| format!(" before line {number}"));
                bail!("stopped{}", next.unwrap_or(" by Ctrl-C".into()));
            }
            if let Some(Report::Done(ticket, answers)) = self.pool.next()? {
                self.receive(ticket, answers)?;
            }
        }
    }

    /// `None` if there is none to send just now.
    fn next_line(&mut self) -> Option<Line> {
        if let Some((_, line)) = self.handed_back.pop_first() {
            return Some(line);
        }
        match self.unread.as_ref().filter(|_| self.bytes_held < MOST_BYTES_HELD)?.try_recv() {
            Ok(Ok(line)) => {
                let bytes = BYTES_A_LINE + line.input.len();
                self.bytes_held += bytes;
                self.held.insert(line.number, Held { bytes, answer: None });
                return Some(line);
            }
            Ok(Err(fault)) => (self.fault, self.unread) = (Some(fault), None),
            Err(TryRecvError::Disconnected) => self.unread = None,
            Err(TryRecvError::Empty) => {}
        }
        None
    }

    fn receive(&mut self, ticket: Ticket, Answers { answers, time }: Answers) -> anyhow::Result<()> {
        let block = self.out.remove(&ticket).expect("each result comes once");
        ensure!((1..=block.len()).contains(&answers.len()), "a worker answered other lines than it was sent");
        self.block_size = next_size(self.block_size, answers.len(), time);
        let mut lines = block.into_iter();
        for (answer, line) in answers.into_iter().zip(&mut lines) {
            let held = self.held.get_mut(&line.number).expect("a line is held until it is printed");
            held.bytes += answer.0.text.len();
            self.bytes_held += answer.0.text.len();
            held.answer = Some(answer);
        }
        self.handed_back.extend(lines.map(|line| (line.number, line)));
        while let Some(mut first) = self.held.first_entry()
            && let Some((answered, notes)) = first.get_mut().answer.take()
        {
            self.bytes_held -= first.remove().bytes;
            notes.iter().for_each(|note| say!("{note}"));
            self.printer.print(answered)?;
        }
        Ok(())
    }
}

/// It grows by steps, since a few quick lines say little of the next thousand.
fn next_size(size: usize, answered: usize, time: Duration) -> usize {
    let fitting = answered as f64 * BLOCK_TIME.div_duration_f64(time);
    (fitting as usize).clamp(1, size.max(answered * 4).min(MOST_LINES_IN_A_BLOCK))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_grow_by_steps_and_shrink_at_once() {
        let size = |size, answered, millis| next_size(size, answered, Duration::from_millis(millis));
        assert_eq!([size(1, 1, 0), size(4, 4, 1), size(16, 1, 1), size(2000, 2000, 1)], [4, 16, 16, 2048]);
        assert_eq!([size(2048, 100, 2000), size(2048, 1, 10_000)], [25, 1]);
    }
}
