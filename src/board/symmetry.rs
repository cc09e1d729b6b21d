//! The rearrangements of a board's cells that take lines to lines.

use super::{Cell, Shape};

/// Where each cell goes, by index.
pub(crate) type Symmetry = Vec<Cell>;

impl Shape {
    /// How many [`Shape::symmetries`] there are.
    pub(crate) fn symmetry_count(self) -> usize {
        let signed_orders = |count: usize| (1..=count).product::<usize>() << count;
        signed_orders(self.dimensions()) * signed_orders(self.size() / 2) / 2
    }

    /// The identity, then the cube's turns and reflections, then those that also shuffle the layers.
    ///
    /// A shuffle renumbers every axis alike and keeps opposite layers opposite, so a falling coordinate still falls.
    /// On 4x4x4 one turns the board inside out, which makes 192 symmetries and not only the cube's 48.
    pub(super) fn symmetries(self) -> impl Iterator<Item = Symmetry> {
        let (n, d) = (self.size(), self.dimensions());
        let coordinates: Vec<Vec<usize>> = self.cells().map(|cell| self.coordinates(cell)).collect();
        let rigid =
            move || orders(d).into_iter().flat_map(move |axes| (0..1 << d).map(move |flips| (axes.clone(), flips)));
        let all = shuffles(n).flat_map(move |shuffle| rigid().map(move |rigid| (shuffle.clone(), rigid)));
        all.map(move |(shuffle, (axes, flips))| {
            let flip = |axis: usize, at: usize| if flips >> axis & 1 == 1 { n - 1 - at } else { at };
            let image = |from: &Vec<usize>| self.cell_at(axes.iter().map(|&axis| flip(axis, shuffle[from[axis]])));
            coordinates.iter().map(image).collect()
        })
    }
}

/// The renumberings of 0..n that keep opposites opposite. Of each one and its mirror image, only one is given.
fn shuffles(n: usize) -> impl Iterator<Item = Vec<usize>> {
    orders(n / 2).into_iter().flat_map(move |order| {
        (0..1 << (n / 2 - 1)).map(move |swaps| {
            let mut shuffle: Vec<usize> = (0..n).collect();
            for (from, &to) in order.iter().enumerate() {
                let to = if swaps << 1 >> from & 1 == 1 { n - 1 - to } else { to };
                (shuffle[from], shuffle[n - 1 - from]) = (to, n - 1 - to);
            }
            shuffle
        })
    })
}

/// Every order of 0..count, the natural one first.
fn orders(count: usize) -> Vec<Vec<usize>> {
    (0..count).fold(vec![Vec::new()], |shorter, last| {
        let insert = |order: &Vec<usize>, at| [&order[..at], &[last], &order[at..]].concat();
        shorter.iter().flat_map(|order| (0..=last).rev().map(move |at| insert(order, at))).collect()
    })
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeSet, HashSet};

    use super::*;

    #[test]
    fn they_are_distinct_and_take_lines_to_lines() {
        for (shape, count) in [("3x3", 8), ("4x4", 32), ("3^3", 48), ("4^3", 192), ("5^3", 192), ("6^3", 1152)] {
            let shape: Shape = shape.parse().unwrap();
            let images = |symmetry: &Symmetry| -> BTreeSet<BTreeSet<Cell>> {
                shape.lines().iter().map(|line| line.cells().iter().map(|c| symmetry[c.index()]).collect()).collect()
            };
            let all: Vec<Symmetry> = shape.symmetries().collect();
            assert_eq!(all[0], shape.cells().collect::<Vec<_>>());
            assert_eq!((all.len(), all.iter().collect::<HashSet<_>>().len()), (count, count), "{shape}");
            assert_eq!(shape.symmetry_count(), count, "{shape}");
            let lines = images(&all[0]);
            assert!(all.iter().all(|symmetry| images(symmetry) == lines), "{shape}");
        }
    }
}
