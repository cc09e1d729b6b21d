//! What the keys do on the full screen.

use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, MouseEventKind};

use super::{Panel, Pastime, Screen};
use crate::board::{Aim, Cell, column_letter};
use crate::play::Action;
use crate::tui::keys::Keystroke;
use crate::tui::{entry, learner, words};

pub const NO_SUCH_KEY: &str = "that key does nothing: ? lists the keys";
const MOST_TYPED: usize = 48;
const DEGREES_A_KEY: f64 = 10.0;

pub type Done = Result<(), String>;

impl Screen<'_> {
    /// Says whether the screen may have changed.
    pub fn handle(&mut self, event: Event) -> bool {
        let done = match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.keystroke(key),
            Event::Mouse(mouse) if mouse.kind != MouseEventKind::Moved => self.mouse(mouse),
            Event::Paste(text) if self.takes_text() => {
                text.trim().chars().filter(|letter| !letter.is_control()).for_each(|letter| self.write(letter));
                Ok(())
            }
            other => return matches!(other, Event::Resize(..)),
        };
        self.fit_board();
        if let Err(cause) = done {
            (self.note, self.wants_bell) = (Some(words::sentence(&cause)), true);
        }
        true
    }

    fn keystroke(&mut self, key: KeyEvent) -> Done {
        match Keystroke::of(key) {
            Keystroke::Quit => self.has_quit = true,
            Keystroke::Key(key) => self.key(key)?,
            Keystroke::Unused => {}
        }
        Ok(())
    }

    pub(super) fn key(&mut self, KeyEvent { code, modifiers, .. }: KeyEvent) -> Done {
        self.note = None;
        match (&self.panel, code) {
            (Panel::Board, KeyCode::Esc) if self.typed.is_empty() => self.go_back()?,
            (Panel::Help, _)
            | (_, KeyCode::Esc)
            | (Panel::Weights, KeyCode::Char('w'))
            | (Panel::Weights | Panel::List(_), KeyCode::Char('q')) => self.show(Panel::Board),
            (_, KeyCode::Backspace) => drop(self.typed.pop()),
            (Panel::Weights, KeyCode::Enter) => {
                self.desk.set_weights(Some(learner::read_weights(&self.typed)?))?;
                self.typed.clear();
            }
            (Panel::Weights, KeyCode::Char('r')) => self.desk.set_weights(None)?,
            (Panel::Weights, KeyCode::Char(letter)) => self.write(letter),
            (Panel::Weights, _) => {}
            (Panel::List(_), _) => self.list_key(code)?,
            (Panel::Board, KeyCode::Enter | KeyCode::Char(' ')) if self.typed == "0" => self.has_quit = true,
            (Panel::Board, KeyCode::Char(letter)) if letter != ' ' && self.is_in_name(letter) => self.write(letter),
            (Panel::Board, KeyCode::Char(letter)) => {
                self.board_key(KeyCode::Char(letter.to_ascii_lowercase()), false)?
            }
            (Panel::Board, _) => self.board_key(code, !modifiers.is_empty())?,
        }
        Ok(())
    }

    /// Takes the keys that every board has, and passes on the rest.
    pub(super) fn board_key(&mut self, code: KeyCode, is_modified: bool) -> Done {
        match (code, is_modified) {
            (KeyCode::Char('q'), _) => self.has_quit = true,
            (KeyCode::Char('?'), _) => self.show(Panel::Help),
            (KeyCode::Char('<' | ','), _) | (KeyCode::Left, true) => self.turn(DEGREES_A_KEY, 0.0),
            (KeyCode::Char('>' | '.'), _) | (KeyCode::Right, true) => self.turn(-DEGREES_A_KEY, 0.0),
            (KeyCode::Char('['), _) | (KeyCode::Up, true) => self.turn(0.0, -DEGREES_A_KEY),
            (KeyCode::Char(']'), _) | (KeyCode::Down, true) => self.turn(0.0, DEGREES_A_KEY),
            (KeyCode::Char('r'), _) => self.wire.iter_mut().for_each(|wire| wire.camera = wire.board.home()),
            _ => match self.pastime {
                Pastime::Game => self.game_key(code)?,
                Pastime::Review(_) => self.review_key(code)?,
                Pastime::Puzzles => self.await_verdict().and_then(|()| self.puzzle_key(code))?,
            },
        }
        Ok(())
    }

    /// What is asked while a move is being judged is meant for the board after it.
    fn await_verdict(&mut self) -> Done {
        if self.puzzles.is_judging() { self.wait_for_puzzle() } else { Ok(()) }
    }

    fn go_back(&mut self) -> Done {
        self.await_verdict()?;
        match self.pastime {
            Pastime::Game => {}
            Pastime::Puzzles if self.puzzles.is_refuted() => self.puzzles.retry(),
            Pastime::Review(_) | Pastime::Puzzles => self.turn_to(Pastime::Game),
        }
        Ok(())
    }

    pub(super) fn show(&mut self, panel: Panel) {
        (self.panel, self.typed) = (panel, String::new());
    }

    fn takes_text(&self) -> bool {
        !matches!(self.pastime, Pastime::Review(_))
    }

    pub(super) fn write(&mut self, letter: char) {
        if self.typed.len() < MOST_TYPED && letter.is_ascii() {
            self.typed.push(letter);
        }
    }

    /// Only on a flat board or under gravity does a name begin with a letter. `G` and `H` stay keys even on 8x8.
    pub fn is_in_name(&self, letter: char) -> bool {
        let shape = self.position().shape();
        let is_column = (0..shape.size()).any(|column| column_letter(column) == letter.to_ascii_lowercase());
        let has_short_names = shape.dimensions() == 2 || self.position().has_gravity();
        let begins_one = letter.is_ascii_digit() || (has_short_names && is_column && !matches!(letter, 'G' | 'H'));
        self.takes_text() && (begins_one || !self.typed.is_empty())
    }

    /// With nothing typed, the cursor's.
    pub(super) fn take_typed_cell(&mut self) -> Result<Cell, String> {
        let typed = std::mem::take(&mut self.typed);
        if typed.is_empty() { self.pointed(self.cursor) } else { entry::read_cell(self.position(), &typed) }
    }

    /// The move that the cursor or a click on a cell means.
    pub(super) fn pointed(&self, cell: Cell) -> Result<Cell, String> {
        self.position().cell_of(if self.position().has_gravity() { Aim::Column(cell) } else { Aim::Cell(cell) })
    }

    pub(super) fn place(&mut self, cell: Cell) -> Done {
        self.point_at(cell);
        match self.pastime {
            Pastime::Game => self.desk.act(Action::Place { cell }),
            Pastime::Review(_) => Err("to play on from here, press t".into()),
            Pastime::Puzzles => self.await_verdict().and_then(|()| self.puzzles.try_move(self.desk, Some(cell))),
        }
    }

    /// Moves the cursor as the layers lie on the screen.
    pub(super) fn steer(&mut self, code: KeyCode) {
        let shape = self.position().shape();
        let (n, at) = (shape.size(), self.cursor.index());
        let (layer, row, column) = (n * n, at / n % n, at % n);
        let (band, count) = (layer * self.layers_across, shape.cell_count());
        let (forward, back) = (|step| (at + step) % count, |step| (at + count - step) % count);
        let falls = self.position().has_gravity();
        let to = match code {
            // The cursor keeps to the tops of the columns, so the arrows go round within a layer.
            KeyCode::Left if falls => at - column + (column + n - 1) % n,
            KeyCode::Right if falls => at - column + (column + 1) % n,
            KeyCode::Up if falls => at - row * n + (row + n - 1) % n * n,
            KeyCode::Down if falls => at - row * n + (row + 1) % n * n,
            KeyCode::Left => back(if column == 0 { layer - n + 1 } else { 1 }),
            KeyCode::Right => forward(if column == n - 1 { layer - n + 1 } else { 1 }),
            KeyCode::Up => at.checked_sub(if row == 0 { band - layer + n } else { n }).unwrap_or(at),
            KeyCode::Down => at + if row == n - 1 { band - layer + n } else { n },
            KeyCode::PageUp | KeyCode::BackTab => back(layer),
            KeyCode::PageDown | KeyCode::Tab => forward(layer),
            KeyCode::Home => 0,
            KeyCode::End => count - 1,
            _ => return,
        };
        let to = shape.cell(to).unwrap_or(self.cursor);
        // Another layer is wanted for its page, which follows the cursor.
        let turns_page = matches!(code, KeyCode::PageUp | KeyCode::PageDown | KeyCode::Tab | KeyCode::BackTab);
        self.point_at(if turns_page { to } else { self.settled(to) });
    }

    pub(super) fn point_at(&mut self, cell: Cell) {
        (self.cursor, self.typed) = (cell, String::new());
    }

    pub(super) fn turn(&mut self, yaw: f64, pitch: f64) {
        if let Some(wire) = &mut self.wire {
            wire.camera.yaw = (wire.camera.yaw + yaw) % 360.0;
            wire.camera.pitch = (wire.camera.pitch + pitch).clamp(-89.0, 89.0);
        }
    }
}
