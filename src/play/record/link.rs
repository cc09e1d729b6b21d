//! A game in the fragment of a link, which any server can open:
//!
//! ```text
//! #game=1~SHAPE~RULES~CELLS~SIDE~X~O~MOVES~COUNT
//! ```
//!
//! RULES is the goal, with `-gravity` after it if pieces fall.
//! CELLS are digits, or nothing for an empty board. X and O are a bot's name, or nothing. MOVES are joined by `-`.
//! COUNT is how many there are, so that a link which was cut short is noticed. A forfeit is one more field
//! before it, such as `o-resigned`.

use super::{Record, TERMINATION};
use crate::board::{Mark, Position, Side, excerpt};
use crate::engine::Bot;
use crate::play::Forfeit;
use crate::text;

const NAME: &str = "game";
/// The page's other addresses of a game. They may end with a slash and the number of moves that are shown.
const STUDY_NAMES: [&str; 2] = ["analysis", "review"];

impl Record {
    /// What follows a server's address.
    pub fn link(&self) -> String {
        let (start, shape) = (&self.start, self.start.shape());
        let cells = if start.is_bare() { String::new() } else { start.digits() };
        let [x, o] = Side::BOTH.map(|side| self.bot(side).map(|bot| bot.to_string()).unwrap_or_default());
        let (side, moves) = (Mark::Piece(start.to_move()).letter(), shape.cell_names(&self.moves).replace(' ', "-"));
        let ending = self.forfeit().map_or(String::new(), |it| format!("~{it}").to_lowercase().replace(' ', "-"));
        format!(
            "#{NAME}=1~{shape}~{}~{cells}~{side}~{x}~{o}~{moves}{ending}~{}",
            start.rules().word(),
            self.moves.len()
        )
    }

    /// `None` if the text is no link to a game.
    pub fn from_link(text: &str) -> Option<Result<Record, String>> {
        let text = text::fragment(text).to_ascii_lowercase();
        let (name, fields) = text.split_once('#').filter(|_| !text.contains(char::is_whitespace))?.1.split_once('=')?;
        let fields = match fields.split_once('/') {
            _ if name == NAME => fields,
            _ if !STUDY_NAMES.contains(&name) => return None,
            Some((fields, shown)) if shown.bytes().all(|byte| byte.is_ascii_digit()) => fields,
            _ => fields,
        };
        Some(read(fields).map_err(|cause| format!("the link cannot be opened: {cause}")))
    }
}

/// How many moves the address of an analysis or a review shows, if it says.
pub fn moves_shown(link: &str) -> Option<usize> {
    Record::from_link(link)?.ok()?;
    text::fragment(link).rsplit_once('/')?.1.parse().ok()
}

pub const DAMAGED: &str = "it is cut short or damaged";

/// For a link of any kind that lacks the fields of version 1.
pub fn why_unreadable(version: &str) -> String {
    match version.parse::<u32>() {
        Ok(version @ 2..) => format!("it is of version {version}, which needs a newer qubik"),
        _ => DAMAGED.into(),
    }
}

fn read(fragment: &str) -> Result<Record, Box<dyn std::error::Error>> {
    let mut fields: Vec<&str> = fragment.splitn(11, '~').collect();
    let forfeit = fields.get(8).and_then(|field| Forfeit::read(&field.replace('-', " ")));
    if forfeit.is_some() {
        fields.remove(8);
    }
    let ["1", shape, goal, cells, side, x, o, moves, count] = fields[..] else {
        return Err(why_unreadable(fields[0]).into());
    };
    let start: Position = format!("{shape} {goal} {cells} {side}").parse()?;
    let mut record = Record { tags: Vec::new(), start, moves: Vec::new() };
    for (side, name) in [("X", x), ("O", o)].into_iter().filter(|(_, name)| !name.is_empty()) {
        record.tags.push((side.into(), name.parse::<Bot>()?.to_string()));
    }
    record.tags.extend(forfeit.map(|forfeit| (TERMINATION.into(), forfeit.to_string())));
    record.moves = record.start.clone().play_named(moves.split('-').filter(|_| !moves.is_empty()))?;
    if count != record.moves.len().to_string() {
        Err(format!("it has {} moves, but ends by saying '{}'", record.moves.len(), excerpt(count)))?;
    }
    Ok(record)
}
