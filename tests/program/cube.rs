//! The twisty cube's commands.

use serde_json::{Value, json};

use crate::support::{PROGRAM, Run, answer, assert_bad_input, assert_wrong_usage, json, piped, program};

const AFTER_R: &str = "UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB";
const SUPERFLIP: &str = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";

fn state_after(algorithm: &str) -> String {
    answer(&["cube", "apply", algorithm]).trim().into()
}

fn solves(state: &str, solution: &str) -> bool {
    json(&["cube", "apply", solution, "--from", state, "--json"])["solved"] == true
}

/// The exit status, the JSON answers and the messages.
fn run(arguments: &[&str], input: &str) -> (Option<i32>, Vec<Value>, String) {
    Run::of(program(&[&["cube"], arguments, &["--json"]].concat()), input).json_lines()
}

#[test]
fn apply_gives_the_state_or_a_net_that_reads_back() {
    assert_eq!(json(&["cube", "apply", "R", "--json"]), json!({"facelets": AFTER_R, "solved": false}));
    assert!(solves(AFTER_R, "R’ x y"));
    let net = answer(&["cube", "apply", "R", "F", "--size", "2", "--net"]);
    let rows = ["      U F ", "      L L ", "", "L D   F F   U R   U B ", "L B   D D   F R   U B ", ""];
    assert_eq!(net.lines().collect::<Vec<_>>(), [&rows[..], &["      R R ", "      D B "]].concat());
    assert_eq!(answer(&["cube", "solve", &net]), "F' R'\n");
    assert_bad_input(&["cube", "apply", "R", "--from", AFTER_R, "--size", "4"], "of a 3x3x3, but --size says 4x4x4");
    assert_wrong_usage(&["cube", "apply", "R", "--size", "8"], "from 2 to 7");
}

#[test]
fn whatever_a_cube_command_prints_is_read_back() {
    let cube = |arguments: &[&str]| answer(&[&["cube"], arguments].concat());
    for size in ["2", "3", "4", "5", "6", "7"] {
        let sized = |arguments: &[&str]| cube(&[arguments, &["--size", size]].concat());
        let scramble = sized(&["scramble", "--seed", "1"]);
        let (state, net) = (sized(&["apply", &scramble]), sized(&["apply", &scramble, "--net"]));
        let as_json = sized(&["scramble", "--seed", "1", "--json"]);
        let on_a_terminal = format!("{}\n{state}", net.replace('U', "\x1b[38;5;16mU\x1b[0m"));
        for printed in [&state, &net, &on_a_terminal, &sized(&["apply", &scramble, "--json"])] {
            assert_eq!([cube(&["apply", printed]), cube(&["apply", "", "--from", printed])], [&*state; 2]);
            assert_bad_input(&["cube", "invert", printed], "this is a state");
        }
        assert_eq!([sized(&["apply", &as_json]), cube(&["apply", "", "--from", &as_json])], [&*state; 2]);
        assert_eq!(cube(&["render", &state]), sized(&["render", &scramble]));
        let turns = format!("x3 {scramble} y3' 2R 1-2Fw2'");
        let turned = sized(&["apply", &turns]);
        for form in [&[][..], &["--json"]] {
            assert!(solves(&turned, &sized(&[&["invert", &turns], form].concat())));
            assert_eq!(sized(&["apply", &sized(&[&["simplify", &turns], form].concat())]), turned);
        }
    }
    let state = state_after("R U F2 L' D");
    for form in
        ["", "--json", "--words", "--optimal", "--method beginner", "--method beginner --words", "--method cfop"]
    {
        let solution = cube(&["solve", &state].into_iter().chain(form.split_whitespace()).collect::<Vec<_>>());
        assert!(solves(&state, &solution), "{form}");
    }
    let solved = format!("{}\n{}Solved.\n", cube(&["apply", "", "--net"]), cube(&["apply", ""]));
    assert_eq!(cube(&["solve", &solved]), "\n");
}

