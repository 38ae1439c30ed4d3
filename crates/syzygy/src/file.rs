//! One table's file, and whether it is trusted.

use std::path::PathBuf;
use std::sync::OnceLock;

use crate::checksum::{CHECKSUM_BYTES, CHUNK_BYTES, Checksum};
use crate::error::{Fault, ensure};
use crate::material::Material;
use crate::source::{Disk, Source, Stamp};
use crate::table::{Kind, Table};

/// A file up to this size is read whole at its first probe.
const MAX_BYTES_IN_MEMORY: u64 = 1 << 19;

pub struct TableFile {
    pub path: PathBuf,
    pub kind: Kind,
    /// Normalised.
    pub material: Material,
    pub stamp: Stamp,
    /// Set once it has matched its checksum.
    pub verified: OnceLock<()>,
    /// Set once it is left out, which is for good.
    pub fault: OnceLock<Fault>,
    table: OnceLock<Result<Table, Fault>>,
}

impl TableFile {
    /// None unless the path has a table's name.
    pub fn new(path: PathBuf) -> Option<TableFile> {
        let extension = path.extension()?;
        let kind =
            Kind::ALL.into_iter().find(|it| extension.eq_ignore_ascii_case(it.extension()))?;
        let material = Material::from_name(path.file_stem()?.to_str()?)?.normalised();
        let stamp = path.metadata().map(|metadata| Stamp::of(&metadata)).unwrap_or_default();
        let (verified, fault, table) = Default::default();
        Some(TableFile { path, kind, material, stamp, verified, fault, table })
    }

    pub fn is_trusted(&self) -> bool {
        self.verified.get().is_some() && self.fault.get().is_none()
    }

    /// Finds what is wrong without reading much: a download that was cut short, or another table's
    /// header.
    pub fn inspect(&self) -> Result<(), Fault> {
        // Opening a pipe would wait for ever.
        ensure(self.path.metadata()?.is_file())?;
        ensure(self.stamp.length % 64 == CHECKSUM_BYTES as u64)?;
        Table::read(Source::Disk(self.disk()), self.kind, self.material).map(drop)
    }

    /// Reads the whole file and compares it with its checksum. None if `goes_on` says to stop.
    pub fn verify(&self, goes_on: impl Fn() -> bool) -> Option<Result<(), Fault>> {
        let outcome = self.inspect().and_then(|()| {
            let (disk, mut checksum) = (self.disk(), Checksum::default());
            let end = self.stamp.length - CHECKSUM_BYTES as u64;
            for start in (0..end).step_by(CHUNK_BYTES).take_while(|_| goes_on()) {
                checksum.update(&disk.read(start, (end - start).min(CHUNK_BYTES as u64) as usize)?);
            }
            let stored = disk.read(end, CHECKSUM_BYTES)?;
            disk.confirm()?;
            ensure(stored == checksum.finish())
        });
        goes_on().then_some(outcome)
    }

    pub fn table(&self) -> Result<&Table, Fault> {
        self.table.get_or_init(|| self.load()).as_ref().map_err(Fault::clone)
    }

    fn load(&self) -> Result<Table, Fault> {
        let disk = self.disk();
        let source = match self.stamp.length {
            length @ ..=MAX_BYTES_IN_MEMORY => Source::Memory(disk.read(0, length as usize)?),
            _ => Source::Disk(self.disk()),
        };
        let table = Table::read(source, self.kind, self.material);
        disk.confirm().and(table)
    }

    fn disk(&self) -> Disk {
        Disk::new(self.path.clone(), self.stamp)
    }
}
