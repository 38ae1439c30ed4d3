//! The commands that list, arrange and check a library.

use std::io::{self, Write};

use serde_json::{Value, json};
use tabiya_library::{Collection, Deleted, GameId, Library};

use super::LibraryPath;
use super::find::games;
use crate::terminal;

#[derive(Debug, clap::Subcommand)]
pub enum Arrange {
    /// List the collections
    #[command(after_help = "Example:\n  tabiya library list")]
    List,
    /// Add games to a collection
    #[command(after_help = "Example:\n  tabiya library collect Favourites 12 407")]
    Collect {
        /// The collection, which is made if it is new
        collection: String,
        /// The numbers that `find` shows
        #[arg(value_name = "GAME", required = true)]
        games: Vec<GameId>,
    },
    /// Rename a collection
    #[command(after_help = "Example:\n  tabiya library rename twic1500 \"Week 1500\"")]
    Rename {
        /// Its name
        old: String,
        /// Its new name
        new: String,
    },
    /// Move games or a collection to the trash
    #[command(after_help = "Example:\n  tabiya library delete --collection twic1500")]
    Delete {
        /// The numbers that `find` shows
        #[arg(value_name = "GAME", required_unless_present = "collection")]
        games: Vec<GameId>,
        /// A whole collection; games that others hold stay there
        #[arg(long, value_name = "NAME", conflicts_with = "games")]
        collection: Option<String>,
    },
    /// List what was deleted
    #[command(after_help = "Example:\n  tabiya library trash")]
    Trash {
        /// Empty the trash for good
        #[arg(long)]
        empty: bool,
    },
    /// Undo a deletion
    #[command(after_help = "Example:\n  tabiya library restore 3")]
    Restore {
        /// Its number in the trash
        number: u32,
    },
    /// Read the whole library, and report any damage
    #[command(after_help = "Example:\n  tabiya library check")]
    Check,
}

impl Arrange {
    pub fn run(self, path: &LibraryPath, json: bool) -> anyhow::Result<()> {
        let (value, lines) = self.act(&mut path.open()?)?;
        if json {
            return Ok(terminal::print_json(&value)?);
        }
        Ok(lines.iter().try_for_each(|line| writeln!(io::stdout(), "{}", terminal::plain(line)))?)
    }

    /// The result as JSON, and in words.
    fn act(self, library: &mut Library) -> tabiya_library::Result<(Value, Vec<String>)> {
        let quiet = |()| (json!({}), Vec::new());
        let or_else = |lines: Vec<String>, empty: &str| {
            if lines.is_empty() { vec![empty.into()] } else { lines }
        };
        Ok(match self {
            Arrange::List => {
                let all = library.collections()?;
                let line = |Collection { name, games }: &Collection| format!("{games:9}  {name}");
                (
                    json!({"collections": all}),
                    or_else(all.iter().map(line).collect(), "The library is empty."),
                )
            }
            Arrange::Collect { collection, games } => {
                library.collect(&games, &collection).map(quiet)?
            }
            Arrange::Rename { old, new } => library.rename(&old, &new).map(quiet)?,
            Arrange::Delete { games, collection } => {
                let number = match collection {
                    Some(name) => library.delete_collection(&name)?,
                    None => library.delete(&games)?,
                };
                (
                    json!({"number": number}),
                    vec![format!("Deleted; `tabiya library restore {number}` undoes it.")],
                )
            }
            Arrange::Trash { empty: true } => library.purge().map(quiet)?,
            Arrange::Trash { empty: false } => {
                let all = library.trash()?;
                let line = |it: &Deleted| {
                    format!("{:4}  {}  {}", it.number, games(it.games), it.collections.join(", "))
                };
                (
                    json!({"trash": all}),
                    or_else(all.iter().map(line).collect(), "The trash is empty."),
                )
            }
            Arrange::Restore { number } => library.restore(number).map(quiet)?,
            Arrange::Check => {
                let records = library.verify()?;
                (json!({"records": records}), vec![format!("All {records} records are sound.")])
            }
        })
    }
}
