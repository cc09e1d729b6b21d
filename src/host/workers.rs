//! The threads on which bots think.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::cores::Cores;
use crate::board::Position;
use crate::engine::{Bot, Budget};
use crate::play::{Action, GameId, Intent, Seat, Visitor};

/// Searches under way at once. Each has its own tables, so this caps their memory; more wait in line.
const WORKERS: usize = 8;
const MOST_THINKING: Duration = Duration::from_secs(2);

pub struct Job {
    pub visitor: Visitor,
    pub game: GameId,
    pub revision: u32,
    pub bot: Bot,
    pub position: Position,
    pub seed: u64,
}

/// A bot's move, for the game of `visitor`.
pub struct Found {
    pub visitor: Visitor,
    pub intent: Intent,
    pub asked: Instant,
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
    asked: Instant,
}

pub struct Workers {
    orders: Sender<Order>,
}

impl Workers {
    pub fn start(deliver: impl Fn(Found) + Send + Sync + 'static) -> Workers {
        let (orders, queue) = mpsc::channel();
        let cores = Cores::new(thread::available_parallelism().map_or(1, usize::from));
        let shared = Arc::new((Mutex::new(queue), cores, deliver));
        for _ in 0..WORKERS {
            let shared = Arc::clone(&shared);
            thread::spawn(move || {
                let (queue, cores, deliver) = &*shared;
                while let Some(order) = next_order(queue) {
                    think(&order, cores).into_iter().for_each(deliver);
                }
            });
        }
        Workers { orders }
    }

    pub fn search(&self, job: Job) -> Search {
        let cancelled = Arc::new(AtomicBool::new(false));
        let order = Order { job, cancelled: Arc::clone(&cancelled), asked: Instant::now() };
        self.orders.send(order).expect("the workers outlive their queue");
        Search(cancelled)
    }
}

fn next_order(queue: &Mutex<Receiver<Order>>) -> Option<Order> {
    queue.lock().ok()?.iter().find(|order| !order.cancelled.load(Ordering::Relaxed))
}

fn think(Order { job, cancelled, asked }: &Order, cores: &Cores) -> Option<Found> {
    let turn = cores.take_turn();
    let started = Instant::now();
    let stop = |_| {
        turn.share();
        cancelled.load(Ordering::Relaxed) || started.elapsed() > MOST_THINKING
    };
    let cell = job.bot.choose(&job.position, job.seed, Budget::nodes(u64::MAX).stop_when(&stop)).ok()?;
    let intent =
        Intent { game: job.game, revision: job.revision, from: Seat::Bot(job.bot), action: Action::Place { cell } };
    (!cancelled.load(Ordering::Relaxed)).then_some(Found { visitor: job.visitor, intent, asked: *asked })
}
