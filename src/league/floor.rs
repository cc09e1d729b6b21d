//! The games under way: how far each has got, who is thinking, and which few the audience follows.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use super::journal::Played;
use super::schedule::Fixture;
use super::tally::Tally;
use crate::board::{Cell, Side};
use crate::jobs::Ticket;

/// As many as the live page has boards.
const FEATURED: usize = 4;
/// A game that was followed is kept for a while, so that a page which asks once in a second or two sees how it ended.
const FINISHED_KEPT: usize = 32;

pub struct Thinker<'a> {
    pub name: &'a str,
    pub time: Duration,
}

/// A game that has been handed to a worker.
pub struct Bout {
    pub fixture: Fixture,
    /// The moves so far, with the opening's, and when they were heard of. `None` until its worker has told of any.
    pub moves: Option<(Vec<Cell>, Instant)>,
    pub is_featured: bool,
    /// It is over, and its result is on its way.
    is_silent: bool,
}

#[derive(Default)]
pub struct Floor {
    /// The oldest first.
    bouts: BTreeMap<Ticket, Bout>,
    /// The featured games that have ended, the latest last.
    pub finished: VecDeque<Played>,
}

impl Floor {
    pub fn begin(&mut self, ticket: Ticket, fixture: Fixture) {
        self.bouts.insert(ticket, Bout { fixture, moves: None, is_featured: false, is_silent: false });
    }

    pub fn hear(&mut self, ticket: Ticket, moves: Vec<Cell>) {
        if let Some(bout) = self.bouts.get_mut(&ticket)
            && bout.moves.as_ref().is_none_or(|(known, _)| *known != moves)
        {
            (bout.moves, bout.is_silent) = (Some((moves, Instant::now())), false);
        }
    }

    pub fn fall_silent(&mut self, ticket: Ticket) {
        self.bouts.entry(ticket).and_modify(|bout| bout.is_silent = true);
    }

    pub fn end(&mut self, ticket: Ticket, game: &Played) -> Fixture {
        let bout = self.bouts.remove(&ticket).expect("a pool reports each job once");
        if bout.is_featured {
            self.finished.push_back(game.clone());
            self.finished.drain(..self.finished.len().saturating_sub(FINISHED_KEPT));
        }
        bout.fixture
    }

    pub fn bouts(&self) -> impl Iterator<Item = &Bout> {
        self.bouts.values()
    }

    /// Features more games in place of those that have ended. It takes the oldest, since later ones may not have begun.
    pub fn feature(&mut self) {
        let free = FEATURED - self.bouts().filter(|bout| bout.is_featured).count();
        self.bouts.values_mut().filter(|bout| !bout.is_featured).take(free).for_each(|bout| bout.is_featured = true);
    }

    /// Whoever has been thinking longest comes first.
    pub fn thinkers<'a>(&self, tally: &'a Tally, first: Side) -> Vec<Thinker<'a>> {
        let thinker = |bout: &Bout| {
            let (moves, since) = bout.moves.as_ref().filter(|_| !bout.is_silent)?;
            let side = if moves.len() % 2 == 0 { first } else { !first };
            Some(Thinker { name: &tally.names[bout.fixture.players[side]], time: since.elapsed() })
        };
        let mut thinkers: Vec<Thinker> = self.bouts().filter_map(thinker).collect();
        thinkers.sort_by_key(|thinker| std::cmp::Reverse(thinker.time));
        thinkers
    }
}
