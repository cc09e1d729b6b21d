//! The search and each of its pruning rules, against bare minimax on seeded late positions.

use std::collections::HashMap;

use rand::RngExt;
use rand::seq::index::sample;

use super::{Minimax, late_positions};
use crate::board::{Cell, Goal, Position, Shape};
use crate::engine::first_line::chains::Chains;
use crate::engine::first_line::hold::Hold;
use crate::engine::first_line::siege::Siege;
use crate::engine::most_lines::prospects::{LINE, Prospects, mirror_holds, slack};
use crate::engine::search::bits::{Bits, Set};
use crate::engine::search::budget::Account;
use crate::engine::search::grid::{Grid, Settled};
use crate::engine::search::transposition::TranspositionTable;
use crate::engine::search::width::{Narrow, Width, with_width};
use crate::engine::{Bot, Budget, Solver, Value};
use crate::testing::rng;

fn sign(value: Option<Value>) -> i32 {
    [(Value::Win, 1), (Value::Draw, 0), (Value::Loss, -1)].into_iter().find(|it| Some(it.0) == value).unwrap().1
}

/// How often each rule had something to say, so that the test cannot pass by never applying one.
#[derive(Debug, Default)]
struct Uses {
    chains: usize,
    skipped_defences: usize,
    sifted: usize,
    dominated: usize,
    holds: usize,
    settled: usize,
    mirrors: usize,
}

fn check_first_line_rules<W: Width>(position: &Position, minimax: &mut Minimax, uses: &mut Uses) {
    let (grid, account) = (Grid::<W>::of(position.shape()), Account::new(Budget::UNLIMITED, position.shape()));
    let (state, score, meter) = (grid.state(position), minimax.score(position), &mut account.meter(u64::MAX));
    let (table, mut chains) = (TranspositionTable::new::<W::Cells>(), Chains::new(grid));

    let kept = grid.undominated(&state);
    if !kept.is_empty() {
        assert_eq!(kept.iter().map(|cell| minimax.after(position, Cell::new(cell))).max(), Some(score), "{position}");
        uses.dominated += (state.free - kept).count() as usize;
    }
    if Hold::new(grid, &table).holds(Siege::of(&state), u64::MAX, meter) {
        assert!(score <= 0, "{position}");
        uses.holds += 1;
    }
    if let Settled::Over { mover_wins } = grid.settle(state) {
        assert_eq!(score, if mover_wins { 1 } else { -1 }, "{position}");
        uses.settled += 1;
    }
    if state.mover.needing(1).is_empty() && chains.wins(&state, meter) {
        assert_eq!(minimax.after(position, Cell::new(chains.moves().next().unwrap())), 1, "{position}");
        uses.chains += 1;
    }
    if (state.mover.needing(1) | state.waiter.needing(1)).is_empty() && chains.wins(&state.passed(), meter) {
        for cell in (state.free - chains.defences(&state.passed())).iter() {
            assert_eq!(minimax.after(position, Cell::new(cell)), -1, "{position} {cell}");
            uses.skipped_defences += 1;
        }
        let survivors = chains.sift(&state.passed(), state.free, meter);
        for cell in (state.free - survivors).iter() {
            assert_eq!(minimax.after(position, Cell::new(cell)), -1, "{position} {cell}");
            uses.sifted += 1;
        }
    }
}

#[test]
fn first_line_values_moves_and_pruning_rules_agree_with_minimax() {
    let (mut uses, mut values) = (Uses::default(), [0; 3]);
    // Few random positions are lost, so each is followed by the one after its best move.
    let with_sequel = |position: Position| {
        let best = Solver::new().solve(&position, Budget::UNLIMITED).best.unwrap();
        [position.after(best), position].into_iter().filter(|position| position.outcome().is_none())
    };
    for position in late_positions(Goal::FirstLine, 10, 50).into_iter().flat_map(with_sequel) {
        let (mut minimax, solution) = (Minimax::default(), Solver::new().solve(&position, Budget::UNLIMITED));
        let score = minimax.score(&position);
        assert_eq!(
            (sign(solution.value), minimax.after(&position, solution.best.unwrap())),
            (score, score),
            "{position}"
        );
        let chosen = Bot::STRONGEST.choose(&position, 0, Budget::nodes(100_000)).unwrap();
        assert_eq!(minimax.after(&position, chosen), score, "{position}");
        if score != 0 {
            assert_eq!(Solver::new().prove(&position, Budget::UNLIMITED).unwrap().verify(), Ok(()), "{position}");
        }
        values[(score + 1) as usize] += 1;
        with_width!(position.shape(), W => check_first_line_rules::<W>(&position, &mut minimax, &mut uses));
    }
    let Uses { chains, skipped_defences, sifted, dominated, holds, settled, .. } = uses;
    let counts = [chains, skipped_defences, sifted, dominated, holds, settled];
    assert!(values.into_iter().chain(counts).all(|count| count >= 5), "{values:?} {uses:?}");
}

