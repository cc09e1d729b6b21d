use std::sync::LazyLock;

use proptest::prelude::*;

use super::Strategy;
use crate::board::{Goal, Position, Shape, Side};
use crate::engine::proof::{Proof, Version};
use crate::engine::{Budget, Solver, Value};
use crate::testing::{property_config, random_position, rng};

/// A win that takes several quiet moves.
const POSITION: &str = "x..x...........o/.....o........../................/................";

static PROOF: LazyLock<Strategy> = LazyLock::new(|| strategy(&POSITION.parse().unwrap()));

fn strategy(position: &Position) -> Strategy {
    let Ok(Proof(Version::Threats(strategy))) = Solver::new().prove(position, Budget::UNLIMITED) else {
        panic!("{position}")
    };
    strategy
}

fn fault(proof: &Strategy) -> String {
    proof.verify().unwrap_err().to_string()
}

#[test]
fn the_empty_boards_proof_is_read_back_and_verifies() {
    let proof = Solver::new().prove(&"4^3".parse().unwrap(), Budget::UNLIMITED).unwrap();
    assert_eq!(proof.to_string().parse().as_ref(), Ok(&proof));
    assert_eq!((proof.verify(), proof.winner()), (Ok(()), Side::X));
}

#[test]
fn a_missing_reply_chain_or_step_is_noticed() {
    assert!(PROOF.steps.len() > 5 && PROOF.verify().is_ok());
    for at in 0..5 {
        let mut proof = PROOF.clone();
        if proof.steps[at].replies.pop().is_some() {
            assert!(fault(&proof).contains("nothing answers the defence"));
        }
        proof = PROOF.clone();
        if proof.steps[at].chains.pop().is_some() {
            assert!(fault(&proof).contains("nothing answers the defence"));
        }
    }
    let mut proof = PROOF.clone();
    proof.steps.pop();
    assert!(fault(&proof).contains("there is no step"));
}

#[test]
fn a_losing_move_is_noticed_even_if_the_next_step_is_changed_to_match() {
    let start: Position = "3x3 x.. ... ..o".parse().unwrap();
    let mut proof = strategy(&start);
    let (cell, mut lost) = (start.shape().parse_cell("b1").unwrap(), start);
    lost.play(cell).unwrap();
    assert_eq!(Solver::new().solve(&lost, Budget::UNLIMITED).value, Some(Value::Win));
    proof.start.play = Some(cell);
    assert!(fault(&proof).contains("the position reached is not that of step 1"));
    proof.symmetries.push(lost.shape().cells().collect());
    (proof.start.symmetry, proof.steps[0].position) = (proof.symmetries.len() - 1, lost);
    assert!(fault(&proof).contains("wrong at step 1"));
}

#[test]
fn a_false_symmetry_or_winner_is_noticed() {
    let mut proof = PROOF.clone();
    proof.symmetries[0].swap(0, 1);
    assert!(fault(&proof).contains("are not a line"));
    proof.symmetries[0][0] = proof.symmetries[0][1];
    assert!(fault(&proof).contains("does not name every cell once"));
    assert!(fault(&Strategy { winner: Side::O, ..PROOF.clone() }).contains("wrong at the start"));
}

#[test]
fn faults_in_the_text_name_their_line() {
    let proof = Proof(Version::Threats(PROOF.clone()));
    let text = proof.to_string();
    for (good, bad, cause) in [
        ("proof 1", "proof 99", "line 1: this is a version 99 proof"),
        ("qubik", "cubic", "line 1: this is not a proof"),
        ("winner X", "winner Y", "line 3: the winner is X or O"),
        ("start play", "start play 1a1", "line 4: expected 'play CELL"),
        ("\nsymmetry 1", "\nsymmetry 2", "line 5: expected symmetry 1"),
        ("winner X", &format!("winner{}X", " ".repeat(64 << 10)), "line 3: the line is longer than the limit"),
    ] {
        let error = text.replacen(good, bad, 1).parse::<Proof>().unwrap_err().to_string();
        assert!(error.starts_with(cause), "{error}");
    }
    assert_eq!(format!("\u{feff}{}", text.to_uppercase().replace('\n', "\r\n\r\n")).parse().as_ref(), Ok(&proof));
    let saved = format!("# Ours\r{}", text.replace('\n', ";;\r").replace(' ', "\u{200b},"));
    assert_eq!(saved.parse().as_ref(), Ok(&proof));
    let endless = text + &"threats\n".repeat(65);
    assert!(endless.parse::<Proof>().unwrap_err().to_string().contains("more answers than the board has cells"));
}

proptest! {
    #![proptest_config(property_config())]

    #[test]
    fn any_wins_proof_is_read_back(seed: u64, blocks in 0..4usize, pieces in 0..8usize) {
        let position = random_position(&mut rng(seed), Shape::SMALL_CUBE, Goal::FirstLine, blocks, pieces);
        if let Ok(proof) = Solver::new().prove(&position, Budget::nodes(2000)) {
            prop_assert_eq!(proof.to_string().parse(), Ok(proof));
        }
    }

    /// The position is a draw, so no damage can turn another's proof into one of it.
    #[test]
    fn damaged_text_never_panics_or_proves_a_draw(at in 0..400usize, cut in 0..6usize, extra in "[ \n0-9a-cxo.]{0,3}") {
        let mut text = Solver::new().prove(&"3x3 x.. ... ..o".parse().unwrap(), Budget::UNLIMITED).unwrap().to_string();
        text = text.replacen("x.......o", "x...o....", 1);
        text.replace_range(at.min(text.len())..(at + cut).min(text.len()), &extra);
        if let Ok(proof) = text.parse::<Proof>() && proof.verify().is_ok() {
            prop_assert_ne!(Solver::new().solve(proof.position(), Budget::UNLIMITED).value, Some(Value::Draw));
        }
    }
}
