//! `qubik solve`, `verify` and `bench`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{answer, assert_bad_input, assert_wrong_usage, json, piped, program};

fn fields(answer: &Value, names: &[&str]) -> Value {
    names.iter().map(|&name| answer[name].clone()).collect()
}

#[test]
fn an_answer_has_its_value_move_margin_and_plies() {
    let facts = |arguments: &[&str]| {
        let answer = json(&[&["solve", "--json"], arguments].concat());
        assert!(answer["nodes"].is_u64() && answer["seconds"].is_f64());
        fields(&answer, &["value", "best", "margin", "forcing_plies"])
    };
    assert_eq!(facts(&["3x3", "xx.oo...."]), json!(["win", {"cell": "c1", "index": 2}, null, 1]));
    assert_eq!(facts(&["3x3", "--moves", "a1"]), json!(["draw", {"cell": "b2", "index": 4}, null, null]));
    assert_eq!(facts(&["3x3 most-lines xxx xoo .oo"]), json!(["win", {"cell": "a3", "index": 6}, 2, null]));
    assert_eq!(facts(&["3x3 xxx oo. ..."]), json!(["loss", null, null, null]));
    assert_eq!(facts(&["5^3", "--time", "20ms"]), json!(["unknown", null, null, null]));
    assert_eq!(facts(&["4^3", "--nodes", "1000"]), json!(["unknown", null, null, null]));
    assert!(answer(&["solve", "3x3", "xx.oo...."]).starts_with("win for X, best move c1, at once"));
}

#[test]
fn the_opening_table_is_read_only_with_book() {
    let facts = |answer: &Value| fields(answer, &["value", "nodes"]);
    assert_eq!(json(&["solve", "4^3", "--moves", "1b1", "--nodes", "1000", "--json"])["value"], "unknown");
    assert_eq!(facts(&json(&["solve", "4^3", "--moves", "1b1", "--book", "--json"])), json!(["loss", 0]));
    assert_eq!(facts(&batch("4^3\n", &["--book"])[0]), json!(["win", 0]));
    assert_wrong_usage(&["solve", "4^3", "--book", "--proof", "unused"], "cannot be used with");
}

#[test]
fn bad_arguments_name_their_cause() {
    assert_wrong_usage(&["solve"], "<POSITION>");
    assert_wrong_usage(&["solve", "3x3", "--file", "-"], "cannot be used with");
    assert_wrong_usage(&["solve", "3x3", "--memory", "100"], "at least 32MB");
    assert_wrong_usage(&["solve", "3x3", "--threads", "0"], "--threads");
    assert_bad_input(&["solve", "3x3", "--moves", "a1 a1"], "move 2 of --moves: a1 is taken");
    assert_bad_input(&["solve", "--file", "no-such-file"], "cannot read no-such-file");
    assert_bad_input(&["solve", "3^3", "--proof", "no/such/folder"], "cannot write no/such/folder");
    assert_bad_input(&["solve", "3^3 most-lines", "--proof", "unused"], "a most-lines game has no written proof");
}

#[test]
fn a_pipe_gets_each_answer_before_the_next_line_and_goes_on_after_a_bad_one() {
    let mut child = piped(program(&["solve", "--file", "-", "--json"]));
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut ask = |line: &str| -> Value {
        writeln!(input, "{line}").unwrap();
        serde_json::from_str(&output.next().unwrap().unwrap()).unwrap()
    };
    assert_eq!(fields(&ask("3x3"), &["line", "input", "value"]), json!([1, "3x3", "draw"]));
    assert!(ask("3x3 xx")["error"].as_str().unwrap().contains("9 cells, but 2"));
    assert!(ask(&"x".repeat(70_000))["error"].as_str().unwrap().contains("limit of 64 KiB"));
    assert_eq!(fields(&ask("\n 3^3 \r"), &["line", "input", "value"]), json!([5, "3^3", "win"]));
    drop(input);
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), &ended.stderr[..]), (Some(1), &b"error: 2 lines were refused: 2, 3\n"[..]));
}

