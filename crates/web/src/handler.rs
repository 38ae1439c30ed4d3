//! Answering the page.

use std::fmt;

use tabiya_engine::Level;
use tabiya_fairy::Catalog;
use tabiya_library::Library;
use tabiya_play::Fault;
use tabiya_play::live::next_level;
use tabiya_search::{Clock, Control, Signals};

use crate::Rulebook;
use crate::answers::{
    coach, engine, fairness, file, library, record, review, scene, table, workshop,
};
use crate::engine::LazyEngine;
use crate::protocol::{self, Analysis, Answer, Message, Request, Welcome};

/// The levels are calibrated with a table of this size, in megabytes.
const PLAYER_HASH: usize = 16;
const ANALYST_HASH: usize = if cfg!(target_family = "wasm") { 32 } else { 128 };

/// What a back end was started with.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Host {
    /// The threads of one search; 0 means 1.
    pub threads: usize,
    /// Variants to offer beside the built-in ones, in the `variants.ini` format.
    pub definitions: Option<String>,
    /// The variant of the first game.
    pub variant: Option<String>,
}

/// The clock, the stop signal and the threads of one request, and where its progress goes.
pub struct Surroundings<'a> {
    pub(crate) clock: &'a dyn Clock,
    pub(crate) signals: Option<&'a Signals>,
    pub(crate) threads: usize,
    pub(crate) send: Option<&'a dyn Fn(String)>,
}

impl<'a> Surroundings<'a> {
    /// One thread, which nobody stops or listens to.
    pub fn new(clock: &'a dyn Clock) -> Self {
        Surroundings { clock, signals: None, threads: 1, send: None }
    }

    /// Has `send` called with each reply before the last.
    #[must_use]
    pub fn with_progress(self, send: &'a dyn Fn(String)) -> Self {
        Surroundings { send: Some(send), ..self }
    }

    pub(crate) fn control<M>(&self) -> Control<'a, M> {
        let control = Control::new(self.clock);
        match self.signals {
            Some(signals) => control.with_signals(signals),
            None => control,
        }
    }
}

impl fmt::Debug for Surroundings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Surroundings").field("threads", &self.threads).finish_non_exhaustive()
    }
}

/// Answers the page's requests, one at a time. It keeps only what makes later answers quicker.
#[derive(Debug)]
pub struct Handler {
    host: Host,
    rulebook: Rulebook,
    /// Apart from the analyst, so that a hint does not make the opponent stronger.
    player: LazyEngine,
    analyst: LazyEngine,
    /// Or why there is none.
    library: Result<Library, String>,
}

impl Default for Handler {
    fn default() -> Handler {
        Handler::new(Host::default())
    }
}

impl Handler {
    /// A handler that takes no memory for searching until it is asked to search.
    pub fn new(host: Host) -> Handler {
        let (player, analyst) = (LazyEngine::new(PLAYER_HASH), LazyEngine::new(ANALYST_HASH));
        let library = Err("the library opens only from the link that `tabiya web` prints".into());
        Handler { host, rulebook: Rulebook::default(), player, analyst, library }
    }

    /// Lets it answer about a library, or say why that could not be opened.
    pub fn set_library(&mut self, library: tabiya_library::Result<Library>) {
        self.library = library.map_err(|error| error.to_string());
    }

    /// Its library, if it has one.
    pub fn library_mut(&mut self) -> Option<&mut Library> {
        self.library.as_mut().ok()
    }

    /// The last reply to a message, as JSON. It has an `answer` or an `error`.
    pub fn reply(&mut self, message: Message, surroundings: Surroundings<'_>) -> String {
        let Message { id, request } = message;
        let report = |analysis: &Analysis| {
            surroundings.send.inspect(|send| send(protocol::progress(id, analysis)));
        };
        match self.answer(request, &surroundings, &report) {
            Ok(answer) => protocol::success(id, &answer),
            Err(fault) => protocol::refusal(id, fault),
        }
    }

