//! Getting a move to the server, whatever the network does.

use std::thread;
use std::time::{Duration, Instant};

use tabiya_fairy::AnyMove;
use tabiya_play::tabletop::numbered_line;
use tabiya_search::Verdict;

use super::state::BotGame;
use super::thinker::Thought;
use super::turn::Activity;
use super::{Message, opinions};
use crate::Error;
use crate::bot::context::lock;
use crate::bot::waits::BackOff;

/// The wait for an answer is a tenth of the clock, within these bounds.
const PATIENCE: (Duration, Duration) = (Duration::from_secs(1), Duration::from_secs(5));
/// After so many refusals in a position that stays the same, another move is chosen.
const MOST_REFUSALS: u32 = 3;

/// A move on its way. Only the stream shows that it has arrived. Repeating it is safe: if the
/// first try was played, the piece has left its square and the second is refused.
pub struct PendingMove {
    pub thought: Thought,
    /// When the next step is taken.
    pub due: Instant,
    mv: AnyMove,
    offers_draw: bool,
    stage: Stage,
    refusals: u32,
    retries: BackOff,
    doubts: BackOff,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    ToPost,
    /// The request that was made at this time is not answered yet.
    Posting(Instant),
    /// The server has answered, and the stream should show the move.
    Posted,
    /// It did not, so the whole game has been asked for.
    InDoubt,
}

impl BotGame<'_> {
    /// Acts on the engine's choice.
    pub fn decide(&mut self, thought: Thought, took: Duration, was_pondered: bool) {
        let game = &self.list.game;
        let chosen = thought.best.as_deref().and_then(|best| game.parse_uci(best).ok());
        let (legal, is_open) = (game.legal_moves(), |mv: &AnyMove| !self.refused.contains(mv));
        let spare = || legal.iter().copied().find(is_open).or(legal.first().copied());
        let Some(mv) = chosen.filter(is_open).or_else(spare) else { return };

        let (config, waits) = (&self.link.context.config, self.link.context.waits);
        let latest = thought.verdict.map(|(score, _)| score);
        let scores: Vec<_> = latest.into_iter().chain(self.list.scores()).collect();
        let number = game.move_number();
        // Lichess would take a resignation before the second move for an abort.
        let resigns = self.list.entries.len() >= 2
            && opinions::resigns(&config.resigning, &scores)
            && self.offers.may_resign();
        if resigns {
            self.link.log.line("resigning");
            self.link.act("resign", "resign");
        }
        let offers = !resigns
            && opinions::offers_draw(&config.draws, number, &scores)
            && self.offers.may_offer_draw(number);
        if !resigns {
            self.log_move(mv, &thought, took, was_pondered, offers);
        }
        self.activity = Activity::Sending(PendingMove {
            // If the resignation is lost, the game goes on.
            due: Instant::now() + if resigns { waits.echo } else { Duration::ZERO },
            offers_draw: offers,
            stage: Stage::ToPost,
            refusals: 0,
            retries: BackOff::new((waits.quick_retry, waits.retry)),
            doubts: BackOff::new((waits.echo, waits.event_silence)),
            thought,
            mv,
        });
    }

    fn log_move(&self, mv: AnyMove, thought: &Thought, took: Duration, hit: bool, offers: bool) {
        let basis = match thought.verdict.map(|(score, depth)| (score.verdict(), depth)) {
            Some((Verdict::Mate(moves), depth)) => format!("#{moves}, depth {depth}"),
            Some((Verdict::Centipawns(value), depth)) => {
                format!("{:+.2}, depth {depth}", f64::from(value) / 100.0)
            }
            None if thought.is_from_book => "book".into(),
            None => "no score".into(),
        };
        self.link.log.line(format_args!(
            "{} ({basis}, {:.2} s{}, lag {} ms){}",
            numbered_line(&self.list.game.position(), &[mv]),
            took.as_secs_f64(),
            if hit { " after pondering" } else { "" },
            lock(&self.link.context.lag).per_move().as_millis(),
            if offers { ", offering a draw" } else { "" },
        ));
    }

    /// Takes the next step with the move that is on its way.
    pub fn pursue(&mut self) {
        let Activity::Sending(pending) = &mut self.activity else { return };
        let (context, log) = (self.link.context.clone(), self.link.log.clone());
        if pending.stage != Stage::ToPost {
            log.line("the stream has not shown our move; asking for the whole game");
            (pending.stage, pending.due) =
                (Stage::InDoubt, Instant::now() + context.waits.event_silence);
            return self.link.resynchronise();
        }
        // A plain move would decline the offer that the courier is on its way to accept.
        let draw =
            if pending.offers_draw || self.offers.takes_draw { "?offeringDraw=true" } else { "" };
        let text = self.list.game.uci(pending.mv);
        let path = self.link.path(&format!("move/{text}{draw}"));
        let patience = (self.state.time(self.side) / 10).clamp(PATIENCE.0, PATIENCE.1);
        let (sent, sender) = (Instant::now(), self.link.sender.clone());
        (pending.stage, pending.due) = (Stage::Posting(sent), sent + patience + context.waits.echo);
        // The stream may show the move and its answer long before the request returns.
        thread::spawn(move || {
            let answer = context.session.post(&path, &[], patience).map(drop);
            if answer.is_ok() || sent.elapsed() >= patience {
                lock(&context.lag).observe(sent.elapsed());
            }
            drop(sender.send(Message::Posted(sent, answer)));
        });
    }

    /// Takes the answer to the request that was made at `sent`, if that is still awaited.
    pub fn hear_answer(&mut self, sent: Instant, answer: Result<(), Error>) {
        let Activity::Sending(pending) = &mut self.activity else { return };
        if pending.stage != Stage::Posting(sent) {
            return;
        }
        let (context, log) = (&self.link.context, &self.link.log);
        let text = self.list.game.uci(pending.mv);
        let (stage, wait) = match answer {
            Ok(()) => (Stage::Posted, pending.doubts.next()),
            Err(error @ Error::Refused { .. }) => {
                log.line(format_args!("move {text}: {error}; going by the stream"));
                pending.refusals += 1;
                (Stage::Posted, pending.retries.next())
            }
            Err(Error::RateLimited { wait }) => {
                // The wait that is asked for is kept only as far as the clock can bear it.
                let most = self.state.time(self.side) / 4;
                let wait = wait.unwrap_or_default().min(most).max(context.waits.retry);
                log.line(format_args!("move {text}: too many requests; repeating in {wait:.1?}"));
                (Stage::ToPost, wait)
            }
            Err(error) => {
                let wait = pending.retries.next();
                log.line(format_args!("move {text}: {error}; repeating in {wait:.1?}"));
                (Stage::ToPost, wait)
            }
        };
        (pending.stage, pending.due) = (stage, Instant::now() + wait);
    }

    /// The whole game has come. If a move is still in doubt, it was never played.
    pub fn settle_doubt(&mut self) {
        match &mut self.activity {
            Activity::Sending(pending) if pending.stage != Stage::InDoubt => {}
            Activity::Sending(pending) if pending.refusals >= MOST_REFUSALS => {
                if !self.refused.contains(&pending.mv) {
                    self.refused.push(pending.mv);
                }
                self.activity = Activity::Idle;
            }
            Activity::Sending(pending) => {
                (pending.stage, pending.due) = (Stage::ToPost, Instant::now())
            }
            _ => {}
        }
    }
}
