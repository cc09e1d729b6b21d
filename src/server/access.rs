//! Who may talk to the server.

use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::Arc;

use axum::Json;
use axum::extract::{Request, State};
use axum::http::header::{HOST, ORIGIN};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use tokio::task::spawn_blocking;

use super::cookies::Cookie;
use super::identity::Identities;
use super::{App, Listening, PublicUrl};
use crate::host::secret;
use crate::play::Visitor;
use crate::store::Pass;

const PROXY_HEADERS: [&str; 6] =
    ["forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip", "via"];

pub struct Access {
    /// The name given to `--host`.
    name: String,
    port: u16,
    /// The data folder.
    folder: Option<PathBuf>,
    /// `None` on a private server, where every browser is the owner.
    open: Option<Open>,
}

/// Who can open a link to this server.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Reach {
    /// With the command that lets others in.
    ThisComputer {
        command: String,
    },
    /// It listens to others, but this computer has no address on any network.
    Offline,
    Network,
    Public,
}

struct Open {
    /// The likeliest address on the network, when the server started.
    network_url: Option<String>,
    public_url: Option<PublicUrl>,
    identities: Identities,
}

impl Access {
    /// Only an open server asks for the owner's token.
    pub fn new(
        name: &str,
        listening: &Listening,
        public_url: Option<PublicUrl>,
        folder: Option<PathBuf>,
        token: impl Fn() -> u128,
    ) -> Access {
        let (is_open, port) = (public_url.is_some() || !listening.address.ip().is_loopback(), listening.address.port());
        let network_url = listening.network_urls().into_iter().next();
        let open = is_open.then(|| {
            let identities =
                Identities::new(port, public_url.as_ref(), token(), folder.as_deref().and_then(Pass::take));
            Open { network_url, public_url, identities }
        });
        Access { name: name.to_ascii_lowercase(), port, folder, open }
    }

    /// The page's address for another person, from the headers of a request that was admitted.
    pub fn address_for_friends(&self, headers: &HeaderMap) -> (String, Reach) {
        let host = headers.get(HOST).and_then(|host| host.to_str().ok()?.parse::<Authority>().ok());
        let host = host.unwrap_or(Authority::from_static("localhost"));
        let ip = host.host().trim_matches(['[', ']']).parse::<IpAddr>();
        let is_local = ip.map_or(host.host() == "localhost", |ip| ip.is_loopback() || ip.is_unspecified());
        let own = format!("http://{host}/");
        match &self.open {
            None => (own, Reach::ThisComputer { command: format!("qubik serve --host 0.0.0.0 --port {}", self.port) }),
            Some(Open { public_url: Some(url), .. }) => (format!("{}/", url.origin), Reach::Public),
            Some(_) if !is_local => (own, Reach::Network),
            Some(Open { network_url: Some(url), .. }) => (url.clone(), Reach::Network),
            Some(_) => (own, Reach::Offline),
        }
    }

    /// What to add to the page's address to open it as the owner. A private server needs nothing.
    pub fn owner_query(&self) -> Option<String> {
        self.open.as_ref().map(|open| open.identities.owner_query())
    }

    /// The same for a browser's command line.
    pub fn ticket_query(&self) -> Option<String> {
        self.open.as_ref().map(|open| open.identities.ticket_query())
    }

    fn public_url(&self) -> Option<&PublicUrl> {
        self.open.as_ref()?.public_url.as_ref()
    }

    /// Another site can point its own name at this machine, so only known names pass. Bare addresses are safe.
    fn knows(&self, host: &str) -> bool {
        match host.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(ip) => ip.is_loopback() || self.open.is_some(),
            Err(_) => host == "localhost" || host == self.name || self.public_url().is_some_and(|url| url.host == host),
        }
    }

    pub(super) fn check(&self, headers: &HeaderMap) -> Result<(), &'static str> {
        if self.open.is_none() && PROXY_HEADERS.iter().any(|&name| headers.contains_key(name)) {
            return Err("This server is private, so it refuses requests through a proxy. Start it with --public-url.");
        }
        let text = |value: &HeaderValue| String::from_utf8_lossy(value.as_bytes()).to_ascii_lowercase();
        let host = headers.get(HOST).map(text).unwrap_or_default();
        if !host.parse::<Authority>().is_ok_and(|authority| self.knows(authority.host())) {
            return Err("This server does not answer to that name. Use the address that it printed, or --public-url.");
        }
        let is_ours = |origin: String| {
            origin.strip_prefix("http://") == Some(&host) || self.public_url().is_some_and(|url| url.origin == origin)
        };
        if !headers.get(ORIGIN).map(text).is_none_or(is_ours) {
            return Err("This server refuses requests from other sites.");
        }
        Ok(())
    }
}

/// Refuses what must be refused, and attaches the [`Visitor`] to every other request.
pub(super) async fn admit(State(app): State<Arc<App>>, mut request: Request, next: Next) -> Response {
    if let Err(reason) = app.access.check(request.headers()) {
        return (StatusCode::FORBIDDEN, reason).into_response();
    }
    if let Some(open) = &app.access.open {
        return open.identities.serve(&app, request, next).await;
    }
    request.extensions_mut().insert(Visitor::Owner);
    next.run(request).await
}

/// Lets a browser that is the owner of a private server stay so when that is next started as an open one.
pub(super) async fn give_pass(State(app): State<Arc<App>>, headers: HeaderMap) -> Response {
    let Some(folder) = app.access.folder.clone().filter(|_| app.access.open.is_none()) else {
        return Json(false).into_response();
    };
    match spawn_blocking(move || Pass::leave(&folder, secret())).await {
        Ok(Ok(pass)) => Cookie::for_pass(app.access.port, Pass::LIFE).set(Json(true).into_response(), pass, &headers),
        _ => Json(false).into_response(),
    }
}
