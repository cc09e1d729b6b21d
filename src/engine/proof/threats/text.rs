//! The lines of a version 1 proof after its heading.

use std::fmt;

use super::{Item, Link, Step, Strategy};
use crate::board::{Position, Shape, excerpt};
use crate::engine::proof::reading::{
    Heading, Lines, Reading, expect_number, read_cells, read_field, read_place, words,
};

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let shape = self.position.shape();
        let link = |link: Link| {
            let play = link.play.map(|cell| format!("play {} ", shape.cell_name(cell))).unwrap_or_default();
            format!("{play}symmetry {} step {}", link.symmetry + 1, link.step + 1)
        };
        writeln!(f, "start {}", link(self.start))?;
        for (symmetry, number) in self.symmetries.iter().zip(1..) {
            writeln!(f, "symmetry {number} {}", shape.cell_names(symmetry))?;
        }
        for (step, number) in self.steps.iter().zip(1..) {
            writeln!(f, "step {number} {}", step.position)?;
            for chain in &step.chains {
                writeln!(f, "  {}", format!("threats {}", shape.cell_names(chain)).trim_end())?;
            }
            for &(defence, reply) in &step.replies {
                writeln!(f, "  if {} {}", shape.cell_name(defence), link(reply))?;
            }
        }
        Ok(())
    }
}

impl Strategy {
    pub fn read(heading: Heading, lines: Lines) -> Reading<Strategy> {
        let mut proof = Strategy::read_start(heading, lines)?;
        read_body(proof.position.shape(), lines, |item| {
            match item {
                Item::Symmetry(symmetry) => proof.symmetries.push(symmetry),
                Item::Step(step) => proof.steps.push(step),
            }
            Ok(())
        })?;
        Ok(proof)
    }

    /// Reads as far as the line 'start', so the strategy has no symmetry and no step yet.
    pub(super) fn read_start(heading: Heading, lines: Lines) -> Reading<Strategy> {
        let (winner, position) = (heading.winner()?, heading.position);
        let start = read_link(position.shape(), &words(&read_field(lines, "start")?))?;
        Ok(Strategy { position, winner, symmetries: Vec::new(), start, steps: Vec::new() })
    }
}

/// Hands over each symmetry and each step as soon as it is whole.
pub(super) fn read_body(shape: Shape, lines: Lines, mut take: impl FnMut(Item) -> Reading<()>) -> Reading<()> {
    let (mut last, mut symmetries, mut steps) = (None, 0, 0);
    for line in lines {
        let line = line?;
        match (&words(&line)[..], &mut last) {
            (["symmetry", number, cells @ ..], _) => {
                expect_number("symmetry", number, symmetries)?;
                take(Item::Symmetry(read_cells(shape, cells)?))?;
                symmetries += 1;
            }
            (["step", number, position @ ..], _) => {
                expect_number("step", number, steps)?;
                let position: Position = position.join(" ").parse()?;
                if position.shape() != shape || line.len() < shape.cell_count() {
                    Err(format!("a step gives every cell of the proof's board, {shape}"))?;
                }
                if let Some(mut step) = last.replace(Step { position, chains: Vec::new(), replies: Vec::new() }) {
                    // Spare room in a large proof's lists would take as much memory as its text.
                    step.chains.shrink_to_fit();
                    take(Item::Step(step))?;
                }
                steps += 1;
            }
            (["threats" | "if", ..], Some(step)) if step.chains.len() + step.replies.len() == shape.cell_count() => {
                Err("this step has more answers than the board has cells")?
            }
            (["threats", cells @ ..], Some(step)) => step.chains.push(read_cells(shape, cells)?),
            (["if", defence, link @ ..], Some(step)) => {
                step.replies.push((shape.parse_cell(defence)?, read_link(shape, link)?));
            }
            _ => Err(format!(
                "expected 'symmetry' or 'step', or 'threats' or 'if' in a step: '{}'",
                excerpt(line.trim())
            ))?,
        }
    }
    last.map_or(Ok(()), |step| take(Item::Step(step)))
}

fn read_link(shape: Shape, words: &[&str]) -> Reading<Link> {
    let (play, rest) = match words {
        ["play", cell, rest @ ..] => (Some(shape.parse_cell(cell)?), rest),
        _ => (None, words),
    };
    match rest {
        ["symmetry", symmetry, "step", step] => {
            Ok(Link { play, symmetry: read_place(symmetry)?, step: read_place(step)? })
        }
        _ => Err("expected 'play CELL symmetry N step N'".into()),
    }
}
