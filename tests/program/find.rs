//! `qubik cube find`.

use serde_json::{Value, json};

use crate::support::{Run, answer, assert_bad_input, assert_wrong_usage, program};

const U_PERMUTATION: &str = "R U' R U R U R U' R' U' R2";
const CROSS: &str = "????U????????R??R?????F??F??D?DDD?D?????L??L?????B??B?";

fn find(arguments: &[&str]) -> String {
    answer(&[&["cube", "find"], arguments].concat())
}

/// The exit status, the JSON answers and the messages.
fn run(arguments: &[&str], input: &str) -> (Option<i32>, Vec<Value>, String) {
    Run::of(program(&[&["cube", "find", "--json"], arguments].concat()), input).json_lines()
}

#[test]
fn answers_come_shortest_first_and_solve_the_cube() {
    let (_, found, _) = run(&[U_PERMUTATION, "--turns", "M U", "--count", "3"], "");
    assert_eq!((&found[0]["lengths"][0], &found[0]["complete"]), (&json!(7), &json!(true)));
    let lines = find(&[U_PERMUTATION, "--turns", "M U", "--count", "3"]);
    assert_eq!(json!(lines.lines().collect::<Vec<_>>()), found[0]["solutions"]);
    for line in lines.lines() {
        assert!(answer(&["cube", "apply", U_PERMUTATION, line, "--json"]).contains("\"solved\":true"));
    }
    assert_eq!(find(&["U R U", "--adjust"]), "(U') R' (U')\n");
    assert_eq!(find(&["Rw U", "--size", "4"]), "U' Rw'\n");
}

#[test]
fn a_goal_a_target_and_ignored_stickers_can_ask_the_same() {
    let scramble = "R U F' L2 D B R2";
    let state = answer(&["cube", "apply", scramble]);
    let expected = find(&[scramble, "--goal", "cross", "--count", "4"]);
    assert_eq!(find(&[&state, "--target", CROSS, "--count", "4"]), expected);
    assert_eq!(find(&[CROSS]), "\n");
    assert_eq!(find(&["????U????????R??F?????F??L??D?DDD?D?????L??B?????B??R?"]), "D'\n");
    assert_eq!(find(&["R", "--target", "R U2 F"]), "U2 F\n");
}

#[test]
fn a_batch_has_a_line_for_each_cube() {
    let (status, found, _) =
        run(&["--file", "-", "--turns", "R U", "--count", "2", "--max-length", "4"], "R U\nF\nU2\n");
    assert_eq!((status, &found[0]["solutions"], &found[2]["solutions"]), (Some(1), &json!(["U' R'"]), &json!(["U2"])));
    assert_eq!(found[1]["error"], "the goal cannot be reached with the turns R U");
}

#[test]
fn having_no_answer_is_an_error_that_says_why() {
    let (status, found, said) = run(&[U_PERMUTATION, "--turns", "R U", "--max-length", "10"], "");
    assert_eq!((status, &found[0]["solutions"], &found[0]["complete"]), (Some(1), &json!([]), &json!(true)));
    assert!(said.contains("no answer of 10 turns or fewer"), "{said}");
    let bad = |arguments: &[&str], cause| assert_bad_input(&[&["cube", "find"], arguments].concat(), cause);
    bad(&["R U", "--time", "0s"], "no answer was found in 0s");
    bad(&["UUUUUUUFURRRRRRRRRFUFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB"], "an edge is flipped");
    bad(&[&CROSS[1..]], "there are 53 stickers");
    bad(&[CROSS, "--size", "2"], "--size says 2x2x2");
    bad(&["R", "--turns", "R Q"], "--turns: 'Q' is not a turn");
    bad(&["R", "--size", "2", "--target", CROSS], "the target is a 3x3x3");
    assert_wrong_usage(&["cube", "find", "R", "--goal", "pll"], "choose from solved, cross");
    assert_wrong_usage(&["cube", "find", "R", "--memory", "1MB"], "at least 32MB");
}
