//! Any UCI engine as a player.

use std::process::Command;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use tabiya_fairy::{AnyGame, AnyMove, AnyVariant};
use tabiya_search::{Control, Decision, Limits, Line, Progress, Score, Statistics};
use tabiya_uci::client::{Answer, Client, ClientError, Hooks, Stream};
use tabiya_uci::{self as uci, Go, Info, OptionSpec, OptionValue, Reply};

use crate::{Fault, Player};

/// How long an engine may take to start, to get ready, or beyond the time that it was given.
const PATIENCE: Duration = Duration::from_secs(15);
/// How long it may take to answer `stop`.
const GRACE: Duration = Duration::from_secs(3);
/// How often a wait is broken, to pass on reports and to look at the stop signal.
const GLANCE: Duration = Duration::from_millis(20);
/// The same while pondering, whose end is noticed on a running clock.
const PONDER_GLANCE: Duration = Duration::from_millis(4);

/// A UCI engine in a child process, which ends when this is dropped.
#[derive(Debug)]
pub struct Outside {
    client: Client,
    name: String,
    /// The last report on the best line that has not been passed on.
    report: Arc<Mutex<Option<Info>>>,
    /// Once set it stays, since a late answer would be taken for the next position's.
    fault: Option<String>,
}

impl Outside {
    /// Starts an engine, and prepares it for games under the rules of `game`.
    ///
    /// # Errors
    /// If it does not start, does not speak UCI, or does not know the rules. The message reads on
    /// from the engine's name.
    pub fn start(command: Command, game: &AnyGame) -> Result<Self, Fault> {
        let program = command.get_program().to_string_lossy().into_owned();
        let report = Arc::new(Mutex::new(None));
        let (mut hooks, latest) = (Hooks::default(), report.clone());
        hooks.listener = Some(Arc::new(move |stream, line| {
            if stream == Stream::Output
                && let Some(Reply::Info(info)) = Reply::parse(line)
                && telling_score(&info).is_some()
                && info.multi_pv.unwrap_or(1) == 1
            {
                *latest.lock().unwrap_or_else(PoisonError::into_inner) = Some(*info);
            }
        }));
        let mut client = Client::start(command, hooks, PATIENCE)?;
        match game.variant() {
            AnyVariant::Fairy(it) => {
                client.set_variant(it.name(), it.definition(), it.is_built_in(), PATIENCE)?
            }
            variant if variant == AnyVariant::CHESS960 => {
                client.set_option("UCI_Chess960", "true")?
            }
            AnyVariant::Chess(_) => {}
        }
        let name = client.name().map_or(program, Into::into);
        Ok(Outside { client, name, report, fault: None })
    }

    fn ask(
        &mut self,
        game: &AnyGame,
        limits: &Limits<AnyMove>,
        control: &mut Control<'_, AnyMove>,
    ) -> Result<Decision<AnyMove>, Fault> {
        let (fen, moves) = (game.start_fen(), game.uci_moves());
        self.take_report();
        let ponder = control.signals().is_pondering();
        self.client.go(fen.as_deref(), &moves, Go { ponder, ..orders(game, limits) });
        if ponder {
            self.await_ponder_hit(control);
        }
        let allowed = limits.move_time.or(limits.time_left.map(|clock| clock.remaining));
        let answer = self.wait(game, allowed.map(|time| time.saturating_add(PATIENCE)), control)?;

        let best = game.parse_uci(answer.best.as_deref().ok_or("gave no move")?);
        let best = best.map_err(|fault| format!("gave a move that cannot be played: {fault}"))?;
        let (mut line, statistics) = read_report(game, &answer.info, control.elapsed());
        if line.moves.first() != Some(&best) {
            line.moves = vec![best];
        }
        if telling_score(&answer.info).is_some() {
            control.report(&Progress::new(1, &line, statistics));
        }
        Ok(Decision::new(vec![line], statistics))
    }

    /// A pondering engine gives no move until it is told that its guess was right, or to stop.
    fn await_ponder_hit(&mut self, control: &Control<'_, AnyMove>) {
        while !control.signals().is_stopped() {
            if !control.signals().is_pondering() {
                return self.client.ponder_hit();
            }
            std::thread::sleep(PONDER_GLANCE);
        }
    }

    fn wait(
        &mut self,
        game: &AnyGame,
        longest: Option<Duration>,
        control: &mut Control<'_, AnyMove>,
    ) -> Result<Answer, ClientError> {
        let asked = Instant::now();
        while !control.signals().is_stopped() && longest.is_none_or(|time| asked.elapsed() < time) {
            match self.client.answer(asked.elapsed() + GLANCE) {
                Err(ClientError::Timeout { .. }) => {}
                answer => return answer,
            }
            if let Some(info) = self.take_report() {
                let (line, statistics) = read_report(game, &info, control.elapsed());
                control.report(&Progress::new(1, &line, statistics));
            }
        }
        self.client.stop();
        self.client.answer(GRACE)
    }

