//! `--cluster`, as far as it goes without Dask. `python/tests/test_cluster.py` has the rest.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::support::{Run, assert_bad_input, assert_wrong_usage, piped, program};

#[test]
fn with_no_python_it_says_what_to_install() {
    let (empty, mut command) = (tempfile::tempdir().unwrap(), program(&["solve", "--file", "-", "--cluster", "local"]));
    command.env("PATH", empty.path());
    Run::of(command, "3x3").assert_failed(1, "pip install \".[cluster]\"");
}

#[test]
fn what_cannot_run_on_a_cluster_is_refused() {
    assert_wrong_usage(&["solve", "--file", "-", "--cluster", "127.0.0.1"], "host and port");
    assert_wrong_usage(&["solve", "--file", "-", "--cluster", "http://127.0.0.1:8787"], "dashboard");
    assert_wrong_usage(&["analyze", "3x3", "--cluster", "local"], "--cluster");
    assert_wrong_usage(&["cube", "solve", "R U", "--cluster", "local"], "--cluster");
    assert_bad_input(&["solve", "3x3", "--cluster", "local"], "--resume");
}

/// What a worker's child says to one line, in a league on 3x3 that has these openings.
fn answer_to(openings: Value, line: &str) -> String {
    let settings = json!({
        "position": "3x3 first-line ......... x", "games": 2, "lag": "5m", "movetime": null, "grace": "100ms",
        "clock": null, "increment": "0s", "openings": "none", "opening_moves": 8, "final": "pair", "seed": 1,
    });
    let entrants = ["a", "b"].map(|name| json!([{"name": name, "kind": "bot:random"}, {"owns_folder": false}]));
    let setup = json!({"settings": settings, "openings": openings, "entrants": entrants, "scripts": []});
    let mut child = piped(program(&["work"]));
    let messages = format!("{}\n{line}\n", json!({"kind": "league", "setup": setup}));
    child.stdin.as_mut().unwrap().write_all(messages.as_bytes()).unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let answer = lines.find(|line| !line.starts_with("ready") && !line.starts_with("news"));
    child.wait().unwrap();
    answer.unwrap()
}

#[test]
fn a_worker_says_why_it_cannot_do_a_damaged_job() {
    let job = |round: u32, o: usize| {
        let game = json!({"fixture": {"stage": "table", "round": round, "players": {"x": 0, "o": o}}, "seed": 1});
        format!("job {}", json!({"aim": {"secs": u64::MAX, "nanos": 0}, "jobs": [[1, {"Game": game}]]}))
    };
    for (openings, line, start) in [
        (json!([[4]]), job(1, 1), "done "),
        (json!([[4]]), job(1, 2), "failed the league has no such game"),
        (json!([[4]]), job(0, 1), "failed the league has no such game"),
        (json!([[4]]), "jot {}".into(), "failed it cannot read the work"),
        (json!([[4, 4]]), job(1, 1), "failed an opening cannot be played"),
        (json!([]), job(1, 1), "failed the league has no opening"),
    ] {
        let answer = answer_to(openings, &line);
        assert!(answer.starts_with(start), "{line}: {answer}");
    }
}
