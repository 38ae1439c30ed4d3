//! Listing the keys of the positions that have names.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::Context;
use serde_json::Value;
use tabiya_chess::pgn::RawGame;

pub fn write_keys(root: &Path) -> anyhow::Result<()> {
    // `esca` can look a name up, but not list them, so its data files are read.
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    let output = cargo.args(["metadata", "--format-version", "1"]).current_dir(root).output()?;
    let metadata: Value = serde_json::from_slice(&output.stdout)?;
    let packages = metadata["packages"].as_array().context("cargo lists no packages")?;
    let esca = packages.iter().find(|package| package["name"] == "esca");
    let manifest = esca.and_then(|it| it["manifest_path"].as_str()).context("esca is missing")?;

    let mut keys = BTreeSet::new();
    for volume in 'a'..='e' {
        let file = Path::new(manifest).with_file_name(format!("data/openings/{volume}.tsv"));
        for moves in
            fs::read_to_string(file)?.lines().skip(1).filter_map(|it| it.split('\t').nth(2))
        {
            keys.insert(RawGame::only(moves)?.check()?.end.key());
        }
    }
    println!("{} positions", keys.len());
    Ok(fs::write(
        root.join("crates/openings/named.keys"),
        Vec::from_iter(keys.into_iter().flat_map(u64::to_le_bytes)),
    )?)
}
