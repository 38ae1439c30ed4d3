//! `tabiya train export`

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{bail, ensure};
use serde_json::json;
use tabiya_chess::compression::Compression;
use tabiya_train::data::{Labels, Sample};
use tabiya_train::interchange::{Entry, Format};

use super::games;
use crate::arguments::share;
use crate::output::Draft;
use crate::terminal;
use crate::usage::usage;

const BUFFER_BYTES: usize = 1 << 20;

/// Write the quiet positions of self-play games for another trainer
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  tabiya train export self.games --out self.bullet")]
pub struct Export {
    /// Self-play games, or positions in either format
    #[arg(required = true, value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// The file to create, which may end in .gz or .zst, or - for standard output
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// What to write [default: text for - and .txt, and bullet for .bullet, .bin and .data]
    #[arg(long)]
    format: Option<FormatName>,
    /// How much of a score is that of the next half-move, from 0 to 1; 0 keeps the search's own
    #[arg(long, value_name = "SHARE", default_value_t = Labels::default().lambda, value_parser = share)]
    lambda: f32,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum FormatName {
    /// bulletformat, 32 bytes a position
    Bullet,
    /// Lines of `fen | score | result`
    Text,
}

impl Export {
    pub fn run(self) -> anyhow::Result<()> {
        if self.out == *"-" {
            ensure!(!self.json, usage("--json would be mixed with the positions; name a file"));
            return self.convert(|bytes| Ok(io::stdout().write_all(bytes)?)).map(drop);
        }
        super::outputs::check_new(&self.out)?;
        let mut draft = Draft::new(&self.out)?;
        let positions = self.convert(|bytes| draft.append(bytes))?;
        draft.finish()?;
        if self.json {
            return Ok(terminal::print_json(&json!({"positions": positions}))?);
        }
        Ok(writeln!(io::stdout(), "{positions} positions")?)
    }

    fn ends_in(&self, ending: &str) -> bool {
        let is_compressed = Compression::of_name(&self.out).is_ok_and(|it| it.is_some());
        let name = if is_compressed { self.out.with_extension("") } else { self.out.clone() };
        name.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
    }

    fn format(&self) -> anyhow::Result<Format> {
        Ok(match self.format {
            Some(FormatName::Text) => Format::Text,
            Some(FormatName::Bullet) => Format::Bullet,
            None if self.out == *"-" || self.ends_in("txt") => Format::Text,
            None if ["bullet", "bin", "data"].iter().any(|it| self.ends_in(it)) => Format::Bullet,
            None => bail!(usage("the name of --out does not tell the format; give --format")),
        })
    }

    /// Gives the number of positions.
    fn convert(&self, mut write: impl FnMut(&[u8]) -> anyhow::Result<()>) -> anyhow::Result<u64> {
        let (mut labels, format) = (Labels::default(), self.format()?);
        labels.lambda = self.lambda;
        let (mut bytes, mut positions, mut result) = (Vec::new(), 0, Ok(()));
        games::read_any(&self.files, |_, entry| {
            if result.is_err() {
                return ControlFlow::Break(());
            }
            let mut append =
                |sample: Sample| positions += u64::from(format.append(&mut bytes, &sample));
            match entry {
                Entry::Game(record) => labels.samples(record).for_each(append),
                Entry::Position(sample) => append(*sample),
            }
            if bytes.len() >= BUFFER_BYTES {
                result = write(&bytes);
                bytes.clear();
            }
            ControlFlow::Continue(())
        })?;
        result.and_then(|()| write(&bytes)).map(|()| positions)
    }
}
