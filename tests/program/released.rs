//! What released versions saved, which every later one must open whole.
//!
//! The files in `tests/data/version-1` were written by qubik 0.1.0. Never change them: a new version of a format gets
//! a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::support::{Folder, OPEN, Page, Server, answer, place};

const GUEST: &str = "4e16b0b8d2c77e2a68881a21d4a89114";
const ROOM: &str = "1-deb77865db87e3a7";
const CUBE: &str = "FFFFFFFFUUUUUUUUFFDDRRRRRRRRRRRRLLLLFFDDFFDDFFDDDDBBDDBBDDBBDDBBUUBBLLLLLLLLLLLLRRRRUUBBUUBBUUBB";
const PUZZLE: &str = "1~4x4x4~1000000020020001000001001222000000020221222110010001000010011000~o~2";

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/version-1").join(name)
}

fn read(name: &str) -> String {
    fs::read_to_string(path(name)).unwrap()
}

fn copy(name: &str, to: &Path) {
    for file in fs::read_dir(path(name)).unwrap().map(Result::unwrap) {
        fs::write(to.join(file.file_name()), fs::read(file.path()).unwrap()).unwrap();
    }
}

/// Later versions may add fields.
#[track_caller]
fn assert_holds(found: &Value, expected: &Value) {
    match (found, expected) {
        (_, Value::Object(fields)) => fields.iter().for_each(|(name, field)| assert_holds(&found[name], field)),
        (Value::Array(items), Value::Array(wanted)) if items.len() == wanted.len() => {
            items.iter().zip(wanted).for_each(|(item, wanted)| assert_holds(item, wanted));
        }
        (_, Value::Number(number)) if number.is_f64() => {
            assert!((found.as_f64().unwrap() - number.as_f64().unwrap()).abs() < 1e-6, "{found} is not {number}");
        }
        _ => assert_eq!(found, expected),
    }
}

/// An open server on the database, with its owner and its guest.
fn serve_database() -> (Server, [Page; 2]) {
    let data = tempfile::tempdir().unwrap();
    copy("saved", data.path());
    // Rooms expire, and these must not.
    let database = rusqlite::Connection::open(data.path().join("qubik.sqlite")).unwrap();
    database.execute("UPDATE rooms SET changed = unixepoch() * 1000", []).unwrap();
    drop(database);
    let server = Server::run_on(data, &[&["serve", "--port", "0", "--no-open"][..], &OPEN].concat());
    let name = server.get("/", &[]).cookie().split_once('=').unwrap().0.to_owned();
    let pages = [(read("saved/owner-token").trim(), "a"), (GUEST, "b")].map(|(cookie, seat)| Page {
        token: seat.repeat(32),
        ..Page::with_cookie(&server, &format!("{name}={cookie}"))
    });
    (server, pages)
}

#[test]
fn a_database_gives_its_games_results_and_lessons() {
    let folder = Folder::new();
    copy("saved", &folder.path);
    assert_eq!(folder.answer("export --all", ""), read("records.txt"));
    assert_holds(&folder.json("history --all"), &serde_json::from_str(&read("history.json")).unwrap());
    assert_holds(&folder.json("weights"), &serde_json::from_str(&read("weights.json")).unwrap());
}

#[test]
fn a_database_gives_each_visitors_game_ladder_cube_and_puzzles() {
    let (_server, [mut owner, mut guest]) = serve_database();
    assert_holds(&owner.game, &json!({ "moves": [40, 0, 1], "cleared": [1], "unsaved": null }));
    assert_eq!(owner.act(json!({ "type": "redo" })), "");
    owner.until(|game| game["moves"] == json!([40, 0, 1, 79]));
    assert_eq!((guest.game["moves"].clone(), guest.history(1)["total"].clone()), (json!([13]), json!(2)));

    let puzzle = owner.request(json!({ "type": "puzzle", "choice": { "kind": "link", "puzzle": PUZZLE } })).unwrap();
    assert_holds(&puzzle, &json!({ "length": 2, "standing": { "solved": 1, "tried": 2, "first_try": true } }));

    let cube = owner.cube();
    assert_holds(&cube, &json!({ "stickers": CUBE, "made": 2 }));
    assert_eq!(cube["turns"].as_array().unwrap().len(), 3);
    let pocket = owner.cube_after(json!({ "type": "reset", "size": 2 }));
    assert_eq!(pocket["times"]["latest"], json!([{ "millis": 543, "moves": 9 }]));
}

