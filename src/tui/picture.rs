//! Draws the wire frame in characters: its strokes in Braille dots, and its text as itself.

use std::collections::HashMap;

use glam::{DVec2, dvec2};
use ratatui::buffer::{self, Buffer};
use ratatui::layout::{Position as Spot, Rect};
use ratatui::style::{Color, Modifier, Style};

use crate::board::Cell;
use crate::view::{Camera, Ink, Role, Scene, Shown, Theme, bounds, project};

/// A character is two dots wide and four high, which makes a dot about square.
const DOTS: DVec2 = dvec2(2.0, 4.0);
const BRAILLE: u32 = 0x2800;
const DOT_BITS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

/// The terminal's own colours where it has a fitting one, since those suit its background.
pub fn style(role: Role) -> Style {
    let colour = match role {
        Role::X => Color::LightRed,
        Role::O => Color::LightBlue,
        Role::Block => Color::Green,
        Role::Win | Role::Warning => Color::Yellow,
        Role::Wire | Role::Label => Color::DarkGray,
        Role::Point | Role::Last => Color::Reset,
        _ => role.colour(Theme::Dark)[..7].parse().unwrap_or_default(),
    };
    let is_bold = matches!(role, Role::X | Role::O | Role::Win | Role::Last);
    Style::reset().fg(colour).add_modifier(if is_bold { Modifier::BOLD } else { Modifier::empty() })
}

struct Canvas<'a> {
    buffer: &'a mut Buffer,
    area: Rect,
    picks: HashMap<Spot, Cell>,
}

/// Fits the scene to the area, and gives the cell that a click on each character means.
/// `stretch` is the most by which it may be widened to use spare columns: 1 keeps its proportions.
pub fn draw(scene: &Scene, camera: Camera, stretch: f64, area: Rect, buffer: &mut Buffer) -> HashMap<Spot, Cell> {
    let picture = project(scene, camera);
    let ([low, high], size) = (bounds(&picture), dvec2(area.width.into(), area.height.into()) * DOTS);
    let most = (size - DOTS) / (high - low);
    let scale = dvec2(most.x.min(stretch * most.y), -most.min_element());
    let to_dots = |&point: &DVec2| size / 2.0 + (point - (low + high) / 2.0) * scale;
    let mut canvas = Canvas { buffer, area, picks: HashMap::new() };
    for shown in &picture {
        for path in &shown.paths {
            let path: Vec<DVec2> = path.iter().map(to_dots).collect();
            match &shown.paint.ink {
                // A wire frame has no faces.
                Ink::Fill => {}
                Ink::Stroke { .. } => path.windows(2).for_each(|ends| canvas.stroke(ends[0], ends[1], shown)),
                Ink::Text { text, .. } => canvas.write(path[0], text, shown),
            }
        }
    }
    canvas.picks
}

impl Canvas<'_> {
    /// The character that holds a dot, which is then known to show this part.
    fn at(&mut self, dot: DVec2, shown: &Shown) -> Option<&mut buffer::Cell> {
        let offset = (dot / DOTS).floor();
        if offset.min_element() < 0.0 || offset.x >= self.area.width.into() || offset.y >= self.area.height.into() {
            return None;
        }
        let spot = Spot::new(self.area.x + offset.x as u16, self.area.y + offset.y as u16);
        self.picks.extend(shown.pick.map(|cell| (spot, cell)));
        self.buffer.cell_mut(spot)
    }

    fn stroke(&mut self, from: DVec2, to: DVec2, shown: &Shown) {
        let (steps, style) = ((to - from).abs().max_element().ceil().max(1.0), style(shown.paint.role));
        for dot in (0..=steps as u32).map(|step| from.lerp(to, f64::from(step) / steps)) {
            let Some(character) = self.at(dot, shown) else { continue };
            // A character has one colour, so a stroke in another hides the dots under it.
            let code = character.symbol().chars().next().map_or(0, u32::from);
            let under = if code & !0xff == BRAILLE && style.fg == Some(character.fg) { code } else { BRAILLE };
            let dots = char::from_u32(under | DOT_BITS[dot.y as usize % 4][dot.x as usize % 2]).unwrap_or(' ');
            character.set_char(dots).set_style(style);
        }
    }

    fn write(&mut self, middle: DVec2, text: &str, shown: &Shown) {
        let left = (text.chars().count() as f64 - 1.0) / 2.0;
        for (letter, at) in text.chars().zip(0..) {
            if let Some(character) = self.at(middle + DVec2::X * DOTS.x * (f64::from(at) - left), shown) {
                character.set_char(letter).set_style(style(shown.paint.role));
            }
        }
    }
}
