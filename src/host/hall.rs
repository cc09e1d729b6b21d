//! Every visitor's current game, and who is watching it.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::workers::{Found, Job, Search, Workers};
use super::{Request, Watcher, secret};
use crate::play::{Effect, Game, GameId, Intent, Refusal, Setup, Visitor};

/// A reply that came at once would look like part of the player's own move.
const LEAST_THINKING: Duration = Duration::from_millis(350);
/// Past this many games, those of guests who have been away longest are forgotten.
const MOST_GAMES: usize = 10_000;

struct Table {
    game: Arc<Game>,
    watchers: Vec<Box<dyn Watcher>>,
    search: Option<Search>,
    last_used: Instant,
}

pub struct Hall {
    tables: HashMap<Visitor, Table>,
    workers: Workers,
    seeds: ChaCha8Rng,
    /// Moves that were found early, by when they are due.
    held: BTreeMap<Instant, Vec<Found>>,
}

impl Hall {
    pub fn new(seed: u64, requests: Sender<Request>) -> Hall {
        let workers = Workers::start(move |found| drop(requests.send(Request::Found(found))));
        Hall { tables: HashMap::new(), workers, seeds: ChaCha8Rng::seed_from_u64(seed), held: BTreeMap::new() }
    }

    pub fn run(mut self, inbox: &Receiver<Request>) {
        loop {
            let next_due = self.held.keys().next();
            match inbox.recv_timeout(next_due.map_or(Duration::MAX, |due| due.duration_since(Instant::now()))) {
                Ok(Request::Watch(visitor, watcher)) => self.watch(visitor, watcher),
                Ok(Request::Act(visitor, intent, reply)) => reply(self.act(visitor, intent)),
                Ok(Request::Found(found)) => self.held.entry(found.asked + LEAST_THINKING).or_default().push(found),
                Ok(Request::Close) | Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {}
            }
            while let Some(due) = self.held.first_entry().filter(|due| *due.key() <= Instant::now()) {
                for found in due.remove() {
                    // A refusal means that the game moved on while the bot thought.
                    let _ = self.act(found.visitor, found.intent);
                }
            }
        }
    }

    fn watch(&mut self, visitor: Visitor, watcher: Box<dyn Watcher>) {
        if self.tables.len() >= MOST_GAMES {
            self.forget_one();
        }
        let table = self.tables.entry(visitor).or_insert_with(|| Table {
            game: Arc::new(Game::new(new_id(), visitor, Setup::default())),
            watchers: Vec::new(),
            search: None,
            last_used: Instant::now(),
        });
        watcher.show(&table.game);
        table.watchers.retain(|watcher| !watcher.is_gone());
        table.watchers.push(watcher);
        table.last_used = Instant::now();
    }

    fn forget_one(&mut self) {
        let is_away = |table: &Table| table.watchers.iter().all(|watcher| watcher.is_gone());
        let away = self.tables.iter().filter(|&(&visitor, table)| visitor != Visitor::Owner && is_away(table));
        if let Some((&visitor, _)) = away.min_by_key(|(_, table)| table.last_used) {
            self.tables.remove(&visitor);
        }
    }

    fn act(&mut self, visitor: Visitor, intent: Intent) -> Result<(), Refusal> {
        let table = self.tables.get_mut(&visitor).ok_or(Refusal::Stale)?;
        let mut game = Game::clone(&table.game);
        let mut effect = game.step(intent)?;
        table.search = None;
        while let Some(next) = effect.take() {
            match next {
                Effect::Begin(setup) => {
                    game = game.successor(new_id(), visitor, setup);
                    effect = game.pending();
                }
                Effect::Search { bot, position } => {
                    let seed = self.seeds.next_u64();
                    let job = Job { visitor, game: game.id, revision: game.revision, bot, position, seed };
                    table.search = Some(self.workers.search(job));
                }
            }
        }
        table.game = Arc::new(game);
        table.last_used = Instant::now();
        table.watchers.iter().for_each(|watcher| watcher.show(&table.game));
        Ok(())
    }
}

fn new_id() -> GameId {
    GameId(secret() as u64)
}