#[test]
fn a_database_gives_a_game_by_link_with_its_seats_clock_and_proposal() {
    let (_server, [mut x, mut o]) = serve_database();
    x.enter(ROOM).unwrap();
    let clock = json!({ "control": { "seconds": 600, "increment": 5 }, "left": { "x": 604_934 } });
    let room = json!({ "side": "x", "clock": clock, "proposal": { "wish": "takeback", "by": "x" } });
    assert_holds(&x.game, &json!({ "moves": [0, 21, 63], "room": room }));
    o.enter(ROOM).unwrap();
    assert_eq!(o.act(place(42)), "");
}

#[test]
fn records_and_links_give_their_games() {
    for name in ["records.txt", "links.txt"] {
        let folder = Folder::new();
        assert_eq!(folder.run("import -", read(name)).status, Some(0), "{name}");
        let mut links = Vec::from_iter(folder.answer("export --all --link", "").lines().map(String::from));
        let mut expected = Vec::from_iter(read("links.txt").lines().map(String::from));
        [&mut links, &mut expected].into_iter().for_each(|list| list.sort());
        assert_eq!(links, expected, "{name}");
    }
}

#[test]
fn links_to_a_cube_an_analysis_and_a_puzzle_open() {
    let server = Server::start(&[]);
    let mut page = Page::open(&server);
    assert_eq!(page.cube_after(json!({ "type": "open", "link": "1~4~~Rw_Ui~2" }))["stickers"], CUBE);
    let mut explore = |text: &str| page.request(json!({ "type": "explore", "text": text })).unwrap();
    assert_eq!(explore("#analysis=1~3x3~first-line~~x~~~b2-a1~2/1")["moves"], json!([4, 0]));
    assert_eq!(explore("#review=1~3x3~first-line~~x~~~b2-a1-c3~o-resigned~3")["summary"]["winner"], "x");
    assert_eq!(explore(&format!("#puzzles={PUZZLE}"))["first"], "o");
}

#[test]
fn a_proof_verifies() {
    assert!(answer(&["verify", path("proof.txt").to_str().unwrap()]).starts_with("Verified: X wins 4x4x4"));
}

#[cfg(unix)]
#[test]
fn a_league_gives_its_results_with_no_game_played_again_and_takes_a_late_entrant() {
    let folder = Folder::new();
    copy("league", &folder.path);
    let league = |late: &[&str]| -> Value {
        let mut command = folder.command("league --games 4 --openings random --movetime 1s --seed 1 --json");
        command.args(["bot:rules", "Zoë=bot:level3", "cheat=function:echo nonsense"]).args(late);
        serde_json::from_slice(&command.arg("--out").arg(&folder.path).output().unwrap().stdout).unwrap()
    };
    let games = || fs::read_to_string(folder.path.join("games.jsonl")).unwrap();
    assert_holds(&league(&[]), &serde_json::from_str(&read("league/results.json")).unwrap());
    assert_eq!(games(), read("league/games.jsonl"));
    assert_eq!(league(&["bot:random"])["games"], 6 * 4 + 2);
    assert!(games().starts_with(&read("league/games.jsonl")));
}

#[test]
fn a_seeded_league_has_the_games_that_it_had() {
    let folder = Folder::new();
    let mut command = folder.command("league --games 4 --openings random --movetime 1s --grace 1m --seed 1 --review 0");
    command.args(["bot:rules", "Zoë=bot:level3", "cheat=function:echo nonsense", "--out"]).arg(&folder.path);
    assert!(command.output().unwrap().status.success());
    let games = |file: String| {
        let lines = file.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["game"].take());
        let table = lines.filter(|game| game["stage"] == "table");
        let mut games: Vec<_> = table.map(|game| ["round", "x", "o", "moves"].map(|it| game[it].to_string())).collect();
        games.sort();
        games
    };
    assert_eq!(games(fs::read_to_string(folder.path.join("games.jsonl")).unwrap()), games(read("league/games.jsonl")));
}

/// One began as version 1 and has void games. The other has Swiss rounds and openings from a file.
#[test]
fn leagues_of_version_2_give_their_results_with_no_game_played_again() {
    for (name, options) in [("refreshed", "--seed 1"), ("swiss", "--swiss 2 --openings-file openings.txt")] {
        let (folder, saved) = (Folder::new(), format!("../version-2/league-{name}"));
        copy(&saved, &folder.path);
        let mut command =
            folder.command(&format!("league a=bot:rules b=bot:level2 d=bot:random {options} --json --out ."));
        let results = serde_json::from_slice(&command.current_dir(&folder.path).output().unwrap().stdout).unwrap();
        assert_holds(&results, &serde_json::from_str(&read(&format!("{saved}/results.json"))).unwrap());
        assert_eq!(fs::read_to_string(folder.path.join("games.jsonl")).unwrap(), read(&format!("{saved}/games.jsonl")));
    }
}
