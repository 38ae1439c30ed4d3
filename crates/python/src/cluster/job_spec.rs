//! What a worker is told when it joins, and the checks that it must pass.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};
use tabiya_arena::{Engine, EngineFingerprint, Host, Rules};
use tabiya_chess::PackedPosition;
use tabiya_engine::{self as engine, Network, Statistics, bench};
use tabiya_train::data::{Challenger, SelfPlay};

/// The version of all that passes between a coordinator and its workers.
const FORMAT: u32 = 2;
/// Deep enough for the bench's node count to tell one search or network from another.
const SIGNATURE_DEPTH: u32 = 7;

#[derive(Debug, Serialize, Deserialize)]
pub struct JobSpec {
    format: u32,
    /// Two builds of one version may still play differently.
    signature: u64,
    pub work: Work,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Work {
    Match {
        rules: Rules,
        /// Each with what it is on the coordinator's machine.
        engines: Vec<(Engine, EngineFingerprint)>,
    },
    SelfPlay {
        nodes: u64,
        /// The network's file, or none for the hand-written evaluation.
        network: Option<Vec<u8>>,
        /// In a loop's match, the candidate's file and nodes.
        challenger: Option<(Vec<u8>, u64)>,
        /// For playouts, the packed positions that they branch off from.
        starts: Vec<[u8; 32]>,
    },
}

/// The work of `tabiya bench` to some depth.
pub fn bench(depth: u32) -> anyhow::Result<Statistics> {
    let mut engine = engine::Engine::new(engine::Engine::DEFAULT_HASH)?;
    Ok(bench::run(&mut engine, depth, Instant::now))
}

impl JobSpec {
    pub fn new(work: Work) -> anyhow::Result<JobSpec> {
        Ok(JobSpec { format: FORMAT, signature: bench(SIGNATURE_DEPTH)?.nodes, work })
    }

    pub fn read(bytes: &[u8]) -> anyhow::Result<JobSpec> {
        let spec = serde_json::from_slice::<JobSpec>(bytes).ok();
        spec.filter(|it| it.format == FORMAT).context("its Tabiya cannot read the coordinator's")
    }

    /// Refuses a machine that would play other games than the coordinator's. Gives lesser doubts.
    pub fn examine(&self, host: &Host) -> anyhow::Result<Vec<String>> {
        let (own, theirs) = (bench(SIGNATURE_DEPTH)?.nodes, self.signature);
        ensure!(
            own == theirs,
            "its Tabiya is another build: a short bench takes {own} nodes, not {theirs}"
        );
        let Work::Match { rules, engines } = &self.work else { return Ok(Vec::new()) };
        let mut doubts = Vec::new();
        for (engine, expected) in engines {
            let (found, name) = (EngineFingerprint::of(engine, rules, host)?, &engine.name);
            if let Some(difference) = found.difference(expected) {
                bail!("engine {name:?} {difference}");
            }
            if found.binaries != expected.binaries {
                doubts.push(format!("engine {name:?} is not the coordinator's binary"));
            }
        }
        Ok(doubts)
    }
}

impl Work {
    /// The cores that one unit keeps busy.
    pub fn cores(&self) -> usize {
        let Work::Match { engines, .. } = self else { return 1 };
        let threads = engines.iter().map(|(engine, _)| engine.threads()).max().unwrap_or(1);
        threads.saturating_mul(1 + usize::from(engines.iter().any(|(engine, _)| engine.ponder)))
    }

    pub fn is_timed(&self) -> bool {
        let Work::Match { engines, .. } = self else { return false };
        engines.iter().any(|(engine, _)| engine.limits.time.is_some())
    }

    pub fn of(self_play: &SelfPlay) -> Work {
        Work::SelfPlay {
            nodes: self_play.nodes,
            network: self_play.network.as_ref().map(|network| network.to_bytes()),
            challenger: self_play
                .challenger
                .as_ref()
                .map(|challenger| (challenger.network.to_bytes(), challenger.nodes)),
            starts: self_play.starts.positions().map(|position| position.pack().0).collect(),
        }
    }

    /// How to play, if this is self-play.
    pub fn self_play(&self) -> anyhow::Result<Option<SelfPlay>> {
        let Work::SelfPlay { nodes, network, challenger, starts } = self else { return Ok(None) };
        let read = |bytes: &[u8]| Network::from_bytes(bytes).map(Arc::new);
        let mut self_play = SelfPlay::default();
        (self_play.nodes, self_play.network) = (*nodes, network.as_deref().map(read).transpose()?);
        if let Some((network, nodes)) = challenger {
            self_play.challenger = Some(Challenger { network: read(network)?, nodes: *nodes });
        }
        let starts = starts.iter().map(|&bytes| PackedPosition(bytes).unpack());
        Arc::make_mut(&mut self_play.starts).extend(starts.collect::<Result<Vec<_>, _>>()?);
        Ok(Some(self_play))
    }
}
