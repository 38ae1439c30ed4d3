//! The endpoints.

use std::time::Instant;

use serde_json::{Value, json};

use super::{Answer, BOT, Game, Reply, Request, Site, Terms, user};

pub fn route(site: &mut Site, request: &Request) -> Reply {
    let (path, query) = request.path.split_once('?').unwrap_or((&request.path, ""));
    let parts: Vec<&str> = path.split('/').skip(2).collect();
    let is_known = request.authorization == format!("Bearer {}", site.token);
    match (&*request.method, &parts[..]) {
        ("POST", ["token", "test"]) => {
            let facts =
                json!({"userId": BOT.to_lowercase(), "scopes": site.scopes, "expires": null});
            Reply::json(200, json!({&request.body: (request.body == site.token).then_some(facts)}))
        }
        ("GET", ["bot", "online"]) => online_bots(site),
        _ if !is_known => refusal(401, "No such token"),
        ("GET", ["account"]) => Reply::json(200, profile(BOT, site.is_bot, 1500)),
        _ if !site.scopes.contains("bot:play") => refusal(403, "Missing scope"),
        ("POST", ["bot", "account", "upgrade"]) => {
            site.is_bot |= site.games.is_empty();
            verdict(site.is_bot, 400, "This account has already played games")
        }
        ("GET", ["stream", "event"]) => Reply::Stream(site.open_events()),
        ("POST", ["challenge", id, verb]) => {
            let answer = match *verb {
                "accept" => "accepted",
                "cancel" => "cancelled",
                _ => request.field("reason"),
            };
            verdict(site.settle(id, answer), 404, "Not found")
        }
        ("POST", ["challenge", name]) => challenge_bot(site, name, request),
        ("GET", ["bot", "game", "stream", id]) => match site.games.get_mut(*id) {
            Some(game) => Reply::Stream(game.open_stream()),
            None => refusal(404, "No such game"),
        },
        ("POST", ["bot", "game", id, action @ ..]) => {
            let is_done = site.games.get_mut(*id).is_some_and(|game| act(game, action, query));
            verdict(is_done, 400, "Not your turn, or game already over")
        }
        _ => refusal(404, "Not found"),
    }
}

fn refusal(status: u16, error: &str) -> Reply {
    Reply::json(status, json!({"error": error}))
}

fn verdict(is_done: bool, status: u16, error: &str) -> Reply {
    if is_done { Reply::json(200, json!({"ok": true})) } else { refusal(status, error) }
}

fn profile(name: &str, is_bot: bool, rating: u32) -> Value {
    let perf = json!({"games": 50, "rating": rating, "rd": 60, "prog": 0});
    let perfs = json!({"bullet": perf, "blitz": perf, "storm": {"runs": 0, "score": 0}});
    let title = is_bot.then_some("BOT");
    json!({"id": name.to_lowercase(), "username": name, "title": title, "perfs": perfs})
}

fn online_bots(site: &Site) -> Reply {
    let others = site.online_bots.iter().map(|&(name, rating, _)| profile(name, true, rating));
    let lines = others.chain([profile(BOT, true, 1500)]).map(|bot| format!("{bot}\n"));
    Reply::Whole(200, "application/x-ndjson", lines.collect())
}

fn challenge_bot(site: &mut Site, id: &str, request: &Request) -> Reply {
    let bot = site.online_bots.iter().find(|(name, ..)| name.eq_ignore_ascii_case(id));
    let Some(&(name, rating, answer)) = bot else { return refusal(400, "No such user") };
    let number = |field| request.field(field).parse().ok();
    let terms = Terms {
        clock: number("clock.limit").zip(number("clock.increment")),
        rated: request.field("rated") == "true",
        opponent: user(name, Some("BOT"), rating),
        ..Terms::default()
    };
    let id = site.open_challenge(terms.clone(), true);
    match answer {
        Answer::Accept => site.settle(&id, "accepted"),
        Answer::Decline => site.settle(&id, "generic"),
        Answer::Ignore => false,
    };
    Reply::json(200, terms.challenge(&id, true))
}

fn act(game: &mut Game, action: &[&str], query: &str) -> bool {
    let (side, offer) = (game.terms.side, game.offer);
    let may_claim =
        game.may_claim_at.is_some_and(|at| at <= Instant::now()) && !game.is_bots_turn();
    match action {
        ["chat"] => {}
        ["move", text] => {
            let is_played = game.bot_moves(text);
            let is_agreed =
                query == "offeringDraw=true" && (offer == Some("draw") || game.accepts_draws);
            if is_played && is_agreed && !game.is_over() {
                game.end(None, "draw");
            }
            return is_played;
        }
        _ if game.is_over() => return false,
        ["resign"] => game.end(Some(!side), "resign"),
        ["abort"] if game.moves.len() < 2 => game.end(None, "aborted"),
        ["claim-victory"] if may_claim => game.end(Some(side), "timeout"),
        ["claim-draw"] if may_claim => game.end(None, "timeout"),
        ["draw", "yes"] if offer == Some("draw") => game.end(None, "draw"),
        ["takeback", "yes"] if offer == Some("takeback") => game.take_back(),
        [kind, "no"] if offer == Some(kind) => game.propose(None),
        _ => return false,
    }
    true
}
