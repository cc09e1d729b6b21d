//! `qubik cube scan`, and the server's allowance for a camera's frames.

use serde_json::{Value, json};

use crate::support::{OPEN, Page, Server, answer, assert_bad_input, assert_wrong_usage, run};

const STATE: &str = "UFUFRRRRFDFDDBDBLLLLUBUB";

fn colours(state: &str) -> Vec<[u8; 3]> {
    let plastic = [[230, 230, 225], [190, 30, 40], [40, 170, 70], [230, 215, 45], [245, 120, 35], [30, 90, 200]];
    state.chars().map(|letter| plastic["URFDLB".find(letter).unwrap()]).collect()
}

#[test]
fn each_line_of_readings_gets_a_state_or_its_fault() {
    let lines = [
        json!({"id": 7, "rgb": colours(STATE)}),
        json!({"rgb": [[1, 2, 300]]}),
        json!({"rgb": [[9, 9, 9]]}),
        json!([]),
    ];
    let input = lines.map(|line| format!("{line}\n")).concat() + "{\n";
    let (status, answers, _) = run(&["cube", "scan", "--readings", "-", "--json"], &input).json_lines();
    assert_eq!((status, &answers[0]["facelets"], &answers[0]["doubtful"]), (Some(1), &json!(STATE), &json!([])));
    assert_eq!(answers.len(), 5);
    for (answer, cause) in answers[1..].iter().zip(["index 0", "a cube has 24, 54", "no list named rgb", "not JSON"]) {
        assert!(answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
}

#[test]
fn a_state_with_its_doubts_can_be_read_back() {
    let mut colours = colours(answer(&["cube", "apply", "R", "--size", "4"]).trim());
    // A red centre and an orange one are half way between.
    (colours[21], colours[69]) = ([217, 68, 38], [217, 68, 38]);
    let line = run(&["cube", "scan", "--readings", "-"], &json!({ "rgb": colours }).to_string()).answer();
    assert!(line.ends_with(" // doubtful: R6 L6\n"), "{line}");
    assert_eq!(answer(&["cube", "apply", "R R'", "--from", &line]).trim(), &line[..96]);
}

#[test]
fn a_cube_that_is_clearly_impossible_gets_its_cause_from_scan_and_from_apply() {
    let mut stickers: Vec<char> = answer(&["cube", "apply", "R U F", "--size", "4"]).trim().chars().collect();
    stickers.swap(15, 16);
    stickers.swap(16, 35);
    let state = String::from_iter(stickers);
    let scanned = run(&["cube", "scan", "--readings", "-", "--json"], &json!({ "rgb": colours(&state) }).to_string());
    let applied = run(&["cube", "apply", "R", "--from", &state, "--json"], "");
    for said in [scanned.json_lines().1[0]["error"].to_string(), applied.json_lines().2] {
        assert!(said.contains("a corner is twisted"), "{said}");
    }
}

#[test]
fn it_takes_six_files_that_exist() {
    assert_wrong_usage(&["cube", "scan", "U.jpg", "R.jpg"], "6 values");
    assert_bad_input(&["cube", "scan", "no-u", "r", "f", "d", "l", "b"], "cannot read no-u");
}

#[test]
fn a_guest_can_send_six_of_the_largest_frames_at_once() {
    let server = Server::start(&OPEN);
    let mut page = Page::guest(&server);
    let picture = json!({"width": 400, "height": 300, "rgb": "A".repeat(480_000)});
    for _ in 0..6 {
        assert_eq!(page.request(json!({"type": "find-face", "picture": picture, "others": []})), Ok(Value::Null));
    }
}
