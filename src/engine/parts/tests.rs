use std::collections::HashMap;

use proptest::prelude::*;
use rand::RngExt;

use super::*;
use crate::board::{Position, Rules, Side};
use crate::engine::proof::{Claim, ProofError, verify};
use crate::engine::{Budget, Solver, Value};
use crate::testing::{damaged, damaged_among, property_config, random_position, rng};

/// What a folder would hold.
#[derive(Default)]
struct Kept {
    findings: HashMap<Question, Finding>,
    proofs: HashMap<Question, String>,
}

/// Runs three parts at a time, which come back in any order, and begins again from what is kept every few parts.
/// Parts with fewer than `depth` more pieces are given no nodes, so that they are split however easy they are.
fn run(position: &Position, depth: usize, is_writing: bool, kept: &mut Kept) -> Tree {
    let (mut rng, mut solver, free) = (rng(1), Solver::new(), position.free_cells().count());
    let can_write = |tree: &Tree| is_writing && tree.can_be_proved();
    loop {
        let (mut tree, mut out) = (Tree::new(position, kept.findings.clone()), Vec::new());
        if is_writing {
            tree.set_writing();
        }
        for _ in 0..7 {
            if tree.claim().is_some() && (tree.is_proved() || !can_write(&tree)) {
                assert_eq!(tree.progress().0, tree.claim().unwrap());
                assert!(tree.progress().1 == 1.0 || (is_writing && !can_write(&tree)));
                return tree;
            }
            while let Some(Task { part, moves }) = (out.len() < 3).then(|| tree.next(u64::MAX)).flatten() {
                let image = |position: &Position| image::least_image(position, &tree.symmetries.maps).0;
                assert_eq!(image(&position.after_all(&moves)), image(&part.question.position));
                assert!(tree.needs(&part.question) && !out.contains(&part));
                out.push(part);
            }
            let part = out.swap_remove(rng.random_range(0..out.len()));
            let (finding, proof) = match free - part.question.position.free_cells().count() {
                plies if plies < depth => (Finding::default(), None),
                _ => part.run(&mut solver, &|_| false),
            };
            kept.findings.insert(part.question.clone(), tree.record(&part, finding));
            kept.proofs.extend(proof.map(|proof| (part.question, proof)));
            for part in out.extract_if(.., |part| !tree.needs(&part.question)).collect::<Vec<_>>() {
                tree.withdraw(&part.question);
            }
        }
    }
}

fn text(tree: &Tree, kept: &Kept) -> String {
    let text = |piece| match piece {
        Piece::Text(text) | Piece::Split(text) => text,
        Piece::Part(question, _) => kept.proofs[question].clone(),
    };
    tree.outline().into_iter().map(text).collect()
}

fn proof_of(position: &str, depth: usize) -> String {
    let kept = &mut Kept::default();
    text(&run(&position.parse().unwrap(), depth, true, kept), kept)
}

fn value(position: &Position) -> Value {
    Solver::new().solve(position, Budget::UNLIMITED).value.unwrap()
}

#[test]
fn parts_give_the_value_of_the_whole_a_move_that_keeps_it_and_a_proof() {
    let (mut rng, mut values) = (rng(7), Vec::new());
    for (rules, shape, pieces) in Rules::all().filter(|rules| rules.ends_at_a_line()).flat_map(|rules| {
        [("3x3", 1), ("3x3", 2), ("3x3", 3), ("3x3", 4), ("4x4", 9), ("3^3", 14)]
            .map(|(shape, pieces)| (rules, shape, pieces))
    }) {
        let position = random_position(&mut rng, shape.parse().unwrap(), rules, pieces % 2, pieces);
        let (expected, kept) = (value(&position), &mut Kept::default());
        // First for the value alone, so that the proof must be added to parts that have none.
        for is_writing in [false, true] {
            let tree = run(&position, 2, is_writing, kept);
            let (found, best) = tree.solution().unwrap();
            assert_eq!(found, expected, "{position}");
            let after = value(&position.after(best.unwrap()));
            assert!(matches!(
                (found, after),
                (Value::Win, Value::Loss) | (Value::Draw, Value::Draw) | (Value::Loss, _)
            ));
            if is_writing && (found != Value::Draw || rules == Rules::FIRST_LINE) {
                let shown = verify(&text(&tree, kept), 1).unwrap_or_else(|error| panic!("{position}: {error}"));
                assert_eq!((&shown.position, Some(shown.claim)), (&position, tree.claim()));
                values.push(found);
            }
        }
    }
    assert!([Value::Win, Value::Draw, Value::Loss].iter().all(|value| values.contains(value)));
}

