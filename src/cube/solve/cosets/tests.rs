//! Small tables, against a plain breadth-first search.

use std::collections::HashMap;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::RngExt;

use super::axial::{Axial, image_of_axis, other_axes};
use super::cube::Vectors;
use super::filter::CosetPlan;
use super::search::search;
use super::space::{COSETS, View};
use crate::cube::pieces::Pieces;
use crate::cube::solve::pruning::space::{ALL_MOVES, PHASE_TWO_MOVES};
use crate::cube::solve::tests::{around, cube, shortest, turned, with};
use crate::cube::solve::{Building, Recipe, Stopped};
use crate::cube::symmetry::{SYMMETRIES, UPRIGHT};
use crate::testing::rng;

/// Of radius 4.
const ROOMY: CosetPlan = CosetPlan { bytes: 8000 };
/// Of radius 3, with most of the outer filter's bits set.
const CRAMPED: CosetPlan = CosetPlan { bytes: 120 };
/// Of radius 6.
const DEEP: CosetPlan = CosetPlan { bytes: 800_000 };

static KNOWN: LazyLock<HashMap<Pieces, usize>> = LazyLock::new(|| around(&ALL_MOVES, 4));

fn built(plan: CosetPlan) -> Vec<u8> {
    Recipe::Cosets(plan).built()
}

fn scrambled(rng: &mut impl RngExt, moves: &[u8], length: usize) -> Pieces {
    turned(&(0..length).map(|_| moves[rng.random_range(0..moves.len())]).collect::<Vec<_>>())
}

fn key(view: View) -> u64 {
    COSETS.key(COSETS.coset(view))
}

#[test]
fn each_filter_holds_every_cube_within_its_distance_however_it_begins_and_ends() {
    let (rng, bytes, filters) = (&mut rng(1), built(ROOMY), ROOMY.filters());
    assert_eq!(filters.len(), 5);
    let passes = |distance: usize, view| filters[distance].spot(key(view)).is_set(bytes.as_chunks().0);
    for (middle, &distance) in KNOWN.iter() {
        for axis in 0..3 {
            let [before, after] = [0, axis].map(|axis| Axial { axis, quarters: rng.random_range(0..16) });
            let cube = Vectors::of(&after.applied_to(&before.pieces().then(middle)));
            for view in [COSETS.view(&cube, axis), COSETS.inverse_view(&cube, axis)] {
                assert!((distance..filters.len()).all(|distance| passes(distance, view)), "{middle:?}");
            }
        }
    }
    // Filters that always said "perhaps" would pass the test above.
    let far: Vec<View> =
        (0..900).map(|at| COSETS.view(&Vectors::of(&scrambled(rng, &ALL_MOVES, 30)), (at % 3) as u8)).collect();
    assert!((2..filters.len()).all(|distance| far.iter().filter(|&&view| passes(distance, view)).count() < 130));
}

#[test]
fn the_build_misses_nothing_beyond_its_seeds_and_is_the_same_on_any_threads() {
    let (rng, filters, mut bytes) = (&mut rng(2), DEEP.filters(), vec![0; DEEP.bytes]);
    DEEP.build(&mut bytes, Building { threads: 3, stop: &|_| false }).unwrap();
    assert!(filters.len() == 7 && bytes == built(DEEP));
    for (length, moves) in
        (0..20_000).map(|at| 5 + at % 2).zip([&ALL_MOVES[..], &ALL_MOVES, &PHASE_TWO_MOVES].iter().cycle())
    {
        let view = COSETS.view(&Vectors::of(&scrambled(rng, moves, length)), rng.random_range(0..3));
        assert!(filters[length].spot(key(view)).is_set(bytes.as_chunks().0));
    }
    assert_eq!(DEEP.build(&mut bytes, Building { threads: 2, stop: &|_| true }), Err(Stopped));
}

