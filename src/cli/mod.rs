//! Arguments and printing, with a file or a folder for each command.

mod analyze;
mod backup;
mod batch;
mod bench;
mod choose;
mod common;
mod completions;
pub mod cube;
mod engine;
mod export;
mod history;
mod import;
mod league;
mod lines;
mod make;
mod overview;
mod play;
mod puzzle;
mod render;
mod resume;
mod review;
mod serve;
mod solve;
#[cfg(test)]
mod tests;
pub mod verify;
mod weights;
mod work;

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::process::ExitCode;
use std::sync::OnceLock;

use clap::{CommandFactory, Parser, Subcommand};
pub use common::options;
use common::{bar, cluster, entrants, files, games, output, picture, positions, progress, saved, study};

use crate::text::printable;

/// 3D noughts and crosses, and a twisty cube
#[derive(Parser)]
#[command(
    name = "qubik",
    version,
    args_conflicts_with_subcommands = true,
    after_help = "Examples:\n  qubik\n  qubik play 3x3x3\n  qubik solve 4x4x4\n  qubik cube play"
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Serve,
}

#[derive(Subcommand)]
enum Command {
    Serve(serve::Serve),
    Play(Box<play::Play>),
    History(history::History),
    Export(export::Export),
    Import(import::Import),
    Backup(backup::Backup),
    Weights(weights::Weights),
    Lines(lines::Lines),
    Move(choose::Move),
    Solve(solve::Solve),
    Verify(verify::Verify),
    Analyze(analyze::Analyze),
    Review(review::ReviewCommand),
    Puzzle(puzzle::PuzzleCommand),
    Render(render::Render),
    Engine(engine::Engine),
    League(Box<league::League>),
    Bench(bench::Bench),
    #[command(subcommand)]
    Cube(cube::Command),
    Completions(completions::Completions),
    #[command(subcommand, hide = true)]
    Make(make::Make),
    #[command(hide = true)]
    Work(work::Work),
}

/// The command as it was given, for the workers of a cluster.
static WORDS: OnceLock<Vec<String>> = OnceLock::new();

impl Arguments {
    fn read(mut words: Vec<OsString>) -> Arguments {
        positions::keep_from_options(&mut words);
        WORDS.get_or_init(|| words.iter().map(|word| word.to_string_lossy().into()).collect());
        Arguments::try_parse_from(&words).unwrap_or_else(|error| {
            // clap quotes the words as they are, so its message is made again from words that are safe to show.
            let shown = words.iter().map(|word| printable(&word.to_string_lossy()).into_owned());
            // To ask for help is an error too, so the overview need not be made at every start.
            match overview::add_to(Arguments::command()).try_get_matches_from(shown) {
                Err(again) => again.exit(),
                Ok(_) => {
                    clap::Error::raw(error.kind(), printable(error.to_string().trim_start_matches("error: "))).exit()
                }
            }
        })
    }
}

/// Runs the program on these arguments, the first of which is its name.
pub fn main(words: Vec<OsString>) -> ExitCode {
    #[cfg(target_os = "linux")]
    if let Some(code) = crate::entrant::keeper::run_if_called(&words) {
        return code;
    }
    let Arguments { command, serve } = Arguments::read(words);
    let result = match command.unwrap_or(Command::Serve(serve)) {
        Command::Serve(command) => command.run(),
        Command::Play(command) => command.run(),
        Command::History(command) => command.run(),
        Command::Export(command) => command.run(),
        Command::Import(command) => command.run(),
        Command::Backup(command) => command.run(),
        Command::Weights(command) => command.run(),
        Command::Lines(command) => command.run(),
        Command::Move(command) => command.run(),
        Command::Solve(command) => command.run(),
        Command::Verify(command) => command.run(),
        Command::Analyze(command) => command.run(),
        Command::Review(command) => command.run(),
        Command::Puzzle(command) => command.run(),
        Command::Render(command) => command.run(),
        Command::Engine(command) => command.run(),
        Command::League(command) => command.run(),
        Command::Bench(command) => command.run(),
        Command::Cube(command) => command.run(),
        Command::Completions(command) => command.run(),
        Command::Make(command) => command.run(),
        Command::Work(command) => command.run(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all it wanted, as with `| head`.
        Err(error) if error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            say!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Writes a line to standard error.
macro_rules! say {
    ($($text:tt)*) => {
        $crate::cli::output::say(&format!($($text)*))
    };
}
use say;
