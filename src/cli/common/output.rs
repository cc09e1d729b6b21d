//! Standard output and standard error. Whatever users' text they carry, a terminal obeys none of it.

use std::cell::RefCell;
use std::io::{self, Write};

use crate::text::printable;

/// Standard output. Each write is whole characters.
pub struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stdout().write_all(printable(&String::from_utf8_lossy(bytes)).as_bytes()).map_err(named)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush().map_err(named)
    }
}

/// Or "No space left on device" would seem to be said of the saved games.
fn named(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write to standard output: {error}"))
}

/// Unlike `eprintln!`, it does not panic when nobody is reading.
pub fn say(line: &str) {
    OVERHEARD.with_borrow_mut(|overheard| match overheard {
        Some(lines) => lines.push(line.into()),
        None => drop(writeln!(io::stderr(), "{}", printable(line))),
    })
}

thread_local! {
    static OVERHEARD: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

/// Collects what the work would say on this thread, for a user who is at another machine.
pub fn overhear<R>(work: impl FnOnce() -> R) -> (R, Vec<String>) {
    OVERHEARD.set(Some(Vec::new()));
    (work(), OVERHEARD.take().unwrap_or_default())
}
