//! A person's games on Lichess or Chess.com: what to ask for, so that only new ones come. The caller
//! does the asking, one request at a time, as both sites require.

use std::collections::BTreeSet;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use serde::Deserialize;
use tabiya_chess::pgn::{GameResult, RawGame};

use crate::catalog::Catalog;
use crate::{Error, Library, Result, Store};

/// A fetch overlaps the last one by at most a month, since Chess.com gives out whole months.
const OVERLAP_SECONDS: i64 = 40 * 24 * 60 * 60;

json_types! {
    /// A site that gives out its games.
    #[derive(Copy, Eq)]
    pub enum Site {
        /// lichess.org
        Lichess,
        /// chess.com
        Chesscom,
    }
}

impl Site {
    /// Its name in prose.
    pub fn name(self) -> &'static str {
        match self {
            Site::Lichess => "Lichess",
            Site::Chesscom => "Chess.com",
        }
    }

    /// The address that an account's paths follow.
    pub fn server(self) -> &'static str {
        match self {
            Site::Lichess => "https://lichess.org",
            Site::Chesscom => "https://api.chess.com",
        }
    }
}

/// A user of a site.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    site: Site,
    user: String,
}

impl Account {
    /// Takes a user name, also as `@name` or in the address of a profile.
    ///
    /// # Errors
    /// If it is not a user name.
    pub fn new(site: Site, text: &str) -> Result<Account> {
        let text = text.trim();
        let in_address = ["/@/", "/member/"]
            .iter()
            .find_map(|mark| text.split_once(mark)?.1.split(['/', '?']).next());
        let user = in_address.unwrap_or(text.trim_start_matches('@'));
        let is_allowed = |it: char| it.is_ascii_alphanumeric() || "_-".contains(it);
        if !(2..=50).contains(&user.len()) || !user.chars().all(is_allowed) {
            let site = site.name();
            return Err(Error::refused(format_args!(
                "\"{text:.60}\" is not a {site} user name, which has letters, digits, _ and -"
            )));
        }
        Ok(Account { site, user: user.to_lowercase() })
    }

    /// The site.
    pub fn site(&self) -> Site {
        self.site
    }

    /// The user name, in lower case.
    pub fn user(&self) -> &str {
        &self.user
    }

    /// The usual name of its collection.
    pub fn collection(&self) -> String {
        format!("{} on {}", self.user, self.site.name())
    }

    /// The path of a list that [`Library::paths_to_fetch`] needs, if the site has one.
    pub fn index_path(&self) -> Option<String> {
        (self.site == Site::Chesscom).then(|| format!("/pub/player/{}/games/archives", self.user))
    }

    /// The record of the second from which games are still to be fetched, and of their collection.
    fn record(&self) -> String {
        format!("account/{}/{}", self.site.name(), self.user)
    }

    /// The record of the games that the site will send again.
    fn overlap_record(&self) -> String {
        format!("fetched/{}/{}", self.site.name(), self.user)
    }

    /// The second by which the site orders a game: its start on Lichess, and its end on Chess.com.
    pub(crate) fn time_of(&self, game: &RawGame<'_>) -> Option<i64> {
        let (date, time) = match self.site {
            Site::Lichess => (game.tag("UTCDate")?, game.tag("UTCTime")?),
            Site::Chesscom => {
                (game.tag("EndDate").or_else(|| game.tag("Date"))?, "00:00:00".into())
            }
        };
        let time = DateTime::strptime("%Y.%m.%d %H:%M:%S", format!("{date} {time}")).ok()?;
        Some(TimeZone::UTC.to_timestamp(time).ok()?.as_second())
    }
}

/// An account that is being fetched.
#[derive(Clone, Debug)]
pub struct Fetch {
    pub account: Account,
    /// The games that have come and may come again, by time and fingerprint. They are passed over, so
    /// one that was deleted stays so, also after the trash is emptied.
    had: BTreeSet<(i64, u64)>,
}

impl Fetch {
    pub fn new(account: Account) -> Fetch {
        Fetch { account, had: BTreeSet::new() }
    }

    pub fn load(&mut self, store: &dyn Store) -> Result<()> {
        self.had = store.load(&self.account.overlap_record())?.unwrap_or_default();
        Ok(())
    }

    pub fn has_had(&self, game: (i64, u64)) -> bool {
        self.had.contains(&game)
    }

    /// Notes the games that have come, and where the next fetch starts if that has moved.
    pub fn save(
        &mut self,
        store: &mut dyn Store,
        games: &[(i64, u64)],
        since: Option<i64>,
        collection: &str,
    ) -> Result<()> {
        self.had.extend(games);
        if let Some(since) = since {
            self.had.retain(|&(time, _)| time >= since - OVERLAP_SECONDS);
            store.save(&self.account.record(), &(since, collection))?;
        }
        store.save(&self.account.overlap_record(), &self.had)
    }
}

/// Whether a site's game is over, and has arrived to its end.
pub fn is_finished(text: &str) -> bool {
    let last = text.split_whitespace().next_back().and_then(GameResult::parse);
    last.is_some_and(|result| result != GameResult::Unknown)
}

#[derive(Deserialize)]
struct Archives {
    archives: Vec<String>,
}

impl Library {
    /// The paths, on the site's server, of the PGN that is still to be imported, in order. `index` is
    /// what the account's [`index_path`](Account::index_path) gave.
    pub fn paths_to_fetch(&mut self, account: &Account, index: &str) -> Result<Vec<String>> {
        let since = self.read(|store| {
            let (catalog, last) =
                (Catalog::load(store)?, store.load::<(i64, String)>(&account.record())?);
            // Without its collection, an account starts afresh.
            Ok(last
                .filter(|(_, name)| catalog.spelling(name).is_some())
                .map_or(0, |(since, _)| since))
        })?;
        let user = &account.user;
        if account.site == Site::Lichess {
            // A game in progress is asked for so that the next fetch can start from it.
            let since = if since > 0 { format!("&since={since}000") } else { String::new() };
            let options = "sort=dateAsc&ongoing=true&finished=true&clocks=true&evals=false";
            return Ok(vec![format!("/api/games/user/{user}?{options}{since}")]);
        }
        let list: Archives = serde_json::from_str(index)
            .map_err(|_| Error::refused("Chess.com's list of months cannot be read"))?;
        let first = Timestamp::from_second(since).unwrap_or_default().strftime("%Y/%m").to_string();
        let is_month = |it: &&str| {
            it.bytes().map(|it| if it.is_ascii_digit() { b'0' } else { it }).eq(*b"0000/00")
        };
        let mut months: Vec<&str> = list
            .archives
            .iter()
            .filter_map(|url| Some(url.rsplit_once("/games/")?.1))
            .filter(is_month)
            .collect();
        months.retain(|&month| month >= &*first);
        months.sort_unstable();
        Ok(months.iter().map(|month| format!("/pub/player/{user}/games/{month}/pgn")).collect())
    }
}
