//! Analysis against bare minimax, on seeded late positions.

use super::*;
use crate::board::{Goal, Position, Rules, Shape, Side};
use crate::engine::Value;
use crate::engine::tests::{Minimax, forcing_plies, full_games, late_positions};

fn analysed(position: &Position, nodes: u64) -> Analysis {
    Effort::new(&mut Solver::new(), Budget::nodes(nodes)).finish(Analysis::new(position))
}

/// Whether a side can win within this many moves of both, by trying every one.
fn wins_within(position: &Position, winner: Side, plies: u32) -> bool {
    let wins = |cell| wins_within(&position.after(cell), winner, plies - 1);
    match position.outcome() {
        Some(outcome) => outcome.winner() == Some(winner),
        None if plies == 0 => false,
        None if position.to_move() == winner => position.legal_moves().any(wins),
        None => position.legal_moves().all(wins),
    }
}

/// Under gravity and avoid-line.
fn newer_positions(free: usize, each: usize) -> Vec<Position> {
    let rules = Rules::all().filter(|rules| rules.placement.falls() || rules.shuns_lines());
    rules.flat_map(|rules| late_positions(rules, free, each)).collect()
}

#[test]
fn every_cell_gets_its_minimax_score_and_a_length_that_holds() {
    let (mut values, mut lengths) = ([0; 3], 0);
    let positions =
        [late_positions(Goal::FirstLine, 8, 20), late_positions(Goal::MostLines, 7, 10), newer_positions(7, 10)]
            .concat();
    for position in positions {
        let (analysis, mut minimax) = (analysed(&position, u64::MAX), Minimax::default());
        assert!(analysis.cells().map(|(cell, _)| cell).eq(position.legal_moves()));
        for (cell, worth) in analysis.cells() {
            let score = minimax.after(&position, cell);
            assert_eq!((worth.low, worth.high, worth.estimate()), (score, score, None), "{position} {cell:?}");
            values[(score.signum() + 1) as usize] += 1;
            if let Some(moves) = worth.within.filter(|_| position.shape().cell_count() <= 125) {
                let winner = if score > 0 { position.to_move() } else { !position.to_move() };
                let makes_the_line = (score > 0) != position.rules().shuns_lines();
                let plies = 2 * moves - 1 - u32::from(makes_the_line);
                assert!(wins_within(&position.after(cell), winner, plies), "{position} {cell:?} {worth}");
                lengths += usize::from(moves > 2);
            }
        }
        let score = minimax.score(&position);
        assert_eq!((analysis.worth().low, analysis.ranked()[0].1.low), (score, score), "{position}");
    }
    assert!(values.iter().all(|&count| count >= 50) && lengths >= 10, "{values:?} {lengths}");
}

#[test]
fn the_bounds_hold_after_every_step_and_only_proofs_read_as_proofs() {
    let mut estimates = 0;
    for position in
        [late_positions(Goal::FirstLine, 9, 5), late_positions(Goal::MostLines, 8, 5), newer_positions(7, 3)].concat()
    {
        let (mut analysis, mut minimax, mut solver) = (Analysis::new(&position), Minimax::default(), Solver::new());
        while !analysis.is_done() {
            analysis.step(&mut Effort::new(&mut solver, Budget::UNLIMITED));
            for (cell, worth) in analysis.cells() {
                assert!((worth.low..=worth.high).contains(&minimax.after(&position, cell)), "{position} {cell:?}");
                assert_eq!(worth.value().is_none(), worth.label().starts_with('~'));
                assert_eq!(worth.value().is_some(), worth.to_string().starts_with("proved"));
                estimates += usize::from(worth.estimate().is_some());
            }
        }
    }
    assert!(estimates > 100, "{estimates}");
}

#[test]
fn the_length_of_a_win_by_threats_is_exact() {
    let (mut solver, mut found) = (Solver::new(), 0);
    let effort = &mut Effort::new(&mut solver, Budget::UNLIMITED);
    for position in
        [late_positions(Goal::FirstLine, 10, 20), full_games(Shape::QUBIC, Rules::FIRST_LINE_GRAVITY, 36, 40)].concat()
    {
        let length = forcing_plies(&position).map(|plies| plies.div_ceil(2) as u32);
        for most in 0..6 {
            let moves = effort.win_by_threats(&position, most, u64::MAX).unwrap().map(|(moves, _)| moves);
            assert_eq!(moves, length.filter(|&length| length <= most), "{position} {most}");
        }
        found += usize::from(length > Some(1));
    }
    assert!(found >= 10, "{found}");
}

#[test]
fn a_small_budget_gives_every_cell_an_estimate_on_every_board_of_the_page() {
    for shape in ["4^3", "5^3", "6^3", "4^4", "4^3 most-lines", "6^3 most-lines", "3^4 most-lines", "4^4 most-lines"] {
        let mut position: Position = shape.parse().unwrap();
        [1, 7, 22].into_iter().for_each(|index| position.play(position.shape().cell(index).unwrap()).unwrap());
        let analysis = analysed(&position, 150_000);
        assert!(analysis.cells().all(|(_, worth)| worth.value().is_some() || worth.estimate().is_some()), "{shape}");
        assert_eq!(analysis.worth().value().is_some(), shape == "4^3", "only the opening table reaches {shape}");
    }
}

#[test]
fn every_first_and_second_move_of_qubic_is_proved_with_no_search() {
    let empty: Position = "4^3".parse().unwrap();
    for position in empty.legal_moves().map(|cell| empty.after(cell)).chain([empty.clone()]) {
        let (analysis, value) = (analysed(&position, 1), if position == empty { Value::Win } else { Value::Loss });
        assert!(analysis.is_done() && analysis.cells().all(|(_, worth)| worth.value() == Some(value)), "{position}");
    }
}

#[test]
fn the_small_cube_is_won_from_its_centre_within_four_moves() {
    let analysis = analysed(&"3x3x3".parse().unwrap(), u64::MAX);
    let (best, worth) = analysis.ranked()[0];
    assert_eq!((best.index(), worth.value(), worth.label().as_str()), (13, Some(Value::Win), "W4"));
    assert_eq!(analysis.worth().to_string(), "proved win within 4 moves");
}

#[test]
fn every_move_is_estimated_before_any_search() {
    for (start, moves) in [("4^4 most-lines", "1.1a1 1.1b1 2.3b2"), ("6x6x6", "1b1 2c4"), ("3x3", "a1")] {
        let mut position: Position = start.parse().unwrap();
        position.play_named(moves.split(' ')).unwrap();
        let analysis = Analysis::estimated(&position);
        let estimated = analysis.cells().filter(|(_, worth)| worth.estimate().is_some());
        assert_eq!(estimated.count(), position.free_cells().count(), "{start}");
    }
}

#[test]
fn under_avoid_line_a_length_counts_the_losers_moves() {
    let labels =
        |text: &str| Vec::from_iter(analysed(&text.parse().unwrap(), u64::MAX).cells().map(|(_, it)| it.label()));
    assert_eq!(labels("3x3 avoid-line xx. oo. xo. x"), ["L1", "L2", "D"]);
}

#[test]
fn a_worth_of_which_nothing_is_known_says_so_once() {
    let unknown = Worth { rules: Rules::FIRST_LINE, low: -1, high: 1, within: None, guess: None };
    assert_eq!(unknown.to_string(), "unknown");
    assert_eq!(Worth { guess: Some(0.0), ..unknown }.to_string(), "estimate 50%, not proved");
}
