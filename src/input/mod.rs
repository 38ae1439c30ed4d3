//! Opening the files that commands read.

mod games;
#[cfg(unix)]
mod own_offset;

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use anyhow::{Context, bail};
use indicatif::ProgressBar;
use tabiya_chess::compression::decompress;

pub use games::map_games;

/// A stream of unpacked bytes.
pub type Input = Box<dyn Read + Send>;

/// The first bytes of files that people mistake for text, and what to tell them.
const UNREADABLE: [(&[u8], &str); 8] = [
    (
        b"PK\x03\x04",
        "a ZIP archive or a word processor's document; unpack it, or save it as plain text",
    ),
    (b"BZh", "packed with bzip2; unpack it, or pipe it in through bzcat"),
    (b"\xfd7zXZ", "packed with xz; unpack it, or pipe it in through xzcat"),
    (b"7z\xbc\xaf", "a 7-Zip archive; unpack it first"),
    (b"Rar!\x1a", "a RAR archive; unpack it first"),
    (b"{\\rtf", "a rich text document; save it as plain text"),
    (b"\xd0\xcf\x11\xe0", "a word processor's document; save it as plain text"),
    (b"%PDF-", "a PDF document; copy its text into a plain text file"),
];

/// Opens a file, or standard input for `-`. Gzip and Zstandard are unpacked, whatever the name.
pub fn open(path: &Path) -> anyhow::Result<Input> {
    open_with_progress(path, &ProgressBar::hidden())
}

/// [`open()`], moving `bar` through the file's bytes. Input of unknown length hides the bar.
pub(crate) fn open_with_progress(path: &Path, bar: &ProgressBar) -> anyhow::Result<Input> {
    let (input, length): (Input, u64) = if path == "-" {
        (Box::new(io::stdin()), 0)
    } else {
        let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
        let length = file.metadata().map_or(0, |metadata| metadata.len());
        match length {
            #[cfg(unix)]
            1.. if path.is_file() => (Box::new(own_offset::OwnOffset { file, offset: 0 }), length),
            _ => (Box::new(file), length),
        }
    };
    if length == 0 {
        bar.set_draw_target(indicatif::ProgressDrawTarget::hidden());
    }
    bar.set_length(length);
    unpack(bar.wrap_read(input)).with_context(|| format!("cannot read {}", path.display()))
}

/// What messages call the input that [`open()`] gives.
pub(crate) fn name(path: &Path) -> String {
    if path == "-" { "<stdin>".into() } else { path.display().to_string() }
}

/// Unpacks Gzip and Zstandard, and refuses formats that people mistake for text.
pub fn unpack(mut input: impl Read + Send + 'static) -> anyhow::Result<Input> {
    let mut start = Vec::new();
    input.by_ref().take(5).read_to_end(&mut start)?;
    if let Some((_, advice)) = UNREADABLE.iter().find(|(magic, _)| start.starts_with(magic)) {
        bail!("it is {advice}");
    }
    Ok(decompress(Cursor::new(start).chain(input))?)
}