#[test]
fn pastes_are_read_and_another_layout_is_named() {
    assert_eq!(answer(&["cube", "solve", "R1 U1 (2f)"]), "U' R'\n");
    assert_eq!(answer(&["cube", "simplify", "F (R U) x3 F'"]), "F R U R U R U F'\n");
    assert_eq!(answer(&["cube", "order", "https://alg.cubing.net/?puzzle=2x2x2&alg=R_U"]), "15\n");
    let (status, answers, messages) = run(&["solve", "wwwwwwwwwgggoooooorrrggggggbbbrrrrrrooobbbbbbyyyyyyyyy"], "");
    assert_eq!((status, &answers[0]["solution"]), (Some(0), &json!("U'")));
    assert_eq!(messages, "note: the state was read with its faces in the order U L F R B D\n");
    let export = "No.;Time;Comment;Scramble;Date;P.1\r\n1;1.23;;R U;2025-01-31 10:00:00;1.23\r\n2\t2.34\tF D";
    let (status, answers, _) = run(&["solve", "--file", "-"], export);
    assert_eq!((status, &answers[0]["solution"], &answers[1]["solution"]), (Some(0), &json!("U' R'"), &json!("D' F'")));
}

#[test]
fn an_impossible_cubes_cause_is_said_once() {
    for method in ["two-phase", "beginner"] {
        let flipped = "UUUUUUUFURRRRRRRRRFUFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB";
        let (status, _, messages) = run(&["solve", flipped, "--method", method], "");
        assert_eq!((status, messages.matches("an edge is flipped").count()), (Some(1), 1), "{messages}");
    }
}

#[test]
fn a_notation_error_is_underlined() {
    assert_bad_input(&["cube", "apply", "R U\nR’ Q2"], "line 2, column 4: 'Q' is not a turn");
    assert_bad_input(&["cube", "apply", "R U\nR’ Q2"], "2 | R’ Q2\n  |    ^");
    assert_bad_input(&["cube", "order", "(R U)*"], "expected how many times");
    assert_bad_input(&["cube", "solve", "((R U)9999)9999"], "100,000 turns");
}

#[test]
fn algorithms_are_inverted_simplified_and_given_their_order() {
    assert_eq!(answer(&["cube", "invert", "F2 [R, U] 3Rw", "--size", "5"]), "3Rw' U R U' R' F2\n");
    assert_eq!(json(&["cube", "simplify", "R L R U U' F", "--json"]), json!({"algorithm": "R2 L F", "length": 3}));
    assert_eq!(answer(&["cube", "order", "R U"]), "105\n");
}

#[test]
fn scrambles_repeat_with_a_seed_and_are_in_plain_notation() {
    let scrambles = |size, seed| answer(&["cube", "scramble", "--count", "5", "--size", size, "--seed", seed]);
    for size in ["2", "3", "7"] {
        let lines = scrambles(size, "1");
        assert_eq!((lines.lines().count(), &lines), (5, &scrambles(size, "1")));
        assert!(!lines.contains("2'"), "{lines}");
        assert!(scrambles(size, "2").lines().all(|other| lines.lines().all(|line| line != other)));
    }
}

#[test]
fn solve_tells_a_state_from_an_algorithm() {
    let found = json(&["cube", "solve", AFTER_R, "--json"]);
    assert_eq!([&found["solution"], &found["length"], &found["optimal"]], [&json!("R'"), &json!(1), &json!(true)]);
    assert_eq!(answer(&["cube", "solve", "R2R U"]), "U' R\n");
    assert_eq!(answer(&["cube", "solve", "R // a comment that has more than twenty letters"]), "R'\n");
    assert_eq!(answer(&["cube", "solve", "x"]), "\n");
    assert_bad_input(&["cube", "solve", &AFTER_R[1..]], "there are 53 stickers");
    assert_bad_input(&["cube", "solve", &AFTER_R.replacen('F', "2", 1)], "sticker 3 is '2'");
    assert_bad_input(&["cube", "solve", &"R ".repeat(21)], "add --algorithm");
    assert_eq!(answer(&["cube", "solve", "--algorithm", &"R ".repeat(21)]), "R'\n");
    assert_bad_input(&["cube", "solve", "--state", "RU"], "there are 2 stickers");
}

#[test]
fn words_and_lessons_are_still_algorithms() {
    let words = answer(&["cube", "solve", "R", "--words"]);
    assert_eq!(words, "R'  // Turn the right face so that its front goes down.\n");
    let state = state_after(&answer(&["cube", "scramble", "--seed", "1"]));
    let lesson = answer(&["cube", "solve", &state, "--method", "beginner"]);
    assert!(lesson.starts_with("// 1. Bottom cross\n") && solves(&state, &lesson), "{lesson}");
    let found = json(&["cube", "solve", &state, "--method", "beginner", "--json"]);
    assert!(found["stages"].as_array().unwrap().len() == 7 && solves(&state, found["solution"].as_str().unwrap()));
}

