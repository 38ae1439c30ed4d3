//! The real binary, connected to a mock.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use crate::mock::{Mock, TOKEN, eventually};

pub const BINARY: &str = env!("CARGO_BIN_EXE_tabiya");
/// An engine that costs next to no time.
pub const LIGHT: &str = "engine.nodes = 300\n";

/// The one way in which tests make the command, so that none can reach the real site.
pub fn command(mock: &Mock, home: &Path) -> Command {
    let mut command = Command::new(BINARY);
    command.args(["lichess", "--url", &mock.url]);
    command.env("LICHESS_BOT_TOKEN", TOKEN).env("TABIYA_GAMES", home).stdin(Stdio::null());
    command
}

pub fn home() -> TempDir {
    tempfile::Builder::new().prefix("my bot ").tempdir().unwrap()
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "{part:?} is not in:\n{text}"));
}

pub struct Bot {
    pub child: Child,
    pub home: TempDir,
}

/// A mock, and a light bot with these further settings.
pub fn online(settings: &str) -> (Mock, Bot) {
    let mock = Mock::new();
    let bot = Bot::start(&mock, settings);
    (mock, bot)
}

impl Bot {
    pub fn start(mock: &Mock, settings: &str) -> Bot {
        Bot::start_in(home(), mock, &format!("{LIGHT}{settings}"))
    }

    pub fn start_in(home: TempDir, mock: &Mock, settings: &str) -> Bot {
        let config = home.path().join("bot.toml");
        let games = if settings.contains("resources.") { "" } else { "resources.games = 2\n" };
        let threads = if games.is_empty() { "" } else { "resources.threads = 2\n" };
        fs::write(&config, format!("resources.memory = 4\n{games}{threads}{settings}")).unwrap();
        let log = File::create(home.path().join("log")).unwrap();
        let mut command = command(mock, home.path());
        command.args(["--wait-scale", "0.05", "--config"]).arg(config);
        Bot { child: command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap(), home }
    }

    pub fn file(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.home.path().join(name)).unwrap()).into_owned()
    }

    pub fn log(&self) -> String {
        self.file("log")
    }

    #[track_caller]
    pub fn await_log(&self, part: &str) {
        eventually(|| self.log().contains(part).then_some(()));
    }

    pub fn saved(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.home.path().join("lichess")).into_iter().flatten();
        let paths = entries.map(|entry| entry.unwrap().path());
        paths.filter(|path| path.extension().is_some_and(|it| it == "pgn")).collect()
    }

    #[track_caller]
    pub fn await_file(&self, id: &str) -> PathBuf {
        eventually(|| self.saved().into_iter().find(|path| path.to_string_lossy().contains(id)))
    }

    #[track_caller]
    pub fn await_pgn(&self, id: &str) -> String {
        fs::read_to_string(self.await_file(id)).unwrap()
    }

    #[track_caller]
    pub fn await_exit(&mut self) -> Option<i32> {
        eventually(|| self.child.try_wait().unwrap()).code()
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        let log = self.log();
        if std::thread::panicking() {
            eprintln!("{}", &log[log.floor_char_boundary(log.len().saturating_sub(6_000))..]);
        } else {
            assert!(!log.contains(TOKEN) && !log.contains("panicked"), "{log}");
        }
    }
}
