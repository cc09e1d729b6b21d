//! The search that every phase shares: a beam, which keeps the cubes that look best at each length.
//!
//! It starts from many cubes, each at the length that it took to make. Cubes that look alike to the phase are one node,
//! so no width is spent twice, but every way to a node is kept. Those ways differ in what the phase cannot see, and
//! they are the next phase's many starts.

use super::scales::{FAR, Scales};
use super::trail::{Source, Start, Trail, Way};
use crate::cube::orbit::Arrangement;
use crate::cube::solve::plans::coordinate::key_of;
use crate::cube::solve::plans::perimeter::Perimeter;
use crate::cube::solve::plans::phase::{Breadth, Phase};

/// Parents whose children ask for their entries together.
const BATCH: usize = 16;
/// A beam that has not arrived by now is too narrow to leave some local minimum.
const MOST_TURNS: usize = 64;
/// Ways that are longer than the shortest by more than this are no use to the next phase.
const SLACK: usize = 2;
/// After so many looks at starts that were all too poor, the other starts of their length are not looked at.
const PATIENCE: usize = 1 << 15;

/// A cost, eight random bits so that a tie favours no part of the front, and a source. As one word it sorts quickly.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Offer(u64);

impl Offer {
    fn new(cost: u16, key: u64, source: Source) -> Offer {
        Offer(u64::from(cost) << 48 | (key >> 16 & 255) << Source::BITS | source.bits())
    }

    fn cost(self) -> u16 {
        (self.0 >> 48) as u16
    }
}

pub struct Beam<'a> {
    phase: &'a Phase,
    perimeter: Option<Perimeter<'a>>,
    scales: Scales<'a>,
    starts: &'a [Start],
    trail: Trail,
    /// The newest nodes: for each, the turns that may follow and then its values.
    front: Vec<u64>,
    length: usize,
    /// The length of the shortest way that is in sight.
    arrival: Option<usize>,
    width: usize,
    /// Cubes on the scales that deserve a closer look: their places there, their keys and their sources.
    hopeful: Vec<(usize, u64, Source)>,
    offers: Vec<Offer>,
    /// Offers that cost this much are known to be too poor.
    cut: u16,
}

