//! What the mouse does on the full screen.

use ratatui::crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position as Spot;

use super::input::Done;
use super::{Panel, Pastime, Screen, Target};
use crate::play::Action;

const DEGREES_A_COLUMN: f64 = 3.0;

/// The button, while it is down.
pub struct Press {
    at: Spot,
    has_turned: bool,
}

impl Screen<'_> {
    /// A click is a press and a release on one thing. A drag that begins on the wire frame turns it instead.
    pub(super) fn mouse(&mut self, mouse: MouseEvent) -> Done {
        let at = Spot::new(mouse.column, mouse.row);
        match (mouse.kind, self.press.take()) {
            (MouseEventKind::Down(_), _) if self.panel == Panel::Help => self.show(Panel::Board),
            (MouseEventKind::Down(MouseButton::Left), _) => self.press = Some(Press { at, has_turned: false }),
            (MouseEventKind::Drag(_), Some(press))
                if press.has_turned || self.wire.as_ref().is_some_and(|wire| wire.area.contains(press.at)) =>
            {
                let moved = |from: u16, to: u16| (f64::from(to) - f64::from(from)) * DEGREES_A_COLUMN;
                self.turn(-moved(press.at.x, at.x), 2.0 * moved(press.at.y, at.y));
                self.press = Some(Press { at, has_turned: true });
            }
            (MouseEventKind::Up(_), Some(Press { at: from, has_turned: false })) => {
                let target = self.targets.get(&at).filter(|&target| self.targets.get(&from) == Some(target));
                target.copied().map_or(Ok(()), |target| self.click_on(target))?;
            }
            (MouseEventKind::ScrollUp, _) if self.panel == Panel::Board => self.steer(KeyCode::PageUp),
            (MouseEventKind::ScrollDown, _) if self.panel == Panel::Board => self.steer(KeyCode::PageDown),
            (MouseEventKind::Drag(_), press) => self.press = press,
            _ => {}
        }
        Ok(())
    }

    fn click_on(&mut self, target: Target) -> Done {
        self.note = None;
        match target {
            Target::Cell(cell) => self.place(self.pointed(cell)?),
            Target::Offer(offer) => self.desk.act(Action::Accept { offer }),
            Target::Item(at) => self.take_item(at),
            Target::Move(made) => {
                if let Pastime::Review(review) = &mut self.pastime {
                    review.go_to(made);
                    self.point_at_last_move();
                }
                Ok(())
            }
            // On some boards a letter would be taken for part of a cell's name.
            Target::Key(code @ KeyCode::Char(_)) if self.panel == Panel::Board => self.board_key(code, false),
            Target::Key(code) => self.key(code.into()),
        }
    }
}
