//! `tabiya lichess`: the bot.

mod host;
mod upgrade;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::{env, process};

use anyhow::{Context, anyhow, ensure};
use tabiya_lichess::bot::{Bot, Config, TOKEN_VARIABLE};
use tabiya_lichess::{Client, LICHESS, NEW_TOKEN, Session};

use crate::input;
use crate::signals::on_signal;
use crate::usage::usage;
use host::Machine;

const EXAMPLES: &str = "\
The token, which needs the scope bot:play, is read from LICHESS_BOT_TOKEN.
The first Ctrl-C finishes the games in progress, and the second exits.

Examples:
  tabiya lichess upgrade
  tabiya lichess
  tabiya lichess --config bot.toml";

/// Play on Lichess as a bot
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Lichess {
    #[command(subcommand)]
    action: Option<Action>,
    /// The server: HTTPS, or one on this machine
    #[arg(long, global = true, default_value = LICHESS)]
    url: String,
    /// Settings in TOML [default: accept every real-time game, and play at full strength]
    #[arg(long, value_name = "FILE.toml")]
    config: Option<PathBuf>,
    /// Multiplies the bot's own waits, for tests against a server on this machine
    #[arg(long, hide = true, value_parser = fraction)]
    wait_scale: Option<f64>,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    Upgrade(upgrade::Upgrade),
    /// Read the settings and start the engine once, without a token or the network
    #[command(after_help = "Example:\n  tabiya lichess check bot.toml")]
    Check {
        /// Settings in TOML
        #[arg(value_name = "FILE.toml")]
        config: PathBuf,
    },
}

impl Lichess {
    pub fn run(self) -> anyhow::Result<()> {
        if self.action.is_some() && self.config.is_some() {
            return Err(usage("--config is for running the bot, not for its other commands").into());
        }
        match &self.action {
            Some(Action::Upgrade(upgrade)) => upgrade.run(&self.session()?),
            Some(Action::Check { config }) => {
                let (config, machine) = settle(Some(config))?;
                let summary = config.try_out(machine).map_err(|fault| anyhow!(fault))?;
                Ok(writeln!(io::stdout(), "{}", crate::terminal::plain(&summary))?)
            }
            None => self.play(),
        }
    }

    fn play(&self) -> anyhow::Result<()> {
        let session = self.session()?;
        let (config, machine) = settle(self.config.as_deref())?;
        machine.prepare_folder()?;
        let bot =
            Bot::new(session, config, machine).with_waits_scaled(self.wait_scale.unwrap_or(1.0));
        let mut remote = Some(bot.remote());
        on_signal(move || match remote.take() {
            Some(remote) => {
                host::log("stopping; press Ctrl-C again to exit at once");
                remote.finish();
            }
            None => {
                host::log("exiting; games in progress are picked up at the next start");
                process::exit(1);
            }
        })?;
        bot.run().map_err(|fault| anyhow!(fault))
    }

    fn session(&self) -> anyhow::Result<Session> {
        let client = Client::new(&self.url)?;
        if self.wait_scale.is_some() && !client.is_local() {
            return Err(usage("--wait-scale is only for a server on this machine").into());
        }
        let text = env::var_os(TOKEN_VARIABLE).unwrap_or_default();
        ensure!(
            !text.is_empty(),
            "{TOKEN_VARIABLE} is not set; log in as the bot, make a token at {}{NEW_TOKEN} \
             and put it in that variable",
            self.url.trim_end_matches('/')
        );
        Ok(Session::new(client, text.to_string_lossy().parse().context(TOKEN_VARIABLE)?)?)
    }
}

/// Refuses a token among the arguments, before a usage error could repeat it.
pub fn refuse_token(arguments: &[OsString]) -> anyhow::Result<()> {
    let is_token =
        |word: &OsString| word.to_string_lossy().split('=').any(|it| it.starts_with("lip_"));
    if arguments.get(1).is_some_and(|command| command == "lichess")
        && arguments.iter().any(is_token)
    {
        let advice = format!("other users can see arguments; put the token in {TOKEN_VARIABLE}");
        return Err(usage(advice).into());
    }
    Ok(())
}

fn settle(file: Option<&Path>) -> anyhow::Result<(Config, Machine)> {
    let (mut config, mut home) = (Config::default(), PathBuf::from("."));
    if let Some(file) = file {
        config = Config::read(input::open(file)?).map_err(|error| {
            let line = error.line.map(|line| format!(":{line}")).unwrap_or_default();
            anyhow!("{}{line}: {error}", file.display())
        })?;
        home = path::absolute(file)?.parent().map_or(home, Into::into);
        config.anchor(&home);
    }
    let machine = Machine::new(config.folder.clone(), home)?;
    Ok((config, machine))
}

fn fraction(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|it| (0.001..=1.0).contains(it)).ok_or("it must be from 0.001 to 1")
}
