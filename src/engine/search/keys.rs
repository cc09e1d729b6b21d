//! The keys under which positions are stored. Positions that must have the same value share one.

use std::sync::{Arc, Mutex};

use super::bits::Set;
use super::grid::{Grid, State};
use super::width::{Width, step};
use crate::board::{Placement, Shape, Symmetry};
use crate::threads::lock;

/// Later positions seldom meet their own mirror images.
const MOST_PIECES_FOR_SYMMETRY: u32 = 10;
/// The low bits of a hash, which name its symmetry. Each one more would be one fewer to tell the images apart.
const FRAME_BITS: u32 = 11;
/// Large boards use only some of their symmetries, which merges fewer positions but none wrongly.
const MOST_IMAGES: usize = 1 << 16;
/// A whole group is worth a higher price. Some of a group give the images of one position several different keys.
const MOST_IMAGES_OF_A_GROUP: usize = 6 * MOST_IMAGES;
/// Enough for all the shapes of the page at once. Past it the oldest go, so that a batch of many holds to its memory.
const MOST_KEPT_TAGS: usize = 34 * MOST_IMAGES;

/// A hash of 96 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub place: u32,
    pub check: u64,
}

/// What is being asked about a position.
#[derive(Clone, Copy)]
pub enum Topic {
    MoverWins = 1,
    WaiterWins,
    Holds,
    Margin,
    Estimate,
    Pavings,
}

#[inline(always)]
fn fold(word: u64, by: u64) -> u64 {
    let product = u128::from(word) * u128::from(by);
    (product >> 64) as u64 ^ product as u64
}

#[inline(always)]
pub fn mix(word: u64) -> u64 {
    fold(word ^ 0x2545_f491_4f6c_dd1d, 0x9e37_79b9_7f4a_7c15)
}

impl Key {
    #[inline(always)]
    pub fn of(topic: Topic, parts: &[&[u64]]) -> Key {
        Key::hash(topic as u64, parts)
    }

    #[inline(always)]
    fn hash(seed: u64, parts: &[&[u64]]) -> Key {
        let (mut place, mut check) = (mix(seed), mix(!seed));
        for part in parts {
            for &word in *part {
                (place, check) = (fold(place ^ word, 0xd6e8_feb8_6659_fd93), mix(check ^ word));
            }
        }
        Key { place: (mix(place) >> 32) as u32, check }
    }
}

/// The symmetry that takes a position to the form in which it is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Frame(pub u16);

/// A shape's symmetries, arranged so that all the images of a position are hashed side by side.
pub struct Symmetries {
    shape: Shape,
    placement: Placement,
    pub maps: Vec<Symmetry>,
    /// For each colour and cell, a random number for each of the cell's images. The low bits are left for the frame.
    tags: Vec<u32>,
    cells: usize,
}

impl Symmetries {
    pub fn of(shape: Shape, placement: Placement) -> Arc<Symmetries> {
        static KEPT: Mutex<Vec<Arc<Symmetries>>> = Mutex::new(Vec::new());
        let mut kept = lock(&KEPT);
        if let Some(known) = kept.iter().find(|known| (known.shape, known.placement) == (shape, placement)) {
            return Arc::clone(known);
        }
        kept.push(Arc::new(Symmetries::new(shape, placement)));
        while kept.iter().map(|known| known.tags.len()).sum::<usize>() > MOST_KEPT_TAGS {
            kept.remove(0);
        }
        Arc::clone(&kept[kept.len() - 1])
    }

    fn new(shape: Shape, placement: Placement) -> Symmetries {
        let cells = shape.cell_count();
        let fits = shape.symmetry_count() * cells <= MOST_IMAGES_OF_A_GROUP;
        let most = if fits { shape.symmetry_count() } else { MOST_IMAGES / cells };
        let maps: Vec<Symmetry> = placement.symmetries(shape).take(most.min(1 << FRAME_BITS)).collect();
        let tag = |at: usize| {
            let (colour, cell, map) = (at / maps.len() / cells, at / maps.len() % cells, &maps[at % maps.len()]);
            (mix(mix((colour * cells + map[cell].index()) as u64)) as u32) << FRAME_BITS
        };
        Symmetries { shape, placement, tags: (0..3 * cells * maps.len()).map(tag).collect(), maps, cells }
    }

