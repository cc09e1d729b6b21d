//! The page's WebSocket.

use serde_json::{Value, json};
use tungstenite::Message;

use crate::support::{Folder, Page, Server, new_game, place};

#[test]
fn the_computer_replies_and_every_page_is_told() {
    let server = Server::start(&[]);
    let (mut player, mut watcher) = (Page::open(&server), Page::open(&server));
    assert_eq!(player.act(place(21)), "");
    for page in [&mut player, &mut watcher] {
        while page.game["moves"][1].is_null() {
            page.wait_for("game");
        }
    }
    assert_eq!((&player.game["moves"][0], &player.game["board"]["turn"]), (&json!(21), &json!("x")));
    assert_eq!(player.game, watcher.game);
}

#[test]
fn bad_messages_are_refused_and_change_nothing() {
    let server = Server::start(&[]);
    let mut page = Page::open(&server);
    assert_eq!(page.act(new_game("3x3", None)), "");
    let first_move = page.intent(place(4));
    assert_eq!(page.ask(&first_move), "");
    let before = page.game.clone();
    for (text, cause) in [
        ("not json".into(), "cannot read"),
        (r#"{"type":"dance"}"#.into(), "cannot read"),
        (first_move, "the game has moved on"),
        (page.intent(place(4)), "b2 is taken"),
        (page.intent(place(9)), "no cell with index 9"),
        (page.intent(place(-1)), "cannot read"),
        (page.intent(json!({ "type": "redo" })), "nothing to redo"),
        (page.intent(new_game("8^4", None)), "does not offer"),
        (page.intent(new_game("3x3", Some("level9"))), "not a bot"),
    ] {
        let refusal = page.ask(&text);
        assert!(refusal.contains(cause), "{text}: {refusal}");
    }
    assert_eq!(Page::open(&server).game, before);
}

fn import(text: &str) -> Value {
    json!({ "type": "import", "text": text })
}

const RECORD: &str = "[X \"Ada\"]\n[O \"rules\"]\n[Position \"3x3\"]\n1. a1 a2 2. b1 b2 3. c1 1-0\n";

#[test]
fn imported_games_are_listed_in_pages_and_export_as_they_came() {
    let server = Server::start(&[]);
    let mut page = Page::open(&server);
    assert_eq!(page.request(import(&RECORD.repeat(23))), Ok(json!(23)));
    let last = page.history(u32::MAX);
    assert_eq!((&last["page"], &last["total"]), (&json!(2), &json!(23)));
    assert_eq!(last["games"].as_array().unwrap().len(), 3);
    assert_eq!(last["tallies"], json!([]), "imported games are not the visitor's results");
    let export = page.request(json!({ "type": "export", "game": last["games"][0]["id"] })).unwrap();
    let text = export["text"].as_str().unwrap();
    assert!(text.contains("[X \"Ada\"]") && text.ends_with("1. a1 a2 2. b1 b2 3. c1 1-0\n"), "{text}");
    let replay = page.request(json!({ "type": "open-link", "link": export["link"] })).unwrap();
    assert_eq!(replay["boards"][5]["marks"], "xxxoo....");
}

#[test]
fn bad_requests_are_refused_with_their_cause_and_change_nothing() {
    let server = Server::start(&[]);
    let mut page = Page::open(&server);
    let open = |link: &str| json!({ "type": "open-link", "link": link });
    let weights = json!({ "complete": 1, "join": 2, "empty": 3, "block_two": 2, "block_one": 1 });
    for (request, cause) in [
        (json!({ "type": "dance" }), "cannot read"),
        (json!({ "type": "replay", "game": "nonsense" }), "cannot read"),
        (json!({ "type": "resume", "game": "00ff" }), "no saved game"),
        (json!({ "type": "delete", "game": "00ff" }), "no saved game"),
        (json!({ "type": "set-weights", "weights": weights }), "must outweigh"),
        (import(""), "no game here"),
        (import(&format!("{RECORD}1a1 1a1")), "line 5"),
        (import(&format!("{RECORD}[Position \"7x7\"] a1")), "game 2: the page does not offer 7x7"),
        (import("[Position \"3x3\"]"), "no moves"),
        (import(&"1a1 * ".repeat(1001)), "the limit is 1000"),
        (import(&" ".repeat(200_001)), "200 kB"),
        (open("#game=1~3x3~first"), "cut short"),
        (open("#game=1~7x7~first-line~~x~~~a1~1"), "does not offer"),
        (json!({ "type": "play-on", "link": "#game=1~7x7~first-line~~x~~~a1~1", "moves": 1 }), "does not offer"),
    ] {
        let refusal = page.request(request).unwrap_err();
        assert!(refusal.contains(cause), "{cause}: {refusal}");
    }
    assert_eq!(page.history(1)["total"], 0);
    assert_eq!(Page::open(&server).game, page.game);
}

#[test]
fn a_guest_cannot_reach_another_visitors_saved_games() {
    let server = Server::start(&["--public-url", "http://qubik.example"]);
    let visit = || Page::try_open(&server, &[("cookie", server.get("/", &[]).cookie())]).unwrap();
    let (mut one, mut other) = (visit(), visit());
    one.request(import(RECORD)).unwrap();
    let id = one.history(1)["games"][0]["id"].clone();
    for kind in ["export", "replay", "resume", "delete"] {
        assert!(other.request(json!({ "type": kind, "game": id })).is_err_and(|why| why.contains("no saved game")));
    }
    assert_eq!((&one.history(1)["total"], &other.history(1)["total"]), (&json!(1), &json!(0)));
}

#[test]
fn only_the_owner_is_told_where_the_file_that_cannot_be_written_is() {
    let mut server = Server::start(&["--public-url", "http://qubik.example"]);
    let owner_path = server.owner_path();
    let (mut owner, mut guest) =
        (Page::with_cookie(&server, server.get(&owner_path, &[]).cookie()), Page::guest(&server));
    let other = rusqlite::Connection::open(server.data.path().join("qubik.sqlite")).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert_eq!(guest.act(place(0)), "");
    let delete = json!({ "type": "delete", "game": guest.game["id"] });
    assert_eq!(guest.game["unsaved"], "the server cannot write to its disk");
    assert_eq!(guest.request(delete.clone()).unwrap_err(), guest.game["unsaved"]);
    assert!(owner.request(delete).unwrap_err().contains("qubik.sqlite: another program has locked it"));
}

#[test]
fn priorities_are_the_learners_own_even_on_the_persons_turn() {
    let server = Server::start(&[]);
    let mut page = Page::open(&server);
    let mut start = new_game("3^3", Some("priority"));
    start["setup"]["mode"] = json!({ "kind": "match" });
    assert_eq!(page.act(start), "");
    assert_eq!(page.act(place(0)), "");
    while page.game["moves"][1].is_null() {
        page.wait_for("game");
    }
    assert_eq!(page.game["moves"], json!([0, 13]));
    // 1b1 lies on X's row (16), a line through the learner's centre (13), and two empty lines (9 each).
    assert_eq!(page.game["board"]["priorities"][0], json!([1, 47.0]));
}

#[test]
fn a_peek_sent_at_once_is_answered_after_the_game() {
    let server = Server::start(&[]);
    for _ in 0..200 {
        let mut page = Page::on(Page::connect(&server, &[]).unwrap());
        page.socket.send(Message::text(r#"{"type":"peek","moves":0}"#)).unwrap();
        let past = page.wait_for("past");
        assert_eq!(past["game"], page.game["id"]);
    }
}

#[test]
fn another_site_cannot_open_a_socket() {
    let server = Server::start(&[]);
    for header in [("origin", "https://other.example"), ("host", "other.example")] {
        assert!(Page::try_open(&server, &[header]).is_err_and(|error| error.contains("403")), "{header:?}");
    }
}

#[test]
fn the_page_of_the_first_release_is_told_to_reload() {
    let server = Server::start(&[]);
    let mut socket = Page::connect(&server, &[("origin", &format!("http://{}", server.address))]).unwrap();
    let Message::Close(Some(frame)) = socket.read().unwrap() else { panic!("it was served") };
    assert!(u16::from(frame.code) == 1013 && frame.reason.ends_with("reload it"), "{frame}");
}

#[test]
fn on_an_open_server_each_visitor_has_a_game_of_their_own() {
    let mut server = Server::start(&["--public-url", "http://qubik.example"]);
    let owner_path = server.owner_path();
    let visit = |path| Page::try_open(&server, &[("cookie", server.get(path, &[]).cookie())]).unwrap();
    let (owner, mut guest) = (visit(&owner_path), visit("/"));
    assert_ne!(guest.game["id"], owner.game["id"]);
    assert_ne!(guest.ask(&owner.intent(place(0))), "");
    assert_eq!(visit(&owner_path).game, owner.game);
}

#[test]
fn the_terminal_does_not_resume_a_game_that_is_played_by_sending_links() {
    let server = Server::start(&[]);
    let (mut page, folder) = (Page::open(&server), Folder::at(server.data.path().into()));
    for moves in ["b2~1", "a1-a2-b1-b2-c1~5"] {
        let link = format!("1~{:016x}~o~3x3~first-line~~x~~~{moves}", moves.len());
        page.request(json!({ "type": "receive", "link": link })).unwrap();
        folder.assert_fails("play --resume", "", 1, "no unfinished game");
    }
    assert_eq!(folder.games().len(), 2);
    let by_id = format!("play --resume {}", folder.games()[1]["id"].as_str().unwrap());
    folder.assert_fails(&by_id, "", 1, "only in the browser");
}

#[test]
fn the_page_and_the_terminal_share_a_history_and_can_take_turns_in_one_game() {
    let server = Server::start(&[]);
    let (mut page, folder) = (Page::open(&server), Folder::at(server.data.path().into()));
    let setup = json!({ "shape": "3x3x3", "goal": "first-line", "opponent": null, "starter": "x" });
    assert_eq!(page.act(json!({ "type": "new-game", "setup": setup })), "");
    assert_eq!(page.act(json!({ "type": "place", "cell": 13 })), "");
    assert!(folder.answer("play --resume", "1\n").contains("X plays 2b2"));
    while page.game["revision"] != 2 {
        page.wait_for("game");
    }
    assert_eq!(page.act(json!({ "type": "place", "cell": 1 })), "");
    let games = folder.games();
    assert_eq!((games.len(), &games[0]["id"]), (1, &page.game["id"]));
    assert_eq!(games[0]["moves"], json!(["2b2", "1a1", "1b1"]));
}
