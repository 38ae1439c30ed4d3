use std::num::NonZeroU32;

use tabiya_arena::{Contest, Engine, Host, Settings, Worker};
use tabiya_chess::Color;
use tabiya_train::spsa::Tuning;

use crate::support::BINARY;

#[test]
fn fault_in_a_pair_that_came_early_counts_once_after_resuming() {
    let host = Host::default();
    let open = || {
        let mut engine = Engine::new(BINARY);
        (engine.limits.time, engine.limits.depth) = (None, NonZeroU32::new(1));
        let mut settings = Settings::new(vec![engine]);
        (settings.rounds, settings.adjudication.max_moves) = (2, NonZeroU32::new(5));
        Tuning::new(settings, &["Hash=2,1,4".into()], Tuning::DEFAULT_RATE, &host).unwrap()
    };
    let (mut stopped, mut worker) = (open(), Worker::new(&host));
    let [first, mut second] = [0, 1].map(|index| worker.play(stopped.unit(index)).unwrap());
    second.games[0].verdict.culprit = Some(Color::White);
    stopped.record(second.clone()).unwrap();

    let mut resumed = open();
    resumed.resume(&stopped.checkpoint()).unwrap();
    resumed.record(first).unwrap();
    resumed.record(second).unwrap();
    assert_eq!((resumed.games(), resumed.faults()), (4, 1));
}