#[test]
fn a_scramble_for_one_stage_gets_a_lesson_of_that_stage_with_the_same_steps_in_words_and_in_json() {
    for (stage, method, size, name) in [("pll", "cfop", "3", "PLL"), ("top-face", "beginner", "2", "Top face")] {
        let scramble = answer(&["cube", "scramble", "--stage", stage, "--size", size, "--seed", "1"]);
        let solve = ["cube", "solve", &scramble, "--size", size, "--method", method];
        let (found, words) = (json(&[&solve[..], &["--json"]].concat()), answer(&[&solve[..], &["--words"]].concat()));
        let needed = Vec::from_iter(found["stages"].as_array().unwrap().iter().filter(|stage| stage["moves"] != ""));
        assert_eq!((needed.len(), &needed[0]["name"]), (1, &json!(name)));
        let said = words.replace("\n// ", " ");
        let (title, first) = (&needed[0]["steps"][0]["title"], needed[0]["steps"][0]["words"].as_str().unwrap());
        assert!(
            said.contains(&format!("{}: {}", title.as_str().unwrap(), first.split('.').next().unwrap())),
            "{words}"
        );
        assert!(words.contains(": already done\n") && words.ends_with("// Solved.\n"), "{words}");
    }
    assert_bad_input(&["cube", "scramble", "--stage", "oll", "--size", "2"], "on 2x2x2 there is no stage called OLL");
    assert_bad_input(&["cube", "solve", "R", "--size", "2", "--method", "cfop"], "CFOP is for 3x3x3, not 2x2x2");
}

#[test]
fn an_unmet_bound_still_gives_the_best_answer() {
    for (scramble, limits, why) in [
        ("R U F", ["--max-length", "2", "--time", "60s"], "2 turns was not met and cannot be"),
        (SUPERFLIP, ["--max-length", "19", "--time", "1ms"], "19 turns was not met in 1ms"),
    ] {
        let (status, answers, messages) = run(&[&["solve", scramble], &limits[..]].concat(), "");
        assert_eq!((status, &answers[0]["bound_met"]), (Some(1), &json!(false)));
        assert!(messages.contains(why), "{messages}");
        assert!(solves(&state_after(scramble), answers[0]["solution"].as_str().unwrap()));
    }
    let (status, answers, _) = run(&["solve", "--file", "-", "--max-length", "1"], "R U\nR\n");
    assert_eq!((status, &answers[0]["length"], &answers[1]["bound_met"]), (Some(1), &json!(2), &json!(true)));
}

#[test]
fn a_cube_that_cannot_be_solved_gets_advice() {
    let cause = "can be proved for 2x2x2 and 3x3x3, not 4x4x4. Leave out --optimal";
    assert_bad_input(&["cube", "solve", "Rw U2", "--size", "4", "--optimal"], cause);
    let turned = format!("UUUUUUFFF{}", &AFTER_R[9..]);
    let fix = format!("the top face (U) turned a quarter anticlockwise: {AFTER_R}");
    assert_bad_input(&["cube", "solve", &turned], &fix);
}

#[test]
fn a_batch_answers_each_line_and_goes_on_after_a_bad_one() {
    let (status, answers, messages) = run(&["solve", "--file", "-"], &format!("\u{feff}{AFTER_R}\r\n\r\nR Q\r\nU2"));
    assert_eq!((status, messages.as_str(), answers.len()), (Some(1), "error: line 3 was refused\n", 3));
    assert_eq!(answers[1], json!({"line": 3, "input": "R Q", "error": "column 3: 'Q' is not a turn"}));
    assert_eq!([&answers[0]["solution"], &answers[2]["solution"]], ["R'", "U2"]);
    let (status, answers, _) = run(&["apply", "--file", "-", "--from", AFTER_R], "R'\nR4\n");
    assert_eq!((status, &answers[0]["solved"], &answers[1]["facelets"]), (Some(0), &json!(true), &json!(AFTER_R)));
}

#[test]
fn render_draws_only_the_stickers_that_face_the_eye() {
    let green_stickers = |arguments: &[&str]| -> usize {
        let svg = answer(&[&["cube", "render"], arguments].concat());
        let document = roxmltree::Document::parse(&svg).unwrap();
        let green = document.descendants().filter(|node| node.attribute("fill") == Some("#17b558"));
        green.map(|path| path.attribute("d").unwrap().matches('M').count()).sum()
    };
    assert_eq!(green_stickers(&["--size", "4"]), 16 + 16);
    assert_eq!(green_stickers(&["R2", "--view", "cube"]), 6);
    assert_eq!(green_stickers(&["R2", "--view", "cube", "--yaw", "180"]), 3);
    assert_eq!(green_stickers(&["R2", "--view", "cube", "--turned", "0.1"]), 9);
    assert_wrong_usage(&["cube", "render", "--pitch", "NaN"], "from -90 to 90");
}

