//! Shares a game's cells and lines among patches, by simulated annealing. It only guesses: `paving.rs` does the proving.
//!
//! A line keeps just its cells in its own patch, so the aim is long lines, in patches that are alike in size and in
//! load. All sums are whole numbers, so that every platform finds the same patches.

use crate::engine::search::budget::{Meter, Spent};
use crate::engine::search::keys::mix;

/// The cost of a line by its length in its patch. It falls a little faster than the attacker's chance of filling it.
const COST: [i32; 9] = [20_000, 9000, 2800, 1000, 455, 207, 94, 43, 19];
/// What the squares of a patch's load and of its size cost.
const LOAD_COST: i32 = 30;
const SIZE_COST: i32 = 50;
/// A change that costs this much is taken half the time: at first, when a patch is relieved, and at last.
const HOT: u64 = 280;
const WARM: u64 = 220;
const COLD: u64 = 60;

pub struct Layout<'a> {
    cells_on: &'a [Vec<usize>],
    through: Vec<Vec<usize>>,
    patch_of_cell: Vec<usize>,
    patch_of_line: Vec<usize>,
    /// Each line's cells in its patch.
    lengths: Vec<usize>,
    sizes: Vec<i32>,
    /// The cells that each patch lacks for a pairing, and one more for each time that it was relieved.
    loads: Vec<i32>,
    random: u64,
}

impl<'a> Layout<'a> {
    /// The cells are numbered below `cells`, and each is on a line.
    pub fn new(cells_on: &'a [Vec<usize>], cells: usize, patches: usize, seed: u64) -> Self {
        let mut through = vec![Vec::new(); cells];
        for (line, cells) in cells_on.iter().enumerate() {
            cells.iter().for_each(|&cell| through[cell].push(line));
        }
        let deal = |count: usize| (0..count).map(|at| at % patches).collect::<Vec<_>>();
        let (patch_of_cell, patch_of_line) = (deal(cells), deal(cells_on.len()));
        let count = |among: &[usize], patch| among.iter().filter(|&&other| other == patch).count() as i32;
        let sizes: Vec<i32> = (0..patches).map(|patch| count(&patch_of_cell, patch)).collect();
        let loads = (0..patches).map(|patch| 2 * count(&patch_of_line, patch) - sizes[patch]).collect();
        let (lengths, random) = (Vec::new(), mix(seed));
        let mut layout = Layout { cells_on, through, patch_of_cell, patch_of_line, lengths, sizes, loads, random };
        layout.lengths = (0..cells_on.len()).map(|line| layout.length_in(line, layout.patch_of_line[line])).collect();
        layout
    }

    /// Tries this many changes of a line's patch, and of a cell's.
    pub fn anneal(&mut self, steps: u64, meter: &mut Meter) -> Result<(), Spent> {
        self.cool(HOT, steps, meter)
    }

    /// Shifts some of a patch's load to the others, which change little.
    pub fn relieve(&mut self, patch: usize, steps: u64, meter: &mut Meter) -> Result<(), Spent> {
        self.loads[patch] += 1;
        self.cool(WARM, steps, meter)
    }

    /// A patch's cells and its lines.
    pub fn patch(&self, patch: usize) -> (Vec<usize>, Vec<usize>) {
        let members = |patches: &[usize]| (0..patches.len()).filter(|&at| patches[at] == patch).collect();
        (members(&self.patch_of_cell), members(&self.patch_of_line))
    }

    fn cool(&mut self, from: u64, steps: u64, meter: &mut Meter) -> Result<(), Spent> {
        for step in 0..steps {
            meter.tick()?;
            let heat = from - (from - COLD) * step / steps;
            self.move_a_line(heat);
            self.move_a_cell(heat);
        }
        Ok(())
    }

    fn move_a_line(&mut self, heat: u64) {
        let line = self.pick(self.cells_on.len());
        let cell = self.cells_on[line][self.pick(self.cells_on[line].len())];
        let (from, to) = (self.patch_of_line[line], self.patch_of_cell[cell]);
        if from == to {
            return;
        }
        let length = self.length_in(line, to);
        let cost = COST[length] - COST[self.lengths[line]] + LOAD_COST * shift(&self.loads, from, to, 2);
        if self.accepts(cost, heat) {
            (self.patch_of_line[line], self.lengths[line]) = (to, length);
            self.loads[from] -= 2;
            self.loads[to] += 2;
        }
    }

    fn move_a_cell(&mut self, heat: u64) {
        let cell = self.pick(self.through.len());
        let at = self.pick(self.through[cell].len());
        let (from, to) = (self.patch_of_cell[cell], self.patch_of_line[self.through[cell][at]]);
        if from == to {
            return;
        }
        let after = |length: usize, patch: usize| length + usize::from(patch == to) - usize::from(patch == from);
        let mut cost = SIZE_COST * shift(&self.sizes, from, to, 1) + LOAD_COST * shift(&self.loads, to, from, 1);
        for &line in &self.through[cell] {
            cost += COST[after(self.lengths[line], self.patch_of_line[line])] - COST[self.lengths[line]];
        }
        if self.accepts(cost, heat) {
            for &line in &self.through[cell] {
                self.lengths[line] = after(self.lengths[line], self.patch_of_line[line]);
            }
            self.patch_of_cell[cell] = to;
            (self.sizes[from], self.sizes[to]) = (self.sizes[from] - 1, self.sizes[to] + 1);
            (self.loads[from], self.loads[to]) = (self.loads[from] + 1, self.loads[to] - 1);
        }
    }

    fn length_in(&self, line: usize, patch: usize) -> usize {
        self.cells_on[line].iter().filter(|&&cell| self.patch_of_cell[cell] == patch).count()
    }

    /// Whether to make a change. It does with a chance of about 2^(-cost / heat).
    fn accepts(&mut self, cost: i32, heat: u64) -> bool {
        let bits = self.draw();
        cost <= (u64::from(bits.leading_zeros()) * heat + (bits & 255) * heat / 256) as i32
    }

    fn pick(&mut self, count: usize) -> usize {
        (((self.draw() >> 32) * count as u64) >> 32) as usize
    }

    fn draw(&mut self) -> u64 {
        self.random = self.random.wrapping_add(0xa076_1d64_78bd_642f);
        mix(mix(self.random))
    }
}

/// How the sum of squares changes when an amount goes from one patch to another.
fn shift(amounts: &[i32], from: usize, to: usize, amount: i32) -> i32 {
    2 * amount * (amounts[to] - amounts[from] + amount)
}
