//! A pruning table says which keys of a space are near to solved. For each distance up to its radius it has a plane,
//! with a bit set for every key within that distance.
//!
//! A plane is a block of bits for each class. A block may be far smaller than the range of the edges, which are then
//! hashed into it. So a plane can say "perhaps" of a key that is too far, but never "no" of one that is near.

use super::space::{Key, Space};
use crate::cube::solve::sharing::{Building, Stopped, share_out};
use crate::memory::prefetch;

/// A block of this size holds the edges of phase one without hashing.
pub const EXACT_BLOCK: usize = 1 << 17;
pub const EXACT_SPREAD: u32 = 1 << 12;
/// The golden ratio spreads any run of numbers evenly.
const SPREAD: u32 = 0x9e37_79b9;

/// The sizes of a pruning table's planes.
#[derive(Clone, Copy, Debug, Hash)]
pub struct PruningPlan {
    pub classes: usize,
    /// The bytes for each class, from distance 0 outwards.
    pub blocks: &'static [usize],
}

#[derive(Clone, Copy)]
struct Block {
    bits: u64,
    multiplier: u32,
}

impl Block {
    fn new(bytes: usize, edge_range: usize) -> Block {
        let is_exact = bytes == EXACT_BLOCK && edge_range <= 8 * EXACT_BLOCK;
        Block { bits: 8 * bytes as u64, multiplier: if is_exact { EXACT_SPREAD } else { SPREAD } }
    }

    #[inline(always)]
    fn bit(self, edges: u32) -> u64 {
        (u64::from(edges.wrapping_mul(self.multiplier)) * self.bits) >> 32
    }

    #[inline(always)]
    fn set(self, bytes: &mut [u8], edges: u32) {
        let bit = self.bit(edges);
        bytes[(bit / 8) as usize] |= 1 << (bit % 8);
    }
}

#[derive(Clone, Copy)]
pub struct Plane<'a> {
    bytes: &'a [u8],
    block: Block,
}

/// Where a key is in a plane.
#[derive(Clone, Copy, Default)]
pub struct Spot(u64);

impl Spot {
    /// The spot of the solved key, whose bit is set in every plane.
    pub const SOLVED: Spot = Spot(0);
}

impl Plane<'_> {
    /// Starts to fetch a key's bit. Ask for many before reading any, so that the waits for memory overlap.
    #[inline(always)]
    pub fn ask(&self, key: Key) -> Spot {
        let bit = u64::from(key.class) * self.block.bits + self.block.bit(key.edges);
        prefetch(&self.bytes[(bit / 8) as usize]);
        Spot(bit)
    }

    #[inline(always)]
    pub fn has(&self, Spot(bit): Spot) -> bool {
        self.bytes[(bit / 8) as usize] >> (bit % 8) & 1 == 1
    }
}

impl PruningPlan {
    pub const fn bytes(&self) -> usize {
        let (mut sum, mut at) = (0, 0);
        while at < self.blocks.len() {
            sum += self.blocks[at];
            at += 1;
        }
        self.classes * sum
    }

    /// The planes, by distance.
    pub fn planes<'a, const N: usize>(&self, space: &Space<N>, mut bytes: &'a [u8]) -> Vec<Plane<'a>> {
        let plane = |&block: &usize| Plane {
            bytes: bytes.split_off(..self.classes * block).expect("a pruning table is as long as its plan"),
            block: Block::new(block, space.edges.range()),
        };
        self.blocks.iter().map(plane).collect()
    }

    /// Fills `bytes`, which must be zeros, by a breadth-first search. It gives how many keys lie at each distance but
    /// the last, whose keys go straight into the plane because a list of them would be larger than the pruning table.
    pub fn build<const N: usize>(
        &self,
        space: &Space<N>,
        mut bytes: &mut [u8],
        building: Building,
    ) -> Result<Vec<usize>, Stopped> {
        assert_eq!((space.classes(), bytes.len()), (self.classes, self.bytes()));
        let (radius, range) = (self.blocks.len() - 1, space.edges.range());
        // By distance, and then by class.
        let mut shells: Vec<Vec<Vec<u32>>> = Vec::new();
        for (distance, &block_bytes) in self.blocks.iter().enumerate() {
            let plane = bytes.split_off_mut(..self.classes * block_bytes).expect("its length was checked");
            let (block, mut shell) = (Block::new(block_bytes, range), vec![Vec::new(); self.classes]);
            let work = plane.chunks_exact_mut(block_bytes).zip(&mut shell).enumerate();
            // Each distance takes about four times as long as all before it.
            let share = 0.2f32.powi((radius - distance) as i32);
            let stop = |done| (building.stop)(share * (0.2 + 0.8 * done as f32 / self.classes as f32));
            let new_scratch = || vec![0u64; range.div_ceil(64)];
            share_out(work, building.threads, stop, new_scratch, |(class, (bytes, found)), seen| {
                let nearer = || shells.iter().flat_map(|shell| &shell[class]).copied();
                match shells.last() {
                    None => found.extend((class == 0).then_some(0)),
                    Some(last) if distance == radius => space.pull(class, last, |edges| block.set(bytes, edges)),
                    Some(last) => {
                        let mut is_new = |edges: u32| {
                            let (word, bit) = (&mut seen[edges as usize / 64], 1 << (edges % 64));
                            std::mem::replace(word, *word | bit) & bit == 0
                        };
                        nearer().for_each(|edges| _ = is_new(edges));
                        space.pull(class, last, |edges| found.extend(is_new(edges).then_some(edges)));
                        found.shrink_to_fit();
                        nearer().chain(found.iter().copied()).for_each(|edges| seen[edges as usize / 64] = 0);
                    }
                }
                nearer().chain(found.iter().copied()).for_each(|edges| block.set(bytes, edges));
            })?;
            shells.push(shell);
        }
        Ok(shells[..radius].iter().map(|shell| shell.iter().map(Vec::len).sum()).collect())
    }
}
