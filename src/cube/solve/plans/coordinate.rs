//! A sight under one phase's turns, in the form that a search can turn and look up quickly.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::ranking::{Fours, Masks, Twelve};
use super::sight::{Sight, WINGS};
use crate::cube::orbit::Arrangement;

pub type WordMap<T> = HashMap<u64, T, BuildHasherDefault<Spread>>;

/// The standard hasher would take most of a search's time.
#[derive(Default)]
pub struct Spread(pub u64);

impl Hasher for Spread {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = product ^ product >> 32;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// Stands for a cube's values. Two cubes that share one are taken to be alike, which can only lose a way.
#[inline]
pub fn key_of(values: impl Iterator<Item = u64>) -> u64 {
    // A start of 0 would pass over values of 0.
    let mut key = Spread(0x243f_6a88_85a3_08d3);
    values.for_each(|value| key.write_u64(value));
    key.0
}

/// A value is the sight's word, or for a listed sight its number.
pub struct Coordinate {
    pub sight: Sight,
    turns: usize,
    /// By the place of a byte in the word, the byte and the turn.
    bytes: Vec<u64>,
    numbering: Numbering,
}

enum Numbering {
    /// With a move table, by number and turn.
    Listed {
        numbers: WordMap<u16>,
        turned: Vec<u16>,
    },
    Masks(Box<Masks>),
    Fours(Fours),
    Twelve,
}

impl Coordinate {
    /// `undoings` are the inverses of the phase's turns.
    pub fn new(sight: Sight, undoings: &[Arrangement], goals: &[u64]) -> Coordinate {
        let turnings: Vec<_> = undoings.iter().map(|undo| sight.turning(undo)).collect();
        let mut bytes = Vec::new();
        for (place, byte) in (0..sight.bytes()).flat_map(|place| (0..256).map(move |byte| (place, byte))) {
            // What a turn makes of nothing must be counted only once.
            bytes.extend(turnings.iter().map(|turn| turn(byte << (8 * place)) ^ if place > 0 { turn(0) } else { 0 }));
        }
        let words = |numbering| Coordinate { sight, turns: undoings.len(), bytes, numbering };
        match sight {
            Sight::Colours { on: "URFDLB", .. } => words(Numbering::Masks(Masks::with(8).into())),
            Sight::Sides(WINGS) => words(Numbering::Masks(Masks::with(12).into())),
            Sight::Pairs(_, _, 4) => words(Numbering::Fours(Fours::new())),
            Sight::Pairs(_, _, 12) => words(Numbering::Twelve),
            // Listing turns words but never ranks them, so any numbering will do until it is replaced.
            _ => words(Numbering::Twelve).listed(goals),
        }
    }

    fn listed(self, goals: &[u64]) -> Coordinate {
        let (mut words, mut turned, mut row) = (goals.to_vec(), Vec::new(), vec![0; self.turns]);
        let mut numbers: WordMap<u16> = words.iter().copied().zip(0..).collect();
        while let Some(&word) = words.get(turned.len() / self.turns) {
            self.turn(word, &mut row);
            turned.extend(row.iter().map(|&word| {
                *numbers.entry(word).or_insert_with(|| {
                    words.push(word);
                    u16::try_from(words.len() - 1).expect("a listed sight has few words")
                })
            }));
        }
        Coordinate { bytes: Vec::new(), numbering: Numbering::Listed { numbers, turned }, ..self }
    }

    pub fn count(&self) -> usize {
        match &self.numbering {
            Numbering::Listed { numbers, .. } => numbers.len(),
            Numbering::Masks(masks) => masks.count,
            Numbering::Fours(_) => Fours::COUNT,
            Numbering::Twelve => Twelve::COUNT,
        }
    }

    /// The value of a word, which must be one that the phase's turns can take to its goal.
    #[inline]
    pub fn value(&self, word: u64) -> u64 {
        match &self.numbering {
            Numbering::Listed { numbers, .. } => numbers[&word].into(),
            _ => word,
        }
    }

    /// Writes what each turn makes of a value.
    #[inline]
    pub fn turn(&self, value: u64, row: &mut [u64]) {
        let turns = self.turns;
        if let Numbering::Listed { turned, .. } = &self.numbering {
            return row
                .iter_mut()
                .zip(&turned[value as usize * turns..][..turns])
                .for_each(|(to, &it)| *to = it.into());
        }
        let part = |place: usize| &self.bytes[(256 * place + (value >> (8 * place) & 255) as usize) * turns..][..turns];
        let three = |first| part(first).iter().zip(part(first + 1)).zip(part(first + 2)).map(|((a, b), c)| a ^ b ^ c);
        match self.sight.bytes() {
            1 => row.copy_from_slice(part(0)),
            3 => row.iter_mut().zip(three(0)).for_each(|(to, word)| *to = word),
            _ => row.iter_mut().zip(three(0).zip(three(3))).for_each(|(to, (low, high))| *to = low ^ high),
        }
    }

    /// The same for one turn.
    #[inline]
    pub fn turned(&self, value: u64, turn: usize) -> u64 {
        let part = |place: usize| self.bytes[(256 * place + (value >> (8 * place) & 255) as usize) * self.turns + turn];
        match &self.numbering {
            Numbering::Listed { turned, .. } => turned[value as usize * self.turns + turn].into(),
            _ => (0..self.sight.bytes()).fold(0, |word, place| word ^ part(place)),
        }
    }

    /// Appends each value's rank to an index, as its last digit.
    pub fn append(&self, values: &[u64], indexes: &mut [u32]) {
        #[inline(always)]
        fn each(values: &[u64], indexes: &mut [u32], count: usize, rank: impl Fn(u64) -> u32) {
            indexes.iter_mut().zip(values).for_each(|(index, &value)| *index = *index * count as u32 + rank(value));
        }
        match &self.numbering {
            Numbering::Listed { numbers, .. } => each(values, indexes, numbers.len(), |value| value as u32),
            Numbering::Masks(masks) => each(values, indexes, masks.count, |word| masks.rank(word)),
            Numbering::Fours(fours) => each(values, indexes, Fours::COUNT, |word| fours.rank(word)),
            Numbering::Twelve => each(values, indexes, Twelve::COUNT, Twelve::rank),
        }
    }

    /// The value that has a rank.
    pub fn at(&self, rank: u32) -> u64 {
        match &self.numbering {
            Numbering::Listed { .. } => rank.into(),
            Numbering::Masks(masks) => masks.word(rank),
            Numbering::Fours(fours) => fours.word(rank),
            Numbering::Twelve => Twelve::word(rank),
        }
    }
}
