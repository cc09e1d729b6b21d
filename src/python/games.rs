//! Many games from one start, as bits. A step here takes a few nanoseconds, where a [`Position`] takes a hundred.

use rand::{Rng, RngExt};

use crate::board::{BySide, Cell, Mark, Outcome, Position, PositionError, Side};

const WORD: usize = u64::BITS as usize;

/// What a game has besides its sets of cells.
#[derive(Clone, Copy)]
struct Tally {
    to_move: Side,
    free: u16,
    lines: BySide<u16>,
}

/// The sets of cells that each game has, in their order in memory.
#[derive(Clone, Copy)]
enum Set {
    Mover,
    Waiter,
    Legal,
}

const SETS: usize = 3;

#[derive(Clone)]
pub struct Games {
    start: Position,
    /// The words in a set of cells.
    words: usize,
    /// On a board of one word, the lines through each cell.
    masks: Vec<Vec<u64>>,
    /// Under gravity, the cell that may be played once each is.
    above: Vec<Option<Cell>>,
    fresh: (Vec<u64>, Tally),
    sets: Vec<u64>,
    tallies: Vec<Tally>,
}

#[inline(always)]
fn has(set: &[u64], cell: usize) -> bool {
    set[cell / WORD] >> (cell % WORD) & 1 == 1
}

#[inline(always)]
fn flip(set: &mut [u64], cell: Cell) {
    set[cell.index() / WORD] ^= 1 << (cell.index() % WORD);
}

fn packed(position: &Position) -> (Vec<u64>, Tally) {
    let (shape, mover) = (position.shape(), position.to_move());
    let set = |cells: &mut dyn Iterator<Item = Cell>| {
        let mut set = vec![0; shape.cell_count().div_ceil(WORD)];
        cells.for_each(|cell| flip(&mut set, cell));
        set
    };
    let pieces = |side| set(&mut shape.cells().filter(|&cell| position.mark(cell) == Mark::Piece(side)));
    let lines = BySide::from_fn(|side| position.lines_of(side).count() as u16);
    let tally = Tally { to_move: mover, free: position.free_cells().count() as u16, lines };
    ([pieces(mover), pieces(!mover), set(&mut position.legal_moves())].concat(), tally)
}

/// Each byte's bits, as eight bytes of 0 or 1.
static SPREAD: [[u8; 8]; 256] = {
    let (mut spread, mut at) = ([[0; 8]; 256], 0);
    while at < 8 * 256 {
        spread[at / 8][at % 8] = ((at / 8) >> (at % 8) & 1) as u8;
        at += 1;
    }
    spread
};

/// A byte for each cell.
#[inline(always)]
fn unpack(set: &[u64], bytes: &mut [u8]) {
    let (whole, rest) = bytes.as_chunks_mut::<WORD>();
    for (bytes, word) in whole.iter_mut().zip(set) {
        for (bytes, bits) in bytes.as_chunks_mut::<8>().0.iter_mut().zip(word.to_le_bytes()) {
            *bytes = SPREAD[usize::from(bits)];
        }
    }
    let last = set[set.len() - 1];
    rest.iter_mut().enumerate().for_each(|(at, byte)| *byte = (last >> at & 1) as u8);
}

/// The place of the set bit that has `rank` others below it. It does not branch, since the rank is random.
#[inline(always)]
fn select(word: u64, rank: u32) -> usize {
    const ONES: u64 = u64::MAX / 255;
    let in_bytes = |word: u64| {
        let pairs = word - (word >> 1 & (0x55 * ONES));
        let nibbles = (pairs & (0x33 * ONES)) + (pairs >> 2 & (0x33 * ONES));
        (nibbles + (nibbles >> 4)) & (0x0f * ONES)
    };
    // Of eight running totals, one in each byte, how many are at most the rank.
    let passed = |totals: u64, rank: u64| (((((rank | 0x80) * ONES) - totals) >> 7 & ONES).wrapping_mul(ONES)) >> 56;
    let totals = in_bytes(word).wrapping_mul(ONES);
    let shift = 8 * passed(totals, rank.into());
    let (bits, rank) = (word >> shift & 0xff, u64::from(rank) - (totals << 8 >> shift & 0xff));
    (shift + passed(u64::from_le_bytes(SPREAD[bits as usize]).wrapping_mul(ONES), rank)) as usize
}

