//! Chooses the network to embed: `shipped.nnue`, or the file that `TABIYA_EVALFILE` names.

use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-env-changed=TABIYA_EVALFILE");
    let folder = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets it"));
    match choose(&folder, &PathBuf::from(env::var_os("TABIYA_EVALFILE").unwrap_or_default())) {
        Ok(path) => {
            println!("cargo::rerun-if-changed={}", path.display());
            println!("cargo::rustc-env=TABIYA_NETWORK={}", path.display());
        }
        Err(message) => println!("cargo::error={message}"),
    }
}

/// A relative path starts where the Makefile is. A wrong file fails the build, and not the engine.
pub fn choose(folder: &Path, given: &Path) -> Result<PathBuf, String> {
    if given.as_os_str().is_empty() {
        return Ok(folder.join("shipped.nnue"));
    }
    let path = folder.ancestors().nth(2).unwrap_or(folder).join(given);
    let bytes = fs::read(&path).map_err(|error| format!("EVALFILE {}: {error}", path.display()))?;
    match bytes.split_last_chunk() {
        Some((body, &crc))
            if body.starts_with(b"TbN") && crc == crc32fast::hash(body).to_le_bytes() =>
        {
            Ok(path)
        }
        _ => Err(format!("EVALFILE {} is damaged, or is not a Tabiya network", path.display())),
    }
}
