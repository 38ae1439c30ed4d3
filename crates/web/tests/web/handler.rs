use std::time::Instant;

use serde_json::{Value, json};
use tabiya_web::{Handler, Message, Surroundings};

/// A new handler each time, since no answer may depend on an earlier request.
fn ask(kind: &str, request: Value) -> Result<Value, String> {
    let text = json!({"id": 7, "type": kind, "request": request}).to_string();
    let reply = match Message::parse(&text) {
        Ok(message) => Handler::default().reply(message, Surroundings::new(&Instant::now())),
        Err(refusal) => refusal,
    };
    let mut reply: Value = serde_json::from_str(&reply).unwrap();
    assert_eq!(reply["id"], 7);
    reply["error"].as_str().map(str::to_owned).map_or(Ok(reply["answer"].take()), Err)
}

fn begin(rules: Value, fen: Option<&str>, clock: Option<&str>) -> Result<Value, String> {
    let players = json!({"white": {"kind": "person"}, "black": {"kind": "engine", "level": 400}});
    let date = "2026.01.02";
    ask(
        "begin",
        json!({"rules": rules, "fen": fen, "players": players, "clock": clock, "date": date, "seed": 5}),
    )
}

fn saved(table: &Value, spent: u32) -> Value {
    json!({"rules": table["record"]["rules"], "pgn": table["pgn"], "spent": spent})
}

fn play(table: &Value, uci: &str, spent: u32) -> Value {
    let action = json!({"kind": "move", "uci": uci});
    ask("act", json!({"game": saved(table, spent), "action": action})).unwrap()
}

fn standard() -> Value {
    json!({"variant": "standard"})
}

#[test]
fn annotated_game_survives_the_page_unchanged() {
    let pgn = "[White \"Réti\"]\n\n{Start} 1. e4 $1 {Good [%clk 0:01:02.5] [%eval 0.25,12]} \
        ({Or} 1. d4 d5 (1... Nf6) 2. -- c5) (1. e4 c5) 1... e5 1/2-1/2";
    let record = ask("read", json!({"pgn": pgn})).unwrap();
    let expected = pgn.parse::<tabiya_chess::pgn::Tree>().unwrap().to_string();
    assert_eq!(ask("write", record).unwrap(), expected);
}

#[test]
fn position_after_a_pass_has_no_last_move() {
    let scene = ask("look", json!({"rules": standard(), "moves": ["e2e4", "0000"]})).unwrap();
    assert_eq!((&scene["turn"], &scene["last"]), (&json!("white"), &Value::Null));
}

#[test]
fn replay_goes_on_after_a_pass() {
    let line = ask("replay", json!({"rules": standard(), "moves": ["e2e4", "0000", "d2d4"]}));
    let moves =
        Value::from_iter(line.unwrap().as_array().unwrap().iter().map(|it| it["san"].clone()));
    assert_eq!(moves, json!(["e4", "--", "d4"]));
}

#[test]
fn move_made_after_the_flag_fell_is_not_played() {
    let table = play(&begin(standard(), None, Some("1+2")).unwrap(), "e2e4", 0);
    let table = play(&table, "e7e5", 90_000);
    assert_eq!(play(&table, "g1f3", 59_000)["seats"]["white"]["clock"], 3_000.0);
    let late = play(&table, "g1f3", 60_000);
    assert_eq!(late["scene"]["ending"]["text"], "Black wins on time");
    assert_eq!(late["record"]["moves"].as_array().unwrap().len(), 2);
}

#[test]
fn every_legal_answer_was_offered_as_a_premove() {
    let fen = "r3k2r/pp4p1/8/8/1n6/8/PPP3P1/R3K2R w KQkq - 0 1";
    let with_hands = "r3k2r/pp4p1/8/8/1n6/8/PPP3P1/R3K2R[Bnp] w KQkq - 0 1";
    for (variant, fen) in
        [("standard", fen), ("chess960", fen), ("3check", fen), ("crazyhouse", with_hands)]
    {
        let table = begin(json!({"variant": variant}), Some(fen), None).unwrap();
        for choice in play(&table, "a2a3", 0)["scene"]["choices"].as_array().unwrap() {
            let offered = table["premoves"][choice["from"].as_str().unwrap()].as_array().unwrap();
            assert!(offered.contains(&choice["to"]), "{variant}: {choice}");
        }
    }
}

#[test]
fn drop_is_offered_as_a_premove_where_it_could_become_legal() {
    let fen = "4k3/p7/8/8/8/8/P7/4K3[Np] w - - 0 1";
    let table = begin(json!({"variant": "crazyhouse"}), Some(fen), None).unwrap();
    let offered = table["premoves"]["P@"].as_array().unwrap();
    assert_eq!(["a2", "a7", "h8"].map(|it| offered.contains(&json!(it))), [true, false, false]);
    assert_eq!((offered.len(), &table["premoves"]["N@"]), (47, &Value::Null));
}

#[test]
fn new_game_of_a_shuffled_variant_starts_where_its_seed_says() {
    let text = "[s:capablanca]\nchess960 = true";
    let variant = tabiya_fairy::Catalog::of_text(Some(text)).unwrap().variant("s").unwrap();
    let table = begin(json!({"variant": "s", "definitions": text}), None, None).unwrap();
    assert_ne!(variant.seeded_start(5), variant.start());
    assert_eq!(play(&table, "a2a3", 0)["record"]["fen"], variant.seeded_start(5).fen());
}

