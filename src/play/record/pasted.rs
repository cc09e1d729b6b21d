//! Reads whatever is pasted into the analysis board, or given to a command as a position.

use std::error::Error;

use super::link::moves_shown;
use super::{Record, json};
use crate::board::{PasteError, Position, Shape};
use crate::play::study::Puzzle;
use crate::text::{is_blank, rows};

const ONE_LINK: &str = "give one link to a game, an analysis, a review or a puzzle, and nothing else";

impl Position {
    /// A position, or the one that a link, a record with tags or a command's JSON leads to. Bare moves are not read, as
    /// cells in digits with one left out would pass for them.
    pub(crate) fn read_any(text: &str) -> Result<Position, String> {
        let is_json = json::position_in(text).is_some() || Record::is_of_a_league(text);
        if is_json || rows(text).any(|(row, _)| is_linked(&row) || row.contains("[Position \"")) {
            return Ok(Record::read_any(text)?.until(moves_shown(text).unwrap_or(usize::MAX)).end());
        }
        Position::read_pasted(text).map_err(|error| error.to_string())
    }
}

fn is_linked(row: &str) -> bool {
    row.contains("://") || row.contains(Puzzle::FRAGMENT) || Record::from_link(row).is_some()
}

/// `None` if the text has no link to one. Words may stand round it, as they do where `qubik puzzle` prints it.
fn read_puzzle(text: &str) -> Option<Result<Puzzle, String>> {
    let (row, _) = rows(text).find(|(row, _)| row.contains(Puzzle::FRAGMENT))?;
    if rows(text).filter(|(row, _)| is_linked(row)).count() > 1 || row.matches(Puzzle::FRAGMENT).count() > 1 {
        return Some(Err(ONE_LINK.into()));
    }
    let link = row.split_once(Puzzle::FRAGMENT)?.1.split_whitespace().next().unwrap_or_default();
    // A mail program may have broken it across lines.
    let to_the_end = text.split_once(Puzzle::FRAGMENT)?.1;
    Some(link.parse().or_else(|cause| to_the_end.parse().map_err(|_| cause)))
}

impl Record {
    /// A position, a record, a command's JSON, or a link to a game, an analysis, a review or a puzzle.
    pub fn read_any(text: &str) -> Result<Record, String> {
        let text = text.trim_matches(is_blank);
        if let Some(position) = json::position_in(text) {
            return position?.parse().map(Record::at).map_err(|cause| format!("the JSON's position: {cause}"));
        }
        let (row, _) = rows(text).next().unwrap_or_default();
        let alone = if rows(text).nth(1).is_none() { &row } else { text };
        if let Some(linked) = Record::from_link(alone) {
            return linked;
        }
        let first = row.split(|c: char| c.is_whitespace() || c == ',' || c == ';').next().unwrap_or_default();
        let is_move = |word| Shape::QUBIC.parse_cell(word).is_ok();
        let is_in_digits = || {
            let words = row.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
            words.map(|word| Shape::QUBIC.cell_at_digits(word)).all(|cell| cell.is_some()) && !row.is_empty()
        };
        let is_record = (row.starts_with('[') && row.contains(['"', '“']))
            || row.starts_with('{')
            || first == "1."
            || is_move(first.trim_start_matches("1."))
            || is_in_digits();
        let position = Position::read_pasted(text);
        // A record only mentions a puzzle, and a board that is drawn beside a link may have been changed.
        if position.is_err()
            && !is_record
            && let Some(puzzle) = read_puzzle(text)
        {
            return Ok(Record::at(puzzle?.position));
        }
        match position {
            Ok(position) => Ok(Record::at(position)),
            Err(_) if Record::from_link(first).is_some() || first.contains("://") => Err(ONE_LINK.into()),
            Err(PasteError::Words(words)) => Err(format!("'{words}' is not a position, a game's record or a link")),
            Err(error) if !is_record => Err(error.to_string()),
            Err(_) => {
                let mut first = None;
                // It stops at the second, so that a long text costs little.
                let keep = |record| {
                    first.replace(record).map_or(Ok(()), |_| Err("the text has at least 2 games: give one".into()))
                };
                Record::read_each::<Box<dyn Error>>(text, keep).map_err(|error| error.to_string())?;
                first.ok_or_else(|| "the text has no game".into())
            }
        }
    }
}
