//! HTTP and WebSocket: the page and its line to the service, and a league's live page.

mod access;
mod address;
mod assets;
mod broadcast;
mod connections;
mod cookies;
mod identity;
mod invitation;
mod lingering;
mod mailbox;
mod parting;
mod socket;
mod traffic;

use std::future::Future;
use std::sync::Arc;
use std::time::Duration;

pub use access::Access;
pub use address::{DEFAULT_PORT, Listening, PublicUrl};
use axum::http::{HeaderName, HeaderValue};
use axum::routing::{get, post};
use axum::{Router, middleware};
pub use broadcast::Broadcast;
#[cfg(test)]
pub use invitation::Invitation;
use tokio::sync::watch;
use tower_http::compression::CompressionLayer;
use tower_http::set_header::SetResponseHeaderLayer;

use crate::host::Host;

/// How long open connections get to finish when the server stops.
const GRACE: Duration = Duration::from_secs(1);

const SECURITY_HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        // A photograph of a cube is opened as a blob.
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "no-referrer"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-cache"),
];

struct App {
    host: Host,
    access: Access,
    traffic: traffic::Traffic,
    /// Becomes true when the server stops.
    closing: watch::Receiver<bool>,
}

fn secured<S: Clone + Send + Sync + 'static>(router: Router<S>) -> Router<S> {
    SECURITY_HEADERS.into_iter().fold(router, |router, (name, value)| {
        router.layer(SetResponseHeaderLayer::overriding(HeaderName::from_static(name), HeaderValue::from_static(value)))
    })
}

/// Serves until `stop` is ready, then closes every socket properly.
pub async fn serve(listening: Listening, access: Access, host: Host, stop: impl Future) -> std::io::Result<()> {
    let (close, closing) = watch::channel(false);
    let app = Arc::new(App { host, access, traffic: traffic::Traffic::new(), closing });
    let router = Router::new()
        .route("/api/board/{shape}", get(assets::board))
        .route("/api/cube/{size}", get(assets::cube))
        .route("/api/invitation/{room}", get(invitation::of_room))
        .route("/api/pass", post(access::give_pass))
        .route("/edition.js", get(assets::edition))
        .route("/palette.css", get(assets::palette))
        .fallback(get(assets::file))
        .layer(CompressionLayer::new())
        .route("/api/socket", get(socket::open))
        .layer(middleware::from_fn_with_state(Arc::clone(&app), access::admit));

    let listener = connections::listen(listening.socket)?;
    tokio::select! {
        never = connections::accept(listener, secured(router).with_state(Arc::clone(&app))) => match never {},
        _ = stop => {}
    }
    close.send_replace(true);
    let emptied = async {
        while app.traffic.pages() > 0 {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
    };
    let _ = tokio::time::timeout(GRACE, emptied).await;
    Ok(())
}
