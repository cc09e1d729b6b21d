use std::collections::HashMap;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::members::Members;
use crate::board::{Goal, Mark, Position, Rules, Shape, Side};
use crate::engine::proof::{Claim, verify};
use crate::engine::tests::{Minimax, full_games, late_positions};
use crate::engine::{Budget, Proof, ProofError, Solver};
use crate::testing::{random_position, rng};

fn certificate(position: &str) -> String {
    Solver::new().certify(&position.parse().unwrap(), Budget::UNLIMITED).unwrap().to_string()
}

fn can_win(minimax: &mut Minimax, position: &Position, side: Side) -> bool {
    minimax.score(position) == if side == position.to_move() { 1 } else { -1 }
}

/// Positions that bare minimax can solve, with the certificate of each side that cannot win them.
fn small_certificates() -> Vec<(Position, String)> {
    let flat = (0..40).map(|seed| random_position(&mut rng(seed), Shape::FLAT, Goal::FirstLine, 0, seed as usize % 4));
    let positions = late_positions(Goal::FirstLine, 9, 8).into_iter().filter(|it| it.shape().cell_count() <= 64);
    let certify = |position: Position| {
        let held = Side::BOTH.map(|side| Solver::new().certify_hold(&position, side, Budget::UNLIMITED).ok());
        held.into_iter().flatten().map(move |certificate| (position.clone(), certificate.to_string()))
    };
    flat.chain(positions).flat_map(certify).filter(|(_, text)| text.contains("step")).collect()
}

#[test]
fn a_side_has_a_certificate_exactly_when_it_cannot_win() {
    let over = ["3x3 xxx oo. ...", "3x3 xox xoo oxx"].map(|it| it.parse().unwrap());
    let games = full_games(Shape::QUBIC, Rules::FIRST_LINE, 9, 5);
    for position in late_positions(Goal::FirstLine, 8, 10).into_iter().chain(games).chain(over) {
        let (mut solver, mut minimax) = (Solver::new(), Minimax::default());
        for side in Side::BOTH {
            let held = solver.certify_hold(&position, side, Budget::UNLIMITED);
            let found = held.and_then(|certificate| verify(&certificate.to_string(), 1)).map(|it| it.claim);
            let is_held = !can_win(&mut minimax, &position, side);
            assert_eq!(
                found,
                if is_held { Ok(Claim::CannotWin(side)) } else { Err(ProofError::NotHeld) },
                "{position}"
            );
        }
        let verified = verify(&solver.certify(&position, Budget::UNLIMITED).unwrap().to_string(), 1).unwrap();
        let winner = Side::BOTH.into_iter().find(|&side| can_win(&mut minimax, &position, side));
        assert_eq!((verified.claim, verified.position), (winner.map_or(Claim::Draw, Claim::Wins), position));
    }
}

#[test]
fn the_later_hard_draws_have_certificates() {
    for board in include_str!("../../../../tests/data/qubic-hard.txt").lines().skip(15) {
        assert_eq!(verify(&certificate(board), 2).map(|it| it.claim), Ok(Claim::Draw), "{board}");
    }
}

#[test]
fn the_large_cubes_are_certified_draws() {
    let mut played: Position = "7^3".parse().unwrap();
    for name in ["4d4", "1a2", "2b2"] {
        played.play(played.shape().parse_cell(name).unwrap()).unwrap();
    }
    for position in ["8^3", "7^3", &played.to_string(), "6^3"] {
        assert_eq!(verify(&certificate(position), 2).map(|it| it.claim), Ok(Claim::Draw), "{position}");
    }
}

#[test]
fn a_draw_that_cannot_be_written_says_why() {
    let certify = |position: &str, budget| Solver::new().certify(&position.parse().unwrap(), budget).unwrap_err();
    assert_eq!(certify("3x3 avoid-line", Budget::UNLIMITED), ProofError::DrawHasNoProof);
    assert_eq!(certify("3x3 first-line gravity", Budget::UNLIMITED), ProofError::DrawHasNoProof);
    assert_eq!(certify("6^3", Budget::nodes(100_000)), ProofError::OutOfBudget);
    assert_eq!(Solver::new().prove(&"3x3".parse().unwrap(), Budget::UNLIMITED), Err(ProofError::Drawn));
    // A `Proof` has a winner, so a draw must not be read as one.
    assert!(certificate("3x3").parse::<Proof>().unwrap_err().to_string().contains("version 3"));
}

