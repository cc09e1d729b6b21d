//! A whole game apart from any store: as readable text in the style of PGN, or as a link.

mod json;
pub(super) mod link;
mod pasted;
mod reading;
#[cfg(test)]
mod tests;
mod tokens;

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Computer, Forfeit, Game, GameId, Mode, Origin, Score, Seat, Setup, Source, Starter, Visitor};
use crate::board::{BySide, Cell, MoveError, Outcome, Position, Shape, Side};
use crate::engine::Bot;

pub const PERSON: &str = "person";
/// The other player of a game by link.
pub const FRIEND: &str = "friend";
/// The tag that holds a forfeit.
const TERMINATION: &str = "Termination";
/// The value of the `Format` tag.
const FORMAT: &str = "qubik 1";

/// Its moves are legal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// Names and values, in order: all but `Format`, `Position` and `Result`, which follow from the rest.
    pub tags: Vec<(String, String)>,
    pub(super) start: Position,
    pub(super) moves: Vec<Cell>,
}

impl Record {
    /// `date` is as `2026.12.25`. An imported game keeps its own date and its players' names.
    pub fn of(game: &Game, date: Option<String>) -> Record {
        let Origin { setup, start, first_game, tags, .. } = game.origin();
        let name = |side| game.origin().player(side);
        let own = [
            ("Date", date),
            ("Mode", (setup.mode != Mode::Classic).then(|| setup.mode.name().into())),
            ("Level", setup.mode.level().map(|level| level.to_string())),
            ("Round", (setup.mode == Mode::Match).then(|| if first_game.is_some() { "2" } else { "1" }.into())),
            ("X", Some(name(Side::X))),
            ("O", Some(name(Side::O))),
            (TERMINATION, game.forfeit().map(|forfeit| forfeit.to_string())),
        ];
        let mut record = Record { tags: tags.clone(), start: start.clone(), moves: game.moves().to_vec() };
        for (name, value) in own {
            if let (None, Some(value)) = (record.tag(name), value) {
                record.tags.push((name.into(), value));
            }
        }
        record
    }

    /// With no moves yet.
    pub fn at(start: Position) -> Record {
        Record { tags: Vec::new(), start, moves: Vec::new() }
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// The start, and the position after each move.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let mut moves = self.moves.iter();
        std::iter::successors(Some(self.start.clone()), move |position| Some(position.after(*moves.next()?)))
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn shape(&self) -> Shape {
        self.start.shape()
    }

    /// Without the moves after these, and without a forfeit, so that it can be played on.
    pub fn until(mut self, moves: usize) -> Record {
        self.moves.truncate(moves);
        self.tags.retain(|(name, _)| !name.eq_ignore_ascii_case(TERMINATION));
        self
    }

    /// The position after all its moves.
    pub fn end(&self) -> Position {
        self.start.after_all(&self.moves)
    }

    /// With one more move.
    pub fn then(mut self, cell: Cell) -> Result<Record, MoveError> {
        self.end().play(cell)?;
        self.moves.push(cell);
        Ok(self)
    }

    /// The side of the one person who faced a computer or a friend by link.
    pub fn player(&self) -> Option<Side> {
        let is_opponent =
            |side: Side| self.tag(&side.to_string()).is_some_and(|it| it == FRIEND || it.parse::<Computer>().is_ok());
        Side::BOTH.into_iter().find(|&side| is_opponent(!side) && !is_opponent(side))
    }

    /// Whom a person meets who takes over a side: the game's own bot, or else the strongest.
    pub fn opponent_of(&self, side: Side) -> Bot {
        self.bot(!side).or(self.bot(side)).unwrap_or(Bot::STRONGEST)
    }

    /// With this side played by a person, and the other by [its opponent](Record::opponent_of).
    pub fn against_computer(mut self, side: Side) -> Result<Record, MoveError> {
        self.end().check_unfinished()?;
        self.tags = vec![((!side).to_string(), self.opponent_of(side).to_string())];
        Ok(self)
    }

    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// Whether nothing has happened in it. A history holds no such game.
    pub fn is_blank(&self) -> bool {
        self.moves.is_empty() && self.forfeit().is_none()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.end().outcome().or(self.forfeit().map(Forfeit::outcome))
    }

    pub fn forfeit(&self) -> Option<Forfeit> {
        Forfeit::read(self.tag(TERMINATION)?)
    }

    /// The built-in bot that played a side, if its name is one.
    pub fn bot(&self, side: Side) -> Option<Bot> {
        self.tag(&side.to_string())?.parse().ok()
    }

    /// A classic game to play on, whatever its tags say, so that it cannot teach the learner or clear a level.
    /// The visitor takes every side but that of a lone bot.
    pub fn into_game(self, id: GameId, visitor: Visitor) -> Game {
        let bot = |side: Side| self.bot(side).filter(|_| self.bot(!side).is_none()).map(Computer::Bot);
        let seats = BySide::from_fn(|side| bot(side).map_or(Seat::Person(visitor), Seat::Bot));
        let opponent = bot(Side::X).or(bot(Side::O));
        let starter = if self.start.to_move() == Side::X { Starter::X } else { Starter::O };
        let setup = Setup { opponent, starter, ..Setup::default() }.on_board_of(&self.start);
        let (forfeit, Record { tags, start, moves }) = (self.forfeit(), self);
        let (carried, source) = (Score::default(), Source::Imported);
        let origin = Origin { visitor, setup, seats, start, series: id, carried, first_game: None, tags, source };
        Game::restore(id, 0, origin, moves, usize::MAX).expect("a record's moves are legal").forfeited(forfeit)
    }
}

/// As in chess, with X in White's place.
pub fn result_text(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::Win(Side::X)) => "1-0",
        Some(Outcome::Win(Side::O)) => "0-1",
        Some(Outcome::Draw) => "1/2-1/2",
        None => "*",
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const PAIRS_ON_A_LINE: usize = 6;
        let (shape, result) = (self.start.shape(), result_text(self.outcome()));
        writeln!(f, "[Format \"{FORMAT}\"]")?;
        for (name, value) in &self.tags {
            writeln!(f, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))?;
        }
        writeln!(f, "[Position \"{}\"]\n[Result \"{result}\"]\n", self.start.brief())?;
        for (pair, number) in self.moves.chunks(2).zip(1..) {
            write!(
                f,
                "{number}. {}{}",
                shape.cell_names(pair),
                if number % PAIRS_ON_A_LINE == 0 { '\n' } else { ' ' }
            )?;
        }
        writeln!(f, "{result}")
    }
}
