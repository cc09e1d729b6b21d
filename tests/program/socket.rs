//! The page's WebSocket.

use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::{Message, WebSocket};

use crate::serving::Server;

struct Page {
    socket: WebSocket<TcpStream>,
    /// The latest snapshot.
    game: Value,
}

impl Page {
    fn try_open(server: &Server, headers: &[(&'static str, &str)]) -> Result<Page, String> {
        let mut request = format!("ws://{}/api/socket", server.address).into_client_request().unwrap();
        for &(name, value) in headers {
            request.headers_mut().insert(name, value.parse().unwrap());
        }
        let (socket, _) = tungstenite::client(request, server.connect()).map_err(|error| error.to_string())?;
        let mut page = Page { socket, game: Value::Null };
        page.wait_for("game");
        Ok(page)
    }

    fn open(server: &Server) -> Page {
        Page::try_open(server, &[]).unwrap()
    }

    fn wait_for(&mut self, kind: &str) -> Value {
        loop {
            let Message::Text(text) = self.socket.read().unwrap() else { continue };
            let message: Value = serde_json::from_str(&text).unwrap();
            if message["type"] == "game" {
                self.game = message["snapshot"].clone();
            }
            if message["type"] == kind {
                return message;
            }
        }
    }

    /// The refusal, or nothing.
    fn ask(&mut self, text: &str) -> String {
        self.socket.send(Message::text(text)).unwrap();
        self.wait_for("answer")["refusal"].as_str().unwrap_or_default().into()
    }

    fn intent(&self, action: Value) -> String {
        json!({ "type": "act", "game": self.game["id"], "revision": self.game["revision"], "action": action })
            .to_string()
    }

    fn act(&mut self, action: Value) -> String {
        self.ask(&self.intent(action))
    }

    fn close_code(&mut self) -> CloseCode {
        loop {
            if let Message::Close(frame) = self.socket.read().unwrap() {
                return frame.unwrap().code;
            }
        }
    }
}

fn place(cell: i64) -> Value {
    json!({ "type": "place", "cell": cell })
}

fn new_game(shape: &str, opponent: Option<&str>) -> Value {
    json!({ "type": "new-game", "setup": { "shape": shape, "goal": "first-line", "opponent": opponent, "starter": "x" } })
}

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

#[test]
fn a_peek_sent_at_once_is_answered_after_the_game() {
    let server = Server::start(&[]);
    for _ in 0..200 {
        let (socket, _) = tungstenite::client(format!("ws://{}/api/socket", server.address), server.connect()).unwrap();
        let mut page = Page { socket, game: Value::Null };
        page.socket.send(Message::text(r#"{"type":"peek","moves":0}"#)).unwrap();
        let past = page.wait_for("past");
        assert_eq!(past["game"], page.game["id"]);
    }
}

#[test]
fn a_binary_or_huge_message_closes_only_its_own_socket() {
    let server = Server::start(&[]);
    let mut bystander = Page::open(&server);
    for (message, code) in
        [(Message::binary(vec![1]), CloseCode::Unsupported), (Message::text("x".repeat(530_000)), CloseCode::Policy)]
    {
        let mut page = Page::open(&server);
        // The server may have closed before a huge message is all sent.
        let _ = page.socket.send(message);
        assert_eq!(page.close_code(), code);
    }
    assert_eq!(bystander.act(place(0)), "");
}

#[test]
fn another_site_cannot_open_a_socket() {
    let server = Server::start(&[]);
    for header in [("origin", "https://other.example"), ("host", "other.example")] {
        assert!(Page::try_open(&server, &[header]).is_err_and(|error| error.contains("403")), "{header:?}");
    }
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

#[cfg(unix)]
#[test]
fn ctrl_c_during_a_search_closes_the_sockets_and_exits_cleanly() {
    let mut server = Server::start(&[]);
    let mut page = Page::open(&server);
    assert_eq!(page.act(new_game("6^3", Some("level8"))), "");
    assert_eq!(page.act(place(0)), "");
    let kill = format!("kill -INT {}", server.child.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert_eq!(page.close_code(), CloseCode::Away);
    drop(page);
    assert_eq!(server.child.wait().unwrap().code(), Some(0));
}