#[test]
fn a_certificate_is_refused_for_each_nearby_position_that_is_won() {
    let (rng, mut refused) = (&mut rng(1), 0);
    for (position, text) in small_certificates() {
        let (attacker, mut minimax) = (if text.contains("not X") { Side::X } else { Side::O }, Minimax::default());
        let cells: Vec<usize> =
            (0..position.marks().len()).filter(|&at| position.marks()[at] != Mark::Blocked).collect();
        for _ in 0..100 {
            let mut marks = position.marks().to_vec();
            let [one, other] = [0; 2].map(|_| *cells.choose(rng).unwrap());
            match rng.random_range(0..3) {
                0 => marks.swap(one, other),
                1 => marks[one] = *[Mark::Free, Mark::Blocked, Mark::Piece(attacker)].choose(rng).unwrap(),
                _ => {}
            }
            let to_move = *Side::BOTH.choose(rng).unwrap();
            let Ok(near) = Position::from_marks(position.shape(), Goal::FirstLine, marks, to_move) else { continue };
            if can_win(&mut minimax, &near, attacker) {
                assert!(verify(&text.replace(&position.to_string(), &near.to_string()), 1).is_err(), "{near}\n{text}");
                refused += 1;
            }
        }
    }
    assert!(refused > 100, "{refused}");
}

/// Whether the attacker wins the game of a step's line, by trying every move.
fn is_lost(shape: Shape, step: &str) -> bool {
    fn wins(
        lines: &[Vec<u64>; 2],
        free: u64,
        taken: [u64; 2],
        turn: usize,
        known: &mut HashMap<[u64; 2], bool>,
    ) -> bool {
        if let Some(side) = (0..2).find(|&side| lines[side].iter().any(|line| line & !taken[side] == 0)) {
            return side == 0;
        } else if let Some(&is_won) = known.get(&taken) {
            return is_won;
        }
        let mut results = (0..64).map(|cell| 1 << cell).filter(|cell| free & cell != 0).map(|cell| {
            let mut taken = taken;
            taken[turn] |= cell;
            wins(lines, free & !cell, taken, 1 - turn, known)
        });
        let is_won = free != 0 && if turn == 0 { results.any(|it| it) } else { results.all(|it| it) };
        known.insert(taken, is_won);
        is_won
    }
    let words: Vec<&str> = step.split_whitespace().collect();
    let zone: u64 = Members::read(words[2], shape.cell_count()).unwrap().iter().map(|cell| 1 << cell).sum();
    let lines = [3, 4].map(|at| {
        let set = words.get(at).and_then(|digits| Members::read(digits, shape.lines().len()));
        let cells = |line: usize| shape.lines()[line].cells().iter().map(|cell| 1 << cell.index()).sum::<u64>() & zone;
        set.iter().flat_map(Members::iter).map(cells).filter(|&cells| at == 3 || cells != 0).collect()
    });
    wins(&lines, zone, [0; 2], 0, &mut HashMap::new())
}

/// Changes one word of a line into another of its kind, or drops it.
fn mutate(rng: &mut ChaCha8Rng, shape: Shape, line: &str) -> String {
    let mut words: Vec<String> = line.split_whitespace().map(String::from).collect();
    let at = rng.random_range(0..words.len());
    let (word, before) = (&words[at], words[at.saturating_sub(1)].as_str());
    words[at] = match before {
        _ if at == 0 => return String::new(),
        "step" | "symmetry" if at > 1 => rng.random_range(1..=word.parse::<u32>().unwrap_or(1) + 1).to_string(),
        _ if before == "play" || words[0] == "threats" => {
            shape.cell_name(shape.cell(rng.random_range(0..shape.cell_count())).unwrap())
        }
        _ => {
            let place = rng.random_range(0..word.len());
            let digit = u32::from_str_radix(&word[place..=place], 16).unwrap_or(0) ^ 1 << rng.random_range(0..4);
            format!("{}{digit:x}{}", &word[..place], &word[place + 1..])
        }
    };
    words.join(" ")
}

