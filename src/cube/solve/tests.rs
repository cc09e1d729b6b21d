//! The searches on small tables, against plain ones.

use std::collections::HashMap;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::RngExt;

use super::path::{Path, joined};
use super::pruning::coordinates::{flip, order, slice, twist};
use super::pruning::space::{ALL_MOVES, Corners, Key, PHASE_TWO_MOVES, Space};
use super::tables::{PHASE_ONE, PHASE_TWO};
use super::*;
use crate::cube::pieces::MOVES;
use crate::testing::rng;

pub(super) fn with(recipes: &[Recipe]) -> Tables {
    let tables = Tables::default();
    recipes.iter().for_each(|recipe| tables.add(*recipe, Box::new(recipe.built())));
    tables
}

/// The usual small tables; the optimal one's space; and cramped ones, whose bits are often set by another key.
static KINDS: LazyLock<[Tables; 3]> = LazyLock::new(|| {
    let cramped = Recipe::two_phase(&[1, 1, 1, 8, 32, 256, 4096], &[1, 1, 1, 1, 1, 2, 8, 32]);
    [Tables::default(), with(&[Recipe::optimal(&[1, 1, 1, 1, 8, 32, 128])]), with(&[cramped])]
});

pub(super) fn turned(moves: &[u8]) -> Pieces {
    moves.iter().fold(Pieces::SOLVED, |pieces, &turn| pieces.then(&MOVES[usize::from(turn)]))
}

pub(super) fn cube(text: &str) -> Cube {
    Cube::solved(Size::THREE).after(&Algorithm::parse(text, Size::THREE).unwrap())
}

/// Every cube within some turns of solved, with its distance.
pub(super) fn around(moves: &[u8], radius: usize) -> HashMap<Pieces, usize> {
    let (mut known, mut last) = (HashMap::from([(Pieces::SOLVED, 0)]), vec![Pieces::SOLVED]);
    for distance in 1..=radius {
        last =
            last.iter().flat_map(|pieces| moves.iter().map(|&turn| pieces.then(&MOVES[usize::from(turn)]))).collect();
        last.retain(|&pieces| !known.contains_key(&pieces) && known.insert(pieces, distance).is_none());
    }
    known
}

pub(super) fn shortest(cube: &Cube, tables: &Tables, threads: usize) -> Solution {
    solve_shortest(cube, tables, Proving { threads, stop: &|_| false, report: &|_| {}, fetch_table: &|| {} }).unwrap()
}

fn assert_ball_is_exact<const N: usize>(space: &Space<N>, blocks: &'static [usize], key: impl Fn(&Pieces) -> Key) {
    let plan = pruning::table::PruningPlan { classes: space.classes(), blocks };
    let mut bytes = vec![0; plan.bytes()];
    plan.build(space, &mut bytes, Building { threads: 2, stop: &|_| false }).unwrap();
    let (planes, known) = (plan.planes(space, &bytes), around(&space.moves, blocks.len() - 1));
    let mut nearest = HashMap::new();
    for (pieces, &distance) in &known {
        assert!(planes[distance..].iter().all(|plane| plane.has(plane.ask(key(pieces)))));
        let Key { class, edges } = key(pieces);
        nearest.entry((class, edges)).and_modify(|least: &mut usize| *least = distance.min(*least)).or_insert(distance);
    }
    // A plane that always said "perhaps" would pass the test above.
    let far: Vec<Key> = nearest
        .iter()
        .filter(|it| *it.1 == blocks.len() - 1)
        .map(|(&(class, edges), _)| Key { class, edges })
        .collect();
    let plane = planes[blocks.len() - 2];
    assert!(far.iter().filter(|&&key| plane.has(plane.ask(key))).count() * 10 < far.len());
}

#[test]
fn a_ball_holds_every_near_cube_and_few_others() {
    let (first, second, layered) = (&PHASE_ONE.space, &PHASE_TWO.space, Corners::Layered.space());
    assert_ball_is_exact(first, &[8, 8, 256, 2048, 2048], |it| {
        first.key(twist(it).into(), slice(it).into(), flip(it).into())
    });
    assert_ball_is_exact(&layered, &[8, 8, 64, 512, 64], |it| {
        let corners = it.placed_corners().map(|corner| Corners::Layered.part(corner)).sum::<u32>();
        layered.key(corners as usize, slice(it).into(), flip(it).into())
    });
    assert_ball_is_exact(second, &[8, 8, 64, 64, 512, 64], |it| {
        second.key(order(&it.corners).into(), order(&it.edges[8..]).into(), order(&it.edges[..8]).into())
    });
}

#[test]
fn the_quick_tables_of_orders_agree_with_turning_the_pieces() {
    let (rng, mut pieces) = (&mut rng(2), Pieces::SOLVED);
    for at in (0..5000).map(|_| rng.random_range(0..10)) {
        let next = pieces.then(&MOVES[usize::from(PHASE_TWO_MOVES[at])]);
        assert_eq!(PHASE_TWO.corner_turns[usize::from(order(&pieces.corners))][at], order(&next.corners));
        assert_eq!(
            PHASE_TWO.space.edges.fine_turns[usize::from(order(&pieces.edges[..8]))][at],
            order(&next.edges[..8])
        );
        pieces = next;
    }
}

