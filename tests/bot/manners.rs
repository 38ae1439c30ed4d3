//! Draws, take-backs, resigning, and opponents who are not there.

use std::time::{Duration, Instant};

use serde_json::json;
use tabiya_chess::Color;

use crate::mock::{Mock, Terms, eventually};
use crate::running::{Bot, assert_says, online};

const QUEEN_UP: &str = "4k3/pppppppp/8/8/8/8/PPPPPPPP/3QK3 w - - 0 1";
const BARE_KING: &str = "rr2k3/pppppppp/8/8/8/8/8/4K3 w - - 0 1";

fn paused(fen: &'static str) -> Terms {
    Terms { waits_at: 3, ..Terms::from_position(fen) }
}

#[test]
fn draw_is_declined_when_ahead_and_accepted_when_behind() {
    let (mock, bot) = online("");
    let id = mock.game_in_progress(paused(QUEEN_UP));
    mock.with_game(&id, |game| game.propose(Some("draw")));
    mock.wait(|site| site.games[&id].offer.is_none());
    assert_eq!(mock.site().asked("/draw/no").len(), 1);
    mock.play_out(&id);

    let id = mock.game_in_progress(paused(BARE_KING));
    mock.with_game(&id, |game| game.propose(Some("draw")));
    assert_eq!(mock.await_end(&id), "draw");
    assert_says(&bot.await_pgn(&id), &["[Result \"1/2-1/2\"]"]);
}

#[test]
fn draw_is_offered_in_a_level_game_if_that_is_allowed() {
    let (mock, bot) = online("[draws]\noffer = true\nmargin = 900\nmoves = 2\nfrom_move = 3");
    let id = mock.game_in_progress(Terms::waiting_at(3));
    mock.with_game(&id, |game| (game.accepts_draws, game.terms.waits_at) = (true, 5));
    assert_eq!(mock.await_end(&id), "draw");
    assert_eq!(mock.site().asked("offeringDraw").len(), 1);
    assert_says(&bot.log(), &["offering a draw"]);
}

#[test]
fn lost_game_is_resigned_only_if_that_is_allowed() {
    for (enabled, winner) in [(true, Color::Black), (false, Color::White)] {
        let (mock, _bot) =
            online(&format!("[resigning]\nenabled = {enabled}\nbehind = 300\nmoves = 2"));
        let terms =
            Terms { resigns_at: 9, favourites: "e8d8 d8e8", ..Terms::from_position(BARE_KING) };
        let id = mock.challenge(Terms { thinks: Duration::from_millis(100), ..terms });
        mock.await_end(&id);
        assert_eq!(mock.site().asked("/resign").len(), usize::from(enabled));
        assert_eq!(mock.with_game(&id, |game| game.winner).unwrap_or(winner), winner);
    }
}

#[test]
fn take_backs_follow_the_policy() {
    for (policy, rated, is_granted) in [
        ("casual", false, true),
        ("casual", true, false),
        ("never", false, false),
        ("always", true, true),
    ] {
        let (mock, _bot) = online(&format!("manners.takebacks = '{policy}'"));
        let id = mock.game_in_progress(Terms { rated, ..Terms::waiting_at(3) });
        mock.with_game(&id, |game| {
            game.terms.waits_at = 0;
            game.propose(Some("takeback"));
        });
        mock.wait(|site| site.games[&id].offer.is_none());
        assert_eq!(mock.with_game(&id, |game| game.moves.len()), if is_granted { 1 } else { 3 });
        mock.play_out(&id);
    }
}

#[test]
fn take_back_is_declined_when_time_is_short() {
    let (mock, bot) = online("");
    let id = mock.game_in_progress(Terms { clock: Some((14, 0)), ..Terms::waiting_at(3) });
    mock.with_game(&id, |game| game.propose(Some("takeback")));
    bot.await_log("asks for a take-back; declining");
}

#[test]
fn game_is_aborted_if_the_opponent_never_moves() {
    let (mock, bot) = online("manners.abort_after = 1");
    for id in Color::ALL.map(|side| mock.challenge(Terms { side, ..Terms::waiting_at(0) })) {
        assert_eq!(mock.await_end(&id), "aborted");
        assert_says(&bot.await_pgn(&id), &["[Result \"*\"]", "[Termination \"abandoned\"]"]);
    }
}

/// Lichess repeats the news while it lasts, so a stream that is being reopened does not miss it.
fn report_absence(mock: &Mock, bot: &Bot, id: &str, gone: bool, seconds: u32) {
    let line = format!("{id}: the opponent {}", if gone { "has left" } else { "is back" });
    let event = json!({"type": "opponentGone", "gone": gone, "claimWinInSeconds": seconds});
    eventually(|| {
        mock.with_game(id, |game| game.say(event.clone()));
        bot.log().contains(&line).then_some(())
    });
}

#[test]
fn game_is_claimed_when_the_opponent_has_left() {
    let (mock, bot) = online("");
    for (fen, winner) in [(QUEEN_UP, Some(Color::White)), (BARE_KING, None)] {
        let id = mock.game_in_progress(paused(fen));
        let later = Instant::now() + Duration::from_millis(200);
        mock.with_game(&id, |game| game.may_claim_at = Some(later));
        report_absence(&mock, &bot, &id, true, 0);
        assert_eq!(mock.await_end(&id), "timeout");
        assert_eq!(mock.with_game(&id, |game| game.winner), winner);
    }
}

#[test]
fn opponent_who_comes_back_in_time_plays_on() {
    let (mock, bot) = online("");
    let id = mock.game_in_progress(Terms::waiting_at(3));
    report_absence(&mock, &bot, &id, true, 30);
    report_absence(&mock, &bot, &id, false, 0);
    mock.play_out(&id);
    assert!(mock.site().asked("/claim").is_empty());
}