fn batch(lines: &str, options: &[&str]) -> Vec<Value> {
    let mut child = piped(program(&[&["solve", "--file", "-", "--json"], options].concat()));
    child.stdin.take().unwrap().write_all(lines.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap().stdout;
    output.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect()
}

#[test]
fn a_batch_keeps_what_it_has_learnt() {
    let answers = batch("4x4\n4x4\n", &["--threads", "1"]);
    assert_eq!([&answers[0]["value"], &answers[1]["value"]], ["draw"; 2]);
    assert!(10 * answers[1]["nodes"].as_u64().unwrap() < answers[0]["nodes"].as_u64().unwrap(), "{answers:?}");
}

#[test]
fn lines_that_are_solved_side_by_side_are_answered_in_order() {
    let answers = batch(&format!("4^3\n{}", "3x3\n3^3\n".repeat(50)), &["--threads", "4", "--nodes", "100000"]);
    let values = ["unknown"].into_iter().chain(["draw", "win"].repeat(50));
    let expected: Vec<Value> = (1..).zip(values).map(|(line, value)| json!([line, value])).collect();
    assert_eq!(answers.iter().map(|answer| fields(answer, &["line", "value"])).collect::<Vec<_>>(), expected);
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_batch() {
    let mut child = piped(program(&["solve", "--file", "-", "--time", "50s"]));
    child.stdin.as_mut().unwrap().write_all(b"3x3\n5^3\n3x3\n").unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(output.next().unwrap().unwrap().starts_with("draw"));
    Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    // The signal may come just before the second search, which then gets no answer.
    let rest: Vec<String> = output.map(Result::unwrap).collect();
    assert!(rest.len() <= 1 && rest.iter().all(|line| line.starts_with("unknown")), "{rest:?}");
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_proof_verifies_until_it_is_changed_and_a_draw_leaves_it_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    let name = path.to_str().unwrap();
    let status =
        |position| piped(program(&["solve", position, "--proof", name])).wait_with_output().unwrap().status.code();
    assert_eq!((status("3^3"), status("3x3 avoid-line")), (Some(0), Some(1)));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert!(answer(&["verify", name]).contains("X wins 3x3x3"));
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, &text[..text.rfind("  threats").unwrap()]).unwrap();
    assert_bad_input(&["verify", name], "nothing answers the defence");
}

#[test]
fn a_draw_has_a_proof_unless_its_rules_have_none() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    let name = path.to_str().unwrap();
    let messages = |position| {
        let ended = piped(program(&["solve", position, "--proof", name])).wait_with_output().unwrap();
        String::from_utf8(ended.stderr).unwrap()
    };
    assert!(messages("4x4").starts_with("Wrote the proof that neither side can win."));
    assert!(answer(&["verify", name, "--threads", "2"]).starts_with("Verified: neither side can win 4x4 "));
    assert!(messages("3x3 avoid-line").contains("a draw has a written proof only under first-line without gravity"));
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, &text[..text.rfind("against").unwrap()]).unwrap();
    assert_bad_input(&["verify", name], "may be cut short");
    assert_bad_input(&["verify", folder.path().to_str().unwrap()], "cannot read");
}

/// The file stands for the proofs that users have kept, so it must not be made again.
#[test]
fn a_kept_proof_of_a_draw_verifies() {
    let verified = answer(&["verify", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/draw-proof.txt")]);
    assert_eq!(verified, "Verified: neither side can win 3x3 first-line ......... x. Steps: 16.\n");
}

#[test]
fn the_bench_total_is_the_one_in_the_documents() {
    let output = answer(&["bench"]);
    let total = output.lines().last().unwrap().split(" in ").next().unwrap();
    assert!(include_str!("../../docs/performance.md").contains(&format!("`{total}`")), "{output}");
}

#[test]
fn a_proof_that_does_not_fit_in_memory_is_refused() {
    let position = "4x4x4".parse().unwrap();
    let proof = qubik::Solver::new().threads(1).memory(2 << 20).prove(&position, qubik::Budget::nodes(u64::MAX));
    assert_eq!(proof.err(), Some(qubik::ProofError::OutOfMemory));
}
