//! A suggested move, found on a thread of its own.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use crate::board::Cell;
use crate::engine::{Bot, Budget};
use crate::play::{Game, Refusal};

const MOST_THINKING: Duration = Duration::from_secs(1);

/// Dropping it stops the search.
pub struct Hint {
    pub found: Receiver<Cell>,
    is_unwanted: Arc<AtomicBool>,
}

impl Hint {
    pub fn search(game: &Game) -> Result<Hint, String> {
        game.position().check_unfinished().map_err(|error| error.to_string())?;
        if game.pending().is_some() {
            return Err(Refusal::NotYourTurn.to_string());
        }
        let (position, is_unwanted) = (game.position().clone(), Arc::new(AtomicBool::new(false)));
        let ((sender, found), flag) = (mpsc::channel(), Arc::clone(&is_unwanted));
        thread::spawn(move || {
            let started = Instant::now();
            let stop = |_| flag.load(Ordering::Relaxed) || started.elapsed() > MOST_THINKING;
            if let Ok(cell) = Bot::STRONGEST.choose(&position, 0, Budget::UNLIMITED.stop_when(&stop)) {
                let _ = sender.send(cell);
            }
        });
        Ok(Hint { found, is_unwanted })
    }
}

impl Drop for Hint {
    fn drop(&mut self) {
        self.is_unwanted.store(true, Ordering::Relaxed);
    }
}
