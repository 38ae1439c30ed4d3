//! Just enough HTTP/1.1, with control over how a connection fails.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use serde_json::Value;

/// Well inside the bot's scaled patience, as Lichess's 7 s are inside the real one.
const KEEP_ALIVE: Duration = Duration::from_millis(100);

#[derive(Clone, Debug)]
pub struct Request {
    pub method: String,
    pub path: String,
    pub authorization: String,
    pub body: String,
}

pub enum Reply {
    Whole(u16, &'static str, String),
    RetryAfter(u32),
    Stream(Receiver<Frame>),
    /// The connection is dropped without an answer.
    Nothing,
}

/// A stream ends cleanly when its sender is dropped.
#[derive(Clone)]
pub enum Frame {
    Line(String),
    /// The connection breaks in the middle of a line.
    Cut,
    /// The connection stays open, and nothing more comes.
    Silence,
}

impl Request {
    pub fn read(input: &mut BufReader<&TcpStream>) -> Option<Request> {
        let mut head = Vec::new();
        while !head.ends_with(b"\r\n\r\n") {
            input.read_until(b'\n', &mut head).ok().filter(|&length| length > 0)?;
        }
        let mut headers = [httparse::EMPTY_HEADER; 32];
        let mut parsed = httparse::Request::new(&mut headers);
        parsed.parse(&head).ok()?;
        let header = |name: &str| {
            let found = parsed.headers.iter().find(|it| it.name.eq_ignore_ascii_case(name));
            found.map(|it| String::from_utf8_lossy(it.value).into_owned()).unwrap_or_default()
        };
        let mut body = String::new();
        input.take(header("content-length").parse().unwrap_or(0)).read_to_string(&mut body).ok()?;
        let (method, path) = (parsed.method?.into(), parsed.path?.into());
        Some(Request { method, path, authorization: header("authorization"), body })
    }

    /// A field of the form, still escaped.
    pub fn field(&self, name: &str) -> &str {
        let mut fields = self.body.split('&').filter_map(|pair| pair.split_once('='));
        fields.find(|(key, _)| *key == name).map_or("", |(_, value)| value)
    }
}

impl Reply {
    pub fn json(status: u16, body: Value) -> Reply {
        Reply::Whole(status, "application/json", body.to_string())
    }

    /// Fails if the connection is not to be used again.
    pub fn write(self, mut socket: &TcpStream) -> io::Result<()> {
        match self {
            Reply::Whole(status, kind, body) => {
                let head = format!("Content-Type: {kind}\r\nContent-Length: {}", body.len());
                socket.write_all(format!("HTTP/1.1 {status} X\r\n{head}\r\n\r\n{body}").as_bytes())
            }
            Reply::RetryAfter(seconds) => {
                write!(
                    socket,
                    "HTTP/1.1 429 X\r\nRetry-After: {seconds}\r\nContent-Length: 0\r\n\r\n"
                )
            }
            Reply::Stream(frames) => stream(socket, &frames),
            Reply::Nothing => Err(io::ErrorKind::ConnectionReset.into()),
        }
    }
}

fn stream(mut socket: &TcpStream, frames: &Receiver<Frame>) -> io::Result<()> {
    let head = "Content-Type: application/x-ndjson\r\nTransfer-Encoding: chunked";
    socket.write_all(format!("HTTP/1.1 200 OK\r\n{head}\r\n\r\n").as_bytes())?;
    loop {
        let line = match frames.recv_timeout(KEEP_ALIVE) {
            Ok(Frame::Line(line)) => line,
            Err(RecvTimeoutError::Timeout) => String::new(),
            Err(RecvTimeoutError::Disconnected) => return socket.write_all(b"0\r\n\r\n"),
            Ok(Frame::Cut) => break socket.write_all(b"40\r\n{\"type\":\"game")?,
            Ok(Frame::Silence) => break io::copy(&mut socket, &mut io::sink()).map(drop)?,
        };
        socket.write_all(format!("{:x}\r\n{line}\n\r\n", line.len() + 1).as_bytes())?;
    }
    Err(io::ErrorKind::ConnectionReset.into())
}
