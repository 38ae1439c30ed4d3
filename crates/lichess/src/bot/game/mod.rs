//! Playing one game, from its stream.

mod move_list;
mod offers;
mod opinions;
mod record;
mod sending;
mod state;
mod thinker;
mod turn;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;

use tabiya_chess::Color;

use super::config::Share;
use super::context::{Context, Endpoint, Log};
use super::courier::{Courier, Errand};
use super::feed::{Feed, Item};
use super::kinds::Variant;
use super::{Fault, waits};
use crate::Error;
use crate::messages::{GameEvent, Id, State, Terms};
use state::BotGame;
use thinker::Thought;

/// What the lobby needs to know of a game.
#[derive(Debug)]
pub enum News {
    AgainstBot,
    Unclocked,
    Over,
}

enum Message {
    /// From the feed with this number.
    Heard(u64, Item<GameEvent>),
    /// From the search with this number.
    Thought(u64, Thought),
    /// The answer to the move that was posted at this time.
    Posted(Instant, Result<(), Error>),
}

/// A game's connections to the server.
struct Link {
    context: Arc<Context>,
    id: Id,
    log: Log,
    sender: Sender<Message>,
    inbox: Receiver<Message>,
    feed: Option<Feed>,
    feeds_opened: u64,
    courier: Courier,
    /// Apart, so that no answer to an offer waits for a greeting.
    chat: Courier,
}

impl Link {
    /// Opens the stream afresh, which makes the server send the whole game.
    fn resynchronise(&mut self) {
        self.feeds_opened += 1;
        let (number, sender) = (self.feeds_opened, self.sender.clone());
        let deliver = move |item: Item<GameEvent>| {
            let is_last = matches!(
                &item,
                Ok(GameEvent::GameFull { state, .. } | GameEvent::GameState(state)) if state.is_over()
            );
            sender.send(Message::Heard(number, item)).is_ok() && !is_last
        };
        self.feed = Some(Feed::open(&self.context, Some(&self.id), &self.log, deliver));
    }

    /// The next message, leaving out what an earlier feed still had on its way.
    fn receive(&self, deadlines: impl IntoIterator<Item = Instant>) -> Option<Message> {
        waits::receive(&self.inbox, deadlines).filter(
            |message| !matches!(message, Message::Heard(feed, _) if *feed != self.feeds_opened),
        )
    }

    fn path(&self, action: &str) -> String {
        format!("/api/bot/game/{}/{action}", self.id)
    }

    fn act(&self, purpose: &'static str, action: &str) {
        self.courier.send(Errand::new(purpose, Endpoint::Action, self.path(action)), &self.log);
    }

    /// Spares the opponent the wait for our flag. Once both have moved, only resigning is left.
    fn give_up(&self) {
        self.act("abort", "abort");
        self.act("resign", "resign");
    }

    fn await_terms(&self) -> Result<(Box<Terms>, State), Fault> {
        let deadline = Instant::now() + self.context.waits.lost_game;
        while !waits::is_due(deadline) {
            if let Some(Message::Heard(_, item)) = self.receive([deadline])
                && let GameEvent::GameFull { terms, state } = item?
            {
                return Ok((terms, state));
            }
        }
        Err("its stream gave no game that could be read".into())
    }
}

/// Plays until the game ends or cannot be followed, and tells whether it ended.
pub fn play(context: &Arc<Context>, id: &Id, share: Share, tell: &dyn Fn(News)) -> bool {
    let (sender, inbox) = mpsc::channel();
    let mut link = Link {
        context: context.clone(),
        id: id.clone(),
        log: context.log.about(format_args!("game {id}")),
        courier: Courier::new(context),
        chat: Courier::new(context),
        feed: None,
        feeds_opened: 0,
        sender,
        inbox,
    };
    link.resynchronise();
    let played = sit_down(&mut link, share, tell);
    played.inspect_err(|fault| link.log.line(format_args!("left unfinished: {fault}"))).is_ok()
}

fn sit_down(link: &mut Link, share: Share, tell: &dyn Fn(News)) -> Result<(), Fault> {
    // It may only be the network, for which no game is resigned.
    let (terms, state) = link.await_terms().inspect_err(|_| link.act("abort", "abort"))?;
    let is_us = |&side: &Color| terms.player(side).is(&link.context.account.id);
    let side = Color::ALL.into_iter().find(is_us).ok_or("we are not one of its players")?;
    if terms.player(!side).is_bot() {
        tell(News::AgainstBot);
    }
    if terms.clock.is_none() {
        tell(News::Unclocked);
    }
    let variant = Variant::try_from(terms.variant.key.clone()).map_err(Fault::from);
    let start = variant.and_then(|variant| variant.start(terms.initial_fen.as_deref()));
    let start = start.inspect_err(|_| link.give_up())?;
    BotGame::new(link, start, terms, state, side, share)?.play(tell)
}
