//! A Lichess on loopback, written from its OpenAPI specification.

mod board;
mod faults;
mod game;
mod http;
mod routes;
mod site;
mod terms;

use std::io::BufReader;
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

pub use faults::Fault;
pub use game::Game;
pub use http::{Frame, Request};
pub use site::{Answer, Site};
pub use terms::{Terms, user};

use http::Reply;

pub const BOT: &str = "TestBot";
pub const TOKEN: &str = "lip_SecretSecretSecret42";

const TICK: Duration = Duration::from_millis(5);

pub struct Mock {
    pub url: String,
    site: Arc<Mutex<Site>>,
}

/// What `probe` finds, as soon as it finds anything.
#[track_caller]
pub fn eventually<T>(mut probe: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(90), "it never happened");
        thread::sleep(2 * TICK);
    }
}

impl Mock {
    pub fn new() -> Mock {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let site = Arc::new(Mutex::new(Site::new()));
        let [served, ticked] = [(); 2].map(|()| Arc::downgrade(&site));
        thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                let site = served.clone();
                thread::spawn(move || serve(&socket, &site));
            }
        });
        thread::spawn(move || {
            while with(&ticked, Site::tick).is_some() {
                thread::sleep(TICK);
            }
        });
        Mock { url, site }
    }

    pub fn site(&self) -> MutexGuard<'_, Site> {
        self.site.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[track_caller]
    pub fn wait(&self, holds: impl Fn(&Site) -> bool) {
        eventually(|| holds(&self.site()).then_some(()));
    }

    /// Sends a challenge, and gives its id.
    pub fn challenge(&self, terms: Terms) -> String {
        self.site().challenge(terms)
    }

    /// The bot's answer to a challenge: `accepted`, or its reason for declining.
    #[track_caller]
    pub fn answer_to(&self, terms: Terms) -> String {
        let id = self.challenge(terms);
        eventually(|| self.site().answers.get(&id).cloned())
    }

    /// Starts a game, and returns once the opponent has stopped at `terms.waits_at`.
    #[track_caller]
    pub fn game_in_progress(&self, terms: Terms) -> String {
        let id = self.challenge(terms);
        self.await_pause(&id);
        id
    }

    #[track_caller]
    pub fn await_pause(&self, id: &str) {
        let has_paused =
            |game: &Game| game.moves.len() >= game.terms.waits_at && !game.is_bots_turn();
        self.wait(|site| site.games.get(id).is_some_and(has_paused));
    }

    pub fn with_game<T>(&self, id: &str, act: impl FnOnce(&mut Game) -> T) -> T {
        act(self.site().games.get_mut(id).unwrap())
    }

    /// Waits for a game's end, checks the bot's conduct, and gives the status.
    #[track_caller]
    pub fn await_end(&self, id: &str) -> &'static str {
        self.wait(|site| site.games.get(id).is_some_and(Game::is_over));
        self.with_game(id, |game| {
            assert!(game.illegal.is_empty(), "illegal: {:?} in {:?}", game.illegal, game.moves);
            assert!(!game.is_abandoned, "abandoned after {:?}", game.moves);
            game.status
        })
    }

    /// Lets a waiting opponent play on, until the game ends over the board.
    #[track_caller]
    pub fn play_out(&self, id: &str) {
        self.wait(|site| site.games.contains_key(id));
        self.with_game(id, |game| game.terms.waits_at = usize::MAX);
        let status = self.await_end(id);
        assert!(
            ["resign", "mate", "variantEnd", "draw", "stalemate"].contains(&status),
            "{status}"
        );
    }
}

fn with<T>(site: &Weak<Mutex<Site>>, act: impl FnOnce(&mut Site) -> T) -> Option<T> {
    site.upgrade().map(|site| act(&mut site.lock().unwrap_or_else(PoisonError::into_inner)))
}

fn serve(socket: &TcpStream, site: &Weak<Mutex<Site>>) -> Option<()> {
    socket.set_nodelay(true).ok()?;
    let mut input = BufReader::new(socket);
    loop {
        let request = Request::read(&mut input)?;
        let route = || with(site, |site| routes::route(site, &request)).unwrap_or(Reply::Nothing);
        let fault = with(site, |site| {
            site.requests.push(request.clone());
            site.fault_for(&request)
        })?;
        fault.map_or_else(route, |fault| fault.strike(route)).write(socket).ok()?;
    }
}
