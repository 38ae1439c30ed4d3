//! `review --lichess`, against a mock on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread;

use crate::play::assert_says;
use crate::review::{GAME, texts};
use crate::support::tabiya;

pub fn response(status: u16, kind: &str, body: &str) -> String {
    format!(
        "HTTP/1.1 {status} X\r\nConnection: close\r\nContent-Type: {kind}\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

/// Reviews a user's games from a server that gives one answer. It returns the request too.
fn fetch(answer: String, status: i32) -> (String, [String; 2]) {
    fetch_with(vec![answer], status)
}

/// The same with an answer for each request, of which it returns the last.
fn fetch_with(answers: Vec<String>, status: i32) -> (String, [String; 2]) {
    let (url, server) = serve(answers);
    let arguments =
        ["review", "--lichess", "bob", "--url", &url, "--games", "2", "--nodes", "1000"];
    let output = texts(tabiya(&arguments).assert().code(status));
    (server.join().unwrap().pop().unwrap(), output)
}

/// The address of a server that gives these answers in turn, and then the requests that it had.
pub fn serve(answers: Vec<String>) -> (String, thread::JoinHandle<Vec<String>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/", listener.local_addr().unwrap());
    let serve = move |answer: String| {
        let (mut stream, _) = listener.accept().unwrap();
        let lines = BufReader::new(&stream).lines().map(Result::unwrap);
        let request: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
        // The client hangs up on an answer that is too long.
        let _ = stream.write_all(answer.as_bytes());
        request.join("\n").to_lowercase()
    };
    (url, thread::spawn(move || answers.into_iter().map(serve).collect()))
}

#[test]
fn latest_games_are_reviewed_from_the_users_side() {
    let (request, [summary, _]) = fetch(response(200, "application/x-chess-pgn", GAME), 0);
    assert_says(&request, &["get /api/games/user/bob?max=2&", "accept: application/x-chess-pgn"]);
    assert_says(&summary, &["Black's winning chances", "Nf6 allows mate in 1 with Qxf7#."]);
}

#[test]
fn every_failure_names_its_cause() {
    let whole = response(200, "application/x-chess-pgn", GAME);
    for (answer, cause) in [
        (response(429, "text/html", "").replacen("X", "X\r\nRetry-After: 600", 1), "in 10 minutes"),
        (response(429, "text/html", "<html>"), "try again in a minute"),
        (response(503, "text/plain", ""), "HTTP status 503"),
        (response(200, "text/html; charset=utf-8", "<html>"), "a web page"),
        (response(200, "application/x-chess-pgn", ""), "there are no games"),
        (response(200, "application/x-chess-pgn", &" ".repeat(33 << 20)), "longer than 32 MiB"),
        (whole[..whole.len() - 20].into(), "broke off"),
        (String::new(), "check the network connection"),
    ] {
        assert_says(&fetch(answer, 1).1[1], &[cause]);
    }
}

#[test]
fn impossible_name_is_refused_before_anything_is_sent() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let run = tabiya(&["review", "--lichess", "../account", "--url", &url]).assert().code(1);
    assert_says(&texts(run)[1], &["is not a Lichess user name"]);
    listener.set_nonblocking(true).unwrap();
    assert!(listener.accept().is_err());
}

#[test]
fn token_given_as_an_argument_is_not_repeated() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let message = crate::support::stderr(&["lichess", "--url", &url, "lip_secret"], 2);
    assert!(message.contains("LICHESS_BOT_TOKEN") && !message.contains("secret"), "{message}");
}

#[test]
fn missing_export_is_not_taken_for_a_missing_user() {
    let missing = response(404, "text/html", "<html>");
    for (profile, cause) in [
        (missing.clone(), "Lichess has no user \"bob\""),
        (response(200, "application/json", "{}"), "Lichess knows \"bob\""),
    ] {
        let (request, [_, message]) = fetch_with(vec![missing.clone(), profile], 1);
        assert_says(&request, &["get /api/user/bob ", "user-agent: tabiya/"]);
        assert_says(&message, &[cause]);
    }
}