    fn take_report(&self) -> Option<Info> {
        self.report.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

impl Player<AnyGame> for Outside {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn choose(
        &mut self,
        game: &AnyGame,
        limits: &Limits<AnyMove>,
        mut control: Control<'_, AnyMove>,
    ) -> Decision<AnyMove> {
        if self.fault.is_none() {
            match self.ask(game, limits, &mut control) {
                Ok(decision) => return decision,
                Err(fault) => self.fault = Some(fault.to_string()),
            }
        }
        Decision::new(Vec::new(), Statistics::default())
    }

    fn fault(&self) -> Option<Fault> {
        self.fault.clone().map(Into::into)
    }

    fn new_game(&mut self) {
        if let Err(error) = self.client.new_game(PATIENCE) {
            self.fault.get_or_insert(error.to_string());
        }
    }

    fn options(&self) -> Vec<OptionSpec> {
        self.client.options().to_vec()
    }

    fn set_option(&mut self, name: &str, value: OptionValue) -> Result<(), Fault> {
        let text = match value {
            OptionValue::Check(is_on) => is_on.to_string(),
            OptionValue::Spin(number) => number.to_string(),
            OptionValue::Text(text) => text,
            OptionValue::Button => String::new(),
        };
        Ok(self.client.set_option(name, &text)?)
    }
}

fn orders(game: &AnyGame, limits: &Limits<AnyMove>) -> Go {
    // Some engines take a time of zero to mean that there is no limit.
    let millis = |time: Duration| i64::try_from(time.as_millis()).unwrap_or(i64::MAX).max(1);
    // A player is told only its own clock, but some engines want both.
    let time = limits.time_left.map(|clock| millis(clock.remaining));
    let increment = limits.time_left.map(|clock| clock.increment).filter(|time| !time.is_zero());
    Go {
        search_moves: limits.moves.iter().map(|&mv| game.uci(mv)).collect(),
        white_time: time,
        black_time: time,
        white_increment: increment.map(millis),
        black_increment: increment.map(millis),
        moves_to_go: limits.time_left.and_then(|clock| clock.moves_to_go),
        depth: limits.depth,
        nodes: limits.nodes.or(limits.soft_nodes),
        mate: limits.mate,
        move_time: limits.move_time.map(millis),
        infinite: limits.is_unbounded(),
        ponder: false,
    }
}

/// A report's score, unless it is a bound that leaves open who stands better.
fn telling_score(info: &Info) -> Option<uci::Score> {
    const PAWN: i32 = 100;
    info.score.filter(|&score| match (info.bound, score) {
        (None, _) => true,
        (Some(uci::Bound::Lower), uci::Score::Centipawns(value)) => value >= PAWN,
        (Some(uci::Bound::Upper), uci::Score::Centipawns(value)) => value <= -PAWN,
        (Some(bound), uci::Score::Mate(moves)) => (moves > 0) == (bound == uci::Bound::Lower),
    })
}

/// A report's line, as far as it is legal, and its figures.
fn read_report(game: &AnyGame, info: &Info, elapsed: Duration) -> (Line<AnyMove>, Statistics) {
    let mut ahead = game.clone();
    let moves = info.pv.iter().map_while(|text| {
        let mv = ahead.parse_uci(text).ok()?;
        ahead.play(mv).ok().map(|()| mv)
    });
    let score = telling_score(info).map(|score| match score {
        uci::Score::Centipawns(value) => Score::centipawns(value),
        uci::Score::Mate(moves) => Score::mate_in_moves(moves),
    });
    let mut line = Line::new(moves.collect(), score.unwrap_or_default());
    line.depth = score.and(info.depth).unwrap_or(0);
    let elapsed = info.time.filter(|&time| time > 0).map_or(elapsed, Duration::from_millis);
    (line, Statistics::new(info.nodes.unwrap_or(0), elapsed, info.hash_full.unwrap_or(0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bound_is_a_score_only_if_it_shows_who_stands_better() {
        for (score, is_telling) in [
            ("cp -900", true),
            ("cp -900 upperbound", true),
            ("mate 3 lowerbound", true),
            ("cp -900 lowerbound", false),
            ("cp 0 upperbound", false),
            ("mate -3 lowerbound", false),
        ] {
            let Some(Reply::Info(info)) = Reply::parse(&format!("info score {score}")) else {
                panic!()
            };
            assert_eq!(telling_score(&info).is_some(), is_telling, "{score}");
        }
    }
}