/// A change may leave a proof sound. So a step's game is changed, with or without its answers, and if the checker then
/// lets that step pass, it must be held in truth.
#[test]
fn no_mutation_gets_a_false_step_past_the_checker() {
    let (rng, mut false_steps, mut true_steps) = (&mut rng(2), 0, 0);
    for (position, text) in small_certificates() {
        let (shape, lines) = (position.shape(), text.lines().collect::<Vec<_>>());
        let starts: Vec<usize> = (0..lines.len()).filter(|&at| lines[at].starts_with("step")).collect();
        for _ in 0..100 {
            let start = *starts.choose(rng).unwrap();
            let end = (start + 1..lines.len()).find(|&at| !lines[at].starts_with(' ')).unwrap();
            let mut changed: Vec<String> = lines[..end].iter().map(|&line| line.into()).collect();
            changed[start] = mutate(rng, shape, &changed[start]);
            let read = |line: &str| verify(&format!("{}\n{line}", changed[..start].join("\n")), 1);
            if changed[start].is_empty() || matches!(read(&changed[start]), Err(ProofError::Unreadable { .. })) {
                continue;
            }
            let is_false = is_lost(shape, &changed[start]);
            for _ in 0..if is_false { 10 } else { 1 } {
                let passes = verify(&changed.join("\n"), 1).unwrap_err().to_string().contains("cut short");
                assert!(!(passes && is_false), "{}", changed.join("\n"));
                (false_steps, true_steps) = (false_steps + u32::from(is_false), true_steps + u32::from(passes));
                if end > start + 1 {
                    let at = rng.random_range(start + 1..end);
                    changed[at] = mutate(rng, shape, lines[at]);
                }
            }
        }
    }
    assert!(false_steps > 2000 && true_steps > 100, "{false_steps} {true_steps}");
}

/// The lines of 3x3 are, in order: row 1, columns a, b and c, rows 2 and 3, and the diagonals from a1 and c1.
#[test]
fn each_false_claim_names_its_cause() {
    let pair = "step 1 c00 80\npass pairs 000";
    let held = "step 1 e00 80 light";
    for (body, cause) in [
        ("", "it has no line 'against X'"),
        ("against X pass", "at 'against X': nothing stops"),
        ("against X play b2", "it is X's turn"),
        ("against O threats a1", "the threats do not win"),
        ("against X pass pairs ff8", "nothing stops"),
        ("step 1 c00 c0", "the attacker completes a1 a2 a3"),
        ("step 1 c00 80", "at step 1: nothing answers the attack"),
        ("step 1 800 80 light", "128/256, which is not less than a half"),
        (pair, "in answer 1, nothing stops a1 b1 c1"),
        ("step 1 c00 80\nplay c1", "a cell that is not free"),
        ("step 1 e00 80\nplay a1 pairs c00", "its move is among its pairs"),
        ("step 1 c00 80\npass step 1", "line 5: there is no earlier step 1"),
        (&format!("{held}\nagainst X pass step 1 step 1"), "two of its parts use the same cell"),
        (&format!("{held}\nagainst X pass pairs 800 step 1"), "two of its parts use the same cell"),
        (&format!("{held}\nagainst X pass step 1 symmetry 1"), "there is no earlier symmetry 1"),
        (&format!("{held}\nplay a1"), "line 5: expected"),
        (&format!("{held}\nagainst X pass step 1 and"), "or the end of the answer, not 'and'"),
        ("step 1 800 00 80\nagainst X pass step 1", "at step 1: nothing answers"),
        ("step 1 000 00 80\nagainst X pass step 1", "the defender cannot count on a1 b1 c1"),
        ("symmetry 1 b1 a1 c1 a2 b2 c2 a3 b3 c3", "at symmetry 1: it takes"),
        ("step 1 c01 80", "'c01' is not a set of 9 cells in 3 hexadecimal digits"),
        ("step 1 c00 8é", "is not a set of 8 lines"),
        ("step 2 c00 80", "expected step 1"),
    ] {
        let fault = verify(&format!("qubik proof 3\nposition 3x3\nwinner none\n{body}"), 1).unwrap_err().to_string();
        assert!(fault.contains(cause), "{body}: {fault}");
    }
    for (good, bad, cause) in [
        ("winner none", "winner X", "the winner is 'none'"),
        ("first-line", "avoid-line", "not for avoid-line"),
        ("first-line", "first-line gravity", "without gravity"),
        ("......... x", "xxxoo.... o", "it is over: X wins"),
    ] {
        let fault = verify(&certificate("3x3").replace(good, bad), 1).unwrap_err().to_string();
        assert!(fault.contains(cause), "{bad}: {fault}");
    }
}

#[test]
fn the_first_fault_is_the_one_reported_on_any_number_of_threads() {
    let step = |number| format!("step {number} {} 80 light\n", if number % 700 == 0 { "800" } else { "e00" });
    let text = format!("qubik proof 3\nposition 3x3\nwinner none\n{}rubbish", (1..3000).map(step).collect::<String>());
    for threads in [1, 2, 8] {
        assert!(verify(&text, threads).unwrap_err().to_string().contains("at step 700:"));
    }
}