    #[inline(always)]
    fn tags(&self, colour: usize, cell: usize) -> &[u32] {
        &self.tags[(colour * self.cells + cell) * self.maps.len()..][..self.maps.len()]
    }

    #[inline(always)]
    pub fn image<S: Set>(&self, cells: S, frame: Frame) -> S {
        let map = &self.maps[usize::from(frame.0)];
        if frame == Frame(0) { cells } else { cells.iter().map(|cell| map[cell].index()).collect() }
    }

    /// The cells among `within` whose images are in `images`.
    #[inline(always)]
    pub fn source<S: Set>(&self, images: S, frame: Frame, within: S) -> S {
        let map = &self.maps[usize::from(frame.0)];
        if frame == Frame(0) { images } else { within.iter().filter(|&cell| images.has(map[cell].index())).collect() }
    }
}

/// Gives keys to a position and to those that follow it.
pub struct Keys<W: Width> {
    pub symmetries: Arc<Symmetries>,
    board: W::Cells,
    /// The pieces of the mover and of the waiter, and the blocks, that `hashes` holds.
    base: [W::Cells; 3],
    /// One for each symmetry, with its number in the low bits.
    hashes: Vec<u32>,
}

impl<W: Width> Keys<W> {
    /// For a game whose pieces may go anywhere.
    pub fn new(grid: &Grid<W>) -> Keys<W> {
        Keys::under(grid, Placement::Anywhere)
    }

    pub fn under(grid: &Grid<W>, placement: Placement) -> Keys<W> {
        let symmetries = Symmetries::of(grid.shape, placement);
        let (board, hashes) = ((0..symmetries.cells).collect(), (0..symmetries.maps.len() as u32).collect());
        Keys { symmetries, board, base: [W::Cells::EMPTY; 3], hashes }
    }

    /// Early positions share a key with their images. Later ones share it with all that have the same live lines.
    #[inline(always)]
    pub fn key(&mut self, state: &State<W>, topic: Topic) -> (Key, Frame) {
        step!({
            let (mover, waiter) = (&state.mover, &state.waiter);
            if (self.board - state.free).count() > MOST_PIECES_FOR_SYMMETRY {
                return (Key::of(topic, &[state.free.words(), mover.live.words(), waiter.live.words()]), Frame(0));
            }
            let (image, frame) = self.least_image(state);
            (Key::hash(!(topic as u64), &[image[0].words(), image[1].words(), image[2].words()]), frame)
        })
    }

    /// The mover's pieces, the waiter's and the blocks, under the symmetry that gives the least hash.
    #[inline(always)]
    pub fn least_image(&mut self, state: &State<W>) -> ([W::Cells; 3], Frame) {
        step!({
            let (mover, waiter) = (state.mover.pieces, state.waiter.pieces);
            let colours = [mover, waiter, self.board - state.free - mover - waiter];
            // Positions come in runs of siblings, so only a few cells differ from last time.
            for (colour, (&now, before)) in colours.iter().zip(&mut self.base).enumerate() {
                for cell in (now ^ std::mem::replace(before, now)).iter() {
                    self.hashes.iter_mut().zip(self.symmetries.tags(colour, cell)).for_each(|(hash, tag)| *hash ^= tag);
                }
            }
            let least = self.hashes.iter().fold(u32::MAX, |least, &hash| least.min(hash));
            let frame = Frame((least % (1 << FRAME_BITS)) as u16);
            let image = |colour: usize| self.symmetries.image(colours[colour], frame);
            ([image(0), image(1), image(2)], frame)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Cell, Position};
    use crate::engine::search::width::Words;

    /// With only some of its symmetries, 4^4 takes several times as long to prove.
    #[test]
    fn all_the_images_of_a_position_of_4_to_the_4_share_a_key() {
        let empty: Position = "4^4".parse().unwrap();
        let grid = Grid::<Words<4, 9>>::of(empty.shape());
        let mut keys = Keys::new(grid);
        let key = |map: Symmetry| {
            let moves: [Cell; 3] = [1, 27, 200].map(|cell| map[cell]);
            keys.key(&grid.state(&empty.after_all(&moves)), Topic::MoverWins).0
        };
        let all: Vec<Key> = Placement::Anywhere.symmetries(empty.shape()).map(key).collect();
        assert!(all.len() == 1536 && all.iter().all(|&key| key == all[0]));
    }
}
