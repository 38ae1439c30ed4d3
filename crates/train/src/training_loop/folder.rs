//! A loop's files.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::{Event, Host};
use crate::data::{ReadError, Record, Writer};
use crate::nnue::SettingsError;

/// Why a loop cannot start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The settings are faulty.
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// Another loop holds the folder.
    #[error("another loop is running in {}", .0.display())]
    Busy(PathBuf),
    /// The folder's name is taken.
    #[error("{} is a file; name a folder for the loop", .0.display())]
    NotAFolder(PathBuf),
    /// A new folder holds a file that the loop would replace.
    #[error("{} is in the way, and no loop.json says that it is a loop's; move it, or choose another folder", .0.display())]
    Foreign(PathBuf),
    /// The folder began with another network.
    #[error("the loop in {} began with another network; name none to go on, or choose another folder", .0.display())]
    OtherStart(PathBuf),
    /// A file cannot be read.
    #[error("cannot read {}", .0.display())]
    Read(PathBuf, #[source] Box<dyn std::error::Error + Send + Sync>),
    /// A file cannot be written, as on a full disk.
    #[error("cannot write {}; the loop will go on from what it has saved", .0.display())]
    Write(PathBuf, #[source] io::Error),
    /// It was told to stop before it had begun.
    #[error("stopped while reading the data")]
    Interrupted,
    /// The threads or their memory cannot be had.
    #[error("cannot play")]
    Threads(#[source] io::Error),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    Ledger,
    Lock,
    Log,
    Chart,
    Best,
    /// The best network before it was quantised.
    BestWeights,
    Candidate,
    Checkpoint,
    /// What is being written, until it is whole.
    Draft,
    Games(u32),
    TestGames(u32),
    /// The network that a generation promoted, or for 0 the first.
    Network(u32),
}

const GAMES: &str = "games";
const NETWORKS: &str = "networks";

#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    lock: Option<File>,
}

impl Folder {
    pub fn has_loop(path: &Path) -> bool {
        Folder { path: path.into(), lock: None }.has(Name::Ledger)
    }

    /// Creates the folder if need be, and keeps other loops out until this is dropped.
    pub fn claim(path: &Path) -> Result<Folder, Error> {
        let mut folder = Folder { path: path.into(), lock: None };
        if path.is_file() {
            return Err(Error::NotAFolder(path.into()));
        }
        if !folder.has(Name::Ledger) {
            folder.refuse_foreign_files()?;
        }
        fs::create_dir_all(path).map_err(|cause| Error::Write(path.into(), cause))?;
        let lock =
            File::options().create(true).append(true).read(true).open(folder.path(Name::Lock));
        let lock = lock.map_err(|cause| folder.cannot_write(Name::Lock, cause))?;
        match lock.try_lock() {
            Ok(()) => folder.lock = Some(lock),
            Err(TryLockError::WouldBlock) => return Err(Error::Busy(path.into())),
            Err(TryLockError::Error(cause)) => return Err(folder.cannot_write(Name::Lock, cause)),
        }
        Ok(folder)
    }

    fn refuse_foreign_files(&self) -> Result<(), Error> {
        let names = [
            Name::Log,
            Name::Chart,
            Name::Best,
            Name::BestWeights,
            Name::Candidate,
            Name::Checkpoint,
        ];
        let folders = [GAMES, NETWORKS].map(|name| self.path.join(name));
        let mut paths = names.map(|name| self.path(name)).into_iter().chain(folders);
        paths.find(|path| path.exists()).map_or(Ok(()), |path| Err(Error::Foreign(path)))
    }

    pub fn path(&self, name: Name) -> PathBuf {
        match name {
            Name::Ledger => self.path.join("loop.json"),
            Name::Lock => self.path.join("loop.lock"),
            Name::Log => self.path.join("loop.log"),
            Name::Draft => self.path.join("loop.draft"),
            Name::Chart => self.path.join("elo.svg"),
            Name::Best => self.path.join("best.nnue"),
            Name::BestWeights => self.path.join("best.weights"),
            Name::Candidate => self.path.join("candidate.weights"),
            Name::Checkpoint => self.path.join("candidate.checkpoint"),
            Name::Games(number) => self.path.join(GAMES).join(format!("{number:04}.games")),
            Name::TestGames(number) => {
                self.path.join(GAMES).join(format!("{number:04}-test.games"))
            }
            Name::Network(number) => self.path.join(NETWORKS).join(format!("{number:04}.nnue")),
        }
    }

    pub fn has(&self, name: Name) -> bool {
        self.path(name).exists()
    }

    pub fn cannot_write(&self, name: Name, cause: io::Error) -> Error {
        Error::Write(self.path(name), cause)
    }

    /// What `parse` makes of a file.
    pub fn read<T, E: Into<Box<dyn std::error::Error + Send + Sync>>>(
        &self,
        name: Name,
        parse: impl FnOnce(&[u8]) -> Result<T, E>,
    ) -> Result<T, Error> {
        let bytes = fs::read(self.path(name)).map_err(Into::into);
        let parsed = bytes.and_then(|bytes| parse(&bytes).map_err(Into::into));
        parsed.map_err(|cause| Error::Read(self.path(name), cause))
    }

    /// Replaces a file whole, or leaves it as it was.
    pub fn write(&self, name: Name, content: &[u8]) -> Result<(), Error> {
        let draft = || {
            let mut file = File::create(self.path(Name::Draft))?;
            file.write_all(content).and_then(|()| file.sync_all())
        };
        if let Err(cause) = draft() {
            // On a full disk it would only take up room.
            let _ = self.remove(Name::Draft);
            return Err(self.cannot_write(name, cause));
        }
        self.rename(Name::Draft, name)
    }

    pub fn rename(&self, from: Name, to: Name) -> Result<(), Error> {
        let path = self.prepare(to)?;
        let rename = || {
            fs::rename(self.path(from), &path)?;
            // So that files change in their order even if the power fails. Windows has no such call.
            #[cfg(unix)]
            File::open(path.parent().unwrap_or(&self.path))?.sync_all()?;
            Ok(())
        };
        rename().map_err(|cause| self.cannot_write(to, cause))
    }

    pub fn remove(&self, name: Name) -> Result<(), Error> {
        match fs::remove_file(self.path(name)) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => {
                Err(self.cannot_write(name, cause))
            }
            _ => Ok(()),
        }
    }

    /// Opens a file to add games to, and gives `take` those that it has.
    pub fn open_games(
        &self,
        name: Name,
        host: &impl Host,
        mut take: impl FnMut(&Record),
    ) -> Result<Writer, Error> {
        let path = self.prepare(name)?;
        let mut look = |game: Result<&Record, &ReadError>| match game {
            Ok(record) => take(record),
            Err(damage) => host.tell(Event::Damage(&path, damage)),
        };
        let opened = match Writer::open(&path, &mut look) {
            // A power cut can leave a new file full of zeros.
            Err(damage @ ReadError::NotGames) => {
                look(Err(&damage));
                fs::rename(&path, path.with_extension("damaged"))
                    .map_err(|cause| self.cannot_write(name, cause))?;
                Writer::open(&path, look)
            }
            opened => opened,
        };
        opened.map_err(|error| match error {
            ReadError::Io(cause) => self.cannot_write(name, cause),
            other => Error::Read(path.clone(), other.into()),
        })
    }

    /// Removes the oldest generations' games and networks, until the rest take no more than `room`.
    pub fn prune(&self, current: u32, room: u64) -> Result<(), Error> {
        let mut used = 0;
        for number in (0..current).rev() {
            for name in [Name::TestGames(number), Name::Games(number), Name::Network(number)] {
                used += self.path(name).metadata().map_or(0, |file| file.len());
                if used > room {
                    self.remove(name)?;
                }
            }
        }
        Ok(())
    }

    /// A file's path, once its folder exists.
    fn prepare(&self, name: Name) -> Result<PathBuf, Error> {
        let path = self.path(name);
        let made = fs::create_dir_all(path.parent().unwrap_or(&self.path));
        made.map(|()| path).map_err(|cause| self.cannot_write(name, cause))
    }
}
