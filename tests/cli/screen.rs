//! The full-screen board, through a pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use tempfile::TempDir;

use crate::support::BINARY;

/// Only a test that has failed waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

struct Terminal {
    master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    child: Box<dyn Child + Send + Sync>,
    /// The terminal's modes before the program started.
    modes: String,
    folder: TempDir,
}

impl Terminal {
    fn start(arguments: &[&str]) -> Terminal {
        let folder = TempDir::new().unwrap();
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = format!("{:?}", pair.master.get_termios());
        let mut command = CommandBuilder::new(BINARY);
        command.args(["play", "--level", "max", "--depth", "2", "--save", "game.pgn"]);
        command.args(arguments);
        command.cwd(folder.path());
        command.env("TERM", "xterm-256color");
        command.env_remove("NO_COLOR");
        let child = pair.slave.spawn_command(command).unwrap();

        let (mut reader, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut bytes)
                && sender.send(bytes[..length].to_vec()).is_ok()
            {}
        });
        let (keys, parser) = (pair.master.take_writer().unwrap(), vt100::Parser::default());
        let mut terminal =
            Terminal { master: pair.master, keys, output, parser, child, modes, folder };
        terminal.expect("quit");
        terminal
    }

    #[track_caller]
    fn expect(&mut self, text: &str) {
        let deadline = Instant::now() + PATIENCE;
        while self.find(text).is_none() {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) if Instant::now() < deadline => self.parser.process(&bytes),
                _ => panic!("{text:?} is not on the screen:\n{}", self.parser.screen().contents()),
            }
        }
    }

    /// The column and the row at which some text starts.
    fn find(&self, text: &str) -> Option<(usize, usize)> {
        self.parser.screen().rows(0, u16::MAX).enumerate().find_map(|(row, line)| {
            Some((line[..line.find(text)?].chars().filter(|&c| c != '\u{fe0e}').count(), row))
        })
    }

    fn press(&mut self, keys: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
    }

    /// A square's place, found by the labels round the board.
    fn square(&self, name: &str) -> (usize, usize) {
        let (file, rank) = name.split_at(1);
        let rows: Vec<String> = self.parser.screen().rows(0, u16::MAX).collect();
        let labels = rows.iter().find(|row| row.contains(" d    e ") || row.contains(" e    d "));
        let row = rows.iter().position(|row| row.trim_start().starts_with(rank));
        (labels.unwrap().find(file).unwrap(), row.unwrap())
    }

    fn drag(&mut self, from: (usize, usize), to: (usize, usize)) {
        let report = |(column, row): (usize, usize)| format!("\x1b[<0;{};{}", column + 1, row + 1);
        self.press(&format!("{}M{}m", report(from), report(to)));
    }

    fn click(&mut self, text_or_square: &str) {
        let is_square = text_or_square.len() == 2;
        let place = if is_square {
            self.square(text_or_square)
        } else {
            self.find(text_or_square).unwrap()
        };
        self.drag(place, place);
    }

    fn resize(&mut self, cols: u16, rows: u16) {
        self.parser = vt100::Parser::default();
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
    }

    fn saved(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("game.pgn")).unwrap()
    }

    #[track_caller]
    fn expect_clean_exit(&mut self) {
        self.expect("The game is saved.");
        assert!(self.child.wait().unwrap().success());
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.master.get_termios()), self.modes);
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}

