//! Every visitor's current game, who is watching it, and the computer's moves in it.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use rand::Rng;

use super::{IDLE_MS, Sitting};
use crate::board::Cell;
use crate::engine::{Bot, Budget};
use crate::play::{Action, Effect, Game, GameId, Intent, Offer, Record, Refusal, Score, Sequel, Setup, Visitor};
use crate::service::asked::Purpose;
use crate::service::{ClientId, FAILED, Found, FrontEnd, JobId, MoveWork, Service, ToClient, Work};
use crate::store::{Change, GAME_BYTES, StoreError};

/// Past this many games in memory, the idle ones leave it at once.
const MOST_TABLES: usize = 10_000;
/// A demonstration is slowed so that it can be followed.
const DEMONSTRATION_PACES: u32 = 3;

pub struct Table {
    pub sitting: Sitting,
    watchers: Vec<ClientId>,
    thinking: Option<Thinking>,
    last_used: u64,
}

/// The computer's move, which is not made before it is due.
struct Thinking {
    job: JobId,
    due: u64,
    /// With its notice.
    found: Option<(Cell, Option<String>)>,
}

#[derive(Default)]
pub struct Tables {
    laid: HashMap<Visitor, Table>,
    /// Whose watchers are to be shown a change, once it is stored.
    changed: HashSet<Visitor>,
    /// Where a move has been found early, by when it is due.
    held: BTreeSet<(u64, Visitor)>,
}

impl Tables {
    pub fn sitting(&self, visitor: Visitor) -> Option<&Sitting> {
        Some(&self.laid.get(&visitor)?.sitting)
    }

    pub fn visitor_at(&self, game: GameId) -> Option<Visitor> {
        self.laid.iter().find(|(_, table)| table.sitting.game.id == game).map(|(&visitor, _)| visitor)
    }

    pub fn due(&self) -> Option<u64> {
        self.held.first().map(|&(due, _)| due)
    }

    pub fn is_crowded(&self) -> bool {
        self.laid.len() > MOST_TABLES
    }

    pub fn unwatch(&mut self, visitor: Visitor, client: ClientId, now: u64) {
        if let Some(table) = self.laid.get_mut(&visitor) {
            table.watchers.retain(|&watcher| watcher != client);
            table.last_used = now;
        }
    }

    pub fn take_watchers_of_changes(&mut self) -> Vec<ClientId> {
        let tables = self.changed.drain().filter_map(|visitor| self.laid.get(&visitor));
        tables.flat_map(|table| table.watchers.iter().copied()).collect()
    }
}

impl Service {
    /// Shows a client the visitor's game, now and after each change.
    pub fn watch_table(&mut self, client: ClientId, visitor: Visitor) {
        self.table(visitor).watchers.push(client);
        self.tables.changed.insert(visitor);
    }

    /// A visitor who has no table yet gets the game that they left, or else a new one.
    pub fn table(&mut self, visitor: Visitor) -> &mut Table {
        if !self.tables.laid.contains_key(&visitor) {
            let left = self.keeps_current().then(|| self.ledger.store.current_game(visitor).ok()?).flatten();
            let game = left.and_then(|id| self.ledger.game_to_resume(visitor, id).ok());
            let game = game.unwrap_or_else(|| Game::new(self.new_id(), visitor, Setup::default(), 0));
            self.lay(visitor, game);
        }
        self.tables.laid.get_mut(&visitor).expect("it was just laid")
    }

    /// Begins a new series, whatever the visitor was playing.
    pub fn begin(&mut self, visitor: Visitor, setup: Setup) {
        let game = Game::new(self.new_id(), visitor, setup, self.seeds.next_u64());
        self.save(visitor, game);
    }

    pub fn act(&mut self, visitor: Visitor, intent: Intent) -> anyhow::Result<()> {
        let mut game = Game::clone(&self.tables.sitting(visitor).ok_or(Refusal::Stale)?.game);
        let is_bot = intent.from.bot().is_some();
        let effect = game.step(intent)?;
        // A visitor's very first game is not stored until it changes.
        if matches!(effect, Some(Effect::Begin(_))) || (game.revision == 1 && !is_bot) {
            self.check_space(visitor, GAME_BYTES)?;
        }
        if let Some(Effect::Begin(sequel)) = effect {
            let is_second = sequel == Sequel::Offered(Offer::SecondGame);
            let id = if is_second { game.id.of_second_game() } else { self.new_id() };
            game = game.successor(id, sequel, self.seeds.next_u64());
        }
        self.save(visitor, game);
        Ok(())
    }

    /// Takes up what has been stored or deleted, here or by another program. `was_overtaken` says that our own last
    /// change lost to that.
    pub fn reload(&mut self, visitor: Visitor, was_overtaken: bool) {
        let Some(shown) = self.tables.sitting(visitor).map(|sitting| Arc::clone(&sitting.game)) else { return };
        let is_second = shown.origin().first_game.is_some();
        match self.ledger.game_to_resume(visitor, shown.id) {
            Ok(game) if was_overtaken || game.id != shown.id || game.revision > shown.revision => {
                self.lay(visitor, game)
            }
            Err(StoreError::NoSuchGame(_)) if is_second || !(shown.moves().is_empty() || shown.is_demonstration()) => {
                self.replace_deleted(&shown);
            }
            _ => {}
        }
        self.recount(visitor);
    }

    /// A match goes back to its first game, and a series goes on with a new one.
    pub(super) fn replace_deleted(&mut self, game: &Game) {
        let visitor = game.origin().visitor;
        if game.origin().first_game.is_none() || self.resume(visitor, game.id.of_first_game()).is_err() {
            let next = game.successor(self.new_id(), Sequel::Offered(Offer::PlayAgain), self.seeds.next_u64());
            self.save(visitor, next);
        }
    }

