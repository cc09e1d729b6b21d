//! Whole games under each set of rules.

use std::collections::HashSet;

use proptest::prelude::*;
use rand::seq::IteratorRandom;

use super::*;
use crate::testing::{damaged_among, property_config, random_position, rng};

fn read(text: &str) -> String {
    text.parse::<Position>().map_or_else(|error| error.to_string(), |position| position.to_string())
}

/// X wins, O wins and draws among all the games from a position.
fn count_games(position: &Position, tally: &mut [u32; 3]) {
    match position.outcome() {
        Some(outcome) => tally[outcome.winner().map_or(2, |side| side as usize)] += 1,
        None => position.legal_moves().for_each(|cell| count_games(&position.after(cell), tally)),
    }
}

/// The first figures are well known. The rest were counted in OpenSpiel: `gomoku` with `anti`, and `connect_four`
/// alone and inside `misere`.
#[test]
fn the_flat_board_has_its_known_games_under_each_rule() {
    for (start, expected) in [
        ("3x3", [131_184, 77_904, 46_080]),
        ("3x3 avoid-line", [77_904, 131_184, 46_080]),
        ("3x3 gravity", [616, 386, 308]),
        ("3x3 avoid-line gravity", [386, 616, 308]),
    ] {
        let mut tally = [0; 3];
        count_games(&start.parse().unwrap(), &mut tally);
        assert_eq!(tally, expected, "{start}");
    }
    // With no early end, a game is an order in which to fill three columns of three: 9! / 3!^3.
    let mut tally = [0; 3];
    count_games(&"3x3 most-lines gravity".parse().unwrap(), &mut tally);
    assert_eq!(tally.iter().sum::<u32>(), 1680);
}

#[test]
fn score_four_has_sixteen_moves_until_a_peg_is_full() {
    fn leaves(position: &Position, depth: u32) -> usize {
        match depth {
            1 => position.legal_moves().count(),
            _ => position.legal_moves().map(|cell| leaves(&position.after(cell), depth - 1)).sum(),
        }
    }
    let mut position: Position = "score-four".parse().unwrap();
    assert_eq!(leaves(&position, 3), 16 * 16 * 16);
    position.play_named(["c2", "c2"]).unwrap();
    assert_eq!(leaves(&position, 3), 16 * 16 * 16 - 1);
}

#[test]
fn pieces_pass_blocks_and_rest_on_those_that_are_low() {
    let mut position: Position = "4x4 gravity .... #... .... .#..".parse().unwrap();
    let moves = position.play_named(["a", "a", "a", "B"]).unwrap();
    assert_eq!(position.shape().cell_names(&moves), "a4 a3 a1 b3");
    assert_eq!(position.play_named(["a"]).unwrap_err().to_string(), "column a is full");
}

#[test]
fn a_cell_that_nothing_holds_up_completes_no_line_yet() {
    let mut position: Position = "3x3 gravity ... xx. oo.".parse().unwrap();
    assert_eq!((position.completing_cells(Side::X).count(), position.completing_cell(Side::X)), (0, None));
    position = "3x3 gravity ... xx. oxo o".parse().unwrap();
    assert_eq!(position.shape().cell_names(&Vec::from_iter(position.completing_cells(Side::X))), "b1 c2");
}

#[test]
fn every_spelling_of_the_rules_is_read() {
    let empty = format!("4x4x4 first-line gravity {} x", ["................"; 4].join("/"));
    for text in [
        "score-four",
        "SCORE-FOUR x",
        "ScoreFour",
        "4^3 gravity",
        "4x4x4 Gravity first-line",
        "4x4x4 first-line-gravity",
    ] {
        assert_eq!(read(text), empty, "{text}");
    }
    assert_eq!(read(&format!("gravity {}", "0".repeat(64))), empty);
    assert_eq!(read("score-four avoid-line"), empty.replace("first", "avoid"));
    for goal in ["avoid-line", "misere", "Misère"] {
        assert_eq!(read(&format!("3x3 {goal}")), "3x3 avoid-line ......... x");
    }
    assert!(Position::is_comment(&format!("# score-four {}", "0".repeat(64))));
}

