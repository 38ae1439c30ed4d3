//! A file's bytes as text, by the same code as on the command line.

use std::io::Read;

use base64::prelude::*;
use tabiya_chess::text;
use tabiya_play::Fault;

/// How gzip, Zstandard and ZIP files start.
const COMPRESSED: [&[u8]; 3] = [b"\x1f\x8b", b"\x28\xb5\x2f\xfd", b"PK\x03\x04"];

pub fn decode(base64: &str) -> Result<String, Fault> {
    let (file, mut bytes) = (BASE64_STANDARD.decode(base64)?, Vec::new());
    if COMPRESSED.iter().any(|start| file.starts_with(start)) {
        return Err("the file is compressed; unpack it first".into());
    }
    text::Decoder::new(&file[..]).read_to_end(&mut bytes)?;
    Ok(games(&bytes).map(text::decode).collect())
}

/// Cuts before each `Event` tag, since files that were joined may differ in their code pages.
fn games(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let starts = (0..bytes.len()).filter(|&at| bytes[at..].starts_with(b"[Event "));
    let mut start = 0;
    starts.chain([bytes.len()]).map(move |end| &bytes[std::mem::replace(&mut start, end)..end])
}
