//! The machine on which games are played, and finding engines there.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, OnceLock};
use std::{env, fmt};

use crate::tablebases::OpenTablebases;
use crate::{Engine, Error, Interrupt, Stream};

/// Where Debian installs engines. It is often missing from the search path.
const GAMES_FOLDERS: [&str; 2] = ["/usr/games", "/usr/local/games"];

static OWN_COMMAND: OnceLock<Vec<OsString>> = OnceLock::new();

/// Sees each line of every dialogue, with the engine's name and its worker's number.
pub type Logger = Arc<dyn Fn(&str, Stream, &str) + Send + Sync>;

/// What belongs to the machine that plays, and not to the match.
#[derive(Clone)]
#[non_exhaustive]
pub struct Host {
    /// The program and arguments that the command `self` stands for; by default, this program.
    pub own_command: Vec<OsString>,
    /// Stops all games and ends their engines.
    pub interrupt: Interrupt,
    /// Sees the dialogue with the engines.
    pub logger: Option<Logger>,
    /// For each worker, if they are [pinned](Host::pin_games).
    pub(crate) cpus: Vec<Vec<usize>>,
    pub(crate) tablebases: OpenTablebases,
}

impl Default for Host {
    fn default() -> Host {
        let this_program = || env::current_exe().map(Into::into).into_iter().collect();
        let own_command = OWN_COMMAND.get().cloned().unwrap_or_else(this_program);
        let (interrupt, logger, cpus, tablebases) = Default::default();
        Host { own_command, interrupt, logger, cpus, tablebases }
    }
}

impl fmt::Debug for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Host").field("own_command", &self.own_command).finish_non_exhaustive()
    }
}

impl Host {
    /// Sets the default [`own_command`](Host::own_command), for a process whose program is not the
    /// engine, as Python is not. Only the first call counts.
    pub fn name_own_command(command: Vec<OsString>) {
        OWN_COMMAND.get_or_init(|| command);
    }

    /// The command that starts `engine` here.
    ///
    /// # Errors
    /// If its program or its folder is not found.
    pub fn command(&self, engine: &Engine) -> Result<Command, Error> {
        let folder = engine.directory.as_deref().unwrap_or(Path::new("."));
        if !folder.is_dir() {
            let problem = format!("cannot run in {}, which is not a folder", folder.display());
            return Err(Error::engine(engine, problem));
        }
        // A path may hold spaces, so the text is split only if the whole of it names no program.
        let words = split(&engine.command);
        let found = self.program(&engine.command, folder).or_else(|| {
            let mut command = self.program(words.first()?, folder)?;
            command.args(&words[1..]);
            Some(command)
        });
        let mut command = found.ok_or_else(|| not_found(engine, folder))?;
        command.args(split(&engine.arguments)).current_dir(folder);
        Ok(command)
    }

    fn program(&self, name: &str, folder: &Path) -> Option<Command> {
        if name != "self" {
            return find(name, folder).map(Command::new);
        }
        let (program, arguments) = self.own_command.split_first()?;
        let mut command = Command::new(program);
        command.args(arguments);
        Some(command)
    }
}

fn find(name: &str, folder: &Path) -> Option<PathBuf> {
    let at = |folder: &Path| which::which(path::absolute(folder.join(name)).ok()?).ok();
    at(folder)
        .or_else(|| path::absolute(which::which(name).ok()?).ok())
        .or_else(|| GAMES_FOLDERS.iter().find_map(|folder| at(Path::new(folder))))
}

fn not_found(engine: &Engine, folder: &Path) -> Error {
    let command = &engine.command;
    let problem = if folder.join(command).is_file() {
        format!("cannot be run: the file {command} is not executable")
    } else {
        format!("is not found: {command} is not a program's path, nor a name on the search path")
    };
    Error::engine(engine, problem)
}

/// Splits at spaces outside quotation marks. A backslash is itself, as Windows paths need.
fn split(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    let (mut word, mut quote) = (None::<String>, None);
    for character in text.chars() {
        match (quote, character) {
            (Some(open), _) if open == character => quote = None,
            (None, '"' | '\'') => {
                quote = Some(character);
                word.get_or_insert_default();
            }
            (None, _) if character.is_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(character),
        }
    }
    words.extend(word);
    words
}

#[cfg(test)]
mod tests {
    #[test]
    fn quotation_marks_keep_an_argument_whole() {
        let words = super::split(r#" --net="C:\My Nets\a.bin"  'say "hi"' "" x"#);
        assert_eq!(words, [r"--net=C:\My Nets\a.bin", r#"say "hi""#, "", "x"]);
    }
}
