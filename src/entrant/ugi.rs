//! A lasting process that speaks the Universal Game Interface.

use std::time::{Duration, Instant};

use super::launch::Launch;
use super::process::{Heard, Process};
use super::{Failure, Forfeit, Log, Question, Reason};
use crate::board::{Cell, Goal, Position, Shape, excerpt};

/// How long an engine has to end by itself.
const QUIT_TIME: Duration = Duration::from_millis(500);

pub struct Engine {
    launch: Launch,
    log: Log,
    process: Option<Process>,
    is_in_game: bool,
}

impl Engine {
    /// The process starts at the first question.
    pub fn new(launch: Launch, log: &Log) -> Engine {
        Engine { launch, log: log.clone(), process: None, is_in_game: false }
    }

    pub fn new_game(&mut self) {
        self.is_in_game = false;
    }

    pub fn choose(&mut self, question: &Question) -> Result<(Cell, Duration), Failure> {
        let (position, go) = (position_command(question), go_command(question));
        self.ask(question, &position, &go).map_err(|failure| {
            // Taken, so that it is killed at once and not asked to quit.
            self.process.take().iter_mut().fold(failure, |failure, process| process.explain(failure))
        })
    }

    /// What follows its `response`, or `None` if it gives none. The `isready` after the query saves waiting for that.
    pub fn query(&mut self, question: &Question, query: &str) -> Result<Option<String>, Failure> {
        let (process, deadline) = (self.ready(question)?, Instant::now() + question.limit.0);
        let lines = format!("{}\nisready", position_command(question));
        exchange(process, &lines, "readyok", deadline, question)?.ok_or_else(|| question.too_slow())?;
        process.say(format!("query {query}\nisready\n"));
        let line =
            wait_for(process, &["response", "readyok"], deadline, question)?.ok_or_else(|| question.too_slow())?;
        let Some(response) = line.strip_prefix("response") else { return Ok(None) };
        wait_for(process, &["readyok"], deadline, question)?.ok_or_else(|| question.too_slow())?;
        Ok(Some(response.trim().into()))
    }

    /// Starts the process and the game, if they have not begun.
    fn ready(&mut self, question: &Question) -> Result<&mut Process, Failure> {
        let greet = |process: &mut Process, lines: &str, reply: &str| {
            exchange(process, lines, reply, Instant::now() + question.startup, question)?.map(drop).ok_or_else(|| {
                let detail = format!(
                    "it did not say {reply} within {} s: is its output flushed?",
                    question.startup.as_secs_f64()
                );
                Failure::from(Forfeit { timed_out: true, ..Forfeit::new(Reason::Silence, detail) })
            })
        };
        let process = match &mut self.process {
            Some(process) => process,
            none => {
                let process = none.insert(Process::start(&self.launch, &[], true, &self.log)?);
                greet(process, "ugi", "ugiok")?;
                greet(process, "isready", "readyok")?;
                process
            }
        };
        if !std::mem::replace(&mut self.is_in_game, true) {
            greet(process, "uginewgame\nisready", "readyok")?;
        }
        Ok(process)
    }

    fn ask(&mut self, question: &Question, position: &str, go: &str) -> Result<(Cell, Duration), Failure> {
        let process = self.ready(question)?;
        // The clock runs from here, or an engine could think for nothing before it says that it is ready. Waiting for
        // that also passes over any stray `bestmove` from before.
        let started = Instant::now();
        let mut timed = |lines: &str, reply| {
            exchange(process, lines, reply, started + question.limit.0, question)?.ok_or_else(|| question.too_slow())
        };
        timed(&format!("{position}\nisready"), "readyok")?;
        let cell = read_move(&timed(go, "bestmove")?, question.position)?;
        let took = started.elapsed();
        process.check_limits()?;
        question.accept(cell, took)
    }
}

/// A shell command that asks the same.
pub fn reproduce(words: &[String], question: &Question) -> String {
    let (position, go) = (position_command(question), go_command(question));
    let script = shell_words::join(["ugi", "isready", "uginewgame", "isready", &position, "isready", &go]);
    let wait = question.advised.as_secs() + 2;
    format!("(printf '%s\\n' {script}; sleep {wait}) | {}", shell_words::join(words))
}

/// An engine may have something to save before it is killed.
impl Drop for Engine {
    fn drop(&mut self) {
        let Some(process) = &mut self.process else { return };
        process.say("quit\n".into());
        let deadline = Instant::now() + QUIT_TIME;
        while matches!(process.listen(deadline, &|| false), Ok(Heard::Line(_))) && Instant::now() < deadline {}
    }
}

fn read_move(line: &str, position: &Position) -> Result<Cell, Forfeit> {
    let name = line.split_whitespace().nth(1).unwrap_or_default();
    position.parse_move(name).map_err(|error| {
        let is_like_a_cell =
            name.ends_with(|c: char| c.is_ascii_digit()) && name.matches(char::is_alphabetic).count() == 1;
        if is_like_a_cell || position.is_name(name) {
            return Forfeit::new(Reason::IllegalMove, error);
        }
        let example = position.legal_moves().next().filter(|_| position.has_gravity()).unwrap_or(Cell::new(0));
        let (line, example) = (excerpt(line), position.shape().cell_name(example));
        Forfeit::new(Reason::Nonsense, format!("'{line}' does not name a cell, as 'bestmove {example}' does"))
    })
}

