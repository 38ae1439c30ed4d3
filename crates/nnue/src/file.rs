//! The file that holds a network.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::layers::Layers;
use crate::quantisation::{self, Integers};
use crate::{Facts, Measures, Network, PawnPairs, Perspective, Shape, ShapeError, packing};

const MAGIC: [u8; 3] = *b"TbN";
const VERSION: u8 = 2;
const CHECKSUM_BYTES: usize = 4;
const INPUTS_WITH_FACTS: usize = Perspective::INPUTS + 2 * Facts::BASIC_COUNT;
const ALL_INPUTS: usize =
    Perspective::INPUTS + PawnPairs::COUNT + 2 * Facts::COUNT + Measures::INPUTS;
/// More than the largest shape needs.
const MOST_BYTES: u64 = 128 << 20;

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
    #[error("the network has format version {0}; this release reads up to version {VERSION}")]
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
        "the network has {0} inputs; this release needs {few}, {more} or {most}",
        few = Perspective::INPUTS,
        more = INPUTS_WITH_FACTS,
        most = ALL_INPUTS
    )]
    Inputs(usize),
    /// A parameter is beyond [`Network::LIMIT`].
    #[error("parameter {0} of the network is too large")]
    Excess(usize),
}

impl Network {
    /// The network as a file. Numbers are little-endian, and parameters signed.
    ///
    /// | Bytes | Content |
    /// |---|---|
    /// | 3 | `TbN` |
    /// | 1 | The format's version: 2, or 1 if there is one king bucket, no hidden layer and not all inputs |
    /// | 2, 2, 2 | The number of inputs with one king bucket, which tells which kinds it has; the width; and the number of output buckets |
    /// | 2, 2 | From version 2: the number of king buckets, and the units of the first hidden layer |
    /// | 2 each | The parameters but for the facts', in [`Shape`]'s order. 1 is 255 in the accumulator, 512 in output weights (64 in version 1), 255 × 64 in output biases, 2²⁵ ÷ 255² in the first hidden layer's weights, 1024 in the hidden layers' others, and 255 × 64 in the measures'. From version 2, each king bucket but the first is stored less the one that it is [split off](Perspective::ancestor); all low bytes come first, signed, and then for each the number of 256s to add |
    /// | 1 each | For each fact and each unit, its weight in the mover's perspective and in the other's. 1 is 127½ |
    /// | 1 each | From version 2, for each fact: how many facts before it the one lies whose weights are to be added to those stored, modulo 256; 0 for none |
    /// | 4 | The CRC-32 of all the above |
    pub fn to_bytes(&self) -> Vec<u8> {
        self.file().to_vec()
    }

    /// Reads what [`to_bytes`](Network::to_bytes) wrote.
    ///
    /// # Errors
    /// If the bytes are something else, damaged, or from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, FileError> {
        decode(bytes.to_vec().into())
    }

    /// Reads a file.
    ///
    /// # Errors
    /// As [`from_bytes`](Network::from_bytes), and if the file cannot be read.
    pub fn open(path: impl AsRef<Path>) -> Result<Network, FileError> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MOST_BYTES).read_to_end(&mut bytes)?;
        decode(bytes.into())
    }

    /// The checksum that its file ends with, which tells one network from another.
    pub fn fingerprint(&self) -> u32 {
        self.file().last_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes))
    }
}

pub(crate) fn encode(integers: Integers) -> Vec<u8> {
    let shape = integers.shape;
    let inputs = Perspective::INPUTS
        + shape.pawn_pairs()
        + 2 * shape.facts()
        + shape.measure_weights().len();
    let sizes = [inputs, shape.width(), shape.buckets(), shape.king_buckets(), shape.hidden()];
    let version = if quantisation::fits_version_1(shape) { 1 } else { VERSION };
    let mut bytes = [&MAGIC[..], &[version]].concat();
    bytes.extend(sizes.iter().flat_map(|&size| (size as u16).to_le_bytes()));
    bytes.truncate(header_bytes(version));
    packing::pack(&mut bytes, integers);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

pub(crate) fn decode(bytes: Cow<'static, [u8]>) -> Result<Network, FileError> {
    let shape = read_header(&bytes)?;
    let length = header_bytes(bytes[3]) + packing::length(shape) + CHECKSUM_BYTES;
    if bytes.len() != length {
        return Err(FileError::Length(length));
    }
    let (content, checksum) = bytes.split_at(length - CHECKSUM_BYTES);
    if crc32fast::hash(content).to_le_bytes() != checksum {
        return Err(FileError::Checksum);
    }
    let integers = integers(shape, &bytes);
    match integers.find_excess() {
        Some(place) => Err(FileError::Excess(place)),
        None => Ok(Network::new(Layers::new(&integers), bytes)),
    }
}

/// The parameters in a whole file.
pub(crate) fn integers(shape: Shape, file: &[u8]) -> Integers {
    packing::unpack(shape, &file[header_bytes(file[3])..file.len() - CHECKSUM_BYTES])
}

fn header_bytes(version: u8) -> usize {
    if version == 1 { 10 } else { 14 }
}

fn read_header(bytes: &[u8]) -> Result<Shape, FileError> {
    let version = match bytes.strip_prefix(&MAGIC) {
        Some(&[version @ 1..=VERSION, ..]) => version,
        Some(&[version, ..]) => return Err(FileError::Version(version)),
        _ => return Err(FileError::NotANetwork),
    };
    let header = bytes.get(4..header_bytes(version)).ok_or(FileError::NotANetwork)?;
    let mut sizes = [0, 0, 0, 1, 0];
    for (size, &pair) in sizes.iter_mut().zip(header.as_chunks().0) {
        *size = u16::from_le_bytes(pair).into();
    }
    let [inputs, width, buckets, king_buckets, hidden] = sizes;
    let shape = Shape::new(width, buckets)
        .and_then(|shape| shape.with_king_buckets(king_buckets)?.with_hidden(hidden))
        .map_err(FileError::Shape)?;
    match inputs {
        Perspective::INPUTS => Ok(shape),
        INPUTS_WITH_FACTS => Ok(shape.with_facts()),
        ALL_INPUTS => Ok(shape.with_all_inputs()),
        _ => Err(FileError::Inputs(inputs)),
    }
}
