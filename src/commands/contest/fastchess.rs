//! The flags of fastchess that have no work to do here, so that its commands can be pasted.

use super::keys::Keys;
use crate::usage::{Usage, usage};

/// They change only its own reports and files, or ask for what is always done.
#[derive(Debug, clap::Args)]
pub struct Ignored {
    #[arg(long, hide = true)]
    recover: bool,
    #[arg(long, hide = true)]
    force_concurrency: bool,
    #[arg(long, hide = true)]
    show_latency: bool,
    #[arg(long = "testEnv", hide = true)]
    test_environment: bool,
    #[arg(long, hide = true)]
    scoreinterval: Option<u64>,
    #[arg(long, hide = true)]
    autosaveinterval: Option<u64>,
    #[arg(long, hide = true, num_args = 1..)]
    output: Vec<String>,
    #[arg(long, hide = true, num_args = 1..)]
    crc32: Vec<String>,
    #[arg(long, hide = true, num_args = 1..)]
    config: Vec<String>,
}

impl Ignored {
    /// Refuses the keys that would make it another match.
    pub fn check(&self) -> Usage<()> {
        let mut output = Keys::new("--output", &self.output);
        output.choice("format", &[("fastchess", ()), ("cutechess", ())])?;
        output.finish()?;
        let mut crc32 = Keys::new("--crc32", &self.crc32);
        crc32.switch("pgn")?;
        crc32.finish()?;

        let mut config = Keys::new("--config", &self.config);
        config.text("outname");
        config.switch("stats")?;
        if config.text("file").is_some() & !config.switch("discard")?.unwrap_or(false) {
            let advice =
                "give its flags instead; --resume goes on with a match that was begun here";
            return Err(usage(format_args!("--config cannot read fastchess's files; {advice}")));
        }
        config.finish()
    }
}
