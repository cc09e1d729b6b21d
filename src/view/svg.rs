//! Scenes as SVG.

use glam::{DVec2, dvec2};

use super::BoardScene;
use super::camera::Camera;
use super::flat;
use super::palette::{Role, Theme};
use super::project::{Shown, bounds, project};
use super::scene::{Ink, Scene};
use crate::board::Position;

const MARGIN: f64 = 32.0;

/// Views side by side, each fitted to the same height.
pub struct Picture {
    theme: Theme,
    height: f64,
    width: f64,
    elements: String,
}

impl Picture {
    /// `height` is in pixels.
    pub fn new(theme: Theme, height: u32) -> Picture {
        Picture { theme, height: height.into(), width: MARGIN, elements: String::new() }
    }

    pub fn add_board(&mut self, board: &BoardScene, position: &Position, camera: Camera) {
        self.add(&board.stage.dressed(position), camera);
    }

    pub fn add_grids(&mut self, position: &Position) {
        self.add(&flat::scene(position), Camera { yaw: 0.0, pitch: 0.0, distance: 1.0 });
    }

    /// Any scene, such as a twisty cube or its net.
    pub fn add(&mut self, scene: &Scene, camera: Camera) {
        let picture = project(scene, camera);
        let [low, high] = bounds(&picture);
        let (size, room) = (high - low, self.height - 2.0 * MARGIN);
        // A level board seen edge on has almost no height, so the width is limited too.
        let zoom = (room / size.y).min(2.0 * room / size.x);
        let corner = dvec2(self.width, (self.height - size.y * zoom) / 2.0);
        let to_pixels = |point: DVec2| corner + dvec2(point.x - low.x, high.y - point.y) * zoom;
        for shown in picture.iter().filter(|shown| shown.paint.role != Role::Unseen) {
            self.elements += &element(shown, self.theme, zoom * shown.scale, to_pixels);
        }
        self.width += size.x * zoom + MARGIN;
    }

    /// The document, with a position or a cube as its title for screen readers.
    pub fn finish(self, title: &impl std::fmt::Display) -> String {
        let Picture { theme, height, width, elements } = self;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
             viewBox=\"0 0 {width:.0} {height:.0}\" role=\"img\" stroke-linecap=\"round\" stroke-linejoin=\"round\" \
             font-family=\"Inter, system-ui, sans-serif\" font-weight=\"600\" text-anchor=\"middle\">\n\
             <title>{title}</title>\n<rect width=\"100%\" height=\"100%\" {}/>\n{elements}</svg>\n",
            colour("fill", Role::Background, theme)
        )
    }
}

fn element(shown: &Shown, theme: Theme, unit: f64, to_pixels: impl Fn(DVec2) -> DVec2) -> String {
    let data = |end: &str| -> String {
        let path = |path: &Vec<DVec2>| {
            let points = path.iter().map(|&point| to_pixels(point)).map(|at| format!("{:.1} {:.1}", at.x, at.y));
            format!("M{}{end}", points.collect::<Vec<_>>().join(" "))
        };
        shown.paths.iter().map(path).collect()
    };
    let paint = |attribute| colour(attribute, shown.paint.role, theme);
    match &shown.paint.ink {
        Ink::Fill => format!("<path d=\"{}\" {}/>\n", data("Z"), paint("fill")),
        Ink::Stroke { width } => {
            format!(
                "<path d=\"{}\" fill=\"none\" {} stroke-width=\"{:.2}\"/>\n",
                data(""),
                paint("stroke"),
                width * unit
            )
        }
        Ink::Text { text, height } => {
            let (at, size) = (to_pixels(shown.paths[0][0]), height * unit);
            let baseline = at.y + 0.35 * size;
            format!(
                "<text x=\"{:.1}\" y=\"{baseline:.1}\" font-size=\"{size:.1}\" {}>{text}</text>\n",
                at.x,
                paint("fill")
            )
        }
    }
}

/// SVG 1.1 has no alpha in its colours, so opacity is an attribute of its own.
fn colour(attribute: &str, role: Role, theme: Theme) -> String {
    let (rgb, alpha) = role.colour(theme).split_at(7);
    match u8::from_str_radix(alpha, 16) {
        Ok(alpha) => format!("{attribute}=\"{rgb}\" {attribute}-opacity=\"{:.2}\"", f64::from(alpha) / 255.0),
        Err(_) => format!("{attribute}=\"{rgb}\""),
    }
}
