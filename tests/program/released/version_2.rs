//! What qubik 0.2.0 wrote. `resume.rs` opens its long run, and the Python tests its pickles.

use std::fs;

use serde_json::json;

use super::{Release, assert_holds};
use crate::support::{Folder, Page, Server, answer, place};

pub(super) const FILES: Release = Release("version-2");
const ROOM: &str = "1-48e2742e9cb8f56a";
const LETTER: &str = "1~4f730a09a106c200~o~3x3x3~avoid-line~~x~~~2b2~1";
const PUZZLE: &str = "1~4x4x4~gravity~0000011200202000000021110220100120011112212120021002122211122201~x~2";
/// Solved, and then turned by R U.
const CUBE: &str = "UUUUUUFFFUBBRRRRRRRRRFFDFFDDDBDDBDDBFFDLLLLLLLLLUBBUBB";
const ALGORITHM: &str = "[R, U'] // a commutator";

fn serve_database() -> Server {
    Server::run_on(FILES.data(), &["serve", "--port", "0", "--no-open"])
}

#[test]
fn a_database_gives_its_game_by_correspondence_its_series_and_its_puzzles() {
    let server = serve_database();
    let mut page = Page::open(&server);
    assert_holds(&page.game, &json!({ "moves": [13], "letter": ["o", format!("#turn={LETTER}")] }));

    let choice = json!({ "kind": "link", "puzzle": PUZZLE });
    let puzzle = page.request(json!({ "type": "puzzle", "choice": choice })).unwrap();
    assert_holds(&puzzle, &json!({ "gravity": true, "length": 2, "standing": { "solved": 0, "tried": 1 } }));

    let history = FILES.json("history.json");
    let second = history["games"].as_array().unwrap().iter().find(|game| game["moves"] == json!(["4d4"])).unwrap();
    page.request(json!({ "type": "resume", "game": second["id"] })).unwrap();
    page.until(|game| game["id"] == second["id"]);
    assert_holds(&page.game, &json!({ "setup": { "gravity": true }, "score": { "wins": { "x": 1, "o": 0 } } }));
}

#[test]
fn a_database_gives_its_cube_with_its_guide_the_cube_before_and_the_times() {
    let server = serve_database();
    let mut page = Page::open(&server);
    assert_holds(&page.cube(), &json!({ "made": 3, "guide": { "base": 2, "text": ALGORITHM }, "has_earlier": true }));
    while page.cube["guide"]["kind"] != "lesson" {
        let seen = json!({ "page": 2, "revision": page.cube["revision"] });
        let batch = json!([{ "action": { "type": "undo" }, "at": { "clock": 2, "millis": 0 } }]);
        page.socket.send(json!({ "type": "act-on-cube", "seen": seen, "batch": batch }).to_string().into()).unwrap();
        assert_eq!(page.wait_for("cube-answer")["refusal"], json!(null));
    }
    assert_holds(&page.cube, &json!({ "stickers": CUBE, "guide": { "syllabus": "beginner" } }));
    assert_eq!(page.cube["turns"].as_array().unwrap().len(), 154);
    let pocket = page.cube_after(json!({ "type": "reset", "size": 2 }));
    assert_eq!(pocket["times"]["latest"], json!([{ "millis": 4000, "moves": 9 }]));
}

#[test]
fn a_database_gives_a_game_by_link_under_gravity() {
    let server = serve_database();
    let mut page = Page { token: "b".repeat(32), ..Page::open(&server) };
    page.enter(ROOM).unwrap();
    assert_holds(&page.game, &json!({ "moves": [48], "setup": { "gravity": true }, "room": { "side": "o" } }));
    assert_eq!(page.act(place(32)), "");
}

#[test]
fn links_to_an_algorithm_and_a_turn_open() {
    let server = Server::start(&[]);
    let mut page = Page::open(&server);
    let cube = page.cube_after(json!({ "type": "open", "link": "2~3~~R_U~%5BR%2C_U-%5D_%2F%2F_a_commutator~6" }));
    assert_holds(&cube, &json!({ "stickers": CUBE, "guide": { "text": ALGORITHM } }));
    page.request(json!({ "type": "receive", "link": LETTER })).unwrap();
    page.until(|game| game["moves"] == json!([13]));
    assert_holds(&page.game, &json!({ "setup": { "goal": "avoid-line" }, "board": { "turn": "o" } }));
}

#[test]
fn proofs_of_versions_2_to_4_verify() {
    for (name, version, claim) in [
        ("proofs/gravity.txt", 2, "O wins 4x4x4 first-line gravity"),
        ("proofs/avoid-line.txt", 2, "O wins 3x3 avoid-line"),
        ("proofs/draw.txt", 3, "neither side can win 3x3 first-line"),
        ("proofs/draw-in-parts.txt", 4, "neither side can win 4x4 first-line"),
        ("long-run.proof", 4, "X wins 4x4x4 first-line"),
    ] {
        assert!(FILES.read(name).starts_with(&format!("qubik proof {version}\n")), "{name}");
        let verdict = answer(&["verify", FILES.path(name).to_str().unwrap()]);
        assert!(verdict.starts_with(&format!("Verified: {claim}")), "{verdict}");
    }
}

/// One began as version 1 and has void games. The other has Swiss rounds and openings from a file.
#[test]
fn leagues_give_their_results_with_no_game_played_or_reviewed_again() {
    for (name, options) in
        [("league-refreshed", "--seed 1"), ("league-swiss", "--swiss 2 --openings-file openings.txt")]
    {
        let folder = Folder::new();
        FILES.copy(name, &folder.path);
        // A new review of one node would settle less than those that are stored.
        let mut command = folder
            .command(&format!("league a=bot:rules b=bot:level2 d=bot:random {options} --review 1 --json --out ."));
        let results = serde_json::from_slice(&command.current_dir(&folder.path).output().unwrap().stdout).unwrap();
        assert_holds(&results, &FILES.json(&format!("{name}/results.json")));
        for file in ["games.jsonl", "reviews.jsonl"] {
            assert_eq!(fs::read_to_string(folder.path.join(file)).unwrap(), FILES.read(&format!("{name}/{file}")));
        }
    }
}
