//! The twisty cube as a scene. Each layer along the turning axis is a convex slab, so drawing the slabs from the
//! farthest to the nearest, with hidden faces removed, is right at any angle. `web/scene/cube.js` is the page's copy.

use glam::{DQuat, DVec2, DVec3, dvec3};
use serde::Serialize;

use super::camera::Camera;
use super::palette::Role;
use super::scene::{Group, Model, Paint, Point, Scene};
use super::solids::{Outline, rounded_square, upright};
use crate::cube::{Cube, Face, Size, Turn};

/// Half the side of a cube of any size.
const HALF: f64 = 1.5;
/// Half the gap between little cubes, and how far the core lies under their surface, in widths of a little cube.
const GAP: f64 = 0.016;
const SUNK: f64 = 0.012;
const COLOURS: [Role; 6] = [Role::White, Role::Red, Role::Green, Role::Yellow, Role::Orange, Role::Blue];

type Polygon = Vec<Point>;

/// A turn as a movement in space.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Spin {
    /// x, y or z, from 0.
    pub axis: usize,
    /// The first and last layer that move, counted from the axis's negative end.
    pub layers: [usize; 2],
    /// Anticlockwise as seen from the axis's positive end.
    pub degrees: f64,
}

impl Spin {
    pub fn of(turn: Turn) -> Spin {
        let turn = if turn.face.normal().element_sum() > 0 { turn.mirrored() } else { turn };
        Spin {
            axis: turn.face.normal().abs().max_position(),
            layers: [turn.first.into(), turn.last.into()],
            degrees: 90.0 * f64::from(turn.quarters),
        }
    }
}

/// A way to drag a sticker. Dragging the other way makes the opposite turn.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Drag {
    /// The way that the sticker sets off, as long as a drag of a quarter turn.
    along: Point,
    spin: Spin,
    /// The notation for one, two and three quarter turns.
    turns: [String; 3],
}

/// One outer face of one little cube.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Facet {
    /// Its layer along each axis.
    layers: [usize; 3],
    centre: Point,
    plastic: Polygon,
    sticker: Polygon,
    /// Its whole square, gaps and all, which catches the pointer.
    target: Polygon,
    drags: Vec<Drag>,
    /// Its column and row in the net.
    net: [usize; 2],
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Slab {
    group: Group,
    /// What shows between the little cubes.
    core: Vec<Polygon>,
    /// The little cubes' inner faces on its negative and positive side, which show when it parts from a neighbour.
    cuts: [Vec<Polygon>; 2],
}

/// All that there is to draw of a cube of one size, with no colours yet.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CubeScene {
    pub size: Size,
    /// In the order of the stickers.
    facets: Vec<Facet>,
    /// By axis, then by layer.
    slabs: [Vec<Slab>; 3],
    /// For the faces U R F D L B.
    colours: [Role; 6],
    pub home: Camera,
    /// Left, bottom, right and top of a picture from `home` that holds the cube however it turns.
    pub frame: [f64; 4],
    pub reach: [f64; 2],
}

impl CubeScene {
    pub fn new(size: Size) -> CubeScene {
        CubeScene {
            size,
            facets: (0..size.stickers()).map(|sticker| facet(size, sticker)).collect(),
            slabs: [0, 1, 2].map(|axis| (0..size.get()).map(|layer| slab(size, axis, layer)).collect()),
            colours: COLOURS,
            home: Camera { yaw: 30.0, pitch: 26.0, distance: 11.0 },
            frame: [-2.68, -2.68, 2.68, 2.68],
            reach: [7.0, 22.0],
        }
    }

    pub fn role(colour: Face) -> Role {
        COLOURS[colour as usize]
    }