#[test]
fn a_part_that_is_too_hard_says_what_it_made_of_each_move_and_travels_as_json() {
    for (position, moves) in [("4^3", 64), ("score-four", 16), ("3^3 avoid-line", 27)] {
        let position: Position = position.parse().unwrap();
        let question = Question { attacker: position.to_move(), position };
        let part = Part { question, nodes: 1000, wanted: Some(true) };
        assert_eq!(serde_json::from_str::<Part>(&serde_json::to_string(&part).unwrap()).unwrap(), part);
        let (finding, proof) = part.run(&mut Solver::new(), &|_| false);
        assert_eq!((finding.wins, proof, finding.leads.as_ref().map(Vec::len)), (None, None, Some(moves)));
        assert_eq!(serde_json::from_str::<Finding>(&serde_json::to_string(&finding).unwrap()).unwrap(), finding);
    }
}

#[test]
fn a_finished_game_is_one_part() {
    for position in ["3x3 xxx oo. ...", "3x3 xox xox oxo", "3x3 avoid-line xxx oo. ...", "3x3 xx. oo. ..."] {
        verify(&proof_of(position, 0), 1).unwrap();
    }
}

#[test]
fn a_best_move_outlasts_a_part_that_is_done_again_and_not_settled() {
    let position: Position = "3x3 xo. ... ...".parse().unwrap();
    let mut tree = run(&position, 0, false, &mut Kept::default());
    let solution = tree.solution();
    tree.set_writing();
    let part = tree.next(1).unwrap().part;
    tree.record(&part, Finding::default());
    assert!(solution.unwrap().1.is_some() && tree.solution() == solution);
}

#[test]
fn a_false_answer_gives_way_when_its_proof_is_asked_for() {
    let position: Position = "3x3".parse().unwrap();
    let lie = Finding { wins: Some(true), ..Finding::default() };
    let kept = &mut Kept::default();
    kept.findings.insert(Question { position: position.clone(), attacker: position.to_move() }, lie);
    let tree = run(&position, 0, true, kept);
    assert_eq!(verify(&text(&tree, kept), 1).unwrap().claim, Claim::Draw);
}

#[test]
fn a_joined_proof_needs_each_of_its_moves_and_claims() {
    for (position, depth) in [("3x3", 2), ("3x3 xo. ... ...", 3), ("3x3 avoid-line x.. ... ...", 2)] {
        let proof = proof_of(position, depth);
        let lines: Vec<&str> = proof.lines().collect();
        assert!(proof.starts_with("qubik proof 4") && verify(&proof, 1).is_ok());
        for (at, line) in lines.iter().enumerate() {
            let changed = match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["move", ..] => "",
                ["winner", "X"] | ["winner", "not", "O"] | ["winner", "none"] => "winner O",
                ["winner", ..] => "winner X",
                _ => continue,
            };
            let text = [&lines[..at], &[changed], &lines[at + 1..]].concat().join("\n");
            assert!(verify(&text, 1).is_err(), "{position}: line {}", at + 1);
        }
        let cut = &proof[..proof.rfind("\npart ").unwrap()];
        assert!(verify(cut, 1).unwrap_err().to_string().contains("no part shows"));
    }
}

