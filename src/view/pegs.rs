//! The pegs look, for gravity in three dimensions: each column is a peg on a base, and the pieces are beads on it.

use glam::{DVec2, DVec3, dvec2, dvec3};

use super::board::{Anchor, Kit, Livery, Numerals, Scenery, badge};
use super::camera::Camera;
use super::layout::Layout;
use super::palette::Role;
use super::scene::{Model, Paint, Point, Scene};
use super::solids::{
    Outline, bottom, circle, closed, cross, ring, rounded_square, shifted, smooth_square, top, upright, walls,
};
use crate::board::{BySide, Cell, Shape, Side, column_letter};

const THICKNESS: f64 = 0.16;
/// How far the base reaches past its outer pegs: at the front and the right, which bear the coordinates, and elsewhere.
const APRON: f64 = 0.64;
const MARGIN: f64 = 0.42;
/// From the middle of one bead to the next, and from the highest to the tip of the peg, in radii.
const RISE: f64 = 2.0;
const TIP: f64 = 1.3;

pub fn stage(shape: Shape) -> Scenery {
    let (layout, radius, home) = spread(shape);
    let n = shape.size();
    let [ceiling, floor] = [1.0, -1.0].map(|way| way * RISE * radius * n as f64 / 2.0);
    let mut scene = Scene::default();
    // The base, what is drawn on it, and what stands on it. Their order turns over when the eye goes below.
    let [base_group, ground, group, line_group] =
        [(floor - THICKNESS, floor - 0.001), (floor - 0.001, floor), (floor, ceiling), (-1e6, 1e6)]
            .map(|(low, high)| scene.add_group(low, high));
    let base = scene.add_model(base(n));
    scene.place(base, DVec3::Y * floor, base_group, None);

    // A peg is drawn as one short length for each cell, so that the beads are sorted among those lengths.
    let [foot, length, tip] =
        [foot(radius), length(radius, RISE / 2.0), length(radius, TIP)].map(|it| scene.add_model(it));
    // The pointer meets a peg as if it were full of beads.
    let target = upright(&rounded_square(1.1 * radius, 0.3 * radius));
    let target = scene.add_model(Model::facing(vec![Paint::solid(Role::Unseen, vec![target])]));
    let anchors = shape.cells().map(|cell| {
        let (at, layer) = (layout.centre(cell), cell.index() / (n * n));
        if layer == n - 1 {
            scene.place(foot, at.with_y(floor), ground, Some(cell));
        }
        scene.place(if layer == 0 { tip } else { length }, at, group, None);
        scene.place(target, at, group, Some(cell));
        Anchor { at: Point(at), marking_group: group, piece_group: group }
    });
    let anchors = anchors.collect();

    let edge = (n - 1) as f64 / 2.0;
    let (height, outside) = (0.13 + 0.022 * n as f64, edge + 0.62 * APRON);
    for at in 0..n {
        let along = at as f64 - edge;
        scene.write(column_letter(at).into(), height, dvec3(along, floor, outside), group);
        scene.write((at + 1).to_string(), height, dvec3(outside, floor, along), group);
    }
    for (first, middle) in layout.layers() {
        let beside = edge + radius + 0.6 * height;
        let at = dvec3(-beside, middle.y, edge + (beside - edge) * home.yaw.to_radians().tan());
        scene.write(shape.layer_name(first), 0.8 * height, at, group);
    }
    Scenery {
        kit: kit(&mut scene, radius),
        scene,
        anchors,
        line_group,
        line_width: 0.075 * radius,
        numerals: Numerals { lift: 0.0, height: 0.95 * radius },
        drop_from: Some(ceiling + 2.0 * radius),
        home,
    }
}

/// The largest beads, and the camera for them, with which no full peg covers any of another.
fn spread(shape: Shape) -> (Layout, f64, Camera) {
    // From nearly along a knight's move, the pegs of each row stand in the gaps of the row in front. Taller pegs are
    // seen from higher up.
    let n = shape.size() as f64;
    let home = Camera { yaw: 25.5, pitch: (18.0 + 5.0 * n).clamp(36.0, 46.0), distance: 14.0 * n };
    let mut radius = 0.2;
    loop {
        let layout = Layout::new(shape, RISE * radius, 0.0);
        if pegs_are_apart(&layout, radius, home) {
            return (layout, radius, home);
        }
        radius *= 0.98;
    }
}

fn pegs_are_apart(layout: &Layout, radius: f64, camera: Camera) -> bool {
    let (eye, n) = (camera.eye(), layout.shape.size());
    let outline = |peg: usize| {
        let [highest, lowest] = [peg, peg + n * n * (n - 1)].map(|cell| layout.centre(Cell::new(cell)));
        let reach = radius * eye.scale(eye.turn(highest));
        let [tip, head, foot] = [highest + DVec3::Y * TIP * radius, highest, lowest].map(|point| eye.project(point));
        [head.min(foot) - reach, tip.max(head.max(foot) + reach)]
    };
    let boxes: Vec<[DVec2; 2]> = (0..n * n).map(outline).collect();
    let overlap = |a: &[DVec2; 2], b: &[DVec2; 2]| a[0].cmplt(b[1]).all() && b[0].cmplt(a[1]).all();
    boxes.iter().enumerate().all(|(at, a)| !boxes[..at].iter().any(|b| overlap(a, b)))
}

