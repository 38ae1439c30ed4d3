//! `tabiya lichess upgrade`: making an account a bot.

use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, ensure};
use tabiya_chess::text;
use tabiya_lichess::Session;

use crate::terminal;

const LONGEST_ANSWER: u64 = 1_000;

/// Make the token's account a bot, after asking; this cannot be undone
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  tabiya lichess upgrade")]
pub struct Upgrade {
    /// The account's name, to confirm without being asked
    #[arg(long, value_name = "NAME")]
    confirm: Option<String>,
}

impl Upgrade {
    pub fn run(&self, session: &Session) -> anyhow::Result<()> {
        let account = session.account()?;
        let name = terminal::plain(&account.username);
        if account.is_bot() {
            return Ok(writeln!(io::stdout(), "{name} is a bot already.")?);
        }
        session.require_bot_scope()?;
        let answer = self.confirm.clone().map_or_else(|| ask(&name), Ok)?;
        let answer = answer.trim_start_matches('\u{feff}').trim();
        ensure!(
            answer.eq_ignore_ascii_case(&name),
            "the answer was not {name}, so nothing was changed"
        );
        session.upgrade_to_bot().with_context(|| {
            format!("{name} was not upgraded (only an account that has never played can be)")
        })?;
        writeln!(io::stdout(), "{name} is now a bot. `tabiya lichess` puts it online.")?;
        let page = format!("{}/account/preferences/game-behavior", session.server());
        Ok(writeln!(io::stdout(), "Lichess has turned its take-backs off; {page} turns them on.")?)
    }
}

/// The name is asked for, and not a yes, so that nobody upgrades their own account unawares.
fn ask(name: &str) -> io::Result<String> {
    terminal::note(format_args!("This makes {name} a bot account. It cannot be undone:"));
    terminal::note("no person can play on the account afterwards.");
    write!(io::stderr(), "Type the account's name to go on: ")?;
    let mut answer = Vec::new();
    io::stdin().lock().take(LONGEST_ANSWER).read_until(b'\n', &mut answer)?;
    Ok(text::decode(&answer).into_owned())
}
