//! Lazy SMP: helpers search the same position, and help the main search through the table.

use std::thread;

use tabiya_search::{STACK_BYTES, Signals, memory};

use super::history::History;

/// Runs `main` on this thread, and meanwhile `help` on a thread for each history, until its signal
/// stops it. A thread that the system refuses is done without.
pub(super) fn with_helpers<T>(
    histories: &mut [History],
    help: impl Fn(&mut History, &Signals) + Sync,
    main: impl FnOnce() -> T,
) -> T {
    if histories.is_empty() {
        return main();
    }
    let (signals, help) = (&Signals::new(), &help);
    thread::scope(|scope| {
        for history in histories.iter_mut().take_while(|_| memory::has_address_space(0, 0)) {
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            _ = builder.spawn_scoped(scope, move || help(history, signals));
        }
        let _ending = StopOnDrop(signals);
        main()
    })
}

/// Stops the helpers even if the listener panics, since the scope waits for them.
struct StopOnDrop<'a>(&'a Signals);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop();
    }
}
