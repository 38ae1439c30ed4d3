//! Opening the files that commands read.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::Context;
use indicatif::ProgressBar;
use tabiya_chess::compression::decompress;

/// A stream of decompressed bytes.
pub type Input = Box<dyn Read + Send>;

/// Opens a file, or standard input for `-`. Gzip and Zstandard are decompressed, whatever the name.
pub fn open(path: &Path) -> anyhow::Result<Input> {
    open_with_progress(path, &ProgressBar::hidden())
}

/// [`open()`], moving `bar` through the file's bytes. Input of unknown length hides the bar.
pub fn open_with_progress(path: &Path, bar: &ProgressBar) -> anyhow::Result<Input> {
    let (input, length): (Input, u64) = if path == "-" {
        (Box::new(io::stdin()), 0)
    } else {
        let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
        let length = file.metadata().map_or(0, |metadata| metadata.len());
        (Box::new(file), length)
    };
    if length == 0 {
        bar.set_draw_target(indicatif::ProgressDrawTarget::hidden());
    }
    bar.set_length(length);
    decompress(bar.wrap_read(input)).with_context(|| format!("cannot read {}", path.display()))
}

/// What messages call the input that [`open()`] gives.
pub fn name(path: &Path) -> String {
    if path == "-" { "<stdin>".into() } else { path.display().to_string() }
}