#[test]
fn a_joined_proof_cannot_rest_on_itself_on_another_game_or_on_a_false_symmetry() {
    let refusal = |rules: &str, body: &str| -> ProofError {
        verify(&format!("qubik proof 4\nposition 3x3 {rules}\nwinner X\n{body}"), 1).unwrap_err()
    };
    let (identity, split) = ("symmetry 1 a1 b1 c1 a2 b2 c2 a3 b3 c3\n", "part 1 split\nposition 3x3\nwinner X\n");
    for (rules, body, cause) in [
        ("", format!("{identity}{split}move a1 symmetry 1 part 1\nend"), "there is no earlier part 1"),
        ("", format!("{split}move a1\nend"), "after a1, nothing shows that X wins"),
        ("", format!("{split}end"), "it gives no move for X"),
        ("", "part 1 split\nposition 3x3 xox xox oxo\nwinner X\nend".into(), "the board is full"),
        ("", "part 1\nqubik proof 4\nposition 3x3\nwinner X\nend".into(), "cannot be a proof in parts"),
        ("avoid-line", format!("{split}end"), "the rules of the whole"),
        ("", "symmetry 1 b1 a1 c1 a2 b2 c2 a3 b3 c3".into(), "not a line"),
        ("gravity", "symmetry 1 a3 b3 c3 a2 b2 c2 a1 b1 c1".into(), "upright"),
    ] {
        let error = refusal(rules, &body).to_string();
        assert!(error.contains(cause), "{error}");
    }
}

/// Of every version, whole and in parts.
fn small_proofs() -> Vec<String> {
    let positions = ["3x3 x.. .o. ...", "3x3 xo. ... ...", "3x3 avoid-line x.. ... ...", "3x3 gravity avoid-line"];
    let whole = positions.iter().filter_map(|it| Solver::new().certify(&it.parse().unwrap(), Budget::UNLIMITED).ok());
    whole.map(|it| it.to_string()).chain(positions[..3].iter().map(|it| proof_of(it, 1))).collect()
}

const SPLIT: &str = "3x3 xo. .x. ...";

/// Those of a run on [`SPLIT`], one on each line, as a folder or a worker gives them.
fn findings() -> String {
    let (position, kept) = (SPLIT.parse().unwrap(), &mut Kept::default());
    run(&position, 1, false, kept);
    for attacker in Side::BOTH {
        let part = Part { question: Question { position: position.clone(), attacker }, nodes: 0, wanted: None };
        kept.findings.insert(part.question.clone(), part.run(&mut Solver::new(), &|_| false).0);
    }
    let mut lines = Vec::from_iter(kept.findings.iter().map(|it| serde_json::to_string(&it).unwrap()));
    lines.sort();
    lines.join("\n")
}

proptest! {
    #![proptest_config(property_config())]

    #[test]
    fn a_damaged_proof_of_any_version_shows_nothing_false(text in damaged_among(&small_proofs())) {
        if let Ok(shown) = verify(&text, 1) {
            let (value, mover) = (value(&shown.position), shown.position.to_move());
            let wins = |side| value == if side == mover { Value::Win } else { Value::Loss };
            prop_assert!(match shown.claim {
                Claim::Wins(side) => wins(side),
                Claim::CannotWin(side) => !wins(side),
                Claim::Draw => value == Value::Draw,
            }, "{:?}", shown);
        }
    }

    /// A false finding can mislead a run, but not stop it or make it give an illegal move.
    #[test]
    fn a_run_ends_whatever_its_findings_say(text in damaged(&findings())) {
        let findings = text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        let position: Position = SPLIT.parse()?;
        let (_, best) = run(&position, 0, false, &mut Kept { findings, ..Kept::default() }).solution().unwrap();
        prop_assert!(best.is_none_or(|cell| position.clone().play(cell).is_ok()));
    }
}
