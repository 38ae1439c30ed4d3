//! Zstandard, by its reference library.

use alloc::vec::Vec;
use std::io::{self, Read};

pub fn compress(bytes: &[u8]) -> io::Result<Vec<u8>> {
    zstd::bulk::compress(bytes, zstd::DEFAULT_COMPRESSION_LEVEL)
}

pub fn decoder(input: impl Read + Send) -> io::Result<impl Read + Send> {
    let mut decoder = zstd::Decoder::new(input)?;
    // The default refuses files made with `zstd --long=31`.
    decoder.window_log_max(if cfg!(target_pointer_width = "64") { 31 } else { 30 })?;
    Ok(decoder)
}
