//! The children of a batch of nodes, and the two tests that thin them out.
//!
//! The first looks up a child's coset, which follows from its parent's without turning a cube. The few that pass are
//! turned, and the second looks up their inverses. That is the same question, but it meets other labels and other bits,
//! so hardly any wrong "perhaps" comes twice.

use super::axial::{Trail, quarters_of};
use super::cube::Vectors;
use super::filter::{Filter, Spot, Word, ask};
use super::space::{COSETS, Coset, Cosets, View};

pub const MOST_PARENTS: usize = 32;
const MOST_CHILDREN: usize = 18 * MOST_PARENTS;

/// A cube whose solution is to begin on `axis`, and to end on that of U.
#[derive(Clone, Copy)]
pub struct Node {
    pub cube: Vectors,
    pub trail: Trail,
    pub axis: u8,
}

pub struct Sieve<'a> {
    cosets: &'static Cosets,
    table: &'a [Word],
    parents: [Coset; MOST_PARENTS],
    spots: [Spot; MOST_CHILDREN],
    views: [View; MOST_CHILDREN],
    /// The numbers of the children that are left. Each parent has a row of numbers.
    living: Vec<u16>,
    /// Those that passed the first test.
    children: Vec<Node>,
}

/// A parent's children are two for each turn. With turns of one face, the parent itself comes last.
const fn row(width: usize) -> usize {
    2 * quarters_of(width).len() + (width == 1) as usize
}

impl<'a> Sieve<'a> {
    pub fn new(table: &'a [Word]) -> Box<Sieve<'a>> {
        let (parents, spots, views) = ([Coset::default(); _], [Spot::default(); _], [View::default(); _]);
        Box::new(Sieve { cosets: &COSETS, table, parents, spots, views, living: Vec::new(), children: Vec::new() })
    }

    /// Makes each axial turn of `WIDTH` faces, adds the children that pass `filter` to `passed`, and says how many it
    /// looked at. The filter for children of one face also says whether a turn of two is worth trying, if it is asked
    /// about the parent. Such parents go to `wide`.
    pub fn expand<const WIDTH: usize>(
        &mut self,
        parents: &[Node],
        filter: Option<Filter>,
        passed: &mut Vec<Node>,
        wide: &mut Vec<Node>,
    ) -> usize {
        let (cosets, count) = (self.cosets, row(WIDTH) * parents.len());
        for (view, node) in self.views.iter_mut().zip(parents) {
            *view = cosets.view(&node.cube, node.axis);
        }
        for (coset, &view) in self.parents.iter_mut().zip(&self.views[..parents.len()]) {
            *coset = cosets.coset(view);
            cosets.expect_neighbours(coset);
        }
        self.living.clear();
        self.living.extend(0..count as u16);
        if let Some(filter) = filter {
            self.ask_children::<WIDTH>(parents.len(), filter);
            self.keep_set();
        }
        self.bear::<WIDTH>(parents);
        if let Some(filter) = filter {
            self.ask_inverses(filter);
        }
        for ((node, &number), spot) in self.children.iter().zip(&self.living).zip(&self.spots) {
            if filter.is_none() || spot.is_set(self.table) {
                let is_parent = usize::from(number) % row(WIDTH) == 2 * quarters_of(WIDTH).len();
                if is_parent { &mut *wide } else { &mut *passed }.push(*node);
            }
        }
        count
    }

    #[inline(never)]
    fn ask_children<const WIDTH: usize>(&mut self, parents: usize, filter: Filter) {
        let cosets = self.cosets;
        for (coset, spots) in self.parents[..parents].iter().zip(self.spots.chunks_exact_mut(row(WIDTH))) {
            let (pairs, last) = spots.as_chunks_mut();
            for (&quarters, spots) in quarters_of(WIDTH).iter().zip(pairs) {
                let [one, other] = cosets.neighbours(coset, quarters);
                *spots = [filter.spot(cosets.key(one)), filter.spot(cosets.key(other))];
            }
            if let [spot] = last {
                *spot = filter.spot(cosets.key(*coset));
            }
        }
        ask(self.table, &self.spots[..row(WIDTH) * parents]);
    }

    /// Without a branch, since no processor could predict it.
    #[inline(never)]
    fn keep_set(&mut self) {
        let (living, mut kept) = (&mut self.living[..], 0);
        for (spot, number) in self.spots[..living.len()].iter().zip(0..) {
            living[kept] = number;
            kept += usize::from(spot.is_set(self.table));
        }
        self.living.truncate(kept);
    }

    #[inline(never)]
    fn bear<const WIDTH: usize>(&mut self, parents: &[Node]) {
        self.children.clear();
        for number in self.living.iter().map(|&number| usize::from(number)) {
            let (parent, child) = (number / row(WIDTH), number % row(WIDTH));
            let node = &parents[parent];
            self.children.push(match quarters_of(WIDTH).get(child / 2) {
                None => *node,
                Some(&quarters) => {
                    let (axial, axis) = self.cosets.original(&self.parents[parent], quarters, child % 2);
                    Node { cube: self.cosets.turned(&node.cube, axial), trail: node.trail.then(axial), axis }
                }
            });
        }
    }

    #[inline(never)]
    fn ask_inverses(&mut self, filter: Filter) {
        let cosets = self.cosets;
        for (view, node) in self.views.iter_mut().zip(&self.children) {
            *view = cosets.inverse_view(&node.cube, node.axis);
        }
        for (spot, &view) in self.spots.iter_mut().zip(&self.views[..self.children.len()]) {
            *spot = filter.spot(cosets.key(cosets.coset(view)));
        }
        ask(self.table, &self.spots[..self.children.len()]);
    }
}
