//! The cube in 3D, in half blocks. The gaps between stickers are thinner than those, and would come and go, so the
//! stickers are drawn touching, and a line goes wherever one meets another.

use glam::{DVec2, dvec2};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use crate::cube::{Face, Size};
use crate::view::{CubeScene, Shown, holds};

/// The side of the picture, in the scene's units. It is fixed, so that the cube keeps its size as it turns.
const SIDE: f64 = 4.9;
/// Enough to close the gaps.
const STICKER_GROWTH: f64 = 1.16;
/// With less of the picture's side for each layer, black lines would hide the stickers.
const LEAST_PIXELS_FOR_LINES: usize = 11;
const PLASTIC: Color = Color::Indexed(234);
const DIM: Color = Color::Indexed(240);

/// From the 256 that nearly every terminal has, since the first 16 have no orange.
pub fn colour(face: Face) -> Color {
    Color::Indexed([231, 160, 34, 226, 208, 33][face as usize])
}

fn shade(face: Face) -> Color {
    Color::Indexed([250, 124, 28, 184, 172, 26][face as usize])
}

/// The first letter of a colour's name, which stands for it where there are no colours.
pub fn initial(face: Face) -> char {
    face.colour().chars().next().unwrap_or_default().to_ascii_uppercase()
}

#[derive(Clone, Copy, PartialEq)]
enum Pixel {
    Empty,
    Plastic,
    /// With a number that tells it from its neighbours.
    Sticker(Face, usize),
}

/// What is shown on a sticker besides its colour.
pub struct Cue {
    /// Its middle, in the picture.
    pub at: DVec2,
    pub is_dim: bool,
    pub signs: String,
}

/// The arrow that points most nearly this way.
pub fn arrow(way: DVec2) -> char {
    let eighths = (way.to_angle().to_degrees() / 45.0).round().rem_euclid(8.0);
    ['→', '↗', '↑', '↖', '←', '↙', '↓', '↘'][eighths as usize]
}

pub fn draw(picture: &[Shown], cues: &[Cue], size: Size, has_colour: bool, area: Rect, buffer: &mut Buffer) {
    let (width, height) = (usize::from(area.width), 2 * usize::from(area.height));
    let pixels = rasterise(picture, width, height);
    let under = |cue: &Cue| {
        let [x, y] = on_screen(cue.at, dvec2(width as f64, height as f64)).to_array().map(|at| at as usize);
        (x < width && y < height).then(|| (x, y, pixels[y][x]))
    };
    let dimmed = Vec::from_iter(cues.iter().filter(|cue| cue.is_dim).filter_map(under).map(|(.., pixel)| pixel));
    let has_lines = width.min(height) >= LEAST_PIXELS_FOR_LINES * size.get();
    let is_rim = |x: usize, y: usize| {
        let others = [pixels[y][x + 1], pixels[y + 1][x]];
        others.into_iter().any(|other| other != pixels[y][x] && matches!(other, Pixel::Sticker(..)))
    };
    let paint = |x: usize, y: usize| match pixels[y][x] {
        Pixel::Empty => None,
        pixel @ Pixel::Sticker(..) if dimmed.contains(&pixel) => Some(if is_rim(x, y) { PLASTIC } else { DIM }),
        Pixel::Sticker(face, _) if !is_rim(x, y) => Some(colour(face)),
        Pixel::Sticker(face, _) if !has_lines => Some(shade(face)),
        _ => Some(PLASTIC),
    };
    for spot in area.positions() {
        let (x, y) = (usize::from(spot.x - area.x), 2 * usize::from(spot.y - area.y));
        let character = &mut buffer[spot];
        match (pixels[y][x], paint(x, y), paint(x, y + 1)) {
            (Pixel::Sticker(face, _), ..) if !has_colour && pixels[y][x + 1] == pixels[y][x] => {
                character.set_char(if dimmed.contains(&pixels[y][x]) { '.' } else { initial(face) })
            }
            _ if !has_colour => continue,
            (_, None, None) => continue,
            (_, None, Some(lower)) => character.set_char('▄').set_fg(lower),
            (_, Some(upper), lower) => character.set_char('▀').set_fg(upper).set_bg(lower.unwrap_or_default()),
        };
    }
    for (cue, (x, y, pixel)) in cues.iter().filter_map(|cue| Some((cue, under(cue)?))) {
        let style = match pixel {
            Pixel::Sticker(..) if has_colour && cue.is_dim => Style::new().fg(colour(Face::U)).bg(DIM),
            Pixel::Sticker(face, _) if has_colour => Style::new().fg(Color::Indexed(16)).bg(colour(face)),
            _ => Style::new(),
        };
        let x = x.saturating_sub(cue.signs.chars().count() / 2);
        buffer.set_stringn(area.x + x as u16, area.y + y as u16 / 2, &cue.signs, width - x, style.bold());
    }
}

/// In pixels from the top left, of so many.
fn on_screen(point: DVec2, extent: DVec2) -> DVec2 {
    extent / 2.0 + point * dvec2(1.0, -1.0) * extent.min_element() / SIDE
}

/// By row, with a spare row and column so that every pixel has neighbours.
fn rasterise(picture: &[Shown], width: usize, height: usize) -> Vec<Vec<Pixel>> {
    let mut pixels = vec![vec![Pixel::Empty; width + 1]; height + 1];
    let extent = dvec2(width as f64, height as f64);
    let polygons = picture.iter().flat_map(|shown| shown.paths.iter().map(|path| (shown.paint.role, path)));
    for (number, (role, path)) in polygons.enumerate() {
        let face = Face::ALL.into_iter().find(|&face| CubeScene::role(face) == role);
        let (pixel, growth) = face.map_or((Pixel::Plastic, 1.0), |face| (Pixel::Sticker(face, number), STICKER_GROWTH));
        let middle = path.iter().sum::<DVec2>() / path.len() as f64;
        let path: Vec<DVec2> = path.iter().map(|&point| on_screen(middle.lerp(point, growth), extent)).collect();
        let low = path.iter().copied().fold(extent, DVec2::min);
        let high = path.iter().copied().fold(DVec2::ZERO, DVec2::max).min(extent);
        for (y, row) in pixels.iter_mut().enumerate().take(high.y as usize + 1).skip(low.y as usize) {
            for (x, place) in row.iter_mut().enumerate().take(high.x as usize + 1).skip(low.x as usize) {
                if holds(&path, dvec2(x as f64, y as f64) + 0.5) {
                    *place = pixel;
                }
            }
        }
    }
    pixels
}
