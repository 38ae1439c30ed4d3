//! Fetching a person's new games from Lichess and Chess.com.

use std::io::{self, Read};

use anyhow::{anyhow, ensure};
use tabiya_library::{Account, Import, Site};
use tabiya_lichess::{Client, Error};

use super::import::Job;
use crate::terminal;

#[derive(Debug, clap::Args)]
pub struct Sites {
    /// Fetch this Lichess user's new games
    #[arg(long, value_name = "USER")]
    lichess: Vec<String>,
    /// Fetch this Chess.com user's new games
    #[arg(long, value_name = "USER", alias = "chess-com")]
    chesscom: Vec<String>,
    /// Your user name or e-mail address, which Chess.com asks programs to send [default: the user
    /// whose games are fetched]
    #[arg(long, value_name = "TEXT")]
    contact: Option<String>,
    /// The server to ask in place of the site's
    #[arg(long)]
    url: Option<String>,
}

impl Sites {
    pub fn accounts(&self) -> tabiya_library::Result<Vec<Account>> {
        let lichess = self.lichess.iter().map(|user| Account::new(Site::Lichess, user));
        lichess.chain(self.chesscom.iter().map(|user| Account::new(Site::Chesscom, user))).collect()
    }

    pub fn fetch(
        &self,
        account: &Account,
        job: &mut Job,
        import: &mut Import,
    ) -> anyhow::Result<()> {
        let client = Client::new(self.url.as_deref().unwrap_or(account.site().server()))?;
        let contact = match &self.contact {
            Some(contact) => format!("contact: {contact}"),
            None => format!("for the games of username: {}", account.user()),
        };
        let download = |path: &str, accept| {
            client.download(path, accept, &contact).map_err(|it| explain(it, account))
        };
        let mut index = String::new();
        if let Some(path) = account.index_path() {
            index = io::read_to_string(
                download(&path, "application/json")?.take(Client::MAX_ANSWER_BYTES),
            )?;
        }
        let (name, paths) = (account.collection(), job.library.paths_to_fetch(account, &index)?);
        for (done, path) in paths.iter().enumerate() {
            let (bar, before) = (terminal::status_line(), import.imported());
            let mut bytes = 0;
            let input = Counted(download(path, "application/x-chess-pgn")?, |count| {
                bytes += count;
                bar.set_message(format!(
                    "{name}: part {} of {}, {} kB",
                    done + 1,
                    paths.len(),
                    bytes / 1000
                ));
            });
            job.run(import, input, &name, &bar)?;
            // A later month would move the next fetch past what was lost of this one.
            ensure!(
                import.imported().unread == before.unread,
                "{name}: the download broke off; the same command goes on from there"
            );
        }
        Ok(())
    }
}

fn explain(error: Error, account: &Account) -> anyhow::Error {
    let (site, user) = (account.site().name(), account.user());
    match error {
        Error::Status { status: 404 | 410, .. } => {
            anyhow!("{site} has no user {user:?}, or does not give out their games")
        }
        Error::Status { status: 403, .. } => {
            anyhow!("{site} refused; it may want your user name or e-mail address, in --contact")
        }
        Error::RateLimited { wait, .. } => {
            let minutes = wait.map_or(1, |wait| wait.as_secs().div_ceil(60).max(1));
            anyhow!("{site} asks for a pause; in {minutes} min the same command goes on from here")
        }
        error => error.into(),
    }
}

/// Tells how many bytes each read gave.
struct Counted<R, F>(R, F);

impl<R: Read, F: FnMut(usize)> Read for Counted<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| (self.1)(count))
    }
}
