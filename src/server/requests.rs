//! What a screen can ask for, outside a game's own moves. A new kind is a variant of [`Request`], the variant of
//! [`Reply`] with the same name, and an arm of [`answer`]. The page's `connection.ask` then knows its types.

use std::sync::Arc;

use anyhow::Context;
use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;

use super::App;
use crate::engine::Weights;
use crate::host::Hall;
use crate::play::Visitor;

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Request {
    /// `None` resets the learner's weights.
    SetWeights { weights: Option<Weights> },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", content = "value", rename_all = "kebab-case")]
pub enum Reply {
    SetWeights(()),
}

/// Runs beside the socket's other messages, and is dropped if the socket closes. An error's text is for the player.
pub(super) async fn answer(app: Arc<App>, visitor: Visitor, request: Request) -> anyhow::Result<Reply> {
    Ok(match request {
        Request::SetWeights { weights } => {
            Reply::SetWeights(app.in_hall(move |hall| hall.set_weights(visitor, weights)).await??)
        }
    })
}

impl App {
    /// Every game waits while `work` runs, so it must be short.
    pub(super) async fn in_hall<R: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Hall) -> R + Send + 'static,
    ) -> anyhow::Result<R> {
        let (reply, result) = oneshot::channel();
        self.host.call(work, |result| drop(reply.send(result)));
        result.await.ok().context("the server is stopping")
    }
}
