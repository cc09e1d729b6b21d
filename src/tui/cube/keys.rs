//! What the keys and the mouse do.

use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, MouseEvent, MouseEventKind};

use super::{Entry, Screen};
use crate::cube::{Key, Syllabus};
use crate::play::GuideKind;
use crate::service::{Errand, Handling, Method};
use crate::tui::keys::Keystroke;

const DEGREES_A_KEY: f64 = 15.0;
const DEGREES_A_COLUMN: f64 = 3.0;

impl Screen {
    /// Says whether there is anything new to draw.
    pub(super) fn handle(&mut self, event: Event) -> bool {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.press(key),
            Event::Paste(text) => {
                (self.shows_help, self.shows_stages, self.unconfirmed) = (false, false, None);
                self.entry.get_or_insert_default().add(&text);
            }
            Event::Mouse(mouse) => return self.drag(mouse),
            _ => {}
        }
        true
    }

    fn press(&mut self, key: KeyEvent) {
        let key = match Keystroke::of(key) {
            Keystroke::Quit => return self.has_quit = true,
            Keystroke::Key(key) => key,
            Keystroke::Unused => return,
        };
        if let Some(entry) = self.entry.take() {
            self.edit(entry, key.code);
        } else if let Some(change) = self.unconfirmed.take() {
            self.note = None;
            if key.code == KeyCode::Enter { change(self) } else { self.command(key.code) }
        } else if std::mem::take(&mut self.shows_stages) {
            self.choose_stage(key.code.as_char());
        } else if !std::mem::take(&mut self.shows_help) {
            self.command(key.code);
        }
    }

    fn edit(&mut self, mut entry: Entry, key: KeyCode) {
        match key {
            KeyCode::Enter => return self.submit(entry.text),
            KeyCode::Esc => return,
            KeyCode::Backspace => (_, entry.error) = (entry.text.pop(), None),
            KeyCode::Char(letter) => entry.add(&letter.to_string()),
            _ => {}
        }
        self.entry = Some(entry);
    }

    fn command(&mut self, key: KeyCode) {
        let size = self.practice().size();
        match key {
            KeyCode::Char(' ') => self.begin_unless_timed(Errand::Scramble),
            KeyCode::Backspace => self.undo(),
            KeyCode::Tab => self.redo(),
            KeyCode::Enter => self.entry = Some(Entry::default()),
            KeyCode::Esc => {
                self.desk.call_off();
                (self.next_turn_at, self.note) = (None, None);
            }
            KeyCode::Char('P') if self.next_turn_at.is_some() => self.next_turn_at = None,
            KeyCode::Char('P') => self.play_on(0),
            // Someone who is half way through a solution on a real cube must not get another.
            KeyCode::Char('S') if self.is_following_solution() => self.next_turn_at = None,
            KeyCode::Char('S') => self.ask_if_timed(|screen| screen.start(Errand::Guide { method: Method::Solve })),
            KeyCode::Char('T') => self.teach(Syllabus::Beginner),
            KeyCode::Char('C') => self.teach(Syllabus::Cfop),
            KeyCode::Char('X') => self.offer_stages(),
            KeyCode::Char('R') => self.begin(Errand::Reset { size }),
            KeyCode::Char('Q') => self.has_quit = true,
            KeyCode::Char('?') => self.shows_help = true,
            KeyCode::Char('+') => self.resize(size.get() + 1),
            KeyCode::Char('-') => self.resize(size.get() - 1),
            KeyCode::Char(key) => Key::marked(key).into_iter().for_each(|key| self.use_key(key)),
            KeyCode::Left => self.orbit(DEGREES_A_KEY, 0.0),
            KeyCode::Right => self.orbit(-DEGREES_A_KEY, 0.0),
            KeyCode::Up => self.orbit(0.0, -DEGREES_A_KEY),
            KeyCode::Down => self.orbit(0.0, DEGREES_A_KEY),
            KeyCode::Home => self.look_home(),
            _ => {}
        }
    }

    fn use_key(&mut self, key: Key) {
        let size = self.practice().size();
        if let Key::Reach(hand, by) = key {
            self.grip.reach(hand, by, size);
            self.note = Some(format!("{}. 3 and 4 move the left, 7 and 8 the right.", self.grip));
            return;
        }
        // A solution or a lesson keeps its place.
        if self.practice().guide.as_ref().is_none_or(|guide| guide.kind == GuideKind::Algorithm) {
            self.finish_playback();
        }
        match key.turn(size, self.grip) {
            Some(turn) => self.act(Handling::Turn { turn: turn.to_string() }, Some(turn)),
            None => self.note = Some(format!("{size} has no inner layers.")),
        }
    }

    fn drag(&mut self, mouse: MouseEvent) -> bool {
        let is_down = matches!(mouse.kind, MouseEventKind::Down(_) | MouseEventKind::Drag(_));
        let before = std::mem::replace(&mut self.dragged_from, is_down.then_some((mouse.column, mouse.row)));
        let (Some((column, row)), MouseEventKind::Drag(_)) = (before, mouse.kind) else { return false };
        let degrees = |from: u16, to: u16| (f64::from(to) - f64::from(from)) * DEGREES_A_COLUMN;
        // A row is as high as two columns are wide.
        self.orbit(-degrees(column, mouse.column), 2.0 * degrees(row, mouse.row));
        true
    }

    fn orbit(&mut self, yaw: f64, pitch: f64) {
        self.camera.yaw = (self.camera.yaw + yaw).rem_euclid(360.0);
        self.camera.pitch = (self.camera.pitch + pitch).clamp(-90.0, 90.0);
    }
}
