//! The model's file. Numbers are little-endian, and other inputs need another version.
//!
//! | Part | Content |
//! |---|---|
//! | Header | `TbP`, and a byte for the version |
//! | Penalties | An `f32` for each calibrated knot |
//! | Network | For each row, an `f32` scale, and a signed byte for each weight |
//! | Openings | For each move, by rising key: a `u32` key, and a `u16` count for each knot |
//! | Checksum | The CRC-32 of all before it |

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::LazyLock;

use super::network::{ALL_ROWS, WIDTH};
use super::{CALIBRATED, KNOTS, Model, MoveNetwork, OpeningCounts};

const MARK: &[u8] = b"TbP";
const VERSION: u8 = 1;
/// Far more than any model takes, so that a wrong file is not read to its end.
const MAX_BYTES: u64 = 4 << 20;
const ROW_BYTES: usize = 4 + WIDTH;
const ENTRY_BYTES: usize = 4 + 2 * KNOTS.len();

/// Why bytes are no model.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// They are something else.
    #[error("it is not a model of people's moves, as `tabiya train levels` writes")]
    Foreign,
    /// A later release wrote them.
    #[error("the model has version {0}, which needs a later Tabiya")]
    TooNew(u8),
    /// They are cut short or spoilt.
    #[error("the model is damaged")]
    Damaged,
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Model {
    /// The built-in model.
    pub fn shipped() -> &'static Model {
        static SHIPPED: LazyLock<Model> = LazyLock::new(|| {
            Model::from_bytes(include_bytes!("../../shipped.people")).expect("a test reads it")
        });
        &SHIPPED
    }

    /// Its file, in which the weights are rounded.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [MARK, &[VERSION]].concat();
        bytes.extend(self.penalty.iter().flat_map(|it| it.to_le_bytes()));
        for row in &self.network.rows {
            let scale = row.iter().fold(f32::MIN_POSITIVE, |most, it| most.max(it.abs() / 127.0));
            bytes.extend(scale.to_le_bytes());
            bytes.extend(row.map(|it| (it / scale).round() as i8 as u8));
        }
        for (key, counts) in &self.openings.entries {
            bytes.extend(key.to_le_bytes());
            bytes.extend(counts.iter().flat_map(|it| it.to_le_bytes()));
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Opens a file that `tabiya train levels` wrote.
    ///
    /// # Errors
    /// If it cannot be read, or is not a whole model of this version.
    pub fn open(path: impl AsRef<Path>) -> Result<Model, ModelError> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
        Model::from_bytes(&bytes)
    }

    /// Reads a file's bytes.
    ///
    /// # Errors
    /// If it is not a whole model of this version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Model, ModelError> {
        match bytes.strip_prefix(MARK).and_then(<[u8]>::first) {
            Some(&VERSION) => read(bytes).ok_or(ModelError::Damaged),
            Some(&version) => Err(ModelError::TooNew(version)),
            None => Err(ModelError::Foreign),
        }
    }
}

fn read(bytes: &[u8]) -> Option<Model> {
    let (checked, checksum) = bytes.split_last_chunk()?;
    let (penalty, rest) = checked.get(MARK.len() + 1..)?.split_at_checked(4 * CALIBRATED.len())?;
    let (rows, entries) = rest.split_at_checked(ROW_BYTES * ALL_ROWS)?;
    let row = |&[a, b, c, d, ref weights @ ..]: &[u8; ROW_BYTES]| {
        weights.map(|it| f32::from(it as i8) * f32::from_le_bytes([a, b, c, d]))
    };
    let entry = |&[a, b, c, d, ref counts @ ..]: &[u8; ENTRY_BYTES]| {
        let count = |knot: usize| u16::from_le_bytes(counts.as_chunks().0[knot]);
        (u32::from_le_bytes([a, b, c, d]), std::array::from_fn(count))
    };
    let model = Model {
        penalty: std::array::from_fn(|knot| f32::from_le_bytes(penalty.as_chunks().0[knot])),
        network: MoveNetwork { rows: rows.as_chunks().0.iter().map(row).collect() },
        openings: OpeningCounts { entries: entries.as_chunks().0.iter().map(entry).collect() },
    };
    let is_sound = model.network.rows.as_flattened().iter().all(|it| it.abs() < 1e3)
        && model.penalty.iter().all(|it| it.abs() <= 1.0);
    (is_sound && crc32fast::hash(checked) == u32::from_le_bytes(*checksum)).then_some(model)
}
