//! Working on a file's games in parallel, with the results in the file's order.

use alloc::vec::Vec;
use std::io::{self, Read};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{Builder, scope};

use super::{Error, RawGame, Reader};

/// Enough text to be worth a message between threads.
const BATCH_BYTES: usize = 256 << 10;

/// What a game costs to hold besides its text, so that tiny and broken games fill a batch too.
const OVERHEAD_BYTES: usize = 256;

type Batch = Vec<Result<RawGame<'static>, Error>>;

/// Does `work` on each game on so many threads, and gives `accept` the results in the file's order.
/// Memory stays bounded.
///
/// ```
/// use tabiya_chess::pgn::{Reader, map_games};
///
/// let (reader, mut plies) = (Reader::new("1. e4 e5 *\n\n1. d4 *".as_bytes()), Vec::new());
/// map_games(reader, 2, |game| game.check(), |replay| Ok(plies.extend(replay.map(|it| it.plies))))?;
/// assert_eq!(plies, [2, 1]);
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// The first that `accept` gives, or if no thread can be started.
pub fn map_games<T: Send>(
    mut reader: Reader<impl Read + Send>,
    threads: usize,
    work: impl Fn(&RawGame<'_>) -> Result<T, Error> + Sync,
    mut accept: impl FnMut(Result<T, Error>) -> io::Result<()>,
) -> io::Result<()> {
    if threads <= 1 {
        while let Some(game) = reader.next_game() {
            accept(game.and_then(|game| work(&game)))?;
        }
        return Ok(());
    }
    // Batches are dealt to the workers in turn and collected in the same turn. The channels are
    // short, so reading never runs far ahead; when one end goes, the others stop.
    scope(|scope| {
        let (mut inboxes, mut outboxes, work) = (Vec::new(), Vec::new(), &work);
        for _ in 0..threads {
            let ((inbox, batches), (results, outbox)) = (sync_channel::<Batch>(2), sync_channel(2));
            let run = |batch: Batch| batch.into_iter().map(|game| work(&game?)).collect::<Vec<_>>();
            let serve = move || batches.into_iter().map(run).all(|done| results.send(done).is_ok());
            Builder::new().spawn_scoped(scope, serve).map_err(cannot_start)?;
            inboxes.push(inbox);
            outboxes.push(outbox);
        }
        Builder::new().spawn_scoped(scope, move || deal(reader, &inboxes)).map_err(cannot_start)?;
        let batches = outboxes.iter().cycle().map_while(|outbox| outbox.recv().ok());
        batches.flatten().try_for_each(accept)
    })
}

fn cannot_start(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), std::format!("cannot start the threads: {error}"))
}

fn deal(mut reader: Reader<impl Read>, inboxes: &[SyncSender<Batch>]) {
    for inbox in inboxes.iter().cycle() {
        let batch = next_batch(&mut reader);
        if batch.is_empty() || inbox.send(batch).is_err() {
            return;
        }
    }
}

fn next_batch(reader: &mut Reader<impl Read>) -> Batch {
    let (mut batch, mut bytes) = (Batch::new(), 0);
    while bytes < BATCH_BYTES
        && let Some(game) = reader.next_game()
    {
        bytes += OVERHEAD_BYTES + game.as_ref().map_or(0, |game| game.as_bytes().len());
        batch.push(game.map(RawGame::into_owned));
    }
    batch
}
