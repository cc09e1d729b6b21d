//! Level 8 keeps what a position is worth, and does not dawdle.

use crate::board::{Cell, Goal, Position, Shape};
use crate::engine::first_line::quickest::{MOST_EXACT, quickest_win};
use crate::engine::openings::table::look_up;
use crate::engine::search::budget::Account;
use crate::engine::search::grid::Grid;
use crate::engine::search::width::Narrow;
use crate::engine::{Bot, Budget, Player, Solver, Value};
use crate::testing::{random_position, rng};

/// Whether this move wins within so many of the mover's, by trying everything.
fn wins_within(position: &Position, cell: Cell, moves: u32) -> bool {
    let after = position.after(cell);
    if let Some(outcome) = after.outcome() {
        return outcome.winner().is_some();
    }
    let is_answered = |defence| {
        let next = after.after(defence);
        next.outcome().is_none()
            && (next.completing_cell(next.to_move()).is_some()
                || (moves > 2 && next.legal_moves().any(|cell| wins_within(&next, cell, moves - 1))))
    };
    moves > 1 && after.legal_moves().all(is_answered)
}

#[test]
fn it_takes_the_quickest_win_even_if_that_begins_quietly() {
    let (rng, mut quiet) = (&mut rng(1), 0);
    for (shape, blocks, pieces) in [("3^3", 9, 2), ("3^3", 10, 3), ("3^3", 12, 0)].repeat(20) {
        let position = random_position(rng, shape.parse().unwrap(), Goal::FirstLine, blocks, pieces);
        let can_win = |&moves: &u32| position.legal_moves().any(|cell| wins_within(&position, cell, moves));
        let (grid, account) = (Grid::<Narrow>::of(position.shape()), Account::new(Budget::UNLIMITED, position.shape()));
        let found = quickest_win(grid, &grid.state(&position), MOST_EXACT, &mut account.meter(u64::MAX));
        assert_eq!(found.map(|(moves, _)| moves), (1..=MOST_EXACT).find(can_win), "{position}");
        if let Some((moves, _)) = found {
            let cell = Bot::STRONGEST.choose(&position, 1, Budget::UNLIMITED).unwrap();
            assert!(wins_within(&position, cell, moves), "{position}");
            let by_threats = Solver::new().solve(&position, Budget::UNLIMITED).forcing_plies;
            quiet += usize::from(by_threats != Some(2 * moves as usize - 1));
        }
    }
    assert!(quiet >= 5, "{quiet}");
}

#[test]
fn it_keeps_the_value_of_an_opening_with_no_search() {
    let rng = &mut rng(2);
    for seed in 0..200 {
        let position = random_position(rng, Shape::QUBIC, Goal::FirstLine, 0, seed % 4);
        let cell = Bot::STRONGEST.choose(&position, seed as u64, Budget::nodes(0)).unwrap();
        assert_eq!(-look_up(&position.after(cell)).unwrap().score, look_up(&position).unwrap().score, "{position}");
    }
}

#[test]
fn it_keeps_the_second_players_win_when_the_table_ends_with_almost_no_budget() {
    let rng = &mut rng(3);
    let mut openings = std::iter::repeat_with(|| random_position(rng, Shape::QUBIC, Goal::FirstLine, 0, 3));
    let mut position = openings.find(|position| look_up(position).unwrap().score > 0).unwrap();
    let (mut strongest, defender) = (Player::new(Bot::STRONGEST), "level7".parse::<Bot>().unwrap());
    let (winner, mut budget) = (position.to_move(), Budget::UNLIMITED);
    while position.outcome().is_none() {
        let cell = match position.to_move() == winner {
            true => strongest.choose(&position, 1, std::mem::replace(&mut budget, Budget::nodes(5000))),
            false => defender.choose(&position, 1, Budget::UNLIMITED),
        };
        position.play(cell.unwrap()).unwrap();
    }
    assert_eq!(position.outcome().unwrap().winner(), Some(winner));
}

#[test]
fn it_keeps_hard_draws() {
    for row in include_str!("../../../tests/data/qubic-hard.txt").lines().skip(10).take(2) {
        let position: Position = row.parse().unwrap();
        let cell = Bot::STRONGEST.choose(&position, 1, Budget::nodes(2_000_000)).unwrap();
        assert_eq!(Solver::new().solve(&position.after(cell), Budget::UNLIMITED).value, Some(Value::Draw), "{row}");
    }
}

#[test]
fn it_keeps_each_win_and_draw_that_an_independent_solver_found() {
    for row in include_str!("../../../tests/data/qubic-values.tsv").lines() {
        let (position, value) = row.split_once('\t').unwrap();
        let left = match value {
            "win" => Value::Loss,
            "draw" => Value::Draw,
            _ => continue,
        };
        let position: Position = position.parse().unwrap();
        let cell = Bot::STRONGEST.choose(&position, 1, Budget::nodes(500_000)).unwrap();
        assert_eq!(Solver::new().solve(&position.after(cell), Budget::UNLIMITED).value, Some(left), "{position}");
    }
}
