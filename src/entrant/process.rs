//! A running command that cannot block or flood us, however it behaves.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::children::keep_exit_statuses;
use super::group::Group;
use super::launch::Launch;
use super::log::{Log, Tail};
use super::sandbox::Confined;
use super::{Failure, Forfeit, Reason, program};

/// It is 1 for a function bot under gravity, and otherwise unset, whatever we were started with.
pub const GRAVITY_VARIABLE: &str = "QUBIK_GRAVITY";
/// The most that it may print in answer to one question.
const MOST_OUTPUT_BYTES: usize = 1 << 20;
/// How often a wait looks at whether it should stop.
const POLL: Duration = Duration::from_millis(25);
/// How long output may trail the end of the process. Only a process that could not be ended keeps a pipe open longer.
const LINGER: Duration = Duration::from_millis(500);

enum Event {
    Line(Vec<u8>),
    /// Standard output or standard error has ended.
    Closed,
    Exited(io::Result<ExitStatus>),
}

pub enum Heard {
    Line(String),
    /// It has ended, and all that it printed has been heard.
    Exit(ExitStatus),
    /// The deadline has passed.
    Nothing,
}

/// What ends all that it starts.
enum Guard {
    Group(Group),
    Sandbox(Confined),
}

pub struct Process {
    guard: Guard,
    input: Sender<String>,
    events: Receiver<Event>,
    exit: Option<(ExitStatus, Instant)>,
    open_streams: u8,
    bytes_heard: usize,
    output: Tail,
    errors: Tail,
}

impl Process {
    /// `takes_input` is false for a command that is to find its standard input empty.
    pub fn start(
        launch: &Launch,
        variables: &[(&str, String)],
        takes_input: bool,
        log: &Log,
    ) -> Result<Process, Failure> {
        let (words, folder) = (&launch.words, launch.folder.as_deref());
        let not_started = |error| Forfeit::new(Reason::Crash, program::why_not_started(&words[0], folder, &error));
        let broken = |error| Failure::Broken(format!("this machine cannot run another entrant: {error}"));
        keep_exit_statuses();
        let (guard, child, stdin): (_, _, Option<Box<dyn Write + Send>>) = match &launch.room {
            Some(room) => {
                let (confined, mut child) = Confined::spawn(room, words, variables)
                    .map_err(|cause| Failure::Broken(format!("a sandbox cannot be made: {cause}")))?;
                let stdin = child.stdin.take().map(|stdin| Box::new(stdin) as _);
                (Guard::Sandbox(confined), child, stdin)
            }
            None => {
                let mut command = Command::new(program::path(&words[0], folder));
                command.args(&words[1..]).env_remove(GRAVITY_VARIABLE);
                command.envs(variables.iter().map(|(name, value)| (name, value)));
                folder.map(|folder| command.current_dir(folder));
                let (its_input, stdin) = io::pipe().map_err(broken)?;
                let (group, child) = Group::spawn(command, its_input).map_err(not_started)?;
                (Guard::Group(group), child, Some(Box::new(stdin)))
            }
        };
        Process::attend(guard, child, stdin.filter(|_| takes_input), log.clone()).map_err(broken)
    }

