//! The threads on which bots think.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::cores::Cores;
use crate::board::Position;
use crate::engine::{Bot, Budget, Player, Solver, Weights};
use crate::play::{Action, GameId, Intent, Seat, Visitor};

/// Searches under way at once. Each has its own tables, so this caps their memory; more wait in line.
const WORKERS: usize = 8;
const TABLE_BYTES: usize = 12 << 20;
const MOST_THINKING: Duration = Duration::from_secs(2);

pub struct Job {
    pub visitor: Visitor,
    pub game: GameId,
    pub revision: u32,
    pub bot: Bot,
    pub weights: Weights,
    pub position: Position,
    pub seed: u64,
    /// The move is not made before this.
    pub due: Instant,
}

/// A bot's move, for the game of `visitor`.
pub struct Found {
    pub visitor: Visitor,
    pub intent: Intent,
    pub due: Instant,
}

/// A search that is waiting or running. Dropping it cancels it.
pub struct Search(Arc<AtomicBool>);

impl Drop for Search {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

struct Order {
    job: Job,
    cancelled: Arc<AtomicBool>,
}

/// The full-strength players of the games that moved last, so that each keeps a win that it has proved.
#[derive(Default)]
struct Memory(Mutex<VecDeque<(GameId, Player)>>);

impl Memory {
    fn recall(&self, job: &Job) -> Player {
        let mut players = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = players.iter().position(|(game, _)| *game == job.game).and_then(|at| players.remove(at));
        known.map_or_else(|| Player::new(job.bot).solver(Solver::new().memory(TABLE_BYTES)), |(_, player)| player)
    }

    fn keep(&self, job: &Job, player: Player) {
        if job.bot == Bot::STRONGEST {
            let mut players = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            players.push_front((job.game, player));
            players.truncate(WORKERS);
        }
    }
}

pub struct Workers {
    orders: Sender<Order>,
}

impl Workers {
    pub fn start(deliver: impl Fn(Found) + Send + Sync + 'static) -> Workers {
        let (orders, queue) = mpsc::channel();
        let cores = Cores::new(thread::available_parallelism().map_or(1, usize::from));
        let shared = Arc::new((Mutex::new(queue), cores, Memory::default(), deliver));
        for _ in 0..WORKERS {
            let shared = Arc::clone(&shared);
            thread::spawn(move || {
                let (queue, cores, memory, deliver) = &*shared;
                while let Some(order) = next_order(queue) {
                    think(&order, cores, memory).into_iter().for_each(deliver);
                }
            });
        }
        Workers { orders }
    }

    pub fn search(&self, job: Job) -> Search {
        let cancelled = Arc::new(AtomicBool::new(false));
        let order = Order { job, cancelled: Arc::clone(&cancelled) };
        self.orders.send(order).expect("the workers outlive their queue");
        Search(cancelled)
    }
}

fn next_order(queue: &Mutex<Receiver<Order>>) -> Option<Order> {
    queue.lock().ok()?.iter().find(|order| !order.cancelled.load(Ordering::Relaxed))
}

fn think(Order { job, cancelled }: &Order, cores: &Cores, memory: &Memory) -> Option<Found> {
    let turn = cores.take_turn();
    let started = Instant::now();
    let stop = |_| {
        turn.share();
        cancelled.load(Ordering::Relaxed) || started.elapsed() > MOST_THINKING
    };
    let mut player = memory.recall(job).weights(job.weights);
    let cell = player.choose(&job.position, job.seed, Budget::UNLIMITED.stop_when(&stop)).ok()?;
    memory.keep(job, player);
    let intent =
        Intent { game: job.game, revision: job.revision, from: Seat::Bot(job.bot), action: Action::Place { cell } };
    (!cancelled.load(Ordering::Relaxed)).then_some(Found { visitor: job.visitor, intent, due: job.due })
}