#[test]
fn a_neighbour_has_the_key_of_the_turned_cube_and_of_its_images() {
    let rng = &mut rng(3);
    // Short scrambles leave symmetric corners.
    for length in (0..600).map(|at| at % 12) {
        let (pieces, axis) = (scrambled(rng, &ALL_MOVES, length), rng.random_range(0..3));
        let coset = COSETS.coset(COSETS.view(&Vectors::of(&pieces), axis));
        let quarters = rng.random_range(1..16);
        for (which, neighbour) in COSETS.neighbours(&coset, quarters).into_iter().enumerate() {
            let (axial, next) = COSETS.original(&coset, quarters, which);
            assert!(axial.axis == axis && other_axes(axis).contains(&next));
            let mut keys = Vec::new();
            COSETS.keys(neighbour, |key| keys.push(key));
            for symmetry in &SYMMETRIES[..UPRIGHT] {
                let image = Vectors::of(&symmetry.image(&axial.applied_to(&pieces)));
                assert!(keys.contains(&key(COSETS.view(&image, image_of_axis(symmetry, next)))));
            }
        }
    }
}

#[test]
fn it_finds_the_length_that_meeting_in_the_middle_does() {
    let (rng, tables) = (&mut rng(4), [ROOMY, CRAMPED].map(|plan| (plan, built(plan))));
    // Few kinds of turn give cubes that the labels can hardly tell from solved, and turns of both faces of an axis.
    let kinds: [&[u8]; 4] = [&ALL_MOVES, &PHASE_TWO_MOVES, &[1, 4, 7, 10, 13, 16], &[0, 1, 9, 11, 3, 14]];
    for (at, moves) in kinds.into_iter().cycle().take(80).enumerate() {
        let pieces = scrambled(rng, moves, 8 - at % 3);
        let distance =
            KNOWN.iter().filter_map(|(half, near)| Some(near + KNOWN.get(&pieces.then(half))?)).min().unwrap();
        for (plan, bytes) in tables.iter().filter(|_| distance >= 3) {
            let of_length = |length| search(&pieces, length, (*plan, bytes), 1 + at % 2, &|_| false, &|_| {}).unwrap();
            assert!((3..distance).all(|length| of_length(length).is_none()));
            let solution = of_length(distance).unwrap();
            assert_eq!((solution.len(), pieces.then(&turned(&solution))), (distance, Pieces::SOLVED));
        }
    }
}

#[test]
fn skipping_a_symmetric_cubes_like_endings_loses_no_solution() {
    let (rng, bytes) = (&mut rng(5), built(DEEP));
    for _ in 0..30 {
        // Turning opposite faces alike keeps a cube symmetric.
        let (mut pieces, mut axis) = (Pieces::SOLVED, 0);
        for _ in 0..5 {
            axis = other_axes(axis)[rng.random_range(0..2)];
            pieces = Axial { axis, quarters: [5, 7, 10, 13, 15][rng.random_range(0..5)] }.applied_to(&pieces);
        }
        let of_length = |length| search(&pieces, length, (DEEP, &bytes), 2, &|_| false, &|_| {}).unwrap();
        assert!((3..=10).any(|length| of_length(length).is_some()));
    }
}

#[test]
fn well_known_cases_have_their_known_lengths() {
    let tables = with(&[Recipe::Cosets(DEEP)]);
    for (name, algorithm, length) in [
        ("T permutation", "R U R' U' R' F R2 U' R' U' R U R' F'", 11),
        ("Y permutation", "F R U' R' U' R U R' F' R U R' U' R' F R F'", 13),
    ] {
        let solution = shortest(&cube(algorithm), &tables, 2);
        assert_eq!((solution.turns.0.len(), solution.at_least), (length, length), "{name}");
    }
}

#[test]
fn a_stopped_search_claims_nothing() {
    let (pieces, nodes) = (scrambled(&mut rng(6), &ALL_MOVES, 40), AtomicU64::new(0));
    let stop = |fresh| nodes.fetch_add(fresh, Relaxed) > 50_000;
    assert_eq!(search(&pieces, 19, (ROOMY, &built(ROOMY)), 2, &stop, &|_| {}), Err(Stopped));
}

#[test]
fn the_largest_table_that_fits_is_chosen_and_its_filters_fill_it() {
    let megabytes = |limit: usize| CosetPlan::within(limit * 1_000_000).map(|plan| plan.bytes / 1_000_000);
    assert_eq!([28, 29, 57, 1855, 1856].map(megabytes), [None, Some(29), Some(29), Some(928), Some(1856)]);
    for plan in (0..usize::BITS).filter_map(|bits| CosetPlan::within(1 << bits)) {
        let last = plan.filters().last().unwrap().spot(u64::MAX).word();
        assert!(last == plan.bytes / 8 - 1 && plan.bytes as u64 <= 30_000_000_000);
    }
}
