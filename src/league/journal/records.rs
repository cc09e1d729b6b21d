//! A league's games as records, to be reviewed or imported.

use std::collections::HashMap;
use std::io::Read;
use std::path::Path;

use super::file::{FILE_NAME, Lines};
use super::line::Line;
use super::played::{LeagueStage, Played};
use crate::board::{Position, Side};
use crate::entrant::{Entry, Reason};
use crate::league::LeagueError;
use crate::play::{Forfeit, Record};

/// Visits each game in the text of a league's file, but for those that are void.
pub fn read_records<E: From<LeagueError>>(text: &str, mut visit: impl FnMut(Record) -> Result<(), E>) -> Result<(), E> {
    // A last line that is whole has only lost its end, as in a shell's `$(…)`.
    let is_whole = text.lines().last().is_some_and(|last| serde_json::from_str::<Line>(last).is_ok());
    let bytes = || text.as_bytes().chain(if is_whole { &b"\n"[..] } else { b"" });
    let (mut lines, mut voided) = (Lines::new(bytes(), Path::new(FILE_NAME)), HashMap::new());
    // This may be only a piece of the file, without the lines that name the entrants.
    while let Some(line) = lines.next()? {
        if let Line::Void(void) = line {
            voided.insert(void.entrant, lines.number);
        }
    }
    let mut lines = Lines::new(bytes(), Path::new(FILE_NAME));
    let Some(Line::League { settings, .. }) = lines.next()? else {
        return Err(lines.fault("a league's games need the first line of their file, which gives the board").into());
    };
    let mut games = 0;
    while let Some(line) = lines.next()? {
        let is_void = |name: &String| voided.get(name).is_some_and(|&at| at > lines.number);
        match line {
            Line::League { .. } => Err(lines.fault("a second league begins here: give one at a time"))?,
            Line::Entrant(_) | Line::Void(_) | Line::Swiss(_) => {}
            Line::Game(game) if is_void(&game.x) || is_void(&game.o) => {}
            Line::Game(_) if games == Record::MOST_GAMES => Err(lines.fault(Record::TOO_MANY))?,
            Line::Game(game) => {
                games += 1;
                visit(record(&game, &settings.position).map_err(|cause| lines.fault(cause))?)?;
            }
        }
    }
    if games == 0 { Err(lines.fault("the league has no games yet").into()) } else { Ok(()) }
}

/// A record knows only two ways to lose before the end, so a tag keeps the league's own reason.
fn record(game: &Played, start: &Position) -> Result<Record, String> {
    let moves = game.check(start)?;
    let round = if game.stage == LeagueStage::Final { "final".into() } else { game.round.to_string() };
    let mut tags = vec![("Event".into(), "League".into()), ("Round".into(), round)];
    for side in Side::BOTH {
        // The file may have been edited, and a tag cannot hold just anything.
        tags.push((side.to_string(), Entry::read_name(game.name(side)).map_err(|error| error.to_string())?));
    }
    let blame = game.forfeit.as_ref().filter(|blame| game.result.of(!blame.side) > 0);
    tags.extend(blame.map(|blame| ("Forfeit".into(), blame.forfeit.reason.to_string())));
    let end = blame.map(|blame| match blame.forfeit.reason {
        Reason::Time | Reason::Lag => Forfeit::Time(blame.side),
        _ => Forfeit::Resignation(blame.side),
    });
    Ok(Record::of_moves(tags, start.clone(), moves, end))
}
