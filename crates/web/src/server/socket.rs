//! One tab's WebSocket.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{self, CloseFrame, WebSocket, WebSocketUpgrade, close_code};
use axum::extract::{Query, State};
use axum::response::Response;
use tokio::sync::mpsc;
use tokio::time::{Instant, MissedTickBehavior};

use super::jobs::Jobs;
use super::library::{Access, Parameters};
use super::{Server, Shared};
use crate::Message;

/// Replies that may wait for a slow reader. Past that, progress is dropped and answers wait.
const BACKLOG: usize = 64;
const PING_INTERVAL: Duration = Duration::from_secs(15);
/// A tab that has not even answered pings for this long has gone without a word.
const SILENCE: Duration = Duration::from_secs(60);

pub async fn open(
    State(shared): State<Arc<Shared>>,
    Query(parameters): Query<Parameters>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let access = shared.access(&parameters);
    let upgrade = upgrade.max_message_size(Message::MAX_BYTES).max_frame_size(Message::MAX_BYTES);
    upgrade.on_upgrade(|mut socket| async move {
        // A page cannot read why an upgrade was refused, but can read why a socket was closed.
        let farewell = match shared.tabs.take(1) {
            Some(_held) => converse(&mut socket, shared, access).await,
            None => Some(CloseFrame {
                code: close_code::AGAIN,
                reason: format!("Tabiya serves {} tabs at once; close one", Server::MAX_TABS)
                    .into(),
            }),
        };
        let _ = socket.send(ws::Message::Close(farewell)).await;
    })
}

/// Passes messages both ways until the tab is gone, or must be told why it is dropped.
async fn converse(
    socket: &mut WebSocket,
    shared: Arc<Shared>,
    access: Option<Access>,
) -> Option<CloseFrame> {
    let (sender, mut replies) = mpsc::channel(BACKLOG);
    let mut jobs = Jobs::new(shared, sender, access);
    let (mut pings, mut heard) = (tokio::time::interval(PING_INTERVAL), Instant::now());
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        let outgoing = tokio::select! {
            Some(reply) = replies.recv() => ws::Message::text(reply),
            _ = pings.tick() => (heard.elapsed() < SILENCE).then(|| ws::Message::Ping(Default::default()))?,
            incoming = socket.recv() => {
                heard = Instant::now();
                match incoming? {
                    Ok(ws::Message::Text(text)) => match jobs.start(&text).await {
                        Some(reply) => ws::Message::text(reply),
                        None => continue,
                    },
                    Ok(ws::Message::Ping(_) | ws::Message::Pong(_)) => continue,
                    Ok(ws::Message::Close(_)) => return None,
                    Ok(ws::Message::Binary(_)) | Err(_) => return Some(CloseFrame {
                        code: close_code::POLICY,
                        reason: format!("a message must be text of at most {} MB", Message::MAX_BYTES >> 20).into(),
                    }),
                }
            }
        };
        tokio::time::timeout(SILENCE, socket.send(outgoing)).await.ok()?.ok()?;
    }
}
