//! Reads the lines of a version 3 proof after its heading, and has each step checked as soon as it is whole.

use std::sync::Arc;

use super::check::{Answer, Game, Images, check_position};
use super::members::Members;
use crate::board::{Placement, Rules, Shape, Side, excerpt};
use crate::engine::proof::claim::Claim;
use crate::engine::proof::error::{wrong_at, wrong_at_step};
use crate::engine::proof::reading::{
    Heading, Lines, Reading, check_held, expect_number, read_cells, read_place, words,
};
use crate::engine::proof::sharing::check_all;
use crate::engine::proof::symmetry;

struct Step {
    place: usize,
    game: Arc<Game>,
    /// `None` if it rests on the sum of Erdős and Selfridge.
    answers: Option<Vec<Answer>>,
}

/// Checks a proof as it is read, and counts its steps.
pub fn verify(Heading { position, claim, .. }: Heading, lines: Lines, threads: usize) -> Reading<usize> {
    match position.rules() {
        Rules::FIRST_LINE => {}
        rules @ (Rules::MOST_LINES | Rules::AVOID_LINE | Rules { placement: Placement::Gravity, .. }) => {
            Err(format!("a version 3 proof is for first-line without gravity, not for {rules}"))?
        }
    }
    let mut unheld = match claim {
        Claim::Wins(_) => Err("in a version 3 proof the winner is 'none', 'not X' or 'not O'")?,
        Claim::CannotWin(side) => vec![side],
        Claim::Draw => Side::BOTH.into(),
    };
    let (shape, mut last) = (position.shape(), None);
    let mut reader = Reader { shape, games: Vec::new(), symmetries: Vec::new() };
    let check = |Step { place, game, answers }| {
        answers.map_or_else(|| game.check_light(), |answers| game.check_answers(&answers)).map_err(wrong_at_step(place))
    };
    check_all(threads, check, |check| {
        for line in lines {
            let line = line?;
            match (&words(&line)[..], &mut last) {
                (["symmetry", number, cells @ ..], _) => reader.symmetry(number, cells)?,
                (["step", number, sets @ ..], _) => {
                    last.replace(reader.step(number, sets)?).map_or(Ok(()), &mut *check)?
                }
                (["against", side @ ("x" | "o"), answer @ ..], _) => {
                    last.take().map_or(Ok(()), &mut *check)?;
                    let attacker = if *side == "x" { Side::X } else { Side::O };
                    let answer = reader.answer(answer, reader.games.len())?;
                    check_position(&position, attacker, &answer).map_err(wrong_at(format!("'against {attacker}'")))?;
                    unheld.retain(|&side| side != attacker);
                }
                (answer @ ["threats" | "play" | "pass", ..], Some(Step { place, answers: Some(answers), .. })) => {
                    if answers.len() == shape.cell_count() {
                        Err("this step has more answers than the board has cells")?;
                    }
                    answers.push(reader.answer(answer, *place)?);
                }
                _ => Err(format!(
                    "expected 'symmetry', 'step', 'against X' or 'against O', or an answer in a step: '{}'",
                    excerpt(line.trim())
                ))?,
            }
        }
        last.map_or(Ok(()), check)
    })?;
    match unheld.first() {
        Some(side) => {
            Err(wrong_at("the end")(format!("it has no line 'against {side}', so it may be cut short")).into())
        }
        None => Ok(reader.games.len()),
    }
}

/// What later lines may refer to.
struct Reader {
    shape: Shape,
    games: Vec<Arc<Game>>,
    symmetries: Vec<Arc<Images>>,
}

impl Reader {
    fn check_size(&self) -> Reading<()> {
        let (cells, lines) = (self.shape.cell_count(), self.shape.lines().len());
        let game_bytes = size_of::<Game>() + 128 + (cells + 2 * lines) / 8;
        check_held(self.games.len() * game_bytes + self.symmetries.len() * (2 * (cells + lines) + 80))
    }

    fn symmetry(&mut self, number: &str, names: &[&str]) -> Reading<()> {
        expect_number("symmetry", number, self.symmetries.len())?;
        let cells = read_cells(self.shape, names)?;
        let lines = symmetry::check(self.shape, &cells).map_err(wrong_at(format!("symmetry {number}")))?;
        self.symmetries.push(Arc::new(Images { cells: cells.iter().map(|cell| cell.index() as u16).collect(), lines }));
        self.check_size()
    }

    fn step(&mut self, number: &str, words: &[&str]) -> Reading<Step> {
        let (shape, place) = (self.shape, self.games.len());
        expect_number("step", number, place)?;
        let (zone, lines, own, answers) = match *words {
            [zone, lines, "light"] => (zone, lines, None, None),
            [zone, lines, own] => (zone, lines, Some(own), Some(Vec::new())),
            [zone, lines] => (zone, lines, None, Some(Vec::new())),
            _ => Err("expected 'step N CELLS LINES', and then perhaps more LINES or 'light'")?,
        };
        let read_lines = |digits| read_set(digits, shape.lines().len(), "lines");
        let (zone, lines) = (read_set(zone, shape.cell_count(), "cells")?, read_lines(lines)?);
        let game = Arc::new(Game { shape, zone, lines, own: own.map(read_lines).transpose()? });
        self.games.push(Arc::clone(&game));
        self.check_size().map(|()| Step { place, game, answers })
    }

    /// It may rest on the steps before `place`.
    fn answer(&self, words: &[&str], place: usize) -> Reading<Answer> {
        let (shape, cells) = (self.shape, self.shape.cell_count());
        let (play, rest) = match words {
            ["threats", chain @ ..] => return Ok(Answer::Threats(read_cells(shape, chain)?)),
            ["play", cell, rest @ ..] => (Some(shape.parse_cell(cell)?), rest),
            ["pass", rest @ ..] => (None, rest),
            _ => Err("an answer begins with 'threats', 'play CELL' or 'pass'")?,
        };
        let (pairs, mut rest) = match rest {
            ["pairs", digits, rest @ ..] => (read_set(digits, cells, "cells")?, rest),
            _ => (Members::none(cells), rest),
        };
        let mut games = Vec::new();
        while let ["step", number, after @ ..] = rest {
            let game = self.games[..place].get(read_place(number)?);
            let game = game.ok_or_else(|| format!("there is no earlier step {number}"))?;
            let symmetry;
            (symmetry, rest) = match after {
                ["symmetry", number, after @ ..] => {
                    let found = self.symmetries.get(read_place(number)?);
                    (Some(found.ok_or_else(|| format!("there is no earlier symmetry {number}"))?), after)
                }
                _ => (None, after),
            };
            games.push((Arc::clone(game), symmetry.cloned()));
        }
        match rest {
            [] => Ok(Answer::Split { play, pairs, games }),
            [word, ..] => Err(format!("expected 'step N' or the end of the answer, not '{}'", excerpt(word)).into()),
        }
    }
}

fn read_set(digits: &str, count: usize, of: &str) -> Reading<Members> {
    let fault =
        || format!("'{}' is not a set of {count} {of} in {} hexadecimal digits", excerpt(digits), count.div_ceil(4));
    Ok(Members::read(digits, count).ok_or_else(fault)?)
}
