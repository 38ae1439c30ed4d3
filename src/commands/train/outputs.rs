//! The files of a job that saves its progress: its result, a chart and a checkpoint.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde_json::json;
use tabiya_train::checkpoint::CheckpointError;

use crate::output::{Draft, Lock, write};
use crate::terminal;
use crate::usage::usage;

/// A result's file, with the chart and the checkpoint that lie beside it.
pub struct Outputs {
    result: PathBuf,
    pub chart: PathBuf,
    checkpoint: PathBuf,
    resumes: bool,
    _lock: Lock,
}

/// Refuses an `--out` without the right ending, so that a slip of the hand replaces no games.
pub fn check_out(out: &Path, ending: &str) -> anyhow::Result<()> {
    if out.extension().is_none_or(|found| !found.eq_ignore_ascii_case(ending)) {
        return Err(usage(format_args!("--out must name a file that ends in .{ending}")).into());
    }
    Draft::new(out).map(drop)
}

/// Refuses an `--out` that would replace a file.
pub fn check_new(out: &Path) -> anyhow::Result<()> {
    ensure!(!out.exists(), "{} exists; remove it, or choose another --out", out.display());
    Ok(())
}

impl Outputs {
    /// Claims the files. Unless the job resumes, it must not replace any of them, nor the
    /// `companions` that it writes besides.
    pub fn claim(
        out: &Path,
        ending: &str,
        companions: &[&Path],
        resumes: bool,
    ) -> anyhow::Result<Outputs> {
        check_out(out, ending)?;
        let [chart, checkpoint] =
            ["svg", "checkpoint"].map(|ending| out.with_added_extension(ending));
        if resumes {
            ensure!(checkpoint.exists(), "there is no {} to resume", checkpoint.display());
        } else {
            ensure!(
                !checkpoint.exists(),
                "{} exists; go on with --resume, remove it, or choose another --out",
                checkpoint.display()
            );
            [out, &chart].iter().chain(companions).try_for_each(|path| check_new(path))?;
        }
        Ok(Outputs { result: out.into(), chart, checkpoint, resumes, _lock: Lock::claim(out)? })
    }

    /// What `read` makes of the checkpoint, if the job resumes.
    pub fn resume<T>(
        &self,
        read: impl FnOnce(&[u8]) -> Result<T, CheckpointError>,
    ) -> anyhow::Result<Option<T>> {
        let resume = || anyhow::Ok(read(&fs::read(&self.checkpoint)?)?);
        self.resumes.then(resume).transpose().with_context(|| self.cannot_resume())
    }

    pub fn cannot_resume(&self) -> String {
        format!("cannot resume from {}", self.checkpoint.display())
    }

    /// Replaces each file whole. The checkpoint comes last, so the others are never behind it.
    pub fn save(&self, result: &[u8], chart: &str, checkpoint: &[u8]) -> anyhow::Result<()> {
        write(&self.result, result)?;
        write(&self.chart, chart)?;
        write(&self.checkpoint, checkpoint)
    }
}

/// Tells how much a fit to so many positions has lowered the error.
pub fn report_fit(positions: usize, [before, after]: [f32; 2], json: bool) -> anyhow::Result<()> {
    if json {
        let report = json!({"positions": positions, "error_before": before, "error_after": after});
        return Ok(terminal::print_json(&report)?);
    }
    Ok(writeln!(
        io::stdout(),
        "{positions} positions; error on held-out games {before:.6} before, {after:.6} after"
    )?)
}
