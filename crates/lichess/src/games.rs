//! Exporting a person's games.

use crate::{Client, Error};

/// Lichess's names for standard chess at each speed, and for Chess960.
const CHESS: &str = "ultraBullet,bullet,blitz,rapid,classical,correspondence,chess960";

impl Client {
    /// A person's latest finished games of chess and Chess960 as PGN, the newest first. It needs
    /// no token.
    ///
    /// # Errors
    /// If there is no such user, or the server cannot be reached or refuses.
    pub fn latest_games(&self, user: &str, count: u32) -> Result<Vec<u8>, Error> {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
        if !(2..=30).contains(&user.len()) || !user.chars().all(is_allowed) {
            return Err(Error::UserName(user.chars().take(40).collect()));
        }
        let path = format!("/api/games/user/{user}?max={count}&perfType={CHESS}&clocks=true");
        self.get(&path, "application/x-chess-pgn").map_err(|error| match error {
            // The export gives the same page to a client that it will not serve.
            Error::Status { status: 404, .. } => {
                match self.get(&format!("/api/user/{user}"), "application/json") {
                    Ok(_) => Error::ExportRefused(user.into()),
                    Err(Error::Status { status: 404, .. }) => Error::UnknownUser(user.into()),
                    Err(error) => error,
                }
            }
            error => error,
        })
    }
}
