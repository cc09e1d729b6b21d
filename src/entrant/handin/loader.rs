//! Plays a file that only defines `move(player, board)`, through a small program in its language that loads it.
//!
//! The loader is sent a line for each move: the player, the board's digits, and the milliseconds to take. Its own lines
//! begin with [`MARK`] and a word: `ready`, `move INDEX`, `nonsense VALUE`, `crash ERROR`, or, if there is no `move`,
//! `silence` and the names that the file does define. It shares a process with the file, so it is trusted no further.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, io};

use super::manner::Language;
use crate::board::{Cell, Mark, excerpt};
use crate::entrant::launch::Launch;
use crate::entrant::process::{Heard, Process};
use crate::entrant::{Failure, Forfeit, Log, Question, Reason, function};
use crate::text::{lines, printable};

const MARK: char = '\u{1}';

/// A `move` that is not exported can be reached only from within its file, so the copy that is run gets one more line.
/// Node.js is also told which kind of module it is.
pub fn prepare_javascript(folder: &Path, main: &str, source: &[u8]) -> io::Result<()> {
    const REACH: &[u8] = b"\n;globalThis.qubikMove = typeof move === 'function' ? move : undefined;\n";
    fs::write(folder.join(main), [source, REACH].concat())?;
    let kind = if is_module(main, source) { "module" } else { "commonjs" };
    let package = folder.join("package.json");
    if package.exists() { Ok(()) } else { fs::write(package, format!(r#"{{"type": "{kind}"}}"#)) }
}

fn is_module(name: &str, source: &[u8]) -> bool {
    let is_modular = |line: &str| ["import ", "import{", "export ", "export{"].iter().any(|it| line.starts_with(it));
    name.ends_with(".mjs") || lines(String::from_utf8_lossy(source).trim_start_matches('\u{feff}')).any(is_modular)
}

/// The file, loaded for one game.
pub struct Loader {
    process: Process,
    log: Log,
}

impl Loader {
    /// `launch` is the interpreter and the file's name. Loading is not counted as thinking.
    pub fn start(launch: &Launch, language: Language, question: &Question, log: &Log) -> Result<Loader, Failure> {
        // Node.js takes 0 to mean no seed, and reads no more than 31 bits.
        let seed = (question.seed % i32::MAX as u64 + 1).to_string();
        let (file, seed_flag) = (launch.words[1].as_str(), format!("--random-seed={seed}"));
        let arguments = match language {
            Language::Python => vec!["-BSs", "-Xutf8", "-c", include_str!("loader.py"), file, &seed],
            Language::JavaScript => vec![&seed_flag, "-e", include_str!("loader.js"), "--", file],
        };
        let words = [launch.words[0].as_str()].into_iter().chain(arguments).map(String::from).collect();
        let mut variables = function::variables(question);
        variables.push(("PYTHONHASHSEED", "0".into()));
        let process = Process::start(&Launch { words, ..launch.clone() }, &variables, true, log)?;
        let mut loader = Loader { process, log: log.clone() };
        let late = || {
            let detail = format!("it was still loading after {}", humantime::format_duration(question.startup));
            Forfeit { timed_out: true, ..Forfeit::new(Reason::Silence, detail) }.into()
        };
        let deadline = Instant::now() + question.startup;
        match loader.reply("ready", deadline, question).and_then(|reply| reply.ok_or_else(late)) {
            Ok(_) => Ok(loader),
            Err(failure) => Err(loader.explain(failure)),
        }
    }

    pub fn choose(&mut self, question: &Question) -> Result<(Cell, Duration), Failure> {
        self.ask(question).map_err(|failure| self.explain(failure))
    }

    fn ask(&mut self, question: &Question) -> Result<(Cell, Duration), Failure> {
        let (position, started) = (question.position, Instant::now());
        let player = Mark::Piece(position.to_move()).digit();
        self.process.say(format!("{player} {} {}\n", position.digits(), question.advised.as_millis().max(1)));
        let index = self.reply("move", started + question.limit.0, question)?.ok_or_else(|| question.too_slow())?;
        let took = started.elapsed();
        self.process.check_limits()?;
        question.accept(function::read_index(&index, position.shape())?, took)
    }

    /// What follows the wanted word, or `None` at the deadline.
    fn reply(&mut self, wanted: &str, deadline: Instant, question: &Question) -> Result<Option<String>, Failure> {
        let moment = if wanted == "ready" { "as it was loaded" } else { "in move" };
        let (reason, detail) = loop {
            let line = match self.process.listen(deadline, question.stop)? {
                Heard::Line(line) => line,
                Heard::Exit(status) => break (Reason::Crash, format!("it ended with {status} {moment}")),
                Heard::Nothing => return Ok(None),
            };
            let reply = line.strip_prefix(MARK).unwrap_or_default();
            let (word, rest) = reply.split_once(' ').unwrap_or((reply, ""));
            let text: String = printable(rest).chars().take(300).collect();
            match word {
                _ if word == wanted => return Ok(Some(text)),
                "nonsense" => break (Reason::Nonsense, format!("move returned {}, not an index", excerpt(rest))),
                "crash" => break (Reason::Crash, format!("{text}, {moment}")),
                "silence" if text.is_empty() => break (Reason::Silence, "it defines no move(player, board)".into()),
                "silence" => {
                    let names = text.replace(' ', ", ");
                    break (Reason::Silence, format!("it defines no move(player, board), only {names}"));
                }
                _ if Instant::now() >= deadline => return Ok(None),
                _ if line.is_empty() => {}
                _ => self.log.write(format!("{line}\n").as_bytes()),
            }
        };
        Err(Forfeit::new(reason, detail).into())
    }

    fn explain(&mut self, failure: Failure) -> Failure {
        // Its standard output is the loader's talk with us, which would only puzzle its author.
        self.process.explain(failure).amended(|forfeit| forfeit.output.clear())
    }
}

/// So that the last of what it printed reaches its log.
impl Drop for Loader {
    fn drop(&mut self) {
        self.process.finish();
    }
}
