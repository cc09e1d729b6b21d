//! The keys that mean the same on every screen.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

#[derive(Debug, PartialEq)]
pub enum Keystroke {
    Quit,
    /// For the screen to act on.
    Key(KeyEvent),
    /// A letter with Ctrl, which must not be taken for the letter alone.
    Unused,
}

impl Keystroke {
    pub fn of(key: KeyEvent) -> Keystroke {
        // AltGr, with which some keyboards type brackets, comes as Ctrl and Alt together.
        if key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) != KeyModifiers::CONTROL {
            return Keystroke::Key(key);
        }
        match key.code {
            KeyCode::Char('c' | 'd') => Keystroke::Quit,
            // A line feed is what Enter sends before the terminal is raw.
            KeyCode::Char('j') => Keystroke::Key(KeyCode::Enter.into()),
            // Some terminals send this for Backspace.
            KeyCode::Char('h') => Keystroke::Key(KeyCode::Backspace.into()),
            KeyCode::Char(_) => Keystroke::Unused,
            _ => Keystroke::Key(key),
        }
    }
}