    fn attend(guard: Guard, mut child: Child, stdin: Option<Box<dyn Write + Send>>, log: Log) -> io::Result<Process> {
        let ((report, events), (input, lines), errors) =
            (mpsc::sync_channel(64), mpsc::channel::<String>(), Tail::default());
        // Each of these threads ends when the process does.
        let run = |work: Box<dyn FnOnce() + Send>| thread::Builder::new().stack_size(128 << 10).spawn(work).map(drop);
        if let Some(mut stdin) = stdin {
            run(Box::new(move || drop(lines.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))))?;
        }
        if let (Some(stdout), report) = (child.stdout.take(), report.clone()) {
            run(Box::new(move || {
                let (mut stdout, mut line) = (BufReader::new(stdout), Vec::new());
                while stdout
                    .by_ref()
                    .take(MOST_OUTPUT_BYTES as u64 + 1)
                    .read_until(b'\n', &mut line)
                    .is_ok_and(|read| read > 0)
                    && report.send(Event::Line(std::mem::take(&mut line))).is_ok()
                {}
                let _ = report.send(Event::Closed);
            }))?;
        }
        if let (Some(mut stderr), report, tail) = (child.stderr.take(), report.clone(), errors.clone()) {
            run(Box::new(move || {
                let mut buffer = vec![0; 1 << 16];
                while let Ok(read @ 1..) = stderr.read(&mut buffer) {
                    tail.add(&buffer[..read]);
                    log.write(&buffer[..read]);
                }
                let _ = report.send(Event::Closed);
            }))?;
        }
        run(Box::new(move || drop(report.send(Event::Exited(child.wait())))))?;
        Ok(Process {
            guard,
            input,
            events,
            exit: None,
            open_streams: 2,
            bytes_heard: 0,
            output: Tail::default(),
            errors,
        })
    }

    /// Asks a new question. If it has ended, that is heard when its answer is awaited.
    pub fn say(&mut self, lines: String) {
        self.bytes_heard = 0;
        self.output.take();
        let _ = self.input.send(lines);
    }

    pub fn listen(&mut self, deadline: Instant, stop: &dyn Fn() -> bool) -> Result<Heard, Failure> {
        loop {
            match self.exit {
                _ if stop() => return Err(Failure::Stopped),
                Some((status, at)) if self.open_streams == 0 || at.elapsed() > LINGER => {
                    return Ok(Heard::Exit(status));
                }
                _ => {}
            }
            let left = deadline.saturating_duration_since(Instant::now());
            match self.events.recv_timeout(if self.exit.is_some() { POLL } else { left.min(POLL) }) {
                Ok(Event::Line(line)) => {
                    self.output.add(&line);
                    self.bytes_heard += line.len();
                    if self.bytes_heard > MOST_OUTPUT_BYTES {
                        return Err(Forfeit::new(Reason::Flood, "it printed more than 1 MiB for one move").into());
                    }
                    return Ok(Heard::Line(
                        String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().into(),
                    ));
                }
                Ok(Event::Closed) => self.open_streams -= 1,
                Ok(Event::Exited(Ok(status))) => {
                    // What it left running would hold its pipes open.
                    self.end();
                    self.exit = Some((self.own_status(status), Instant::now()));
                }
                Ok(Event::Exited(Err(_))) | Err(RecvTimeoutError::Disconnected) => {
                    return Err(Forfeit::new(Reason::Crash, "its process was lost").into());
                }
                Err(RecvTimeoutError::Timeout) if left.is_zero() && self.exit.is_none() => return Ok(Heard::Nothing),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    /// When it ended, if it has.
    pub fn ended_at(&self) -> Option<Instant> {
        self.exit.map(|(_, at)| at)
    }

    /// An answer counts only if this passes.
    pub fn check_limits(&self) -> Result<(), Forfeit> {
        self.sandbox().and_then(Confined::breach).map_or(Ok(()), Err)
    }

    /// Ends it, and adds what it printed last. If it passed a limit, that is the reason, whatever came of it.
    pub fn explain(&mut self, failure: Failure) -> Failure {
        failure.amended(|forfeit| {
            let (breach, output) = (self.check_limits().err(), self.output.take());
            self.finish();
            (forfeit.output, forfeit.errors) = (output, self.errors.take());
            if let Some(breach) = breach.or_else(|| self.sandbox()?.breach_behind(forfeit)) {
                (forfeit.reason, forfeit.detail, forfeit.timed_out) = (breach.reason, breach.detail, false);
            }
        })
    }

    /// Ends it, and waits until what it wrote to standard error has been logged.
    pub fn finish(&mut self) {
        self.end();
        let deadline = Instant::now() + LINGER;
        while self.open_streams > 0
            && let Some(left) = deadline.checked_duration_since(Instant::now())
            && let Ok(event) = self.events.recv_timeout(left)
        {
            self.open_streams -= u8::from(matches!(event, Event::Closed));
        }
        self.open_streams = 0;
    }

    fn end(&mut self) {
        match &mut self.guard {
            Guard::Group(group) => group.end(),
            Guard::Sandbox(confined) => confined.end(),
        }
    }

    fn sandbox(&self) -> Option<&Confined> {
        if let Guard::Sandbox(confined) = &self.guard { Some(confined) } else { None }
    }

    /// A sandbox tells of a signal as a shell does, by a status above 128.
    fn own_status(&self, status: ExitStatus) -> ExitStatus {
        match (status.code(), self.sandbox()) {
            #[cfg(unix)]
            (Some(code @ 129..=192), Some(_)) => std::os::unix::process::ExitStatusExt::from_raw(code - 128),
            _ => status,
        }
    }
}
