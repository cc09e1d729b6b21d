//! Entrants that change, leave or come back.

use super::*;

const UPGRADE: &str = "{\"league\":{\"version\":2}}\n";

/// The table's games that count, without their times.
fn table(hall: &Hall) -> Vec<String> {
    let sheet = hall.read("out/games.csv");
    let rows = sheet.lines().filter(|row| row.starts_with("table")).map(|row| row.split(',').collect::<Vec<_>>());
    let mut games: Vec<String> = rows.map(|row| [&row[..6], &row[8..]].concat().join(",")).collect();
    games.sort();
    games
}

/// `ada` loses every game until it is mended.
fn class(hall: &Hall, script: &str) -> String {
    format!("a=bot:random {} b=bot:random c=bot:rules --shape 3x3 --seed 3", hall.function("ada", script))
}

#[test]
fn a_mended_entrant_is_named_and_a_refresh_plays_only_its_games_again() {
    let (hall, fresh) = (Hall::new(), Hall::new());
    hall.results(&class(&hall, "exit 1"));
    let (before, league) = (hall.read("out/games.jsonl"), class(&hall, FIRST_FREE));
    assert!(before.starts_with("{\"league\":{\"version\":1,"), "nothing so far needs version 2");

    let run = hall.run(&league);
    assert!(run.messages.contains("changed since their games were played: ada. Add --refresh"), "{}", run.messages);
    assert_eq!((run.status, hall.read("out/games.jsonl")), (Some(0), before.clone()));
    assert_eq!(hall.results(&league)["changed"], json!(["ada"]));

    let results = hall.results(&format!("{league} --refresh"));
    assert_eq!(json!([results["games"], results["void"], results["changed"]]), json!([14, 6, []]));
    let void = "{\"void\":{\"entrant\":\"ada\",\"why\":\"changed\",\"games\":6}}\n";
    assert!(hall.read("out/games.jsonl").starts_with(&format!("{before}{UPGRADE}{void}")));
    let again = &hall.games()[14..];
    assert!(again.len() == 8 && again[..6].iter().all(|game| game["x"] == "ada" || game["o"] == "ada"), "{again:?}");
    fresh.results(&class(&fresh, FIRST_FREE));
    assert_eq!(table(&hall), table(&fresh));

    let file = hall.read("out/games.jsonl");
    assert_eq!((hall.results(&format!("{league} --refresh")), hall.read("out/games.jsonl")), (results, file));
    let imported = hall.run_shell("\"$QUBIK\" review out/games.jsonl --nodes 1 --json").out;
    assert_eq!(imported.lines().count(), 22 - 6);
}

#[test]
fn a_changed_hand_in_plays_no_more_games_until_its_old_ones_are_void() {
    let (hall, league) = (Hall::new(), "--handins class --no-sandbox --shape 3x3 --movetime 1m --final none");
    let mended = "def move(player, board):\n    return list(map(int, board)).index(0)\n";
    hall.write("class/ada.py", "def move(player, board):\n    return 99\n");
    hall.write("class/bo.py", mended);
    assert_eq!(hall.run(league).messages.matches("ada forfeits against bo").count(), 1, "each fault is told once");
    hall.write("class/ada.py", mended);
    assert_eq!(hall.results(league)["changed"], json!(["ada"]));
    hall.assert_refused(&format!("{league} bot:rules"), "changed since their games were played: ada. Add --refresh");
    let results = hall.results(&format!("{league} --refresh"));
    assert_eq!((standings(&results, "points"), &results["void"]), ("1.0 1.0".into(), &json!(2)));
    // A folder that has only moved is no change.
    hall.run_shell("mv class form");
    assert_eq!(hall.results(&league.replace("class", "form")), results);
}

#[test]
fn a_kill_anywhere_in_a_refresh_loses_nothing() {
    let hall = Hall::new();
    hall.results("a=bot:random b=bot:random c=bot:random d=bot:random --shape 3x3 --seed 3 --final none --review 0");
    let kept = hall.read("out/games.jsonl").len();
    let league =
        "a=bot:rules c=bot:random d=bot:random e=bot:random --shape 3x3 --final none --review 0 --refresh --drop b";
    hall.results(league);
    let (file, games) = (hall.read("out/games.jsonl"), table(&hall));
    let ends = file.match_indices('\n').map(|(at, _)| at + 1).filter(|&end| end > kept).take(7);
    for end in ends.flat_map(|end| [end - 5, end]) {
        hall.write("out/games.jsonl", &file[..end]);
        assert_eq!(hall.results(league)["void"], 10, "after {}", &file[kept..end]);
        assert_eq!(table(&hall), games);
        assert!(hall.read("out/games.jsonl").starts_with(&file[..file[..end].rfind('\n').unwrap()]));
    }
}

