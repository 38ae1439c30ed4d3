//! The owner's library: who may open it, and files sent to it.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use futures_util::TryStreamExt;
use serde::Deserialize;
use subtle::ConstantTimeEq;
use tabiya_library::Library;
use tokio_util::io::{StreamReader, SyncIoBridge};

use super::Shared;
use crate::upload;

/// A library, and the key that a browser must show for it.
#[derive(Clone)]
pub struct Access {
    pub path: PathBuf,
    pub key: String,
    /// The folder of `tabiya play`.
    pub played_games: Option<PathBuf>,
}

impl std::fmt::Debug for Access {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Access").field("path", &self.path).finish_non_exhaustive()
    }
}

/// What follows the `?` of an address.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Parameters {
    key: String,
    upload: String,
}

impl Shared {
    pub fn access(&self, parameters: &Parameters) -> Option<Access> {
        self.library.clone().filter(|it| it.key.as_bytes().ct_eq(parameters.key.as_bytes()).into())
    }
}

pub async fn import(
    State(shared): State<Arc<Shared>>,
    Query(parameters): Query<Parameters>,
    body: Body,
) -> (StatusCode, String) {
    let Some(access) = shared.access(&parameters) else {
        return (
            StatusCode::FORBIDDEN,
            "the library opens only from the link that `tabiya web` prints".into(),
        );
    };
    let mut input =
        SyncIoBridge::new(StreamReader::new(body.into_data_stream().map_err(io::Error::other)));
    let work = move || {
        let mut run = || {
            upload::run(
                &mut Library::open(&access.path)?,
                &parameters.upload,
                &mut input,
                shared.host.threads,
            )
        };
        let done = run();
        // A browser reads no answer until it has sent everything.
        let _ = io::copy(&mut input, &mut io::sink());
        done
    };
    match tokio::task::spawn_blocking(work).await.unwrap_or_else(|panic| Err(panic.into())) {
        Ok(report) => (StatusCode::OK, report),
        Err(fault) => (StatusCode::UNPROCESSABLE_ENTITY, fault.to_string()),
    }
}