    fn answer(
        &mut self,
        request: Request,
        surroundings: &Surroundings<'_>,
        report: &dyn Fn(&Analysis),
    ) -> Result<Answer, Fault> {
        let (rulebook, games) = (&mut self.rulebook, self.library.as_mut().map_err(|it| &**it));
        Ok(match request {
            Request::Hello(()) => Answer::Hello(self.welcome().into()),
            Request::Stop(()) => Answer::Stop(().into()),
            Request::Look(place) => Answer::Look(scene::look(rulebook, &place)?.into()),
            Request::Replay(place) => Answer::Replay(scene::replay(rulebook, &place)?.into()),
            Request::Understand(it) => Answer::Understand(scene::understand(rulebook, &it)?.into()),
            Request::Decode(bytes) => Answer::Decode(file::decode(&bytes)?.into()),
            Request::List(text) => Answer::List(record::list(&text)?.into()),
            Request::Read(text) => Answer::Read(record::read(text)?.into()),
            Request::Write(game) => Answer::Write(record::write(rulebook, &game)?.into()),
            Request::Begin(terms) => Answer::Begin(table::begin(rulebook, &terms)?.into()),
            Request::Act(turn) => Answer::Act(table::act(rulebook, &turn)?.into()),
            Request::Think(prompt) => Answer::Think(
                table::think(rulebook, &mut self.player, &prompt, surroundings)?.into(),
            ),
            Request::Suggest(games) => Answer::Suggest(next_level(games).into()),
            Request::Predict(it) => {
                Answer::Predict(engine::predict(&rulebook.game_at(&it.place)?.0, it.rating)?.into())
            }
            Request::Search(query) => {
                let engine =
                    if query.level.is_some() { &mut self.player } else { &mut self.analyst };
                let game = rulebook.game_at(&query.place)?.0;
                Answer::Search(engine::search(&game, engine, &query, surroundings, report)?.into())
            }
            Request::Explain(place) => {
                Answer::Explain(engine::explain(&rulebook.game_at(&place)?.0).into())
            }
            Request::Examine(unit) => Answer::Examine(review::examine(&unit)?.into()),
            Request::Judge(findings) => Answer::Judge(review::judge(&findings)?.into()),
            Request::Doubts(findings) => Answer::Doubts(review::doubts(&findings)?.into()),
            Request::Solve(place) => Answer::Solve(review::solve(rulebook, &place)?.into()),
            Request::Attempt(it) => Answer::Attempt(review::attempt(rulebook, &it)?.into()),
            Request::Define(draft) => Answer::Define(workshop::define(&draft).into()),
            Request::Proofread(text) => {
                Answer::Proofread(workshop::proofread(&text, surroundings).into())
            }
            Request::Sketch(it) => Answer::Sketch(workshop::sketch(&it)?.into()),
            Request::Sample(it) => {
                Answer::Sample(fairness::play(rulebook, &it, surroundings)?.into())
            }
            Request::Tally(games) => Answer::Tally(fairness::tally(&games).into()),
            Request::Changes(()) => Answer::Changes((games?.changes()? as f64).into()),
            Request::Find(it) => Answer::Find(library::find(games?, rulebook, &it)?.into()),
            Request::Explore(it) => {
                Answer::Explore(library::explore(games?, rulebook, &it)?.into())
            }
            Request::Export(it) => Answer::Export(library::export(games?, rulebook, &it)?.into()),
            Request::Original(id) => Answer::Original(library::original(games?, &id)?.into()),
            Request::Items(it) => {
                Answer::Items(games?.items(it.kind, it.limit.unwrap_or(usize::MAX))?.into())
            }
            Request::Item(id) => Answer::Item(games?.item(&id)?.into()),
            Request::Save(edit) => Answer::Save(library::save(games?, edit)?.into()),
            Request::Collections(()) => Answer::Collections(games?.collections()?.into()),
            Request::Collect(it) => Answer::Collect(library::collect(games?, &it)?.into()),
            Request::Rename(it) => Answer::Rename(games?.rename(&it.from, &it.to)?.into()),
            Request::Delete(it) => Answer::Delete(library::delete(games?, &it)?.into()),
            Request::Restore(number) => Answer::Restore(games?.restore(number)?.into()),
            Request::Trash(()) => Answer::Trash(games?.trash()?.into()),
            Request::Purge(()) => Answer::Purge(games?.purge()?.into()),
            Request::Sources(it) => Answer::Sources(library::sources(games?, &it)?.into()),
            Request::Coach(pupil) => Answer::Coach(coach::coach(games?, &pupil)?.into()),
            Request::Assess(it) => Answer::Assess(coach::assess(games?, &it)?.into()),
            Request::Grade(it) => Answer::Grade(games?.grade(&it.card, it.grade, it.now)?.into()),
            Request::Drill(it) => Answer::Drill(coach::drill(games?, &it)?.into()),
        })
    }

    fn welcome(&self) -> Welcome {
        let built_in = Catalog::built_in();
        Welcome {
            version: env!("CARGO_PKG_VERSION").into(),
            threads: self.host.threads.max(1),
            levels: Level::RATINGS.into_inner(),
            variants: built_in.names().filter(|&name| name != "chess").map(Into::into).collect(),
            definitions: self.host.definitions.clone(),
            variant: self.host.variant.clone(),
            has_library: self.library.is_ok(),
        }
    }
}
