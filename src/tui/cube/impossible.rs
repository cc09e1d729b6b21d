//! A typed state that is no cube, with the stickers that may be wrong marked.

use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};

use super::solid::{colour, initial};
use crate::cube::{Cube, Face};
use crate::play::Pasted;

pub struct Impossible {
    cube: Cube,
    suspects: Vec<usize>,
}

impl Impossible {
    /// There is none where no sticker can be blamed, as for a twisted corner.
    pub fn of(pasted: &Pasted) -> Option<Impossible> {
        let suspects = pasted.fault()?.stickers;
        (!suspects.is_empty()).then(|| Impossible { cube: pasted.cube(), suspects })
    }

    /// Its faces in a state's order, three abreast, since the net of a 7x7x7 does not fit 24 rows.
    pub fn lines(&self) -> Vec<Line<'static>> {
        let n = self.cube.size().get();
        let width = (2 * n).max("bottom".len()) + 2;
        let row_of = |face: Face, row: usize| {
            let first = (face as usize * n + row) * n;
            (first..first + n).map(|at| self.sticker(at)).chain([" ".repeat(width - 2 * n).into()])
        };
        let mut lines =
            vec![format!("The {} as it was typed. A sticker with ! may be wrong.", self.cube.size()).into()];
        for faces in Face::ALL.chunks(3) {
            lines.push(faces.iter().map(|face| format!("{:width$}", face.name()).dim()).collect());
            lines.extend((0..n).map(|row| faces.iter().flat_map(|&face| row_of(face, row)).collect()));
        }
        lines
    }

    fn sticker(&self, at: usize) -> Span<'static> {
        let face = self.cube.stickers()[at];
        let style = Style::new().fg(Color::Indexed(16)).bg(colour(face));
        match self.suspects.contains(&at) {
            true => Span::styled(format!("{}!", initial(face)), style.bold().reversed()),
            false => Span::styled(format!("{} ", initial(face)), style),
        }
    }
}
