//! A game on the mock: running clocks, a referee and an opponent.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;
use serde_json::{Value, json};
use tabiya_chess::Color;

use super::board::Board;
use super::terms::the_bot;
use super::{Frame, Terms};

const FIRST_MOVE: Duration = Duration::from_secs(30);

pub struct Game {
    pub id: String,
    pub terms: Terms,
    pub moves: Vec<String>,
    pub status: &'static str,
    pub winner: Option<Color>,
    /// The opponent's open offer: `draw` or `takeback`.
    pub offer: Option<&'static str>,
    pub accepts_draws: bool,
    /// Whether the streams miss the bot's next move.
    pub hides_bots_move: bool,
    pub may_claim_at: Option<Instant>,
    /// Moves of the bot's that were neither legal nor a repetition of its last.
    pub illegal: Vec<String>,
    pub repeated: u32,
    /// Whether the bot let its clock or its first move's time run out.
    pub is_abandoned: bool,
    board: Board,
    bots_last_move: String,
    clocks: [Duration; 2],
    turn_began: Instant,
    streams: Vec<Sender<Frame>>,
}

impl Game {
    pub fn new(id: &str, terms: Terms) -> Game {
        Game {
            id: id.into(),
            moves: Vec::new(),
            status: "started",
            winner: None,
            offer: None,
            accepts_draws: false,
            hides_bots_move: false,
            may_claim_at: None,
            illegal: Vec::new(),
            repeated: 0,
            is_abandoned: false,
            board: Board::new(terms.variant, terms.fen),
            bots_last_move: String::new(),
            clocks: [terms
                .clock
                .map_or(Duration::from_secs(1 << 21), |it| Duration::from_secs(it.0));
                2],
            turn_began: Instant::now(),
            streams: Vec::new(),
            terms,
        }
    }

    pub fn is_over(&self) -> bool {
        self.status != "started"
    }

    pub fn is_bots_turn(&self) -> bool {
        self.board.side_to_move() == self.terms.side
    }

    fn time(&self, side: Color) -> Duration {
        let runs = self.moves.len() >= 2 && side == self.board.side_to_move() && !self.is_over();
        let spent = if runs { self.turn_began.elapsed() } else { Duration::ZERO };
        self.clocks[side.index()].saturating_sub(spent)
    }

    fn increment(&self) -> Duration {
        Duration::from_secs(self.terms.clock.map_or(0, |(_, increment)| increment))
    }

    /// The specification's `GameStateEvent`.
    pub fn state(&self) -> Value {
        let [white, black] = Color::ALL.map(|side| self.time(side).as_millis() as u64);
        let increment = self.increment().as_millis() as u64;
        let mut state = json!({
            "type": "gameState", "moves": self.moves.join(" "), "status": self.status,
            "wtime": white, "btime": black, "winc": increment, "binc": increment,
        });
        if let Some(winner) = self.winner {
            state["winner"] = winner.pick("white", "black").into();
        }
        if let Some(offer) = self.offer {
            state[format!("{}{offer}", self.terms.side.pick('b', 'w'))] = true.into();
        }
        if self.moves.len() < 2 {
            let [idle, most] =
                [self.turn_began.elapsed(), FIRST_MOVE].map(|it| it.as_millis() as u64);
            state["expiration"] = json!({"idleMillis": idle, "millisToMove": most});
        }
        state
    }

    /// Starts with the specification's `GameFullEvent`.
    pub fn open_stream(&mut self) -> Receiver<Frame> {
        let Terms { variant, fen, speed, clock, rated, side, ref opponent, .. } = self.terms;
        let mut full = json!({
            "type": "gameFull", "id": self.id, "variant": {"key": variant}, "speed": speed,
            "perf": {"name": speed}, "rated": rated, "createdAt": 1_700_000_000_000_u64,
            "white": side.pick(&the_bot(), opponent), "black": side.pick(opponent, &the_bot()),
            "initialFen": fen.unwrap_or("startpos"), "state": self.state(),
        });
        if let Some((initial, increment)) = clock {
            full["clock"] = json!({"initial": initial * 1000, "increment": increment * 1000});
        }
        let (sender, frames) = mpsc::channel();
        sender.send(Frame::Line(full.to_string())).unwrap();
        self.streams.extend(Some(sender).filter(|_| !self.is_over()));
        frames
    }

    pub fn send(&mut self, frame: Frame) {
        self.streams.retain(|stream| stream.send(frame.clone()).is_ok());
    }

    pub fn say(&mut self, event: Value) {
        self.send(Frame::Line(event.to_string()));
    }

    pub fn publish(&mut self) {
        self.say(self.state());
    }

    pub fn close_streams(&mut self) {
        self.streams.clear();
    }

    pub fn end(&mut self, winner: Option<Color>, status: &'static str) {
        (self.winner, self.status, self.offer) = (winner, status, None);
        self.publish();
        self.close_streams();
    }

    pub fn propose(&mut self, offer: Option<&'static str>) {
        self.offer = offer;
        self.publish();
    }

    /// Back to before the opponent's last move.
    pub fn take_back(&mut self) {
        for _ in 0..if self.is_bots_turn() { 1 } else { 2 } {
            self.board.take_back();
            self.moves.pop();
        }
        self.turn_began = Instant::now();
        self.propose(None);
    }

    pub fn bot_moves(&mut self, text: &str) -> bool {
        if std::mem::take(&mut self.hides_bots_move) {
            self.send(Frame::Silence);
        }
        let is_played = !self.is_over() && self.is_bots_turn() && self.play(text);
        if is_played {
            self.bots_last_move = text.into();
        } else if text == self.bots_last_move {
            self.repeated += 1;
        } else if !self.is_over() {
            self.illegal.push(text.into());
        }
        is_played
    }

    pub fn opponent_plays_as_written(&mut self, text: &str) {
        self.board.try_move(text).unwrap();
        self.moves.push(text.into());
    }

    fn play(&mut self, text: &str) -> bool {
        let mover = self.board.side_to_move();
        let gain = if self.moves.len() >= 2 { self.increment() } else { Duration::ZERO };
        let left = self.time(mover) + gain;
        let Some(spelt) = self.board.try_move(text) else { return false };
        self.moves.push(spelt);
        (self.clocks[mover.index()], self.turn_began) = (left, Instant::now());
        match self.board.end() {
            Some((winner, status)) => self.end(winner, status),
            None => self.propose(None),
        }
        true
    }

    /// Looks at the clocks, and lets the opponent play.
    pub fn tick(&mut self, dice: &mut Pcg64) {
        let (mover, plies) = (self.board.side_to_move(), self.moves.len());
        let has_expired = plies < 2 && self.turn_began.elapsed() > FIRST_MOVE;
        if has_expired || self.time(mover).is_zero() {
            self.is_abandoned = self.is_bots_turn();
            let status = if has_expired { "noStart" } else { "outoftime" };
            return self.end(Some(!mover), status);
        }
        let is_thinking = self.turn_began.elapsed() < self.terms.thinks;
        if self.is_bots_turn() || plies >= self.terms.waits_at || is_thinking {
            return;
        }
        if plies >= self.terms.resigns_at {
            return self.end(Some(!mover), "resign");
        }
        let legal = self.board.moves();
        let favourite =
            self.terms.favourites.split(' ').find(|&it| legal.iter().any(|mv| mv == it));
        assert!(self.play(favourite.unwrap_or_else(|| legal.choose(dice).unwrap())));
    }
}