#[test]
fn a_position_that_the_rules_cannot_give_is_refused_with_its_cell_or_line() {
    for (text, cause) in [
        ("3^4 gravity", "gravity needs a board of two or three dimensions, and 3x3x3x3 has 4"),
        ("2^4 gravity ...............x", "and 2x2x2x2 has 4"),
        ("3x3 gravity ... .x. ...", "the piece on b2 is floating: under gravity it would fall to b3"),
        ("3x3 gravity x.. #.. ...", "the piece on a1 is floating: under gravity it would fall to a3"),
        ("3x3 first-line gravty", "'gravty' cannot follow the goal"),
        ("3x3 first-line avoid-line", "'avoid-line' cannot follow the goal"),
        ("3x3 avoid-line xxx oo. oo.", "X has already lost with a1 b1 c1"),
        ("3x3 avoid-line xxx ooo ...", "both sides have a line"),
        ("4x4 gravity .... o... xooo xxxx", "X's last move cannot have completed a4 b4 c4 d4"),
        ("5x5 avoid-line xxxxx oooo. xxxxx oooo. o....", "X's last move cannot have completed a3 b3 c3 d3 e3"),
    ] {
        assert!(read(text).contains(cause), "{text}: {}", read(text));
    }
    // With equal counts, the line shows who moved last.
    assert_eq!(read("3x3 avoid-line xxx oo. o.."), "3x3 avoid-line xxxoo.o.. o");
}

#[test]
fn gravity_keeps_the_symmetries_that_leave_each_cell_at_its_height() {
    for (shape, count) in [("2x2", 2), ("4x4", 2), ("3^3", 8), ("4^3", 8), ("6^3", 8)] {
        let all: HashSet<Symmetry> = Placement::Gravity.symmetries(shape.parse().unwrap()).collect();
        assert_eq!(all.len(), count, "{shape}");
    }
}

proptest! {
    #![proptest_config(property_config())]

    #[test]
    fn every_position_of_a_game_is_read_back_and_mirrored(seed: u64, shape in "[2-4]\\^[23]", rules in 0..6usize, blocks in 0..3usize) {
        let (rng, shape, rules) = (&mut rng(seed), shape.parse().unwrap(), Rules::all().nth(rules).unwrap());
        let mut position = random_position(rng, shape, rules, blocks, 0);
        let map = rules.placement.symmetries(shape).take(16).choose(rng).unwrap();
        loop {
            prop_assert_eq!(&position.to_string().parse(), &Ok(position.clone()));
            let legal: Vec<Cell> = position.legal_moves().collect();
            prop_assert!(shape.cells().all(|cell| position.clone().play(cell).is_ok() == legal.contains(&cell)));
            let marks = map.iter().map(|&cell| position.mark(cell)).collect();
            let image = Position::under(shape, rules, marks, position.to_move()).unwrap();
            let mirrored: HashSet<Cell> = image.legal_moves().map(|cell| map[cell.index()]).collect();
            prop_assert_eq!((image.outcome(), mirrored), (position.outcome(), legal.iter().copied().collect()));
            let Some(cell) = legal.into_iter().choose(rng) else { break };
            position = position.after(cell);
        }
    }

    #[test]
    fn a_damaged_position_or_drawing_is_refused_or_read_back(text in damaged_among(&[
        "3x3x3 avoid-line gravity x.#....o./........./......... x",
        "score-four 1000000000000002/0000000000000000/0000000000000000/0000000000000000",
        "3^2 most-lines [[1, 0, 2], [0, 3, 0], [0, 0, 0]] o",
        "3x3x3, gravity\nLayer 1  Layer 2  Layer 3\n  a b c    a b c    a b c\n1 X . .  1 O . .  1 . . .\n\
         2 . # .  2 . . .  2 . . .\n3 . . .  3 . . .  3 . . .\nX to move",
        "avoid-line\nX 2 3\n4 O 6\n7 8 9",
    ])) {
        if let Ok(position) = Position::read_pasted(&text) {
            prop_assert!(position.doubt(&text).is_none_or(|doubt| doubt.contains(&position.to_string())));
            prop_assert!(position.legal_moves().all(|cell| position.clone().play(cell).is_ok()));
            prop_assert_eq!(position.to_string().parse(), Ok(position));
        }
    }
}
