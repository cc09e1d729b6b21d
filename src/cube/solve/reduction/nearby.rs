//! Solves a large cube that is a few turns from solved, which the phases would take the long way round.
//!
//! Each turn parts some stickers from neighbours of their colour. So a beam follows the cubes with the fewest such breaks.

use std::collections::HashSet;

use crate::cube::solve::Solution;
use crate::cube::solve::plans::coordinate::key_of;
use crate::cube::{Algorithm, Cube, Turn};

const MOST_TURNS: usize = 14;
const WIDTH: usize = 200;
/// Of a hundred neighbours, a random cube has about 83 that differ. With this many, no short way is likely to be found.
const HOPELESS: usize = 70;

struct Node {
    stickers: Vec<u8>,
    turns: Vec<Turn>,
}

pub fn search(cube: &Cube) -> Option<Solution> {
    let (size, n) = (cube.size(), cube.size().get());
    // By sticker, whether it has a neighbour to its right, and one below.
    let [across, down] =
        [1, n].map(|step| (0..size.stickers()).map(|at| u8::from(at / step % n < n - 1)).collect::<Vec<u8>>());
    let breaks = |stickers: &[u8]| -> usize {
        let along = |step: usize, counted: &[u8]| -> u16 {
            let pairs = stickers.iter().zip(&stickers[step..]).zip(counted);
            pairs.map(|((one, next), counted)| u16::from(u8::from(one != next) & counted)).sum()
        };
        (along(1, &across) + along(n, &down)).into()
    };
    let stickers: Vec<u8> = cube.stickers().iter().map(|&colour| colour as u8).collect();
    match 100 * breaks(&stickers) {
        0 => return Some(Solution { turns: Algorithm::default(), at_least: 0 }),
        share if share > HOPELESS * 12 * n * (n - 1) => return None,
        _ => {}
    }
    let turns: Vec<(Turn, &[usize])> = Turn::blocks(size)
        .flat_map(|block| [1, 2, -1].map(|quarters| Turn { quarters, ..block }))
        .map(|turn| (turn, turn.inverse().destinations()))
        .collect();
    let turned = |node: &Node, sources: &[usize], stickers: &mut Vec<u8>| {
        stickers.clear();
        stickers.extend(sources.iter().map(|&source| node.stickers[source]));
    };
    let (mut front, mut seen, mut scratch) = (vec![Node { stickers, turns: Vec::new() }], HashSet::new(), Vec::new());
    // The lengths up to this were searched with nothing left out.
    let mut whole = usize::MAX;
    for length in 1..=MOST_TURNS {
        let mut offers = Vec::with_capacity(front.len() * turns.len());
        for (parent, node) in front.iter().enumerate() {
            for (which, &(turn, sources)) in turns.iter().enumerate() {
                turned(node, sources, &mut scratch);
                match breaks(&scratch) {
                    0 => {
                        let at_least = length.min(whole.saturating_add(1));
                        return Some(Solution { turns: Algorithm([&node.turns[..], &[turn]].concat()), at_least });
                    }
                    breaks => offers.push((breaks, parent, which)),
                }
            }
        }
        offers.sort_unstable();
        let fresh = offers.into_iter().filter_map(|(_, parent, which)| {
            let ((turn, sources), node) = (turns[which], &front[parent]);
            turned(node, sources, &mut scratch);
            let is_new = seen.insert(key_of(scratch.iter().map(|&colour| colour.into())));
            is_new.then(|| Node { stickers: scratch.clone(), turns: [&node.turns[..], &[turn]].concat() })
        });
        front = fresh.take(WIDTH).collect();
        if front.len() == WIDTH {
            whole = whole.min(length);
        }
    }
    None
}
