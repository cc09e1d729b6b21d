use std::sync::LazyLock;

use proptest::prelude::*;

use super::{Step, Strategy};
use crate::board::{Goal, Position, Rules, Shape};
use crate::engine::proof::{Proof, Version};
use crate::engine::tests::{Minimax, full_games, late_positions};
use crate::engine::{Budget, ProofError, Solver};
use crate::testing::{damaged, property_config};

/// One with several steps of every kind.
static PROOF: LazyLock<Strategy> = LazyLock::new(|| {
    let games = full_games(Shape::QUBIC, Rules::FIRST_LINE_GRAVITY, 18, 30);
    games.iter().filter_map(strategy).max_by_key(|proof| plans(proof).into_iter().min()).unwrap()
});

/// How many steps concede, and how many follow up.
fn plans(proof: &Strategy) -> [usize; 2] {
    let count = |is_kind: fn(&&Step) -> bool| proof.steps.iter().filter(is_kind).count();
    [count(|step| matches!(step, Step::Concede(..))), count(|step| matches!(step, Step::Follow(_)))]
}

fn strategy(position: &Position) -> Option<Strategy> {
    match Solver::new().prove(position, Budget::UNLIMITED) {
        Ok(Proof(Version::Zugzwang(strategy))) => Some(strategy),
        other => other.err().filter(|error| *error == ProofError::Drawn).map(|_| None).expect("only a draw has none"),
    }
}

fn fault(text: &str) -> String {
    text.parse::<Proof>().and_then(|proof| proof.verify()).unwrap_err().to_string()
}

#[test]
fn every_win_has_a_proof_that_is_read_back_and_verifies() {
    let mut used = [0; 2];
    let rules = [Rules::FIRST_LINE_GRAVITY, Rules::AVOID_LINE, Rules::with_gravity(Goal::AvoidLine)];
    let late = rules.into_iter().flat_map(|rules| late_positions(rules, 8, 10));
    let games = full_games(Shape::QUBIC, Rules::FIRST_LINE_GRAVITY, 18, 30);
    for position in
        late.chain(games).chain(["3^3 first-line gravity", "3x3 avoid-line xxx oo. ..."].map(|it| it.parse().unwrap()))
    {
        let Some(strategy) = strategy(&position) else { continue };
        used.iter_mut().zip(plans(&strategy)).for_each(|(used, count)| *used += count);
        let proof = Proof(Version::Zugzwang(strategy));
        assert_eq!(proof.verify(), Ok(()), "{position}");
        assert_eq!(proof.to_string().parse(), Ok(proof));
    }
    assert!(used.iter().all(|&count| count >= 10), "{used:?}");
}

#[test]
fn a_missing_reply_pair_or_step_is_noticed() {
    assert_eq!(PROOF.verify(), Ok(()));
    let mut seen = [0; 3];
    for at in 0..PROOF.steps.len() {
        let mut proof = PROOF.clone();
        let (kind, was_cut, cause) = match &mut proof.steps[at] {
            Step::Replies(replies) => (0, replies.pop().is_some(), "nothing answers the defence"),
            Step::Concede(pairs, _) => (1, pairs.pop().is_some(), "wrong at step"),
            Step::Follow(pairs) => (2, pairs.pop().is_some(), "is in no pair"),
        };
        if was_cut && seen[kind] < 3 {
            assert!(proof.verify().unwrap_err().to_string().contains(cause), "{at}");
            seen[kind] += 1;
        }
    }
    assert_eq!(seen, [3; 3]);
    let mut proof = PROOF.clone();
    proof.steps.pop();
    assert!(proof.verify().unwrap_err().to_string().contains("there is no later step"));
}

#[test]
fn each_false_claim_names_its_cause() {
    let flat = "qubik proof 2\nposition 3x3 first-line gravity ... ... ... x\nwinner x\nstart play b3\n";
    for (text, cause) in [
        (format!("{flat}step 1 follow"), "is in no pair"),
        (format!("{flat}step 1 follow a3 c3 a2 a1 b2 b1 c2 c1"), "nothing stops the loser from taking"),
        (format!("{flat}step 1 follow a3 c3 a3 a2"), "in two pairs"),
        (format!("{flat}step 1 follow a1 a2"), "a1 and a2 are not a pair"),
        (format!("{flat}step 1 follow a3"), "must come in pairs"),
        (format!("{flat}step 1 concede a3 a2 step 2\nstep 2"), "there is a free cell above"),
        (format!("{flat}step 1 concede a3 c3 step 2\nstep 2"), "there is a free cell above"),
        (format!("{flat}step 1 concede b2 b1 step 1"), "there is no later step 1"),
        (format!("{flat}step 1\nif b2 play a1 step 2\nstep 2"), "after b2, a1 cannot be played"),
        (format!("{flat}step 1\nif b2 play b1 step 2\nif a3 play a2 step 2\nstep 2"), "is not that of step 2"),
        (format!("{flat}step 2"), "expected step 1"),
        (flat.replace(" play b3", ""), "needs a first move"),
        (flat.replace("winner x", "winner o"), "needs a first move"),
        ("qubik proof 2\nposition 3x3 avoid-line xx..oo... x\nwinner o\nstart play c1".into(), "needs a first move"),
        (flat.replace("gravity", ""), "not for first-line"),
        (flat.replace("first-line", "avoid-line") + "step 1 follow", "can only list replies"),
        (flat.replace("proof 2", "proof 1").replace("b3", "b3 symmetry 1 step 1"), "wrong at the start"),
    ] {
        assert!(fault(&text).contains(cause), "{text}: {}", fault(&text));
    }
}

static SMALL: LazyLock<String> = LazyLock::new(|| {
    let games = full_games(Shape::QUBIC, Rules::FIRST_LINE_GRAVITY, 10, 30);
    let longest = games.iter().filter_map(strategy).max_by_key(Strategy::step_count);
    Proof(Version::Zugzwang(longest.unwrap())).to_string()
});

proptest! {
    #![proptest_config(property_config())]

    #[test]
    fn damaged_text_never_panics_or_proves_what_is_false(text in damaged(&SMALL)) {
        if let Ok(proof) = text.parse::<Proof>() && proof.verify().is_ok() {
            let score = if proof.winner() == proof.position().to_move() { 1 } else { -1 };
            prop_assert_eq!(Minimax::default().score(proof.position()), score);
        }
    }
}