    /// A cube at rest, or some part of the way, from 0 to 1, through its next turn.
    pub fn dressed(&self, cube: &Cube, turning: Option<(Turn, f64)>) -> Scene {
        let spin = turning.map(|(turn, part)| (Spin::of(turn), part));
        let axis = spin.map_or(1, |(spin, _)| spin.axis);
        let angle = spin.map_or(0.0, |(spin, part)| (spin.degrees * part).to_radians());
        let moves = |layer: usize| spin.is_some_and(|(spin, _)| (spin.layers[0]..=spin.layers[1]).contains(&layer));
        let mut scene = Scene::default();
        for (layer, slab) in self.slabs[axis].iter().enumerate() {
            let rotation = DQuat::from_axis_angle(DVec3::AXES[axis], if moves(layer) { angle } else { 0.0 });
            let turned = |polygon: &Polygon| polygon.iter().map(|point| rotation * point.0).collect();
            let facets = || self.facets.iter().zip(cube.stickers()).filter(|(facet, _)| facet.layers[axis] == layer);
            let cuts = slab.cuts.iter().zip([layer.saturating_sub(1), layer + 1]);
            let bared = cuts.filter(|&(_, neighbour)| moves(neighbour) != moves(layer)).flat_map(|(cut, _)| cut);
            let mut paints = vec![
                Paint::fill(Role::Core, slab.core.iter().map(turned).collect()),
                Paint::fill(
                    Role::Plastic,
                    facets().map(|(facet, _)| &facet.plastic).chain(bared).map(turned).collect(),
                ),
            ];
            paints.extend(Face::ALL.map(|face| {
                let stickers = facets().filter(|&(_, &colour)| colour == face);
                Paint::fill(COLOURS[face as usize], stickers.map(|(facet, _)| turned(&facet.sticker)).collect())
            }));
            let model = scene.add_model(Model::fixed(paints));
            scene.groups.push(slab.group);
            scene.place(model, DVec3::ZERO, layer, None);
        }
        scene
    }

    /// Where a sticker's middle is in the picture, and the way that a turn sets it off round the cube, if it does.
    /// `None` if it faces away.
    pub fn spot(&self, sticker: usize, turn: Option<Turn>, camera: Camera) -> Option<(DVec2, Option<DVec2>)> {
        let (eye, Facet { centre: Point(centre), drags, .. }) = (camera.eye(), &self.facets[sticker]);
        let way = turn.map(Spin::of).and_then(|Spin { axis, layers: [first, last], degrees }| {
            let drag = drags.iter().find(|it| it.spin.axis == axis && (first..=last).contains(&it.spin.layers[0]))?;
            let sense = if degrees.abs() > 180.0 { -degrees } else { degrees }.signum();
            Some(eye.project(centre + drag.along.0 * sense * 0.01) - eye.project(*centre))
        });
        let out = self.size.place(sticker).0.normal().as_dvec3();
        (out.dot(eye.position() - centre) > 0.0).then(|| (eye.project(*centre), way))
    }

    /// The flat net, as a scene that stands square to a camera with no yaw or pitch.
    pub fn net(&self, cube: &Cube) -> Scene {
        let mut scene = Scene::default();
        let (group, n) = (scene.add_group(0.0, 0.0), self.size.get());
        let square = |role, outline| Paint::fill(role, vec![upright(&outline)]);
        let models = COLOURS.map(|role| {
            let paints = vec![square(Role::Plastic, rounded_square(0.51, 0.06)), square(role, sticker_outline())];
            scene.add_model(Model::facing(paints))
        });
        for (facet, &colour) in self.facets.iter().zip(cube.stickers()) {
            let [x, y] = facet.net.map(|at| at as f64 + 0.06 * (at / n * n) as f64);
            scene.place(models[colour as usize], dvec3(x, -y, 0.0), group, None);
        }
        scene
    }
}

fn sticker_outline() -> Outline {
    let corner =
        (0..=4).map(|step| DVec2::splat(0.3) + DVec2::from_angle(f64::from(step * 90).to_radians() / 4.0) * 0.14);
    let quarters = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
    quarters.into_iter().flat_map(|quarter| corner.clone().map(move |point| quarter.rotate(point))).collect()
}

