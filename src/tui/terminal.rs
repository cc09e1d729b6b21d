//! Takes over the terminal, and gives it back on a return, an error, a panic or a signal.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{env, panic};

use ratatui::Frame;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};
use ratatui::style::Color;

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// The whole screen, with raw keys and the mouse, until it is dropped.
pub struct Terminal {
    screen: ratatui::Terminal<CrosstermBackend<io::Stdout>>,
    has_colour: bool,
}

impl Terminal {
    pub fn take() -> io::Result<Terminal> {
        let report = panic::take_hook();
        // First, or the message would vanish with the alternate screen.
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        #[cfg(unix)]
        restore_on_signals()?;
        let screen = ratatui::Terminal::new(CrosstermBackend::new(io::stdout()))?;
        let taken = Terminal { screen, has_colour: env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()) };
        IS_TAKEN.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        Ok(taken)
    }

    pub fn has_colour(&self) -> bool {
        self.has_colour
    }

    /// Under NO_COLOR the colours are taken out afterwards, so no screen may say anything by colour alone.
    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        check_taken()?;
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
        check_taken()?;
        event::poll(patience)?.then(event::read).transpose()
    }

    pub fn ring(&mut self) -> io::Result<()> {
        io::stdout().write_all(b"\x07").and_then(|()| io::stdout().flush())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// A panic on another thread gives the terminal back while this one still runs.
fn check_taken() -> io::Result<()> {
    if IS_TAKEN.load(Ordering::SeqCst) { Ok(()) } else { Err(io::Error::other("the screen was closed")) }
}

fn restore() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        // These fail only if the terminal is gone.
        let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// On a thread of its own, since reading from a terminal that has hung up may never return.
#[cfg(unix)]
fn restore_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            // Held to the end, so that nothing more is drawn or said.
            let _streams = (io::stdout().lock(), io::stderr().lock());
            restore();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}
