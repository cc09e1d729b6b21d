//! Writes the lines of a version 3 proof, and the steps of holds against a defender who only blocks.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::board::{Cell, Position, Shape, Symmetry};
use crate::engine::first_line::breaker::{Breaker, Core, Plan};
use crate::engine::proof::claim::Claim;
use crate::engine::proof::error::{MOST_BYTES, ProofError};
use crate::engine::search::bits::Set;
use crate::engine::search::budget::{Meter, Spent};
use crate::engine::search::keys::{Key, Topic};
use crate::engine::search::width::Width;

#[derive(Debug)]
pub struct Written {
    pub claim: Claim,
    pub text: String,
    pub steps: usize,
}

/// The number of each step that is written, by the key of its game.
pub type Numbers = BTreeMap<Key, u32>;
/// What [`Numbers`] takes for each step. A tree's nodes may be half empty.
const NUMBER_BYTES: usize = 2 * (size_of::<Key>() + size_of::<u32>());

/// A search whose holds are being written.
pub struct Source<W: Width> {
    pub breaker: Breaker<W>,
    /// The board's numbers for its cells and its lines.
    pub cells: Vec<usize>,
    pub lines: Vec<usize>,
    pub numbers: Numbers,
}

/// An answer other than threats, in the board's numbers.
#[derive(Clone, Default)]
pub struct Split {
    pub play: Option<usize>,
    pub pairs: Vec<usize>,
    /// Each with its symmetry, if it needs one.
    pub steps: Vec<(u32, Option<usize>)>,
}

pub struct Writer {
    shape: Shape,
    names: Vec<String>,
    symmetries: BTreeMap<Symmetry, usize>,
    most_bytes: usize,
    pub written: Written,
}

impl Writer {
    pub fn new(position: &Position, claim: Claim, most_bytes: usize) -> Writer {
        let (shape, text) =
            (position.shape(), format!("qubik proof 3\nposition {position}\nwinner {}\n", claim.winner()));
        let names = shape.cells().map(|cell| shape.cell_name(cell)).collect();
        Writer { shape, names, symmetries: BTreeMap::new(), most_bytes, written: Written { claim, text, steps: 0 } }
    }

    /// The memory that the proof takes so far.
    pub fn bytes(&self) -> usize {
        self.written.text.len() + self.written.steps * NUMBER_BYTES
    }

    /// Writes the steps that a hold rests on, and adds it to an answer.
    pub fn add_plan<W: Width>(
        &mut self,
        split: &mut Split,
        Plan { pairs, core }: Plan<W>,
        source: &mut Source<W>,
        meter: &mut Meter,
    ) -> Result<(), ProofError> {
        split.pairs.extend(pairs.iter().map(|cell| source.cells[cell]));
        let Some(Core { held, searched }) = core else { return Ok(()) };
        let key = held.key(Topic::Holds);
        if !source.numbers.contains_key(&key) {
            let mut answers = String::new();
            let found = searched.map_or(Ok(Vec::new()), |siege| source.breaker.answers(siege, meter));
            for (reply, plan) in found.map_err(|Spent| ProofError::OutOfBudget)? {
                let mut answer = Split { play: Some(source.cells[reply]), ..Split::default() };
                self.add_plan(&mut answer, plan, source, meter)?;
                answers += &self.split("  ", &answer);
            }
            let zone = held.cells.iter().map(|cell| source.cells[cell]);
            let lines = held.lines.iter().map(|line| source.lines[line]);
            let number = self.step(zone, lines, if searched.is_some() { "" } else { " light" }, &answers)?;
            source.numbers.insert(key, number);
        }
        split.steps.push((source.numbers[&key], None));
        Ok(())
    }

    /// Writes a step whose first line ends with `ending`, and gives its number.
    pub fn step(
        &mut self,
        zone: impl Iterator<Item = usize>,
        lines: impl Iterator<Item = usize>,
        ending: &str,
        answers: &str,
    ) -> Result<u32, ProofError> {
        let (zone, lines) = (digits(zone, self.names.len()), self.lines(lines));
        self.written.steps += 1;
        let _ = write!(self.written.text, "step {} {zone} {lines}{ending}\n{answers}", self.written.steps);
        match self.written.text.len() {
            length if length > MOST_BYTES => Err(ProofError::TooLarge),
            _ if self.bytes() > self.most_bytes => Err(ProofError::OutOfMemory),
            _ => Ok(self.written.steps as u32),
        }
    }

    /// Writes a symmetry unless it is written already, and gives its number.
    pub fn symmetry(&mut self, symmetry: Symmetry) -> usize {
        let number = self.symmetries.len() + 1;
        *self.symmetries.entry(symmetry).or_insert_with_key(|symmetry: &Vec<Cell>| {
            let _ = writeln!(self.written.text, "symmetry {number} {}", self.shape.cell_names(symmetry));
            number
        })
    }

    pub fn lines(&self, lines: impl Iterator<Item = usize>) -> String {
        digits(lines, self.shape.lines().len())
    }

    /// The line of an answer, after `start`.
    pub fn split(&self, start: &str, Split { play, pairs, steps }: &Split) -> String {
        let mut line = play.map_or_else(|| format!("{start}pass"), |cell| format!("{start}play {}", self.names[cell]));
        if !pairs.is_empty() {
            let _ = write!(line, " pairs {}", digits(pairs.iter().copied(), self.names.len()));
        }
        for (step, symmetry) in steps {
            let _ = write!(line, " step {step}");
            let _ = symmetry.map(|symmetry| write!(line, " symmetry {symmetry}"));
        }
        line + "\n"
    }

    pub fn threats(&self, start: &str, chain: &[usize]) -> String {
        chain.iter().fold(format!("{start}threats"), |line, &cell| line + " " + &self.names[cell]) + "\n"
    }
}

fn digits(members: impl Iterator<Item = usize>, count: usize) -> String {
    let mut fours = vec![0; count.div_ceil(4)];
    members.for_each(|member| fours[member / 4] |= 8 >> (member % 4));
    fours.into_iter().filter_map(|four| char::from_digit(four, 16)).collect()
}