/// The side of a box that looks one way.
fn side(low: DVec3, high: DVec3, face: Face) -> Polygon {
    let [out, right, down] = [face.normal(), face.right(), face.down()].map(|way| way.as_dvec3());
    let corners = [right + down, right - down, -right - down, down - right];
    corners.map(|corner| Point((low + high + (out + corner) * (high - low)) / 2.0)).to_vec()
}

fn width(size: Size) -> f64 {
    2.0 * HALF / size.get() as f64
}

/// A side of the little cube in these layers, which stands back from its neighbours by `gap`.
fn little_side(size: Size, layers: [usize; 3], face: Face, gap: f64) -> Polygon {
    let edge = |layer: usize, gap: f64| {
        let is_outside = layer.is_multiple_of(size.get());
        (layer as f64 + if is_outside { 0.0 } else { gap }) * width(size) - HALF
    };
    side(layers.map(|layer| edge(layer, gap)).into(), layers.map(|layer| edge(layer + 1, -gap)).into(), face)
}

fn facet(size: Size, sticker: usize) -> Facet {
    let ((face, cubie), n) = (size.place(sticker), size.get());
    let layers = cubie.to_array().map(|at| (at + n as i32 - 1) as usize / 2);
    let [out, right, down] = [face.normal(), face.right(), face.down()].map(|way| way.as_dvec3());
    let centre = (cubie.as_dvec3() + out) * width(size) / 2.0;
    let on_face = |point: &DVec2| Point(centre + (right * point.x - down * point.y) * width(size));
    let drag = |(axis, from): (usize, Face)| {
        let layer = layers[axis] as u8;
        let turn = Turn { size, face: from, first: layer, last: layer, quarters: 1 };
        let named = if 2 * layers[axis] >= n { turn.mirrored() } else { turn };
        let times = |times: i8| Turn { quarters: if times == 2 { 2 } else { named.quarters * times }, ..named };
        Drag {
            along: Point(DVec3::AXES[axis].cross(out) * 1.6 * HALF),
            spin: Spin::of(turn),
            turns: [1, 2, -1].map(|amount| times(amount).to_string()),
        }
    };
    let axes = [Face::L, Face::D, Face::B].into_iter().enumerate();
    let (row, column) = face.place_in_net();
    Facet {
        layers,
        centre: Point(centre),
        plastic: little_side(size, layers, face, GAP),
        sticker: sticker_outline().iter().map(on_face).collect(),
        target: little_side(size, layers, face, 0.0),
        drags: axes.filter(|&(axis, _)| out[axis] == 0.0).map(drag).collect(),
        net: [column * n + sticker % n, row * n + sticker / n % n],
    }
}

fn slab(size: Size, axis: usize, layer: usize) -> Slab {
    let n = size.get();
    let [low, high] = [layer, layer + 1].map(|edge| edge as f64 * width(size) - HALF);
    let limit = DVec3::splat(HALF - SUNK * width(size));
    let (mut from, mut to) = (-limit, limit);
    (from[axis], to[axis]) = (low.max(-limit.x), high.min(limit.x));
    let cut = |face: Face, is_inside: bool| {
        let little = |at: usize| {
            let mut layers = [layer, at / n, at % n];
            layers.rotate_right(axis);
            // They lie on the core's end, which would otherwise be in front of them.
            let mut polygon = little_side(size, layers, face, GAP);
            polygon.iter_mut().for_each(|point| point.0[axis] = if face.normal()[axis] < 0 { low } else { high });
            polygon
        };
        (0..if is_inside { n * n } else { 0 }).map(little).collect()
    };
    let negative = [Face::L, Face::D, Face::B][axis];
    Slab {
        group: Group { axis, low, high },
        core: Face::ALL.map(|face| side(from, to, face)).to_vec(),
        cuts: [cut(negative, layer > 0), cut(negative.opposite(), layer + 1 < n)],
    }
}
