//! A genetic algorithm that evolves small networks for the `neural` player, from random weights.
//!
//! Every individual plays the same games, against the random player and earlier champions. The
//! fittest quarter become parents, and the very best play off for the title and live on unchanged.
//! The games run on rayon's current pool, and the result is the same on any number of threads.

mod genome;
mod trial;

use std::sync::Arc;

use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;
use serde::{Deserialize, Serialize};
use tabiya_arena::chart::Chart;
use tabiya_nnue::Network;

use crate::checkpoint::{self, CheckpointError};
use genome::Genome;
use trial::{Fixture, judge};

const MARK: &checkpoint::Mark = b"TbE\x01";
const ELITE: usize = 4;
/// The play-off has so many times the games of the first round.
const PLAY_OFF_LENGTH: usize = 2;
/// When there are more earlier champions than this, the oldest but the first are thinned out.
const MOST_ANCESTORS: usize = 24;
/// Pairs of games against each yardstick, which only report progress.
const YARDSTICK_PAIRS: usize = 50;

/// How to evolve.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// Individuals in a generation: from 8 to 10,000.
    pub population: usize,
    /// Games that each plays in a generation, rounded up to pairs: from 1 to 10,000.
    pub games: usize,
    /// The usual change of each gene in a child, from 0 to 1. Random genes differ by about 1.
    pub mutation: f32,
    /// Decides everything else.
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { population: 48, games: 64, mutation: 0.25, seed: 1 }
    }
}

/// Settings out of their range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the population must be from 8 to 10000, the games from 1 to 10000, and the mutation from 0 to 1"
)]
#[non_exhaustive]
pub struct SettingsError;

/// How one generation did.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Progress {
    /// The population's mean fitness. Its opponents improve too, so this need not rise.
    pub mean_fitness: f32,
    /// The champion's score against the random player, from 0 to 1, in 100 games.
    pub against_random: f32,
    /// The same against the first generation's champion.
    pub against_first: f32,
}

/// A population, generation after generation.
#[derive(Debug)]
pub struct Evolution {
    settings: Settings,
    /// The last champion comes first.
    population: Vec<Genome>,
    /// Earlier champions, from the first generation's on.
    ancestors: Vec<Genome>,
    history: Vec<Progress>,
}

#[derive(Serialize, Deserialize)]
struct Description {
    settings: Settings,
    history: Vec<Progress>,
}

impl Evolution {
    /// A population with random genes.
    ///
    /// # Errors
    /// If a setting is out of its range.
    pub fn new(settings: Settings) -> Result<Evolution, SettingsError> {
        let Settings { population, games, mutation, seed } = settings;
        if !((8..=10_000).contains(&population)
            && (1..=10_000).contains(&games)
            && (0.0..=1.0).contains(&mutation))
        {
            return Err(SettingsError);
        }
        let mut random = Pcg64::seed_from_u64(seed);
        let population = (0..population).map(|_| Genome::random(&mut random)).collect();
        Ok(Evolution { settings, population, ancestors: Vec::new(), history: Vec::new() })
    }

    /// The last generation's champion. Before the first, it is an untrained network.
    pub fn champion(&self) -> Network {
        self.population[0].network()
    }

    /// The first generation's champion, once there is one.
    pub fn first_champion(&self) -> Option<Network> {
        self.ancestors.first().map(Genome::network)
    }

    /// How each generation did.
    pub fn history(&self) -> &[Progress] {
        &self.history
    }

    /// Judges the population, and breeds the next.
    pub fn run_generation(&mut self) -> Progress {
        let number = self.history.len() as u64 + 1;
        let random = &mut Pcg64::seed_from_u64(self.settings.seed ^ number << 32);
        let (pairs, size) = (self.settings.games.div_ceil(2), self.population.len());
        let ancestors = networks(&self.ancestors);

        let mean_fitness = rank(&mut self.population, &fixtures(&ancestors, pairs, random));
        let play_off = fixtures(&ancestors, PLAY_OFF_LENGTH * pairs, random);
        rank(&mut self.population[..2 * ELITE], &play_off);
        self.remember_champion();

        let parents = self.population[..(size / 4).max(ELITE)].to_vec();
        for individual in &mut self.population[ELITE..] {
            let couple = parents.choose_multiple_array(random).expect("there are several parents");
            let [mother, father]: [Genome; 2] = couple;
            *individual = Genome::child([&mother, &father], self.settings.mutation, random);
        }

        let [against_random, against_first] =
            [None, self.first_champion().map(Arc::new)].map(|opponent| {
                let fixture = |_| Fixture::new(opponent.clone(), random.random());
                let fixtures: Vec<_> = (0..YARDSTICK_PAIRS).map(fixture).collect();
                judge(&networks(&self.population[..1]), &fixtures)[0].score
            });
        let progress = Progress { mean_fitness, against_random, against_first };
        self.history.push(progress);
        progress
    }

