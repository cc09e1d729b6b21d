//! The searches for gravity and avoid-line, and each of their pruning rules, against bare minimax.

use super::solver::solved;
use super::{Minimax, forcing_plies, full_games, late_positions};
use crate::board::{Cell, Goal, Position, Rules, Shape};
use crate::engine::search::bits::Set;
use crate::engine::search::budget::Account;
use crate::engine::search::cpu::PORTABLE_ONLY;
use crate::engine::search::width::{Narrow, Width, with_width};
use crate::engine::zugzwang::chains::quick_win;
use crate::engine::zugzwang::follow_up;
use crate::engine::zugzwang::game::{Board, Game};
use crate::engine::zugzwang::outlook::Outlook;
use crate::engine::{Budget, Solver, Value, fit_network};

/// With blocks on ten shapes, and without on three.
fn positions(rules: Rules, free: usize) -> Vec<Position> {
    let whole = |shape: &str| full_games(shape.parse().unwrap(), rules, free, 8);
    let cube = if rules.is_race() { "4^3" } else { "3^3" };
    [late_positions(rules, free, 20), late_positions(rules, free - 1, 10), whole("4x4"), whole("5x5"), whole(cube)]
        .concat()
}

/// How often each rule had something to say, so that the test cannot pass by never applying one.
#[derive(Debug, Default)]
struct Uses {
    unsafe_moves: usize,
    chains: usize,
    follow_up_wins: usize,
    follow_up_holds: usize,
    ceilings: usize,
    twins: usize,
}

fn check_rules<W: Width>(position: &Position, minimax: &mut Minimax, uses: &mut Uses) {
    let (game, score) = (Game::<W>::of(position), minimax.score(position) - position.lead());
    let board = game.board(position);
    let mut after = |cell| minimax.after(position, Cell::new(cell)) - position.lead();
    assert!(board.legal.iter().map(Cell::new).eq(position.legal_moves()), "{position}");
    for cell in (board.legal - board.mover_completes).iter() {
        let sets = |board: Board<W>| (board.legal, board.mover_completes, board.waiter_completes, board.key());
        assert_eq!(sets(game.play(&board, cell)), sets(game.board(&position.after(Cell::new(cell)))), "{position}");
    }
    if !game.rules.is_race() {
        let (outlook, mut moves) = (Outlook::new(&game, &board), Vec::new());
        let [low, high] = outlook.bounds();
        assert!((low..=high).contains(&score), "{position}");
        outlook.list_moves(&mut moves);
        assert_eq!(moves.iter().map(|&(_, cell)| after(cell)).max().unwrap_or(-1), score, "{position}");
        uses.ceilings += usize::from(high == score && high < board.state.mover.live.count().min(1) as i32);
        uses.twins += usize::from(moves.len() < (board.legal - board.mover_completes).count() as usize);
    } else if !board.mover_completes.meets(board.legal) {
        for cell in (board.legal - game.safe_moves(&board)).iter() {
            assert_eq!(after(cell), -1, "{position} {cell}");
            uses.unsafe_moves += 1;
        }
        let account = Account::new(Budget::UNLIMITED, position.shape());
        if let Some(cell) = quick_win(&game, &board, &mut account.meter(u64::MAX)) {
            assert_eq!(after(cell), 1, "{position}");
            uses.chains += 1;
        }
        if !board.waiter_completes.meets(board.legal) {
            let ceiling = follow_up::ceiling(&game, &board);
            assert!(score <= ceiling, "{position}");
            uses.follow_up_wins += usize::from(ceiling < 0);
            uses.follow_up_holds += usize::from(ceiling == 0 && !board.state.mover.live.is_empty());
        }
    }
}

fn check_all(rules: Rules, free: usize) -> Uses {
    let (mut uses, mut values) = (Uses::default(), [0; 3]);
    for start in positions(rules, free) {
        let (mut minimax, mut position, mut solver) = (Minimax::default(), start, Solver::new());
        // Each is followed by those of perfect play, which have more losses and more quiet ends.
        while position.outcome().is_none() {
            let (solution, score) = (solver.solve(&position, Budget::UNLIMITED), minimax.score(&position));
            let margin = (!rules.ends_at_a_line()).then_some(score);
            assert_eq!((solution.value, solution.margin), (Some(Value::of_margin(score)), margin), "{position}");
            assert_eq!(minimax.after(&position, solution.best.unwrap()), score, "{position}");
            with_width!(position.shape(), W => check_rules::<W>(&position, &mut minimax, &mut uses));
            values[(score.signum() + 1) as usize] += 1;
            position = position.after(solution.best.unwrap());
        }
    }
    assert!(values.iter().all(|&count| count >= 30), "{values:?}");
    uses
}

#[test]
fn first_line_with_gravity_agrees_with_minimax() {
    let uses = check_all(Rules::FIRST_LINE_GRAVITY, 11);
    let counts = [uses.unsafe_moves, uses.chains, uses.follow_up_wins, uses.follow_up_holds];
    assert!(counts.iter().all(|&count| count >= 10), "{uses:?}");
}

