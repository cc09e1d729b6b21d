//! What the texts of all versions share. `docs/proofs.md` describes the format.

use std::borrow::Cow;
use std::error::Error;

use super::claim::Claim;
use super::error::{MOST_HELD_BYTES, ProofError};
use crate::board::{Cell, Position, Shape, Side, excerpt};
use crate::text::{content, plain, rows};

const NEWEST_VERSION: u32 = 4;
/// The longest that we write is a symmetry of 4^6, of 40 KiB.
const MOST_LINE_BYTES: usize = 64 << 10;

pub type Reading<T> = Result<T, Box<dyn Error>>;
pub type Lines<'a> = &'a mut dyn Iterator<Item = Reading<String>>;
/// A line that is neither blank nor a comment, or why it could not be had, with its number.
pub type Row<'a> = (Result<Cow<'a, str>, String>, usize);

/// The first three lines.
pub struct Heading {
    pub version: u32,
    pub position: Position,
    pub claim: Claim,
}

impl Heading {
    /// The side that wins. Versions 1 and 2 can claim nothing else.
    pub fn winner(&self) -> Reading<Side> {
        match self.claim {
            Claim::Wins(side) => Ok(side),
            claim => Err(format!("the winner is X or O, not '{}'", claim.winner()).into()),
        }
    }
}

pub fn rows_of(text: &str) -> impl Iterator<Item = Row<'_>> {
    rows(text).map(|(row, number)| (Ok(row), number))
}

/// Has `body` read the rows. A fault of the text names the line that was read last.
pub fn read<'a, T>(
    rows: impl Iterator<Item = Row<'a>>,
    body: impl FnOnce(Lines) -> Reading<T>,
) -> Result<T, ProofError> {
    let mut line = 1;
    let mut lines = rows.map(|(row, number)| {
        line = number;
        match row? {
            row if row.len() > MOST_LINE_BYTES => Err("the line is longer than the limit of 64 KiB".into()),
            row => Ok(plain(&content(&row)).to_ascii_lowercase()),
        }
    });
    let result = body(&mut lines);
    drop(lines);
    result.map_err(|fault| match fault.downcast() {
        Ok(error) => *error,
        Err(cause) => ProofError::Unreadable { line, cause: cause.to_string() },
    })
}

pub fn check_held(bytes: usize) -> Reading<()> {
    if bytes > MOST_HELD_BYTES {
        Err(format!("checking this proof takes more than the limit of {} MiB", MOST_HELD_BYTES >> 20))?;
    }
    Ok(())
}

pub fn words(line: &str) -> Vec<&str> {
    line.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"')).filter(|word| !word.is_empty()).collect()
}

pub fn read_heading(lines: Lines) -> Reading<Heading> {
    let first = lines.next().transpose()?.unwrap_or_default();
    let version = if let ["qubik", "proof", number] = words(&first)[..] { number.parse().ok() } else { None };
    let version = match version {
        Some(version @ 1..=NEWEST_VERSION) => version,
        Some(newer @ 1..) => Err(format!("this is a version {newer} proof: it needs a newer qubik"))?,
        _ => Err("this is not a proof: one begins with 'qubik proof' and its version")?,
    };
    let position: Position = read_field(lines, "position")?.parse()?;
    Ok(Heading { version, position, claim: read_claim(lines)? })
}

pub fn read_claim(lines: Lines) -> Reading<Claim> {
    let winner = read_field(lines, "winner")?;
    let claim = Claim::ALL.into_iter().find(|claim| claim.winner().eq_ignore_ascii_case(&winner));
    Ok(claim.ok_or_else(|| format!("the winner is X or O, or none, not '{}'", excerpt(&winner)))?)
}

/// What follows a word that must begin the next line.
pub fn read_field(lines: Lines, name: &str) -> Reading<String> {
    match words(&lines.next().transpose()?.unwrap_or_default()).split_first() {
        Some((&first, rest)) if first == name => Ok(rest.join(" ")),
        _ => Err(format!("expected a line that begins with '{name}'").into()),
    }
}

pub fn read_cells(shape: Shape, names: &[&str]) -> Reading<Vec<Cell>> {
    Ok(names.iter().map(|name| shape.parse_cell(name)).collect::<Result<_, _>>()?)
}

pub fn read_place(number: &str) -> Reading<usize> {
    let place = number.parse::<u32>().ok().and_then(|number| number.checked_sub(1));
    Ok(place.ok_or_else(|| format!("'{}' is not a number from 1", excerpt(number)))? as usize)
}

pub fn expect_number(name: &str, number: &str, place: usize) -> Reading<()> {
    if read_place(number)? == place { Ok(()) } else { Err(format!("expected {name} {}", place + 1).into()) }
}