    /// Works out the score and the progress afresh, from the saved games.
    pub(super) fn recount(&mut self, visitor: Visitor) {
        let Some(Table { sitting, .. }) = self.tables.laid.get_mut(&visitor) else { return };
        let (origin, facts) = (sitting.game.origin(), self.ledger.facts(visitor, sitting.game.origin().series));
        let (score, progress) = (facts.score(origin.carried), facts.progress());
        if (score, &progress) != (sitting.score, &*sitting.progress) {
            (sitting.score, sitting.progress) = (score, Arc::new(progress));
            self.tables.changed.insert(visitor);
        }
    }

    /// Tells the visitor's clients that are in no room that there is news in one.
    pub(super) fn spread_news(&mut self, visitor: Visitor) {
        let watchers = self.tables.laid.get(&visitor).map(|table| table.watchers.clone());
        watchers.into_iter().flatten().for_each(|client| self.tell(client, ToClient::News));
    }

    fn keeps_current(&self) -> bool {
        self.options.front_end == FrontEnd::Page
    }

    pub(super) fn save(&mut self, visitor: Visitor, game: Game) {
        // A game with no move is worth storing only to come back to, or to close the first game of its match.
        let has_begun = !game.all_moves().is_empty() || game.origin().first_game.is_some();
        let game = Arc::new(game);
        if !game.is_demonstration() && (self.keeps_current() || has_begun) {
            self.ledger.add(Change::Game(Arc::clone(&game)));
            if game.revision <= 1 {
                self.remember(visitor, game.id);
            }
        }
        self.lay(visitor, game);
    }

    pub(super) fn remember(&mut self, visitor: Visitor, id: GameId) {
        if self.keeps_current() {
            self.ledger.add(Change::Current(visitor, id));
        }
    }

    /// Puts a game on the visitor's table in place of the last, and starts the search that it is waiting for.
    pub(super) fn lay(&mut self, visitor: Visitor, game: impl Into<Arc<Game>>) {
        let (game, now): (Arc<Game>, _) = (game.into(), self.now.steady);
        let counts_alike = |old: &Sitting| (old.game.id, old.game.point()) == (game.id, game.point());
        let is_counted = self.tables.sitting(visitor).is_some_and(counts_alike);
        let table = self.tables.laid.entry(visitor).or_insert_with(|| {
            let (game, score, progress) = (Arc::clone(&game), Score::default(), Arc::default());
            let sitting = Sitting { game, score, progress, unsaved: None, notice: None, company: None };
            Table { sitting, watchers: Vec::new(), thinking: None, last_used: now }
        });
        (table.sitting.game, table.sitting.notice, table.last_used) = (Arc::clone(&game), None, now);
        table.thinking.take().into_iter().for_each(|thinking| self.stop(thinking.job));
        if !is_counted {
            self.recount(visitor);
        }
        if let Some(Effect::Search { bot }) = game.pending() {
            let weights = self.table(visitor).sitting.weights();
            let pace = self.options.pace * if game.is_demonstration() { DEMONSTRATION_PACES } else { 1 };
            let work = MoveWork {
                game: game.id,
                so_far: Record::of(&game, None),
                computer: bot,
                weights,
                seed: self.seeds.next_u64(),
            };
            let job = self.start(visitor, Work::Move(Box::new(work)), Purpose::Move(visitor));
            self.table(visitor).thinking = Some(Thinking { job, due: now + pace.as_millis() as u64, found: None });
        }
        self.tables.changed.insert(visitor);
    }

    /// A search that has failed must not cost the game its move.
    pub fn hold_move(&mut self, visitor: Visitor, found: anyhow::Result<Found>) {
        let Some(Table { thinking: Some(thinking), sitting, .. }) = self.tables.laid.get_mut(&visitor) else { return };
        thinking.found = match found {
            Ok(Found::Move(cell, notice)) => Some((cell, notice)),
            other => {
                let cause = other.err().map_or(FAILED.into(), |error| error.to_string());
                let cell = Bot::RULES.choose(sitting.game.position(), 0, Budget::UNLIMITED).ok();
                cell.map(|cell| (cell, Some(format!("The rules bot moved, since {cause}."))))
            }
        };
        self.tables.held.insert((thinking.due, visitor));
    }

    pub fn make_due_moves(&mut self) {
        while let Some(&(due, visitor)) = self.tables.held.first().filter(|&&(due, _)| due <= self.now.steady) {
            self.tables.held.pop_first();
            // The game may have moved on meanwhile.
            let Some(Table { thinking, sitting, .. }) = self.tables.laid.get_mut(&visitor) else { continue };
            let found = thinking.as_mut().filter(|thinking| thinking.due == due).and_then(|it| it.found.take());
            let (Some((cell, notice)), game) = (found, &sitting.game) else { continue };
            let from = game.origin().seats[game.position().to_move()];
            let intent = Intent { game: game.id, revision: game.revision, from, action: Action::Place { cell } };
            if self.act(visitor, intent).is_ok() {
                self.table(visitor).sitting.notice = notice.map(Into::into);
            }
        }
    }

    /// Lets go of the games that have been idle for long enough, and that the store can give back.
    pub fn sweep_tables(&mut self) {
        let (unstored, now) = (self.ledger.waiting_visitors(), self.now.steady);
        let patience = if self.tables.is_crowded() { 0 } else { IDLE_MS };
        let idle = self.tables.laid.extract_if(|visitor, table| {
            table.watchers.is_empty() && now - table.last_used >= patience && !unstored.contains(visitor)
        });
        let searches = Vec::from_iter(idle.filter_map(|(_, table)| table.thinking));
        searches.into_iter().for_each(|thinking| self.stop(thinking.job));
    }
}
