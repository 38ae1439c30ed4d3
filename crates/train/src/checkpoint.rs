//! The checkpoints from which long jobs resume.
//!
//! A checkpoint's numbers are little-endian.
//!
//! | Bytes | Content |
//! |---|---|
//! | 3 | `TbT` for [`nnue`](crate::nnue), `TbE` for [`evolve`](crate::evolve), `TbS` for [`spsa`](crate::spsa), `TbW` for [`Weights`](crate::nnue::Weights) |
//! | 1 | The format's version: 2 for `TbT`, and otherwise 1 |
//! | 4 | `n`, the length of the description |
//! | `n` | The settings and the progress, as JSON |
//! | 4 each | The job's arrays, as 32-bit floating-point numbers |
//! | 4 | The CRC-32 of all the above |

use serde::{Serialize, de::DeserializeOwned};

/// The first four bytes that this release writes. It reads earlier versions too.
pub(crate) type Mark = [u8; 4];

/// Why a job cannot go on from a checkpoint.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// It holds something else.
    #[error("it is not a checkpoint of this command")]
    OtherKind,
    /// It is from a later release.
    #[error("it has format version {0}, which is too new for this release")]
    Version(u8),
    /// It has changed since it was written.
    #[error("it is damaged or cut short")]
    Damaged,
    /// It belongs to a job that differs in this.
    #[error("it was made with other {0}")]
    Changed(&'static str),
}

pub(crate) fn encode(mark: &Mark, description: &impl Serialize, arrays: &[&[f32]]) -> Vec<u8> {
    let json = serde_json::to_vec(description).expect("a description has only text keys");
    let mut bytes = [&mark[..], &(json.len() as u32).to_le_bytes(), &json].concat();
    bytes.extend(arrays.iter().copied().flatten().flat_map(|number| number.to_le_bytes()));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// The description, and the arrays end to end.
pub(crate) fn decode<D: DeserializeOwned>(
    [magic @ .., newest]: &Mark,
    bytes: &[u8],
) -> Result<(D, Vec<f32>), CheckpointError> {
    match bytes.strip_prefix(magic) {
        Some([version, ..]) if version <= newest => {
            decode_content(bytes).ok_or(CheckpointError::Damaged)
        }
        Some(&[version, ..]) => Err(CheckpointError::Version(version)),
        _ => Err(CheckpointError::OtherKind),
    }
}

fn decode_content<D: DeserializeOwned>(bytes: &[u8]) -> Option<(D, Vec<f32>)> {
    let (content, checksum) = bytes.split_last_chunk()?;
    if crc32fast::hash(content) != u32::from_le_bytes(*checksum) {
        return None;
    }
    let (length, rest) = content.get(4..)?.split_first_chunk()?;
    let (json, arrays) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    let numbers = arrays.as_chunks().0.iter().map(|&number| f32::from_le_bytes(number));
    Some((serde_json::from_slice(json).ok()?, numbers.collect()))
}
