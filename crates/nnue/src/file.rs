//! The file that holds a network.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::{Facts, Network, Shape, ShapeError, View};

const MAGIC: [u8; 3] = *b"TbN";
const VERSION: u8 = 1;
const HEADER_BYTES: usize = 10;
const CHECKSUM_BYTES: usize = 4;
/// More than the largest shape needs.
const MOST_BYTES: u64 = 32 << 20;

/// Why a file gives no network.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// It cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It holds something else.
    #[error("this is not a Tabiya network; other engines' networks do not fit")]
    NotANetwork,
    /// It is from a later release.
    #[error("the network has format version {0}; this release reads version {VERSION}")]
    Version(u8),
    /// Its size is impossible.
    #[error("the network is damaged: {0}")]
    Shape(ShapeError),
    /// It is not as long as its shape says.
    #[error("the network is cut short or damaged: its length should be {0} bytes")]
    Length(usize),
    /// It has changed since it was written.
    #[error("the network is damaged: its checksum is wrong")]
    Checksum,
    /// It was made for other inputs.
    #[error(
        "the network has {0} inputs; this release needs {few} or {many}",
        few = View::INPUTS,
        many = Shape::fact_input(Facts::COUNT)
    )]
    Inputs(usize),
    /// A parameter is beyond [`Network::LIMIT`].
    #[error("parameter {0} of the network is too large")]
    Excess(usize),
}

impl Network {
    /// The network as a file. Numbers are little-endian.
    ///
    /// | Bytes | Content |
    /// |---|---|
    /// | 3 | `TbN` |
    /// | 1 | The format's version: 1 |
    /// | 2, 2, 2 | The number of inputs, which tells whether it has facts; the width; and the number of buckets |
    /// | 2 each | The parameters but for the facts', in [`Shape`]'s order, signed. 1 is 255 in the first layer, 64 in output weights, and 255 × 64 in output biases |
    /// | 1 each | For each fact and each unit, its weight in the mover's view and in the other's, signed. 1 is 127½ |
    /// | 4 | The CRC-32 of all the above |
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [&MAGIC[..], &[VERSION]].concat();
        let sizes = [self.shape().inputs(), self.shape().width(), self.shape().buckets()];
        bytes.extend(sizes.iter().flat_map(|&size| (size as u16).to_le_bytes()));
        let integers = self.integers().iter().chain(self.fact_integers());
        bytes.extend(integers.flat_map(|value| value.to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads what [`to_bytes`](Network::to_bytes) wrote.
    ///
    /// # Errors
    /// If the bytes are something else, damaged, or from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, FileError> {
        let header: &[u8; HEADER_BYTES] = bytes
            .first_chunk()
            .filter(|header| header.starts_with(&MAGIC))
            .ok_or(FileError::NotANetwork)?;
        if header[3] != VERSION {
            return Err(FileError::Version(header[3]));
        }
        let [inputs, width, buckets] =
            [4, 6, 8].map(|at| usize::from(u16::from_le_bytes([header[at], header[at + 1]])));
        let plain = Shape::new(width, buckets).map_err(FileError::Shape)?;
        let shape = [plain, plain.with_facts()].into_iter().find(|shape| shape.inputs() == inputs);
        let shape = shape.ok_or(FileError::Inputs(inputs))?;
        let length =
            HEADER_BYTES + 2 * plain.parameters() + shape.fact_weights().len() + CHECKSUM_BYTES;
        if bytes.len() != length {
            return Err(FileError::Length(length));
        }
        let (content, checksum) = bytes.split_at(length - CHECKSUM_BYTES);
        if crc32fast::hash(content).to_le_bytes() != checksum {
            return Err(FileError::Checksum);
        }
        let (others, facts) = content[HEADER_BYTES..].as_chunks().0.split_at(plain.parameters());
        let [others, facts] = [others, facts].map(|it| it.iter().copied().map(i16::from_le_bytes));
        let network = Network::from_integers(shape, others, facts);
        network.find_excess().map_or(Ok(network), |place| Err(FileError::Excess(place)))
    }

    /// Reads a file.
    ///
    /// # Errors
    /// As [`from_bytes`](Network::from_bytes), and if the file cannot be read.
    pub fn open(path: impl AsRef<Path>) -> Result<Network, FileError> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MOST_BYTES).read_to_end(&mut bytes)?;
        Network::from_bytes(&bytes)
    }
}