fn exchange(
    process: &mut Process,
    lines: &str,
    reply: &str,
    deadline: Instant,
    question: &Question,
) -> Result<Option<String>, Failure> {
    process.say(format!("{lines}\n"));
    wait_for(process, &[reply], deadline, question)
}

/// The first line that begins with one of these words, or `None` at the deadline. Others are ignored, as is usual.
fn wait_for(
    process: &mut Process,
    replies: &[&str],
    deadline: Instant,
    question: &Question,
) -> Result<Option<String>, Failure> {
    loop {
        match process.listen(deadline, question.stop)? {
            Heard::Line(line) if line.split_whitespace().next().is_some_and(|word| replies.contains(&word)) => {
                return Ok(Some(line));
            }
            Heard::Line(_) if Instant::now() < deadline => {}
            Heard::Line(_) | Heard::Nothing => return Ok(None),
            Heard::Exit(status) => {
                return Err(Forfeit::new(
                    Reason::Crash,
                    format!("it ended with {status} before it said {}", replies[0]),
                )
                .into());
            }
        }
    }
}

fn position_command(question: &Question) -> String {
    let is_usual = *question.start == Position::new(Shape::QUBIC, Goal::FirstLine);
    let start = if is_usual { "startpos".into() } else { format!("fen {}", question.start) };
    match question.moves {
        [] => format!("position {start}"),
        moves => format!("position {start} moves {}", question.start.shape().cell_names(moves)),
    }
}

fn go_command(question: &Question) -> String {
    let Some(clock) = question.clock else { return format!("go movetime {}", question.advised.as_millis().max(1)) };
    let ([x, o], increment) =
        ([clock.left.x, clock.left.o].map(|left| left.as_millis().max(1)), clock.increment.as_millis());
    format!("go p1time {x} p2time {o} p1inc {increment} p2inc {increment}")
}

#[cfg(test)]
mod tests {
    use std::io::{self, Read};

    use proptest::prelude::*;
    use rand::seq::IteratorRandom;

    use super::*;
    use crate::board::Rules;
    use crate::engine::Bot;
    use crate::entrant::speak_ugi;
    use crate::testing::{damaged, property_config, random_position, rng};

    const SESSION: &str = "ugi\nsetoption name Hash value 1\nuginewgame\nposition fen 3x3 first-line x........ o moves b2\n\
                           go p1time 9 p2time 9\nposition startpos moves 1a1 2b2\nquery result\ngo depth 1\nstop";

    fn replies(commands: &str) -> String {
        let ((mut reader, writer), mut replies) = (io::pipe().unwrap(), String::new());
        speak_ugi(Bot::RULES, 1, commands.as_bytes(), writer).unwrap();
        reader.read_to_string(&mut replies).unwrap();
        replies
    }

    #[test]
    fn a_line_at_or_past_the_limit_costs_no_other_line() {
        let after = |bytes: usize| replies(&format!("{}\nisready\n", " ".repeat(bytes - 1)));
        assert_eq!(after(1 << 20), "readyok\n");
        assert_eq!(after((1 << 20) + 1), "info string error: a line may have 1 MiB at most\nreadyok\n");
    }

    proptest! {
        #![proptest_config(property_config())]

        #[test]
        fn our_engine_and_our_referee_read_each_other(seed: u64, shape in "[3-4]\\^[2-4]", blocks in 0..2usize, rules in 0..6usize) {
            let (rng, shape, rules) = (&mut rng(seed), shape.parse().unwrap(), Rules::all().nth(rules).unwrap());
            prop_assume!(rules.placement.check_shape(shape).is_ok());
            let start = &random_position(rng, shape, rules, blocks, blocks);
            let moves = &start.legal_moves().sample(rng, seed as usize % 4);
            let position = &start.after_all(moves);
            let (advised, stop) = (Duration::from_secs(60), &|| false);
            let question = Question { start, moves, position, advised, clock: None, limit: (advised, Reason::Time), startup: advised, seed, stop };
            let replies = replies(&format!("{}\n{}\n", position_command(&question), go_command(&question)));
            // The engine takes the seed after its own for its first move.
            let expected = Bot::RULES.choose(position, 2, crate::engine::Budget::UNLIMITED).unwrap();
            prop_assert_eq!(read_move(replies.lines().last().unwrap(), position), Ok(expected));
        }

        #[test]
        fn after_any_commands_our_engine_is_ready(commands in damaged(SESSION)) {
            prop_assert!(replies(&(commands + "\nisready\n")).lines().any(|line| line == "readyok"));
        }

        #[test]
        fn any_reply_is_the_move_that_it_names_or_a_forfeit(line in damaged("bestmove 2c1 ponder 1a1")) {
            let named = line.replace('\u{200b}', "").to_lowercase();
            match read_move(&line, &Position::new(Shape::QUBIC, Goal::FirstLine)) {
                Ok(cell) => prop_assert!(named.split_whitespace().any(|word| word == Shape::QUBIC.cell_name(cell))),
                Err(forfeit) => prop_assert!(!forfeit.detail.contains(char::is_control)),
            }
        }
    }
}
