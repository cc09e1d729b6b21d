//! Finds the patches that lie in rows and columns, seen in perspective.

use std::collections::HashSet;

use glam::{IVec2, Mat2, Mat3, Vec2, Vec3};

use super::patches::Patch;
use super::quantile;

/// How far a patch may be from its place, in cells.
const MOST_OFFSET: f32 = 0.32;
const MOST_SIDE_RATIO: f32 = 1.7;
const NEIGHBOURS: usize = 6;
/// The steps from its first patch to the far side of the largest face, and one beyond.
const REACH: i32 = 7;
const MOST_LATTICES: usize = 300;

/// A plane's perspective: from its own units to the picture's.
#[derive(Clone, Copy, Debug)]
pub struct Homography(Mat3);

impl Homography {
    /// By least squares, leaning to a flat view, so that three points are enough.
    pub fn fit(pairs: &[(Vec2, Vec2)]) -> Option<Homography> {
        let count = pairs.len() as f32;
        let (from, to) = pairs.iter().fold((Vec2::ZERO, Vec2::ZERO), |(a, b), pair| (a + pair.0, b + pair.1));
        let (from, to) = (from / count, to / count);
        let scale = pairs.iter().map(|pair| pair.1.distance(to)).sum::<f32>()
            / pairs.iter().map(|pair| pair.0.distance(from)).sum::<f32>();
        let mut normal = [[0.0; 9]; 8];
        (normal[6][6], normal[7][7]) = (0.5, 0.5);
        for pair in pairs {
            let ([u, v], [x, y]) = ((pair.0 - from).to_array(), ((pair.1 - to) / scale).to_array());
            for row in [[u, v, 1.0, 0.0, 0.0, 0.0, -u * x, -v * x, x], [0.0, 0.0, 0.0, u, v, 1.0, -u * y, -v * y, y]] {
                for (sums, factor) in normal.iter_mut().zip(row) {
                    sums.iter_mut().zip(row).for_each(|(sum, term)| *sum += factor * term);
                }
            }
        }
        let [a, b, c, d, e, f, g, h] = solve(normal)?;
        let centred = Mat3::from_cols_array(&[a, d, g, b, e, h, c, f, 1.0]);
        let placed = Mat3::from_scale_angle_translation(Vec2::splat(scale), 0.0, to);
        let whole = placed * centred * Mat3::from_translation(-from);
        (whole.is_finite() && whole.determinant() > 1.0).then_some(Homography(whole))
    }

    pub fn apply(self, point: Vec2) -> Vec2 {
        let Vec3 { x, y, z } = self.0 * point.extend(1.0);
        Vec2::new(x, y) / z
    }

    pub fn inverse(self) -> Homography {
        Homography(self.0.inverse())
    }

    /// What becomes of a small step from this point.
    pub fn slope(self, point: Vec2) -> Mat2 {
        let along = |step: Vec2| self.apply(point + step / 2.0) - self.apply(point - step / 2.0);
        Mat2::from_cols(along(Vec2::X), along(Vec2::Y))
    }
}

/// Gauss-Jordan elimination. Normal equations need no pivoting.
fn solve(mut rows: [[f32; 9]; 8]) -> Option<[f32; 8]> {
    for at in 0..8 {
        if rows[at][at] < 1e-3 {
            return None;
        }
        let pivot = rows[at].map(|term| term / rows[at][at]);
        for row in &mut rows {
            let factor = row[at];
            row.iter_mut().zip(pivot).for_each(|(term, pivot)| *term -= factor * pivot);
        }
        rows[at] = pivot;
    }
    Some(rows.map(|row| row[8]))
}

/// Patches by their cells. Columns run as nearly to the right as they can, and rows down.
pub struct Lattice(pub Vec<(IVec2, usize)>);

impl Lattice {
    /// Adds a ring of cells at a time, since the perspective is only known near those that it has.
    fn grow(mut self, patches: &[Patch]) -> Lattice {
        loop {
            let pairs: Vec<_> = self.0.iter().map(|&(cell, at)| (cell.as_vec2(), patches[at].centre)).collect();
            let Some(view) = Homography::fit(&pairs) else { return self };
            let width = |cell: IVec2, patch: &Patch| patch.side / view.slope(cell.as_vec2()).determinant().sqrt();
            let usual = quantile(self.0.iter().map(|&(cell, at)| width(cell, &patches[at])), 0.5);
            let (back, known) = (view.inverse(), self.0.len());
            for (at, patch) in patches.iter().enumerate() {
                let place = back.apply(patch.centre);
                let cell = place.round().as_ivec2();
                if place.abs().max_element() < REACH as f32 + 0.5
                    && place.distance(cell.as_vec2()) < MOST_OFFSET
                    && self.0[..known].iter().any(|member| (member.0 - cell).abs().max_element() == 1)
                    && self.0.iter().all(|member| member.0 != cell && member.1 != at)
                    && are_alike(width(cell, patch), usual)
                {
                    self.0.push((cell, at));
                }
            }
            if self.0.len() == known {
                return self;
            }
        }
    }

    fn patch(&self, cell: IVec2) -> Option<usize> {
        self.0.iter().find(|member| member.0 == cell).map(|member| member.1)
    }

    /// Each patch with two neighbours, the second a quarter turn clockwise from the first.
    fn corners(&self) -> impl Iterator<Item = [usize; 3]> {
        let ways = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
        self.0.iter().flat_map(move |&(cell, at)| {
            ways.into_iter().filter_map(move |way| Some([at, self.patch(cell + way)?, self.patch(cell + way.perp())?]))
        })
    }
}

fn are_alike(one: f32, other: f32) -> bool {
    one < MOST_SIDE_RATIO * other && other < MOST_SIDE_RATIO * one
}

/// The nearest patches that could be the next sticker.
fn neighbours(patches: &[Patch], of: &Patch) -> Vec<usize> {
    let distance = |at: usize| patches[at].centre.distance(of.centre);
    let is_next = |&at: &usize| {
        are_alike(patches[at].side, of.side) && (0.4..1.15).contains(&(distance(at) / (patches[at].side + of.side)))
    };
    let mut near: Vec<usize> = (0..patches.len()).filter(is_next).collect();
    near.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    near.truncate(NEIGHBOURS);
    near
}

/// Each grows from three patches in an L.
pub fn find_lattices(patches: &[Patch]) -> Vec<Lattice> {
    let (mut lattices, mut used) = (Vec::new(), HashSet::new());
    for (at, patch) in patches.iter().enumerate() {
        let near = neighbours(patches, patch);
        for (first, second) in near.iter().flat_map(|&first| near.iter().map(move |&second| (first, second))) {
            let [one, other] = [first, second].map(|at| patches[at].centre - patch.centre);
            let is_square = one.perp_dot(other) > 0.88 * one.length() * other.length();
            if !is_square || !are_alike(one.length(), other.length()) || used.contains(&[at, first, second]) {
                continue;
            }
            let heading = one.normalize() - other.normalize().perp();
            let way = if heading.x.abs() > heading.y.abs() { heading * Vec2::X } else { heading * Vec2::Y };
            let way = way.normalize().round().as_ivec2();
            let lattice = Lattice(vec![(IVec2::ZERO, at), (way, first), (way.perp(), second)]).grow(patches);
            used.extend(lattice.corners());
            lattices.push(lattice);
            if lattices.len() == MOST_LATTICES {
                return lattices;
            }
        }
    }
    lattices
}