#[test]
fn every_kind_of_table_gives_the_length_that_meeting_in_the_middle_does() {
    let (rng, known) = (&mut rng(3), around(&ALL_MOVES, 4));
    // Few kinds of turn give cubes that the spaces can hardly tell from solved, and scrambles that can be shortened.
    let kinds: [&[u8]; 4] = [&ALL_MOVES, &PHASE_TWO_MOVES, &[1, 4, 7, 10, 13, 16], &[0, 1, 4, 13, 3, 14]];
    for moves in kinds.into_iter().cycle().take(120) {
        let pieces = turned(&(0..8).map(|_| moves[rng.random_range(0..moves.len())]).collect::<Vec<_>>());
        let distance =
            known.iter().filter_map(|(half, near)| Some(near + known.get(&pieces.then(half))?)).min().unwrap();
        for tables in KINDS.iter().filter(|_| distance > 0) {
            let of_length = |length| exhaustive::search(&pieces, length, tables, 1, &|_| false, &|_| {}).unwrap();
            assert_eq!((1..=8).find(|&length| of_length(length).is_some()), Some(distance));
            assert_eq!(pieces.then(&turned(&of_length(distance).unwrap())), Pieces::SOLVED);
        }
    }
}

#[test]
fn well_known_cases_have_their_known_lengths() {
    for (name, algorithm, length) in [
        ("U permutation", "R U' R U R U R U' R' U' R2", 9),
        ("T permutation", "R U R' U' R' F R2 U' R' U' R U R' F'", 11),
        ("two opposite edges flipped", "M' U M' U M' U2 M U M U M U2", 14),
        ("pons asinorum", "M2 E2 S2", 6),
    ] {
        for (tables, threads) in KINDS[..2].iter().zip([1, 2]) {
            let Solution { turns, at_least } = shortest(&cube(algorithm), tables, threads);
            assert_eq!((turns.0.len(), at_least), (length, length), "{name}");
        }
    }
}

#[test]
fn skipping_a_symmetric_cubes_like_openings_loses_no_solution() {
    let (rng, tables) = (&mut rng(4), &KINDS[0]);
    // Turning opposite faces alike keeps a cube symmetric.
    let pairs = [[0, 9], [1, 10], [2, 11], [3, 14], [4, 13], [5, 12], [6, 17], [7, 16], [8, 15]];
    for _ in 0..40 {
        let mut axis = 0;
        let mut next_pair = |_| {
            axis = (axis + rng.random_range(1..3)) % 3;
            pairs[3 * axis + rng.random_range(0..3)]
        };
        let scramble: Vec<u8> = (0..6).flat_map(&mut next_pair).collect();
        let of_length =
            |length| exhaustive::search(&turned(&scramble), length, tables, 2, &|_| false, &|_| {}).unwrap();
        assert!((1..=12).any(|length| of_length(length).is_some()), "{scramble:?}");
    }
}

#[test]
fn a_stopped_proof_gives_a_solution_and_claims_no_more_than_it_searched() {
    let (superflip, nodes) = (cube("U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"), AtomicU64::new(0));
    let (fetches, reached) = (AtomicU64::new(0), AtomicU64::new(0));
    let proving = Proving {
        threads: 2,
        stop: &|fresh| fetches.load(Relaxed) > 0 && nodes.fetch_add(fresh, Relaxed) > 10_000,
        report: &|so_far| _ = reached.fetch_max(so_far.length as u64, Relaxed),
        fetch_table: &|| _ = fetches.fetch_add(1, Relaxed),
    };
    let solution = solve_shortest(&superflip, &KINDS[0], proving).unwrap();
    assert_eq!((solution.turns.0.len(), solution.at_least, solution.is_optimal()), (20, 14, false));
    assert_eq!((fetches.into_inner(), reached.into_inner()), (1, 14));
}

#[test]
fn two_phases_meet_their_bound_with_any_tables() {
    for (seed, tables) in (0..30).zip([&KINDS[0], &KINDS[2]].into_iter().cycle()) {
        let cube = Cube::solved(Size::THREE).after(&crate::cube::scramble(Size::THREE, seed, &KINDS[0]));
        for bound in [20, 21, 30] {
            let turns = solve(&cube, tables, bound, &|_| false).unwrap().turns;
            assert!(turns.0.len() <= bound && turns.simplified().0.len() == turns.0.len(), "{turns}");
        }
    }
    let fourteen = cube("R U F' D2 L B R2 U' F L' D B2 R U2");
    for bound in [14, 17] {
        assert!(solve(&fourteen, &KINDS[0], bound, &|_| false).unwrap().turns.0.len() <= bound);
    }
}

#[test]
fn a_path_gives_back_its_turns_and_joining_keeps_their_effect() {
    let rng = &mut rng(5);
    for length in 0..=Path::MOST_TURNS {
        let turns: Vec<u8> = (0..length).map(|_| [0, 1, 2, 9, 11, 17][rng.random_range(0..6)]).collect();
        assert_eq!(turns.iter().fold(Path::default(), |path, &turn| path.then(turn)).turns(), turns);
        assert_eq!(turned(&joined(turns.clone())), turned(&turns));
    }
    assert_eq!(joined([3, 0, 9, 2, 11, 3]), [4]);
}

#[test]
fn threads_that_want_one_table_fetch_it_once_and_a_failed_fetch_can_be_tried_again() {
    let (tables, recipe) = (Tables::default(), Recipe::Cosets(CosetPlan::SAMPLE));
    assert_eq!((tables.fetch_once(recipe, || Err(Stopped)), tables.has(recipe)), (Err(Stopped), false));
    let fetches = AtomicU64::new(0);
    let fetch = || {
        fetches.fetch_add(1, Relaxed);
        Ok::<Bytes, Stopped>(Box::new(vec![0; recipe.bytes()]))
    };
    sharing::on_threads(4, || tables.fetch_once(recipe, fetch).unwrap());
    assert_eq!((fetches.into_inner(), tables.has(recipe)), (1, true));
}
