//! Reads each lesson as a learner would, and holds every sentence to the cube that it is said of.

mod reader;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use reader::Reader;

use super::*;
use crate::cube::pieces::turn_of;
use crate::cube::{Face, Turn};

static TABLES: LazyLock<Tables> = LazyLock::new(Tables::default);

/// Held any way, and one in four in other colours. Some are only a few turns from solved.
fn cubes(size: Size, count: usize) -> impl Iterator<Item = Cube> {
    let (mut rng, ways) = (ChaCha8Rng::seed_from_u64(1), Vec::from_iter(Held::ways(size)));
    (0..count).map(move |number| {
        let length = if number % 10 == 9 { rng.random_range(1..5) } else { 80 };
        let turns: Vec<Turn> = (0..length).map(|_| turn_of(size, rng.random_range(0..18))).collect();
        let cube = Cube::solved(size).after(&ways[number % ways.len()]).after(&Algorithm(turns));
        let mut colours = Face::ALL;
        colours.swap(3, if number % 4 == 3 { number % 6 } else { 3 });
        cube.recoloured(|at| colours[cube.stickers()[at] as usize])
    })
}

/// Gives the mean of the turns that are not of the whole cube, and the algorithms that were named.
fn read_lessons(size: Size, syllabus: Syllabus, count: usize) -> (f64, BTreeSet<String>) {
    let (mut lengths, mut named) = (Vec::new(), BTreeSet::new());
    for (number, cube) in cubes(size, count).enumerate() {
        let stages = teach(&cube, syllabus).unwrap_or_else(|error| panic!("{cube}: {error}"));
        let mut reader = Reader::new(cube.clone());
        stages.iter().flat_map(|stage| &stage.steps).for_each(|step| reader.follow(step));
        assert!(reader.cube.is_solved(), "{cube}");
        named.append(&mut reader.algorithms);
        let turns = stages.iter().flat_map(|stage| stage.turns().0).filter(|turn| !turn.is_rotation());
        lengths.extend((number % 10 != 9).then_some(turns.count()));
    }
    (lengths.iter().sum::<usize>() as f64 / lengths.len() as f64, named)
}

#[test]
fn a_beginners_every_sentence_is_true_and_seven_algorithms_are_enough() {
    let (mean, named) = read_lessons(Size::THREE, Syllabus::Beginner, 2000);
    assert!(mean <= 125.0 && named.len() == 7, "{mean} turns, with {named:?}");
    assert_eq!(read_lessons(Size::TWO, Syllabus::Beginner, 1000).1.len(), 4);
}

#[test]
fn every_sentence_of_cfop_is_true_and_it_takes_no_more_than_sixty_turns() {
    let (mean, named) = read_lessons(Size::THREE, Syllabus::Cfop, 1000);
    assert!(mean <= 60.0 && named.len() == 78, "{mean} turns, with {} algorithms", named.len());
}

#[test]
fn each_algorithm_of_the_last_layer_is_taught_for_its_own_case_however_the_top_is_turned() {
    let turns = |text: &str| held::turns(text, Size::THREE);
    for (topic, stage) in [(Topic::Oll, 2), (Topic::Pll, 3)] {
        for (named, top) in topic.algorithms().iter().flat_map(|it| ["", "U", "U2", "U'"].map(|top| (it, top))) {
            let cube = Cube::solved(Size::THREE).after(&turns(&format!("z2 ({})' {top}", named.turns)));
            let stages = teach(&cube, Syllabus::Cfop).unwrap();
            assert!(stages[..stage].iter().all(|stage| stage.steps.is_empty()), "{} moves too much", named.name);
            assert_eq!(stages[stage].steps[0].title, format!("The {}", named.name));
            let mut reader = Reader::new(cube);
            stages.iter().flat_map(|stage| &stage.steps).for_each(|step| reader.follow(step));
        }
    }
}

#[test]
fn a_lesson_goes_on_from_anywhere_in_another_without_undoing_a_finished_stage() {
    for cube in cubes(Size::THREE, 20) {
        let mut now = cube.clone();
        for (done, stage) in teach(&cube, Syllabus::Beginner).unwrap().iter().enumerate() {
            for step in &stage.steps {
                let again = teach(&now, Syllabus::Beginner).unwrap();
                assert!(again[..done].iter().all(|stage| stage.steps.is_empty()), "{now}");
                now = step.parts.iter().fold(now, |cube, part| cube.after(&part.turns));
            }
        }
    }
}

#[test]
fn an_exercise_needs_its_stage_and_no_other() {
    for (syllabus, size) in Syllabus::ALL.into_iter().flat_map(|it| [(it, Size::TWO), (it, Size::THREE)]) {
        for &topic in syllabus.topics(size) {
            let fresh = |seed| Cube::solved(size).after(&exercise(size, topic, seed, &TABLES).unwrap());
            let cubes = [0, 1000, 2000, 3000].map(fresh);
            assert!(cubes.iter().any(|cube| *cube != cubes[0]), "{topic:?}");
            for cube in cubes {
                let needed = teach(&cube, syllabus).unwrap().into_iter().filter(|stage| !stage.steps.is_empty());
                assert_eq!(Vec::from_iter(needed.map(|stage| stage.topic)), [topic], "{cube}");
            }
        }
    }
}

#[test]
fn a_solved_cube_needs_no_step_however_it_is_held_and_a_large_one_has_no_lesson() {
    for size in [Size::TWO, Size::THREE] {
        for way in Held::ways(size) {
            let stages = teach(&Cube::solved(size).after(&way), Syllabus::Beginner).unwrap();
            assert!(stages.iter().all(|stage| stage.steps.is_empty()));
        }
    }
    let error = teach(&Cube::solved(4.try_into().unwrap()), Syllabus::Beginner).unwrap_err();
    assert_eq!(error.to_string(), "the beginner's method is for 2x2x2 and 3x3x3, not 4x4x4");
}
