//! The game on the full screen, with mouse and keyboard.

mod console;
mod events;
mod footer;
mod input;
mod layout;
mod panel;
mod state;
mod view;

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::ensure;

use super::session::Session;
use super::words;
use crate::board::Look;
use console::Console;
use events::Events;
use state::Screen;

/// How often the clocks and the searches are looked at.
const GLANCE: Duration = Duration::from_millis(40);
/// In a game without clocks an engine waits this long, so that each move can be seen.
const BREATH: Duration = Duration::from_millis(300);

pub fn run(session: &mut Session, look: Look) -> anyhow::Result<()> {
    play(&mut Console::take()?, &mut Screen::new(session, look))?;
    words::ending(session.game()).iter().try_for_each(|text| writeln!(io::stdout(), "{text}"))?;
    Ok(())
}

fn play(console: &mut Console, screen: &mut Screen<'_>) -> anyhow::Result<()> {
    let (events, mut last_change) = (Events::listen()?, Instant::now());
    while !screen.is_leaving && !screen.session.interrupt.is_raised() {
        let game = screen.session.game();
        if game.time_control().is_some() || game.awaits_person() || last_change.elapsed() > BREATH {
            screen.poll()?;
        }
        if screen.catch_up() {
            last_change = Instant::now();
        }
        ensure!(console.is_held(), "an engine has crashed");
        if std::mem::take(&mut screen.needs_clearing) {
            console.0.clear()?;
        }
        console.0.draw(|frame| view::draw(screen, frame))?;

        let mut wait = GLANCE;
        // Movements of the mouse come in floods, and are not each worth a drawing.
        while events.next(wait)?.is_some_and(|event| !screen.handle(event)) {
            wait = Duration::ZERO;
        }
    }
    Ok(())
}
