use std::collections::HashSet;

use rand::seq::IndexedRandom;

use super::census::{CENSUS, MOST_PIECES, Opening};
use super::draft::{Draft, NotATable};
use super::table::{Entry, HEADING, look_up};
use crate::board::{Goal, Position, Shape};
use crate::engine::{Budget, Solver, Value};
use crate::testing::{random_position, rng};

const BUILT_IN: &[u8] = include_bytes!("table.bin");

fn score(opening: Opening) -> i32 {
    Entry::read(BUILT_IN[HEADING.len() + CENSUS.place(opening)]).expect("the table is whole").score
}

#[test]
fn the_images_of_the_census_are_every_position_once() {
    let mut counts = [0; MOST_PIECES as usize + 1];
    for opening in &CENSUS.openings {
        let kept = CENSUS.maps.iter().filter(|map| opening.image(map) == *opening).count();
        assert_eq!(Opening::of(&opening.position()), Some(*opening));
        counts[opening.pieces as usize] += CENSUS.maps.len() / kept;
    }
    assert_eq!(counts, [1, 64, 64 * 63, 64 * 63 / 2 * 62, (64 * 63 / 2) * (62 * 61 / 2)]);
}

#[test]
fn the_table_is_whole_and_each_value_follows_from_its_childrens() {
    assert_eq!(Draft::read(BUILT_IN).unwrap().progress(), [CENSUS.openings.len(); 2]);
    for &opening in CENSUS.openings.iter().filter(|opening| opening.pieces < MOST_PIECES) {
        let known = look_up(&opening.position()).unwrap();
        assert_eq!(opening.free().map(|cell| -score(opening.after(cell))).max(), Some(known.score), "{opening:?}");
        assert!(known.moves.iter().all(|cell| -score(opening.after(cell.index())) == known.score), "{opening:?}");
    }
}

/// Each is seen under a random symmetry, and its move is proved too.
#[test]
fn a_sample_of_each_value_is_proved_afresh() {
    let rng = &mut rng(1);
    for (pieces, wanted, count) in [(4, 1, 30), (4, -1, 3), (4, 0, 1), (3, -1, 2), (3, 1, 1)] {
        let entries = CENSUS.openings.iter().zip(&BUILT_IN[HEADING.len()..]);
        let is_wanted = |(opening, byte): &(&Opening, &u8)| {
            opening.pieces == pieces && Entry::read(**byte).is_some_and(|entry| entry.score == wanted)
        };
        let all = Vec::from_iter(entries.filter(is_wanted).map(|(opening, _)| *opening));
        for _ in 0..count {
            let position = all.choose(rng).unwrap().image(CENSUS.maps.choose(rng).unwrap()).position();
            let (known, mut solver) = (look_up(&position).unwrap(), Solver::new());
            let mut value = |position: &Position| solver.solve(position, Budget::UNLIMITED).value;
            assert_eq!(value(&position.after(known.moves[0])), Some(Value::of_margin(-wanted)), "{position}");
            assert_eq!((known.score, value(&position)), (wanted, Some(Value::of_margin(wanted))), "{position}");
        }
    }
}

#[test]
fn it_agrees_with_an_independent_solver() {
    let rows = include_str!("../../../tests/data/qubic-values.tsv").lines().filter_map(|row| row.split_once('\t'));
    let compare = |(position, value): (&str, &str)| {
        let known = look_up(&position.parse().unwrap())?;
        assert_eq!(Value::of_margin(known.score).to_string(), value, "{position}");
        Some(())
    };
    assert!(rows.filter_map(compare).count() >= 10);
}

#[test]
fn it_serves_either_starter_and_no_other_game() {
    let score = |text: &str| look_up(&text.parse().unwrap()).map(|known| known.score);
    let board = |cells: &str, side| format!("4x4x4 {cells:.<64} {side}");
    assert_eq!([board("", "o"), board("o", "x"), board("x", "o")].map(|text| score(&text)), [1, -1, -1].map(Some));
    for text in [&board("#", "x"), &board("xoxox", "o"), "4x4x4 most-lines", "4x4x4 avoid-line", "score-four", "8x8"] {
        assert_eq!(score(text), None, "{text}");
    }
}

#[test]
fn a_solver_reads_it_only_when_told_to() {
    let position = random_position(&mut rng(2), Shape::QUBIC, Goal::FirstLine, 0, 3);
    let solve = |mut solver: Solver| solver.solve(&position, Budget::nodes(1000));
    let (with, without) = (solve(Solver::new().book(true)), solve(Solver::new()));
    assert_eq!((with.value.is_some(), with.best.is_some(), with.nodes, without.value), (true, true, 0, None));
}

#[test]
fn a_draft_goes_on_from_what_it_holds() {
    // The last openings are quick wins, and the first follow from their children.
    let (count, mut bytes) = (CENSUS.openings.len(), BUILT_IN.to_vec());
    let gaps: HashSet<usize> = (0..10).chain(count - 3..count).collect();
    gaps.iter().for_each(|place| bytes[HEADING.len() + place] = 0);
    let draft = Draft::read(&bytes).unwrap();
    draft.fill(2, 16 << 20, &|| true);
    assert!((count - gaps.len()..=count - 3).contains(&draft.progress()[0]));

    let draft = Draft::read(&draft.bytes()).unwrap();
    draft.fill(2, 16 << 20, &|| false);
    let scores = |bytes: &[u8]| Vec::from_iter(bytes[HEADING.len()..].iter().map(|&it| Entry::read(it).unwrap().score));
    assert_eq!(scores(&draft.bytes()), scores(BUILT_IN));
    assert_eq!(Draft::read(&[]).unwrap().progress(), [0, count]);
    for other in [&BUILT_IN[..100], &[b"qubik openings 2\n", &BUILT_IN[HEADING.len()..]].concat()] {
        assert_eq!(Draft::read(other).err(), Some(NotATable));
    }
}
