//! Positions, as commands take them.

use std::ffi::OsString;
use std::fmt::Display;
use std::path::PathBuf;

use anyhow::{anyhow, ensure};
use clap::Args;
use serde::Serialize;

use super::cluster::ClusterOption;
use super::options::Resources;
use crate::board::Position;
use crate::cli::batch::{Answerer, Lines, Solvers};
use crate::cli::say;
use crate::engine::Solver;

#[derive(Args, Clone)]
pub struct PositionArguments {
    /// An empty board, such as 4x4x4 or score-four; a link; a board's cells; or a whole position, written as
    /// SHAPE GOAL [gravity] CELLS SIDE, such as "3x3 first-line x...o.... x"
    #[arg(required = true)]
    position: Vec<String>,
    /// Moves to make first, such as "1a1 2b2". A move may also be an index from 0, coordinates such as [1,0,2], or
    /// under gravity a column such as c2
    #[arg(long)]
    moves: Option<String>,
}

/// Puts a space before cells that begin with `-`, the free cell of many boards, so that they are not taken for an option.
pub fn keep_from_options(words: &mut [OsString]) {
    let [_, command, words @ ..] = words else { return };
    if !["move", "solve", "analyze", "analyse", "render"].iter().any(|name| command == name) {
        return;
    }
    // `render` has the option `-o`, whose value may touch it.
    let is_option = |word: &str| word == "--" || (command == "render" && word.starts_with("-o") && word.len() < 4);
    let is_drawn = |word: &str| word.chars().all(|c| "-_xXoO#/|,".contains(c) || c.is_whitespace());
    for word in words {
        if let Some(cells) =
            word.to_str().filter(|it| it.len() > 1 && it.starts_with('-') && is_drawn(it) && !is_option(it))
        {
            *word = format!(" {cells}").into();
        }
    }
}

/// The arguments as one text. Beside a board of several lines, each is a line.
pub fn joined(words: &[String]) -> String {
    words.join(if words.iter().any(|word| word.contains(['\n', '\r'])) { "\n" } else { " " })
}

/// Says how a board was read, if it may have been meant another way.
pub fn note_doubt(position: &Position, text: &str) {
    if let Some(doubt) = position.doubt(text) {
        say!("note: {doubt}");
    }
}

impl PositionArguments {
    pub fn read(&self) -> anyhow::Result<Position> {
        ensure!(self.position != ["-"], "- is not a position. Where a command reads standard input, give --file -");
        self.read_text(&joined(&self.position))
    }

    /// Reads another position, such as a line of a file, and makes the same moves in it.
    fn read_text(&self, text: &str) -> anyhow::Result<Position> {
        let mut position = Position::read_any(text).map_err(anyhow::Error::msg)?;
        note_doubt(&position, text);
        let moves = position.shape().read_moves(self.moves.as_deref().unwrap_or_default(), position.rules().placement);
        for (aim, number) in moves.into_iter().zip(1..) {
            let cell = aim.and_then(|aim| position.cell_of(aim));
            let played = cell.and_then(|cell| position.play(cell).map_err(|error| error.to_string()));
            played.map_err(|cause| anyhow!("move {number} of --moves: {cause}"))?;
        }
        Ok(position)
    }
}

/// One from the arguments, or one from each line of a file.
#[derive(Args)]
#[command(mut_arg("position", |position| position.required(false).required_unless_present("file")))]
pub struct Positions {
    #[command(flatten)]
    pub one: PositionArguments,
    /// Reads a position from each line of this file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    pub file: Option<PathBuf>,
    /// Prints each answer as one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub cluster: ClusterOption,
}

impl Positions {
    /// The lines of `--file`, if it was given.
    pub fn lines(&self) -> anyhow::Result<Option<Lines>> {
        self.file.as_deref().map(|path| Lines::of_batch(path, Position::is_comment)).transpose()
    }

    pub fn answerer<A: Serialize + Display + 'static>(
        self,
        solver: Solver,
        resources: &Resources,
        answer: impl Fn(&mut Solver, Position) -> A + Send + Sync + 'static,
    ) -> Answerer {
        let solvers = match self.cluster.is_given() {
            true => Solvers::alone(solver.threads(resources.threads.map_or(1, usize::from))),
            false => Solvers::dividing(&solver),
        };
        let threads = solvers.count;
        let answer = move |line: &str| {
            let position = self.one.read_text(line)?;
            Ok(solvers.lend(|solver| answer(solver, position)))
        };
        Answerer::new(self.json, threads, answer, |_| false)
    }
}
