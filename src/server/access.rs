//! Who may talk to the server, and as which visitor.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{COOKIE, HOST, ORIGIN, SET_COOKIE};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};

use super::{App, Listening, PublicUrl};
use crate::host::secret;
use crate::play::Visitor;

const PROXY_HEADERS: [&str; 6] =
    ["forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip", "via"];
const YEAR: u32 = 365 * 24 * 60 * 60;

pub struct Access {
    /// The name given to `--host`.
    name: String,
    /// `None` on a private server, where every browser is the owner.
    open: Option<Open>,
}

struct Open {
    owner_token: u128,
    public_url: Option<PublicUrl>,
    /// Browsers share cookies between ports, so the port is in the cookie's name.
    port: u16,
}

impl Access {
    pub fn new(name: &str, listening: &Listening, public_url: Option<PublicUrl>) -> Access {
        let is_open = public_url.is_some() || !listening.address.ip().is_loopback();
        let open = is_open.then(|| Open { owner_token: secret(), public_url, port: listening.address.port() });
        Access { name: name.to_ascii_lowercase(), open }
    }

    /// What to add to the page's address to open it as the owner. A private server needs nothing.
    pub fn owner_query(&self) -> Option<String> {
        self.open.as_ref().map(|open| format!("?owner={:032x}", open.owner_token))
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

    fn check(&self, headers: &HeaderMap) -> Result<(), &'static str> {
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

impl Open {
    fn token_in(&self, headers: &HeaderMap) -> Option<u128> {
        let prefix = format!("qubik-{}=", self.port);
        let cookies = headers.get_all(COOKIE).iter().filter_map(|value| value.to_str().ok());
        cookies.flat_map(|list| list.split(';')).find_map(|cookie| read_token(cookie.trim().strip_prefix(&prefix)?))
    }

    fn with_cookie(&self, mut response: Response, token: u128, headers: &HeaderMap) -> Response {
        // The same server may also be reached directly over plain HTTP, where a secure cookie would be dropped.
        let is_https = |url: &PublicUrl| url.origin.starts_with("https:");
        let via_proxy = headers.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https");
        let secure = if via_proxy && self.public_url.as_ref().is_some_and(is_https) { "; Secure" } else { "" };
        let cookie =
            format!("qubik-{}={token:032x}; Max-Age={YEAR}; Path=/; HttpOnly; SameSite=Lax{secure}", self.port);
        response.headers_mut().extend(HeaderValue::try_from(cookie).map(|value| (SET_COOKIE, value)));
        response
    }
}

fn read_token(text: &str) -> Option<u128> {
    u128::from_str_radix(text, 16).ok().filter(|_| text.len() == 32)
}

/// Refuses what must be refused, and attaches the [`Visitor`] to every other request.
pub(super) async fn admit(State(app): State<Arc<App>>, mut request: Request, next: Next) -> Response {
    if let Err(reason) = app.access.check(request.headers()) {
        return (StatusCode::FORBIDDEN, reason).into_response();
    }
    let Some(open) = &app.access.open else {
        request.extensions_mut().insert(Visitor::Owner);
        return next.run(request).await;
    };
    let headers = request.headers().clone();
    if let Some(claim) = request.uri().query().and_then(|query| query.strip_prefix("owner=")) {
        // The redirect keeps the token out of the address bar, where it could be shared by mistake.
        return match read_token(claim).filter(|&token| token == open.owner_token) {
            Some(token) => open.with_cookie(Redirect::to("/").into_response(), token, &headers),
            None => {
                (StatusCode::FORBIDDEN, "That owner's link is not the one that this server printed.").into_response()
            }
        };
    }
    let known = open.token_in(&headers);
    let token = known.unwrap_or_else(secret);
    request.extensions_mut().insert(if token == open.owner_token { Visitor::Owner } else { Visitor::Guest(token) });
    let response = next.run(request).await;
    if known.is_some() { response } else { open.with_cookie(response, token, &headers) }
}
