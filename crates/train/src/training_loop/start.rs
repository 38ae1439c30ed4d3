//! Opening a loop's folder: beginning in a new one, or picking up where the last run ended.

use std::path::Path;
use std::time::{Duration, Instant};

use tabiya_nnue::Network;

use super::folder::{Folder, Name};
use super::ledger::{FORMAT, Ledger, Phase};
use super::{Error, Event, Host, Loop, Outcome, Settings, Start, imports, schedule};
use crate::nnue::Weights;

impl<H: Host> Loop<H> {
    /// Opens a folder. A new one begins with `start`, or else with the shipped network.
    ///
    /// # Errors
    /// If the settings are faulty, a file cannot be used, another loop has the folder, or it began
    /// with another network than `start`.
    pub fn open(
        path: &Path,
        start: Option<Start>,
        settings: Settings,
        host: H,
    ) -> Result<Loop<H>, Error> {
        let opened = Instant::now();
        let first = start.clone().unwrap_or_else(|| Start::Network(Network::shipped()));
        let fingerprint = match &first {
            Start::Random => None,
            Start::Network(network) => Some(network.fingerprint()),
        };
        let is_shipped = fingerprint == Some(Network::shipped().fingerprint());
        // A busy folder is refused at once, and a new one made only if all else is in order.
        let known = Folder::has_loop(path).then(|| Folder::claim(path)).transpose()?;
        let first_shape = match &first {
            Start::Network(network) if known.is_none() => Some(network.shape()),
            _ => None,
        };
        schedule::check(&settings, first_shape)?;
        let imports = settings.data.iter().map(|path| imports::check(path, &host));
        let imports = imports.collect::<Result<_, _>>()?;
        let folder = known.map_or_else(|| Folder::claim(path), Ok)?;
        let mut ledger = match folder.has(Name::Ledger) {
            true => folder.read(Name::Ledger, read_ledger)?,
            false => {
                Ledger { began_as_shipped: is_shipped, ..Ledger::new(settings.seed, fingerprint) }
            }
        };
        let is_other = fingerprint != ledger.start && !(is_shipped && ledger.began_as_shipped);
        if start.is_some() && is_other {
            return Err(Error::OtherStart(path.into()));
        }
        imports::note(&mut ledger, imports);
        ledger.disk = settings.disk.unwrap_or(ledger.disk);
        let best = find_best(&folder, &ledger, &settings, &first)?;
        schedule::check(&settings, Some(best.shape()))?;

        let mut opened = Loop {
            owes_training: ledger.phase == Phase::Training,
            host,
            settings,
            folder,
            ledger,
            best: best.into(),
            writer: None,
            gate: None,
            opened,
            saved: opened,
            generation_began: Instant::now(),
            last_training: Duration::ZERO,
        };
        opened.save()?;
        opened.repair()?;
        opened.settle()?;
        Ok(opened)
    }

    /// Makes again whatever is missing.
    fn repair(&mut self) -> Result<(), Error> {
        if self.folder.read(Name::Best, Network::from_bytes).is_err() {
            if self.folder.has(Name::Best) || !self.ledger.generations.is_empty() {
                self.host.tell(Event::Restored(&self.best_file()));
            }
            if self.ledger.generations.is_empty() {
                self.folder.write(Name::Network(0), &self.best.to_bytes())?;
            }
            self.folder.write(Name::Best, &self.best.to_bytes())?;
        }
        // Results against one network say nothing of another that someone has put in its place.
        if let Phase::Testing { opponent, .. } = self.ledger.phase
            && (opponent != self.best.fingerprint() || self.candidate().is_err())
        {
            self.folder.remove(self.ledger.games_file())?;
            self.ledger.current.test_positions = 0;
            self.enter(Phase::Training)?;
        }
        Ok(())
    }
}

fn read_ledger(bytes: &[u8]) -> Result<Ledger, String> {
    let damaged = |fault| {
        format!(
            "it is damaged, or not a loop's ({fault}); start a new folder from its best.nnue and its games"
        )
    };
    let json: serde_json::Value = serde_json::from_slice(bytes).map_err(damaged)?;
    match json["format"].as_u64().filter(|&format| format > FORMAT.into()) {
        Some(format) => Err(format!("it has format {format}; this release reads format {FORMAT}")),
        None => serde_json::from_value(json).map_err(damaged),
    }
}

/// `best.nnue` or, if that is lost, its nearest copy.
fn find_best(
    folder: &Folder,
    ledger: &Ledger,
    settings: &Settings,
    first: &Start,
) -> Result<Network, Error> {
    folder.read(Name::Best, Network::from_bytes).or_else(|error| {
        if let Some(last) = ledger.generations.iter().rfind(|it| it.outcome == Outcome::Promoted) {
            let weights = folder.read(Name::BestWeights, Weights::from_bytes);
            let copy = |_| folder.read(Name::Network(last.number), Network::from_bytes);
            return weights.map(|it| it.quantise()).or_else(copy).map_err(|_| error);
        }
        folder.read(Name::Network(0), Network::from_bytes).or_else(|_| {
            match (ledger.start, first) {
                (None, _) => {
                    Ok(Weights::random(schedule::first_shape(settings)?, ledger.seed.into())
                        .quantise())
                }
                (Some(start), Start::Network(it)) if it.fingerprint() == start => {
                    Ok(Network::clone(it))
                }
                _ => Err(error),
            }
        })
    })
}
