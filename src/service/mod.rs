//! Everything between a request and its reply, for every front end.
//!
//! It is one step: events and the time go in, and replies and orders for work come out. It is handed its store and its
//! seeds, and touches no socket, thread or clock.

mod asked;
#[cfg(feature = "browser")]
mod backup;
mod clients;
mod cube;
mod games;
mod ledger;
mod menu;
mod named;
mod protocol;
mod quota;
mod requests;
mod study;
#[cfg(all(test, feature = "app"))]
mod tests;
mod work;

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use asked::Purpose;
use clients::Client;
pub use clients::ClientId;
use cube::Cubes;
pub use cube::{CubeAct, CubeKit, CubeSitting, Errand, Handling, Method, Seen, TableNews};
pub use games::Sitting;
use games::{Rooms, Tables};
use ledger::Ledger;
#[cfg(feature = "browser")]
pub use menu::fixed_files;
pub use menu::{BoardInfo, Menu, check_offered};
pub use named::NamedGame;
pub use protocol::{FromClient, ToClient};
pub use quota::Limits;
use rand::{Rng, SeedableRng};
use rand_chacha::{ChaCha8Rng, ChaCha20Rng};
pub use requests::{Reply, Request};
pub use study::{Posed, PuzzleChoice, Reviewed, Standing, Tried};
pub use work::{FAILED, Found, Job, JobId, Lane, MoveWork, Order, Reader, Report, Shell, Stop, Work};

use crate::play::{Computer, GameId, Visitor};
use crate::store::{Store, StoreError};

/// How often it looks for what another program has stored, and for what can leave memory.
const POLL_MS: u64 = 1000;

/// In milliseconds.
#[derive(Clone, Copy, Debug)]
pub struct Time {
    /// From any start. It never goes back, so every wait and game clock is measured by it.
    pub steady: u64,
    /// Since 1970, for dates. It may jump either way.
    pub wall: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrontEnd {
    /// A visitor comes back to the same game after a restart, and only boards that fit a screen are offered.
    Page,
    /// Each run has a cube of its own, and a game on any board.
    Terminal,
}

#[derive(Clone, Copy)]
pub struct Options {
    pub front_end: FrontEnd,
    /// Decides the deals and the bots' choices.
    pub seed: u64,
    /// The least time that a bot seems to think. A reply that came at once would look like part of one's own move.
    pub pace: Duration,
    /// Whether others can reach it, to join a game by link.
    pub has_rooms: bool,
    pub limits: Limits,
}

impl Options {
    pub fn new(front_end: FrontEnd, seed: u64) -> Options {
        Options { front_end, seed, pace: Duration::from_millis(350), has_rooms: true, limits: Limits::USUAL }
    }
}

pub enum Event {
    /// The shell numbers its clients.
    Arrived(ClientId, Visitor),
    Said(ClientId, FromClient),
    Left(ClientId),
    Worked(JobId, Report),
}

/// What the shell is to do, in order.
pub enum Output {
    Tell(ClientId, ToClient),
    /// Its message met a fault in qubik, so it must be cut off. It may arrive again.
    Dismiss(ClientId),
    Start(Order),
    Stop(JobId),
}

pub struct Service {
    options: Options,
    /// Who can be chosen as an opponent.
    opponents: Vec<Computer>,
    now: Time,
    seeds: ChaCha8Rng,
    /// For what must be unguessable, or differ from run to run under one seed.
    secrets: ChaCha20Rng,
    ledger: Ledger,
    /// The warning that was last shown, so that all are told when it changes.
    trouble: Option<Arc<str>>,
    clients: HashMap<ClientId, Client>,
    tables: Tables,
    rooms: Rooms,
    cubes: Cubes,
    jobs: HashMap<JobId, Purpose>,
    last_job: JobId,
    /// Work that begins at its time, unless its request has had a report by then.
    stand_ins: Vec<(u64, JobId, Work)>,
    /// They go out before the first snapshots of those who have just arrived.
    greetings: Vec<Output>,
    /// They go out once this step's changes are stored and shown.
    outputs: Vec<Output>,
    swept: u64,
}

impl Service {
    /// If the store could not be opened, play goes on in memory and every snapshot says why.
    pub fn new(
        store: Result<Store, StoreError>,
        options: Options,
        opponents: Vec<Computer>,
        secret: [u8; 32],
        now: Time,
    ) -> Service {
        Service {
            options,
            opponents,
            now,
            seeds: ChaCha8Rng::seed_from_u64(options.seed),
            secrets: ChaCha20Rng::from_seed(secret),
            ledger: Ledger::new(store),
            trouble: None,
            clients: HashMap::new(),
            tables: Tables::default(),
            rooms: Rooms::default(),
            cubes: Cubes::default(),
            jobs: HashMap::new(),
            last_job: JobId::default(),
            stand_ins: Vec::new(),
            greetings: Vec::new(),
            outputs: Vec::new(),
            swept: now.steady,
        }
    }

