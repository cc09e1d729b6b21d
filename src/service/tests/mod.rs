//! The service with no server, thread or clock: each test says what happens, in which order, and at what time.

mod cube;
mod damaged;
mod derived;
mod requests;
mod rooms;
mod rules;
mod scan;
mod storing;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::*;
use crate::board::Cell;
use crate::cube::Bytes;
use crate::engine::study::Effort;
use crate::engine::{Bot, Budget, Solver};
use crate::play::{Action, Setup};

const OWNER: Visitor = Visitor::Owner;

struct Bare;

impl Shell for Bare {
    fn ask_entrant(&self, _: &MoveWork, _: Stop) -> Result<Cell, String> {
        Err("there are no programs here".into())
    }

    fn table(&self, _: crate::cube::Recipe, _: bool, _: &(dyn Fn(TableNews) -> bool + Sync)) -> Option<Bytes> {
        None
    }

    fn threads(&self) -> usize {
        1
    }
}

/// What one client has been told.
#[derive(Default)]
struct Tab {
    sitting: Option<Sitting>,
    cube: Option<Arc<CubeSitting>>,
    told: Vec<ToClient>,
    is_dismissed: bool,
}

/// A shell that does nothing until it is told to.
struct Rig {
    service: Service,
    now: Time,
    tabs: HashMap<ClientId, Tab>,
    /// The work that has been ordered, and is neither done nor stopped.
    orders: BTreeMap<u64, Work>,
    /// The nodes for each order, and how often it may ask whether to stop.
    allowance: (u64, u64),
}

impl Rig {
    fn new() -> Rig {
        Rig::with(Ok(Store::in_memory()), FrontEnd::Page)
    }

    fn on(folder: &Path) -> Rig {
        Rig::with(Store::open(folder), FrontEnd::Page)
    }

    fn with(store: Result<Store, StoreError>, front_end: FrontEnd) -> Rig {
        static RUNS: AtomicU64 = AtomicU64::new(0);
        let mut secret = [0; 32];
        secret[..8].copy_from_slice(&RUNS.fetch_add(1, Relaxed).to_le_bytes());
        let (now, opponents) = (Time { steady: 0, wall: 1_800_000_000_000 }, Bot::all().map(Computer::Bot).collect());
        let service = Service::new(store, Options::new(front_end, 1), opponents, secret, now);
        Rig { service, now, tabs: HashMap::new(), orders: BTreeMap::new(), allowance: (100_000, u64::MAX) }
    }

    fn close(self) {
        self.service.close(self.now);
    }

    fn step(&mut self, events: impl IntoIterator<Item = Event>) {
        for output in self.service.step(self.now, events) {
            match output {
                Output::Tell(id, ToClient::Game { snapshot }) => self.tab(id).sitting = Some(snapshot),
                Output::Tell(id, ToClient::Cube { snapshot }) => self.tab(id).cube = Some(snapshot),
                Output::Tell(id, message) => self.tab(id).told.push(message),
                Output::Dismiss(id) => self.tab(id).is_dismissed = true,
                Output::Start(order) => drop(self.orders.insert(order.id.0, order.work)),
                Output::Stop(job) => drop(self.orders.remove(&job.0)),
            }
        }
    }

    fn pass(&mut self, millis: u64) {
        self.now = Time { steady: self.now.steady + millis, wall: self.now.wall + millis as i64 };
        self.step([]);
    }

    fn tab(&mut self, id: ClientId) -> &mut Tab {
        self.tabs.entry(id).or_default()
    }

    fn open(&mut self, visitor: Visitor) -> ClientId {
        let id = ClientId(self.tabs.len() as u64);
        self.step([Event::Arrived(id, visitor)]);
        id
    }

    fn sitting(&self, tab: ClientId) -> Sitting {
        self.tabs[&tab].sitting.clone().unwrap()
    }

    /// The report that the oldest order ends with.
    fn do_next(&mut self) -> Option<Event> {
        let (id, work) = self.orders.pop_first()?;
        let (mut task, mut solver) = (work.into_job(Arc::new(Bare), |_, _| {}).task, Solver::new());
        let ((nodes, most_looks), looks) = (self.allowance, AtomicU64::new(0));
        let stop = |_| looks.fetch_add(1, Relaxed) >= most_looks;
        let effort = &mut Effort::new(&mut solver, Budget::nodes(nodes).stop_when(&stop));
        while !task.is_done() && !effort.is_spent() {
            task.step(effort);
        }
        Some(Event::Worked(JobId(id), Report::Done(task.finish())))
    }

    /// Does all the work, and lets the computers' moves fall due.
    fn settle(&mut self) {
        while let Some(report) = self.do_next() {
            let is_move = matches!(report, Event::Worked(_, Report::Done(Ok(Found::Move(..)))));
            self.step([report]);
            self.pass(if is_move { 1100 } else { 0 });
        }
    }

    /// Sends an action on the game that the tab shows, and leaves any work undone.
    fn try_act(&mut self, tab: ClientId, action: Action) -> Result<(), String> {
        let game = self.sitting(tab).game;
        self.step([Event::Said(tab, FromClient::Act { game: game.id, revision: game.revision, action })]);
        match self.tab(tab).told.pop() {
            Some(ToClient::Answer { refusal }) => refusal.map_or(Ok(()), Err),
            _ => panic!("every action is answered"),
        }
    }

    #[track_caller]
    fn act(&mut self, tab: ClientId, action: Action) {
        self.try_act(tab, action).unwrap();
        self.settle();
    }

    /// Makes the move that the rules bot would.
    fn place(&mut self, tab: ClientId) {
        let cell = Bot::RULES.choose(self.sitting(tab).game.position(), 0, Budget::UNLIMITED).unwrap();
        self.act(tab, Action::Place { cell });
    }

    fn ask(&mut self, tab: ClientId, request: Request) -> Result<Reply, String> {
        self.step([Event::Said(tab, FromClient::Ask { id: 0, request })]);
        self.settle();
        let told = std::mem::take(&mut self.tab(tab).told);
        let reply = told.into_iter().find_map(|message| match message {
            ToClient::Reply { id: 0, reply } => Some(Ok(reply)),
            ToClient::Refusal { id: 0, reason } => Some(Err(reason)),
            _ => None,
        });
        reply.expect("every request is answered")
    }
}

/// With a tab of the owner's, which has been told nothing since its greeting.
fn rig_with_tab() -> (Rig, ClientId) {
    let mut rig = Rig::new();
    let tab = rig.open(OWNER);
    rig.tab(tab).told.clear();
    (rig, tab)
}

fn two_people() -> Setup {
    Setup { opponent: None, ..Setup::default() }
}
