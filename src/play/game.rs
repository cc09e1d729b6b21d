use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

use super::{Action, Effect, Intent, Refusal, Score, Seat, Setup, Visitor};
use crate::board::{BySide, Cell, Position, Side, serde_as_text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct GameId(pub u64);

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

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub id: GameId,
    /// Rises with every change.
    pub revision: u32,
    pub setup: Setup,
    pub seats: BySide<Seat>,
    /// The score before this game. Undoing a last move then takes its point back by itself.
    earlier: Score,
    start: Position,
    /// The moves made, and after them those that were undone.
    moves: Vec<Cell>,
    made: usize,
    position: Position,
}

impl Game {
    /// The first game of a series.
    pub fn new(id: GameId, visitor: Visitor, setup: Setup) -> Game {
        Game::begin(id, visitor, setup, None)
    }

    /// The game after this one. It keeps the score if the board, the goal and the opponent stay.
    pub fn successor(&self, id: GameId, visitor: Visitor, setup: Setup) -> Game {
        Game::begin(id, visitor, setup, Some(self).filter(|game| setup.continues(&game.setup)))
    }

    fn begin(id: GameId, visitor: Visitor, setup: Setup, before: Option<&Game>) -> Game {
        let start = Position::empty(setup.shape, setup.goal, setup.first_side(before.map(Game::first_side)));
        Game {
            id,
            revision: 0,
            setup,
            seats: BySide { x: Seat::Person(visitor), o: setup.opponent.map_or(Seat::Person(visitor), Seat::Bot) },
            earlier: before.map(Game::score).unwrap_or_default(),
            position: start.clone(),
            start,
            moves: Vec::new(),
            made: 0,
        }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn moves(&self) -> &[Cell] {
        &self.moves[..self.made]
    }

    pub fn first_side(&self) -> Side {
        self.start.to_move()
    }

    pub fn score(&self) -> Score {
        self.earlier.after(self.position.outcome())
    }

    /// The position after this many moves.
    pub fn position_after(&self, moves: usize) -> Position {
        let mut position = self.start.clone();
        for &cell in self.moves.iter().take(moves) {
            position.play(cell).expect("only legal moves are kept");
        }
        position
    }

    fn is_persons_turn(&self, moves_made: usize) -> bool {
        let side = if moves_made.is_multiple_of(2) { self.first_side() } else { !self.first_side() };
        matches!(self.seats[side], Seat::Person(_))
    }

    /// How many moves stand after an undo, which goes back to before a person's last move.
    pub fn undo_target(&self) -> Option<usize> {
        (0..self.made).rev().find(|&made| self.is_persons_turn(made))
    }

    /// How many moves stand after a redo, which brings back the computer's reply too.
    pub fn redo_target(&self) -> Option<usize> {
        (self.made + 1..=self.moves.len()).find(|&made| made == self.moves.len() || self.is_persons_turn(made))
    }

    /// The search that the game is waiting for, if it is a bot's turn.
    pub fn pending(&self) -> Option<Effect> {
        match self.seats[self.position.to_move()] {
            Seat::Bot(bot) if self.position.outcome().is_none() => {
                Some(Effect::Search { bot, position: self.position.clone() })
            }
            _ => None,
        }
    }

    /// Carries out an intent. A refused one changes nothing.
    pub fn step(&mut self, intent: Intent) -> Result<Option<Effect>, Refusal> {
        if !Side::BOTH.iter().any(|&side| self.seats[side] == intent.from) {
            return Err(Refusal::NotSeated);
        }
        match intent.action {
            _ if intent.game != self.id => return Err(Refusal::Stale),
            // A new game is wanted whatever has happened in this one, and a repeat will name the wrong game.
            Action::NewGame { setup } => return Ok(Some(Effect::Begin(setup))),
            _ if intent.revision != self.revision => return Err(Refusal::Stale),
            Action::Place { cell } => self.place(intent.from, cell)?,
            Action::Undo => self.go_to(self.undo_target().ok_or(Refusal::NothingToUndo)?),
            Action::Redo => self.go_to(self.redo_target().ok_or(Refusal::NothingToRedo)?),
        }
        self.revision += 1;
        Ok(self.pending())
    }

    fn place(&mut self, from: Seat, cell: Cell) -> Result<(), Refusal> {
        self.position.check_unfinished()?;
        if self.seats[self.position.to_move()] != from {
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