impl Games {
    /// The start must not be finished.
    pub fn new(start: Position, count: usize) -> Games {
        let (shape, fresh) = (start.shape(), packed(&start));
        let words = fresh.0.len() / SETS;
        let masks = |cell| {
            let lines = shape.lines_through(cell).filter(|_| words == 1);
            lines.map(|line| line.cells().iter().map(|cell| 1 << cell.index()).sum()).collect()
        };
        let above = |cell| {
            shape.column(cell).find(|&high| start.has_gravity() && high < cell && start.mark(high) == Mark::Free)
        };
        let (masks, above) = (shape.cells().map(masks).collect(), shape.cells().map(above).collect());
        Games { words, masks, above, sets: fresh.0.repeat(count), tallies: vec![fresh.1; count], fresh, start }
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn count(&self) -> usize {
        self.tallies.len()
    }

    #[inline(always)]
    fn set(&self, row: usize, set: Set) -> &[u64] {
        &self.sets[(SETS * row + set as usize) * self.words..][..self.words]
    }

    pub fn to_move(&self, row: usize) -> Side {
        self.tallies[row].to_move
    }

    #[inline(always)]
    pub fn is_legal(&self, row: usize, index: i64) -> bool {
        usize::try_from(index).is_ok_and(|index| index < self.above.len() && has(self.set(row, Set::Legal), index))
    }

    /// Each legal move is as likely as any other.
    #[inline(always)]
    pub fn random_move(&self, row: usize, rng: &mut impl Rng) -> Cell {
        let legal = self.set(row, Set::Legal);
        let (mut at, mut rank) = (0, rng.random_range(0..legal.iter().map(|word| word.count_ones()).sum::<u32>()));
        while at + 1 < legal.len() && rank >= legal[at].count_ones() {
            rank -= legal[at].count_ones();
            at += 1;
        }
        Cell::new(at * WORD + select(legal[at], rank))
    }

    /// Makes a legal move. A game that it ends starts again.
    #[inline(always)]
    pub fn play(&mut self, row: usize, cell: Cell) -> Option<Outcome> {
        let (words, tally) = (self.words, &mut self.tallies[row]);
        let sets = &mut self.sets[SETS * words * row..][..SETS * words];
        let (mover, rest) = sets.split_at_mut(words);
        let (waiter, legal) = rest.split_at_mut(words);
        flip(mover, cell);
        flip(legal, cell);
        if let Some(above) = self.above[cell.index()] {
            flip(legal, above);
        }
        let made = if let ([pieces], [others]) = (&mut *mover, &mut *waiter) {
            std::mem::swap(pieces, others);
            self.masks[cell.index()].iter().filter(|&&line| *others & line == line).count()
        } else {
            mover.swap_with_slice(waiter);
            let lines = self.start.shape().lines_through(cell);
            lines.filter(|line| line.cells().iter().all(|cell| has(waiter, cell.index()))).count()
        };
        tally.lines[tally.to_move] += made as u16;
        (tally.to_move, tally.free) = (!tally.to_move, tally.free - 1);
        let outcome = self.start.rules().outcome(BySide::from_fn(|side| tally.lines[side].into()), tally.free == 0);
        if outcome.is_some() {
            sets.copy_from_slice(&self.fresh.0);
            *tally = self.fresh.1;
        }
        outcome
    }

    /// For each game, a byte for each cell of the mover's pieces, and then the same of the other's.
    pub fn write_pieces(&self, bytes: &mut [u8]) {
        let cells = self.above.len();
        for (row, bytes) in bytes.chunks_exact_mut(2 * cells).enumerate() {
            let (mover, waiter) = bytes.split_at_mut(cells);
            unpack(self.set(row, Set::Mover), mover);
            unpack(self.set(row, Set::Waiter), waiter);
        }
    }

    pub fn write_legal(&self, bytes: &mut [u8]) {
        for (row, bytes) in bytes.chunks_exact_mut(self.above.len()).enumerate() {
            unpack(self.set(row, Set::Legal), bytes);
        }
    }

    pub fn position(&self, row: usize) -> Result<Position, PositionError> {
        let (shape, mover) = (self.start.shape(), self.to_move(row));
        let mark = |cell: Cell| match () {
            () if has(self.set(row, Set::Mover), cell.index()) => Mark::Piece(mover),
            () if has(self.set(row, Set::Waiter), cell.index()) => Mark::Piece(!mover),
            () => self.start.mark(cell),
        };
        Position::under(shape, self.start.rules(), shape.cells().map(mark).collect(), mover)
    }

    /// Refuses a position that is finished, or that is not the start with more pieces.
    pub fn restore(&mut self, row: usize, position: &Position) -> Option<()> {
        let is_kept = |(&was, &is): (&Mark, &Mark)| was == is || (was == Mark::Free && is != Mark::Blocked);
        let is_alike = (position.shape(), position.rules()) == (self.start.shape(), self.start.rules());
        let follows = is_alike && self.start.marks().iter().zip(position.marks()).all(is_kept);
        (follows && position.outcome().is_none()).then(|| {
            let (sets, tally) = packed(position);
            self.sets[sets.len() * row..][..sets.len()].copy_from_slice(&sets);
            self.tallies[row] = tally;
        })
    }
}
