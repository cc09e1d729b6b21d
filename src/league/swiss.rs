//! Pairs a Swiss round: each entrant meets one on about the same points whom it has not met.

use std::cmp::Reverse;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::journal::Draw;
use super::tally::Tally;

/// The next round, from the points so far and the seed. Times play no part, so that a seeded league repeats.
pub fn draw(tally: &Tally, seed: u64) -> Draw {
    let round = tally.draws.len() as u32 + 1;
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    // The openings have the first stream.
    rng.set_stream(round.into());
    let mut order: Vec<usize> = tally.active().collect();
    order.shuffle(&mut rng);
    order.sort_by_key(|&at| Reverse(tally.halves(at)));
    let lowest = (0..order.len()).rev().min_by_key(|&rank| tally.records[order[rank]].byes);
    let bye = lowest.filter(|_| order.len() % 2 == 1).map(|rank| order.remove(rank));
    let have_met = |a: usize, b: usize| tally.draws.iter().any(|opponents| opponents[a] == Some(b));
    let name = |at: usize| tally.names[at].clone();
    Draw { round, pairs: pair(order, have_met).into_iter().map(|pair| pair.map(name)).collect(), bye: bye.map(name) }
}

/// From the top, each takes the next whom it has not met. Two who are left over change partners with the lowest pair that
/// suits. There always is one while each has met fewer than half of the others, and otherwise the two may meet again.
fn pair(mut waiting: Vec<usize>, have_met: impl Fn(usize, usize) -> bool) -> Vec<[usize; 2]> {
    let (mut pairs, mut left_over) = (Vec::new(), Vec::new());
    while !waiting.is_empty() {
        let first = waiting.remove(0);
        match waiting.iter().position(|&other| !have_met(first, other)) {
            Some(rank) => pairs.push([first, waiting.remove(rank)]),
            None => left_over.push(first),
        }
    }
    for &[a, b] in left_over.as_chunks().0 {
        let ways = pairs.iter().enumerate().rev().flat_map(|(at, &[c, d])| [(at, c, d), (at, d, c)]);
        match { ways }.find(|&(_, c, d)| !have_met(c, a) && !have_met(d, b)) {
            Some((at, c, d)) => {
                pairs[at] = [c, a];
                pairs.push([d, b]);
            }
            None => pairs.push([a, b]),
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn in_any_order_everyone_is_paired_and_no_two_meet_twice_in_half_as_many_rounds_as_entrants() {
        for (count, seed) in (2..=24).step_by(2).flat_map(|count| (0..20).map(move |seed| (count, seed))) {
            let (mut met, rng) = (HashSet::new(), &mut ChaCha8Rng::seed_from_u64(seed));
            let mut order: Vec<usize> = (0..count).collect();
            for round in 1..count {
                // An order that seldom changes is the hard case.
                if seed % round as u64 == 1 {
                    order.shuffle(rng);
                }
                let pairs = pair(order.clone(), |a, b| met.contains(&[a.min(b), a.max(b)]));
                assert_eq!((pairs.len() * 2, pairs.iter().flatten().collect::<HashSet<_>>().len()), (count, count));
                for [a, b] in pairs {
                    assert!(met.insert([a.min(b), a.max(b)]) || round > count / 2, "round {round} of {count}");
                }
            }
        }
    }
}