#[test]
fn whole_game_is_played_by_mouse_typing_and_arrows() {
    let mut terminal = Terminal::start(&["--color", "both", "--clock", "600"]);
    assert!(terminal.parser.screen().alternate_screen());
    terminal.click("e2");
    terminal.expect("•");
    terminal.click("e4");
    terminal.expect("King's Pawn Game");
    assert!(terminal.saved().contains("1. e4"));

    terminal.drag(terminal.square("e7"), terminal.square("e5"));
    terminal.press("Qh6\r");
    terminal.expect("no queen can move to h6");
    terminal.press("Qh5\r");
    terminal.click("f7");
    terminal.click("f6");
    terminal.expect("the pawn on f7 is pinned");
    terminal.press("a6\r");
    terminal.click("undo");
    terminal.expect("Took back a6.");

    // The first arrow shows the cursor on e2. It goes to e8, and takes the king to e7.
    terminal.press(&format!("{} \x1b[B\r", "\x1b[A".repeat(7)));
    terminal.expect("Black plays Ke7");
    terminal.press("h5e5\r");
    terminal.expect("White wins by checkmate. 1-0");
    terminal.click("quit");
    terminal.expect_clean_exit();
    assert!(terminal.saved().contains("3. Qxe5#"));
}

#[test]
fn promotion_is_chosen_and_the_engine_answers() {
    let fen = "8/8/8/7K/8/8/1p3k2/8 b - - 0 1";
    let mut terminal = Terminal::start(&["--fen", fen, "--color", "black", "--eval"]);
    terminal.expect("nodes");
    terminal.drag(terminal.square("b2"), terminal.square("b1"));
    terminal.expect("Esc cancels");
    terminal.click("rook");
    terminal.expect("White plays K");
    terminal.press("hint\r");
    terminal.expect("Hint: ");
    terminal.press("resign\ry");
    terminal.expect("White wins by resignation");
    terminal.press("\x03");
    terminal.expect_clean_exit();
    assert!(terminal.saved().contains("1... b1=R"));
}

#[test]
fn small_window_is_explained_and_the_board_returns() {
    let mut terminal = Terminal::start(&[]);
    terminal.resize(40, 8);
    terminal.expect("The window is too small");
    terminal.resize(60, 14);
    terminal.expect("a  b  c  d  e  f  g  h");
}

#[test]
fn signal_restores_the_terminal() {
    let mut terminal = Terminal::start(&["--color", "both"]);
    terminal.press("d4\r");
    terminal.expect("White plays d4");
    let command = format!("kill -TERM {}", terminal.child.process_id().unwrap());
    assert!(std::process::Command::new("sh").args(["-c", &command]).status().unwrap().success());
    terminal.expect_clean_exit();
}

#[test]
fn wide_board_offers_every_promotion_of_its_variant() {
    let fen = "5k4/9P/10/10/10/10/10/5K4 w - - 0 1";
    let mut terminal =
        Terminal::start(&["--variant", "capablanca", "--color", "both", "--fen", fen]);
    terminal.click("j7");
    terminal.click("j8");
    terminal.expect("Esc cancels");
    let screen = terminal.parser.screen().contents();
    let offer = screen.lines().find_map(|line| line.split_once("Promote to")).unwrap().1;
    assert_eq!(offer.split_whitespace().collect::<String>(), "C♛A♜♝♞");
    terminal.press("c");
    terminal.expect("promoting to chancellor");
}

#[test]
fn checks_to_go_are_shown_beside_the_players() {
    let mut terminal = Terminal::start(&["--variant", "3check", "--color", "both"]);
    terminal.press("e4\rf5\rQh5\r");
    terminal.expect("2 checks to go");
    terminal.expect("3 checks to go");
}

#[test]
fn closed_terminal_ends_the_game_even_if_its_signal_is_ignored() {
    let folder = TempDir::new().unwrap();
    let pair = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new("sh");
    command.args(["-c", "trap '' HUP; exec \"$0\" play --save game.pgn", BINARY]);
    command.cwd(folder.path());
    command.env("TERM", "xterm-256color");
    let mut child = pair.slave.spawn_command(command).unwrap();
    let (mut reader, mut shown) = (pair.master.try_clone_reader().unwrap(), Vec::new());
    while !String::from_utf8_lossy(&shown).contains("quit") {
        reader.by_ref().take(1).read_to_end(&mut shown).unwrap();
    }
    drop((reader, pair));
    let (ended, wait) = mpsc::channel();
    std::thread::spawn(move || ended.send(child.wait()));
    wait.recv_timeout(PATIENCE).unwrap().unwrap();
}
