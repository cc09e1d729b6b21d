//! Gravity and avoid-line, through the commands.

use serde_json::json;

use crate::support::{Folder, Run, answer, assert_bad_input, assert_wrong_usage, json, program, run};

#[test]
fn move_takes_gravity_from_its_option_its_variable_the_shape_or_the_board() {
    let lowest = |out: String| assert!((48..64).contains(&out.trim().parse().unwrap()), "{out}");
    let empty = &"0".repeat(64);
    for seed in ["1", "2", "3"] {
        let random = |more: &[&str]| program(&[&["move", "1", "--bot", "random", "--seed", seed], more].concat());
        for more in [&[empty, "--gravity"][..], &[empty, "--shape", "score-four"], &["score-four"], &["gravity", empty]]
        {
            lowest(Run::of(random(more), "").answer());
        }
        for (name, value) in [("QUBIK_GRAVITY", "1"), ("QUBIK_SHAPE", "score-four")] {
            let mut command = random(&[empty]);
            command.env(name, value);
            lowest(Run::of(command, "").answer());
        }
    }
    let mut command = program(&["move", "1", empty]);
    command.env("QUBIK_GRAVITY", "yes");
    Run::of(command, "").assert_failed(1, "QUBIK_GRAVITY is 1 or 0, not 'yes'");
}

#[test]
fn what_the_rules_forbid_is_named() {
    assert_bad_input(&["move", "2", "000010000", "--shape", "3x3", "--gravity"], "the piece on b2 is floating");
    assert_bad_input(
        &["move", "2", "111220000", "--shape", "3x3", "--goal", "misere"],
        "X has already lost with a1 b1 c1",
    );
    assert_bad_input(&["solve", "3^4 gravity"], "two or three dimensions");
    assert_bad_input(&["render", "score-four", "--moves", "c2 2c2"], "move 2 of --moves: 2c2 cannot be played yet");
    assert_bad_input(&["analyze", "3x3 gravity", "--moves", "a a a a"], "move 4 of --moves: column a is full");
    assert_wrong_usage(&["play", "3^4", "--gravity"], "two or three dimensions");
    assert_wrong_usage(&["play", "--mode", "match", "--gravity"], "--mode match has no --gravity");
    let record = "[Position \"score-four\"] 1. c2 1c2";
    Folder::new().assert_fails("import -", record, 1, "move 1 cannot be played: 1c2 cannot be played yet");
    Folder::new().assert_fails("import -", "[Variant \"score-four\"] 1. 4c2", 1, "in a Position tag, not Variant");
    assert_eq!(Folder::new().run("import -", "[Format \"qubik 1\"] [X \"ScoreFour\"] 1. 1c2").status, Some(0));
}

#[test]
fn columns_go_in_and_cells_come_out() {
    let solved = json(&["solve", "3x3 misere gravity", "--moves", "a b a b a", "--json"]);
    assert_eq!((&solved["position"], &solved["value"]), (&json!("3x3 avoid-line gravity x..xo.xo. o"), &json!("win")));
    assert_eq!(answer(&["lines", "score-four", "--count"]), "76\n");
    let commands = "position fen score-four moves b2 a1 b2 d2 b2\ngo nodes 1000\n\
                    position fen 3x3 avoid-line moves a1 a2 b1 b2 c1\nquery result\n";
    let replies = run(&["engine", "--bot", "rules"], commands).answer();
    assert!(replies.contains("bestmove 1b2") && replies.contains("response p2win"), "{replies}");
}

#[test]
fn a_drawn_board_keeps_its_rules() {
    let position = "3x3 avoid-line gravity ...o..x.. x";
    let analysed = answer(&["analyze", position, "--nodes", "1000"]);
    let played = Folder::new().answer("play 3x3 --goal avoid-line --gravity --bot none", "a\na\n");
    let (title, last_board) = (played.lines().nth(1).unwrap(), played.rsplit_once("plays a2 (4).").unwrap().1);
    for drawn in [analysed, format!("{title}{last_board}")] {
        assert_eq!(json(&["solve", &drawn, "--json"])["position"], position, "{drawn}");
    }
    let puzzle = answer(&["puzzle", "score-four", "--seed", "1", "--length", "2"]);
    for untitled in [last_board, puzzle.split_once("Position:").unwrap().0] {
        let read = json(&["solve", untitled, "--nodes", "1000", "--json"]);
        assert!(read["position"].as_str().unwrap().contains(" gravity "), "{untitled}");
    }
}

