//! One page's WebSocket: its messages to the service, and the service's to it.

use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::http::{HeaderMap, Uri};
use axum::response::Response;
use tokio::time::{Instant, MissedTickBehavior, interval_at, sleep, timeout};

use super::mailbox::Mailbox;
use super::parting::Parting;
use super::traffic::{Jam, Pass};
use super::{App, assets};
use crate::host::Client;
use crate::play::Visitor;
use crate::service::{FromClient, Request, ToClient};

/// `web/core/socket.js` holds the page to this.
const MOST_MESSAGE_BYTES: usize = 512 * 1024;
/// A camera's frames are large for the work that they make, so only one in this many of their bytes is counted.
const PICTURE_DISCOUNT: usize = 6;
const BUFFER_BYTES: usize = 2048;
/// A peer that answers no ping, or reads nothing, for this long is gone.
const PATIENCE: Duration = Duration::from_secs(30);

/// A page that sends too fast is not read for this long after each message.
const PENALTY: Duration = Duration::from_millis(100);

pub(super) async fn open(
    State(app): State<Arc<App>>,
    Extension(visitor): Extension<Visitor>,
    uri: Uri,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let is_outdated = assets::is_outdated(&uri, &headers);
    let upgrade = upgrade.read_buffer_size(BUFFER_BYTES).write_buffer_size(BUFFER_BYTES);
    upgrade.max_message_size(MOST_MESSAGE_BYTES).max_frame_size(MOST_MESSAGE_BYTES).on_upgrade(
        async move |mut socket| {
            // A page cannot read why an upgrade was refused, but it can read why a socket was closed.
            match app.traffic.admit(visitor, std::time::Instant::now()) {
                Ok(_pass) if is_outdated => Parting::Outdated.close(&mut socket).await,
                Ok(pass) => {
                    let (mailbox, deliver) = Mailbox::new();
                    let client = app.host.connect(visitor, deliver);
                    let mut line = Line { app, pass, socket, client, mailbox };
                    let parting = line.run().await.unwrap_or(Parting::Fault);
                    drop(line.client);
                    parting.close(&mut line.socket).await;
                }
                Err(jam) => Parting::TurnedAway(jam).close(&mut socket).await,
            }
        },
    )
}

struct Line {
    app: Arc<App>,
    pass: Pass,
    socket: WebSocket,
    client: Client,
    mailbox: Mailbox,
}

/// Each step gives `None` when the line has failed.
impl Line {
    async fn run(&mut self) -> Option<Parting> {
        let mut closing = self.app.closing.clone();
        let mut pings = interval_at(Instant::now() + PATIENCE, PATIENCE);
        // After a pause, as with Ctrl-Z, two ticks at once would leave the peer no time to answer.
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut heard = true;
        loop {
            tokio::select! {
                // Nothing is read while something waits to be sent, so a page that does not read can ask for no more.
                biased;
                _ = closing.changed() => return Some(Parting::Stopping),
                message = self.mailbox.next() => self.send(message?).await?,
                message = self.socket.recv() => {
                    heard = true;
                    match message? {
                        Ok(Message::Text(text)) => self.handle(&text).await?,
                        Ok(Message::Binary(_)) => return Some(Parting::Binary),
                        Ok(Message::Close(_)) => return Some(Parting::Asked),
                        // The library answers pings as it reads on.
                        Ok(other) => drop(self.count(other.into_data().len()).await),
                        Err(error) => return Some(Parting::Unreadable(error)),
                    }
                }
                _ = pings.tick() => {
                    if !std::mem::take(&mut heard) {
                        return Some(Parting::Silent);
                    }
                    self.write(Message::Ping(Default::default())).await?;
                }
            }
        }
    }

    async fn handle(&mut self, text: &str) -> Option<()> {
        let message = FromClient::read(text);
        let is_picture = matches!(message, Ok(FromClient::Ask { request: Request::FindFace { .. }, .. }));
        let jam = self.count(if is_picture { text.len() / PICTURE_DISCOUNT } else { text.len() }).await.err();
        let refusal = match (message, jam) {
            (Ok(FromClient::Ask { id, .. }), Some(jam)) => ToClient::Refusal { id, reason: jam.to_string() },
            // However busy others make the server, a move goes through.
            (Ok(FromClient::Act { .. }), Some(jam @ Jam::RateEach)) => {
                ToClient::Answer { refusal: Some(jam.to_string()) }
            }
            (Ok(message), _) => {
                self.client.send(message);
                return Some(());
            }
            (Err(refusal), _) => *refusal,
        };
        self.send(refusal).await
    }

    async fn count(&mut self, bytes: usize) -> Result<(), Jam> {
        let spent = self.pass.spend(bytes, std::time::Instant::now());
        if spent == Err(Jam::RateEach) {
            sleep(PENALTY).await;
        }
        spent
    }

    async fn send(&mut self, message: ToClient) -> Option<()> {
        self.write(Message::text(serde_json::to_string(&message).ok()?)).await
    }

    async fn write(&mut self, message: Message) -> Option<()> {
        timeout(PATIENCE, self.socket.send(message)).await.ok()?.ok()
    }
}
