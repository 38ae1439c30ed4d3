//! Saving a game as PGN.

use std::time::Duration;

use jiff::Timestamp;
use tabiya_chess::Color;
use tabiya_chess::pgn::{Board, GameResult, Tags};
use tabiya_fairy::AnyTree;
use tabiya_play::eval_after_move;

use super::state::BotGame;
use crate::messages::{State, Terms};

/// The version of the choice and the meaning of the tags.
const FORMAT_VERSION: u32 = 1;

/// Logs the result, and has the host keep the game.
pub(super) fn keep(game: &BotGame<'_>) {
    let BotGame { link, terms, state, .. } = game;
    let start = terms.created_at.and_then(|it| Timestamp::from_millisecond(it as i64).ok());
    let start = start.unwrap_or_else(Timestamp::now);
    let mut tree = moves(game);
    tree.set_result(result(state));
    tree.tags_mut().set("Site", format_args!("{}/{}", link.context.session.server(), link.id));
    write_tags(tree.tags_mut(), terms, state, start);

    let [white, black] = Color::ALL.map(|side| file_safe(&terms.player(side).name()));
    let name = format!("{}_{white}_{black}_{}.pgn", start.strftime("%Y-%m-%d"), link.id);
    let outcome = match result(state) {
        GameResult::Win(side) if side == game.side => "won",
        GameResult::Win(_) => "lost",
        GameResult::Draw => "drawn",
        GameResult::Unknown => "no result",
    };
    let kept = match link.context.host.save(&name, &tree.to_string()) {
        Ok(()) => format!("saved as {name}"),
        Err(fault) => format!("{fault}; the moves were {}", state.moves),
    };
    link.log.line(format_args!("{outcome} ({}); {kept}", state.status));
}

/// Such as "rated blitz standard".
pub fn event(terms: &Terms) -> String {
    let stakes = if terms.rated { "rated" } else { "casual" };
    format!("{stakes} {} {}", terms.speed, terms.variant.key)
}

fn moves(game: &BotGame<'_>) -> AnyTree {
    let mut tree = AnyTree::new(game.list.game.start());
    let mut node = tree.end();
    for (mv, entry) in game.list.game.moves().into_iter().zip(&game.list.entries) {
        let mover = tree.board(node).turn();
        let Some(next) = tree.add(node, mv) else { break };
        node = next;
        let notes = tree.annotations_mut(node);
        notes.clock =
            entry.clock.map(|it| Duration::from_millis(it.as_millis() as u64 / 100 * 100));
        notes.eval = entry.score.and_then(|score| eval_after_move(score, mover));
    }
    tree
}

fn result(state: &State) -> GameResult {
    match (state.winner(), &*state.status) {
        (Some(side), _) => GameResult::Win(side),
        (None, "created" | "started" | "aborted" | "noStart" | "unknownFinish") => {
            GameResult::Unknown
        }
        (None, _) => GameResult::Draw,
    }
}

fn write_tags(tags: &mut Tags, terms: &Terms, state: &State, start: Timestamp) {
    tags.set("Event", event(terms));
    tags.set("Date", start.strftime("%Y.%m.%d"));
    tags.set("Round", "-");
    tags.set("UTCDate", start.strftime("%Y.%m.%d"));
    tags.set("UTCTime", start.strftime("%H:%M:%S"));
    for side in Color::ALL {
        let player = terms.player(side);
        tags.set(&side.to_string(), player.name());
        player.rating.iter().for_each(|rating| tags.set(&format!("{side}Elo"), rating));
        player.title.iter().for_each(|title| tags.set(&format!("{side}Title"), title));
    }
    let seconds =
        terms.clock.map(|clock| [clock.initial, clock.increment].map(|it| it.0.as_secs()));
    tags.set(
        "TimeControl",
        seconds.map_or("-".into(), |[initial, gain]| format!("{initial}+{gain}")),
    );
    let termination = match &*state.status {
        "created" | "started" | "unknownFinish" => "unterminated",
        "aborted" | "noStart" | "timeout" => "abandoned",
        "outoftime" => "time forfeit",
        "cheat" => "rules infraction",
        _ => "normal",
    };
    tags.set("Termination", termination);
    tags.set("TabiyaBotFormat", FORMAT_VERSION);
}

fn file_safe(name: &str) -> String {
    name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "-")
}
