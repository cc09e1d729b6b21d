//! The full-screen game: all that it remembers beside the game itself, and its loop.

mod draw;
mod game;
mod grids;
mod input;
mod list;
mod mouse;
mod puzzles;
mod review;

use std::collections::HashMap;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use list::List;
use mouse::Press;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Position as Spot, Rect};

use super::hint::Hint;
use super::puzzles::Puzzles;
use super::review::Review;
use super::terminal::Terminal;
use super::{Desk, words};
use crate::board::{Cell, Position, Shape};
use crate::play::{Game, Offer};
use crate::service::PuzzleChoice;
use crate::view::{Camera, LetteredBoard};

const TICK: Duration = Duration::from_millis(30);
/// A flash is on and off by turns, for this many ticks each.
const BLINK: u8 = 5;
/// A larger board is a blur in characters, however many there are.
const MOST_CELLS_IN_WIRE: usize = 256;

/// What the board shows. The game waits behind the others.
pub enum Pastime {
    Game,
    Review(Box<Review>),
    Puzzles,
}

/// The board, or what stands in its place for a while.
#[derive(PartialEq)]
pub enum Panel {
    Board,
    Help,
    Weights,
    List(List),
}

/// What a click on a character means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Cell(Cell),
    Offer(Offer),
    /// A review's position, after so many moves.
    Move(usize),
    /// A place in a list.
    Item(usize),
    Key(KeyCode),
}

pub struct Wire {
    pub board: LetteredBoard,
    pub camera: Camera,
    /// Where it was last drawn.
    pub area: Rect,
}

pub struct Screen<'a> {
    pub desk: &'a mut Desk,
    /// The game that the hint, the choice and the flash are about.
    seen: Arc<Game>,
    pub pastime: Pastime,
    /// They are kept while the game is shown, so that one left half solved can be taken up again.
    pub puzzles: Puzzles,
    /// That of the board which the cursor and the wire frame are on.
    shape: Shape,
    pub panel: Panel,
    pub cursor: Cell,
    pub typed: String,
    /// Among the game's offers.
    pub choice: usize,
    pub note: Option<String>,
    pub hint: Option<Hint>,
    pub shows_priorities: bool,
    pub wire: Option<Wire>,
    press: Option<Press>,
    pub targets: HashMap<Spot, Target>,
    /// How many layers stood side by side when they were last drawn.
    pub layers_across: usize,
    flash_ticks: u8,
    pub wants_bell: bool,
    pub has_quit: bool,
}

/// Begins with `puzzle`, if there is one.
pub fn play(desk: &mut Desk, puzzle: Option<PuzzleChoice>, rings: bool) -> io::Result<()> {
    let (mut screen, mut terminal) = (Screen::new(desk), Terminal::take()?);
    if let Some(choice) = puzzle {
        screen.puzzles.choose(screen.desk, choice);
        screen.turn_to(Pastime::Puzzles);
    }
    let mut has_changed = true;
    while !screen.has_quit {
        if has_changed {
            terminal.draw(|frame| screen.draw(frame.area(), frame.buffer_mut()))?;
        }
        if std::mem::take(&mut screen.wants_bell) && rings {
            terminal.ring()?;
        }
        // The event comes first, so that it acts on the game that was on the screen.
        has_changed = terminal.event(TICK)?.is_some_and(|event| screen.handle(event));
        has_changed |= screen.tick();
        screen.desk.check()?;
    }
    Ok(())
}

impl Wire {
    fn of(shape: Shape) -> Option<Wire> {
        let board = (shape.cell_count() <= MOST_CELLS_IN_WIRE).then(|| LetteredBoard::new(shape))?;
        Some(Wire { camera: board.home(), board, area: Rect::ZERO })
    }
}

