//! The order of games, Swiss rounds, and openings from a file.

use std::collections::{BTreeSet, HashMap};

use super::*;

fn field(count: usize) -> String {
    (0..count).map(|at| format!("e{at}=bot:{} ", if at % 3 == 0 { "rules" } else { "random" })).collect()
}

fn draws(hall: &Hall) -> Vec<Value> {
    let draw = |line: &str| serde_json::from_str::<Value>(line).unwrap().get("swiss").cloned();
    hall.read("out/games.jsonl").lines().filter_map(draw).collect()
}

fn games(hall: &Hall) -> BTreeSet<String> {
    let games = hall.games().into_iter().filter(|game| game["stage"] == "table");
    games.map(|game| json!([game["round"], game["x"], game["o"], game["moves"]]).to_string()).collect()
}

#[test]
fn half_way_everyone_has_played_about_as_many_games() {
    for count in [7, 8] {
        let (hall, mut played) = (Hall::new(), HashMap::new());
        hall.results(&format!("{} --shape 3x3 --jobs 1 --final none --review 0", field(count)));
        for game in hall.games() {
            ["x", "o"].iter().for_each(|side| *played.entry(game[side].to_string()).or_insert(0) += 1);
            let least = if played.len() < count { 0 } else { *played.values().min().unwrap() };
            // With an odd number, one rests in each round.
            assert!(played.values().all(|games| games - least <= 2 + 2 * (count % 2)), "{played:?}");
        }
        assert_eq!(games(&hall).len(), count * (count - 1));
    }
}

#[test]
fn swiss_rounds_pair_like_with_like_once_each_and_share_out_the_byes() {
    let hall = Hall::new();
    let results = hall.results(&format!("{} --shape 3x3 --swiss 4 --seed 2 --review 0", field(9)));
    assert_eq!(json!([results["games"], results["planned"], results["swiss"]]), json!([4 * 8 + 2, 4 * 8, 4]));
    assert!(hall.read("out/games.jsonl").starts_with("{\"league\":{\"version\":2,"));
    let (draws, games) = (draws(&hall), hall.games());
    assert_eq!(draws.iter().map(|draw| draw["bye"].as_str().unwrap()).collect::<BTreeSet<_>>().len(), 4);
    let meetings: BTreeSet<String> = games[..32].iter().map(|game| format!("{}{}", game["x"], game["o"])).collect();
    assert_eq!(meetings.len(), 32);
    for it in results["standings"].as_array().unwrap() {
        let figure = |name: &str| it[name].as_f64().unwrap();
        assert_eq!(figure("points"), figure("wins") + figure("draws") / 2.0 + 2.0 * figure("byes"));
    }
    // The second round is paired from the top.
    let halves = |name: &Value| -> usize {
        let own = |game: &Value, side, win| match game["result"].as_str().unwrap() {
            _ if game[side] != *name => 0,
            "1/2-1/2" => 1,
            result => 2 * usize::from(result == win),
        };
        let played: usize = games[..8].iter().map(|game| own(game, "x", "1-0") + own(game, "o", "0-1")).sum();
        played + 4 * usize::from(draws[0]["bye"] == *name)
    };
    let points: Vec<usize> =
        draws[1]["pairs"].as_array().unwrap().iter().flat_map(|it| [&it[0], &it[1]]).map(halves).collect();
    assert!(points[..4] == [4; 4] && points.iter().step_by(2).is_sorted_by(|a, b| a >= b), "{points:?}");
}

#[test]
fn a_seeded_swiss_league_repeats_even_if_it_is_killed() {
    let (whole, broken) = (Hall::new(), Hall::new());
    let league = format!("{} --shape 3x3 --swiss 3 --games 4 --openings random --review 0", field(6));
    whole.results(&format!("{league} --seed 5 --jobs 1"));
    let file = whole.read("out/games.jsonl");
    let draw = file.match_indices("{\"swiss\"").nth(1).unwrap().0;
    for end in [draw - 40, draw, draw + 20, draw + 600] {
        broken.write("out/games.jsonl", &file[..end]);
        broken.results(&league);
        assert_eq!((draws(&broken), games(&broken)), (draws(&whole), games(&whole)));
    }
    let other = Hall::new();
    other.results(&format!("{league} --seed 6"));
    assert_ne!(draws(&other)[0], draws(&whole)[0]);
}

#[test]
fn a_swiss_league_keeps_its_draws_when_entrants_change() {
    let (hall, options) = (Hall::new(), "--shape 3x3 --swiss 2 --seed 1 --final none --review 0");
    hall.assert_refused(&format!("{} {options}", field(2)), "too many rounds for 2 entrants");
    hall.results(&format!("{} {options}", field(6)));
    let drawn = draws(&hall);
    hall.assert_refused(&format!("{} {options}", field(7)), "e6 cannot enter");
    hall.assert_refused(&format!("{} {}", field(6), options.replace("--swiss 2", "")), "with --swiss 2");
    let changed = field(6).replace("e1=bot:random", "e1=bot:rules");
    let results = hall.results(&format!("{changed} {options} --refresh"));
    assert_eq!(json!([results["games"], results["void"]]), json!([12, 4]));
    let results = hall.results(&format!("{changed} {options} --drop e0"));
    assert_eq!((&results["games"], standings(&results, "byes").matches('1').count()), (&json!(8), 2));
    assert_eq!(draws(&hall), drawn);
}

#[test]
fn each_opening_of_a_file_is_played_from_both_sides() {
    let (hall, league) = (Hall::new(), "a=bot:rules b=bot:random --openings-file book.txt --jobs 1 --review 0");
    hall.write("book.txt", "\u{feff}# Corners\r\n1a1 2b2\r\n\r\n1. 1D4, 3c3; 2. 4a4\r\n");
    hall.results(league);
    let starts: Vec<String> = hall.games().iter().map(|game| game["moves"].as_str().unwrap()[..7].into()).collect();
    assert_eq!(starts, ["1a1 2b2", "1a1 2b2", "1d4 3c3", "1d4 3c3", "1d4 3c3", "1d4 3c3"]);
    assert!(hall.read("out/games.jsonl").starts_with("{\"league\":{\"version\":2,"));
    assert_eq!(hall.results(league)["games"], 6);
    hall.assert_refused("a=bot:rules b=bot:random", "with --openings-file");
    for (text, cause) in [
        ("1a1 2b2\n", "with other openings in its --openings-file"),
        ("1a1\n2b2 2b2\n", "book.txt, line 2: move 2 cannot be played: 2b2 is taken"),
        ("1a1 2a1 1b1 2b1 1c1 2c1 1d1", "line 1: these moves end the game"),
        ("3x3 x........", "line 1: this is a position"),
        ("First move,Second move\n1a1,2b2", "line 1: this is not an opening: put # before a title"),
        ("1a1,2b2,,\n1a1,,3c3", "line 2: a column between two moves is empty"),
        ("\"1a1\";\"2b2\";\"\"\n\"1a1\";\"\";\"3c3\"", "line 2: a column between two moves is empty"),
        ("# nothing\n", "book.txt: there is no opening in it"),
        (&"1a1\n".repeat(5001), "line 5001: a league has at most 5,000 openings"),
    ] {
        hall.write("book.txt", text);
        hall.assert_refused(league, cause);
    }
}
