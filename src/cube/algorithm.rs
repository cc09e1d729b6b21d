use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Cube, Size, Turn};

/// A sequence of turns.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Algorithm(pub Vec<Turn>);

impl Algorithm {
    /// A half turn is its own inverse, so `R2` stays `R2`.
    pub fn inverse(&self) -> Algorithm {
        let undo = |&turn: &Turn| if turn.quarters.abs() == 2 { turn } else { turn.inverse() };
        Algorithm(self.0.iter().rev().map(undo).collect())
    }

    /// Joins and cancels turns of the same layers, also across other turns about the same axis.
    pub fn simplified(&self) -> Algorithm {
        let mut turns: Vec<Turn> = Vec::new();
        for &turn in &self.0 {
            let parallel = turns.iter().rev().take_while(|other| other.face.axis() == turn.face.axis()).count();
            let twin = (turns.len() - parallel..turns.len()).find_map(|at| {
                let alike = if turns[at].face == turn.face { turn } else { turn.mirrored() };
                ((alike.first, alike.last) == (turns[at].first, turns[at].last)).then_some((at, alike.quarters))
            });
            let (at, more) = twin.unwrap_or_else(|| {
                turns.push(turn);
                (turns.len() - 1, 0)
            });
            match (turns[at].quarters + more).rem_euclid(4) {
                0 => drop(turns.remove(at)),
                quarters => turns[at].quarters = if quarters == 3 { -1 } else { quarters },
            }
        }
        Algorithm(turns)
    }

    /// Where each sticker goes.
    pub(super) fn permutation(&self, size: Size) -> Vec<usize> {
        let mut places: Vec<usize> = (0..size.stickers()).collect();
        for &turn in &self.0 {
            let moved = turn.destinations();
            places.iter_mut().for_each(|place| *place = moved[*place]);
        }
        places
    }

    /// How many times it must be made before a solved cube looks the same again, held the same way.
    pub fn order(&self, size: Size) -> u64 {
        let (places, solved) = (self.permutation(size), Cube::solved(size));
        let gcd = |mut a: u64, mut b: u64| {
            while b != 0 {
                (a, b) = (b, a % b);
            }
            a
        };
        (0..places.len()).fold(1, |order, start| {
            let cycle = std::iter::successors(Some(start), |&at| Some(places[at]).filter(|&next| next != start));
            let colours: Vec<_> = cycle.map(|at| solved.stickers()[at]).collect();
            // On a large cube, stickers of one colour may change places unseen.
            let repeats =
                |&step: &usize| (0..colours.len()).all(|at| colours[at] == colours[(at + step) % colours.len()]);
            let period = (1..colours.len()).find(repeats).unwrap_or(colours.len()) as u64;
            order / gcd(order, period) * period
        })
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.iter().map(Turn::to_string).collect::<Vec<_>>().join(" "))
    }
}
