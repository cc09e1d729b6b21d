//! Live games. One thread owns them all and runs their effects; front ends send it intents and watch.

mod cores;
mod hall;
mod workers;

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;

use hall::Hall;

use crate::play::{Game, Intent, Refusal, Visitor};

/// Is shown a game whenever it changes.
pub trait Watcher: Send {
    fn show(&self, game: &Arc<Game>);
    fn is_gone(&self) -> bool;
}

type Reply = Box<dyn FnOnce(Result<(), Refusal>) + Send>;

enum Request {
    Watch(Visitor, Box<dyn Watcher>),
    Act(Visitor, Intent, Reply),
    Found(workers::Found),
    Close,
}

/// The handle to the thread. Dropping it stops the thread and every search.
pub struct Host {
    requests: Sender<Request>,
    thread: Option<thread::JoinHandle<()>>,
}

impl Host {
    /// `seed` decides the bots' choices.
    pub fn start(seed: u64) -> Host {
        let (requests, inbox) = mpsc::channel();
        let hall = Hall::new(seed, requests.clone());
        Host { requests, thread: Some(thread::spawn(move || hall.run(&inbox))) }
    }

    /// Shows a watcher the visitor's current game, now and after each change. A first visit begins a game.
    pub fn watch(&self, visitor: Visitor, watcher: impl Watcher + 'static) {
        self.send(Request::Watch(visitor, Box::new(watcher)));
    }

    /// `reply` is called after the watchers have been shown the result.
    pub fn act(&self, visitor: Visitor, intent: Intent, reply: impl FnOnce(Result<(), Refusal>) + Send + 'static) {
        self.send(Request::Act(visitor, intent, Box::new(reply)));
    }

    fn send(&self, request: Request) {
        // If the thread is gone, the request's watcher or reply is dropped, and its other end sees that.
        let _ = self.requests.send(request);
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.send(Request::Close);
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

/// An unguessable number from the operating system.
pub fn secret() -> u128 {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the operating system has a source of random numbers");
    u128::from_le_bytes(bytes)
}