#[test]
fn a_dropped_entrant_takes_its_games_with_it_and_changes_nobody_elses() {
    let (hall, fresh) = (Hall::new(), Hall::new());
    let (rest, late) = ("b=bot:random c=bot:random --shape 3x3 --seed 3 --final none", "d=bot:random");
    hall.results(&format!("a=bot:rules {rest}"));
    hall.assert_refused(rest, "or void its games with --drop a");
    hall.assert_refused(&format!("a=bot:rules {rest} --drop z"), "no entrant of that name");
    hall.assert_refused(
        "c=bot:rules z=bot:rules --shape 3x3 --final none --refresh",
        "entrant a=bot:rules, and b. Give",
    );
    let results = hall.results(&format!("{rest} {late} --drop a"));
    assert_eq!(json!([results["games"], results["void"]]), json!([6, 4]));
    assert_eq!(hall.results(&format!("a=bot:rules {rest} {late} --drop a")), results);

    fresh.results(&format!("a=bot:rules {rest} {late}"));
    assert_eq!(table(&hall), table(&fresh).into_iter().filter(|game| !game.contains(",a,")).collect::<Vec<_>>());
    hall.results(&format!("{rest} {late} a=bot:rules"));
    assert_eq!(table(&hall), table(&fresh));
}

#[test]
fn a_name_is_dropped_however_its_accents_are_typed() {
    for (entered, typed) in [("Zoe\u{308}", "Zo\u{eb}"), ("Zo\u{eb}", "Zoe\u{308}")] {
        let (hall, rest) = (Hall::new(), "bot:random bot:rules --shape 3x3 --final none --review 0");
        hall.results(&format!("{entered}=bot:random {rest}"));
        for given in [String::new(), format!("{entered}=bot:random")] {
            assert_eq!(hall.results(&format!("{given} {rest} --drop {typed}"))["void"], 4);
        }
    }
}

#[test]
fn two_names_cannot_differ_only_in_how_an_accent_is_encoded() {
    Hall::new().assert_refused("Zo\u{eb}=bot:random ZOE\u{308}=bot:rules", "two entrants are named");
}

#[test]
fn a_withdrawal_outlasts_a_change_to_others_but_not_its_own() {
    let hall = Hall::new();
    let league =
        |script| format!("{} b=bot:rules c=bot:rules --shape 3x3 --jobs 1 --final none", hall.function("s", script));
    let withdrawn = |results: Value| results["standings"].as_array().unwrap().iter().any(|it| it["withdrawn"] == true);
    hall.results(&format!("{} --review 0", league(FIRST_FREE)));
    // Three time-outs running, two of them against b.
    let (file, times) = (hall.read("out/games.jsonl"), json!({ "x": 1.0, "o": 1.0 }));
    let mut lines: Vec<String> = file.lines().take(4).map(String::from).collect();
    for (x, o, side, moves, result) in
        [("s", "b", "x", "", "0-1"), ("b", "s", "o", "a1", "1-0"), ("s", "c", "x", "", "0-1")]
    {
        let forfeit = json!({ "side": side, "position": "3x3", "reason": "lag", "detail": "", "timed_out": true,
                              "output": "", "errors": "", "reproduce": "" });
        let game = json!({ "stage": "table", "round": 1, "x": x, "o": o, "result": result, "moves": moves,
                           "seconds": times, "forfeit": forfeit });
        lines.push(json!({ "game": game }).to_string());
    }
    hall.write("out/games.jsonl", lines.join("\n") + "\n");
    assert!(withdrawn(hall.results(&format!("{} --drop b", league(FIRST_FREE)))));
    assert!(!withdrawn(hall.results(&format!("{} --drop b --refresh", league(&format!("{FIRST_FREE} # mended"))))));
}

#[test]
fn a_sequential_test_keeps_its_two_entrants() {
    let (hall, options) = (Hall::new(), "old=bot:random --shape 3x3 --sprt 0,5 --games 2");
    hall.results(&format!("new=bot:rules {options}"));
    hall.assert_refused(&format!("newer=bot:rules {options} --drop new"), "whose --sprt tests new");
    assert_eq!(hall.results(&format!("new=bot:level1 {options} --refresh"))["comparison"]["first"], "new");
}

#[test]
fn a_late_hand_in_does_not_bring_its_usual_time_limits() {
    let (hall, league) = (Hall::new(), "bot:random bot:rules --shape 3x3 --final none --startup 1m");
    hall.results(league);
    hall.write("ada.py", "def move(player, board):\n    return board.index(0)\n");
    assert_eq!(hall.results(&format!("{league} ada.py --no-sandbox"))["games"], 6);
}
