//! Leagues under gravity and avoid-line.

use super::*;

const OURS: &str = r#""f=function:'$QUBIK' move --bot rules" "e=ugi:'$QUBIK' engine --bot rules""#;

#[test]
fn both_kinds_of_entrant_are_told_the_rules_and_the_league_resumes_only_under_them() {
    let hall = Hall::new();
    let league = format!("{OURS} --games 4 --openings random --final none --position");
    let results = hall.results(&format!("{league} '3x3x3 misere gravity'"));
    assert_eq!((standings(&results, "forfeits"), &results["games"]), ("0 0".into(), &json!(4)));
    let file = hall.read("out/games.jsonl");
    // Release 0.1.0 refuses this heading, and reads no game without it.
    assert!(file.lines().next().unwrap().contains(r#""position":"3x3x3 avoid-line gravity ."#), "{file}");
    hall.results(&format!("{league} '3^3 avoid-line gravity'"));
    assert_eq!(hall.read("out/games.jsonl"), file);
    hall.assert_refused(&format!("{league} '3x3x3 avoid-line'"), "with --position '3x3x3 avoid-line gravity");
    assert_eq!(hall.run_shell("QUBIK_DATA_DIR=saved \"$QUBIK\" import out/games.jsonl").out.lines().count(), 4);
}

#[test]
fn an_illegal_drop_forfeits_and_is_named() {
    let hall = Hall::new();
    let entries = [hall.function("high", FIRST_FREE), hall.engine("stuck", "echo bestmove a")];
    hall.results(&format!(
        "{} bot:rules --position '3x3 gravity ... #.. #..' --final none --seed 1",
        entries.join(" ")
    ));
    let details = column(&hall.games(), "/forfeit/detail");
    for detail in ["b1 cannot be played yet: a piece there would fall to b", "column a is full"] {
        assert!(details.contains(detail), "{details}");
    }
}

#[test]
fn the_organisers_own_variable_does_not_reach_a_league_without_gravity() {
    let hall = Hall::new();
    let entry = hall.function("f", &format!("echo \"${{QUBIK_GRAVITY-unset}}\" > seen; {FIRST_FREE}"));
    hall.run_shell(&format!("QUBIK_GRAVITY=1 \"$QUBIK\" league --out out {entry} bot:rules --shape 3x3"));
    assert_eq!(hall.read("seen"), "unset\n");
}

/// The first moves of 20 games with the seed 1.
fn first_moves(position: &str) -> Vec<String> {
    let (hall, options) = (Hall::new(), "--games 20 --openings random --opening-moves 1 --final none --seed 1");
    hall.results(&format!("a=bot:random b=bot:random --position '{position}' {options}"));
    let heading: Value = serde_json::from_str(hall.read("out/games.jsonl").lines().next().unwrap()).unwrap();
    serde_json::from_value(heading["league"]["openings"].clone()).unwrap()
}

#[test]
fn a_seed_gives_the_openings_that_it_gave_in_the_first_release() {
    assert_eq!(first_moves("3x3x3").join(" "), "2a3 1a3 1a2 2c1 3a3 2c3 3b1 2b2 3c3 3c1 3c2");
}

#[test]
fn mirror_images_of_an_opening_come_only_after_all_the_others() {
    // A cube has a corner, an edge, a face and a centre. On its floor, gravity leaves three of those.
    for (position, kinds, all) in [("3x3x3 avoid-line", 4, 11), ("3x3x3 gravity", 3, 9)] {
        let openings = first_moves(position);
        let middles = |name: &String| name.matches(['2', 'b']).count();
        let first: std::collections::HashSet<usize> = openings[..kinds].iter().map(middles).collect();
        assert_eq!((first.len(), openings.len()), (kinds, all), "{openings:?}");
    }
}

#[test]
fn check_tries_a_bot_for_the_game_that_it_will_play() {
    let hall = Hall::new();
    let check = |entry: &str, position| {
        hall.run_shell(&format!("\"$QUBIK\" league check {entry} --movetime 1m --position '{position}'"))
    };
    let ready = check(r#""function:'$QUBIK' move --bot rules""#, "score-four").out;
    assert!(ready.contains("ok    blocks a loss under gravity") && !ready.contains("note"), "{ready}");
    assert!(ready.ends_with("is ready for a league on Score Four.\n"), "{ready}");
    let weak = hall.function("weak", FIRST_FREE);
    assert!(check(&weak, "score-four").out.contains("FAULT moves first. illegal move: 1a1 cannot be played yet"));
    assert!(check(&weak, "4x4x4 avoid-line").out.contains("under avoid-line: it lost at once with 1d1"));
}

#[test]
fn fair_openings_have_eight_moves_and_are_only_for_the_classic_game() {
    let hall = Hall::new();
    let league = "a=bot:rules b=bot:random --games 60 --openings fair --final none";
    hall.assert_refused(&format!("{league} --position score-four"), "--openings fair is for the empty 4x4x4");
    hall.assert_refused(&format!("{league} --opening-moves 4"), "--openings fair has eight moves");
    hall.results(league);
    let first_moves = |game: &Value| game["moves"].as_str().unwrap()[..8 * 4].to_owned();
    assert_eq!(hall.games().iter().map(first_moves).collect::<std::collections::HashSet<_>>().len(), 30);
}
