use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::*;
use crate::cube::solve::Building;
use crate::cube::solve::plans::coordinate::key_of;
use crate::cube::solve::plans::perimeter::{self, Perimeter};
use crate::cube::{Face, scramble, solve, solve_shorter, wanted_table};

static TABLES: LazyLock<Tables> = LazyLock::new(Tables::default);

fn large_sizes() -> impl Iterator<Item = Size> {
    Size::all().filter(|size| size.get() > 3)
}

fn after(text: &str, size: Size) -> Cube {
    Cube::solved(size).after(&Algorithm::parse(text, size).unwrap())
}

/// Held another way, and in colours that no rotation gives.
fn mixed(size: Size, seed: u64) -> Cube {
    let cube = after("x y' 2R", size).after(&scramble(size, seed, &TABLES));
    cube.recoloured(|at| [Face::R, Face::U, Face::F, Face::B, Face::L, Face::D][cube.stickers()[at] as usize])
}

/// Its length, once it is seen to solve the cube by face and wide turns.
fn length(cube: &Cube, solution: Result<Solution, SolveError>) -> usize {
    let turns = solution.unwrap().turns;
    assert!(cube.after(&turns).is_solved());
    assert!(turns.0.iter().all(|turn| turn.first == 0 && usize::from(turn.last) < cube.size().get() / 2));
    turns.0.len()
}

fn usual(cube: &Cube) -> usize {
    length(cube, solve(cube, &TABLES, usize::MAX, &|_| false))
}

#[test]
fn every_size_is_solved_in_few_turns_however_it_is_held_and_coloured() {
    for (size, most) in large_sizes().zip([50, 80, 135, 190]) {
        for seed in 0..2 {
            assert!(usual(&mixed(size, seed)) <= most, "{size}, seed {seed}");
        }
    }
}

#[test]
fn a_search_that_is_stopped_at_once_still_solves() {
    for (size, seed) in large_sizes().flat_map(|size| (10..13).map(move |seed| (size, seed))) {
        let cube = mixed(size, seed);
        length(&cube, solve(&cube, &TABLES, 20, &|_| true));
    }
}

#[test]
fn a_search_has_its_tables_before_it_first_asks_whether_to_stop() {
    let (tables, asked) = (Tables::default(), AtomicU64::new(0));
    let cube = after("Rw U Fw' D2 Lw B Uw2 R' Bw L Dw' F Rw2 U' Lw' B2 Uw F' Rw D", Size::try_from(4).unwrap());
    let stop = |_| {
        assert!(tables.has(Recipe::SMALL) && tables.has(Recipe::Reduction(Plan::Four(Scale::Small))));
        asked.fetch_add(1, Relaxed);
        true
    };
    length(&cube, solve_shorter(&cube, &tables, &stop, &|_| {}));
    assert!(asked.into_inner() > 0);
}

#[test]
fn more_effort_gives_shorter_solutions() {
    let cubes: Vec<Cube> = (0..4).map(|seed| mixed(Size::try_from(4).unwrap(), seed)).collect();
    let total = |most_nodes: u64| -> usize {
        let within = |cube| {
            let nodes = AtomicU64::new(0);
            let stop = |fresh| nodes.fetch_add(fresh, Relaxed) >= most_nodes;
            length(cube, solve_shorter(cube, &TABLES, &stop, &|_| {}))
        };
        cubes.iter().map(within).sum()
    };
    assert!(total(0) > total(500_000) && total(500_000) > total(10_000_000));
}

#[test]
fn a_cube_near_to_solved_gets_a_short_answer_and_needs_no_table() {
    for size in large_sizes() {
        for (text, most) in [
            ("x y", 0),
            ("Dw'", 1),
            ("2R", 2),
            ("Rw U2 Fw' L Dw2 B'", 6),
            ("R U R' U' F2 D L B2 U' R2 F D2 L' B U F2 R D'", 20),
        ] {
            let cube = after(text, size);
            assert!(usual(&cube) <= most, "{text} on {size}");
            assert!(wanted_table(&cube, &TABLES).is_none());
        }
        assert!(solve(&after("Rw U", size), &TABLES, usize::MAX, &|_| false).unwrap().is_optimal());
        assert!(wanted_table(&mixed(size, 0), &TABLES).is_some());
    }
}

#[test]
fn an_even_cube_that_only_looks_reduced_is_solved() {
    let (flipped, swapped) = ("2R2 B2 U2 2L U2 2R' U2 2R U2 F2 2R F2 2L' B2 2R2", "2R2 U2 2R2 Uw2 2R2 Uw2");
    for text in [flipped, swapped] {
        let cube = after(&format!("{text} R U F' L2 D B"), Size::try_from(4).unwrap());
        assert!(finish::reduced(&cube).is_none() && usual(&cube) > 0);
    }
}

#[test]
fn each_size_keeps_to_its_memory() {
    let bytes = |plans: &[Plan]| plans.iter().map(|plan| plan.bytes()).sum::<usize>();
    let (four, five) = (Plan::Four(Scale::Small), Plan::Five(Scale::Small));
    assert!(bytes(&[four, five, Plan::Six, Plan::Seven]) + Recipe::SMALL.bytes() <= 64_000_000);
    assert!(bytes(&[Plan::Four(Scale::Large)]) + Recipe::SMALL.bytes() <= 500_000_000);
    assert!(bytes(&[four, Plan::Five(Scale::Large), Plan::Six, Plan::Seven]) + Recipe::SMALL.bytes() <= 500_000_000);
}

#[test]
fn a_table_is_the_same_on_any_number_of_threads_and_can_be_stopped() {
    let plan = Plan::Four(Scale::Small);
    let built = |stop| {
        let mut bytes = vec![0; plan.bytes()];
        Recipe::Reduction(plan).build(&mut bytes, Building { threads: 3, stop }).map(|()| bytes)
    };
    assert!(built(&|_| false).unwrap() == TABLES.of_plan(plan));
    assert!(built(&|_| true).is_err());
}

#[test]
fn a_perimeter_holds_the_distances_of_a_plain_breadth_first_search() {
    let phase = Plan::Four(Scale::Large).phases().last().unwrap();
    let (mut table, turns) = (vec![0; 1 << 20], phase.turns.len());
    perimeter::build(&phase.coordinates, turns, &phase.goals(), &mut table, &|_| false).unwrap();
    let perimeter = Perimeter::of(&table).unwrap();
    let (mut shell, mut seen) = (phase.goals(), std::collections::HashSet::new());
    for distance in 0..5 {
        shell.retain(|values| seen.insert(values.clone()));
        let found = |values: &&Vec<u64>| perimeter.distance(key_of(values.iter().copied())) == Some(distance);
        assert_eq!(shell.iter().filter(found).count(), shell.len());
        assert!(perimeter.confirms(&phase.coordinates, turns, shell[0].clone(), distance));
        let turned = |values: &[u64], turn| {
            phase.coordinates.iter().zip(values).map(|(it, &value)| it.turned(value, turn)).collect()
        };
        shell = shell.iter().flat_map(|values| (0..turns).map(move |turn| turned(values, turn))).collect();
    }
}
