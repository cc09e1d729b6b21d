//! Sizes, states and algorithms, as the cube's commands take them.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anyhow::{Context, anyhow, bail};
use clap::Args;
use serde::Serialize;
use serde_json::Value;

use crate::board::excerpt;
use crate::cli::{batch, say};
use crate::cube::{Algorithm, Cube, NotationError, Size};
use crate::play::{Expected, PasteError, Pasted, is_heading};
use crate::text::comment;

#[derive(Args)]
pub struct SizeOption {
    /// The stickers along an edge, from 2 to 7 [default: 3, or that of a state or a link]
    #[arg(long, value_name = "N", value_parser = size)]
    size: Option<Size>,
}

pub fn size(text: &str) -> Result<Size, String> {
    let spellings = |size: &Size| [size.get().to_string(), format!("{0}x{0}", size.get()), size.to_string()];
    Size::all()
        .find(|size| spellings(size).iter().any(|name| name.eq_ignore_ascii_case(text)))
        .ok_or_else(|| "a cube's size is from 2 to 7".into())
}

impl SizeOption {
    pub fn get(&self) -> Size {
        self.size.unwrap_or(Size::THREE)
    }

    pub fn agree(&self, read: Size) -> anyhow::Result<()> {
        match self.size {
            Some(size) if size != read => bail!("the input is of a {read}, but --size says {size}"),
            _ => Ok(()),
        }
    }

    pub fn read(&self, text: &str, expected: Expected, source: Source) -> anyhow::Result<Pasted> {
        let pasted = source.read(text, self.get(), expected)?;
        self.agree(pasted.size).map(|()| pasted)
    }

    /// For what needs turns, and can do nothing with a state.
    pub fn read_turns(&self, text: &str, source: Source) -> anyhow::Result<(Algorithm, Size)> {
        let pasted = self.read(text, Expected::Turns, source)?;
        let turns = pasted.path().context("this is a state and not turns: `qubik cube solve` gives turns for it")?;
        Ok((turns, pasted.size))
    }
}

/// For an input that could be a state or turns.
#[derive(Args)]
pub struct ReadAs {
    /// Reads the input as a state
    #[arg(long, conflicts_with = "algorithm")]
    state: bool,
    /// Reads the input as an algorithm
    #[arg(long)]
    algorithm: bool,
}

impl ReadAs {
    pub fn expected(&self) -> Expected {
        match (self.state, self.algorithm) {
            (true, _) => Expected::State,
            (_, true) => Expected::OnlyTurns,
            _ => Expected::Either,
        }
    }
}

/// The cube before any turns.
#[derive(Args)]
pub struct Start {
    #[command(flatten)]
    size: SizeOption,
    /// Starts from this state instead of a solved cube
    #[arg(long, value_name = "STATE")]
    from: Option<String>,
}

impl Start {
    /// An impossible cube turns like any other, so it is only remarked on.
    pub fn read(&self) -> anyhow::Result<Starter<'_>> {
        let read = |text| self.size.read(text, Expected::State, Source::Argument).context("--from");
        let from = self.from.as_deref().map(read).transpose()?;
        if let Some(fault) = from.as_ref().and_then(Pasted::fault) {
            say!("warning: the cube after --from cannot be solved: {fault}");
        }
        Ok(Starter { size: &self.size, from: from.map(|from| from.cube()) })
    }
}

/// A [`Start`] that has been read.
pub struct Starter<'a> {
    size: &'a SizeOption,
    from: Option<Cube>,
}

impl Starter<'_> {
    /// The cube, and the turns to make on it. The text may be a state itself.
    pub fn read(&self, text: &str, source: Source) -> anyhow::Result<(Cube, Algorithm)> {
        let Some(from) = &self.from else {
            let pasted = self.size.read(text, Expected::Turns, source)?;
            return Ok(match pasted.path() {
                Some(turns) => (Cube::solved(pasted.size), turns),
                None => (pasted.cube(), Algorithm::default()),
            });
        };
        let pasted = source.read(text, from.size(), Expected::Turns)?;
        if pasted.size != from.size() {
            bail!("the input is of a {}, but --from gives a {}", pasted.size, from.size());
        }
        Ok((from.clone(), pasted.path().context("this is a state, and so is --from: give turns to make from it")?))
    }
}

