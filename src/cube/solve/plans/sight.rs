//! What a phase can see of a cube. Each sight is one word, which a turn changes without regard to the rest.

use std::array;
use std::sync::LazyLock;

use crate::cube::Face;
use crate::cube::orbit::{Arrangement, Orbit, SLOTS, Slot};
use crate::cube::permutation::parity;
use crate::cube::pieces::EDGES;

/// An orbit's row and column, on whichever size of cube the phase is for.
pub type Place = (u8, u8);
pub const WINGS: Place = (0, 1);
pub const MIDDLE_EDGES: Place = (0, 2);

/// A bit for each of [`EDGES`].
pub type EdgeSet = u16;
pub const EQUATOR: EdgeSet = 0xf00;

/// One slot of each edge is called low: that on the top or bottom, or else on the right or left. Of the outer turns and
/// wide half turns, only a quarter of the right or left face takes a piece between a low slot and a high one.
static LOW: LazyLock<[Slot; 12]> = LazyLock::new(|| {
    EDGES.map(|[first, second]| {
        let (face, other) = if matches!(first, Face::U | Face::D) { (first, second) } else { (second, first) };
        let mut slots = (0..4).map(|quarters| Slot::on(face, quarters));
        slots.find(|slot| slot.across().face() == other).expect("the faces meet")
    })
});
static EDGE_AT: LazyLock<[usize; SLOTS]> = LazyLock::new(|| {
    Slot::all().map(|slot| LOW.iter().take_while(|&&low| low != slot && low != slot.across()).count())
});

/// Twelve pieces, one on each edge.
#[derive(Clone, Copy, Debug, Hash, PartialEq)]
pub enum Strand {
    LowWings,
    HighWings,
    MiddleEdges,
}

impl Strand {
    /// The edge that each of its pieces belongs on. Of a turn's inverse, that is where the turn takes each.
    fn edges(self, cube: &Arrangement) -> [usize; 12] {
        let pieces = pieces(cube, if self == Strand::MiddleEdges { MIDDLE_EDGES } else { WINGS });
        let edge_at = &*EDGE_AT;
        LOW.map(|low| edge_at[pieces[if self == Strand::HighWings { low.across() } else { low }.index()].index()])
    }
}

#[derive(Clone, Copy, Debug, Hash)]
pub enum Sight {
    /// For each of one or two orbits, 24 bits: which of its slots on the faces `on` show one of some colours.
    Colours { of: &'static [(Place, &'static str)], on: &'static str },
    /// Which slots hold pieces that belong in low ones. The pieces of a chosen edge count the other way round.
    Sides(Place),
    /// Four bits for each edge of one strand: the edge where its partner in another is, from 1. If only four edges are
    /// followed they are the chosen ones, and if eight, the equator's stay paired.
    Pairs(Strand, Strand, usize),
    /// Whether the wings are an odd number of swaps from home, which would end as one edge flipped.
    WingParity,
    /// The same of the low wings and the corners together, which would end as two edges swapped.
    EdgeParity,
}

fn pieces(cube: &Arrangement, (row, column): Place) -> &[Slot; SLOTS] {
    &cube.orbits[Orbit::new(cube.size, row, column).index()]
}

fn bits(is_set: impl Fn(Slot) -> bool) -> u64 {
    Slot::all().into_iter().fold(0, |bits, slot| bits | u64::from(is_set(slot)) << slot.index())
}

impl Sight {
    pub fn bytes(self) -> usize {
        match self {
            Sight::Colours { of, .. } => 3 * of.len(),
            Sight::Sides(_) => 3,
            Sight::Pairs(..) => 6,
            Sight::WingParity | Sight::EdgeParity => 1,
        }
    }

    pub fn depends_on_choice(self) -> bool {
        matches!(self, Sight::Sides(_) | Sight::Pairs(_, _, 4))
    }

    /// The word for no chosen edge, and what each chosen one is to add to it by exclusive or.
    pub fn read(self, cube: &Arrangement) -> (u64, [u64; 12]) {
        let mut chosen = [0; 12];
        let word = match self {
            Sight::Colours { of, on } => of.iter().rev().fold(0, |word, &(place, colours)| {
                let set = |faces: &str| Face::ALL.map(|face| faces.bytes().any(|it| char::from(it) == face.letter()));
                let (pieces, colours, on) = (pieces(cube, place), set(colours), set(on));
                word << SLOTS | bits(|slot| on[slot.face() as usize] & colours[pieces[slot.index()].face() as usize])
            }),
            Sight::Sides(place) => {
                let (pieces, low, edge_at) = (pieces(cube, place), &*LOW, &*EDGE_AT);
                pieces.iter().enumerate().for_each(|(at, piece)| chosen[edge_at[piece.index()]] |= 1 << at);
                bits(|slot| pieces[slot.index()] == low[edge_at[pieces[slot.index()].index()]])
            }
            Sight::Pairs(from, to, followed) => {
                let mut partners = [0; 12];
                to.edges(cube).into_iter().zip(1..).for_each(|(edge, at)| partners[edge] = at);
                from.edges(cube)
                    .into_iter()
                    .enumerate()
                    .for_each(|(at, edge)| chosen[edge] = partners[edge] << (4 * at));
                if followed == 4 { 0 } else { std::mem::take(&mut chosen).into_iter().sum() }
            }
            Sight::WingParity => parity(&pieces(cube, WINGS).map(Slot::index)) as u64,
            // To swap two corners swaps three pairs of stickers, and to twist one moves three round.
            Sight::EdgeParity => {
                (parity(&Strand::LowWings.edges(cube)) != parity(&cube.orbits[0].map(Slot::index))).into()
            }
        };
        (word, chosen)
    }

    pub fn word(self, cube: &Arrangement, chosen: EdgeSet) -> u64 {
        let (word, parts) = self.read(cube);
        (0..12).filter(|edge| chosen >> edge & 1 == 1).fold(word, |word, edge| word ^ parts[edge])
    }

    /// What a turn makes of a word, given the turn's inverse. It is the exclusive or of what it makes of each byte.
    pub fn turning(self, undo: &Arrangement) -> Box<dyn Fn(u64) -> u64> {
        let moving = |places: &mut dyn Iterator<Item = Place>| -> Box<dyn Fn(u64) -> u64> {
            let orbit = |(place, at)| pieces(undo, place).map(|slot| slot.index() + SLOTS * at);
            let goes_to: Vec<usize> = places.zip(0..).flat_map(orbit).collect();
            Box::new(move |word| goes_to.iter().enumerate().map(|(from, to)| (word >> from & 1) << to).sum())
        };
        match self {
            Sight::Colours { of, .. } => moving(&mut of.iter().map(|&(place, _)| place)),
            Sight::Sides(place) => moving(&mut [place].into_iter()),
            Sight::Pairs(from, to, _) => {
                let (from, to) = (from.edges(undo), to.edges(undo));
                let names: [u64; 16] = array::from_fn(|at| to.get(at.wrapping_sub(1)).map_or(0, |&to| to as u64 + 1));
                Box::new(move |word| (0..12).map(|at| names[(word >> (4 * at) & 15) as usize] << (4 * from[at])).sum())
            }
            Sight::WingParity | Sight::EdgeParity => {
                let (change, _) = self.read(undo);
                Box::new(move |word| word ^ change)
            }
        }
    }
}
