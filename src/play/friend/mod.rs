//! A room: two friends at two browsers, and the game between them. The moves are [`Game::step`]'s. The room adds whose
//! turn it is, the clock, and what needs consent.

mod clock;
mod terms;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use clock::{Clock, TimeControl};
use serde::Serialize;
pub use terms::{FirstMove, Member, Proposal, RoomId, SeatToken, Terms, Wish, read_hex};

use super::{Action, Forfeit, Game, GameId, Intent, Offer, Origin, Refusal, Score, Seat, Sequel, Source, Visitor};
use crate::board::{BySide, Side};

/// Until both sides have moved, no clock runs and either may call the game off.
const OPENING_MOVES: usize = 2;
/// After a restart, the time that the side to move has to reconnect, from when the other side is back.
const RETURN_MS: u64 = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum RoomStage {
    /// A seat is free.
    Waiting,
    Playing,
    Over,
    CalledOff,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Room {
    pub id: RoomId,
    /// Rises with every change. The game has its own, so that a proposal does not make a move stale.
    pub revision: u32,
    pub seats: BySide<Option<Member>>,
    /// It is nobody's own, so it is set up as one between two people at the owner's screen.
    pub game: Arc<Game>,
    pub clock: Option<Clock>,
    /// The latest, until it is agreed to or withdrawn, or a move is made.
    pub proposal: Option<Proposal>,
    pub called_off: bool,
}

/// What a step takes from outside.
#[derive(Clone, Copy)]
pub struct Moment {
    /// In milliseconds.
    pub now: u64,
    /// Decides the id and the deal of a game that begins, and who starts.
    pub seed: u64,
}

impl Room {
    pub fn new(id: RoomId, maker: Member, terms: Terms, seed: u64) -> Room {
        let game = Game::new(next_id(GameId(id.0), seed), Visitor::Owner, terms.setup(), seed);
        let starts = terms.first == FirstMove::Mine || (terms.first == FirstMove::Random && seed.is_multiple_of(2));
        let seats = BySide::from_fn(|side| ((side == game.first_side()) == starts).then_some(maker));
        let clock = terms.clock.map(Clock::new);
        Room { id, revision: 0, seats, game: Arc::new(game), clock, proposal: None, called_off: false }
    }

    pub fn stage(&self) -> RoomStage {
        match () {
            _ if self.called_off => RoomStage::CalledOff,
            _ if self.free_seat().is_some() => RoomStage::Waiting,
            _ if self.game.outcome().is_some() => RoomStage::Over,
            _ => RoomStage::Playing,
        }
    }

    pub fn free_seat(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.seats[side].is_none())
    }

    pub fn side_of(&self, member: &Member) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.seats[side].is_some_and(|seated| seated.is(member)))
    }

    /// The second game of a match cannot be, as that would wipe out the first.
    pub fn can_be_called_off(&self) -> bool {
        let has_begun = self.game.moves().len() >= OPENING_MOVES || self.game.origin().first_game.is_some();
        matches!(self.stage(), RoomStage::Waiting | RoomStage::Playing) && !has_begun
    }

    /// How many moves would stand if this side's last were taken back.
    pub fn takeback_target(&self, side: Side) -> Option<usize> {
        let undone = if self.game.position().to_move() == side { 2 } else { 1 };
        self.game.moves().len().checked_sub(undone).filter(|_| self.stage() == RoomStage::Playing)
    }

    pub fn is_between_games_of_a_match(&self) -> bool {
        self.game.offers() == [Offer::SecondGame]
    }

    /// Whose clock should be running.
    pub fn timed_side(&self) -> Option<Side> {
        let is_timed = self.stage() == RoomStage::Playing && self.game.moves().len() >= OPENING_MOVES;
        is_timed.then(|| self.game.position().to_move())
    }

    /// Carries out an action on the game at this revision. A refused one changes nothing.
    pub fn step(&self, from: Member, seen: (GameId, u32), action: Action, at: Moment) -> Result<Room, Refusal> {
        let (mut room, stage) = (self.clone(), self.stage());
        match (self.side_of(&from), action) {
            _ if stage == RoomStage::CalledOff => return Err(Refusal::CalledOff),
            (Some(_), Action::Join) => return Err(Refusal::AlreadySeated),
            (None, Action::Join) => room.seats[self.free_seat().ok_or(Refusal::SeatTaken)?] = Some(from),
            (None, _) => return Err(Refusal::NotSeated),
            _ if seen.0 != self.game.id => return Err(Refusal::Stale),
            (Some(_), Action::CallOff) if self.can_be_called_off() => (room.called_off, room.proposal) = (true, None),
            _ if stage == RoomStage::Waiting => return Err(Refusal::NobodyJoined),
            _ if self.clock.is_some_and(|clock| clock.fallen(at.now).is_some()) => return Err(Refusal::Over),
            // It is meant whatever the other side has just played.
            (Some(side), Action::Resign) if stage == RoomStage::Playing => room.end(Forfeit::Resignation(side)),
            _ if seen.1 != self.game.revision => return Err(Refusal::Stale),
            (Some(_), Action::Place { .. } | Action::Resign) if stage == RoomStage::Over => return Err(Refusal::Over),
            (Some(side), action @ Action::Place { .. }) => room.place(side, action)?,
            (Some(side), Action::Propose { wish }) => room.propose(side, wish, at.seed)?,
            (Some(side), Action::Agree { wish }) if self.is_asked(side, wish) => room.grant(!side, wish, at.seed)?,
            (Some(side), Action::Decline) => {
                let open = self.proposal.filter(|proposal| !proposal.declined).ok_or(Refusal::NotOffered)?;
                room.proposal = (open.by != side).then_some(Proposal { declined: true, ..open });
            }
            _ => return Err(Refusal::NotOffered),
        }
        Ok(room.settled(at.now))
    }

    /// The room after a loss on time, if there has been one.
    pub fn flagged(&self, now: u64) -> Option<Room> {
        let (loser, mut room) = (self.clock?.fallen(now)?, self.clone());
        room.end(Forfeit::Time(loser));
        Some(room.settled(now))
    }

    /// A clock comes out of the store stopped, and starts when a player is back. So downtime costs nobody.
    pub fn welcome(&mut self, side: Side, now: u64) {
        if let (Some(timed), Some(clock)) = (self.timed_side(), &mut self.clock)
            && clock.running().is_none_or(|(_, since)| since > now && side == timed)
        {
            clock.switch(Some(timed), if side == timed { now } else { now + RETURN_MS });
        }
    }

    /// With the games before this one.
    pub fn score(&self) -> Score {
        self.game.origin().carried.after(self.game.point())
    }

    /// The game as each visitor's history keeps it.
    pub fn history_copies(&self) -> Vec<Game> {
        let keepers = match (self.seats.x, self.seats.o) {
            (Some(x), Some(o)) if x.visitor == o.visitor => vec![(x.visitor, None)],
            (Some(x), Some(o)) => vec![(x.visitor, Some(Side::X)), (o.visitor, Some(Side::O))],
            _ => Vec::new(),
        };
        let is_second = self.game.origin().first_game.is_some();
        let keep = |((visitor, side), copy): ((Visitor, Option<Side>), u64)| {
            // The copies of a match's two games must find each other by their ids, as the games themselves do.
            let series = GameId(if is_second { self.game.id.of_first_game() } else { self.game.id }.0 ^ copy << 48);
            let (seats, source) = (BySide::from_fn(|_| Seat::Person(visitor)), Source::Friend(side));
            let origin =
                Origin { visitor, seats, source, series, carried: Score::default(), ..self.game.origin().clone() };
            let id = if is_second { series.of_second_game() } else { series };
            let game = Game::restore(id, 0, origin, self.game.moves().to_vec(), usize::MAX);
            game.expect("only legal moves are kept").forfeited(self.game.forfeit())
        };
        keepers.into_iter().zip(1..).filter(|_| is_second || !self.game.moves().is_empty()).map(keep).collect()
    }

    fn settled(mut self, now: u64) -> Room {
        let timed = self.timed_side();
        if let Some(clock) = self.clock.as_mut().filter(|clock| clock.running().map(|(side, _)| side) != timed) {
            clock.switch(timed, now);
        }
        self.revision += 1;
        self
    }

    fn play(&mut self, action: Action) -> Result<(), Refusal> {
        let game = Arc::make_mut(&mut self.game);
        let from = Seat::Person(game.origin().visitor);
        game.step(Intent { game: game.id, revision: game.revision, from, action })?;
        self.proposal = None;
        Ok(())
    }

    fn place(&mut self, side: Side, action: Action) -> Result<(), Refusal> {
        if self.game.position().to_move() != side {
            return Err(Refusal::NotYourTurn);
        }
        let was_timed = self.timed_side().is_some();
        self.play(action)?;
        if let Some(clock) = self.clock.as_mut().filter(|_| was_timed) {
            clock.reward(side);
        }
        Ok(())
    }

    fn end(&mut self, forfeit: Forfeit) {
        let mut game = Game::clone(&self.game).forfeited(Some(forfeit));
        game.revision += 1;
        (self.game, self.proposal) = (Arc::new(game), None);
    }

    fn is_asked(&self, side: Side, wish: Wish) -> bool {
        self.proposal == Some(Proposal { wish, by: !side, declined: false })
    }

    fn propose(&mut self, side: Side, wish: Wish, seed: u64) -> Result<(), Refusal> {
        match wish {
            // Both asked at once.
            Wish::Rematch if self.is_asked(side, wish) => return self.grant(side, wish, seed),
            Wish::Rematch if self.stage() != RoomStage::Over => return Err(Refusal::NotOffered),
            Wish::Takeback if self.takeback_target(side).is_none() => return Err(Refusal::NothingToUndo),
            Wish::Takeback if self.is_asked(side, wish) => return Err(Refusal::AnswerFirst),
            Wish::Takeback if self.proposal.is_some_and(|last| last.by == side) => return Err(Refusal::AlreadyAsked),
            _ => self.proposal = Some(Proposal { wish, by: side, declined: false }),
        }
        Ok(())
    }

    fn grant(&mut self, asker: Side, wish: Wish, seed: u64) -> Result<(), Refusal> {
        if wish == Wish::Takeback {
            let target = self.takeback_target(asker).ok_or(Refusal::NothingToUndo)?;
            return (target..self.game.moves().len()).try_for_each(|_| self.play(Action::Undo));
        }
        self.game = Arc::new(if self.is_between_games_of_a_match() {
            self.game.successor(self.game.id.of_second_game(), Sequel::Offered(Offer::SecondGame), seed)
        } else {
            // The same side starts, and the players change places, each with their wins.
            self.seats = BySide::from_fn(|side| self.seats[!side]);
            let id = next_id(self.game.id, seed);
            let (Score { wins, draws }, Origin { visitor, setup, .. }) = (self.score(), self.game.origin());
            let carried = Score { wins: BySide::from_fn(|side| wins[!side]), draws };
            Game::begin(id, Origin { carried, ..Game::new(id, *visitor, *setup, seed).origin().clone() })
        });
        (self.clock, self.proposal) = (self.clock.map(|clock| Clock::new(clock.control)), None);
        Ok(())
    }
}

/// Seeds repeat under `--seed`, and ids must not, so each grows from the one before, and the first from the room's.
fn next_id(last: GameId, seed: u64) -> GameId {
    GameId(last.0.wrapping_add(seed | 1))
}