impl<'a> Beam<'a> {
    /// The starts are in order of length.
    pub fn new(phase: &'a Phase, tables: &'a [u8], starts: &'a [Start]) -> Beam<'a> {
        let (estimates, perimeter) = tables.split_at(tables.len() - phase.outline.perimeter);
        let scales = Scales::new(phase, estimates, (BATCH * phase.turns.len()).max(phase.choices.len()));
        let (trail, front, length, arrival, width, hopeful, offers, cut) = Default::default();
        let perimeter = Perimeter::of(perimeter);
        Beam { phase, perimeter, scales, starts, trail, front, length, arrival, width, hopeful, offers, cut }
    }

    /// The shortest ways that it finds, in order of length. `breadth` is asked at each length, and told the nodes searched.
    /// If it gives none, neither does the search.
    pub fn search(mut self, mut breadth: impl FnMut(usize) -> Option<Breadth>) -> Option<Vec<Way>> {
        let (mut ways, mut starts) = (Vec::new(), self.starts.iter().zip(0..).peekable());
        let first = self.starts.first().map_or(0, |start| start.length);
        for length in first.. {
            let wanted = breadth(self.front.len() / self.stride() * self.phase.turns.len())?;
            let Some(left) = self.arrival.map_or(first + MOST_TURNS, |it| it + SLACK).checked_sub(length) else {
                break;
            };
            // Once the perimeter is met, only what lies inside it can arrive in time.
            let is_closing = self.arrival.is_some() && self.perimeter.is_some();
            (self.length, self.width) = (length, wanted.nodes);
            self.cut = if is_closing { (left as u16 + 1).min(FAR) } else { u16::MAX };
            self.expand();
            let mut in_vain = 0;
            while let Some((start, at)) = starts.next_if(|(start, _)| start.length == length) {
                if in_vain < PATIENCE {
                    in_vain = if self.enter(&start.cube, at) { 0 } else { in_vain + self.phase.choices.len() };
                }
            }
            self.select();
            self.trail.trace(self.phase, self.starts, length, wanted.ways, &mut ways);
            if ways.len() >= wanted.ways.div_ceil(3) {
                break;
            }
        }
        Some(ways)
    }

    fn stride(&self) -> usize {
        self.phase.coordinates.len() + 1
    }

    /// The estimate below which a cube is worth offering. With a perimeter it is above the cut, since a cube inside the
    /// perimeter can have a poor estimate.
    fn bar(&self) -> u16 {
        match self.perimeter {
            None => self.cut,
            Some(_) if self.cut <= FAR => u16::MAX,
            Some(_) => self.cut.saturating_add(self.cut / 2),
        }
    }

    /// Offers a start with each choice of edges, and says whether any was cheap enough.
    fn enter(&mut self, cube: &Arrangement, start: u32) -> bool {
        // Choices are too many to seek each in the perimeter.
        let bar = if self.phase.choices.len() > 1 { self.cut } else { self.bar() };
        self.scales.weigh_choices(cube);
        for (at, &choice) in self.phase.choices.iter().enumerate().filter(|&(at, _)| self.scales.costs[at] < bar) {
            self.hopeful.push((at, self.scales.key(at), Source::Start(start, choice)));
        }
        self.offer()
    }

    /// Offers the children of the front.
    fn expand(&mut self) {
        let (front, stride, turns) = (std::mem::take(&mut self.front), self.stride(), self.phase.turns.len());
        let mut node = self.trail.nodes() - (front.len() / stride) as u32;
        for parents in front.chunks(BATCH * stride).map(|parents| parents.chunks_exact(stride)) {
            let bar = self.bar();
            self.scales.weigh_children(parents.clone(), bar);
            for first in (0..parents.len()).map(|parent| parent * turns) {
                let costs = self.scales.costs[first..][..turns].iter().rev();
                let mut cheap = costs.fold(0u64, |set, &cost| set << 1 | u64::from(cost < bar));
                while cheap != 0 {
                    let turn = cheap.trailing_zeros() as usize;
                    self.hopeful.push((first + turn, self.scales.key(first + turn), Source::Turn(node, turn as u8)));
                    cheap &= cheap - 1;
                }
                node += 1;
            }
            self.offer();
        }
        self.front = front;
    }

    fn offer(&mut self) -> bool {
        let (mut hopeful, before) = (std::mem::take(&mut self.hopeful), self.offers.len());
        if let Some(perimeter) = self.perimeter {
            hopeful.iter().for_each(|&(_, key, _)| perimeter.ask(key));
        }
        for (at, key, source) in hopeful.drain(..) {
            let cost = self.cost(at, key);
            // With no perimeter to meet, it must climb out of local minima, and so keeps no cube that it has seen.
            if cost < self.cut && (self.perimeter.is_some() || !self.trail.link_if_known(key, source)) {
                self.offers.push(Offer::new(cost, key, source));
            }
        }
        let is_any = self.offers.len() > before;
        // Some offers will prove to be the same cube.
        let kept = self.width + self.width / 4;
        if self.offers.len() > kept + self.width / 2 {
            self.cut = self.offers.select_nth_unstable(kept).1.cost().max(1);
            self.offers.truncate(kept);
        }
        self.hopeful = hopeful;
        is_any
    }

    /// Inside the perimeter it is the distance, and outside it is at least [`FAR`].
    #[inline]
    fn cost(&mut self, at: usize, key: u64) -> u16 {
        let cost = self.scales.costs[at];
        let distance =
            if cost == 0 { Some(0) } else { self.perimeter.and_then(|it| it.distance(key)).filter(|&it| it > 0) };
        let Some(distance) = distance else { return cost.saturating_add(FAR) };
        let arrival = self.length + usize::from(distance);
        if self.arrival.is_none_or(|known| arrival < known) {
            let Phase { coordinates, turns, .. } = self.phase;
            if self.perimeter.is_some_and(|it| !it.confirms(coordinates, turns.len(), self.scales.values(at), distance))
            {
                return cost.saturating_add(FAR);
            }
            self.arrival = Some(arrival);
        }
        distance
    }

    /// Makes the best offers the new front.
    fn select(&mut self) {
        let (old, stride) = (std::mem::take(&mut self.front), self.stride());
        let first_old = self.trail.nodes() as usize - old.len() / stride;
        self.offers.sort_unstable();
        self.trail.reserve(self.offers.len());
        self.front.reserve(self.offers.len() * stride);
        for offer in self.offers.drain(..) {
            let (source, at, coordinates) = (Source::of(offer.0), self.front.len(), self.phase.coordinates.iter());
            match source {
                Source::Start(start, choice) => {
                    let cube = &self.starts[start as usize].cube;
                    self.front.push(u64::MAX);
                    self.front.extend(coordinates.map(|it| it.value(it.sight.word(cube, choice))));
                }
                Source::Turn(parent, turn) => {
                    let (values, turn) = (&old[(parent as usize - first_old) * stride + 1..], usize::from(turn));
                    self.front.push(self.phase.followers[turn]);
                    self.front.extend(coordinates.zip(values).map(|(it, &value)| it.turned(value, turn)));
                }
            }
            let is_goal = offer.cost() == 0;
            if is_goal {
                self.front[at] = 0;
            }
            if !self.trail.add(key_of(self.front[at + 1..].iter().copied()), source, self.length, is_goal) {
                self.front.truncate(at);
            }
        }
    }
}
