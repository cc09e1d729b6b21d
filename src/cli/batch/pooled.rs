//! A batch as jobs: each line is one, and their answers are printed in the order of the file.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::{iter, thread};

use anyhow::bail;

use super::answerer::{Answered, Answerer};
use super::lines::{Line, Lines};
use super::printer::Printer;
use crate::cli::{output, progress, say};
use crate::jobs::{Pool, Report, Ticket, Worker};

const LINES_READ_AHEAD: usize = 2048;
/// Of lines and answers that wait behind a slow line. It keeps memory flat.
const MOST_BYTES_HELD: usize = 64 << 20;
/// What holding a line takes beside its text.
const BYTES_A_LINE: usize = 256;

/// An answer, with what was said of it on standard error.
pub type Noted = (Answered, Vec<String>);

impl Answerer {
    pub fn answer_with_notes(&self, line: Line) -> anyhow::Result<Noted> {
        let (answered, notes) = output::overhear(|| self.answer(line));
        Ok((answered?, notes))
    }
}

/// Gives the number of answers that fell short.
pub fn run<W: Worker<Job = Line, Done = Noted>>(lines: Lines, mut pool: Pool<W>) -> anyhow::Result<u64> {
    let (unread, mut held, mut printer) = (read_ahead(lines)?, Held::default(), Printer::default());
    // An error in reading waits until every line before it is answered.
    let mut ending = None;
    loop {
        while ending.is_none() && pool.has_room() && held.bytes < MOST_BYTES_HELD {
            match unread.try_recv() {
                Ok(Ok(line)) => {
                    held.add(&line);
                    pool.submit(line)?;
                }
                Ok(Err(fault)) => ending = Some(Err(fault)),
                Err(TryRecvError::Disconnected) => ending = Some(Ok(())),
                Err(TryRecvError::Empty) => break,
            }
        }
        if let Some(ending) = ending.take_if(|_| pool.is_idle()) {
            return ending.and_then(|()| printer.finish());
        }
        if progress::was_interrupted() {
            match held.lines.front() {
                Some(next) => bail!("stopped before line {}", next.number),
                None => bail!("stopped by Ctrl-C"),
            }
        }
        if let Some(Report::Done(ticket, answer)) = pool.next()? {
            held.answer(ticket, answer);
            while let Some((answered, notes)) = held.take_due() {
                notes.iter().for_each(|note| say!("{note}"));
                printer.print(answered)?;
            }
        }
    }
}

/// On a thread of its own, since a pipe may keep it waiting while there are answers to print.
fn read_ahead(mut lines: Lines) -> anyhow::Result<Receiver<anyhow::Result<Line>>> {
    let (sender, unread) = mpsc::sync_channel(LINES_READ_AHEAD);
    let read = move || iter::from_fn(|| lines.next().transpose()).all(|line| sender.send(line).is_ok());
    thread::Builder::new().spawn(read)?;
    Ok(unread)
}

/// The lines that have been read and not yet printed.
#[derive(Default)]
struct Held {
    lines: VecDeque<HeldLine>,
    first: Ticket,
    bytes: usize,
}

struct HeldLine {
    number: u64,
    bytes: usize,
    answer: Option<Noted>,
}

impl Held {
    fn add(&mut self, line: &Line) {
        let bytes = BYTES_A_LINE + line.input.len();
        self.bytes += bytes;
        self.lines.push_back(HeldLine { number: line.number, bytes, answer: None });
    }

    fn answer(&mut self, ticket: Ticket, answer: Noted) {
        let (line, bytes) = (&mut self.lines[(ticket - self.first) as usize], answer.0.text.len());
        (line.answer, line.bytes, self.bytes) = (Some(answer), line.bytes + bytes, self.bytes + bytes);
    }

    fn take_due(&mut self) -> Option<Noted> {
        let answer = self.lines.front_mut()?.answer.take()?;
        self.bytes -= self.lines.pop_front()?.bytes;
        self.first += 1;
        Some(answer)
    }
}
