//! The checker of version 3. It uses the rules in `board`, pairings and one sum, and nothing of the search.
//!
//! All of it rests on one fact: a piece never harms its owner. So the defender may pass, and may ignore any cell.

use std::sync::Arc;

use super::members::Members;
use crate::board::{Cell, Mark, Outcome, Position, Shape, Side};
use crate::engine::proof::field::Field;

type Checked<T = ()> = Result<T, String>;

/// A game on some cells, the zone. A side wins it by being the first to take all that one of its lines has there.
/// A step says that the attacker, moving first, cannot force a win.
pub struct Game {
    pub shape: Shape,
    pub zone: Members,
    /// The attacker's lines.
    pub lines: Members,
    /// The defender's lines, if it needs any.
    pub own: Option<Members>,
}

/// Where a symmetry takes each cell and each line.
pub struct Images {
    pub cells: Vec<u16>,
    pub lines: Vec<u16>,
}

/// An earlier step's game, and the symmetry under which it is used.
pub type Earlier = (Arc<Game>, Option<Arc<Images>>);

pub enum Answer {
    /// The defender wins by these threats. With none, it completes a line at once.
    Threats(Vec<Cell>),
    /// The defender plays, and from then on answers each move where it is made: in a pair, or in one of these games.
    Split { play: Option<Cell>, pairs: Members, games: Vec<Earlier> },
}

impl Game {
    fn of(position: &Position, attacker: Side) -> Game {
        let (shape, lines) = (position.shape(), position.shape().lines());
        let live = |side| Members::such_that(lines.len(), |line| position.missing(&lines[line], side).is_some());
        let zone = Members::such_that(shape.cell_count(), |cell| position.marks()[cell] == Mark::Free);
        Game { shape, zone, lines: live(attacker), own: Some(live(!attacker)) }
    }

    fn image(&self, Images { cells, lines }: &Images) -> Game {
        let own = self.own.as_ref().map(|own| own.image(lines));
        Game { shape: self.shape, zone: self.zone.image(cells), lines: self.lines.image(lines), own }
    }

    /// What a line has in the zone.
    fn cells(&self, line: usize) -> impl Iterator<Item = usize> {
        self.shape.lines()[line].cells().iter().map(|cell| cell.index()).filter(|&cell| self.zone.has(cell))
    }

    fn is_own(&self, line: usize) -> bool {
        self.own.as_ref().is_some_and(|own| own.has(line))
    }

    fn line_name(&self, line: usize) -> String {
        self.shape.cell_names(self.shape.lines()[line].cells())
    }

    /// Erdős and Selfridge: if 2^-needed sums to less than a half over the attacker's lines, the defender can block all.
    pub fn check_light(&self) -> Checked {
        let sum: u32 = self.lines.iter().map(|line| 256 >> self.cells(line).count()).sum();
        if sum < 128 { Ok(()) } else { Err(format!("its lines sum to {sum}/256, which is not less than a half")) }
    }

    /// Checks that the attacker has no line at once, and that every attack has an answer.
    pub fn check_answers(&self, answers: &[Answer]) -> Checked {
        if let Some(line) = self.lines.iter().find(|&line| self.cells(line).count() < 2) {
            return Err(format!("the attacker completes {}", self.line_name(line)));
        }
        let (mut open, mut chains) = (self.zone.clone(), Vec::new());
        for (answer, number) in answers.iter().zip(1..) {
            match answer {
                Answer::Threats(chain) => chains.push(chain),
                // It answers every attack on a cell that it does not use.
                Answer::Split { play, pairs, games } => {
                    let used = self.check_split(*play, pairs, games);
                    open.keep(&used.map_err(|cause| format!("in answer {number}, {cause}"))?);
                }
            }
        }
        let mut field = (!chains.is_empty()).then(|| self.field());
        let mut unanswered = Members::none(self.shape.cell_count());
        for attack in open.iter() {
            if !field.as_mut().is_some_and(|field| field.wins_by_threats(Side::X, Some(Cell::new(attack)), &chains)) {
                unanswered.insert(attack);
            }
        }
        match unanswered.iter().find(|&attack| !self.is_outdone(attack, &unanswered)) {
            Some(attack) => Err(format!("nothing answers the attack {}", self.shape.cell_name(Cell::new(attack)))),
            None => Ok(()),
        }
    }

    /// The game as a field, on which X is the defender.
    fn field(&self) -> Field {
        let free = (0..self.shape.cell_count()).map(|cell| self.zone.has(cell)).collect();
        Field::new(
            self.shape,
            free,
            |side, line| if side == Side::X { self.is_own(line) } else { self.lines.has(line) },
        )
    }

