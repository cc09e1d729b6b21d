//! Where an entrant's standard error goes.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use crate::threads::lock;

/// Past this, output is read and dropped, so that no entrant can fill the disk.
const MOST_BYTES: u64 = 8 << 20;
const TAIL_BYTES: usize = 600;

#[derive(Clone)]
pub enum Log {
    /// The file is made when there is first something to put in it.
    File(PathBuf),
    Nowhere,
}

impl Log {
    pub fn write(&self, bytes: &[u8]) {
        let Log::File(path) = self else { return };
        // A log that cannot be written is no reason to stop a game.
        if let Ok(mut file) = OpenOptions::new().create(true).append(true).open(path)
            && file.metadata().is_ok_and(|file| file.len() < MOST_BYTES)
        {
            let _ = file.write_all(bytes);
        }
    }
}

/// The last bytes of a stream, for the report of a forfeit.
#[derive(Clone, Default)]
pub struct Tail(Arc<Mutex<Vec<u8>>>);

impl Tail {
    pub fn add(&self, bytes: &[u8]) {
        let mut tail = lock(&self.0);
        tail.extend(&bytes[bytes.len().saturating_sub(TAIL_BYTES)..]);
        let excess = tail.len().saturating_sub(TAIL_BYTES);
        tail.drain(..excess);
    }

    /// Empties it. No control character is left that a terminal would obey.
    pub fn take(&self) -> String {
        let bytes = std::mem::take(&mut *lock(&self.0));
        let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
        text.trim_end().replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}")
    }
}