impl<'a> Screen<'a> {
    pub fn new(desk: &'a mut Desk) -> Screen<'a> {
        let (seen, shape) = (Arc::clone(&desk.sitting.game), desk.game().position().shape());
        let first = seen.position().legal_moves().next().filter(|_| seen.position().has_gravity());
        Screen {
            desk,
            cursor: seen.moves().last().copied().or(first).unwrap_or(Cell::new(0)),
            seen,
            pastime: Pastime::Game,
            puzzles: Puzzles::new(),
            shape,
            panel: Panel::Board,
            typed: String::new(),
            choice: 0,
            note: None,
            hint: None,
            shows_priorities: false,
            wire: Wire::of(shape),
            press: None,
            targets: HashMap::new(),
            layers_across: 1,
            flash_ticks: 0,
            wants_bell: false,
            has_quit: false,
        }
    }

    pub fn position(&self) -> &Position {
        match &self.pastime {
            Pastime::Game => self.desk.game().position(),
            Pastime::Review(review) => review.position(),
            Pastime::Puzzles => self.puzzles.position(),
        }
    }

    pub fn last_move(&self) -> Option<Cell> {
        match &self.pastime {
            Pastime::Game => self.desk.game().moves().last().copied(),
            Pastime::Review(review) => review.last(),
            Pastime::Puzzles => self.puzzles.last(),
        }
    }

    fn is_on_game(&self) -> bool {
        matches!(self.pastime, Pastime::Game)
    }

    pub fn turn_to(&mut self, pastime: Pastime) {
        if let Pastime::Review(mut review) = std::mem::replace(&mut self.pastime, pastime) {
            review.stop(self.desk);
        }
        self.hint.take().into_iter().for_each(|hint| hint.cancel(self.desk));
        self.flash_ticks = 0;
        self.fit_board();
        self.point_at_last_move();
    }

    /// A puzzle may be on another board than the game, or than the puzzle before.
    fn fit_board(&mut self) {
        let shape = self.position().shape();
        if std::mem::replace(&mut self.shape, shape) != shape {
            (self.cursor, self.wire, self.layers_across) = (Cell::new(0), Wire::of(shape), 1);
            self.targets.clear();
        }
    }

    /// Or with none, at the first legal one.
    fn point_at_last_move(&mut self) {
        self.point_at(self.last_move().or_else(|| self.position().legal_moves().next()).unwrap_or(Cell::new(0)));
    }

    /// Takes up what the service has sent, and says whether there is anything new to draw.
    pub fn tick(&mut self) -> bool {
        let has_changed = self.desk.refresh() || self.flash_ticks > 0;
        self.flash_ticks = self.flash_ticks.saturating_sub(1);
        let has_moved = self.seen != self.desk.sitting.game;
        if has_moved {
            self.follow_game();
        }
        let has_news = self.follow_searches().unwrap_or_else(|cause| {
            self.note = Some(words::sentence(&cause));
            true
        });
        has_changed || has_moved || has_news
    }

    /// Says whether any had news.
    fn follow_searches(&mut self) -> Result<bool, String> {
        if self.puzzles.has_news(self.desk) {
            return self.wait_for_puzzle().map(|()| true);
        }
        if let Pastime::Review(review) = &mut self.pastime {
            return review.refresh(self.desk);
        }
        let Some(hint) = self.hint.as_mut().filter(|hint| hint.has_news(self.desk)) else { return Ok(false) };
        hint.wait(self.desk).inspect_err(|_| self.hint = None)?;
        self.show_hint();
        Ok(true)
    }

    fn wait_for_puzzle(&mut self) -> Result<(), String> {
        let (before, is_new) = (self.puzzles.last(), !self.puzzles.is_judging());
        self.puzzles.wait(self.desk)?;
        self.fit_board();
        if !matches!(self.pastime, Pastime::Puzzles) {
            return Ok(());
        }
        if is_new {
            self.point_at_last_move();
        } else if self.puzzles.last() != before {
            self.flash(!self.puzzles.is_playable());
            self.wants_bell = true;
        }
        Ok(())
    }

    /// News is flashed for longer.
    fn flash(&mut self, is_news: bool) {
        self.flash_ticks = BLINK * if is_news { 5 } else { 1 };
    }

    pub fn show_hint(&mut self) {
        let Some(hint) = &self.hint else { return };
        self.note = Some(hint.words(if self.is_in_name('h') { "press H" } else { "press h" }));
        self.cursor = hint.cell().unwrap_or(self.cursor);
    }

    fn follow_game(&mut self) {
        let before = std::mem::replace(&mut self.seen, Arc::clone(&self.desk.sitting.game));
        self.hint.take().into_iter().for_each(|hint| hint.cancel(self.desk));
        self.choice = 0;
        if !self.is_on_game() {
            return;
        }
        self.fit_board();
        self.cursor = self.settled(self.cursor);
        let game = Arc::clone(&self.seen);
        let position = game.position();
        (self.note, self.flash_ticks) = (None, 0);
        if game.moves().len() > if before.id == game.id { before.moves().len() } else { 0 } {
            let mover = !position.to_move();
            let is_news = position.outcome().is_some()
                || position.lines_of(mover).count() > before.position().lines_of(mover).count();
            self.flash(is_news);
            self.wants_bell |= is_news || game.origin().seats[mover].bot().is_some();
        }
        // Half a cell's number must not become the number of an offer.
        if position.outcome().is_some() && self.panel == Panel::Board {
            self.typed.clear();
        }
    }

    /// Whether a cell is lit just now, as the last move or on a line that it made.
    pub fn flashes(&self, cell: Cell) -> bool {
        let (position, is_on) = (self.position(), self.flash_ticks.div_ceil(BLINK) % 2 == 1);
        let Some(last) = self.last_move().filter(|_| is_on) else { return false };
        let mut made = position.lines_of(!position.to_move());
        cell == last || made.any(|line| line.cells().contains(&last) && line.cells().contains(&cell))
    }
}
