//! Reads what a player types for a move.

use super::words;
use crate::board::{Cell, Position, excerpt};
use crate::play::{Action, Computer, Game};
use crate::service::NamedGame;

/// A cell's name or number, a column under gravity, or once the game is over, the number of an offer.
pub fn read(game: &Game, text: &str) -> Result<Action, String> {
    let offers = game.offers();
    if offers.is_empty() {
        return read_cell(game.position(), text).map(|cell| Action::Place { cell });
    }
    let offer = text.parse::<usize>().ok().and_then(|number| offers.get(number.checked_sub(1)?));
    offer
        .map(|&offer| Action::Accept { offer })
        .ok_or_else(|| format!("the game is over, and '{}' is not one of the choices", excerpt(text)))
}

/// The place in a list of so many, which is numbered from 1.
pub fn read_place(text: &str, count: usize) -> Result<usize, String> {
    let place = text.parse::<usize>().ok().and_then(|number| number.checked_sub(1)).filter(|&place| place < count);
    place.ok_or_else(|| format!("'{}' is not one of the choices, which run from 1 to {count}", excerpt(text)))
}

/// One of these, by its number, its title, or its name as `--bot` takes it.
pub fn read_opponent(opponents: &[Option<Computer>], text: &str) -> Result<Option<Computer>, String> {
    let names = |opponent: Option<Computer>| match opponent {
        Some(bot) => [bot.to_string(), bot.title()],
        None => ["none".into(), words::SECOND_PERSON.into()],
    };
    let named = opponents.iter().find(|&&it| names(it).iter().any(|name| name.to_lowercase() == text));
    named.copied().map_or_else(|| read_place(text, opponents.len()).map(|place| opponents[place]), Ok)
}

/// A named game, by its number or what it is called.
pub fn read_game(text: &str) -> Result<NamedGame, String> {
    let numbered = || read_place(text, NamedGame::ALL.len()).map(|place| NamedGame::ALL[place]);
    NamedGame::called(text).map_or_else(numbered, Ok)
}

pub fn read_cell(position: &Position, text: &str) -> Result<Cell, String> {
    let (shape, last) = (position.shape(), position.shape().cell_count());
    if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) {
        let cell = text.parse::<usize>().ok().and_then(|number| shape.cell(number.checked_sub(1)?));
        // Three digits from 1 are layer, row and column, on a board too small to have a cell with such a number.
        let cell = cell.or(shape.cell_at_digits(text).filter(|_| last < 111));
        return cell.ok_or_else(|| format!("there is no cell {}: numbers run from 1 to {last}", excerpt(text)));
    }
    let with_numbers =
        |cause| if position.has_gravity() { cause } else { format!("{cause}, and numbers from 1 to {last}") };
    position.parse_move(text).map_err(with_numbers)
}
