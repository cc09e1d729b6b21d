//! Finds what may be stickers: compact patches of even colour.
//!
//! No one strength of edge suits both a dim seam between two pieces of one colour and a sticker with glare on it. So the
//! picture is flooded from its flattest pixels up, as for maximally stable extremal regions, and a pool is kept at
//! whichever level it has the right shape.

use glam::{DVec2, Mat2, Vec2, Vec3};

use super::picture::Picture;

const LEVELS: usize = 14;
/// The change of tone from pixel to pixel that the first level covers, and how much more each next one does.
const FIRST_SLOPE: f32 = 0.008;
const SLOPE_RATIO: f32 = 1.35;
const LEAST_AREA: f64 = 12.0;
const LEAST_FILL: f32 = 0.82;
/// A patch that loses more of its fill as it grows has spilt into a finger or a reflection.
const MOST_FILL_LOST: f32 = 0.04;
const MOST_ELONGATION: f32 = 2.2;
/// The largest are kept, which bounds the time for any picture.
const MOST_PATCHES: usize = 400;

#[derive(Clone, Copy, Debug)]
pub struct Patch {
    pub centre: Vec2,
    /// The root of its area.
    pub side: f32,
    /// The covariance of its points, scaled so that a square has the square of its side on the diagonal.
    pub shape: Mat2,
    /// Its area, as a part of that of a parallelogram with the same shape.
    fill: f32,
}

/// A connected set of flooded pixels, by its moments.
#[derive(Clone, Copy, Default)]
struct Pool {
    area: f64,
    sum: DVec2,
    squares: DVec2,
    product: f64,
    /// The patch that it last was.
    patch: Option<usize>,
}

impl Pool {
    fn add(&mut self, point: DVec2) {
        self.absorb(Pool { area: 1.0, sum: point, squares: point * point, product: point.x * point.y, patch: None });
    }

    fn absorb(&mut self, other: Pool) {
        self.area += other.area;
        self.sum += other.sum;
        self.squares += other.squares;
        self.product += other.product;
    }

    fn as_patch(&self) -> Option<Patch> {
        let centre = self.sum / self.area;
        let spread = (12.0 * (self.squares / self.area - centre * centre) + 1.0).as_vec2();
        let skew = 12.0 * (self.product / self.area - centre.x * centre.y) as f32;
        let shape = Mat2::from_cols_array(&[spread.x, skew, skew, spread.y]);
        let full_area = shape.determinant().sqrt();
        let is_compact = spread.element_sum() <= (MOST_ELONGATION + MOST_ELONGATION.recip()) * full_area;
        let (centre, side, fill) = (centre.as_vec2(), full_area.sqrt(), self.area as f32 / full_area);
        (is_compact && fill >= LEAST_FILL).then_some(Patch { centre, side, shape, fill })
    }
}

/// A union-find of pools.
struct Flood {
    pool_of: Vec<Option<u32>>,
    parents: Vec<u32>,
    pools: Vec<Pool>,
}

impl Flood {
    fn root(&mut self, mut pool: u32) -> u32 {
        while self.parents[pool as usize] != pool {
            self.parents[pool as usize] = self.parents[self.parents[pool as usize] as usize];
            pool = self.parents[pool as usize];
        }
        pool
    }

    fn join(&mut self, one: u32, other: u32) -> u32 {
        let is_larger = self.pools[one as usize].area >= self.pools[other as usize].area;
        let (large, small) = if is_larger { (one, other) } else { (other, one) };
        if large != small {
            self.parents[small as usize] = large;
            let small = std::mem::take(&mut self.pools[small as usize]);
            self.pools[large as usize].absorb(small);
        }
        large
    }

    /// The pixel must not be on the picture's edge.
    fn cover(&mut self, pixel: usize, width: usize) {
        let mut joined = None;
        for neighbour in [pixel - 1, pixel + 1, pixel - width, pixel + width] {
            let Some(pool) = self.pool_of[neighbour].map(|pool| self.root(pool)) else { continue };
            joined = Some(joined.map_or(pool, |joined| self.join(joined, pool)));
        }
        let pool = joined.unwrap_or_else(|| {
            self.parents.push(self.pools.len() as u32);
            self.pools.push(Pool::default());
            self.pools.len() as u32 - 1
        });
        self.pools[pool as usize].add(DVec2::new((pixel % width) as f64, (pixel / width) as f64) + 0.5);
        self.pool_of[pixel] = Some(pool);
    }
}

/// The pixels that each level covers, by Sobel's gradient.
fn levels(tones: &Picture<Vec3>) -> [Vec<u32>; LEVELS] {
    let bounds: [f32; LEVELS] =
        std::array::from_fn(|level| (8.0 * FIRST_SLOPE * SLOPE_RATIO.powi(level as i32)).powi(2));
    let mut levels = [const { Vec::new() }; LEVELS];
    let (width, tone) = (tones.width, &tones.pixels);
    for at in (1..tones.height - 1).flat_map(|y| y * width + 1..(y + 1) * width - 1) {
        let (falling, rising) =
            (tone[at + width + 1] - tone[at - width - 1], tone[at - width + 1] - tone[at + width - 1]);
        let across = 2.0 * (tone[at + 1] - tone[at - 1]) + falling + rising;
        let down = 2.0 * (tone[at + width] - tone[at - width]) + falling - rising;
        let slope = across.length_squared() + down.length_squared();
        if let Some(level) = levels.get_mut(bounds.iter().filter(|&&bound| bound < slope).count()) {
            level.push(at as u32);
        }
    }
    levels
}

/// The largest first.
pub fn find_patches(tones: &Picture<Vec3>) -> Vec<Patch> {
    let mut flood = Flood { pool_of: vec![None; tones.pixels.len()], parents: Vec::new(), pools: Vec::new() };
    let mut patches: Vec<Patch> = Vec::new();
    let areas = LEAST_AREA..tones.pixels.len() as f64 / 4.0;
    for pixels in levels(tones) {
        pixels.into_iter().for_each(|pixel| flood.cover(pixel as usize, tones.width));
        for pool in flood.pools.iter_mut().filter(|pool| areas.contains(&pool.area)) {
            let Some(patch) = pool.as_patch() else { continue };
            // Otherwise it has joined its neighbours, and what it was may be the sticker.
            let has_only_grown = |&old: &usize| {
                patch.side < 1.35 * patches[old].side && patch.centre.distance(patches[old].centre) < 0.2 * patch.side
            };
            match pool.patch.filter(has_only_grown) {
                Some(old) if patch.fill < patches[old].fill - MOST_FILL_LOST => {}
                Some(old) => patches[old] = patch,
                None => {
                    pool.patch = Some(patches.len());
                    patches.push(patch);
                }
            }
        }
    }
    patches.sort_by(|a, b| b.side.total_cmp(&a.side));
    patches.truncate(MOST_PATCHES);
    patches
}
