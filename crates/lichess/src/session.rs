//! Requests in an account's name.

use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;
use ureq::Body;
use ureq::http::Response;

use crate::client::{describe, retry_after, wait_of};
use crate::lines::{self, Lines};
use crate::{Client, Error, Token};

const ANSWER_TIME: Duration = Duration::from_secs(15);
const SCOPE: &str = "bot:play";

/// A client with a token.
#[derive(Clone, Debug)]
pub struct Session {
    client: Client,
    pub(crate) token: Token,
}

/// Whom a token stands for.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct Account {
    /// The name in lower case.
    pub id: String,
    /// The name as it is shown.
    pub username: String,
    title: Option<String>,
    #[serde(default)]
    perfs: Value,
}

impl Account {
    /// Whether it has been upgraded.
    pub fn is_bot(&self) -> bool {
        self.title.as_deref() == Some("BOT")
    }

    /// The rating at a speed such as `blitz`, or in a variant such as `chess960`.
    pub fn rating(&self, category: &str) -> Option<u32> {
        self.perfs[category]["rating"].as_u64()?.try_into().ok()
    }
}

impl Session {
    /// Nothing is sent yet. Redirections are never followed, so the token reaches no other server.
    ///
    /// # Errors
    /// If the server is neither reached by HTTPS nor on this machine.
    pub fn new(client: Client, token: Token) -> Result<Session, Error> {
        if !client.is_private() {
            return Err(Error::Insecure(token.redact(&client.server)));
        }
        Ok(Session { client, token })
    }

    /// The server's address.
    pub fn server(&self) -> &str {
        &self.client.server
    }

    /// Whom the token stands for.
    ///
    /// # Errors
    /// If the token is wrong, or the server cannot be reached.
    pub fn account(&self) -> Result<Account, Error> {
        let request = self.client.agent.get(self.url("/api/account"));
        let request = request.header("Authorization", self.bearer());
        let answer =
            self.json(request.config().timeout_global(Some(ANSWER_TIME)).build().call())?;
        serde_json::from_value(answer)
            .map_err(|error| Error::Unexpected(self.token.redact(&error.to_string())))
    }

    /// Makes sure that the token allows playing as a bot. A server that cannot tell passes.
    ///
    /// # Errors
    /// If the token lacks the scope.
    pub fn require_bot_scope(&self) -> Result<(), Error> {
        let request = self.client.agent.post(self.url("/api/token/test"));
        let request = request.content_type("text/plain").config().timeout_global(Some(ANSWER_TIME));
        let answer = self.json(request.build().send(self.token.secret())).unwrap_or_default();
        match answer[self.token.secret()]["scopes"].as_str() {
            Some(scopes) if !scopes.split(',').any(|scope| scope.trim() == SCOPE) => {
                Err(Error::MissingScope(self.server().into()))
            }
            _ => Ok(()),
        }
    }

    /// Makes the account a bot. This cannot be undone.
    ///
    /// # Errors
    /// If the account has played a game, or the token does not allow it.
    pub fn upgrade_to_bot(&self) -> Result<(), Error> {
        self.post("/api/bot/account/upgrade", &[], ANSWER_TIME).map(drop)
    }

    pub(crate) fn post(
        &self,
        path: &str,
        form: &[(&str, String)],
        patience: Duration,
    ) -> Result<Value, Error> {
        let request = self.client.agent.post(self.url(path)).header("Authorization", self.bearer());
        let request = request.header("Accept", "application/json");
        let request = request.config().timeout_global(Some(patience)).build();
        self.json(request.send_form(form.iter().map(|(key, value)| (key, value))))
    }

    /// Opens a stream, which fails if nothing comes for as long as `silence`.
    pub(crate) fn stream(&self, path: &str, silence: Duration) -> Result<Lines, Error> {
        let request = self.client.agent.get(self.url(path)).header("Authorization", self.bearer());
        let request = request.header("Accept", "application/x-ndjson").config();
        let request = request.timeout_global(None).timeout_connect(Some(silence));
        let request = request.timeout_per_read(Some(silence)).timeout_per_write(Some(silence));
        Ok(Lines::new(self.body(request.build().call())?.into_reader(), self.server()))
    }

    fn url(&self, path: &str) -> String {
        format!("{}{path}", self.server())
    }

    fn bearer(&self) -> String {
        format!("Bearer {}", self.token.secret())
    }

    fn cause(&self, error: ureq::Error) -> String {
        self.token.redact(&describe(error))
    }

    fn json(&self, response: Result<Response<Body>, ureq::Error>) -> Result<Value, Error> {
        let bytes = read(self.body(response)?).map_err(|error| Error::BrokenOff {
            server: self.server().into(),
            cause: self.cause(error),
        })?;
        serde_json::from_slice(&bytes).map_err(|error| Error::Unexpected(error.to_string()))
    }

    /// The status decides, since a proxy's refusal is a web page.
    fn body(&self, response: Result<Response<Body>, ureq::Error>) -> Result<Body, Error> {
        let server = || self.server().to_owned();
        let response = response
            .map_err(|error| Error::Unreachable { server: server(), cause: self.cause(error) })?;
        let wait = retry_after(response.headers());
        let (status, body) = (response.status().as_u16(), response.into_body());
        match status {
            200..300 if body.mime_type() == Some("text/html") => Err(Error::WebPage(server())),
            200..300 => Ok(body),
            401 => Err(Error::WrongToken(server())),
            400..500 => Err(self.refusal(status, wait, &read(body).unwrap_or_default())),
            _ => Err(Error::Status { server: server(), status }),
        }
    }

    fn refusal(&self, status: u16, wait: Option<Duration>, body: &[u8]) -> Error {
        let answer: Value = serde_json::from_slice(body).unwrap_or_default();
        let wait = wait.max(answer["ratelimit"]["seconds"].as_f64().and_then(wait_of));
        let message = match &answer["error"] {
            Value::Null => "no reason was given".into(),
            Value::String(text) => self.token.redact(text),
            fields => self.token.redact(&fields.to_string()),
        };
        match status {
            429 => Error::RateLimited { wait },
            403 if message.contains("scope") => Error::MissingScope(self.server().into()),
            _ => Error::Refused { status, message: message.chars().take(200).collect(), wait },
        }
    }
}

fn read(mut body: Body) -> Result<Vec<u8>, ureq::Error> {
    body.with_config().limit(lines::MAX_BYTES).read_to_vec()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Making a session opens no connection.
    fn is_trusted(address: &str) -> bool {
        Session::new(Client::new(address).unwrap(), "lip_secret".parse().unwrap()).is_ok()
    }

    #[test]
    fn token_goes_only_over_https_or_to_loopback() {
        for address in
            ["https://a.invalid", "http://localhost:1", "http://127.0.0.1", "http://[::1]"]
        {
            assert!(is_trusted(address), "{address}");
        }
        for address in [
            "http://a.invalid",
            "http://localhost.invalid",
            "http://127.0.0.1.invalid",
            "http://127.0.0.1@a.invalid",
            "http://a.invalid/https://localhost",
        ] {
            assert!(!is_trusted(address), "{address}");
        }
    }
}
