//! Refusing a command line that is wrong in a way the parser cannot see.

use std::path::{self, Path, PathBuf};

use clap::error::ErrorKind;

use crate::terminal;

pub type Usage<T> = Result<T, clap::Error>;

/// An error that exits with the status for wrong usage.
pub fn usage(message: impl std::fmt::Display) -> clap::Error {
    clap::Error::raw(ErrorKind::InvalidValue, terminal::plain(&message.to_string()) + "\n")
}

/// Refuses a file that is named for two of these uses.
pub fn require_distinct(files: &[(&str, Option<&Path>)]) -> Usage<()> {
    let given: Vec<_> = files.iter().filter_map(|&(role, path)| Some((role, path?))).collect();
    for (index, (role, path)) in given.iter().enumerate() {
        if let Some((earlier, _)) = given[..index].iter().find(|it| real(it.1) == real(path)) {
            return Err(usage(format_args!(
                "{} is named twice; the {earlier} and the {role} need a file each",
                path.display()
            )));
        }
    }
    Ok(())
}

/// The one name of a file, which need not exist yet.
fn real(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or_else(|_| path.into());
    let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or(path)
}
