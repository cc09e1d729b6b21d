//! As much of a page as the tests need: its end of the WebSocket.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Instant;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::{Message, WebSocket};

use super::serving::Stream;
use super::{PATIENCE, Server};

pub struct Page {
    pub socket: WebSocket<Stream>,
    /// The latest snapshot.
    pub game: Value,
    pub cube: Value,
    pub cookie: String,
    /// What holds its seats.
    pub token: String,
}

impl Page {
    pub fn connect(server: &Server, headers: &[(&'static str, &str)]) -> Result<WebSocket<Stream>, String> {
        let mut request = format!("ws://{}/api/socket", server.address).into_client_request().unwrap();
        for &(name, value) in headers {
            request.headers_mut().insert(name, value.parse().unwrap());
        }
        let (socket, _) = tungstenite::client(request, server.connect()).map_err(|error| error.to_string())?;
        Ok(socket)
    }

    pub fn on(socket: WebSocket<Stream>) -> Page {
        static PAGES: AtomicU32 = AtomicU32::new(0);
        let token = format!("{:a>32}", PAGES.fetch_add(1, Ordering::Relaxed));
        Page { socket, game: Value::Null, cube: Value::Null, cookie: String::new(), token }
    }

    pub fn try_open(server: &Server, headers: &[(&'static str, &str)]) -> Result<Page, String> {
        let mut page = Page::on(Page::connect(server, headers)?);
        page.wait_for("game");
        Ok(page)
    }

    pub fn open(server: &Server) -> Page {
        Page::try_open(server, &[]).unwrap()
    }

    pub fn with_cookie(server: &Server, cookie: &str) -> Page {
        Page { cookie: cookie.into(), ..Page::try_open(server, &[("cookie", cookie)]).unwrap() }
    }

    /// A new visitor to an open server.
    pub fn guest(server: &Server) -> Page {
        Page::with_cookie(server, server.get("/", &[]).cookie())
    }

    /// Another tab of the same browser.
    pub fn reopen(&self, server: &Server) -> Page {
        Page { token: self.token.clone(), ..Page::with_cookie(server, &self.cookie) }
    }

    pub fn until(&mut self, is_wanted: impl Fn(&Value) -> bool) {
        while !is_wanted(&self.game) {
            self.wait_for("game");
        }
    }

    /// The new room.
    pub fn invite(&mut self, terms: Value) -> Result<String, String> {
        let lobby = self.request(json!({ "type": "friends", "request": { "token": self.token, "terms": terms } }))?;
        Ok(lobby["made"].as_str().unwrap().into())
    }

    pub fn enter(&mut self, room: &str) -> Result<(), String> {
        let message = json!({ "type": "enter", "room": room, "token": self.token });
        self.socket.send(Message::text(message.to_string())).unwrap();
        while self.game["room"]["id"] != room {
            if let Some(reason) = self.wait_for_any(&["game", "shut-out"])["reason"].as_str() {
                return Err(reason.into());
            }
        }
        Ok(())
    }

    pub fn wait_for(&mut self, kind: &str) -> Value {
        self.wait_for_any(&[kind])
    }

    pub fn wait_for_any(&mut self, kinds: &[&str]) -> Value {
        let started = Instant::now();
        loop {
            // The server's pings would keep the socket from ever timing out.
            assert!(started.elapsed() < PATIENCE, "the server never sent {kinds:?}");
            let Message::Text(text) = self.socket.read().unwrap() else { continue };
            let message: Value = serde_json::from_str(&text).unwrap();
            if message["type"] == "game" {
                self.game = message["snapshot"].clone();
            }
            if message["type"] == "cube" {
                self.cube = message["snapshot"].clone();
            }
            if kinds.iter().any(|&kind| message["type"] == kind) {
                return message;
            }
        }
    }

    /// The refusal, or nothing.
    pub fn ask(&mut self, text: &str) -> String {
        self.socket.send(Message::text(text)).unwrap();
        self.wait_for("answer")["refusal"].as_str().unwrap_or_default().into()
    }

    pub fn intent(&self, action: Value) -> String {
        json!({ "type": "act", "game": self.game["id"], "revision": self.game["revision"], "action": action })
            .to_string()
    }

    pub fn act(&mut self, action: Value) -> String {
        self.ask(&self.intent(action))
    }

    /// The reply's value, or the reason for refusing.
    pub fn request(&mut self, request: Value) -> Result<Value, String> {
        self.socket.send(Message::text(json!({ "type": "ask", "id": 7, "request": request }).to_string())).unwrap();
        let message = self.wait_for_any(&["reply", "refusal"]);
        assert_eq!(message["id"], 7);
        message["reason"].as_str().map_or_else(|| Ok(message["reply"]["value"].clone()), |reason| Err(reason.into()))
    }

    /// The twisty cube as it is now.
    pub fn cube(&mut self) -> Value {
        self.socket.send(Message::text(r#"{"type":"watch-cube"}"#)).unwrap();
        self.wait_for("cube");
        self.cube.clone()
    }

    /// The cube after the errand.
    pub fn cube_after(&mut self, errand: Value) -> Value {
        let seen = json!({ "page": 1, "revision": self.cube()["revision"] });
        self.request(json!({ "type": "cube-errand", "seen": seen, "errand": errand })).unwrap();
        self.cube.clone()
    }

    pub fn history(&mut self, page: u32) -> Value {
        self.request(json!({ "type": "history", "page": page })).unwrap()
    }

    pub fn close_code(&mut self) -> CloseCode {
        loop {
            if let Message::Close(frame) = self.socket.read().unwrap() {
                return frame.unwrap().code;
            }
        }
    }
}

pub fn place(cell: i64) -> Value {
    json!({ "type": "place", "cell": cell })
}

pub fn new_game(shape: &str, opponent: Option<&str>) -> Value {
    json!({ "type": "new-game", "setup": { "shape": shape, "goal": "first-line", "opponent": opponent, "starter": "x" } })
}

/// Those of a classic game that its maker starts.
pub fn terms(shape: &str, clock: Value) -> Value {
    json!({ "mode": { "kind": "classic" }, "shape": shape, "goal": "first-line", "first": "mine", "clock": clock })
}
