//! The local server: the page's files, and a WebSocket for each tab.

mod allowance;
mod files;
mod guard;
mod jobs;
mod library;
mod socket;

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::routing::{get, post};
use axum::{Router, middleware};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;

use crate::Host;
use allowance::Allowance;
use library::Access;

/// Connections that fetch files. A browser opens six.
const MAX_CONNECTIONS: usize = 128;
/// So many tabs may each search on all threads at once. Later searches get what is left.
const FULL_SEARCHES: usize = 4;
const LEAST_SEARCH_THREADS: usize = 16;
const IDLE_TIMEOUT: Duration = Duration::from_secs(10);
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// Serves the page, and answers it.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    host: Host,
    names: Vec<String>,
    library: Option<Access>,
}

#[derive(Debug)]
struct Shared {
    host: Host,
    names: Vec<String>,
    library: Option<Access>,
    tabs: Allowance,
    search_threads: Allowance,
}

impl Server {
    /// The most tabs that are served at once.
    pub const MAX_TABS: usize = 32;

    /// Takes an address. Browsers may connect from now on, and are answered once it
    /// [runs](Server::run).
    ///
    /// # Errors
    /// If the address is in use, or not this machine's.
    pub fn bind(address: SocketAddr, host: Host) -> io::Result<Server> {
        Ok(Server { listener: TcpListener::bind(address)?, host, names: Vec::new(), library: None })
    }

    /// Lets browsers reach it under a host name, beside `localhost` and numeric addresses.
    pub fn allow_name(&mut self, name: &str) {
        self.names.push(name.into());
    }

    /// Offers a library to browsers that show its key, as `?key=` in the page's address. The games in
    /// the folder `played_games` are brought into it as they change.
    pub fn share_library(&mut self, path: PathBuf, key: String, played_games: Option<PathBuf>) {
        self.library = Some(Access { path, key, played_games });
    }

    /// The address, with the port that the system chose if 0 was asked for.
    ///
    /// # Errors
    /// If the system does not tell.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Serves until the process ends.
    ///
    /// # Errors
    /// If the system's event queue cannot be set up.
    pub fn run(self) -> io::Result<()> {
        let Server { listener, mut host, names, library } = self;
        host.threads = host.threads.max(1);
        let threads = (FULL_SEARCHES * host.threads).max(LEAST_SEARCH_THREADS);
        let (tabs, search_threads) = (Allowance::new(Server::MAX_TABS), Allowance::new(threads));
        let shared = Arc::new(Shared { host, names, library, tabs, search_threads });
        let router = Router::new()
            .route("/socket", get(socket::open))
            .route("/import", post(library::import))
            .fallback(get(files::serve))
            .layer(middleware::from_fn_with_state(shared.clone(), guard::check))
            .with_state(shared);
        listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(accept(listener, router))
    }
}

async fn accept(listener: TcpListener, router: Router) -> io::Result<()> {
    let listener = tokio::net::TcpListener::from_std(listener)?;
    let connections = Allowance::new(MAX_CONNECTIONS);
    loop {
        // One connection's failure, or a shortage of file handles, passes.
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(ACCEPT_PAUSE).await;
            continue;
        };
        let (share, router) = (connections.take(1), router.clone());
        tokio::spawn(async move {
            match share {
                Some(_held) => serve(stream, router).await,
                None => turn_away(stream).await,
            }
        });
    }
}

/// A connection's errors are the browser's to show.
async fn serve(stream: TcpStream, router: Router) {
    let _ = stream.set_nodelay(true);
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(IDLE_TIMEOUT);
    let service = TowerToHyperService::new(router);
    let _ = builder.serve_connection(TokioIo::new(stream), service).with_upgrades().await;
}

async fn turn_away(mut stream: TcpStream) {
    let body = format!("Tabiya takes {MAX_CONNECTIONS} connections at once. Try again.\n");
    let head = "HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Type: text/plain";
    let response = format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
    let _ = stream.write_all(response.as_bytes()).await;
    // Closing with the request unread would reset the connection, and lose the reason.
    let _ = stream.shutdown().await;
    let mut nowhere = tokio::io::sink();
    let _ = tokio::time::timeout(ACCEPT_PAUSE, tokio::io::copy(&mut stream, &mut nowhere)).await;
}
