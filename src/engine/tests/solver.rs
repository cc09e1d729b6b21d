//! The solver on known positions, with each kind of table, budget and processor.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::forcing_plies;
use crate::board::{Goal, Mark, Placement, Position, Shape, Side};
use crate::engine::search::cpu::PORTABLE_ONLY;
use crate::engine::search::grid::Grid;
use crate::engine::search::keys::{Keys, Topic};
use crate::engine::search::width::Narrow;
use crate::engine::{Bot, Budget, Solution, Solver, Value, WORKLOAD};
use crate::testing::{random_position, rng};

#[test]
fn the_shortest_win_by_threats_agrees_with_trying_every_order() {
    let (rng, mut long) = (&mut rng(3), 0);
    for (shape, pieces) in [("4^3", 10), ("4^3", 14), ("4^3", 18), ("3^3", 3), ("5^3", 34)].repeat(80) {
        let position = random_position(rng, shape.parse().unwrap(), Goal::FirstLine, 2, pieces);
        let plies = Solver::new().solve(&position, Budget::nodes(20_000)).forcing_plies;
        assert_eq!(plies, forcing_plies(&position), "{position}");
        long += usize::from(plies >= Some(9));
    }
    assert!(long >= 20, "{long}");
}

#[test]
fn images_share_a_key_and_so_do_positions_with_the_same_live_lines() {
    let grid = Grid::<Narrow>::of(Shape::QUBIC);
    let mut keys = Keys::new(grid);
    let mut key = |position: &Position| keys.key(&grid.state(position), Topic::MoverWins).0;
    let position = random_position(&mut rng(1), Shape::QUBIC, Goal::FirstLine, 1, 7);
    for symmetry in Placement::Anywhere.symmetries(Shape::QUBIC) {
        let marks = symmetry.iter().map(|&cell| position.mark(cell)).collect();
        assert_eq!(key(&Position::from_marks(Shape::QUBIC, Goal::FirstLine, marks, Side::O).unwrap()), key(&position));
    }
    let late = |start: &str| format!("{start}/{}/{}", "#".repeat(32), ".".repeat(16)).parse::<Position>().unwrap();
    assert_eq!(key(&late("xo##############")), key(&late("ox##############")));
    assert_ne!(key(&late("xo##############")), key(&late("xo#############.")));
}

pub(super) fn solved(position: &str) -> Solution {
    Solver::new().solve(&position.parse().unwrap(), Budget::UNLIMITED)
}

#[test]
fn empty_boards_have_their_known_values() {
    for (shape, value) in [
        ("2x2", Value::Win),
        ("3x3", Value::Draw),
        ("4x4", Value::Draw),
        ("5x5", Value::Draw),
        ("3^3", Value::Win),
        ("3^4", Value::Win),
    ] {
        assert_eq!(solved(shape).value, Some(value), "{shape}");
    }
    assert_eq!(solved("3^3 most-lines").margin, Some(0));
}

/// Each row is a position, then its value, margin or forcing plies as an independent solver found it.
#[test]
fn labelled_positions_are_solved_alike_by_two_threads_and_by_a_small_table() {
    let tables = [
        include_str!("../../../tests/data/qubic-values.tsv"),
        include_str!("../../../tests/data/qubic-forcing.tsv"),
        include_str!("../../../tests/data/small-values.tsv"),
        include_str!("../../../tests/data/variant-values.tsv"),
    ];
    for row in tables.into_iter().flat_map(str::lines) {
        let (position, expected) = row.split_once('\t').unwrap();
        for mut solver in [Solver::new().threads(2), Solver::new().memory(200_000)] {
            let solution = solver.solve(&position.parse().unwrap(), Budget::UNLIMITED);
            let found = match expected.parse::<i32>() {
                Ok(_) => solution.margin.or(solution.forcing_plies.map(|plies| plies as i32)).map(|it| it.to_string()),
                Err(_) => solution.value.map(|value| value.to_string()),
            };
            assert_eq!(found.as_deref(), Some(expected), "{position}");
        }
    }
}

#[test]
fn a_budget_that_runs_out_gives_no_value_on_any_shape() {
    for (shape, goal) in
        [("4^3", Goal::FirstLine), ("5^3", Goal::FirstLine), ("8^4", Goal::FirstLine), ("6^4", Goal::MostLines)]
    {
        let position = random_position(&mut rng(2), shape.parse().unwrap(), goal, 0, 2 + 6 * goal as usize);
        let solution = Solver::new().solve(&position, Budget::nodes(3000));
        assert_eq!((solution.value, solution.best), (None, None), "{shape}");
        assert!(solution.nodes < 10_000, "{shape}: {}", solution.nodes);
        for bot in Bot::all() {
            assert_eq!(position.mark(bot.choose(&position, 1, Budget::nodes(300)).unwrap()), Mark::Free);
        }
    }
}

#[test]
fn the_count_that_a_budget_is_told_runs_on_while_a_proof_is_written() {
    let latest = AtomicU64::new(0);
    let has_fallen = |nodes| latest.swap(nodes, Relaxed) > nodes;
    let proof = Solver::new().prove(&"3^3".parse().unwrap(), Budget::UNLIMITED.stop_when(&has_fallen));
    assert_eq!(proof.map(|proof| proof.winner()), Ok(Side::X));
}

#[test]
fn the_portable_path_searches_exactly_the_same_nodes() {
    let solve_all = || WORKLOAD[1..5].iter().map(|(_, position)| solved(position)).collect::<Vec<_>>();
    let tuned = solve_all();
    PORTABLE_ONLY.set(true);
    assert_eq!(solve_all(), tuned);
}

/// The empty 4^4 is fifteen such positions. Without the shortlist this one takes about twice the nodes.
#[test]
fn an_opening_of_4_to_the_4_is_won_quickly_and_its_proof_verifies() {
    let empty: Position = "4^4".parse().unwrap();
    let position = empty.after_all(&["1.1a1", "1.1d1"].map(|name| empty.shape().parse_cell(name).unwrap()));
    let mut solver = Solver::new();
    assert_eq!(solver.solve(&position, Budget::nodes(650_000)).value, Some(Value::Win));
    solver.prove(&position, Budget::UNLIMITED).unwrap().verify().unwrap();
}
