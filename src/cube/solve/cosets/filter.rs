//! The table: for each distance up to its radius, a Bloom filter of the cosets within it.
//!
//! All of a key's bits are in one word, so a look-up reads memory once. A filter can say "perhaps" of a coset that is too
//! far, but never "no" of one that is near.

use crate::memory::prefetch;

pub type Word = [u8; 8];

/// About how many keys are within each distance. They decide only how the room is shared out.
const KEYS: [u64; 11] = [8, 16, 64, 480, 5000, 58_000, 730_000, 9_400_000, 123_000_000, 1_600_000_000, 21_000_000_000];

/// The size of a table, from which its filters' sizes follow.
#[derive(Clone, Copy, Debug, Hash, PartialEq)]
pub struct CosetPlan {
    pub bytes: usize,
}

/// Where a filter is in the table.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Filter {
    start: u64,
    words: u64,
    /// A spot always names four bits, but a crowded filter does better with fewer. So `kept` masks off the numbers of
    /// that many, and multiplying by `repeater` copies them until there are four.
    kept: u64,
    repeater: u64,
}

/// A word's place in the table, above four numbers of six bits: those of its bits that stand for a key.
#[derive(Clone, Copy, Default)]
pub struct Spot(u64);

impl CosetPlan {
    /// Small enough to build for a fingerprint of the table's format.
    pub const SAMPLE: CosetPlan = CosetPlan { bytes: 1 << 10 };
    /// What a build needs beside the table.
    pub const BUILDING_BYTES: usize = 16 << 20;
    /// The least that is worth having. Each of the other sizes is twice the last, so that few files serve every limit.
    pub const SMALLEST: CosetPlan = CosetPlan { bytes: 29_000_000 };
    /// With more, the outer filter of radius 10 would hardly improve, and the next one would need ten times as much.
    const DOUBLINGS: u32 = 10;

    /// The largest of at most this many bytes.
    pub fn within(bytes: usize) -> Option<CosetPlan> {
        let doublings = (bytes / CosetPlan::SMALLEST.bytes).checked_ilog2()?;
        Some(CosetPlan { bytes: CosetPlan::SMALLEST.bytes << doublings.min(CosetPlan::DOUBLINGS) })
    }

    /// One filter for each distance, from 0 outwards.
    pub fn filters(&self) -> Vec<Filter> {
        let words = (self.bytes / size_of::<Word>()) as u64;
        // With much less than a bit and a half for each key, a filter rules out too little to pay for its look-ups.
        let radius = KEYS.iter().rposition(|&keys| keys <= 48 * words).unwrap_or(0);
        let mut start = 0;
        let filter = |distance: usize| {
            // Each filter is asked only about what passes the next one out, so a few bits for each key are enough.
            let words = match (radius - distance) as u64 {
                0 => words - start,
                inwards => (KEYS[distance] * 6 * inwards).div_ceil(64),
            };
            // A filter does best when about half of its bits are set.
            let bits = ((40 * words + KEYS[distance] / 2) / KEYS[distance]).clamp(1, 4);
            let repeater = (0..4).step_by(bits as usize).map(|at| 1 << (6 * at)).sum();
            start += words;
            Filter { start: start - words, words, kept: (1 << (6 * bits)) - 1, repeater }
        };
        (0..=radius).map(filter).collect()
    }
}

impl Filter {
    #[inline(always)]
    pub fn spot(&self, key: u64) -> Spot {
        let word = self.start + ((u128::from(key) * u128::from(self.words)) >> 64) as u64;
        Spot(word << 24 | ((key & self.kept) * self.repeater) & 0xff_ffff)
    }
}

/// Starts to fetch all their words, so that the waits for memory overlap. In a table this large a prefetch also waits for its
/// page's address, and holds up the work behind it. So nothing else is in the loop, and the processor sees many at once.
#[inline(never)]
pub fn ask(table: &[Word], spots: &[Spot]) {
    spots.iter().for_each(|spot| prefetch(&table[spot.word()]));
}

impl Spot {
    #[inline(always)]
    pub fn word(self) -> usize {
        (self.0 >> 24) as usize
    }

    #[inline(always)]
    fn mask(self) -> u64 {
        (0..4).fold(0, |mask, at| mask | 1 << (self.0 >> (6 * at) & 63))
    }

    #[inline(always)]
    pub fn set(self, word: &mut Word) {
        *word = (u64::from_le_bytes(*word) | self.mask()).to_le_bytes();
    }

    #[inline(always)]
    pub fn is_set(self, table: &[Word]) -> bool {
        !u64::from_le_bytes(table[self.word()]) & self.mask() == 0
    }
}
