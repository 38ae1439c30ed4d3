//! The model's file: `TbP`, a byte for the version, and then each row as a little-endian `f32` scale
//! with a signed byte for each weight. Other inputs need another version.

use std::sync::LazyLock;

use super::Model;
use super::model::WIDTH;

const MARK: &[u8] = b"TbP";
const VERSION: u8 = 1;

/// Why bytes are no model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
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
        for row in &self.rows {
            let scale = row.iter().fold(f32::MIN_POSITIVE, |most, it| most.max(it.abs() / 127.0));
            bytes.extend(scale.to_le_bytes());
            bytes.extend(row.map(|it| (it / scale).round() as i8 as u8));
        }
        bytes
    }

    /// Reads a file.
    ///
    /// # Errors
    /// If it is not a whole model of this version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Model, ModelError> {
        let body = match bytes.strip_prefix(MARK).and_then(<[u8]>::split_first) {
            Some((&VERSION, body)) => body,
            Some((&version, _)) => return Err(ModelError::TooNew(version)),
            None => return Err(ModelError::Foreign),
        };
        let (stored, rest) = body.as_chunks::<{ 4 + WIDTH }>();
        let row = |&[a, b, c, d, ref weights @ ..]: &[u8; 4 + WIDTH]| {
            weights.map(|it| f32::from(it as i8) * f32::from_le_bytes([a, b, c, d]))
        };
        let model = Model { rows: stored.iter().map(row).collect() };
        let is_whole = rest.is_empty() && model.rows.len() == Model::default().rows.len();
        let is_sound = model.rows.as_flattened().iter().all(|it| it.abs() < 1e3);
        (is_whole && is_sound).then_some(model).ok_or(ModelError::Damaged)
    }
}