    /// Takes the events, stores their changes in one commit, and only then shows them and answers.
    pub fn step(&mut self, now: Time, events: impl IntoIterator<Item = Event>) -> Vec<Output> {
        self.now = now;
        // The terminal and the page are both the owner's, so only that table can be changed from outside.
        if !self.ledger.is_behind() && self.ledger.store.has_news() {
            self.reload(Visitor::Owner, false);
            self.cubes.reload();
        }
        events.into_iter().for_each(|event| self.take(event));
        self.make_due_moves();
        self.start_stand_ins();
        self.tick_rooms(false);
        self.flush();
        let mut outputs = self.show();
        self.sweep_if_due();
        outputs.append(&mut self.outputs);
        outputs
    }

    /// The steady time by which it needs a step, even with no event.
    pub fn due(&self) -> u64 {
        let stand_ins = self.stand_ins.iter().map(|&(due, ..)| due);
        stand_ins.chain(self.tables.due()).chain(self.rooms.due()).fold(self.now.steady + POLL_MS, u64::min)
    }

    /// The first of these guests who has anything saved. It fails if the store cannot say.
    pub fn recognise(&self, guests: &[u128]) -> anyhow::Result<Option<u128>> {
        anyhow::ensure!(!self.ledger.is_stand_in(), "the saved games could not be opened");
        for &guest in guests {
            if self.ledger.store.knows(Visitor::Guest(guest))? {
                return Ok(Some(guest));
            }
        }
        Ok(None)
    }

    /// Stores the running clocks, and tries once more whatever could not be written.
    pub fn close(mut self, now: Time) {
        self.now = now;
        self.tick_rooms(true);
        self.ledger.close(now);
    }

    fn take(&mut self, event: Event) {
        let client = match event {
            Event::Arrived(client, _) | Event::Said(client, _) | Event::Left(client) => Some(client),
            Event::Worked(job, _) => self.jobs.get(&job).and_then(Purpose::client),
        };
        // One client's fault must not end everybody's games.
        let taken = catch_unwind(AssertUnwindSafe(|| match event {
            Event::Arrived(client, visitor) => self.welcome(client, visitor),
            Event::Said(client, message) => self.hear(client, message),
            Event::Left(client) => self.part_with(client),
            Event::Worked(job, report) => self.take_report(job, report),
        }));
        self.outputs.extend(client.filter(|_| taken.is_err()).map(Output::Dismiss));
    }

    fn flush(&mut self) {
        for id in self.ledger.write_if_due(self.now) {
            if let Some(visitor) = self.tables.visitor_at(id) {
                self.reload(visitor, true);
            }
            self.reload_room(id);
        }
    }

    /// The store, with every change so far written to it if that can be done.
    fn store(&mut self) -> &Store {
        self.flush();
        &self.ledger.store
    }

    fn sweep_if_due(&mut self) {
        let is_due = self.now.steady >= self.swept + POLL_MS && self.options.front_end == FrontEnd::Page;
        if is_due || self.tables.is_crowded() {
            self.swept = self.now.steady;
            self.sweep_tables();
            if !self.ledger.is_behind() {
                self.sweep_rooms();
            }
        }
    }

    fn new_id(&mut self) -> GameId {
        GameId(self.secrets.next_u64())
    }
}
