//! Draws pictures of cubes for the tests, with what a camera adds: tilt, clutter, fingers, coloured light and noise.

use glam::{EulerRot, Mat3, Vec2, Vec3};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::picture::{Picture, Rgb, rgb, vector};
use crate::cube::{Cube, Face, Size, Turn};

/// Not the colours that the scanner expects.
pub const PLASTIC: [Rgb; 6] =
    [[240, 240, 232], [200, 32, 44], [44, 178, 70], [238, 222, 44], [250, 122, 36], [28, 92, 204]];
const SKIN: Vec3 = Vec3::new(196.0, 140.0, 112.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Body {
    Black,
    White,
    Stickerless,
}

/// A cube, a room and a camera.
pub struct Studio {
    pub random: ChaCha8Rng,
    pub plastic: [Rgb; 6],
    pub body: Body,
    pub width: usize,
    pub height: usize,
    light: Vec3,
}

impl Studio {
    pub fn new(seed: u64) -> Studio {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let light = Vec3::from([(); 3].map(|()| random.random_range(0.7..1.0))) * random.random_range(0.55..1.1);
        let body = [Body::Black, Body::Stickerless, Body::White][seed as usize % 3];
        Studio { random, plastic: PLASTIC, body, width: 300, height: 240, light }
    }

    /// Held any way.
    pub fn scrambled(&mut self, size: Size) -> Cube {
        let mut cube = Cube::solved(size);
        for _ in 0..120 {
            let (face, last) =
                (Face::ALL[self.random.random_range(0..6)], self.random.random_range(0..size.get() as u8));
            cube.turn(Turn { last, ..Turn::outer(size, face, self.random.random_range(1..4)) });
        }
        cube
    }

    fn within(&mut self, reach: f32) -> f32 {
        self.random.random_range(-reach..=reach)
    }

    fn noise(&mut self, reach: f32) -> Vec3 {
        [(); 3].map(|()| self.within(reach) + self.within(reach)).into()
    }

    /// The camera sets its exposure and its white afresh for each picture.
    fn exposure(&mut self) -> Vec3 {
        self.light * (self.noise(0.04) + self.within(0.15)).exp()
    }

    /// What would be read from six pictures. `roughness` is 1 for an ordinary room.
    pub fn readings(&mut self, cube: &Cube, roughness: f32) -> Vec<Rgb> {
        let mut colours = Vec::new();
        for face in cube.stickers().chunks(cube.size().per_face()) {
            let light = self.exposure();
            for &colour in face {
                let glare = roughness * 50.0 * self.random.random::<f32>().powi(8);
                let lit = vector(self.plastic[colour as usize]) * self.within(0.12 * roughness).exp() + glare;
                colours.push(rgb(lit * light + self.noise(4.0 * roughness)));
            }
        }
        colours
    }

    /// Boxes and discs of any colour.
    fn clutter(&mut self) -> impl Fn(Vec2) -> Vec3 + use<> {
        let wall = self.noise(25.0) + 130.0 + self.within(90.0);
        let things = [(); 24].map(|()| {
            let (place, way) = (self.noise(0.5).truncate(), Vec2::from_angle(self.within(3.0)));
            (place, way, self.noise(0.1).truncate().abs() + 0.01, self.noise(50.0) + 120.0 + self.within(80.0))
        });
        move |point| {
            let covering = things.iter().enumerate().find(|&(at, &(place, way, reach, _))| {
                let inside = way.rotate(point - place) / reach;
                if at % 3 == 0 { inside.length_squared() < 1.0 } else { inside.abs().max_element() < 1.0 }
            });
            covering.map_or(wall, |(_, thing)| thing.3)
        }
    }

    /// `scene` takes points from the picture's middle, in parts of its height.
    fn expose(&mut self, scene: impl Fn(Vec2) -> Vec3) -> Picture {
        let (light, shadow) = (self.exposure(), self.noise(0.2).truncate());
        let extent = Vec2::new(self.width as f32, self.height as f32);
        Picture::from_fn(self.width, self.height, |x, y| {
            let points = [(0.125, 0.375), (0.625, 0.125), (0.875, 0.625), (0.375, 0.875)]
                .map(|(right, down)| (Vec2::new(x as f32 + right, y as f32 + down) - extent / 2.0) / extent.y);
            let colour = points.into_iter().map(&scene).sum::<Vec3>() / 4.0;
            rgb(colour * light * (1.0 + shadow.dot(points[0])) + self.noise(3.0))
        })
    }

    pub fn empty_room(&mut self) -> Picture {
        let clutter = self.clutter();
        self.expose(clutter)
    }

    /// With the middle of each of the face's stickers, in parts of the picture's width and height.
    pub fn photograph(&mut self, cube: &Cube, face: Face) -> (Picture, Vec<Vec2>) {
        let (size, body, plastic) = (cube.size(), self.body, self.plastic);
        let n = size.get() as f32;
        // The cube runs from -1 to 1. Its outer layers may be wider than the others.
        let rim = if n > 4.0 { self.random.random_range(0.0..0.45) } else { 0.0 };
        let cut = |at: f32| (at + rim * (at.min(1.0) + (at + 1.0 - n).max(0.0))) / (n + 2.0 * rim) * 2.0 - 1.0;
        let cuts: Vec<f32> = (0..=size.get()).map(|at| cut(at as f32)).collect();
        let upright = Mat3::from_cols(face.right().as_vec3(), face.down().as_vec3(), -face.normal().as_vec3());
        let to_cube = upright * Mat3::from_euler(EulerRot::XYZ, self.within(0.35), self.within(0.35), self.within(0.4));
        let distance = self.random.random_range(6.0..10.0);
        let zoom = (distance - 1.0) * self.random.random_range(0.13 + 0.015 * n..0.29);
        let eye = to_cube * Vec3::new(self.within(0.4), self.within(0.2), -distance);
        let project = |point: Vec3| {
            let seen = to_cube.transpose() * (point - eye);
            seen.truncate() / seen.z * zoom
        };
        let on_face = |x: f32, y: f32| project(upright * Vec3::new(x, y, -1.0));
        let fingers = [-1.0, 1.0].map(|side| on_face(side * (1.28 - 0.5 / n), self.within(0.8)));
        let finger = 0.3 * zoom / (distance - 1.0);

        let surface = |point: Vec3| {
            let side = Face::ALL.into_iter().find(|side| point.dot(side.normal().as_vec3()) > 0.9999).unwrap_or(face);
            let [(column, x), (row, y)] = [side.right(), side.down()].map(|way| {
                let along = point.dot(way.as_vec3());
                let at = cuts[1..size.get()].iter().filter(|&&cut| cut < along).count();
                (at, (along - cuts[at]).min(cuts[at + 1] - along) * n / 2.0)
            });
            let colour = cube.stickers()[(side as usize * size.get() + row) * size.get() + column];
            let (colour, inset) =
                (vector(plastic[colour as usize]), 0.2 - (0.2 - Vec2::new(x, y)).max(Vec2::ZERO).length());
            let shade = if side == face { 1.0 } else { 0.75 };
            shade
                * match body {
                    Body::Black if inset < 0.07 => Vec3::splat(22.0),
                    Body::White if inset < 0.07 => Vec3::splat(if inset < 0.015 { 90.0 } else { 225.0 }),
                    Body::Stickerless if inset < 0.02 => colour * 0.35,
                    _ => colour,
                }
        };
        let clutter = self.clutter();
        let picture = self.expose(|point| {
            if fingers.iter().any(|tip| tip.distance(point) < finger) {
                return SKIN;
            }
            let ray = to_cube * (point / zoom).extend(1.0);
            let (one, other) = ((-1.0 - eye) / ray, (1.0 - eye) / ray);
            let (enters, leaves) = (one.min(other).max_element(), one.max(other).min_element());
            if enters < leaves { surface(eye + enters * ray) } else { clutter(point) }
        });
        let middle = |at: usize| cuts[at].midpoint(cuts[at + 1]);
        let centres = (0..size.per_face()).map(|at| on_face(middle(at % size.get()), middle(at / size.get())));
        let centres = centres.map(|point| point * picture.extent().y / picture.extent() + 0.5).collect();
        (picture, centres)
    }
}
