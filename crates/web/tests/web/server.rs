use std::io::{Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use tabiya_web::{Host, Message, Server};
use tungstenite::WebSocket;
use tungstenite::client::IntoClientRequest;

type Socket = WebSocket<TcpStream>;

fn start() -> SocketAddr {
    let mut server = Server::bind((Ipv4Addr::LOCALHOST, 0).into(), Host::default()).unwrap();
    server.allow_name("chess.test");
    let address = server.address().unwrap();
    thread::spawn(|| server.run());
    address
}

fn connect(address: SocketAddr) -> TcpStream {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    stream
}

fn get(address: SocketAddr, path: &str, headers: &str) -> String {
    let (mut stream, mut response) = (connect(address), String::new());
    write!(stream, "GET {path} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n").unwrap();
    stream.read_to_string(&mut response).unwrap();
    response
}

fn open(address: SocketAddr) -> Socket {
    tungstenite::client(format!("ws://{address}/socket"), connect(address)).unwrap().0
}

fn send(socket: &mut Socket, id: u32, kind: &str, request: Value) {
    socket.send(json!({"id": id, "type": kind, "request": request}).to_string().into()).unwrap();
}

fn search(socket: &mut Socket, id: u32, depth: Option<u32>) {
    let place = json!({"rules": {"variant": "standard"}, "moves": []});
    send(socket, id, "search", json!({"place": place, "lines": 1, "depth": depth}));
}

/// The next reply that is no progress report, or the reason for hanging up.
fn answer(socket: &mut Socket) -> Value {
    loop {
        match socket.read().unwrap() {
            tungstenite::Message::Text(text) if !text.contains("\"progress\"") => {
                return serde_json::from_str(&text).unwrap();
            }
            tungstenite::Message::Close(frame) => return frame.unwrap().reason.as_str().into(),
            _ => {}
        }
    }
}

#[test]
fn page_is_served_with_a_policy_and_nothing_else_is() {
    let address = start();
    let page = get(address, "/", "Host: localhost:1");
    assert!(
        page.contains("<title>Tabiya")
            && page.contains("content-security-policy: default-src 'none'")
    );
    for path in ["/../../../eslint.config.js", "/protocol.d.ts", "/missing.js"] {
        assert!(get(address, path, "Host: localhost").starts_with("HTTP/1.1 404"), "{path}");
    }
}

#[test]
fn other_sites_are_kept_out() {
    let address = start();
    let status = |headers: &str| get(address, "/", headers)[9..12].to_owned();
    assert_eq!(status("Host: [::1]:80"), "200");
    assert_eq!(status("Host: Chess.test\r\nOrigin: https://chess.test"), "200");
    assert_eq!(status("Host: localhost.other.test"), "403");
    assert_eq!(status("Host: localhost:1\r\nOrigin: http://localhost:2"), "403");
    assert_eq!(status("Host: localhost\r\nOrigin: null"), "403");

    let mut request = format!("ws://{address}/socket").into_client_request().unwrap();
    request.headers_mut().insert("Origin", "http://other.test".parse().unwrap());
    let refusal = tungstenite::client(request, connect(address)).unwrap_err();
    assert!(refusal.to_string().contains("403"), "{refusal}");
}

#[test]
fn search_holds_up_no_other_request_and_stops_when_told() {
    let mut socket = open(start());
    search(&mut socket, 1, None);
    send(&mut socket, 2, "hello", Value::Null);
    assert_eq!(answer(&mut socket)["id"], 2);
    send(&mut socket, 1, "stop", Value::Null);
    assert!(answer(&mut socket)["answer"]["lines"][0]["moves"][0]["san"].is_string());
}

#[test]
fn search_threads_are_capped_and_a_closed_tab_gives_its_own_back() {
    let address = start();
    let (mut greedy, mut other) = (open(address), open(address));
    (1..=17).for_each(|id| search(&mut greedy, id, None));
    let refusal = answer(&mut greedy);
    assert_eq!(refusal["id"], 17);
    assert!(refusal["error"].as_str().unwrap().starts_with("all 16 search threads are busy"));

    drop(greedy);
    let is_served = (0..600).any(|id| {
        thread::sleep(Duration::from_millis(50));
        search(&mut other, id, Some(1));
        answer(&mut other)["error"].is_null()
    });
    assert!(is_served);
}

#[test]
fn tabs_and_connections_past_the_limit_are_told_why() {
    let address = start();
    let mut tabs: Vec<Socket> = (0..Server::MAX_TABS).map(|_| open(address)).collect();
    for tab in &mut tabs {
        send(tab, 1, "hello", Value::Null);
        assert_eq!(answer(tab)["id"], 1);
    }
    assert_eq!(answer(&mut open(address)), "Tabiya serves 32 tabs at once; close one");

    let _idle: Vec<TcpStream> = (0..128).map(|_| connect(address)).collect();
    let mut refusal = String::new();
    connect(address).read_to_string(&mut refusal).unwrap();
    assert!(refusal.starts_with("HTTP/1.1 503") && refusal.contains("128 connections"));
}

#[test]
fn oversized_message_is_refused_from_its_header() {
    let mut socket = open(start());
    let length = (Message::MAX_BYTES as u64 + 1).to_be_bytes();
    let masked_text_frame = [&[0x81, 0xff][..], &length, &[0; 4]].concat();
    socket.get_mut().write_all(&masked_text_frame).unwrap();
    assert_eq!(answer(&mut socket), "a message must be text of at most 16 MB");
}

#[test]
fn only_the_key_opens_the_library() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::bind((Ipv4Addr::LOCALHOST, 0).into(), Host::default()).unwrap();
    server.share_library(folder.path().join("library"), "secret".into(), None);
    let address = server.address().unwrap();
    thread::spawn(|| server.run());

    for (key, is_owner) in [("", false), ("secre", false), ("secret1", false), ("secret", true)] {
        let upload = |text: &str| {
            let (mut stream, mut response) = (connect(address), String::new());
            let target = format!("/import?key={key}&upload=%7B%22collection%22:%22A%22%7D");
            let head =
                format!("Host: {address}\r\nConnection: close\r\nContent-Length: {}", text.len());
            stream
                .write_all(format!("POST {target} HTTP/1.1\r\n{head}\r\n\r\n{text}").as_bytes())
                .unwrap();
            stream.read_to_string(&mut response).unwrap();
            response
        };
        assert_eq!(upload("Dear Bob, see you there.").contains("there is no game here"), is_owner);
        let response = upload("1. e4 *");
        assert!(
            response.contains(if is_owner { "\"added\":1" } else { "403 Forbidden" }),
            "{response}"
        );

        let url = format!("ws://{address}/socket?key={key}");
        let mut socket = tungstenite::client(url, connect(address)).unwrap().0;
        send(&mut socket, 1, "hello", Value::Null);
        assert_eq!(answer(&mut socket)["answer"]["hasLibrary"], is_owner);
        send(&mut socket, 2, "find", json!({}));
        assert_eq!(
            answer(&mut socket)["answer"]["total"],
            if is_owner { json!(1) } else { Value::Null }
        );
    }
}
