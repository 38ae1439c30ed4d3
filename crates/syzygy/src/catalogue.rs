//! The files of a set, by material.

use std::collections::{BTreeSet, HashMap};
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{fs, io};

use tabiya_chess::Position;

use crate::error::{Fault, LeftOut, TablebaseError};
use crate::file::TableFile;
use crate::material::Material;
use crate::table::{Kind, Table};

pub struct Catalogue {
    /// From the smallest to the largest.
    pub files: Vec<TableFile>,
    /// Places in `files`. A second copy of a table stands in for a damaged one.
    places: HashMap<(Material, Kind), Vec<usize>>,
    left_out: Mutex<Vec<LeftOut>>,
}

impl Catalogue {
    pub fn scan(folders: &[PathBuf]) -> Result<Catalogue, TablebaseError> {
        let mut paths = BTreeSet::new();
        for folder in folders {
            paths.extend(list(folder).map_err(|error| TablebaseError::Io(folder.clone(), error))?);
        }
        let mut files: Vec<TableFile> = paths.into_iter().filter_map(TableFile::new).collect();
        if files.iter().all(|file| file.kind != Kind::Wdl) {
            return Err(TablebaseError::NoTables);
        }
        files.sort_by_key(|file| file.stamp.length);
        let mut places = HashMap::<_, Vec<_>>::new();
        for (place, file) in files.iter().enumerate() {
            places.entry((file.material, file.kind)).or_default().push(place);
        }
        Ok(Catalogue { files, places, left_out: Mutex::default() })
    }

    /// Asks the position's table, if there is one to trust. A table that fails is left out.
    pub fn consult<T>(
        &self,
        position: &Position,
        kind: Kind,
        ask: impl Fn(&Table) -> Result<T, Fault>,
    ) -> Option<T> {
        let places = self.places.get(&(Material::of(position).normalised(), kind))?;
        let mut trusted = places.iter().map(|&it| &self.files[it]).filter(|it| it.is_trusted());
        trusted.find_map(|file| {
            file.table().and_then(&ask).map_err(|fault| self.leave_out(file, fault)).ok()
        })
    }

    pub fn leave_out(&self, file: &TableFile, fault: Fault) {
        if file.fault.set(fault.clone()).is_ok() {
            let mut left_out = self.left_out.lock().unwrap_or_else(PoisonError::into_inner);
            left_out.push(LeftOut { path: file.path.clone(), fault });
        }
    }

    pub fn left_out(&self) -> Vec<LeftOut> {
        self.left_out.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The absent files for each material that is present, or that a capture or a promotion leads to.
    pub fn missing(&self) -> Vec<String> {
        let present = self.places.keys().map(|&(material, _)| material);
        let needed = present.flat_map(|it| it.successors().into_iter().chain([it]));
        let needed = needed.filter(|it| !it.is_insufficient());
        let absent = needed
            .flat_map(|material| Kind::ALL.map(|kind| (material.normalised(), kind)))
            .filter(|key| !self.places.contains_key(key));
        let names = absent.map(|(material, kind)| format!("{material}.{}", kind.extension()));
        names.collect::<BTreeSet<_>>().into_iter().collect()
    }
}

/// The paths are absolute, since files are opened later, perhaps from another working folder.
fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(path::absolute(folder)?)?.map(|entry| Ok(entry?.path())).collect()
}
