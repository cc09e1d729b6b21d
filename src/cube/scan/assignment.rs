//! The cheapest way to give each place a piece of its own.

use crate::cube::orbit::SLOTS;

/// The piece for each of `count` places, by the Hungarian method with shortest augmenting paths. Costs must be finite.
pub fn assign(count: usize, cost: impl Fn(usize, usize) -> f32) -> Vec<usize> {
    let mut costs = [[0.0; SLOTS]; SLOTS];
    (0..count * count).for_each(|at| costs[at / count][at % count] = cost(at / count, at % count));
    let mut prices = [0.0; SLOTS];
    let (mut pieces, mut holders) = (vec![0; count], [None; SLOTS]);
    for new in 0..count {
        // What it costs to free each piece for the new place, and which place would then take it.
        let mut paths: [(f32, usize); SLOTS] = std::array::from_fn(|piece| (costs[new][piece] - prices[piece], new));
        let mut is_settled = [false; SLOTS];
        let mut piece = loop {
            let open = (0..count).filter(|&piece| !is_settled[piece]);
            let nearest = open.min_by(|&a, &b| paths[a].0.total_cmp(&paths[b].0)).expect("a piece is still free");
            let Some(holder): Option<usize> = holders[nearest] else { break nearest };
            is_settled[nearest] = true;
            let released = paths[nearest].0 - (costs[holder][nearest] - prices[nearest]);
            for other in (0..count).filter(|&other| !is_settled[other]) {
                let length = released + costs[holder][other] - prices[other];
                if length < paths[other].0 {
                    paths[other] = (length, holder);
                }
            }
        };
        (0..count).filter(|&at| is_settled[at]).for_each(|at| prices[at] += paths[at].0 - paths[piece].0);
        loop {
            let place = paths[piece].1;
            holders[piece] = Some(place);
            piece = std::mem::replace(&mut pieces[place], piece);
            if place == new {
                break;
            }
        }
    }
    pieces
}

/// A piece, and how far round it is.
pub type Placed = (usize, usize);

/// For pieces that can lie `ways` ways round, which must add up to whole turns: the cheapest even permutation, and the
/// cheapest odd one. It works through the sets of pieces that can fill the first places.
pub fn assign_turned(count: usize, ways: usize, cost: impl Fn(usize, Placed) -> f32) -> [Vec<Placed>; 2] {
    let costs: Vec<f32> =
        (0..count * count * ways).map(|at| cost(at / ways / count, (at / ways % count, at % ways))).collect();
    // By the set, then the parity and the sum of turns.
    let mut best = vec![[[f32::INFINITY; 3]; 2]; 1 << count];
    best[0][0][0] = 0.0;
    let last_steps = |set: usize| {
        let pieces = (0..count).filter(move |piece| set >> piece & 1 == 1);
        pieces.flat_map(|piece| (0..ways).map(move |way| (piece, way)))
    };
    let before = |(set, parity, sum): (usize, usize, usize), (piece, way): Placed| {
        let sum = if sum >= way { sum - way } else { sum + ways - way };
        (set ^ 1 << piece, parity ^ (set >> piece >> 1).count_ones() as usize & 1, sum)
    };
    let total = |best: &[[[f32; 3]; 2]], state: (usize, usize, usize), (piece, way): Placed| {
        let (set, parity, sum) = before(state, (piece, way));
        best[set][parity][sum] + costs[(set.count_ones() as usize * count + piece) * ways + way]
    };
    for set in 1..1 << count {
        let mut least = [[f32::INFINITY; 3]; 2];
        for step in last_steps(set) {
            for (parity, sum) in (0..ways).flat_map(|sum| [(0, sum), (1, sum)]) {
                least[parity][sum] = least[parity][sum].min(total(&best, (set, parity, sum), step));
            }
        }
        best[set] = least;
    }
    [0, 1].map(|parity| {
        let (mut state, mut placed) = (((1 << count) - 1, parity, 0), Vec::new());
        while let Some(step) =
            last_steps(state.0).min_by(|&a, &b| total(&best, state, a).total_cmp(&total(&best, state, b)))
        {
            placed.insert(0, step);
            state = before(state, step);
        }
        placed
    })
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::cube::permutation::{parity, permutations};

    #[test]
    fn both_methods_agree_with_trying_everything() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for ways in [2_usize, 3].repeat(10) {
            let costs: [[[u8; 3]; 5]; 5] = random.random();
            let cost = |place: usize, (piece, way): Placed| f32::from(costs[place][piece][way]);
            let total = |placed: &[Placed]| (0..5).map(|place| cost(place, placed[place]) as u32).sum::<u32>();
            let turned = |order: &[usize], code: usize| -> Vec<Placed> {
                (0..5).map(|place| (order[place], code / ways.pow(place as u32) % ways)).collect()
            };
            let plain = assign(5, |place, piece| cost(place, (piece, 0)));
            assert_eq!(
                Some(total(&turned(&plain, 0))),
                permutations([0, 1, 2, 3, 4]).map(|order| total(&turned(&order, 0))).min()
            );
            for (wanted, found) in assign_turned(5, ways, cost).into_iter().enumerate() {
                let orders = permutations([0, 1, 2, 3, 4]).filter(|order| parity(order) == wanted);
                let all = orders.flat_map(|order| (0..ways.pow(5)).map(move |code| turned(&order, code)));
                let legal = all.filter(|placed| placed.iter().map(|it| it.1).sum::<usize>() % ways == 0);
                assert_eq!(Some(total(&found)), legal.map(|placed| total(&placed)).min());
            }
        }
    }
}