/// One input from the arguments, or one from each line of a file.
#[derive(Args)]
pub struct Inputs {
    /// Turns, such as "R U R' U'"
    #[arg(value_name = "ALGORITHM", required_unless_present = "file")]
    text: Vec<String>,
    /// Reads an input from each line of this file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "text")]
    file: Option<PathBuf>,
    /// Prints each answer as one JSON object
    #[arg(long)]
    pub json: bool,
}

impl Inputs {
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    pub fn lines(path: &Path) -> anyhow::Result<batch::Lines> {
        batch::Lines::of_batch(path, |line| comment(line).is_some() || is_heading(line))
    }

    pub fn is_batch(&self) -> bool {
        self.file.is_some()
    }

    /// The one input, when there is no file.
    pub fn text(&self) -> String {
        self.text.join(" ")
    }

    pub fn answer<A: Serialize + Display>(
        &self,
        mut answer: impl FnMut(&str) -> anyhow::Result<A>,
    ) -> anyhow::Result<()> {
        match &self.file {
            Some(path) => batch::run(Inputs::lines(path)?, self.json, answer),
            None => batch::print(&answer(&self.text())?, self.json),
        }
    }

    pub fn source(&self) -> Source {
        if self.is_batch() { Source::Line } else { Source::Argument }
    }
}

/// Where some text came from.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    /// An error shows the text, with the fault underlined.
    Argument,
    /// In a batch an error must fit on its line, so it only names the column.
    Line,
}

impl Source {
    pub fn read(self, text: &str, size: Size, expected: Expected) -> anyhow::Result<Pasted> {
        let text = &unwrapped(text, expected)?;
        let pasted = Pasted::read(text, size, expected);
        if self == Source::Line && has_columns(text) && !pasted.as_ref().is_ok_and(|pasted| !pasted.is_bare) {
            bail!("tabs part this line into columns: give only the column of turns");
        }
        let pasted = pasted.map_err(|error| match (error, self) {
            (PasteError::Notation(error), Source::Line) => anyhow!("column {}: {}", error.column, error.cause),
            (PasteError::Notation(error), Source::Argument) => anyhow!("{error}\n{}", underlined(text, &error)),
            (PasteError::Either(cause), _) => anyhow!("{cause}. If these are turns, add --algorithm"),
            (error, _) => error.into(),
        })?;
        match (&pasted.note, self) {
            (Some(note), Source::Line) => say!("note: {}: {note}", excerpt(text)),
            (Some(note), Source::Argument) => say!("note: {note}"),
            (None, _) => {}
        }
        Ok(pasted)
    }
}

/// A column of names such as `Ub`, or of solutions, would otherwise be read as more turns.
fn has_columns(line: &str) -> bool {
    let turns = line.split_once("//").map_or(line, |(turns, _)| turns);
    let columns = || turns.split('\t').map(str::trim).filter(|column| !column.is_empty());
    columns().count() > 1 && columns().any(|column| column.contains(char::is_whitespace))
}

/// The turns or the state in what a cube command has printed, in colour or as JSON.
fn unwrapped(text: &str, expected: Expected) -> anyhow::Result<String> {
    let is_json = |text: &&str| text.trim_start().starts_with('{');
    let Some(answer) = Some(text).filter(is_json).and_then(|text| serde_json::from_str::<Value>(text).ok()) else {
        let is_coloured = text.contains("\x1b[38;5;");
        return Ok(if is_coloured { anstream::adapter::strip_str(text).to_string() } else { text.into() });
    };
    let mut fields = ["scramble", "algorithm", "solution", "facelets"];
    // Only the state says which size a scramble is for.
    if matches!(expected, Expected::State | Expected::Either) {
        fields.reverse();
    }
    let found = fields.iter().find_map(|&field| answer[field].as_str());
    Ok(found.context("this JSON has no scramble, algorithm, solution or facelets")?.into())
}

fn underlined(text: &str, error: &NotationError) -> String {
    let snippet = Snippet::source(text).annotation(AnnotationKind::Primary.span(error.span.clone()));
    Renderer::plain().term_width(80).render(&[Group::with_level(Level::ERROR).element(snippet)])
}
