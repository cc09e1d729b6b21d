//! Takes over the terminal, and gives it back on a return, an error, a panic, a signal or Ctrl-Z.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{env, panic, thread};

use ratatui::Frame;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture, Event,
};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};
use ratatui::style::Color;

use crate::text::printable;
use crate::threads::lock;

static IS_TAKEN: AtomicBool = AtomicBool::new(false);
/// The messages of other threads' panics.
static UNREPORTED: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// Whether there is a terminal, and one that can move its cursor.
pub fn has_screen() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal() && env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// The whole screen, with raw keys and the mouse, until it is dropped.
pub struct Terminal {
    screen: ratatui::Terminal<CrosstermBackend<io::Stdout>>,
    has_colour: bool,
    #[cfg(unix)]
    signals: super::signals::Signals,
}

impl Terminal {
    pub fn take() -> io::Result<Terminal> {
        watch_panics();
        #[cfg(unix)]
        let signals = super::signals::Signals::watch(restore)?;
        let screen = ratatui::Terminal::new(CrosstermBackend::new(io::stdout()))?;
        let has_colour = env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let taken = Terminal {
            screen,
            has_colour,
            #[cfg(unix)]
            signals,
        };
        enter()?;
        Ok(taken)
    }

    pub fn has_colour(&self) -> bool {
        self.has_colour
    }

    /// Under NO_COLOR the colours are taken out afterwards, so no screen may say anything by colour alone.
    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        let has_colour = self.has_colour;
        let drawn = self.screen.draw(|frame| {
            draw(frame);
            for cell in frame.buffer_mut().content.iter_mut().filter(|_| !has_colour) {
                cell.set_fg(Color::Reset).set_bg(Color::Reset);
            }
        });
        drawn.map(drop)
    }

    /// The next key, click or change of size, if one comes in time.
    pub fn event(&mut self, patience: Duration) -> io::Result<Option<Event>> {
        #[cfg(unix)]
        if self.signals.was_stopped() {
            return self.take_again().map(Some);
        }
        match event::poll(patience)?.then(event::read).transpose()? {
            #[cfg(unix)]
            Some(event) if super::signals::is_suspend_key(&event) => {
                restore();
                self.signals.suspend();
                self.take_again().map(Some)
            }
            event => Ok(event),
        }
    }

    /// Gives the event that has a screen draw itself afresh.
    #[cfg(unix)]
    fn take_again(&mut self) -> io::Result<Event> {
        // Otherwise crossterm would believe that the terminal is still raw.
        terminal::disable_raw_mode()?;
        enter()?;
        self.signals.resume();
        let (width, height) = terminal::size()?;
        self.screen.resize(ratatui::layout::Size { width, height }.into())?;
        Ok(Event::Resize(width, height))
    }

    pub fn ring(&mut self) -> io::Result<()> {
        io::stdout().write_all(b"\x07").and_then(|()| io::stdout().flush())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
        for message in std::mem::take(&mut *lock(&UNREPORTED)) {
            let _ = writeln!(io::stderr(), "qubik {}", printable(&message));
        }
    }
}

/// What is printed on the alternate screen vanishes with it, so a panic's message must wait until that is left.
fn watch_panics() {
    let (report, own) = (panic::take_hook(), thread::current().id());
    panic::set_hook(Box::new(move |panic| {
        // The service outlives a panic in a search or a request, so the game or the cube need not be lost to one.
        if thread::current().id() != own && IS_TAKEN.load(Ordering::SeqCst) {
            return lock(&UNREPORTED).push(panic.to_string());
        }
        restore();
        report(panic);
    }));
}

fn enter() -> io::Result<()> {
    // In the background this stops the program until it is brought forward, so nothing may be written before it.
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
    // Otherwise the letters of pasted text would be taken for keys. Not every terminal can do this.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    Ok(())
}

fn restore() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        // These fail only if the terminal is gone, or has no such mode.
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}
