//! The orbits, and an odd cube's middles, as slots that a mask can hold.

use std::array;
use std::sync::OnceLock;

use arrayvec::ArrayVec;

use crate::cube::mask::bits;
use crate::cube::orbit::{Kind, Orbit, SLOTS, Slot};
use crate::cube::{Face, Size, Turn};

/// A bit for each slot of a track.
pub type Slots = u32;
/// Where a turn takes each slot's piece.
pub type Destinations = [u8; SLOTS];
/// For the piece in each slot, the slots that it is linked with.
pub type Links = [Slots; SLOTS];

pub fn moved(slots: Slots, destinations: &[u8]) -> Slots {
    bits(slots).fold(0, |moved, slot| moved | 1 << destinations[slot])
}

pub struct Track {
    /// What its pieces are called.
    pub name: &'static str,
    /// The stickers of the piece in each slot, the slot's own first.
    pub pieces: Vec<ArrayVec<usize, 3>>,
    /// All the slots that the piece in each slot fills.
    pub mates: Vec<Slots>,
}

impl Track {
    /// The middles come last.
    pub fn all(size: Size) -> &'static [Track] {
        static KNOWN: [OnceLock<Vec<Track>>; 8] = [const { OnceLock::new() }; 8];
        KNOWN[size.get()].get_or_init(|| {
            let of_orbit = |orbit: Orbit| {
                let name = match orbit.kind() {
                    Kind::Corner => "corners",
                    Kind::MiddleEdge => "edges",
                    Kind::Wing => "wings",
                    Kind::Centre => "centres",
                };
                Track::new(name, Slot::all().map(|slot| orbit.piece(slot)).into())
            };
            let middles = || size.middles().map(|at| [at].into_iter().collect()).into();
            Orbit::all(size).map(of_orbit).chain(size.is_odd().then(|| Track::new("centres", middles()))).collect()
        })
    }

    fn new(name: &'static str, pieces: Vec<ArrayVec<usize, 3>>) -> Track {
        let mut track = Track { name, pieces, mates: Vec::new() };
        track.mates = track.pieces.iter().map(|piece| track.slots(|at| piece.contains(&track.pieces[at][0]))).collect();
        track
    }

    pub fn slots(&self, is_in: impl Fn(usize) -> bool) -> Slots {
        (0..self.pieces.len()).fold(0, |slots, slot| slots | Slots::from(is_in(slot)) << slot)
    }

    /// One slot of each piece.
    pub fn leaders(&self) -> Slots {
        self.slots(|slot| self.mates[slot].trailing_zeros() as usize == slot)
    }

    /// Adds the other slots of each piece that has a slot in the set.
    pub fn whole(&self, slots: Slots) -> Slots {
        bits(slots).fold(0, |whole, slot| whole | self.mates[slot])
    }

    pub fn destinations(&self, turn: Turn) -> Destinations {
        let moved = turn.destinations();
        let slot_of = |sticker| self.pieces.iter().position(|piece| piece[0] == sticker);
        array::from_fn(|slot| self.pieces.get(slot).and_then(|piece| slot_of(moved[piece[0]])).unwrap_or(slot) as u8)
    }

    /// Links each piece of `from` with the slots of `to` that show the same colours. An ignored sticker is any colour.
    pub fn alike(&self, from: &[Option<Face>], to: &[Option<Face>]) -> Links {
        let look = |stickers: &[Option<Face>], slot: usize| {
            let colours = |&at: &usize| stickers[at].map_or(0x3f, |colour| 1 << colour as u32);
            self.pieces[slot].iter().fold(u32::MAX, |look, at| look << 8 | colours(at)).to_le_bytes()
        };
        let looks: ArrayVec<_, SLOTS> = (0..self.pieces.len()).map(|slot| look(to, slot)).collect();
        let mut links = [0; SLOTS];
        for (slot, link) in links.iter_mut().enumerate().take(looks.len()) {
            let own = look(from, slot);
            *link = self.slots(|other| own.iter().zip(looks[other]).all(|(own, other)| own & other != 0));
        }
        links
    }

    /// Keeps the links that some way of giving each piece its own place uses, if there is such a way.
    ///
    /// This is Régin's filter: a link outside one perfect matching is in another just if it lies on an alternating cycle.
    pub fn matched(&self, mut links: Links) -> Option<Links> {
        let leaders = self.leaders();
        let places = links.map(|slots| self.whole(slots) & leaders);
        let mut owners = [None; SLOTS];
        bits(leaders).all(|piece| seat(piece, &places, &mut owners, &mut 0)).then_some(())?;
        // The places that can be freed, in turn, by moving the owner of each.
        let mut onward: Links = owners.map(|owner| owner.map_or(0, |piece| places[piece]));
        for via in bits(leaders) {
            let beyond = onward[via];
            onward.iter_mut().filter(|places| **places >> via & 1 == 1).for_each(|places| *places |= beyond);
        }
        for (place, piece) in owners.into_iter().enumerate().filter_map(|(place, owner)| Some((place, owner?))) {
            let usable = self.whole(self.slots(|other| onward[other] >> place & 1 == 1));
            bits(self.mates[piece]).for_each(|slot| links[slot] &= usable);
        }
        Some(links)
    }
}

/// Finds a piece a place, moving others along if need be.
fn seat(piece: usize, places: &Links, owners: &mut [Option<usize>; SLOTS], tried: &mut Slots) -> bool {
    let free = bits(places[piece]).find(|&place| owners[place].is_none());
    let place = free.or_else(|| {
        bits(places[piece]).find(|&place| {
            let is_new = *tried >> place & 1 == 0;
            *tried |= 1 << place;
            is_new && owners[place].is_some_and(|owner| seat(owner, places, owners, tried))
        })
    });
    place.inspect(|&place| owners[place] = Some(piece)).is_some()
}
