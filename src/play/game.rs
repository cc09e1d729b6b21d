use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

use serde::Serialize;

use super::{
    Action, Computer, Effect, FRIEND, Forfeit, Intent, Mode, PERSON, Refusal, Rung, Score, Seat, Sequel, Setup,
    Teaching, Visitor,
};
use crate::board::{BySide, Cell, MoveError, Outcome, Position, Side, serde_as_text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct GameId(pub u64);

impl GameId {
    /// That of the game which follows this first game of a match.
    pub fn of_second_game(self) -> GameId {
        GameId(self.0.rotate_left(32).wrapping_add(1))
    }

    pub fn of_first_game(self) -> GameId {
        GameId(self.0.wrapping_sub(1).rotate_right(32))
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for GameId {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<GameId, ParseIntError> {
        u64::from_str_radix(text, 16).map(GameId)
    }
}

// As text, because a JavaScript number cannot hold 64 bits.
serde_as_text!(GameId);

/// How a game came to its visitor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Played,
    /// From a record or a link, so that its result is not the visitor's own.
    Imported,
    /// Played by link, on this side. `None` if both browsers were the same visitor.
    Friend(Option<Side>),
    /// Played on this side by sending a link after each move. Its series is the name in those links.
    Correspondence(Side),
}

/// All that is settled before a game's first move.
#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    /// Whose game it is.
    pub visitor: Visitor,
    pub setup: Setup,
    pub seats: BySide<Seat>,
    pub start: Position,
    /// The games that add to one score share this: the id of the first.
    pub series: GameId,
    /// The score that the series began with, from games that are not in it: a room's earlier ones, or those that were
    /// deleted under release 0.1.0.
    pub carried: Score,
    /// In the second game of a match, the lines that each side begins with. The first game cannot change any more.
    pub first_game: Option<BySide<u32>>,
    /// Those of the record that it was imported from.
    pub tags: Vec<(String, String)>,
    pub source: Source,
}

impl Origin {
    /// Who played a side, as records and the store name them.
    pub fn player(&self, side: Side) -> String {
        let is_friends = [Source::Friend(Some(!side)), Source::Correspondence(!side)].contains(&self.source);
        let person = if is_friends { FRIEND } else { PERSON };
        self.seats[side].bot().map_or(person.into(), |bot| bot.to_string())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MatchResult {
    /// `None` if it was drawn.
    pub winner: Option<Side>,
    /// Over both games.
    pub lines: BySide<u32>,
    pub forfeit: Option<Forfeit>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub id: GameId,
    /// Rises with every change.
    pub revision: u32,
    origin: Origin,
    /// The moves made, and after them those that were undone.
    moves: Vec<Cell>,
    made: usize,
    position: Position,
    forfeit: Option<Forfeit>,
}

impl Game {
    pub(super) fn begin(id: GameId, origin: Origin) -> Game {
        Game { id, revision: 0, position: origin.start.clone(), origin, moves: Vec::new(), made: 0, forfeit: None }
    }

    /// A game in which the first `made` of these moves stand, and the rest can be redone.
    pub fn restore(
        id: GameId,
        revision: u32,
        origin: Origin,
        moves: Vec<Cell>,
        made: usize,
    ) -> Result<Game, MoveError> {
        let mut end = origin.start.clone();
        moves.iter().try_for_each(|&cell| end.play(cell))?;
        let mut game = Game { revision, moves, ..Game::begin(id, origin) };
        game.go_to(made.min(game.moves.len()));
        Ok(game)
    }

    /// The game ended so, unless its board had decided it.
    pub fn forfeited(self, forfeit: Option<Forfeit>) -> Game {
        Game { forfeit: forfeit.filter(|_| self.position.outcome().is_none()), ..self }
    }

    pub fn forfeit(&self) -> Option<Forfeit> {
        self.forfeit
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.forfeit.map(Forfeit::outcome).or(self.position.outcome())
    }

    /// Whether it can only be looked at: one player alone must not reopen what was settled with another.
    pub fn is_sealed(&self) -> bool {
        self.forfeit.is_some() || matches!(self.origin.source, Source::Friend(_))
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn moves(&self) -> &[Cell] {
        &self.moves[..self.made]
    }

    /// With those that were undone.
    pub fn all_moves(&self) -> &[Cell] {
        &self.moves
    }

    pub fn first_side(&self) -> Side {
        self.origin.start.to_move()
    }

    /// The bot that the person is playing.
    pub fn bot(&self) -> Option<Computer> {
        self.origin.setup.opponent
    }

    /// Whether the solver is showing how a deal is won. Such a game is neither scored nor saved.
    pub fn is_demonstration(&self) -> bool {
        Side::BOTH.iter().all(|&side| self.origin.seats[side].bot().is_some())
    }

    /// Whether the `priority` bot plays it with the weights that it has learned, and learns from it.
    pub fn has_learner(&self) -> bool {
        self.origin.setup.mode == Mode::Match && self.bot() == Some(Computer::PRIORITY)
    }

    /// Each side's lines, with those of a match's first game.
    pub fn match_lines(&self) -> BySide<u32> {
        let earlier = self.origin.first_game.unwrap_or_default();
        BySide::from_fn(|side| earlier[side].saturating_add(self.position.lines_of(side).count() as u32))
    }

    /// How the match ended, once its second game has. To forfeit either game is to lose it.
    pub fn match_outcome(&self) -> Option<Outcome> {
        if self.forfeit.is_some() && self.origin.setup.mode == Mode::Match {
            return self.outcome();
        }
        self.origin.first_game.and(self.position.outcome())?;
        let lines = self.match_lines();
        Some(Side::BOTH.into_iter().find(|&side| lines[side] > lines[!side]).map_or(Outcome::Draw, Outcome::Win))
    }

    pub fn match_result(&self) -> Option<MatchResult> {
        let winner = self.match_outcome()?.winner();
        Some(MatchResult { winner, lines: self.match_lines(), forfeit: self.forfeit })
    }

    /// The id that the second game has or will have, if this is the first of a match.
    pub fn second_game(&self) -> Option<GameId> {
        (self.origin.setup.mode == Mode::Match && self.origin.first_game.is_none()).then(|| self.id.of_second_game())
    }

    /// What it adds to the score of its series.
    pub fn point(&self) -> Option<Outcome> {
        match self.origin.setup.mode {
            Mode::Match => self.match_outcome(),
            Mode::Classic | Mode::Handicap { .. } => self.outcome().filter(|_| !self.is_demonstration()),
        }
    }

    /// The level of the ladder that the person has won in it, against the computer.
    pub fn won_level(&self) -> Option<Rung> {
        let setup = self.origin.setup;
        setup.mode.level().filter(|_| self.bot().is_some() && self.point() == Some(Outcome::Win(setup.own_side())))
    }

    /// What the learner takes from the match that it has ended.
    pub fn teaching(&self) -> Option<Teaching> {
        let (lines, person) = (self.match_result().filter(|_| self.has_learner())?.lines, self.origin.setup.own_side());
        Some(Teaching::Match { game: self.id, made: lines[!person], conceded: lines[person] })
    }

    /// The position after this many moves.
    pub fn position_after(&self, moves: usize) -> Position {
        self.origin.start.after_all(&self.moves[..moves.min(self.moves.len())])
    }

    /// The side to move after this many moves.
    pub fn side_after(&self, moves: usize) -> Side {
        if moves.is_multiple_of(2) { self.first_side() } else { !self.first_side() }
    }

    fn is_persons_turn(&self, moves_made: usize) -> bool {
        matches!(self.origin.seats[self.side_after(moves_made)], Seat::Person(_))
    }

    /// How many moves stand after an undo, which goes back to before a person's last move.
    /// A finished match stays finished, since the learner has already learned from it.
    /// A move that a correspondent has answered stays too.
    pub fn undo_target(&self) -> Option<usize> {
        if let Some(friend) = self.correspondent() {
            return self.made.checked_sub(1).filter(|_| self.position.to_move() == friend);
        }
        (0..self.made).rev().find(|&made| self.is_persons_turn(made)).filter(|_| self.match_outcome().is_none())
    }

    /// How many moves stand after a redo, which brings back the computer's reply too.
    pub fn redo_target(&self) -> Option<usize> {
        (self.made + 1..=self.moves.len()).find(|&made| made == self.moves.len() || self.is_persons_turn(made))
    }

    /// The search that the game is waiting for, if it is a bot's turn.
    pub fn pending(&self) -> Option<Effect> {
        match self.origin.seats[self.position.to_move()] {
            Seat::Bot(bot) if self.position.outcome().is_none() => Some(Effect::Search { bot }),
            _ => None,
        }
    }

    /// Carries out an intent. A refused one changes nothing.
    pub fn step(&mut self, intent: Intent) -> Result<Option<Effect>, Refusal> {
        let is_seated = Side::BOTH.iter().any(|&side| self.origin.seats[side] == intent.from);
        if !is_seated && intent.from != Seat::Person(self.origin.visitor) {
            return Err(Refusal::NotSeated);
        }
        match intent.action {
            _ if intent.game != self.id => return Err(Refusal::Stale),
            // A new game is wanted whatever has happened in this one, and a repeat will name the wrong game.
            Action::NewGame { setup } => return Ok(Some(Effect::Begin(Sequel::Chosen(setup)))),
            _ if intent.revision != self.revision => return Err(Refusal::Stale),
            Action::Accept { offer } if self.offers().contains(&offer) => {
                return Ok(Some(Effect::Begin(Sequel::Offered(offer))));
            }
            Action::Place { cell } => self.place(intent.from, cell)?,
            Action::Undo => self.go_to(self.undo_target().ok_or(Refusal::NothingToUndo)?),
            Action::Redo => self.go_to(self.redo_target().ok_or(Refusal::NothingToRedo)?),
            // Any other offer, and what only a room takes.
            _ => return Err(Refusal::NotOffered),
        }
        self.revision += 1;
        Ok(self.pending())
    }

    fn place(&mut self, from: Seat, cell: Cell) -> Result<(), Refusal> {
        self.position.check_unfinished()?;
        if self.origin.seats[self.position.to_move()] != from || self.correspondent() == Some(self.position.to_move()) {
            return Err(Refusal::NotYourTurn);
        }
        self.position.play(cell)?;
        self.moves.truncate(self.made);
        self.moves.push(cell);
        self.made += 1;
        Ok(())
    }

    fn go_to(&mut self, made: usize) {
        self.made = made;
        self.position = self.position_after(made);
    }
}
