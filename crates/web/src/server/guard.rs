//! Keeping other sites out, and the page in.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::Shared;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self' https://lichess.org https://api.chess.com; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub async fn check(State(shared): State<Arc<Shared>>, request: Request, next: Next) -> Response {
    let mut response = match objection(request.headers(), &shared.names) {
        Some(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
        None => next.run(request).await,
    };
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        // The page must be of the same version as the handler.
        (header::CACHE_CONTROL, "no-cache"),
    ];
    response.headers_mut().extend(headers.map(|(name, it)| (name, HeaderValue::from_static(it))));
    response
}

fn objection(headers: &HeaderMap, names: &[String]) -> Option<&'static str> {
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    if !host.parse().is_ok_and(|authority| is_ours(&authority, names)) {
        return Some("Tabiya is not served under this host name. --allow-host adds one.\n");
    }
    let origin = headers.get(header::ORIGIN)?.to_str().unwrap_or_default();
    let is_same = origin.split_once("://").is_some_and(|(_, it)| it.eq_ignore_ascii_case(host));
    (!is_same).then_some("Tabiya answers only its own page, not another site's.\n")
}

/// Another site can point its own name at this machine, but cannot own a number. The port is not
/// compared, since a tunnel may change it.
fn is_ours(authority: &Authority, names: &[String]) -> bool {
    let host = authority.host();
    host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
        || names
            .iter()
            .map(String::as_str)
            .chain(["localhost"])
            .any(|it| it.eq_ignore_ascii_case(host))
}
