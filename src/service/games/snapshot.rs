//! A game as the page is shown it.

use serde::{Serialize, Serializer};

use super::Sitting;
use super::friends::RoomState;
use super::learning::{Learner, priorities};
use crate::board::{BySide, Cell, Line, Position, Side};
use crate::play::{Computer, Forfeit, GameId, Offer, Rung, Score, Setup};

/// A position, with every question of the rules already answered. Lines are places in `BoardInfo::lines`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BoardState {
    /// How many moves led to it.
    moves: usize,
    /// One of `.xo#` for each cell.
    marks: String,
    last: Option<Cell>,
    /// `None` when the game is over.
    turn: Option<Side>,
    winner: Option<Side>,
    /// The cells that can be played. There are none once the game is over.
    legal: Vec<Cell>,
    /// The lines that each side can still complete.
    open: BySide<Vec<usize>>,
    made: BySide<Vec<usize>>,
    /// Whether the lines made ended the game.
    decisive: bool,
    /// Among the legal cells, where the side that is waiting would complete a line. Under avoid-line, where the side to
    /// move would, and so lose.
    threats: Vec<Cell>,
    /// Whether the side to move can end the game first, so that there is nothing to block.
    wins_first: bool,
    /// In a match against the learner, each free cell's worth to it.
    priorities: Vec<(Cell, f64)>,
}

impl BoardState {
    /// The sitting's game after at most this many moves.
    pub fn after(sitting: &Sitting, moves: usize) -> BoardState {
        let moves = &sitting.game.moves()[..moves.min(sitting.game.moves().len())];
        let position = sitting.game.position_after(moves.len());
        let mut board = BoardState { priorities: priorities(sitting, &position), ..BoardState::new(&position, moves) };
        if let Some(forfeit) = sitting.game.forfeit().filter(|_| moves.len() == sitting.game.moves().len()) {
            (board.turn, board.winner, board.legal) = (None, forfeit.outcome().winner(), Vec::new());
        }
        // Between friends, a warning would be a hint.
        if sitting.company.is_some() || sitting.game.correspondent().is_some() {
            (board.threats, board.wins_first) = (Vec::new(), false);
        }
        board
    }

    pub fn new(position: &Position, moves: &[Cell]) -> BoardState {
        let lines = |wanted: fn(Option<usize>) -> bool| {
            BySide::from_fn(|side| {
                let is_wanted = |(_, line): &(usize, &Line)| wanted(position.missing(line, side));
                position.shape().lines().iter().enumerate().filter(is_wanted).map(|(place, _)| place).collect()
            })
        };
        let turn = position.outcome().is_none().then(|| position.to_move());
        let liner = |mover: Side| if position.rules().shuns_lines() { mover } else { !mover };
        BoardState {
            moves: moves.len(),
            marks: position.letters(),
            last: moves.last().copied(),
            turn,
            winner: position.outcome().and_then(|outcome| outcome.winner()),
            legal: position.legal_moves().collect(),
            open: lines(|missing| missing > Some(0)),
            made: lines(|missing| missing == Some(0)),
            decisive: position.rules().ends_at_a_line(),
            threats: turn.into_iter().flat_map(|side| position.completing_cells(liner(side))).collect(),
            wins_first: position.rules().is_race() && turn.is_some_and(|side| position.completing_cell(side).is_some()),
            priorities: Vec::new(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Snapshot {
    id: GameId,
    revision: u32,
    setup: Setup,
    /// `None` for a side that a person plays.
    bots: BySide<Option<Computer>>,
    first: Side,
    moves: Vec<Cell>,
    board: BoardState,
    score: Score,
    can_undo: bool,
    can_redo: bool,
    /// With their titles, the likeliest first.
    offers: Vec<(Offer, &'static str)>,
    /// In the second game of a match, each side's lines in the first.
    first_game: Option<BySide<u32>>,
    /// Who won the match, once its second game is over.
    match_winner: Option<Side>,
    /// Whether the solver is showing how a deal is won.
    demonstration: bool,
    learner: Option<Learner>,
    /// The levels of the ladder that have been won.
    cleared: Vec<Rung>,
    /// Why nothing is being saved.
    unsaved: Option<String>,
    /// Why the last move was not the opponent's own.
    notice: Option<String>,
    forfeit: Option<Forfeit>,
    /// In a game by link.
    room: Option<RoomState>,
    /// In a game by correspondence: the friend's side, and the link to send them.
    letter: Option<(Side, String)>,
}

impl Serialize for Sitting {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Snapshot::of(self).serialize(serializer)
    }
}

impl Snapshot {
    fn of(sitting: &Sitting) -> Snapshot {
        let game = &sitting.game;
        // In a room, what follows a game needs consent.
        let offers = if sitting.company.is_some() { Vec::new() } else { game.offers() };
        Snapshot {
            id: game.id,
            revision: game.revision,
            setup: game.choices(),
            bots: BySide::from_fn(|side| game.origin().seats[side].bot()),
            first: game.first_side(),
            moves: game.moves().to_vec(),
            board: BoardState::after(sitting, usize::MAX),
            score: sitting.score,
            can_undo: game.undo_target().is_some(),
            can_redo: game.redo_target().is_some(),
            offers: offers.into_iter().map(|offer| (offer, offer.title())).collect(),
            first_game: game.origin().first_game,
            match_winner: game.match_outcome().and_then(|outcome| outcome.winner()),
            demonstration: game.is_demonstration(),
            learner: Learner::of(sitting),
            cleared: sitting.progress.cleared.iter().copied().collect(),
            forfeit: game.forfeit(),
            room: sitting.company.as_ref().map(RoomState::of),
            letter: game.correspondent().zip(game.letter()),
            notice: sitting.notice.as_deref().map(String::from),
            unsaved: sitting.unsaved.as_deref().map(String::from),
        }
    }
}
