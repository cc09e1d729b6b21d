//! Chooses a problem's pruning tables, and replaces them with larger ones as its searches go on.
//!
//! Nobody knows beforehand how long a search will be. So each time the work done on a problem has doubled, it gets the
//! tables that cost about as much to build, if those are a good deal larger. Neither cost can then dwarf the other.

use std::ops::ControlFlow::{self, Continue};
use std::sync::Arc;

use super::coordinate::{Coordinate, Single};
use super::problem::{Class, Problem};
use super::table::Table;
use super::track::Slots;
use super::{News, Watch};
use crate::cube::Turn;

pub const MOST_TABLES: usize = 8;
/// Enough for a table of three edges.
const LEAST_ENTRIES: u64 = 14_000;
const ENTRIES_PER_NODE: u64 = 100;
const FIRST_GROWTH: u64 = 1000;
/// New tables must be this many times larger than the old.
const LEAST_GAIN: u64 = 3;
/// Beyond this the table of a coordinate's turns would be slower to read than the pruning table.
const MOST_VALUES: u64 = 1 << 18;

/// A row and a column of each table.
pub type Place = [(u32, u32); MOST_TABLES];

pub struct Pruning {
    turns: Vec<Turn>,
    classes: Vec<Class>,
    /// The coordinate of each class, unless it had too many values.
    singles: Vec<Option<Arc<Single>>>,
    pub tables: Vec<Table>,
    /// Whether each class that can move is in some table.
    pub sees_all: bool,
    /// The nodes of all its searches so far, which pay for its tables.
    pub nodes: u64,
    /// The count of nodes at which larger tables are next considered.
    pub next_growth: u64,
}

impl Pruning {
    /// With no table yet, and due to grow.
    pub fn new(problem: &Problem) -> Pruning {
        let (turns, classes) = (problem.turns.turns.clone(), problem.classes.clone());
        let singles = vec![None; classes.len()];
        Pruning { turns, classes, singles, tables: Vec::new(), sees_all: false, nodes: 0, next_growth: 0 }
    }

    pub fn is_for(&self, problem: &Problem) -> bool {
        let is_known = |slots: &[Slots]| self.singles.iter().flatten().all(|single| single.of(slots).is_some());
        (&self.classes, &self.turns) == (&problem.classes, &problem.turns.turns)
            && problem.starts.iter().all(|start| is_known(&start.slots) && self.place(&start.slots).is_some())
    }

    pub fn place(&self, slots: &[Slots]) -> Option<Place> {
        let mut place = Place::default();
        for (table, place) in self.tables.iter().zip(&mut place) {
            *place = (table.rows.of(slots)?, table.columns.of(slots)?);
        }
        Some(place)
    }

    pub fn bytes(&self) -> usize {
        self.bytes_with(&self.tables) as usize
    }

    fn bytes_with(&self, tables: &[Table]) -> u64 {
        let singles = self.singles.iter().flatten().map(|single| single.bytes() as u64);
        tables.iter().map(Table::bytes).chain(singles).sum()
    }

    /// `make_room` is told the bytes that new tables will take, at most `most_bytes`.
    pub fn grow(
        &mut self,
        problem: &Problem,
        most_bytes: usize,
        make_room: &mut dyn FnMut(usize),
        watch: Watch,
    ) -> ControlFlow<()> {
        // A quarter of the memory is left for what a build needs only while it runs.
        let (count, room) = (self.tables.len().max(1) as u64, most_bytes as u64 / 4 * 3);
        let (paid, fitting) = ((self.nodes * ENTRIES_PER_NODE / count).max(LEAST_ENTRIES), 2 * room);
        let mut entries = paid.min(fitting);
        let (tables, sees_all) = loop {
            let (tables, sees_all) = self.lay_out(problem, entries, room, watch)?;
            if self.bytes_with(&tables) <= room {
                break (tables, sees_all);
            }
            if tables.is_empty() {
                break (tables, false);
            }
            entries = tables.iter().map(Table::count).max().unwrap_or(0) * 3 / 4;
        };
        let is_final = entries < paid || (sees_all && tables.len() <= 1);
        let total = |tables: &[Table]| tables.iter().map(Table::count).sum::<u64>();
        let gain = if is_final { 1 } else { LEAST_GAIN };
        if self.tables.is_empty() || total(&tables) > gain * total(&self.tables) {
            (self.tables, self.sees_all) = (Vec::new(), false);
            make_room(self.bytes_with(&tables) as usize);
            let (count, mut filled) = (tables.len(), Vec::new());
            for mut table in tables {
                if table.fill(entries.clamp(2 * table.count(), 8 * table.count()), watch)? {
                    filled.push(table);
                }
            }
            (self.sees_all, self.tables) = (sees_all && filled.len() == count, filled);
        }
        self.next_growth = if is_final { u64::MAX } else { (2 * self.nodes).max(FIRST_GROWTH) };
        Continue(())
    }

    /// Empty tables of at most so many entries each, and whether they see every class.
    ///
    /// Each takes the classes that follow those of the one before, and the last fills up with the first classes again.
    fn lay_out(
        &mut self,
        problem: &Problem,
        entries: u64,
        room: u64,
        watch: Watch,
    ) -> ControlFlow<(), (Vec<Table>, bool)> {
        // The new coordinates must fit beside the old tables.
        let bytes_per_value = 2 * MOST_TABLES * size_of::<u32>() * (self.turns.len() + 6);
        let most_values =
            (room.saturating_sub(self.bytes() as u64) / bytes_per_value as u64).min(MOST_VALUES).min(entries);
        for class in (0..self.singles.len()).filter(|&class| self.singles[class].is_none()).collect::<Vec<_>>() {
            // A large cube has dozens of classes of centres, which would leave no room for the tables.
            let fitting = (room / 4).saturating_sub(self.bytes_with(&[])) / (4 * (self.turns.len() as u64 + 10));
            let most = most_values.min(fitting).min(4096.max(entries / 32));
            self.singles[class] = Single::new(problem, class, most as usize).map(Arc::new);
            watch(News::Building)?;
        }
        let moving: Vec<&Arc<Single>> = self.singles.iter().flatten().filter(|single| single.count() > 1).collect();
        let (mut tables, mut seen, mut has_skipped) = (Vec::new(), 0, self.singles.iter().any(Option::is_none));
        while seen < moving.len() && tables.len() < MOST_TABLES {
            let mut left = moving.iter().cycle().skip(seen).take(moving.len()).peekable();
            let mut take = |most: u64| {
                let mut coordinate = Coordinate::empty(problem);
                while left.next_if(|single| coordinate.join(single, problem, most.min(most_values) as usize)).is_some()
                {
                    seen += 1;
                    watch(News::Building)?;
                }
                Continue(coordinate)
            };
            let mut rows = take(3 * entries.isqrt())?;
            let mut columns = take(entries / rows.count() as u64)?;
            if rows.count() > columns.count() {
                (rows, columns) = (columns, rows);
            }
            if columns.count() > 1 {
                tables.push(Table::new(rows, columns));
            } else {
                (seen, has_skipped) = (seen + 1, true);
            }
        }
        Continue((tables, seen >= moving.len() && !has_skipped))
    }
}
