//! What does not change while the server runs: the page's files, and the description of each board and cube.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{LazyLock, Mutex, OnceLock};

use axum::body::Bytes;
use axum::extract::Path;
use axum::http::header::{CONTENT_TYPE, ETAG, IF_NONE_MATCH, ORIGIN};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};

use crate::board::Shape;
use crate::cube::Size;
use crate::service::{BoardInfo, CubeKit, check_offered};
use crate::threads::lock;
use crate::view::Theme;

#[derive(rust_embed::Embed)]
#[folder = "web/"]
struct Page;

/// The server has no use for type declarations, or for the site's scripts. To leave them out of [`Page`] would add a
/// regular expression engine to the build, twice.
fn served(path: &str) -> Option<rust_embed::EmbeddedFile> {
    Page::get(path).filter(|_| !path.ends_with(".d.ts") && !path.starts_with("site/"))
}

/// Tells this program's page from any other's. The protocol is private, so only this page can be served.
static EDITION: LazyLock<String> = LazyLock::new(|| {
    let mut hasher = DefaultHasher::new();
    env!("CARGO_PKG_VERSION").hash(&mut hasher);
    Page::iter().filter_map(|path| served(&path)).for_each(|file| file.metadata.sha256_hash().hash(&mut hasher));
    format!("{:016x}", hasher.finish())
});

pub async fn edition() -> impl IntoResponse {
    ([(CONTENT_TYPE, "text/javascript; charset=utf-8")], format!("export const EDITION = \"{}\";\n", *EDITION))
}

/// Whether a socket is asked for by a page of another edition. Only a browser sends an origin, and the page of
/// release 0.1.0 names no edition.
pub fn is_outdated(uri: &Uri, headers: &HeaderMap) -> bool {
    headers.contains_key(ORIGIN) && uri.query().and_then(|query| query.strip_prefix("edition=")) != Some(&EDITION)
}

pub async fn file(uri: Uri, headers: HeaderMap) -> Response {
    let path = Some(uri.path().trim_start_matches('/')).filter(|path| !path.is_empty()).unwrap_or("index.html");
    let Some(file) = served(path) else {
        return (StatusCode::NOT_FOUND, "There is no such page.").into_response();
    };
    let hash: String = file.metadata.sha256_hash()[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    let tag = format!("W/\"{hash}\"");
    if headers.get(IF_NONE_MATCH).is_some_and(|known| *known == tag) {
        return (StatusCode::NOT_MODIFIED, [(ETAG, tag)]).into_response();
    }
    ([(CONTENT_TYPE, format!("{}; charset=utf-8", file.metadata.mimetype())), (ETAG, tag)], file.data).into_response()
}

pub async fn palette() -> impl IntoResponse {
    ([(CONTENT_TYPE, "text/css; charset=utf-8")], Theme::style_sheet())
}

pub async fn board(Path(shape): Path<String>) -> Result<impl IntoResponse, (StatusCode, String)> {
    static DESCRIBED: LazyLock<Mutex<HashMap<Shape, Bytes>>> = LazyLock::new(Mutex::default);
    let shape =
        shape.trim_end_matches(".json").parse::<Shape>().map_err(|error| (StatusCode::NOT_FOUND, error.to_string()))?;
    check_offered(shape).map_err(|error| (StatusCode::NOT_FOUND, error.to_string()))?;
    let describe = || serde_json::to_vec(&BoardInfo::of(shape)).expect("a board's description is plain data").into();
    let json = lock(&DESCRIBED).entry(shape).or_insert_with(describe).clone();
    Ok(([(CONTENT_TYPE, "application/json")], json))
}

pub async fn cube(Path(size): Path<String>) -> Result<impl IntoResponse, (StatusCode, String)> {
    static DESCRIBED: [OnceLock<String>; 8] = [const { OnceLock::new() }; 8];
    let size = Size::try_from(size.trim_end_matches(".json").parse().unwrap_or(0))
        .map_err(|reason| (StatusCode::NOT_FOUND, reason))?;
    let describe = || serde_json::to_string(&CubeKit::of(size)).expect("a cube's description is plain data");
    Ok(([(CONTENT_TYPE, "application/json")], DESCRIBED[size.get()].get_or_init(describe).as_str()))
}