    /// A cell on no line of the game is as good as a pass. One on a single line is no better than another cell of that
    /// line, since the two can change places.
    fn is_outdone(&self, attack: usize, unanswered: &Members) -> bool {
        let through = self.shape.places_through()[attack].iter().map(|&line| usize::from(line));
        let mut lines = through.filter(|&line| self.lines.has(line) || self.is_own(line));
        match (lines.next(), lines.next()) {
            (None, _) => true,
            (Some(line), None) => self.cells(line).any(|cell| !unanswered.has(cell)),
            (Some(_), Some(_)) => false,
        }
    }

    /// Checks that its parts share no cell, and that between them they stop every line. Gives the cells that it uses.
    fn check_split(&self, play: Option<Cell>, pairs: &Members, games: &[Earlier]) -> Checked<Members> {
        let (mut used, mut stopped) = (pairs.clone(), Members::none(self.shape.lines().len()));
        if let Some(cell) = play.map(Cell::index) {
            if used.has(cell) {
                return Err("its move is among its pairs".into());
            }
            used.insert(cell);
            self.shape.places_through()[cell].iter().for_each(|&line| stopped.insert(line.into()));
        }
        for (game, symmetry) in games {
            let image = symmetry.as_ref().map(|symmetry| game.image(symmetry));
            let game = image.as_ref().unwrap_or(game);
            if game.zone.meets(&used) {
                return Err("two of its parts use the same cell".into());
            }
            used.add(&game.zone);
            stopped.add(&game.lines);
            let is_at_hand = |cell| game.zone.has(cell) || play == Some(Cell::new(cell));
            let mut own = game.own.iter().flat_map(Members::iter);
            if let Some(line) = own.find(|&line| !self.is_own(line) || !self.cells(line).all(is_at_hand)) {
                return Err(format!("the defender cannot count on {}", self.line_name(line)));
            }
        }
        if !used.is_within(&self.zone) {
            return Err("it uses a cell that is not free".into());
        }
        let mut matching = Matching { game: self, pairs, owners: Vec::new() };
        match self.lines.iter().find(|&line| !stopped.has(line) && !matching.give_a_pair(line)) {
            Some(line) => Err(format!("nothing stops {}", self.line_name(line))),
            None => Ok(used),
        }
    }
}

/// Gives lines two cells each, from those set aside for pairs.
struct Matching<'a> {
    game: &'a Game,
    pairs: &'a Members,
    /// The line that has each cell.
    owners: Vec<Option<u16>>,
}

impl Matching<'_> {
    fn give_a_pair(&mut self, line: usize) -> bool {
        self.owners.resize(self.game.shape.cell_count(), None);
        self.give_a_cell(line) && self.give_a_cell(line)
    }

    /// Looks for a spare cell, breadth first. Each line on the way to it gives up a cell and takes another.
    fn give_a_cell(&mut self, line: usize) -> bool {
        let (game, pairs) = (self.game, self.pairs);
        let choices = |line| game.cells(line).filter(|&cell| pairs.has(cell));
        if let Some(cell) = choices(line).find(|&cell| self.owners[cell].is_none()) {
            self.owners[cell] = Some(line as u16);
            return true;
        }
        // Each cell that is wanted, with the line that wants it and the place of the cell that this line would give up.
        let mut wanted: Vec<(usize, usize, Option<usize>)> = choices(line).map(|cell| (cell, line, None)).collect();
        let (mut seen, mut next) = (Members::none(self.owners.len()), 0);
        choices(line).for_each(|cell| seen.insert(cell));
        while let Some(&(cell, ..)) = wanted.get(next) {
            let Some(owner) = self.owners[cell].map(usize::from) else {
                for (cell, line, _) in std::iter::successors(Some(wanted[next]), |link| link.2.map(|at| wanted[at])) {
                    self.owners[cell] = Some(line as u16);
                }
                return true;
            };
            for other in choices(owner) {
                if !seen.has(other) {
                    seen.insert(other);
                    wanted.push((other, owner, Some(next)));
                }
            }
            next += 1;
        }
        false
    }
}

/// Checks that an answer holds the attacker in the proof's own position.
pub fn check_position(position: &Position, attacker: Side, answer: &Answer) -> Checked {
    match position.outcome() {
        Some(outcome) if outcome == Outcome::Win(attacker) => return Err(format!("it is over: {outcome}")),
        Some(_) => return Ok(()),
        None => {}
    }
    let is_to_move = position.to_move() == attacker;
    match answer {
        Answer::Split { play: Some(_), .. } | Answer::Threats(_) if is_to_move => {
            Err(format!("it is {attacker}'s turn, so the defender cannot move"))
        }
        Answer::Split { play, pairs, games } => Game::of(position, attacker).check_split(*play, pairs, games).map(drop),
        Answer::Threats(chain) if Field::of(position).wins_by_threats(!attacker, None, &[chain]) => Ok(()),
        Answer::Threats(_) => Err("the threats do not win".into()),
    }
}
