//! Finds how an impossible cube may have been held while its faces were copied.

use super::orbit::{Kind, Orbit, SLOTS, Slot};
use super::{Cube, Face, Size};

const QUARTERS: [i8; 4] = [0, 1, 2, -1];
/// More guesses than this help nobody.
const MOST_MENDS: usize = 4;

/// Changes to whole faces that make a real cube.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mend {
    /// This face and its opposite change places first, as when the cube was turned the other way between them.
    pub swapped: Option<Face>,
    /// The faces whose stickers are then turned, in clockwise quarters.
    pub turned: Vec<(Face, i8)>,
    pub cube: Cube,
}

impl Cube {
    /// The mends that take the fewest changes. A real cube has none.
    pub fn mends(&self) -> Vec<Mend> {
        if self.miscount().is_some() || self.check().is_ok() {
            return Vec::new();
        }
        let (area, orbits) = (self.size().per_face(), pairs_by_orbit(self.size()));
        // Every face turned each way, so that a guess only picks among them.
        let turned =
            QUARTERS.map(|by| Face::ALL.into_iter().fold(self.clone(), |it, face| it.with_face_turned(face, by)));
        let mut guesses = Vec::new();
        for swapped in [None, Some(Face::R), Some(Face::U)] {
            let is_swapped = |face: Face| swapped == Some(face) || swapped == Some(face.opposite());
            let sources = Face::ALL.map(|face| if is_swapped(face) { face.opposite() } else { face } as usize);
            for code in 0..4usize.pow(6) {
                let ways = Face::ALL.map(|face| (code >> (2 * face as usize)) % 4);
                let colour = |at: usize| turned[ways[at / area]].stickers()[sources[at / area] * area + at % area];
                if orbits.iter().all(|pairs| are_all_different(pairs, colour)) {
                    let faces = Face::ALL.into_iter().zip(ways.map(|way| QUARTERS[way]));
                    let turned = faces.filter(|&(_, quarters)| quarters != 0).collect();
                    guesses.push(Mend { swapped, turned, cube: self.recoloured(colour) });
                }
            }
        }
        fewest_changes(guesses)
    }
}

fn fewest_changes(mut guesses: Vec<Mend>) -> Vec<Mend> {
    let changes = |mend: &Mend| (mend.turned.len() + usize::from(mend.swapped.is_some()), mend.swapped.is_some());
    guesses.sort_by_key(changes);
    // Turning a face of one colour changes nothing, so a nearly solved cube comes up thousands of times.
    let mut seen = std::collections::HashSet::new();
    let mut mends =
        guesses.into_iter().filter(|mend| seen.insert(mend.cube.clone()) && mend.cube.check().is_ok()).peekable();
    let fewest = mends.peek().map(changes);
    mends.take_while(|mend| Some(changes(mend)) == fewest).take(MOST_MENDS).collect()
}

/// The first two stickers in each slot, for each orbit of corners, edges or wings.
fn pairs_by_orbit(size: Size) -> Vec<[[usize; 2]; SLOTS]> {
    let pairs = |orbit: Orbit| Slot::all().map(|slot| orbit.piece(slot)).map(|piece| [piece[0], piece[1]]);
    Orbit::all(size).filter(|orbit| orbit.kind() != Kind::Centre).map(pairs).collect()
}

/// A quick test that nearly all guesses fail: no pair has a colour twice, and no two have the same colours.
fn are_all_different(pairs: &[[usize; 2]], colour: impl Fn(usize) -> Face) -> bool {
    let mut is_seen = [[false; 6]; 6];
    pairs.iter().all(|pair| {
        let [first, second] = pair.map(|at| colour(at) as usize);
        first != second && !std::mem::replace(&mut is_seen[first][second], true)
    })
}
