//! The file of games as the only truth.

use super::*;

/// Without the times, and in an order that does not depend on which thread finished first.
fn played(hall: &Hall) -> Vec<String> {
    let fields = ["stage", "round", "x", "o", "result", "moves"];
    let mut games: Vec<_> = hall.games().iter().map(|game| fields.map(|it| game[it].to_string()).join(" ")).collect();
    games.sort();
    games
}

#[test]
fn after_a_kill_and_a_torn_line_the_same_command_plays_the_same_games() {
    let (whole, broken) = (Hall::new(), Hall::new());
    let script = format!("echo >> asked; [ -e hang ] && [ $(wc -l < asked) -gt 20 ] && sleep 600; {FIRST_FREE}");
    let [entry, _] = [&whole, &broken].map(|hall| hall.function("f", &script));
    let arguments = format!("{entry} bot:rules --shape 3x3 --games 20 --seed 5 --openings random --final none");
    whole.results(&arguments);

    broken.write("hang", "");
    let league = broken.start(&arguments);
    wait_until(|| broken.read("asked").len() > 20);
    drop(league);
    let before = broken.read("out/games.jsonl");
    assert!((1..20).contains(&broken.games().len()));
    broken.write("out/games.jsonl", format!("{before}{{\"game\":{{\"stage\":\"tab"));
    broken.run_shell("rm hang");
    assert_eq!(broken.results(&arguments.replace("--seed 5", ""))["games"], 20);
    assert!(broken.read("out/games.jsonl").starts_with(&before));
    assert_eq!(played(&broken), played(&whole));
}

#[test]
fn a_pause_counts_against_no_entrant() {
    let hall = Hall::new();
    let entry = hall.function("f", &format!("[ -e asked ] || {{ echo > asked; sleep 600; }}; {FIRST_FREE}"));
    let mut league = hall.start(&format!("{entry} bot:rules --shape 3x3 --lag 1m --jobs 1 --final none"));
    wait_until(|| !hall.read("asked").is_empty());
    hall.run_shell(&format!("kill -s STOP {0}; sleep 1.2; kill -s CONT {0}", league.id()));
    assert!(league.wait().unwrap().success());
    assert_eq!(column(&hall.games(), "/forfeit/reason"), "- -");
}

#[test]
fn a_finished_league_plays_nothing_more_and_rebuilds_its_reports() {
    let hall = Hall::new();
    let (results, file) = (hall.results("bot:random bot:rules"), hall.read("out/games.jsonl"));
    let report = hall.read("out/report.html");
    hall.run_shell("rm out/report.html");
    assert_eq!(hall.results("bot:rules bot:random"), results);
    assert_eq!((hall.read("out/games.jsonl"), hall.read("out/report.html")), (file, report));
}

#[test]
fn a_late_entrant_plays_only_its_own_games_and_a_new_final() {
    let hall = Hall::new();
    hall.results("a=bot:random b=bot:rules --seed 1 --jobs 1");
    let results = hall.results("late=bot:level7 a=bot:random b=bot:rules --jobs 1");
    let games = hall.games();
    assert_eq!(column(&games, "/stage"), "table table final final table table table table final final");
    assert_eq!(column(&games[4..], "/x"), "a late b late late b");
    assert_eq!((&results["games"], &results["champion"]), (&json!(8), &json!("late")));
    assert_eq!(hall.read("out/games.csv").matches("final,").count(), 2);
}

#[test]
fn other_changes_are_refused() {
    let hall = Hall::new();
    hall.results("a=bot:random b=bot:rules --seed 1");
    for (change, cause) in [
        ("--games 4", "with --games 2"),
        ("--lag 1m", "with --lag 5m"),
        ("--movetime 1s", "without --movetime"),
        ("--seed 2", "with --seed 1"),
        ("--shape 3x3", "with --position '4x4x4"),
        ("--sprt 0,5", "without --sprt"),
        ("--final single", "with --final pair"),
    ] {
        hall.assert_refused(&format!("a=bot:random b=bot:rules {change}"), cause);
    }
    hall.assert_refused("a=bot:random b=bot:level1", "with the entrant b=bot:rules");
    hall.assert_refused("a=bot:random c=bot:rules", "with the entrant b=bot:rules");
}

#[test]
fn a_second_run_on_the_same_folder_is_refused() {
    let hall = Hall::new();
    let arguments = format!("{} bot:random", hall.function("f", "echo >> asked; sleep 600"));
    let _first = hall.start(&arguments);
    wait_until(|| !hall.read("asked").is_empty());
    hall.assert_refused(&arguments, "another run is using out");
}

#[test]
fn a_damaged_newer_or_foreign_file_is_refused_and_left_alone() {
    let (hall, arguments) = (Hall::new(), "bot:random bot:rules");
    hall.results(arguments);
    let file = hall.read("out/games.jsonl");
    for (text, cause) in [
        (format!("{file}{}\n", file.lines().nth(3).unwrap()), "line 8: this game is there twice"),
        (file.replacen("{\"game\"", "{\"gam", 1), "line 4: this is not a line of a league"),
        (file.replace("\"version\":1", "\"version\":3"), "a newer qubik"),
        ("my notes".into(), "line 1"),
    ] {
        hall.write("out/games.jsonl", text);
        hall.assert_refused(arguments, cause);
    }
}

#[test]
fn a_game_that_contradicts_itself_is_refused_at_its_line() {
    let hall = Hall::new();
    let arguments = hall.arrange("ab", "--shape 3x3", &[("table", 1, 'a', 'b', "1-0", [1.0, 2.0])]);
    let (file, won) = (hall.read("out/games.jsonl"), "a1 a2 b1 b2 c1");
    for (moves, result, seconds, forfeiter, cause) in [
        (won, "0-1", 1.0, None, "the result is 0-1, but the moves give 1-0"),
        (won, "0-0", 1.0, None, "the result is 0-0, but the moves give 1-0"),
        ("a1", "1/2-1/2", 1.0, None, "the result is 1/2-1/2, but the moves stop before the end"),
        ("a1 a1", "1-0", 1.0, None, "move 2 cannot be played: a1 is taken"),
        (won, "1-0", -5.0, None, "X cannot have taken -5.0 seconds"),
        (won, "1-0", 1e308, None, "X cannot have taken 1e308 seconds"),
        ("a1", "0-1", 1.0, Some("o"), "the result is 0-1, but O forfeits"),
        ("a1", "0-1", 1.0, Some("x"), "X forfeits, but it is O's move"),
        (won, "1-0", 1.0, Some("o"), "O forfeits, but the moves end the game"),
    ] {
        let forfeit = forfeiter.map(|side| {
            json!({ "side": side, "position": "3x3", "reason": "crash", "detail": "", "timed_out": false,
                    "output": "", "errors": "", "reproduce": "" })
        });
        let game = json!({ "stage": "table", "round": 1, "x": "b", "o": "a", "result": result, "moves": moves,
                           "seconds": { "x": seconds, "o": 0.0 }, "forfeit": forfeit });
        hall.write("out/games.jsonl", format!("{file}{}\n", json!({ "game": game })));
        hall.assert_refused(&arguments, &format!("line 5: {cause}"));
    }
}
