//! A league's live page. It can only be read: each browser asks how things stand, a few times a second.
//!
//! Every answer is the whole of it, so a reload, a second screen and a restart of the league are all the same case.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::body::Bytes;
use axum::extract::{Request, State};
use axum::http::header::{CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use tokio::runtime::{Builder, Runtime};
use tower_http::compression::{CompressionLayer, CompressionLevel};

use super::{Access, Listening, assets, connections, secured};
use crate::board::Shape;
use crate::league::Live;
use crate::service::BoardInfo;
use crate::threads::lock;

const JSON: &str = "application/json";

struct Studio {
    access: Access,
    /// With its tag.
    latest: Mutex<(Bytes, String)>,
}

/// It serves until it is dropped.
pub struct Broadcast {
    studio: Arc<Studio>,
    _runtime: Runtime,
}

impl Broadcast {
    pub fn start(listening: Listening, access: Access, shape: Shape) -> io::Result<Broadcast> {
        let studio = Arc::new(Studio { access, latest: Mutex::new(tagged(b"null".into())) });
        let board = Bytes::from(serde_json::to_vec(&BoardInfo::of(shape))?);
        let router = Router::new()
            .route("/api/league", get(latest))
            .route(&format!("/api/board/{shape}.json"), get(([(CONTENT_TYPE, JSON)], board)))
            .route("/palette.css", get(assets::palette))
            .fallback(get(file))
            .layer(CompressionLayer::new().quality(CompressionLevel::Fastest))
            .layer(middleware::from_fn_with_state(Arc::clone(&studio), admit));
        // However many are watching, the entrants keep all the cores but one.
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        let listener = runtime.block_on(async { connections::listen(listening.socket) })?;
        runtime.spawn(connections::accept(listener, secured(router).with_state(Arc::clone(&studio))));
        Ok(Broadcast { studio, _runtime: runtime })
    }

    pub fn show(&self, live: &Live) {
        let latest = tagged(serde_json::to_vec(live).expect("it is plain data"));
        *lock(&self.studio.latest) = latest;
    }
}

fn tagged(json: Vec<u8>) -> (Bytes, String) {
    let mut hasher = DefaultHasher::new();
    json.hash(&mut hasher);
    (json.into(), format!("W/\"{:016x}\"", hasher.finish()))
}

async fn admit(State(studio): State<Arc<Studio>>, request: Request, next: Next) -> Response {
    match studio.access.check(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
    }
}

async fn latest(State(studio): State<Arc<Studio>>, headers: HeaderMap) -> Response {
    let (json, tag) = lock(&studio.latest).clone();
    if headers.get(IF_NONE_MATCH).is_some_and(|known| *known == tag) {
        return (StatusCode::NOT_MODIFIED, [(ETAG, tag)]).into_response();
    }
    ([(CONTENT_TYPE, JSON.into()), (ETAG, tag)], json).into_response()
}

/// The game's own page would have nothing to talk to here.
async fn file(uri: Uri, headers: HeaderMap) -> Response {
    let is_page = uri.path() == "/" || uri.path().ends_with(".html");
    assets::file(if is_page { Uri::from_static("/live/page.html") } else { uri }, headers).await
}
