//! Plain pixels. A point is measured in pixels from the picture's top left corner, so the first pixel's middle is at a half.

use glam::{Vec2, Vec3};

use super::quantile;

pub type Rgb = [u8; 3];

pub fn vector(rgb: Rgb) -> Vec3 {
    rgb.map(f32::from).into()
}

pub fn rgb(colour: Vec3) -> Rgb {
    colour.to_array().map(|level| level.round() as u8)
}

/// Rows from the top.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture<Pixel = Rgb> {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Pixel>,
}

impl<Pixel> Picture<Pixel> {
    pub fn from_fn(width: usize, height: usize, mut pixel: impl FnMut(usize, usize) -> Pixel) -> Self {
        Picture { width, height, pixels: (0..width * height).map(|at| pixel(at % width, at / width)).collect() }
    }

    pub fn extent(&self) -> Vec2 {
        Vec2::new(self.width as f32, self.height as f32)
    }

    pub(super) fn contains(&self, point: Vec2) -> bool {
        point.cmpge(Vec2::ZERO).all() && point.cmplt(self.extent()).all()
    }
}

impl Picture {
    /// More than this only takes longer to search.
    pub const MOST_PIXELS: usize = 120_000;

    /// A picture of any size, averaged down to at most [`Picture::MOST_PIXELS`].
    pub fn shrunk(width: usize, height: usize, pixel: impl Fn(usize, usize) -> Rgb) -> Picture {
        let scale = (Picture::MOST_PIXELS as f64 / (width as f64 * height as f64)).sqrt().min(1.0);
        let [across, down] = [width, height].map(|side| ((side as f64 * scale) as usize).max(side.min(1)));
        let (columns, rows) = (shares(width, across), shares(height, down));
        Picture::from_fn(across, down, |x, y| {
            let row = |y| columns[x].iter().map(|&(x, share)| share * vector(pixel(x, y))).sum::<Vec3>();
            rgb(rows[y].iter().map(|&(y, share)| share * row(y)).sum())
        })
    }

    /// That of the nearest pixel.
    pub(super) fn colour(&self, point: Vec2) -> Vec3 {
        let (x, y) = ((point.x as usize).min(self.width - 1), (point.y as usize).min(self.height - 1));
        vector(self.pixels[y * self.width + x])
    }

    /// In logarithms, so that an edge in shadow is as strong as one in the light.
    pub(super) fn tones(&self) -> Picture<Vec3> {
        let bright = quantile(self.pixels.iter().step_by(37).map(|&pixel| vector(pixel).max_element()), 0.95);
        // Without this, the noise in black would be the strongest edge of all.
        let floor = 8.0 + 0.12 * bright;
        let tones: [f32; 256] = std::array::from_fn(|level| (level as f32 + floor).ln());
        let pixels = self.pixels.iter().map(|pixel| pixel.map(|level| tones[usize::from(level)]).into()).collect();
        Picture { width: self.width, height: self.height, pixels }
    }
}

/// For each of `to` pixels in a line, those of the `from` that it covers, and how much of it each fills.
fn shares(from: usize, to: usize) -> Vec<Vec<(usize, f32)>> {
    let step = from as f64 / to as f64;
    let covered = |at: usize| {
        let (start, end) = (at as f64 * step, (at + 1) as f64 * step);
        let share = |source: usize| (end.min(source as f64 + 1.0) - start.max(source as f64)) / step;
        (start as usize..from.min(end.ceil() as usize)).map(|source| (source, share(source) as f32)).collect()
    };
    (0..to).map(covered).collect()
}

impl Picture<Vec3> {
    /// Blended from the four nearest pixels. The picture's edge goes on for ever.
    pub(super) fn tone(&self, point: Vec2) -> Vec3 {
        let point = (point - 0.5).max(Vec2::ZERO).min(self.extent() - 1.001);
        let (at, part) = (point.y as usize * self.width + point.x as usize, point.fract());
        let row = |at: usize| self.pixels[at].lerp(self.pixels[at + 1], part.x);
        row(at).lerp(row(at + self.width), part.y)
    }
}
