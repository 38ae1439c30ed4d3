//! Zstandard in Rust, which is slower, but needs no C compiler for WebAssembly.

use alloc::vec::Vec;
use std::io::{self, BufRead, BufReader, Read};

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

pub fn compress(bytes: &[u8]) -> io::Result<Vec<u8>> {
    Ok(compress_to_vec(bytes, CompressionLevel::Fastest))
}

pub fn decoder(input: impl Read + Send) -> io::Result<impl Read + Send> {
    Ok(Frames { input: BufReader::new(input), frame: FrameDecoder::new() })
}

/// `ruzstd`'s own reader stops after the first frame.
struct Frames<R> {
    input: BufReader<R>,
    frame: FrameDecoder,
}

impl<R: Read> Frames<R> {
    fn next_frame(&mut self) -> io::Result<()> {
        if self
            .frame
            .get_checksum_from_data()
            .is_some_and(|sum| Some(sum) != self.frame.get_calculated_checksum())
        {
            return Err(io::Error::other("it does not match its checksum"));
        }
        self.frame = FrameDecoder::new();
        if self.input.fill_buf()?.is_empty() {
            return Ok(());
        }
        match self.frame.reset(&mut self.input) {
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                length,
                ..
            })) => {
                io::copy(&mut self.input.by_ref().take(length.into()), &mut io::sink()).map(drop)
            }
            started => started.map_err(io::Error::other),
        }
    }
}

impl<R: Read> Read for Frames<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.frame.can_collect() == 0 {
            if self.frame.is_finished() {
                let is_last = self.input.fill_buf()?.is_empty();
                self.next_frame()?;
                if is_last {
                    return Ok(0);
                }
            } else {
                let block = BlockDecodingStrategy::UptoBlocks(1);
                self.frame.decode_blocks(&mut self.input, block).map_err(io::Error::other)?;
            }
        }
        self.frame.read(buffer)
    }
}
