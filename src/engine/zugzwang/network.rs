//! A small neural network that foresees how a Score Four position will be proved. It steers, and no result rests on it.
//!
//! Each input that is set adds its row to the hidden sums, so a move changes them by a few rows.

use std::sync::LazyLock;

use super::game::Board;
use crate::board::Shape;
use crate::engine::search::bits::Set;
use crate::engine::search::heads::{Heads, Outputs};
use crate::engine::search::weights::{self, Row, UNITS};
use crate::engine::search::width::Width;

pub const INPUT_WORDS: usize = 9;
pub const INPUTS: usize = 64 * INPUT_WORDS;
/// A stored weight is this many times the real one.
pub const SCALE: u8 = 32;
/// The words of the inputs that are sets of cells come first.
pub const CELL_WORDS: usize = 3;

/// ```text
/// | free | starter completes | other completes | lines 0 to 63, in four words | lines 64 to 75, four times | summary |
/// ```
/// The four sets of lines are those that need two pieces of the starter, two of the other, and then three of each.
pub type Inputs = [u64; INPUT_WORDS];
pub type Sums = Row;
/// Room to list the inputs that differ between two positions.
pub type Changes = [u16; INPUTS + 1];

/// The input for a line of one of the four sets.
pub fn line_input(set: usize, line: usize) -> usize {
    if line < 64 { 64 * (CELL_WORDS + set) + line } else { 64 * (CELL_WORDS + 4) + 16 * set + line - 64 }
}

/// For each byte of a set of cells, the lines through those cells.
pub struct Crossings([[u128; 256]; 8]);

impl Crossings {
    pub fn get() -> &'static Crossings {
        static CROSSINGS: LazyLock<Box<Crossings>> = LazyLock::new(|| {
            let mut table = Box::new(Crossings([[0; 256]; 8]));
            for (cell, places) in Shape::QUBIC.places_through().iter().enumerate() {
                let lines: u128 = places.iter().map(|&place| 1 << place).sum();
                (0..256).filter(|byte| byte >> (cell % 8) & 1 == 1).for_each(|byte| table.0[cell / 8][byte] |= lines);
            }
            table
        });
        &CROSSINGS
    }

    /// With whether the mover is the starter, whose play differs from the other's since it gets the odd layers.
    #[inline(always)]
    pub fn inputs<W: Width>(&self, board: &Board<W>) -> (Inputs, bool) {
        let (free, sides) = (
            board.state.free.words()[0],
            [(&board.state.mover, &board.mover_completes), (&board.state.waiter, &board.waiter_completes)],
        );
        let parity = free.count_ones() as usize % 2;
        let ((starter, starter_completes), (other, other_completes)) = (sides[parity], sides[1 - parity]);
        let mut words = [free, starter_completes.words()[0], other_completes.words()[0], 0, 0, 0, 0, 0, 0];
        let sets = [starter.needing(2), other.needing(2), starter.needing(3), other.needing(3)];
        for (set, lines) in sets.iter().enumerate() {
            words[CELL_WORDS + set] = lines.words()[0];
            words[CELL_WORDS + 4] |= lines.words()[1] << (16 * set);
        }
        // The summary is what sums cannot work out: who would run out of moves, and what following up would leave.
        let (by_starter, left_to_other) = self.follow_up(free, words[1], other.live);
        let (by_other, left_to_starter) = self.follow_up(free, words[2], starter.live);
        let odd = |cells: u64| cells.count_ones() % 2;
        words[INPUT_WORDS - 1] = 1 << (odd(by_starter) + 2 * odd(by_other) + 4 * odd(by_starter | by_other))
            | 1 << (8 + 3 * words[1].count_ones().min(2) + words[2].count_ones().min(2))
            | 1 << (17 + (free.count_ones() / 4).min(11))
            | 1 << (32 + 8 * odd(by_starter) + left_to_other.min(7))
            | 1 << (48 + 8 * odd(by_other) + left_to_starter.min(7));
        (words, parity == 0)
    }

    /// The cells that one side closes, and how many of the other's lines its follow-up would not stop.
    #[inline(always)]
    fn follow_up(&self, free: u64, completes: u64, lines: impl Set) -> (u64, u32) {
        let beyond = (completes | completes >> 16 | completes >> 32 | completes >> 48) & free;
        let open = free & !(beyond | beyond << 16);
        let tops = open & !(open << 16);
        let (taken, mut stopped) = ((tops | tops << 32) & open & free >> 16 | beyond, 0);
        for byte in 0..8 {
            stopped |= self.0[byte][usize::from((taken >> (8 * byte)) as u8)];
        }
        (free ^ open, ((u128::from(lines.words()[0]) | u128::from(lines.words()[1]) << 64) & !stopped).count_ones())
    }
}

#[repr(C, align(64))]
pub struct Network {
    rows: [Row; INPUTS],
    /// By whether the starter moves. The sums need no bias, since the summary always sets some inputs.
    heads: Heads<SCALE>,
    pub crossings: &'static Crossings,
}

impl Network {
    /// The one that `qubik make network` fitted. A browser does without, to keep its download small.
    pub fn built_in() -> Option<&'static Network> {
        if cfg!(all(feature = "browser", target_family = "wasm")) {
            return None;
        }
        static BUILT_IN: LazyLock<Box<Network>> = LazyLock::new(|| Network::read(include_bytes!("network.bin")));
        Some(&BUILT_IN)
    }

    /// The rows come first, and then the heads.
    pub fn read(bytes: &[u8]) -> Box<Network> {
        Box::new(Network {
            rows: weights::read(bytes),
            heads: Heads::read(&bytes[INPUTS * UNITS..]),
            crossings: Crossings::get(),
        })
    }

    /// The sums of some inputs, from those of others.
    #[inline(always)]
    pub fn sums(&self, inputs: &Inputs, (known, sums): &(Inputs, Sums), changes: &mut Changes) -> Sums {
        // Most words differ by a few bits. Listing three whether they are there or not saves mispredicted branches.
        let mut count = 0;
        for word in 0..INPUT_WORDS {
            let mut changed = inputs[word] ^ known[word];
            loop {
                for _ in 0..3 {
                    changes[count] = (64 * word) as u16 + changed.trailing_zeros() as u16;
                    count += usize::from(changed != 0);
                    changed &= changed.wrapping_sub(1);
                }
                if changed == 0 {
                    break;
                }
            }
        }
        let mut sums = *sums;
        for input in changes[..count].iter().map(|&input| usize::from(input)) {
            let (row, sign) = (&self.rows[input], 2 * (inputs[input / 64] >> (input % 64) & 1) as i16 - 1);
            for at in 0..UNITS {
                sums[at] = sums[at].wrapping_add(sign.wrapping_mul(row[at]));
            }
        }
        sums
    }

    #[inline(always)]
    pub fn outputs(&self, sums: &Sums, starter_moves: bool) -> Outputs {
        self.heads.outputs(starter_moves.into(), sums)
    }
}
