//! Makes the table. The openings with most pieces are searched, and the rest follow from their children.

use std::ops::Range;
use std::sync::Mutex;
use std::thread;

use super::census::{CENSUS, MOST_PIECES, Opening};
use super::table::{Entry, HEADING};
use crate::board::Shape;
use crate::engine::first_line::network::Network;
use crate::engine::first_line::proof_numbers::ProofNumbers;
use crate::engine::first_line::role::Role;
use crate::engine::first_line::value::narrow_fully;
use crate::engine::search::bits::Bits;
use crate::engine::search::bounds::Bounds;
use crate::engine::search::budget::{Account, Budget};
use crate::engine::search::grid::Grid;
use crate::engine::search::team::Team;
use crate::engine::search::transposition::TranspositionTable;
use crate::engine::search::width::Narrow;
use crate::threads::lock;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is not an opening table of this version, or it is damaged")]
pub struct NotATable;

/// A table that may have openings still to solve. It can be saved at any moment, also while it is being filled.
pub struct Draft(Mutex<Vec<u8>>);

impl Draft {
    /// No bytes at all are a table with nothing solved.
    pub fn read(bytes: &[u8]) -> Result<Draft, NotATable> {
        let fits = |(&byte, opening): (&u8, &Opening)| {
            Entry::read(byte).map_or(byte == 0, |entry| opening.free().any(|cell| cell == entry.cell))
        };
        let is_table = |entries: &[u8]| {
            entries.len() == CENSUS.openings.len() && entries.iter().zip(CENSUS.openings.iter()).all(fits)
        };
        match bytes.strip_prefix(HEADING) {
            Some(entries) if is_table(entries) => Ok(Draft(Mutex::new(entries.into()))),
            None if bytes.is_empty() => Ok(Draft(Mutex::new(vec![0; CENSUS.openings.len()]))),
            _ => Err(NotATable),
        }
    }

    pub fn bytes(&self) -> Vec<u8> {
        [HEADING, &lock(&self.0)].concat()
    }

    /// The openings that are solved, and all of them.
    pub fn progress(&self) -> [usize; 2] {
        [lock(&self.0).iter().filter_map(|&byte| Entry::read(byte)).count(), CENSUS.openings.len()]
    }

    /// Works until all are solved, or `stop` says so. Each thread has a transposition table of at most `memory` bytes.
    pub fn fill(&self, threads: usize, memory: usize, stop: &(dyn Fn() -> bool + Sync)) {
        // Openings in which the waiter has the same pieces share much of their proofs, so one thread takes them all.
        let first = CENSUS.openings.partition_point(|opening| opening.pieces < MOST_PIECES);
        let families = CENSUS.openings[first..].chunk_by(|one, other| one.waiter == other.waiter);
        let families = Mutex::new(families.scan(first..first, |places, family| {
            *places = places.end..places.end + family.len();
            Some(places.clone())
        }));
        let work = || {
            let mut table = TranspositionTable::new::<Bits<1>>();
            let next = || lock(&families).next().filter(|_| !stop());
            std::iter::from_fn(next).for_each(|places| self.search(places, &mut table, memory, stop));
        };
        thread::scope(|scope| {
            // With fewer threads than were asked for, it only takes longer.
            (1..threads).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, work)));
            work();
        });
        for place in (0..first).rev() {
            if self.entry(place).is_none() {
                self.derive(CENSUS.openings[place]).inspect(|entry| lock(&self.0)[place] = entry.byte());
            }
        }
    }

    fn entry(&self, place: usize) -> Option<Entry> {
        Entry::read(lock(&self.0)[place])
    }

    fn search(
        &self,
        places: Range<usize>,
        table: &mut TranspositionTable,
        memory: usize,
        stop: &(dyn Fn() -> bool + Sync),
    ) {
        let (grid, stop) = (Grid::<Narrow>::of(Shape::QUBIC), |_| stop());
        for place in places.filter(|&place| self.entry(place).is_none()) {
            let account = Account::new(Budget::UNLIMITED.stop_when(&stop), Shape::QUBIC);
            let (state, mut bounds) = (grid.state(&CENSUS.openings[place].position()), Bounds::between(-1, 1));
            narrow_fully(&mut bounds, &mut Team { table, account: &account, threads: 1, memory }, grid, &state);
            if bounds.low < bounds.high {
                return;
            }
            lock(&self.0)[place] = Entry { score: bounds.low, cell: bounds.best.expect("a cell is free") }.byte();
        }
    }

    /// Of the best moves, the one after which the network thinks it hardest for the other side to get its way.
    fn derive(&self, opening: Opening) -> Option<Entry> {
        let rate = |cell| Some(Entry { score: -self.entry(CENSUS.place(opening.after(cell)))?.score, cell });
        let moves: Vec<Entry> = opening.free().map(rate).collect::<Option<_>>()?;
        let score = moves.iter().map(|entry| entry.score).max()?;
        let role = if score > 0 { Role::Defender } else { Role::Attacker };
        let hardship = |entry: &Entry| {
            let state = Grid::<Narrow>::of(Shape::QUBIC).state(&opening.after(entry.cell).position());
            let network = Network::built_in();
            let numbers = ProofNumbers::foreseen(network.outputs(&network.picture(&state, role), &state, role));
            numbers.succeed / numbers.fail
        };
        moves
            .into_iter()
            .filter(|entry| entry.score == score)
            .max_by(|one, other| hardship(one).total_cmp(&hardship(other)))
    }
}