    fn remember_champion(&mut self) {
        self.ancestors.push(self.population[0].clone());
        if self.ancestors.len() > MOST_ANCESTORS {
            // Each older place is freed half as often as the next, so every era stays represented.
            let age = 1 + (self.history.len() as u64).trailing_zeros() as usize * 3;
            self.ancestors.remove(MOST_ANCESTORS.saturating_sub(age).max(1));
        }
    }

    /// An SVG chart of the generations.
    pub fn chart(&self) -> String {
        let line = |value: fn(&Progress) -> f32| {
            (1..).zip(&self.history).map(|(number, it)| (number.into(), value(it).into())).collect()
        };
        let lines = vec![
            ("Champion against random", line(|it| it.against_random)),
            ("Champion against the first", line(|it| it.against_first)),
            ("Mean fitness", line(|it| it.mean_fitness)),
        ];
        Chart::new("Evolution", ["Generation", "Score"], lines).svg()
    }

    /// The run as it stands, for [`resume`](Evolution::resume).
    pub fn checkpoint(&self) -> Vec<u8> {
        let description = Description { settings: self.settings, history: self.history.clone() };
        let genomes = self.population.iter().chain(&self.ancestors);
        checkpoint::encode(
            MARK,
            &description,
            &genomes.map(|genome| &genome.0[..]).collect::<Vec<_>>(),
        )
    }

    /// Goes on from a checkpoint, exactly as an unbroken run would.
    ///
    /// # Errors
    /// If the checkpoint is damaged, or was made with other settings.
    pub fn resume(settings: Settings, checkpoint: &[u8]) -> Result<Evolution, CheckpointError> {
        let (Description { settings: saved, history }, genes) =
            checkpoint::decode(MARK, checkpoint)?;
        if saved != settings {
            return Err(CheckpointError::Changed("settings"));
        }
        let mut genomes = genes.chunks_exact(Genome::GENES).map(|genes| Genome(genes.into()));
        let mut this = Evolution::new(settings).map_err(|_| CheckpointError::Damaged)?;
        for individual in &mut this.population {
            *individual = genomes.next().ok_or(CheckpointError::Damaged)?;
        }
        Ok(Evolution { ancestors: genomes.collect(), history, ..this })
    }
}

fn networks(genomes: &[Genome]) -> Vec<Arc<Network>> {
    genomes.iter().map(|genome| Arc::new(genome.network())).collect()
}

/// One fixture in four is against the random player, and one against the first champion: beating
/// only its recent kin would let a population forget how to beat the simplest play.
fn fixtures(ancestors: &[Arc<Network>], count: usize, random: &mut Pcg64) -> Vec<Fixture> {
    let fixture = |number: usize| {
        let opponent = match number % 4 {
            0 => None,
            1 => ancestors.first(),
            _ => ancestors.choose(random),
        };
        Fixture::new(opponent.cloned(), random.random())
    };
    (0..count).map(fixture).collect()
}

/// Puts the fittest first, and gives the mean fitness.
fn rank(genomes: &mut [Genome], fixtures: &[Fixture]) -> f32 {
    let fitnesses = judge(&networks(genomes), fixtures).into_iter().map(|showing| showing.fitness);
    let mut ranked: Vec<(f32, Genome)> = fitnesses.zip(genomes.iter().cloned()).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mean = ranked.iter().map(|(fitness, _)| fitness).sum::<f32>() / ranked.len() as f32;
    genomes.iter_mut().zip(ranked).for_each(|(place, (_, genome))| *place = genome);
    mean
}