/// Its rules join the feet of the pegs in rows and columns. From below it lets the beads show through.
fn base(size: usize) -> Model {
    let edge = (size - 1) as f64 / 2.0;
    let outline = shifted(smooth_square(edge + (APRON + MARGIN) / 2.0, MARGIN), dvec2(0.5, -0.5) * (APRON - MARGIN));
    let rules = (0..size).map(|at| at as f64 - edge).flat_map(|at| {
        [vec![dvec3(-edge, 0.0, at), dvec3(edge, 0.0, at)], vec![dvec3(at, 0.0, -edge), dvec3(at, 0.0, edge)]]
    });
    Model::fixed(vec![
        Paint::solid(Role::PlateEdge, walls(&outline, -THICKNESS, 0.0)),
        Paint::solid(Role::Tile, vec![top(&outline, 0.0)]),
        Paint::fill(Role::TileUnder, vec![bottom(&outline, -THICKNESS)]),
        Paint::stroke(Role::Rule, 0.022, rules.collect()),
    ])
}

fn foot(radius: f64) -> Model {
    Model::fixed(vec![
        Paint::solid(Role::Unseen, vec![top(&circle(1.6 * radius, 8), 0.0)]),
        Paint::fill(Role::Rule, vec![top(&circle(0.85 * radius, 20), 0.0)]),
    ])
}

/// The part of a peg that one bead would cover, reaching `up` radii above the collar that marks the bead's place.
fn length(radius: f64, up: f64) -> Model {
    let (low, high) = (-RISE / 2.0 * radius, up * radius);
    let rod = |role, width, low, high| Paint::stroke(role, width * radius, vec![vec![DVec3::Y * low, DVec3::Y * high]]);
    Model::fixed(vec![rod(Role::Peg, 0.2, low, high), rod(Role::Point, 0.44, -0.02 * radius, 0.02 * radius)])
}

/// What is drawn on a bead or a disc, so that it is not known by its colour alone.
pub fn emblem(side: Side, radius: f64) -> Outline {
    match side {
        Side::X => cross(0.58 * radius, 0.115 * radius),
        Side::O => ring(0.5 * radius, 0.29 * radius, 20),
    }
}

fn kit(scene: &mut Scene, radius: f64) -> Kit {
    let round = |size: f64| circle(size * radius, 28);
    let square = |size: f64| rounded_square(size * radius, 0.3 * radius);
    let fill = |role, outline: Outline| Paint::fill(role, vec![upright(&outline)]);
    // The light comes from the upper left.
    let lit = |outline: Outline| shifted(outline, dvec2(-0.04, 0.06) * radius);
    let halo = |role| Paint::stroke(role, 0.16 * radius, vec![closed(upright(&round(1.12)))]);
    let bead = |side| {
        let Livery { main, edge, .. } = Livery::of(side);
        let body = Paint::solid(edge, vec![upright(&round(1.0))]);
        vec![body, fill(main, lit(round(0.89))), fill(Role::Background, lit(emblem(side, radius)))]
    };
    let ghost = |side| {
        let Livery { main, tint, .. } = Livery::of(side);
        vec![fill(Role::Background, round(1.0)), fill(tint, round(1.0)), fill(main, emblem(side, radius))]
    };
    let badge = BySide::from_fn(|side| scene.add_model(badge(side, 0.78 * radius)));
    let mut facing = |paints| scene.add_model(Model::facing(paints));
    Kit {
        piece: BySide::from_fn(|side| facing(bead(side))),
        ghost: BySide::from_fn(|side| facing(ghost(side))),
        block: facing(vec![
            Paint::solid(Role::BlockEdge, vec![upright(&square(0.86))]),
            fill(Role::Block, lit(square(0.76))),
        ]),
        badge,
        plaque: Some(facing(vec![fill(Role::Rule, round(1.05)), fill(Role::Background, round(0.97))])),
        playable: None,
        lit: BySide::from_fn(|side| facing(vec![fill(Livery::of(side).ghost, round(0.4))])),
        aim: BySide::from_fn(|side| facing(vec![halo(Livery::of(side).main)])),
        last: facing(vec![halo(Role::Last)]),
        warning: facing(vec![halo(Role::Warning), fill(Role::Warning, circle(0.65 * radius, 4))]),
        won: facing(vec![fill(Role::WinTint, round(1.12)), halo(Role::Win)]),
        lost: facing(vec![fill(Role::LossTint, round(1.12)), halo(Role::Loss)]),
        advised: facing(vec![fill(Role::WinTint, round(1.05))]),
    }
}
