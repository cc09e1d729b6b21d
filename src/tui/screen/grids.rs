//! The board on the full screen: the layers side by side, and the wire frame in the room that they leave.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::{Pastime, Screen, Target};
use crate::board::{Cell, Mark, Side, column_letter};
use crate::tui::learner::Priorities;
use crate::tui::{entry, picture};
use crate::view::{FlatGrid, Livery, Role};

/// Left of a layer, for its rows' numbers.
const MARGIN: u16 = 3;

impl Screen<'_> {
    /// The cell that Enter would play.
    pub fn aim(&self) -> Option<Cell> {
        let is_playable = match self.pastime {
            Pastime::Game => self.position().outcome().is_none(),
            Pastime::Review(_) => false,
            Pastime::Puzzles => self.puzzles.is_playable(),
        };
        is_playable.then(|| entry::read_cell(self.position(), &self.typed).unwrap_or(self.settled(self.cursor)))
    }

    /// Under gravity, to point at a cell is to point at its column: where a piece would land, or the top of a full one.
    pub(super) fn settled(&self, cell: Cell) -> Cell {
        let position = self.position();
        let rest = || position.landing(cell).or(position.shape().column(cell).last());
        position.has_gravity().then(rest).flatten().unwrap_or(cell)
    }

    /// With its title, its letters and the gap below it.
    pub fn layer_height(&self) -> u16 {
        self.position().shape().size() as u16 + 3
    }

    /// If the layers do not all fit, it draws the page of them that holds the cursor. `false` if not even one fits.
    pub fn draw_board(&mut self, priorities: Option<&Priorities>, area: Rect, buffer: &mut Buffer) -> bool {
        let shape = self.position().shape();
        let (grids, n) = (FlatGrid::all(shape), shape.size() as u16);
        let digits = priorities.iter().flat_map(|it| it.cells.values()).map(|sum| format!("{sum:.0}").len().max(3));
        let cell_width = digits.max().unwrap_or(1) as u16 + 2;
        let (width, height) = (MARGIN + n * cell_width, self.layer_height());
        let (across, down) = (usize::from(area.width / width), usize::from((area.height + 1) / height));
        if across == 0 || down == 0 {
            return false;
        }
        // With four dimensions, a row of layers is then one whole cube.
        self.layers_across = across.min(grids.len()).min(shape.size());
        let focus = self.aim().filter(|_| !self.typed.is_empty()).unwrap_or(self.cursor);
        let (across, focus) = (self.layers_across, focus.index() / shape.size().pow(2));
        let page = grids.chunks(across * down).nth(focus / (across * down)).unwrap_or_default();
        for (at, grid) in page.iter().enumerate() {
            let (x, y) = (area.x + (at % across) as u16 * width, area.y + (at / across) as u16 * height);
            self.draw_layer(grid, priorities, Rect::new(x, y, width, height - 1), buffer);
        }
        if page.len() < grids.len() {
            let more = format!("{} of {} layers: PgUp and PgDn show the rest ", page.len(), grids.len());
            Line::styled(more, picture::style(Role::Label)).right_aligned().render(Rect { y: 1, ..area }, buffer);
            return true;
        }
        let (used_x, used_y) = (across as u16 * width, (grids.len().div_ceil(across) as u16 * height) - 1);
        let beside = Rect { x: area.x + used_x, width: area.width - used_x, ..area };
        self.draw_wire([beside, Rect { y: area.y + used_y, height: area.height - used_y, ..area }], buffer);
        true
    }

    fn draw_layer(&mut self, grid: &FlatGrid, priorities: Option<&Priorities>, area: Rect, buffer: &mut Buffer) {
        let (label, width) = (picture::style(Role::Label), (area.width - MARGIN) / grid.rows.len() as u16);
        let fits = usize::from(area.width - MARGIN) > "Layer ".len() + grid.name.len();
        let title = if fits && !grid.name.is_empty() { format!("Layer {}", grid.name) } else { grid.name.clone() };
        buffer.set_string(area.x + 2, area.y, title, Style::new());
        for (cells, row) in grid.rows.iter().zip(0..) {
            let left = |column| area.x + MARGIN + column * width;
            buffer.set_string(left(row) + width / 2, area.y + 1, column_letter(row.into()).to_string(), label);
            buffer.set_string(area.x + 2, area.y + 2 + row, (row + 1).to_string(), label);
            for (&cell, column) in cells.iter().zip(0..) {
                let place = Rect::new(left(column), area.y + 2 + row, width, 1);
                self.cell(cell, priorities, width.into()).render(place, buffer);
                self.targets.extend(place.positions().map(|spot| (spot, Target::Cell(cell))));
            }
        }
    }

    /// What a hint, a review or a puzzle's answer writes in a free cell.
    fn sign(&self, cell: Cell) -> Option<String> {
        match (&self.pastime, &self.hint) {
            (Pastime::Game, Some(hint)) if hint.cell() == Some(cell) => Some("*".into()),
            (Pastime::Game, hint) => hint.as_ref()?.line().contains(&cell).then(|| "+".into()),
            (Pastime::Review(review), _) => (review.better() == Some(cell)).then(|| "*".into()),
            (Pastime::Puzzles, _) => self.puzzles.place_in_line(cell).map(|place| place.to_string()),
        }
    }

    fn glyph(&self, cell: Cell) -> (String, Role) {
        match self.position().mark(cell) {
            Mark::Free => self.sign(cell).map_or(("·".into(), Role::Point), |sign| (sign, Role::Warning)),
            Mark::Piece(side) => (side.to_string(), Livery::of(side).main),
            Mark::Blocked => ("█".into(), Role::Block),
        }
    }

    /// The rim tells the cursor, a made line and the last move apart without colour.
    fn cell(&self, cell: Cell, priorities: Option<&Priorities>, width: usize) -> Span<'static> {
        let position = self.position();
        let (mut text, mut role) = self.glyph(cell);
        if let Some(sum) = priorities.and_then(|it| it.cells.get(&cell)).filter(|_| role == Role::Point) {
            text = format!("{sum:.0}");
        }
        if role == Role::Point && self.settled(cell) != cell {
            role = Role::Wire;
        }
        let is_made = |line| Side::BOTH.into_iter().any(|side| position.missing(line, side) == Some(0));
        let (is_on_line, is_aim) = (position.shape().lines_through(cell).any(is_made), self.aim() == Some(cell));
        let is_last = self.last_move() == Some(cell);
        let [left, right] = match () {
            _ if is_aim => ['[', ']'],
            _ if is_on_line && (position.rules().ends_at_a_line() || !is_last) => ['=', '='],
            _ if is_last => ['(', ')'],
            _ => [' ', ' '],
        };
        if is_on_line && position.rules().ends_at_a_line() {
            role = if position.rules().shuns_lines() { Role::Loss } else { Role::Win };
        }
        let is_lit = (is_aim && position.mark(cell) != Mark::Blocked) != self.flashes(cell);
        let style = picture::style(role).add_modifier(if is_lit { Modifier::REVERSED } else { Modifier::empty() });
        Span::styled(format!("{left}{text:^0$}{right}", width - 2), style)
    }

    fn draw_wire(&mut self, places: [Rect; 2], buffer: &mut Buffer) {
        // The picture is about as wide as it is high, and a character is twice as high as it is wide.
        let rows = |place: &Rect| place.height.min(place.width / 2);
        let [beside, below] = places;
        let (area, position) = (if rows(&beside) >= rows(&below) { beside } else { below }, self.position());
        // With fewer rows than this, the cells hide each other.
        let has_room = usize::from(rows(&area)).pow(2) >= (2 * position.shape().cell_count()).max(49);
        let Some(wire) = self.wire.as_ref().filter(|_| has_room) else { return };
        let scene = wire.board.dressed(position, |cell| match self.glyph(cell) {
            (text, Role::Point) if self.aim() == Some(cell) => (format!("[{text}]"), Role::Last),
            (text, role) if self.aim() == Some(cell) => (format!("[{text}]"), role),
            (_, Role::Point) => ("•".into(), Role::Point),
            other => other,
        });
        // When rows are scarce, only width can part the cells.
        let stretch = if usize::from(area.height) < 5 * position.shape().size() { 2.5 } else { 1.0 };
        let picks = picture::draw(&scene, wire.camera, stretch, area, buffer);
        self.targets.extend(picks.into_iter().map(|(spot, cell)| (spot, Target::Cell(cell))));
        self.wire.iter_mut().for_each(|wire| wire.area = area);
    }
}
