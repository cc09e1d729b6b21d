//! Finds one face in a picture: the square of a lattice whose cells look most like stickers.

use std::cmp::Reverse;

use glam::{IVec2, Vec2, Vec3};

use super::lattice::{Homography, Lattice, find_lattices};
use super::patches::{Patch, find_patches};
use super::picture::{Picture, Rgb, rgb};
use super::{median_colour, quantile};
use crate::cube::Size;

/// A picture with a shorter side holds no face that could be read.
const LEAST_SIDE: usize = 16;
/// A face's side, as a part of the picture's shorter one.
const LEAST_FACE: f32 = 0.14;
/// How much wider than the others the outer layers may be, as on most large cubes.
const RIMS: [f32; 4] = [0.0, 0.17, 0.34, 0.5];
const SQUARES_OF_A_SIZE: usize = 3;
/// How many times better a face of another size must be than one of the size that is expected.
const SURPRISE: f32 = 1.4;

/// What is asked of a face. A cell's look is how much it is like a sticker, from 0 to 1.
struct Standard {
    /// A cell with a worse look counts against its face.
    par: f32,
    mean_look: f32,
    /// How much of a cell's width its usual patch fills.
    width: f32,
}

const STANDARD: Standard = Standard { par: 0.35, mean_look: 0.55, width: 0.4 };
/// Four patches often make a square by chance.
const STANDARD_OF_TWO: Standard = Standard { par: 0.6, mean_look: 0.7, width: 0.65 };
/// The least mean look of each outer row and column, which may otherwise be only clutter beside a smaller face.
const LEAST_EDGE_LOOK: f32 = 0.45;

/// Points are parts of the picture's width and height.
#[derive(Clone, Debug)]
pub struct Grid {
    pub size: Size,
    /// Clockwise from the top left.
    pub corners: [Vec2; 4],
    /// In reading order, as are the colours.
    pub centres: Vec<Vec2>,
    pub colours: Vec<Rgb>,
}

/// It is of the expected size, unless the picture clearly shows another.
pub fn find_grid(picture: &Picture, expected: Option<Size>) -> Option<Grid> {
    if picture.width.min(picture.height) < LEAST_SIDE {
        return None;
    }
    let tones = picture.tones();
    let patches = find_patches(&tones);
    let lattices = find_lattices(&patches);
    let faces = lattices.iter().flat_map(|lattice| Size::all().flat_map(|size| squares(lattice, size, &patches)));
    let judged = faces.filter_map(|face| {
        let favour = if Some(face.size) == expected { SURPRISE } else { 1.0 };
        Some((favour * face.merit(&tones, &patches)?, face))
    });
    judged.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, face)| face.read(picture, &patches))
}

/// The squares of this size that hold most of a lattice's patches.
fn squares(lattice: &Lattice, size: Size, patches: &[Patch]) -> Vec<Candidate> {
    let (n, least) = (size.get() as i32, (size.per_face() * 2).div_ceil(5).max(3));
    if lattice.0.len() < least {
        return Vec::new();
    }
    let cells = || lattice.0.iter().map(|member| member.0);
    let (low, high) = (cells().fold(IVec2::MAX, IVec2::min) - 1, cells().fold(IVec2::MIN, IVec2::max) + 2 - n);
    let members = |first: IVec2| {
        let moved = lattice.0.iter().map(move |&(cell, at)| (cell - first, patches[at].centre));
        moved.filter(|(cell, _)| cell.min_element() >= 0 && cell.max_element() < n)
    };
    let firsts = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y)));
    let mut counted: Vec<_> = firsts.map(|first| (members(first).count(), first)).filter(|it| it.0 >= least).collect();
    counted.sort_by_key(|&(count, _)| Reverse(count));
    counted.truncate(SQUARES_OF_A_SIZE);
    counted.into_iter().filter_map(|(_, first)| Candidate::fit(size, &Vec::from_iter(members(first)))).collect()
}

