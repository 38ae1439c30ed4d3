//! Appends Syzygy's checksum to each file named. The made-up tables of `oracle/compare.py` need one.

#[path = "../src/checksum.rs"]
mod checksum;

use std::{env, fs, io};

fn main() -> io::Result<()> {
    for path in env::args_os().skip(1) {
        let (mut bytes, mut checksum) = (fs::read(&path)?, checksum::Checksum::default());
        bytes.chunks(checksum::CHUNK_BYTES).for_each(|chunk| checksum.update(chunk));
        bytes.extend(checksum.finish());
        fs::write(path, bytes)?;
    }
    Ok(())
}
