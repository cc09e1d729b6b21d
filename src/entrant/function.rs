//! A command that is run for each move, with the player and the board, and prints an index.

use std::time::{Duration, Instant};

use super::launch::Launch;
use super::process::{GRAVITY_VARIABLE, Heard, Process};
use super::{Failure, Forfeit, Log, Question, Reason};
use crate::board::{Cell, Mark, Shape, excerpt};

pub fn choose(launch: &Launch, question: &Question, log: &Log) -> Result<(Cell, Duration), Failure> {
    let launch = Launch { words: [&launch.words[..], &arguments(question)].concat(), ..launch.clone() };
    let mut process = Process::start(&launch, &variables(question), false, log)?;
    read_move(&mut process, question).map_err(|failure| process.explain(failure))
}

/// A shell command that asks the same.
pub fn reproduce(words: &[String], question: &Question) -> String {
    let settings: String = variables(question).iter().map(|(name, value)| format!("{name}={value} ")).collect();
    settings + &shell_words::join(words.iter().chain(&arguments(question)))
}

fn arguments(question: &Question) -> [String; 2] {
    [Mark::Piece(question.position.to_move()).digit().into(), question.position.digits()]
}

pub fn variables(question: &Question) -> Vec<(&'static str, String)> {
    let position = question.position;
    let mut variables = vec![
        ("QUBIK_SHAPE", position.shape().to_string()),
        ("QUBIK_GOAL", position.goal().to_string()),
        ("QUBIK_TIME_MS", question.advised.as_millis().max(1).to_string()),
    ];
    variables.extend(position.has_gravity().then(|| (GRAVITY_VARIABLE, "1".into())));
    variables
}

fn read_move(process: &mut Process, question: &Question) -> Result<(Cell, Duration), Failure> {
    let (started, mut lines) = (Instant::now(), Vec::new());
    let status = loop {
        match process.listen(started + question.limit.0, question.stop)? {
            Heard::Line(line) => lines.extend((!line.is_empty() && lines.len() < 2).then_some(line)),
            Heard::Exit(status) => break status,
            Heard::Nothing => return Err(question.too_slow()),
        }
    };
    let (shape, took) = (question.position.shape(), process.ended_at().unwrap_or(started) - started);
    process.check_limits()?;
    let forfeit = match &lines[..] {
        _ if !status.success() => Forfeit::new(Reason::Crash, format!("it ended with {status}")),
        [] => Forfeit::new(Reason::Silence, "it ended without printing a move"),
        [line] => return question.accept(read_index(line, shape)?, took),
        _ => Forfeit::new(Reason::Nonsense, "it printed more than its move: write anything else to standard error"),
    };
    Err(forfeit.into())
}

pub fn read_index(text: &str, shape: Shape) -> Result<Cell, Forfeit> {
    let index: i128 =
        text.parse().map_err(|_| Forfeit::new(Reason::Nonsense, format!("'{}' is not an index", excerpt(text))))?;
    usize::try_from(index).ok().and_then(|index| shape.cell(index)).ok_or_else(|| {
        let last = shape.cell_count() - 1;
        Forfeit::new(Reason::IllegalMove, format!("{text} is off the board: indexes run from 0 to {last}"))
    })
}
