//! What qubik 0.1.0 wrote.

use std::fs;

use rusqlite::{Connection, types};
use serde_json::{Value, json};

use super::{Release, assert_holds};
use crate::support::{Folder, OPEN, Page, Running, Server, answer, piped, place, wait_until};

pub(super) const FILES: Release = Release("version-1");
const GUEST: &str = "4e16b0b8d2c77e2a68881a21d4a89114";
const ROOM: &str = "1-deb77865db87e3a7";
const CUBE: &str = "FFFFFFFFUUUUUUUUFFDDRRRRRRRRRRRRLLLLFFDDFFDDFFDDDDBBDDBBDDBBDDBBUUBBLLLLLLLLLLLLRRRRUUBBUUBBUUBB";
const PUZZLE: &str = "1~4x4x4~1000000020020001000001001222000000020221222110010001000010011000~o~2";

/// An open server on the database, with its owner and its guest.
fn serve_database() -> (Server, [Page; 2]) {
    let server = Server::run_on(FILES.data(), &[&["serve", "--port", "0", "--no-open"][..], &OPEN].concat());
    let name = server.get("/", &[]).cookie().split_once('=').unwrap().0.to_owned();
    let pages = [(FILES.read("saved/owner-token").trim(), "a"), (GUEST, "b")].map(|(cookie, seat)| Page {
        token: seat.repeat(32),
        ..Page::with_cookie(&server, &format!("{name}={cookie}"))
    });
    (server, pages)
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
    assert!(answer(&["verify", FILES.path("proof.txt").to_str().unwrap()]).starts_with("Verified: X wins 4x4x4"));
}

#[cfg(unix)]
#[test]
fn a_league_gives_its_results_with_no_game_played_again_and_takes_a_late_entrant() {
    let folder = Folder::new();
    FILES.copy("league", &folder.path);
    let league = |late: &[&str]| -> Value {
        let mut command = folder.command("league --games 4 --openings random --movetime 1s --seed 1 --json");
        command.args(["bot:rules", "Zoë=bot:level3", "cheat=function:echo nonsense"]).args(late);
        serde_json::from_slice(&command.arg("--out").arg(&folder.path).output().unwrap().stdout).unwrap()
    };
    let games = || fs::read_to_string(folder.path.join("games.jsonl")).unwrap();
    assert_holds(&league(&[]), &FILES.json("league/results.json"));
    assert_eq!(games(), FILES.read("league/games.jsonl"));
    assert_eq!(league(&["bot:random"])["games"], 6 * 4 + 2);
    assert!(games().starts_with(&FILES.read("league/games.jsonl")));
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
    assert_eq!(
        games(fs::read_to_string(folder.path.join("games.jsonl")).unwrap()),
        games(FILES.read("league/games.jsonl"))
    );
}

/// The version, the schema, and every row of every table.
fn contents(database: &Connection) -> Vec<Vec<types::Value>> {
    let rows = |table: &str| -> Vec<Vec<types::Value>> {
        let mut query = database.prepare(&format!("SELECT * FROM {table}")).unwrap();
        let columns = 0..query.column_count();
        query
            .query_map([], |row| columns.clone().map(|at| row.get(at)).collect())
            .unwrap()
            .map(Result::unwrap)
            .collect()
    };
    let mut tables = database.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").unwrap();
    let tables = tables.query_map([], |row| row.get::<_, String>(0)).unwrap().map(Result::unwrap);
    tables.chain(["sqlite_schema".into(), "pragma_user_version".into()]).flat_map(|table| rows(&table)).collect()
}

#[test]
fn a_migration_that_is_killed_half_way_changes_nothing_and_is_done_again() {
    // A guest's games outgrow SQLite's cache, so their new rows reach the disk before any commit. The trigger then holds
    // the migration up for ever, so that the kill cannot come too late.
    const OBSTACLES: &str = "
        CREATE VIEW numbers AS WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up) SELECT n FROM up;
        INSERT INTO games SELECT format('%016x', n), 'guest', 1, n, n, 'classic', NULL, 'x', 'person', 'person',
            '3x3 first-line x', 'a1', 1, '*', 0, 0, 0, NULL, NULL, json_array(json_array('Note', hex(zeroblob(1000)))),
            'imported', NULL FROM numbers LIMIT 2000;
        CREATE TRIGGER stall AFTER DELETE ON cleared_levels BEGIN SELECT count(*) FROM numbers; END;";
    let folder = Folder::new();
    FILES.copy("saved", &folder.path);
    let open = || Connection::open(folder.path.join("qubik.sqlite")).unwrap();
    open().execute_batch(OBSTACLES).unwrap();
    let before = contents(&open());

    let mut program = Running(piped(folder.command("history")));
    wait_until(|| fs::metadata(folder.path.join("qubik.sqlite-wal")).is_ok_and(|log| log.len() > 1 << 20));
    assert_eq!(program.try_wait().unwrap(), None);
    drop(program);
    assert!(contents(&open()) == before);

    open().execute_batch("DROP TRIGGER stall").unwrap();
    FILES.assert_is_in(&folder);
    let migrated = "SELECT count(*) FROM games WHERE visitor = 'guest' AND series = id";
    assert_eq!(open().query_row(migrated, [], |row| row.get(0)), Ok(2000));
}