#[test]
fn material_is_no_lead_in_antichess() {
    let lead = |variant| {
        let fen = "rnbqkbnr/8/8/8/8/8/8/4K3 w - - 0 1";
        let place = json!({"rules": {"variant": variant}, "fen": fen, "moves": []});
        ask("look", place).unwrap()["standings"]["black"]["lead"].take()
    };
    assert_eq!(["antichess", "kingofthehill"].map(lead), [0, 31]);
}

#[test]
fn draft_gives_its_rules_only_to_a_name_that_is_otherwise_unknown() {
    let draft = "[atomic:chess]\n[mine:chess]";
    let rules = |name| {
        let pgn = format!("[Variant \"{name}\"]\n\n1. e4 *");
        ask("read", json!({"pgn": pgn, "draft": draft})).unwrap()["rules"].take()
    };
    assert_eq!(rules("Atomic"), json!({"variant": "atomic", "definitions": null}));
    assert_eq!(rules("Mine"), json!({"variant": "mine", "definitions": "[mine:chess]\n"}));
}

#[test]
fn fairness_report_counts_for_the_side_that_moves_first() {
    let text = "[m:chess]\nstartFen = r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 1";
    let rules = json!({"variant": "m", "definitions": text});
    let game =
        |number, nodes| ask("sample", json!({"rules": rules, "nodes": nodes, "number": number}));
    let games = Value::from_iter((0..3).map(|number| game(number, 500).unwrap()));
    let report = ask("tally", games).unwrap();
    assert_eq!(
        json!([report["first"], report["wins"], report["moves"]["value"], report["endings"]]),
        json!(["black", 3, 0.5, "3 by checkmate"])
    );
    assert_eq!(game(0, 0).unwrap_err(), "a move may take 1 to 100000 nodes, not 0");
}

#[test]
fn variant_that_redefines_chess_keeps_its_rules_in_play_and_in_pgn() {
    let rules = json!({"variant": "chess", "definitions": "[chess:chess]\namazon = q"});
    let table = play(&begin(rules, None, None).unwrap(), "d1c3", 0);
    let thought = ask("think", json!({"game": saved(&table, 0), "seed": 1})).unwrap();
    let action = json!({"kind": "decide", "thought": thought});
    let table = ask("act", json!({"game": saved(&table, 0), "action": action})).unwrap();
    assert_eq!(
        ask("read", json!({"pgn": table["pgn"]})).unwrap()["moves"],
        table["record"]["moves"]
    );
}

#[test]
fn link_from_the_first_reading_of_a_definition_still_opens() {
    let rules = json!({"variant": "a", "definitions": "[a:chess]\namazon = q"});
    let place = json!({"rules": rules, "fen": "8/P7/7k/8/8/8/8/K7 w - - 0 1", "moves": ["a7a8q"]});
    assert_eq!(ask("look", place).unwrap()["last"]["san"], "a8=Q");
}

#[test]
fn cannon_is_drawn_as_riding_to_move_and_hopping_to_capture() {
    let design =
        ask("define", json!({"definitions": "[c:chess]\ncustomPiece1 = n:mRcpR"})).unwrap();
    let marks = design["pieces"][0]["marks"].as_array().unwrap().iter();
    let ahead = marks.filter(|mark| mark["right"] == 0 && mark["ahead"] == 2);
    let drawn = Value::from_iter(ahead.map(|mark| json!([mark["manner"], mark["captures"]])));
    assert_eq!(drawn, json!([["ride", false], ["hop", true]]));
}

#[test]
fn scores_are_whites_whoever_moves() {
    let place = json!({"rules": standard(), "moves": ["f2f3", "e7e5", "g2g4"]});
    let analysis = ask("search", json!({"place": place, "lines": 2, "depth": 4})).unwrap();
    assert_eq!(
        analysis["lines"][0]["score"],
        json!({"centipawns": null, "mate": -1, "chances": 0.0})
    );
}

#[test]
fn bad_requests_are_refused_with_the_cause() {
    let place = json!({"rules": standard(), "moves": []});
    let mated = "7k/6Q1/6K1/8/8/8/8/8 b - - 0 1";
    let refusals = [
        (ask("dance", Value::Null), "unknown variant `dance`"),
        (ask("look", json!({"rules": standard(), "moves": ["e2e5"]})), "e2e5"),
        (ask("look", json!({"rules": {"variant": "go"}, "moves": []})), "no variant \"go\""),
        (ask("search", json!({"place": place, "lines": 0})), "1 to 256 lines"),
        (ask("decode", json!("H4sIAAAA")), "compressed"),
        (ask("list", json!("Dear Sir")), "not part of a game"),
        (ask("examine", json!({"pgn": "1. e4 *", "ply": 1})), "no half-move 1"),
        (ask("judge", json!({"pgn": "1. e4 *", "findings": []})), "0 findings for 1 moves"),
        (begin(standard(), Some(mated), None), "White wins by checkmate"),
        (begin(standard(), None, Some("soon")), "such as 5+3"),
    ];
    for (refusal, cause) in refusals {
        assert!(refusal.as_ref().is_err_and(|it| it.contains(cause)), "{cause}: {refusal:?}");
    }
}
