//! Gzip and Zstandard, in which large files of games come.
//!
//! ```
//! use tabiya_chess::compression::{Compression, decompress};
//!
//! let file = [Compression::Gzip.compress(b"1. e4 *\n")?, Compression::Gzip.compress(b"1. d4 *\n")?];
//! let text = std::io::read_to_string(decompress(&file.concat()[..])?)?;
//! assert_eq!(text, "1. e4 *\n1. d4 *\n");
//! # Ok::<(), std::io::Error>(())
//! ```

mod gzip;
#[cfg_attr(target_family = "wasm", path = "zstandard_wasm.rs")]
mod zstandard;

use alloc::{boxed::Box, format, vec::Vec};
use std::io::{self, Cursor, Read, Write};
use std::path::Path;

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

/// A compressed format. Parts that were compressed apart may be joined into one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Compression {
    /// `.gz`
    Gzip,
    /// `.zst`
    Zstd,
}

impl Compression {
    /// So many of a file's first bytes tell its format.
    pub const MAGIC_BYTES: usize = 4;

    /// The format that a file's name promises, or none for plain bytes.
    ///
    /// # Errors
    /// If it promises one that cannot be written.
    pub fn of_name(path: &Path) -> io::Result<Option<Compression>> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match &*extension {
            "gz" => Ok(Some(Compression::Gzip)),
            "zst" => Ok(Some(Compression::Zstd)),
            "bz2" | "xz" | "zip" | "7z" | "rar" => Err(io::Error::new(
                io::ErrorKind::Unsupported,
                format!("a .{extension} file cannot be written; .gz and .zst can"),
            )),
            _ => Ok(None),
        }
    }

    /// The format of a file that starts with these bytes.
    pub fn of_content(start: &[u8]) -> Option<Compression> {
        match start {
            [0x1f, 0x8b, ..] => Some(Compression::Gzip),
            // A frame of data, or one of the skippable frames that parallel packers start with.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                Some(Compression::Zstd)
            }
            _ => None,
        }
    }

    /// One whole gzip member or Zstandard frame.
    ///
    /// # Errors
    /// If the compressor gets no memory.
    pub fn compress(self, bytes: &[u8]) -> io::Result<Vec<u8>> {
        match self {
            Compression::Gzip => {
                let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
                encoder.write_all(bytes)?;
                encoder.finish()
            }
            Compression::Zstd => zstandard::compress(bytes),
        }
    }
}

/// The content of a stream that may be compressed, whatever its name.
///
/// ```
/// use tabiya_chess::compression::{Compression, decompress};
///
/// let packed = Compression::Gzip.compress(b"1. e4 *")?;
/// assert_eq!(std::io::read_to_string(decompress(&packed[..])?)?, "1. e4 *");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If its first bytes cannot be read, or are those of another kind of archive or of a document.
pub fn decompress<'a>(mut input: impl Read + Send + 'a) -> io::Result<Box<dyn Read + Send + 'a>> {
    let mut start = Vec::new();
    input.by_ref().take(5).read_to_end(&mut start)?;
    if let Some((_, advice)) = UNREADABLE.iter().find(|(magic, _)| start.starts_with(magic)) {
        return Err(io::Error::new(io::ErrorKind::InvalidData, format!("it is {advice}")));
    }
    let compression = Compression::of_content(&start);
    let whole = Cursor::new(start).chain(input);
    Ok(match compression {
        Some(Compression::Gzip) => Box::new(Decoder(gzip::Members::new(whole))),
        Some(Compression::Zstd) => Box::new(Decoder(zstandard::decoder(whole)?)),
        None => Box::new(whole),
    })
}

/// Puts a decompressor's errors into a user's words.
struct Decoder<R>(R);

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.kind() {
            _ if error.raw_os_error().is_some() => error,
            kind @ io::ErrorKind::UnexpectedEof => {
                io::Error::new(kind, "the compressed file is cut short; download it again")
            }
            kind => io::Error::new(kind, format!("the compressed file is damaged: {error}")),
        })
    }
}
