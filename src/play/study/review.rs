//! A game's value move by move, the moves that threw something away, and where to try again.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use crate::board::{Cell, Position, Side, counted};
use crate::engine::study::{Effort, Survey, Task, Worth};
use crate::play::Record;

/// What a move threw away. Each rests on two proofs: of what the position was worth, and of what the move left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Fault {
    Win,
    Draw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Judgement {
    /// No move had a better result.
    Sound,
    Mistake {
        threw_away: Fault,
        better: Cell,
    },
    /// The proofs so far do not say.
    Unsettled,
}

/// How one side's moves were judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    pub mistakes: usize,
    pub unsettled: usize,
}

/// A move that is not settled may be a mistake too, so the count is not given as final while there is one.
impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.mistakes, self.unsettled) {
            (0, 0) => write!(f, "no mistakes"),
            (mistakes, 0) => write!(f, "{}", counted(mistakes, "mistake")),
            (0, unsettled) => write!(f, "{} not settled", counted(unsettled, "move")),
            (mistakes, unsettled) => {
                write!(f, "{}, {} not settled", counted(mistakes, "mistake"), counted(unsettled, "move"))
            }
        }
    }
}

/// A second go at a game: `record.until(moves).against_computer(side)`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Retry {
    /// How many of the game's moves stand.
    pub moves: usize,
    /// The person's.
    pub side: Side,
    /// The title of the bot on the other side.
    pub opponent: String,
}

pub struct Review {
    survey: Survey,
    record: Record,
    player: Option<Side>,
}

impl Review {
    pub const USUAL_TIME: Duration = Duration::from_secs(4);

    pub fn new(record: &Record) -> Review {
        let survey = Survey::of_game(record.positions().collect(), record.moves());
        Review { survey, record: record.clone(), player: record.player() }
    }

    /// For a player whom the record may not name: a link names only built-in bots.
    pub fn for_player(self, side: Option<Side>) -> Review {
        Review { player: side.or(self.player), ..self }
    }

    pub fn moves(&self) -> &[Cell] {
        self.record.moves()
    }

    /// After this many moves.
    pub fn position(&self, made: usize) -> &Position {
        self.survey.position(made)
    }

    /// To the side to move, after this many moves.
    pub fn worth(&self, made: usize) -> Worth {
        self.survey.worth(made)
    }

    /// To the first of [`sides`](Review::sides), after this many moves.
    pub fn own_worth(&self, made: usize) -> Worth {
        if self.mover(made) == self.sides()[0] { self.worth(made) } else { -self.worth(made) }
    }

    /// Of the move that follows this many.
    pub fn judgement(&self, made: usize) -> Judgement {
        let (before, after) = (self.survey.worth(made), -self.survey.worth(made + 1));
        match self.survey.best(made) {
            Some(better) if before.low.signum() > after.high.signum() => {
                Judgement::Mistake { threw_away: if before.low > 0 { Fault::Win } else { Fault::Draw }, better }
            }
            _ if before.high.signum() <= after.low.signum() => Judgement::Sound,
            _ => Judgement::Unsettled,
        }
    }

    /// The player's first.
    pub fn sides(&self) -> [Side; 2] {
        let first = self.player.unwrap_or(Side::X);
        [first, !first]
    }

    pub fn tally(&self, side: Side) -> Tally {
        let own = || (0..self.moves().len()).filter(|&made| self.mover(made) == side);
        Tally {
            mistakes: own().filter(|&made| self.is_mistake(made)).count(),
            unsettled: own().filter(|&made| self.judgement(made) == Judgement::Unsettled).count(),
        }
    }

    /// In the order to visit them, the player's own first. Each is the number of moves made once it is.
    pub fn mistakes(&self) -> Vec<usize> {
        let mut mistakes: Vec<usize> = (1..=self.moves().len()).filter(|made| self.is_mistake(made - 1)).collect();
        mistakes.sort_by_key(|made| self.player == Some(!self.mover(made - 1)));
        mistakes
    }

    /// From the board after this many moves. The player keeps their side, so their own last move is taken back, and
    /// the opponent's stands to be answered. In a game that is nobody's, only a mistake or a turning point is taken
    /// back, and the side to move is taken over. `None` if the game is over there.
    pub fn retry(&self, made: usize) -> Option<Retry> {
        let is_taken_back = |&last: &usize| match self.player {
            Some(side) => self.mover(last) == side,
            None => self.is_mistake(last) || self.is_turning_point(last),
        };
        let moves = made.checked_sub(1).filter(is_taken_back).unwrap_or(made);
        let side = self.player.unwrap_or(self.mover(moves));
        let opponent = self.record.opponent_of(side).title();
        self.position(moves).outcome().is_none().then_some(Retry { moves, side, opponent })
    }

    pub(super) fn player(&self) -> Option<Side> {
        self.player
    }

    pub(super) fn is_of_a_finished_game(&self) -> bool {
        self.record.outcome().is_some()
    }

    pub(super) fn mover(&self, made: usize) -> Side {
        self.position(made).to_move()
    }

    /// Whether the move that follows this many is proved to lose, though not that another would have held. Under gravity
    /// and avoid-line, that is often all that is proved of a short game.
    pub(super) fn is_turning_point(&self, made: usize) -> bool {
        self.worth(made + 1).low > 0 && self.judgement(made) == Judgement::Unsettled
    }

    fn is_mistake(&self, made: usize) -> bool {
        matches!(self.judgement(made), Judgement::Mistake { .. })
    }
}

impl Task for Review {
    fn step(&mut self, effort: &mut Effort) {
        self.survey.step(effort);
    }

    fn is_done(&self) -> bool {
        self.survey.is_done()
    }
}
