//! The lines of a version 2 proof after its heading.

use std::fmt;

use super::{Pair, Reply, Step, Strategy};
use crate::board::{Shape, excerpt};
use crate::engine::proof::reading::{
    Heading, Lines, Reading, expect_number, read_cells, read_field, read_place, words,
};

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let shape = self.position.shape();
        let names = |pairs: &[Pair]| shape.cell_names(pairs.as_flattened());
        match self.first {
            Some(cell) => writeln!(f, "start play {}", shape.cell_name(cell))?,
            None => writeln!(f, "start")?,
        }
        for (step, number) in self.steps.iter().zip(1..) {
            match step {
                Step::Concede(pairs, next) => writeln!(f, "step {number} concede {} step {}", names(pairs), next + 1)?,
                Step::Follow(pairs) => writeln!(f, "{}", format!("step {number} follow {}", names(pairs)).trim_end())?,
                Step::Replies(replies) => {
                    writeln!(f, "step {number}")?;
                    for &Reply { defence, play, step } in replies {
                        writeln!(
                            f,
                            "  if {} play {} step {}",
                            shape.cell_name(defence),
                            shape.cell_name(play),
                            step + 1
                        )?;
                    }
                }
            }
        }
        Ok(())
    }
}

impl Strategy {
    pub fn read(heading: Heading, lines: Lines) -> Reading<Strategy> {
        let mut proof = Strategy::read_start(heading, lines)?;
        read_steps(proof.position.shape(), lines, |step| {
            proof.steps.push(step);
            Ok(())
        })?;
        Ok(proof)
    }

    /// Reads as far as the line 'start', so the strategy has no step yet.
    pub(super) fn read_start(heading: Heading, lines: Lines) -> Reading<Strategy> {
        let (winner, position) = (heading.winner()?, heading.position);
        let first = match words(&read_field(lines, "start")?)[..] {
            [] => None,
            ["play", cell] => Some(position.shape().parse_cell(cell)?),
            _ => Err("expected 'start' or 'start play CELL'")?,
        };
        Ok(Strategy { position, winner, first, steps: Vec::new() })
    }
}

/// Hands over each step as soon as it is whole.
pub(super) fn read_steps(shape: Shape, lines: Lines, mut take: impl FnMut(Step) -> Reading<()>) -> Reading<()> {
    let (mut last, mut count) = (None, 0);
    for line in lines {
        let line = line?;
        match (&words(&line)[..], &mut last) {
            (["step", number, plan @ ..], _) => {
                expect_number("step", number, count)?;
                last.replace(read_plan(shape, plan)?).map_or(Ok(()), &mut take)?;
                count += 1;
            }
            (["if", ..], Some(Step::Replies(replies))) if replies.len() == shape.cell_count() => {
                Err("this step has more answers than the board has cells")?
            }
            (["if", defence, "play", play, "step", step], Some(Step::Replies(replies))) => {
                let (defence, play) = (shape.parse_cell(defence)?, shape.parse_cell(play)?);
                replies.push(Reply { defence, play, step: read_place(step)? });
            }
            _ => Err(format!(
                "expected 'step', or 'if CELL play CELL step N' in a step with no plan: '{}'",
                excerpt(line.trim())
            ))?,
        }
    }
    last.map_or(Ok(()), take)
}

fn read_plan(shape: Shape, words: &[&str]) -> Reading<Step> {
    let read_pairs = |names| match read_cells(shape, names)?.as_chunks() {
        (pairs, []) => Reading::Ok(pairs.to_vec()),
        _ => Err("the cells must come in pairs".into()),
    };
    Ok(match words {
        [] => Step::Replies(Vec::new()),
        ["concede", cells @ .., "step", next] => Step::Concede(read_pairs(cells)?, read_place(next)?),
        ["follow", cells @ ..] => Step::Follow(read_pairs(cells)?),
        _ => Err("after a step's number, expected 'concede CELLS step N', 'follow CELLS' or nothing")?,
    })
}