#[test]
fn a_game_is_played_by_columns_saved_resumed_and_exchanged() {
    let (folder, other) = (Folder::new(), Folder::new());
    let out = folder.answer("play --bot none", "game\n2\nb2\n1a1\na1\nb2\n");
    for said in ["Score Four: two people", "Type a column, such as b2", "X plays 4b2 (54)", "would fall to 4a1"] {
        assert!(out.contains(said), "{said}: {out}");
    }
    assert!(folder.answer("play --resume", "a1\nb2\na1\nb2\n").contains("X wins with 1b2 2b2 3b2 4b2."));
    for export in ["export", "export --link"] {
        assert_eq!(other.run("import -", folder.answer(export, "")).status, Some(0));
    }
    for game in other.games() {
        assert_eq!(
            (&game["gravity"], &game["result"], &game["moves"][2]),
            (&json!(true), &json!("1-0"), &json!("3b2"))
        );
    }
    assert!(other.answer("history", "").contains("Score Four"));
}

#[test]
fn the_priorities_of_a_board_under_gravity_leave_out_the_cell_that_the_last_move_opened() {
    let out = Folder::new().answer("play score-four --bot priority --seed 1", "a1\npriorities\n");
    assert!(out.contains("Its priorities when it chose"), "{out}");
}

/// Release 0.1.0 keeps tags and JSON fields that it does not know, but refuses a position with a word that it does not.
#[test]
fn the_rules_are_written_where_release_0_1_0_must_read_them() {
    for (options, record, link) in [
        ("--gravity", "[Position \"3x3 first-line gravity x\"]", "#game=1~3x3~first-line-gravity~~x~~~a3~1"),
        ("--goal misere", "[Position \"3x3 avoid-line x\"]", "#game=1~3x3~avoid-line~~x~~~a3~1"),
    ] {
        let folder = Folder::new();
        folder.answer(&format!("play 3x3 --bot none {options}"), "a3\n");
        assert!(folder.answer("export", "").contains(record) && folder.answer("export --link", "").contains(link));
    }
}

#[test]
fn a_fair_start_is_named_in_play_and_in_the_history_and_is_refused_on_other_games() {
    let folder = Folder::new();
    let out = folder.answer("play --fair --bot none --seed 1", "1\n2\n3\n4\n5\n6\n7\n8\n9\n");
    assert!(out.contains("4x4x4, fair start: two people"), "{out}");
    assert!(folder.games()[0]["fair"] == true && folder.answer("history", "").contains("fair start"));
    for other in [&["score-four"][..], &["3x3x3"], &["--goal", "most-lines"], &["--mode", "match"]] {
        assert_wrong_usage(&[&["play", "--fair"], other].concat(), "--fair is for a classic game of 4x4x4");
    }
}

#[test]
fn a_game_is_begun_by_its_name() {
    for (name, title) in [
        ("qubic", "4x4x4: "),
        ("Score-Four", "Score Four: "),
        ("avoid-line", "4x4x4, avoid-line: "),
        ("fair-start", "4x4x4, fair start: "),
        ("noughts-and-crosses", "3x3: "),
    ] {
        let out = Folder::new().answer(&format!("play {name}"), "");
        assert!(out.contains(title), "{out}");
    }
    Folder::new().assert_fails("play sogo", "", 2, "or a game: qubic, score-four");
    Folder::new().assert_fails("play avoid-line --puzzles", "", 2, "they are of qubic (4x4x4) or score-four");
}

#[test]
fn puzzles_follow_the_game_until_another_is_asked_for() {
    let titles = |arguments, input| {
        let out = Folder::new().answer(arguments, input);
        Vec::from_iter(out.lines().filter(|line| line.starts_with("Puzzle")).map(|line| line.contains("(Score Four)")))
    };
    assert_eq!(titles("play score-four --bot none", "puzzles\nlength 2\nqubic\nnext\n"), [true, true, false, false]);
    assert_eq!(titles("play --puzzles score-four", "next\n"), [true, true]);
    assert_eq!(titles("play score-four --puzzles", "next\n"), [true, true]);
    assert_eq!(titles("play --gravity --puzzles 2", ""), [true]);
    Folder::new().assert_fails("play score-four --puzzles daily", "", 2, "leave out the board");
    let out = Folder::new().answer("play --puzzles score-four", "show\nshow\n");
    assert!(out.contains("Type a column, such as b2") && out.contains("completes the line"), "{out}");
}