/// What may be a face. On its plane an inner cell is one unit wide, and is centred on its column and row.
struct Candidate {
    size: Size,
    rim: f32,
    view: Homography,
}

/// The patch in a cell, on the face's plane.
#[derive(Clone, Copy)]
struct Found {
    offset: Vec2,
    /// As parts of the cell's.
    widths: Vec2,
    /// The correlation of its columns with its rows, which is 0 if it is square to them.
    skew: f32,
}

fn middle(size: Size, rim: f32, cell: IVec2) -> Vec2 {
    let last = size.get() as i32 - 1;
    let outwards = |at: i32| f32::from(at >= last) - f32::from(at <= 0);
    cell.as_vec2() + rim / 2.0 * Vec2::new(outwards(cell.x), outwards(cell.y))
}

impl Candidate {
    fn fit(size: Size, members: &[(IVec2, Vec2)]) -> Option<Candidate> {
        let rims = if size.get() > 3 { &RIMS[..] } else { &RIMS[..1] };
        let fits = rims.iter().filter_map(|&rim| {
            let pairs: Vec<_> = members.iter().map(|&(cell, point)| (middle(size, rim, cell), point)).collect();
            let view = Homography::fit(&pairs)?;
            let error: f32 = pairs.iter().map(|&(place, point)| view.apply(place).distance(point)).sum();
            Some((error, Candidate { size, rim, view }))
        });
        fits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, face)| face)
    }

    fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        let n = self.size.get() as i32;
        (0..n * n).map(move |at| IVec2::new(at % n, at / n))
    }

    fn widths(&self, cell: IVec2) -> Vec2 {
        let width = |at: i32| if at == 0 || at + 1 == self.size.get() as i32 { 1.0 + self.rim } else { 1.0 };
        Vec2::new(width(cell.x), width(cell.y))
    }

    /// A point of a cell, in the picture. The offset is from the cell's middle, in parts of its widths.
    fn point(&self, cell: IVec2, offset: Vec2) -> Vec2 {
        self.view.apply(middle(self.size, self.rim, cell) + offset * self.widths(cell))
    }

    fn corners(&self) -> [Vec2; 4] {
        let last = self.size.get() as i32 - 1;
        [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y].map(|way| self.point(way * last, way.as_vec2() - 0.5))
    }

    /// The largest patch that lies in the cell.
    fn patch(&self, cell: IVec2, patches: &[Patch]) -> Option<Found> {
        let (centre, slope) = (self.point(cell, Vec2::ZERO), self.view.slope(middle(self.size, self.rim, cell)));
        let (back, widths) = (slope.inverse(), self.widths(cell));
        patches.iter().find_map(|patch| {
            let offset = back * (patch.centre - centre) / widths;
            if offset.length_squared() > 0.1 {
                return None;
            }
            let shape = back * patch.shape * back.transpose();
            let own = Vec2::new(shape.x_axis.x.sqrt(), shape.y_axis.y.sqrt());
            let (widths, skew) = (own / widths, shape.x_axis.y / own.element_product());
            (widths.max_element() < 1.15).then_some(Found { offset, widths, skew })
        })
    }

    /// How well a cell is even inside, and fenced by another colour on all sides, from 0 to 1.
    fn fence(&self, cell: IVec2, tones: &Picture<Vec3>) -> f32 {
        let tone = |offset| tones.tone(self.point(cell, offset));
        let inside: Vec<Vec3> = samples(4, 0.2).map(tone).collect();
        let own = median_colour(&inside);
        let unevenness = quantile(inside.iter().map(|tone| tone.distance(own)), 0.7);
        let mut sides = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| {
            let ray = |aside: f32| {
                let steps = (0..7).map(|step| (0.35 + 0.04 * step as f32) * way + aside * way.perp());
                steps.map(|offset| tone(offset).distance(own)).fold(0.0, f32::max)
            };
            let contrast = ray(-0.15).min(ray(0.15));
            contrast / (contrast + 3.0 * unevenness + 0.03)
        });
        sides.sort_by(f32::total_cmp);
        ((sides[0].midpoint(sides[1]) - 0.3) / 0.35).clamp(0.0, 1.0)
    }

    /// `None` if it is not a whole face.
    fn merit(&self, tones: &Picture<Vec3>, patches: &[Patch]) -> Option<f32> {
        let (n, [a, b, c, d]) = (self.size.get() as i32, self.corners());
        let side = ((c - a).perp_dot(d - b) / 2.0).sqrt();
        let is_in_sight = self.cells().all(|cell| tones.contains(self.point(cell, Vec2::ZERO)));
        if !(is_in_sight && side >= LEAST_FACE * tones.extent().min_element()) {
            return None;
        }
        let found: Vec<Option<Found>> = self.cells().map(|cell| self.patch(cell, patches)).collect();
        let usual = Vec2::from([0, 1].map(|axis| quantile(found.iter().flatten().map(|it| it.widths[axis]), 0.5)));
        let likeness = |found: Option<Found>| {
            let Some(Found { offset, widths, skew }) = found else { return 0.0 };
            let shape = (widths / usual).map(f32::ln) / 0.45;
            (-(offset / 0.22).length_squared() - shape.length_squared() - (skew / 0.35).powi(2)).exp()
        };
        // Tiles, keys, or a larger face that is partly hidden.
        let beyond = |at| [(at, -1), (at, n), (-1, at), (n, at)].map(|cell| likeness(self.patch(cell.into(), patches)));
        let beyond: Vec<[f32; 4]> = (0..n).map(beyond).collect();
        let goes_on = (0..4).any(|side| beyond.iter().map(|row| row[side]).sum::<f32>() > 0.6 * n as f32);
        let standard = if self.size == Size::TWO { STANDARD_OF_TWO } else { STANDARD };
        if goes_on || usual.min_element() < standard.width {
            return None;
        }
        let look = |(cell, found)| likeness(found).midpoint(self.fence(cell, tones));
        let looks: Vec<f32> = self.cells().zip(found).map(look).collect();
        let (n, mean) = (self.size.get(), looks.iter().sum::<f32>() / looks.len() as f32);
        let line = |(first, step)| looks[first..].iter().step_by(step).take(n).sum::<f32>() / n as f32;
        let worst_edge = [(0, 1), (0, n), (n - 1, n), (n * n - n, 1)].map(line).into_iter().fold(1.0, f32::min);
        let is_face = mean >= standard.mean_look && worst_edge >= LEAST_EDGE_LOOK;
        is_face.then_some((mean - standard.par) * n as f32 * side)
    }

    fn read(&self, picture: &Picture, patches: &[Patch]) -> Grid {
        let sticker = |cell| {
            // A patch is the part that no finger or glare covers, but a small one may be a logo.
            let patch = self.patch(cell, patches).filter(|found| found.widths.min_element() > 0.4);
            let (centre, reach) = patch.map_or((Vec2::ZERO, 0.3), |it| (it.offset, 0.4 * it.widths.min_element()));
            let colours: Vec<Vec3> =
                samples(9, reach).map(|at| picture.colour(self.point(cell, centre + at))).collect();
            (self.point(cell, centre) / picture.extent(), rgb(median_colour(&colours)))
        };
        let (centres, colours) = self.cells().map(sticker).unzip();
        Grid { size: self.size, corners: self.corners().map(|corner| corner / picture.extent()), centres, colours }
    }
}

/// A square of `count` by `count` points about the origin.
fn samples(count: usize, reach: f32) -> impl Iterator<Item = Vec2> {
    let step = move |at: usize| reach * (2.0 * at as f32 / (count - 1) as f32 - 1.0);
    (0..count * count).map(move |at| Vec2::new(step(at % count), step(at / count)))
}