#[test]
fn threads_keep_a_batch_in_order_and_answer_an_open_pipe() {
    use std::io::{BufRead, BufReader, Write};
    // Behind the slow first line, more answers pile up than may wait.
    let lines: Vec<&str> = [SUPERFLIP].into_iter().chain(["R", "U2 F", "Q"].into_iter().cycle().take(1500)).collect();
    let solutions = |threads| {
        let (status, answers, _) =
            run(&["solve", "--file", "-", "--time", "1h", "--threads", threads], &lines.join("\n"));
        assert_eq!((status, answers.len()), (Some(1), lines.len()));
        answers.iter().map(|answer| (answer["line"].clone(), answer["solution"].clone())).collect::<Vec<_>>()
    };
    assert_eq!(solutions("3"), solutions("1"));

    let mut child = piped(program(&["cube", "solve", "--file", "-", "--threads", "3"]));
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (scramble, solution) in [("R", "R'"), ("U F", "F' U'")] {
        writeln!(input, "{scramble}").unwrap();
        assert_eq!(output.next().unwrap().unwrap(), solution);
    }
    // The other threads are waiting for input when the reader goes away.
    drop(output);
    writeln!(input, "R").unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn optimal_proves_short_scrambles_with_no_table_and_marks_what_it_has_not_proved() {
    let cache = tempfile::tempdir().unwrap();
    let solve = |arguments: &[&str]| {
        let mut command = assert_cmd::Command::new(PROGRAM);
        command.args(["cube", "solve", "--optimal"]).args(arguments).env("QUBIK_CACHE_DIR", cache.path());
        String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
    };
    let proved: Value = serde_json::from_str(&solve(&["R U R' U' R' F R2 U' R' U' R U R' F'", "--json"])).unwrap();
    assert_eq!([&proved["length"], &proved["at_least"], &proved["optimal"]], [&json!(11), &json!(11), &json!(true)]);
    let hurried = solve(&[SUPERFLIP, "--time", "0s"]);
    assert!(hurried.contains("// not proved shortest") && solves(&state_after(SUPERFLIP), &hurried), "{hurried}");
    assert_eq!(std::fs::read_dir(cache.path()).unwrap().count(), 0);
    assert_wrong_usage(&["cube", "solve", "R", "--optimal", "--max-length", "3"], "cannot be used with");
    assert_wrong_usage(&["cube", "solve", "R", "--optimal", "--memory", "50MB"], "at least 77MB");
    assert_wrong_usage(&["cube", "solve", "R", "--memory", "2GB"], "--optimal");
}

#[test]
fn a_large_cube_is_solved_and_builds_no_file_unless_it_needs_one() {
    let cache = tempfile::tempdir().unwrap();
    let solve = |arguments: &[&str]| {
        let mut command = assert_cmd::Command::new(PROGRAM);
        let output = command.args(["cube", "solve", "--json"]).args(arguments).env("QUBIK_CACHE_DIR", cache.path());
        let output = output.output().unwrap();
        (output.status.code(), serde_json::from_slice::<Value>(&output.stdout).unwrap_or_default())
    };
    let (status, near) = solve(&["Rw U2 3Fw' L", "--size", "7"]);
    assert_eq!((status, &near["solution"]), (Some(0), &json!("L' 3Fw U2 Rw'")));
    assert_eq!(solve(&["x y", "--size", "6"]).1["length"], 0);
    let state =
        json(&["cube", "scramble", "--size", "4", "--seed", "1", "--json"])["facelets"].as_str().unwrap().to_owned();
    let (status, mixed) = solve(&[&state, "--tables", "small"]);
    assert_eq!((status, &mixed["bound_met"], &mixed["optimal"]), (Some(0), &json!(true), &json!(false)));
    assert!(solves(&state, mixed["solution"].as_str().unwrap()));
    let (status, hurried) = solve(&[&state, "--tables", "small", "--max-length", "30", "--time", "0s"]);
    assert_eq!((status, &hurried["bound_met"]), (Some(1), &json!(false)));
    assert!(solves(&state, hurried["solution"].as_str().unwrap()));
    let impossible = format!("{}{}", if state.starts_with('U') { 'R' } else { 'U' }, &state[1..]);
    assert_eq!(solve(&[&impossible]), (Some(1), Value::Null));
    assert_eq!(std::fs::read_dir(cache.path()).unwrap().count(), 0);
}
