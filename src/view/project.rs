//! From a scene to a flat picture: project, cull, sort and pick. `web/scene/project.js` is the page's copy.

use glam::DVec2;

use super::camera::{Camera, Eye};
use super::scene::{Ink, Paint, Part, Scene};
use crate::board::Cell;

/// One paint of one part, as the eye sees it.
pub struct Shown<'a> {
    pub paint: &'a Paint,
    pub paths: Vec<Vec<DVec2>>,
    /// The magnification at the part, for stroke widths and text.
    pub scale: f64,
    pub pick: Option<Cell>,
}

/// Everything that faces the eye, farthest first. Parts in the same place keep their order.
pub fn project(scene: &Scene, camera: Camera) -> Vec<Shown<'_>> {
    let eye = camera.eye();
    let position = eye.position();
    let remoteness = |part: &Part| {
        let group = scene.groups[part.group];
        // Negative for the slice that holds the eye, which is drawn last.
        let height = (group.low - position[group.axis]).max(position[group.axis] - group.high);
        [height, part.at.0.distance_squared(position)].map(|value| -(value * 1e6).round() as i64)
    };
    let mut parts: Vec<&Part> = scene.parts.iter().collect();
    parts.sort_by_cached_key(|part| remoteness(part));
    parts.into_iter().flat_map(|part| show(scene, part, &eye)).collect()
}

fn show<'a>(scene: &'a Scene, part: &Part, eye: &Eye) -> Vec<Shown<'a>> {
    let (model, origin) = (&scene.models[part.model], eye.turn(part.at.0));
    let flatten = |offset| eye.flatten(origin + if model.faces_eye { offset } else { eye.turn(offset) });
    let shown = model.paints.iter().map(|paint| {
        let paths = paint.paths.iter().map(|path| path.iter().map(|point| flatten(point.0)).collect::<Vec<_>>());
        let paths = paths.filter(|path| paint.ink != Ink::Fill || twice_area(path) > 1e-9).collect();
        Shown { paint, paths, scale: eye.scale(origin), pick: part.pick }
    });
    shown.filter(|shown| !shown.paths.is_empty()).collect()
}

fn edges(polygon: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// Positive when the points run anticlockwise.
fn twice_area(polygon: &[DVec2]) -> f64 {
    edges(polygon).map(|(a, b)| a.perp_dot(b)).sum()
}

/// Whether a point is inside a polygon.
pub fn holds(polygon: &[DVec2], point: DVec2) -> bool {
    let crosses = |&(a, b): &(DVec2, DVec2)| {
        (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    edges(polygon).filter(crosses).count() % 2 == 1
}

/// The cell of the nearest solid thing at a point of the picture.
#[cfg(test)]
pub fn pick(picture: &[Shown], point: DVec2) -> Option<Cell> {
    picture.iter().rev().find(|shown| shown.paint.solid && shown.paths.iter().any(|path| holds(path, point)))?.pick
}

/// The lower left and upper right corners of a picture.
pub fn bounds(picture: &[Shown]) -> [DVec2; 2] {
    let mut corners = [DVec2::INFINITY, DVec2::NEG_INFINITY];
    for shown in picture {
        let reach = match &shown.paint.ink {
            Ink::Fill => DVec2::ZERO,
            Ink::Stroke { width } => DVec2::splat(width / 2.0),
            Ink::Text { text, height } => DVec2::new(0.3 * text.len() as f64, 0.5) * *height,
        } * shown.scale;
        for &point in shown.paths.iter().flatten() {
            corners = [corners[0].min(point - reach), corners[1].max(point + reach)];
        }
    }
    corners
}
