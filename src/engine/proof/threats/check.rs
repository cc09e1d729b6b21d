//! The checker of version 1. It uses the rules in `board` and nothing of the search.
//!
//! Each step is checked against every defence as it comes, and only its cells and its links are kept. At the end each
//! link is held to the step that it names. A link always leads to more pieces, so no step can rest on itself.

use super::text::read_body;
use super::{Item, Link, Step, Strategy};
use crate::board::{Cell, Mark, Outcome, Position, Rules, Shape, Side, Symmetry};
use crate::engine::proof::error::{ProofError, wrong_at, wrong_at_step};
use crate::engine::proof::field::Field;
use crate::engine::proof::reading::{Heading, Lines, Reading, check_held};
use crate::engine::proof::sharing::check_all;
use crate::engine::proof::symmetry;

impl Strategy {
    pub fn verify(&self) -> Result<(), ProofError> {
        let mut ledger = Ledger::new(self)?;
        self.symmetries.iter().try_for_each(|symmetry| ledger.add_symmetry(symmetry.clone()))?;
        for (place, step) in self.steps.iter().enumerate() {
            check_step(step, self).map_err(wrong_at_step(place))?;
            ledger.add_step(step);
        }
        ledger.check_start()?;
        ledger.replies.iter().try_for_each(|reply| ledger.check_reply(reply))
    }
}

/// Checks a proof as it is read, and counts its steps.
pub fn verify(heading: Heading, lines: Lines, threads: usize) -> Reading<usize> {
    let start = Strategy::read_start(heading, lines)?;
    let mut ledger = Ledger::new(&start)?;
    let check = |(place, step)| check_step(&step, &start).map_err(wrong_at_step(place));
    check_all(threads, check, |check| {
        read_body(ledger.shape, lines, |item| {
            match item {
                Item::Symmetry(symmetry) => ledger.add_symmetry(symmetry)?,
                Item::Step(step) => check((ledger.add_step(&step), step))?,
            }
            check_held(ledger.bytes())
        })
    })?;
    ledger.check_start()?;
    let check = |replies: &[Reply]| replies.iter().try_for_each(|reply| ledger.check_reply(reply));
    check_all(threads, check, |check| ledger.replies.chunks(64).try_for_each(check))?;
    Ok(ledger.steps)
}

/// Whether it is a game of the proof's kind, with the loser to move.
fn is_losers_turn(position: &Position, proof: &Strategy) -> bool {
    let expected = (proof.position.shape(), Rules::FIRST_LINE, !proof.winner);
    (position.shape(), position.rules(), position.to_move()) == expected
}

fn check_step(step: &Step, proof: &Strategy) -> Result<(), String> {
    let (position, winner) = (&step.position, proof.winner);
    if !is_losers_turn(position, proof) {
        return Err(format!("it is not a first-line position with {} to move", !winner));
    }
    if let Some(outcome) = position.outcome() {
        return if outcome == Outcome::Win(winner) { Ok(()) } else { Err(format!("it is over: {outcome}")) };
    }
    let (mut field, name) = (Field::of(position), |cell| position.shape().cell_name(cell));
    for defence in position.free_cells() {
        match step.replies.iter().find(|(cell, _)| *cell == defence) {
            _ if field.completes(!winner, defence) => Err(format!("the defence {} completes a line", name(defence)))?,
            Some((_, link)) if link.play.is_some_and(|cell| cell != defence && field.is_free(cell)) => {}
            Some(_) => Err(format!("after {}, the reply is not on a free cell", name(defence)))?,
            None if field.wins_by_threats(winner, Some(defence), &step.chains) => {}
            None => Err(format!("nothing answers the defence {}", name(defence)))?,
        }
    }
    Ok(())
}

/// A link from a step, in as few bytes as will hold it.
struct Reply {
    from: u32,
    defence: Cell,
    play: Cell,
    step: u32,
    symmetry: u32,
}

