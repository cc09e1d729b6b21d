//! `qubik analyze`, `review` and `puzzle`, and the same searches on a server.

use serde_json::{Value, json};

use crate::support::{
    OPEN, Page, Server, answer, assert_bad_input, assert_wrong_usage, json, new_game, place, run, terms,
};

fn column(answer: &Value, list: &str, field: &str) -> Value {
    answer[list].as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

#[test]
fn every_free_cell_has_its_value_for_the_side_that_plays_there() {
    let analysis = json(&["analyze", "3x3 xx. oo. ...", "--json"]);
    assert_eq!(column(&analysis, "cells", "cell"), json!(["c1", "c2", "a3", "b3", "c3"]));
    assert_eq!(column(&analysis, "cells", "index"), json!([2, 5, 6, 7, 8]));
    assert_eq!(column(&analysis, "cells", "value"), json!(["win", "draw", "loss", "loss", "loss"]));
    assert_eq!(column(&analysis, "cells", "within"), json!([1, null, 1, 1, 1]));
    assert_eq!(column(&analysis, "cells", "estimate"), json!([null, null, null, null, null]));
    assert_eq!((&analysis["value"], &analysis["best"]["cell"]), (&json!("win"), &json!("c1")));
    let margins = json(&["analyze", "3x3 most-lines xxx xoo .oo", "--json"]);
    assert_eq!(column(&margins, "cells", "margin"), json!([2]));
    assert_eq!(json(&["analyze", "3x3 xxx oo. ...", "--json"])["cells"], json!([]));
}

#[test]
fn the_grids_tell_proofs_from_estimates_without_colour() {
    let text = answer(&["analyze", "3x3", "--moves", "a1 c3"]);
    assert!(text.starts_with("    a  b  c\n 1  X L3 W3\n 2 L3  D  D\n 3 W3  D  O\n"), "{text}");
    assert!(text.contains("X to move: proved win within 3 moves.") && text.contains("Main line: c1 b1 a3"), "{text}");

    assert_eq!(json(&["analyze", "3x3", "--nodes", "1", "--json"])["best"], Value::Null);
    let early = ["analyze", "5x5x5", "--nodes", "50000", "--threads", "1"];
    let text = answer(&early);
    let (grids, summary) = text.split_once("X to move: ").unwrap();
    assert!(grids.matches('~').count() == 125 && summary.starts_with("estimate") && summary.contains("Looks best"));
    let analysis = json(&[&early[..], &["--json"]].concat());
    for cell in analysis["cells"].as_array().unwrap() {
        assert!(cell["value"] == "unknown" && cell["estimate"].as_f64().unwrap().abs() < 1.0, "{cell}");
    }
}

#[test]
fn a_batch_answers_each_line_and_goes_on_past_a_bad_one() {
    let (status, answers, _) =
        run(&["analyze", "--file", "-", "--json"], "3x3\n\n3x3 xx\n3x3 x.......o\n").json_lines();
    let facts: Vec<Value> =
        answers.iter().map(|it| json!([it["line"], it["value"], it["error"].is_string()])).collect();
    assert_eq!((status, json!(facts)), (Some(1), json!([[1, "draw", false], [3, null, true], [4, "win", false]])));
}

#[test]
fn a_review_marks_what_each_mistake_threw_away() {
    let record = "[Position \"3x3\"]\n1. a1 c3 2. b2 c1 3. c2 a2 *\n";
    let (status, reviews, _) = run(&["review", "-", "--json"], &record.repeat(2)).json_lines();
    assert_eq!((status, reviews.len()), (Some(0), 2));
    assert_eq!(column(&reviews[1], "cells", "threw_away"), json!([null, "draw", "win", null, null, null]));
    assert_eq!(column(&reviews[1], "cells", "value"), json!(["draw", "loss", "draw", "draw", "draw", "draw"]));
    assert_eq!((&reviews[1]["cells"][1]["better"]["cell"], &reviews[1]["mistakes"]), (&json!("b2"), &json!(2)));
    for (screen, place) in [("game", ""), ("review", ""), ("analysis", "/1")] {
        let text = answer(&["review", &format!("http://qubik.example/#{screen}=1~3x3~first-line~~x~~~a1-c3~2{place}")]);
        assert!(text.contains("threw away a draw: b2 holds") && text.contains("Proved mistakes: 1."), "{text}");
    }
}

#[test]
fn a_review_of_several_games_says_whose_each_is() {
    let named = "[X \"Ada\"] [O \"Bo\"] [Position \"3x3\"] 1. a1 *\n";
    let several = run(&["review", "-"], &format!("{named}[Position \"3x3\"] 1. b2 *\n")).out;
    let headings: Vec<&str> = several.lines().filter(|line| line.starts_with("Game")).collect();
    assert_eq!(headings, ["Game 1: Ada as X, Bo as O", "Game 2"]);
    assert!(answer(&["review", named]).starts_with("At the start"));
}

#[test]
fn a_review_calls_nothing_a_mistake_on_an_estimate() {
    let review = json(&["review", "[Position \"5x5x5\"] 1. 1b1 3c3 2. 1a2", "--nodes", "50000", "--json"]);
    assert_eq!(column(&review, "cells", "judgement"), json!(["unsettled", "unsettled", "unsettled"]));
    assert!(review["cells"][0]["estimate"].is_f64());
}

#[test]
fn a_puzzle_repeats_from_its_seed_and_the_solver_agrees_with_it() {
    let make = |seed| json(&["puzzle", "--seed", seed, "--length", "5", "--json"]);
    let (puzzle, position) = (make("7"), make("7")["position"].as_str().unwrap().to_owned());
    assert!(puzzle["position"] == position.as_str() && make("8")["position"] != position.as_str());
    assert_eq!(json(&["solve", &position, "--json"])["forcing_plies"], 9);
    assert_eq!(puzzle["solution"].as_array().unwrap().len(), 9);
    assert!(puzzle["link"].as_str().unwrap().starts_with("#puzzles=1~4x4x4~"));
    let (_, several, _) = run(&["puzzle", "--seed", "6", "--length", "5", "--count", "2", "--json"], "").json_lines();
    assert_eq!(several[1]["position"], puzzle["position"]);
    assert!(!answer(&["puzzle", "--daily"]).contains("Solution"));
    assert!(answer(&["puzzle", "--solution"]).contains("Solution: "));
}

#[test]
fn bad_arguments_name_their_cause() {
    assert_wrong_usage(&["analyze"], "<POSITION>");
    assert_wrong_usage(&["puzzle", "--length", "9"], "2..=8");
    assert_wrong_usage(&["puzzle", "--count", "0"], "--count");
    assert_wrong_usage(&["puzzle", "--daily", "--seed", "1"], "cannot be used with");
    assert_bad_input(&["analyze", "3x3", "--moves", "a1 a1"], "a1 is taken");
    assert_bad_input(&["review", "no-such-file.txt"], "cannot read no-such-file.txt");
    assert_bad_input(&["review", "1. 1a1 1a1"], "1a1 is taken");
    for command in ["analyze", "review", "puzzle"] {
        assert!(answer(&[command, "--help"]).contains("Examples:"), "{command}");
    }
}

fn analyse(link: &str) -> Value {
    json!({ "type": "analyse", "link": link, "moves": 99, "deep": true })
}

#[test]
fn a_player_gets_no_help_with_a_game_against_a_friend_until_it_is_over() {
    let server = Server::start(&OPEN);
    let [mut x, mut o, mut other] = [(); 3].map(|()| Page::guest(&server));
    let room = x.invite(terms("3x3", Value::Null)).unwrap();
    [&mut x, &mut o].into_iter().for_each(|page| page.enter(&room).unwrap());
    assert_eq!(o.act(json!({ "type": "join" })), "");
    let link = "#game=1~3x3~first-line~~x~~~a1~1";
    let mut elsewhere = o.reopen(&server);
    assert_eq!(elsewhere.act(new_game("3x3", Some("rules"))), "");
    assert!(elsewhere.request(json!({ "type": "hint" })).is_ok() && o.request(analyse(link)).is_ok());
    x.until(|game| game["room"]["stage"] == "playing");
    assert_eq!(x.act(place(0)), "");
    assert!(elsewhere.request(json!({ "type": "hint" })).is_ok());
    for request in [
        analyse(link),
        json!({ "type": "review", "link": link, "deep": false }),
        json!({ "type": "explain", "link": link, "moves": 1, "cell": 4 }),
        json!({ "type": "try-again", "link": link, "moves": 1, "side": "o" }),
        json!({ "type": "play-on", "link": "#game=1~3x3~first-line~~x~~level8~a1~1", "moves": 1 }),
    ] {
        assert!(o.request(request.clone()).unwrap_err().contains("against a friend"), "{request}");
        assert!(other.request(request).is_ok());
    }
    assert!(o.request(analyse("3x3x3")).is_ok());
    assert_eq!(o.act(json!({ "type": "resign" })), "");
    assert_eq!(x.request(analyse(link)).unwrap()["position"]["words"], "proved draw");
}

#[test]
fn one_visitors_long_searches_are_limited_and_hold_up_nobody_else() {
    let server = Server::start(&OPEN);
    let (mut greedy, mut other) = (Page::guest(&server), Page::guest(&server));
    for id in 1..=7 {
        let ask = json!({ "type": "ask", "id": id, "request": analyse("6x6x6") });
        greedy.socket.send(ask.to_string().into()).unwrap();
    }
    assert!(greedy.wait_for("refusal")["reason"].as_str().unwrap().contains("6 searches under way"));
    // Those searches have six minutes to go, and a socket gives up long before that.
    assert_eq!(other.request(analyse("3x3x3")).unwrap()["complete"], true);
    assert_eq!(other.act(place(21)), "");
    other.until(|game| !game["moves"][1].is_null());
    assert_eq!(greedy.wait_for("interim")["reply"]["value"]["cells"].as_array().unwrap().len(), 216);
}

#[test]
fn requests_that_make_no_sense_are_refused_with_their_cause() {
    let server = Server::start(&[]);
    let mut page = Page::open(&server);
    let attempt = |played: Value, cell: i64| json!({ "type": "try-puzzle", "puzzle": "1~3x3~120000000~x~3", "played": played, "cell": cell });
    for (request, cause) in [
        (analyse("8x8x8x8"), "does not offer"),
        (json!({ "type": "explain", "link": "3x3", "moves": 0, "cell": 99 }), "no cell with index 99"),
        (json!({ "type": "explore", "text": "3x3 xxx oo. ...", "branch": [0, 8] }), "already won"),
        (json!({ "type": "try-again", "link": "3x3 xxx oo. ...", "moves": 0, "side": "o" }), "already won"),
        (json!({ "type": "puzzle", "choice": { "kind": "next", "length": 9 } }), "from 2 to 8"),
        (attempt(json!([]), 0), "a1 is taken"),
        (attempt(json!([99]), 4), "no cell with index 99"),
        (attempt(json!([5]), 4), "not all threats"),
    ] {
        assert!(page.request(request.clone()).unwrap_err().contains(cause), "{request}");
    }
}