fn check_most_lines_rules<W: Width>(position: &Position, to_come: i32, uses: &mut Uses) {
    let grid = Grid::<W>::of(position.shape());
    let state = grid.state(position);
    let (prospects, free) = (Prospects::of(grid, &state), state.free.count());
    let heaviest = state.free.iter().map(|cell| prospects.weight(grid.through(cell))).max().unwrap();
    let floor = prospects.balance - slack(&state.mover, &state.waiter, free / 2);
    let ceiling = prospects.balance + heaviest + slack(&state.waiter, &state.mover, (free - 1) / 2);
    assert!((floor..=ceiling).contains(&(to_come * LINE)), "{position}");
    assert!(!mirror_holds(grid, &state.waiter, &state.mover, state.free, to_come - 1), "{position}");
    assert!(!mirror_holds(grid, &state.mover, &state.waiter, state.free, -to_come - 1), "{position}");
    uses.mirrors += usize::from(mirror_holds(grid, &state.waiter, &state.mover, state.free, to_come));
}

#[test]
fn most_lines_margins_moves_and_bounds_agree_with_minimax() {
    let mut uses = Uses::default();
    for position in late_positions(Goal::MostLines, 8, 40) {
        let (mut minimax, solution) = (Minimax::default(), Solver::new().solve(&position, Budget::UNLIMITED));
        let score = minimax.score(&position);
        assert_eq!((solution.margin, sign(solution.value)), (Some(score), score.signum()), "{position}");
        let chosen = Bot::STRONGEST.choose(&position, 0, Budget::nodes(1_000_000)).unwrap();
        assert_eq!(
            [solution.best.unwrap(), chosen].map(|cell| minimax.after(&position, cell)),
            [score; 2],
            "{position}"
        );
        with_width!(position.shape(), W => check_most_lines_rules::<W>(&position, score - position.lead(), &mut uses));
    }
    assert!(uses.mirrors >= 10, "{uses:?}");
}

/// Whether the attacker, to move, completes one of these lines against a defender who only blocks.
fn maker_wins(lines: &[u64], known: &mut HashMap<Vec<u64>, bool>) -> bool {
    if let Some(&wins) = known.get(lines) {
        return wins;
    }
    let cells = |lines: &[u64]| {
        let all = lines.iter().fold(0, |all, line| all | line);
        (0..64).map(|cell| 1u64 << cell).filter(move |cell| all & cell != 0)
    };
    let wins = cells(lines).any(|taken| {
        let lines: Vec<u64> = lines.iter().map(|line| line & !taken).collect();
        let unblocked = |block: u64| lines.iter().copied().filter(|line| line & block == 0).collect::<Vec<_>>();
        lines.contains(&0) || cells(&lines).all(|block| maker_wins(&unblocked(block), known))
    });
    known.insert(lines.to_vec(), wins);
    wins
}

/// Dense tangles of lines, in which a hold takes search and its zones matter.
#[test]
fn a_hold_is_never_claimed_where_the_attacker_wins() {
    let (rng, mut searched, mut lost) = (&mut rng(5), 0, 0);
    for shape in ["4x4", "5x5", "3^3"].repeat(150) {
        let shape: Shape = shape.parse().unwrap();
        let (grid, account) = (Grid::<Narrow>::of(shape), Account::new(Budget::UNLIMITED, shape));
        // Cells of the first layers are free or the attacker's, and lines that would be too near are dropped.
        let free: Bits<1> = sample(rng, shape.cell_count().min(25), 12).into_iter().collect();
        let open = |line: usize| grid.line(line) & free;
        let lines: Bits<2> = (0..shape.lines().len())
            .filter(|&line| open(line).count() >= 2 + u32::from(rng.random_ratio(1, 2)))
            .collect();
        let siege = Siege { lines, cells: free };
        let wins = maker_wins(&lines.iter().map(|line| open(line).words()[0]).collect::<Vec<_>>(), &mut HashMap::new());
        let mut meter = account.meter(u64::MAX);
        let holds = Hold::new(grid, &TranspositionTable::new::<Bits<1>>()).holds(siege, u64::MAX, &mut meter);
        assert!(!(holds && wins), "{shape} {lines:?} {free:?}");
        searched += usize::from(holds && meter.nodes() > 4);
        lost += usize::from(wins);
    }
    assert!(searched >= 20 && lost >= 20, "{searched} {lost}");
}