/// What is kept of a proof while it is read.
struct Ledger<'a> {
    proof: &'a Strategy,
    shape: Shape,
    /// The position after the winner's first move, if it has one.
    first: Position,
    symmetries: Vec<Symmetry>,
    steps: usize,
    /// The steps' cells one after another, four to a byte.
    marks: Vec<u8>,
    replies: Vec<Reply>,
}

fn code(mark: Mark) -> u8 {
    match mark {
        Mark::Free => 0,
        Mark::Piece(Side::X) => 1,
        Mark::Piece(Side::O) => 2,
        Mark::Blocked => 3,
    }
}

impl<'a> Ledger<'a> {
    fn new(proof: &'a Strategy) -> Result<Self, ProofError> {
        let (mut first, shape) = (proof.position.clone(), proof.position.shape());
        if let Some(cell) = proof.start.play {
            first.play(cell).map_err(|error| wrong_at("the start")(error.to_string()))?;
        }
        if !is_losers_turn(&first, proof) {
            let cause = format!("it does not reach a first-line position with {} to move", !proof.winner);
            return Err(wrong_at("the start")(cause));
        }
        Ok(Ledger { proof, shape, first, symmetries: Vec::new(), steps: 0, marks: Vec::new(), replies: Vec::new() })
    }

    fn bytes(&self) -> usize {
        self.marks.len() + size_of_val(&self.replies[..]) + self.symmetries.len() * (2 * self.shape.cell_count() + 40)
    }

    fn add_symmetry(&mut self, symmetry: Symmetry) -> Result<(), ProofError> {
        symmetry::check(self.shape, &symmetry).map_err(wrong_at(format!("symmetry {}", self.symmetries.len() + 1)))?;
        self.symmetries.push(symmetry);
        Ok(())
    }

    /// Keeps a step's cells and links, and gives its place.
    fn add_step(&mut self, step: &Step) -> usize {
        let (position, from) = (&step.position, self.steps as u32);
        let pack = |four: &[Mark]| four.iter().rev().fold(0, |byte, &mark| byte << 2 | code(mark));
        self.marks.extend(position.marks().chunks(4).map(pack));
        // These are the replies that `check_step` relies on.
        for defence in position.legal_moves() {
            if let Some(&(_, Link { play: Some(play), step, symmetry })) =
                step.replies.iter().find(|it| it.0 == defence)
            {
                self.replies.push(Reply { from, defence, play, step: step as u32, symmetry: symmetry as u32 });
            }
        }
        self.steps += 1;
        self.steps - 1
    }

    fn mark(&self, step: usize, cell: Cell) -> u8 {
        self.marks[step * self.shape.cell_count().div_ceil(4) + cell.index() / 4] >> (cell.index() % 4 * 2) & 3
    }

    fn check_start(&self) -> Result<(), ProofError> {
        let Link { step, symmetry, .. } = self.proof.start;
        self.check_link(|cell| code(self.first.mark(cell)), step, symmetry).map_err(wrong_at("the start"))
    }

    fn check_reply(&self, &Reply { from, defence, play, step, symmetry }: &Reply) -> Result<(), ProofError> {
        let reached = |cell| match cell {
            _ if cell == defence => code(Mark::Piece(!self.proof.winner)),
            _ if cell == play => code(Mark::Piece(self.proof.winner)),
            _ => self.mark(from as usize, cell),
        };
        self.check_link(reached, step as usize, symmetry as usize)
            .map_err(|cause| wrong_at_step(from as usize)(format!("after {}, {cause}", self.shape.cell_name(defence))))
    }

    fn check_link(&self, reached: impl Fn(Cell) -> u8, step: usize, symmetry: usize) -> Result<(), String> {
        if step >= self.steps {
            return Err(format!("there is no step {}", step + 1));
        }
        let images = self.symmetries.get(symmetry).ok_or_else(|| format!("there is no symmetry {}", symmetry + 1))?;
        let is_same = self.shape.cells().zip(images).all(|(cell, &image)| self.mark(step, image) == reached(cell));
        if is_same { Ok(()) } else { Err(format!("the position reached is not that of step {}", step + 1)) }
    }
}
