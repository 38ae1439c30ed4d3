//! Stopping cleanly on Ctrl-C.

use std::time::{Duration, Instant};

use tabiya_arena::Interrupt;

/// Raises `interrupt` at Ctrl-C. If that has not ended the program after a while, as when it waits
/// for standard input, another Ctrl-C does.
pub fn raise_on_ctrl_c(interrupt: Interrupt) -> anyhow::Result<()> {
    let mut first = None;
    on_signal(move || {
        interrupt.raise();
        if first.get_or_insert_with(Instant::now).elapsed() > Duration::from_secs(3) {
            std::process::exit(1);
        }
    })
}

/// SIGHUP is left alone, so that `nohup` works.
#[cfg(unix)]
pub fn on_signal(mut handle: impl FnMut() + Send + 'static) -> anyhow::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| handle()))?;
    Ok(())
}

#[cfg(not(unix))]
pub fn on_signal(handle: impl FnMut() + Send + 'static) -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(handle)?)
}
