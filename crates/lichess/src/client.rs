//! Requests, and what their failures mean.

use std::io::Read;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use ureq::http::{HeaderMap, Response, Uri};
use ureq::tls::TlsConfig;
use ureq::typestate::WithoutBody;
use ureq::{Agent, Body, RequestBuilder};

use crate::Error;

/// The address of the real server.
pub const LICHESS: &str = "https://lichess.org";

/// Lichess hides its exports from a client that does not say what it is.
const USER_AGENT: &str =
    concat!("tabiya/", env!("CARGO_PKG_VERSION"), " (a chess engine, bot and game reviewer)");
/// No limit of Lichess's lasts longer than a day.
const LONGEST_WAIT: f64 = 86_400.0;
const CONNECT_TIME: Duration = Duration::from_secs(15);
/// Lichess sends an export slowly, some twenty games a second.
const ANSWER_TIME: Duration = Duration::from_secs(120);
/// Time for some 200,000 games.
const DOWNLOAD_TIME: Duration = Duration::from_secs(3 * 3_600);
/// Enough that no game's move waits for a new connection.
const IDLE_CONNECTIONS: usize = 10;

/// A connection to Lichess, or to a server that speaks its API.
#[derive(Clone, Debug)]
pub struct Client {
    pub(crate) agent: Agent,
    pub(crate) server: String,
    is_https: bool,
    is_local: bool,
}

impl Client {
    /// The most that is read of one answer.
    pub const MAX_ANSWER_BYTES: u64 = 32 << 20;

    /// A client for the server at an address such as [`LICHESS`]. Nothing is sent yet. The usual
    /// proxy variables are honoured, except for a server on this machine.
    ///
    /// # Errors
    /// If the address is not that of an HTTP or HTTPS server.
    pub fn new(address: &str) -> Result<Client, Error> {
        let uri = address.parse::<Uri>().ok();
        let uri = uri.filter(|uri| matches!(uri.scheme_str(), Some("http" | "https")));
        let is_https = uri.as_ref().and_then(Uri::scheme_str) == Some("https");
        let host = uri.as_ref().filter(|uri| uri.query().is_none()).and_then(Uri::host);
        let host = host.ok_or_else(|| Error::Address(address.into()))?;

        // The default provider is a far larger C library, which every user would have to compile.
        #[allow(deprecated, reason = "it only lacks post-quantum key exchange")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let mut config = Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(provider).build())
            .user_agent(USER_AGENT)
            .http_status_as_error(false)
            .max_redirects(0)
            .max_idle_connections_per_host(IDLE_CONNECTIONS)
            .timeout_resolve(Some(CONNECT_TIME))
            .timeout_connect(Some(CONNECT_TIME))
            .timeout_global(Some(ANSWER_TIME));
        let is_local = is_loopback(host);
        if is_local {
            config = config.proxy(None);
        }
        let server = address.trim_end_matches('/').into();
        Ok(Client { agent: config.build().into(), server, is_https, is_local })
    }

    /// Whether the server is on this machine.
    pub fn is_local(&self) -> bool {
        self.is_local
    }

    /// Whether nobody on the way can read what is sent.
    pub(crate) fn is_private(&self) -> bool {
        self.is_https || self.is_local
    }

    /// The answer to a `GET`, of any length, as it arrives. `contact` says who is asking, which some
    /// servers require.
    ///
    /// # Errors
    /// If the server cannot be reached, or refuses.
    pub fn download(
        &self,
        path: &str,
        accept: &str,
        contact: &str,
    ) -> Result<impl Read + Send + use<>, Error> {
        let request =
            self.request(path, accept).header("User-Agent", format!("{USER_AGENT} ({contact})"));
        let request = request
            .config()
            .timeout_global(None)
            .timeout_recv_response(Some(ANSWER_TIME))
            .timeout_recv_body(Some(DOWNLOAD_TIME));
        Ok(self.send(request.build())?.into_body().into_reader())
    }

    /// The whole answer to a `GET`.
    pub(crate) fn get(&self, path: &str, accept: &str) -> Result<Vec<u8>, Error> {
        let mut response = self.send(self.request(path, accept))?;
        let body = response.body_mut().with_config().limit(Client::MAX_ANSWER_BYTES);
        body.read_to_vec().map_err(|error| match error {
            ureq::Error::BodyExceedsLimit(_) => Error::TooLong,
            error => Error::BrokenOff { server: self.server.clone(), cause: describe(error) },
        })
    }

    fn request(&self, path: &str, accept: &str) -> RequestBuilder<WithoutBody> {
        self.agent.get(format!("{}{path}", self.server)).header("Accept", accept)
    }

    fn send(&self, request: RequestBuilder<WithoutBody>) -> Result<Response<Body>, Error> {
        let server = || self.server.clone();
        let response = request
            .call()
            .map_err(|error| Error::Unreachable { server: server(), cause: describe(error) })?;
        match response.status().as_u16() {
            200 if response.body().mime_type() == Some("text/html") => {
                Err(Error::WebPage(server()))
            }
            200 => Ok(response),
            429 => Err(Error::RateLimited { wait: retry_after(response.headers()) }),
            status => Err(Error::Status { server: server(), status }),
        }
    }
}

/// A wait that the server asks for.
pub(crate) fn wait_of(seconds: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(seconds.clamp(0.0, LONGEST_WAIT)).ok()
}

/// The header `Retry-After`, which holds seconds or a date.
pub(crate) fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = headers.get("Retry-After")?.to_str().ok()?.trim();
    let until_date = || {
        let date = jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(text).ok()?;
        Some(date.duration_since(jiff::Timestamp::now()).as_secs_f64())
    };
    wait_of(text.parse().ok().or_else(until_date)?)
}

fn is_loopback(host: &str) -> bool {
    let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
    host == "localhost" || address.is_ok_and(|address| address.is_loopback())
}

pub(crate) fn describe(error: ureq::Error) -> String {
    match error {
        ureq::Error::Io(error) => error.to_string(),
        ureq::Error::Timeout(_) => "it took too long".into(),
        error => error.to_string(),
    }
}