#[test]
fn avoid_line_agrees_with_minimax() {
    for rules in [Rules::AVOID_LINE, Rules::with_gravity(Goal::AvoidLine)] {
        let uses = check_all(rules, 8);
        assert!(uses.ceilings >= 10 && uses.twins >= 10, "{uses:?}");
    }
}

#[test]
fn most_lines_with_gravity_agrees_with_minimax() {
    let uses = check_all(Rules::with_gravity(Goal::MostLines), 8);
    assert!(uses.ceilings >= 10 && uses.twins >= 10, "{uses:?}");
}

/// A smaller position is no `Position`, so it is played out on the search's own board, which the tests above check.
fn bare_score(game: &Game<Narrow>, board: &Board<Narrow>) -> i32 {
    if board.mover_completes.meets(board.legal) {
        return 1;
    }
    board.legal.iter().map(|cell| -bare_score(game, &game.play(board, cell))).max().unwrap_or(0)
}

#[test]
fn no_concession_leaves_the_mover_worse_off() {
    let (mut refuted, mut drawn) = (0, 0);
    let games = [("4^3", 8), ("4^3", 9), ("5x5", 8), ("5x5", 9)];
    let whole = games.map(|(shape, free)| full_games(shape.parse().unwrap(), Rules::FIRST_LINE_GRAVITY, free, 25));
    for position in [whole.concat(), late_positions(Rules::FIRST_LINE_GRAVITY, 9, 20)].concat() {
        if position.shape().cell_count() > 64 {
            continue;
        }
        let (game, score) = (Game::<Narrow>::of(&position), Minimax::default().score(&position));
        let (board, free) = (game.board(&position), game.board(&position).state.free);
        let tops = free - game.below(free);
        let lower = |upper: usize| Some([(game.below(Set::only(upper)) - board.mover_completes).first()?, upper]);
        let lasts = tops & (board.legal - board.mover_completes);
        let level = lasts
            .iter()
            .flat_map(|one| lasts.iter().take_while(move |&other| other < one).map(move |other| [one, other]));
        for pair in (tops - board.legal).iter().filter_map(lower).chain(level) {
            match bare_score(&game, &game.concede(&board, pair)) {
                -1 => refuted += usize::from(score == -1 || panic!("{position} {pair:?}")),
                0 if game.keeps_draws(&board, pair) => {
                    drawn += usize::from(score <= 0 || panic!("{position} {pair:?}"))
                }
                _ => {}
            }
        }
    }
    assert!(refuted >= 20 && drawn >= 20, "{refuted} {drawn}");
}

#[test]
fn the_shortest_win_by_threats_agrees_with_trying_every_order() {
    let mut long = 0;
    for position in full_games(Shape::QUBIC, Rules::FIRST_LINE_GRAVITY, 40, 100) {
        let plies = Solver::new().solve(&position, Budget::nodes(20_000)).forcing_plies;
        assert_eq!(plies, forcing_plies(&position), "{position}");
        long += usize::from(plies >= Some(7));
    }
    assert!(long >= 10, "{long}");
}

#[test]
fn labelled_score_four_positions_are_solved_alike_by_two_threads_and_by_a_small_table() {
    for (at, row) in include_str!("../../../tests/data/score-four-values.tsv").lines().enumerate() {
        let (position, expected) = row.split_once('\t').unwrap();
        let mut solver = if at % 2 == 0 { Solver::new().threads(2) } else { Solver::new().memory(2 << 20) };
        let value = solver.solve(&position.parse().unwrap(), Budget::UNLIMITED).value;
        assert_eq!(value.unwrap().to_string(), expected, "{position}");
    }
}

#[test]
fn empty_boards_have_their_known_values() {
    for (position, value) in [
        ("3x3 avoid-line", Value::Draw),
        ("4x4 first-line gravity", Value::Draw),
        ("3^3 first-line gravity", Value::Win),
        ("3^3 avoid-line", Value::Win),
    ] {
        assert_eq!(solved(position).value, Some(value), "{position}");
    }
}

#[test]
fn a_budget_that_runs_out_gives_no_value_on_any_shape() {
    for text in
        ["score-four", "8^3 first-line gravity", "6^3 most-lines gravity", "5^3 avoid-line gravity", "5^5 avoid-line"]
    {
        let solution = Solver::new().solve(&text.parse().unwrap(), Budget::nodes(3000));
        assert_eq!((solution.value, solution.best), (None, None), "{text}");
        assert!(solution.nodes < 10_000, "{text}: {}", solution.nodes);
    }
}

#[test]
fn the_portable_path_searches_exactly_the_same_nodes() {
    let position = include_str!("../../../tests/data/score-four-values.tsv").split('\t').next().unwrap();
    let tuned = solved(position);
    PORTABLE_ONLY.set(true);
    assert_eq!(solved(position), tuned);
}

#[test]
fn a_fit_repeats() {
    let fitted = |seed| {
        let mut generations = Vec::new();
        fit_network(8000, seed, &mut |bytes| std::io::Write::write_all(&mut generations, bytes)).unwrap();
        generations
    };
    let network = fitted(1);
    assert!(network == fitted(1) && network != fitted(2));
}
