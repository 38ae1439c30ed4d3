//! The messages between the page and a handler. `ui/protocol.d.ts` is made from these types.

/// Declares types that travel as JSON.
macro_rules! wire {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}

mod board;
mod coach;
#[cfg(test)]
mod declarations;
mod engine;
mod library;
mod record;
mod review;
mod table;
mod workshop;

use std::fmt::Display;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use self::{
    board::*, coach::*, engine::*, library::*, record::*, review::*, table::*, workshop::*,
};

/// Lists each request with its answer.
macro_rules! protocol {
    ($($name:ident($request:ty) -> $answer:ty,)*) => {
        #[derive(Debug, Deserialize)]
        #[serde(tag = "type", content = "request", rename_all = "camelCase")]
        pub enum Request {
            $($name($request),)*
        }

        #[derive(Debug, Serialize)]
        #[serde(untagged)]
        pub enum Answer {
            $($name(Box<$answer>),)*
        }

        #[cfg(test)]
        fn declare(declarations: &mut declarations::Declarations) {
            $(declarations.add::<$request, $answer>(stringify!($name));)*
        }
    };
}

protocol! {
    Hello(()) -> Welcome,
    Stop(()) -> (),
    Look(Place) -> Scene,
    Replay(Place) -> Vec<Step>,
    Understand(TypedMove) -> Choice,
    Decode(String) -> String,
    List(String) -> Listing,
    Read(PgnText) -> GameRecord,
    Write(GameRecord) -> String,
    Begin(Challenge) -> GameState,
    Act(Turn) -> GameState,
    Think(Prompt) -> Thought,
    Suggest(Vec<String>) -> Option<u16>,
    Predict(PredictQuery) -> Vec<LikelyMove>,
    Search(Query) -> Analysis,
    Explain(Place) -> Explanation,
    Examine(Examination) -> String,
    Judge(Findings) -> Report,
    Doubts(Findings) -> Vec<Doubt>,
    Solve(Place) -> Vec<String>,
    Attempt(Attempt) -> Ruling,
    Define(Draft) -> Design,
    Proofread(String) -> Vec<FaultyVariant>,
    Sketch(Sketch) -> Sketched,
    Sample(SelfPlay) -> PlayedGame,
    Tally(Vec<PlayedGame>) -> Option<Fairness>,
    Changes(()) -> f64,
    Find(Search) -> Found,
    Explore(Search) -> Explored,
    Export(Search) -> String,
    Original(String) -> Original,
    Items(LatestItems) -> Vec<Item>,
    Item(String) -> Option<Item>,
    Save(Edit) -> Saved,
    Collections(()) -> Vec<Collection>,
    Collect(Addition) -> (),
    Rename(Renaming) -> (),
    Delete(Removal) -> u32,
    Restore(u32) -> (),
    Trash(()) -> Vec<Deleted>,
    Purge(()) -> (),
    Sources(Fetch) -> Sources,
    Coach(Pupil) -> Coaching,
    Assess(Assessment) -> (),
    Grade(Grading) -> f64,
    Drill(Drill) -> (),
}

/// A request from the page, with the number that its replies repeat.
#[derive(Debug)]
pub struct Message {
    pub(crate) id: u32,
    pub(crate) request: Request,
}

impl Message {
    /// The size of the largest message, in bytes.
    pub const MAX_BYTES: usize = 16 << 20;

    /// Reads a message.
    ///
    /// # Errors
    /// If it is none, with the reply that says why.
    pub fn parse(text: &str) -> Result<Message, String> {
        let malformed = |id, error| refusal(id, format_args!("the message is malformed: {error}"));
        let value: Value = serde_json::from_str(text).map_err(|error| malformed(0, error))?;
        let id = u32::deserialize(&value["id"]).map_err(|error| malformed(0, error))?;
        Ok(Message { id, request: Request::deserialize(value).map_err(|it| malformed(id, it))? })
    }
}

/// The last reply to a request that succeeded.
pub fn success(id: u32, answer: &Answer) -> String {
    json!({"id": id, "answer": answer}).to_string()
}

/// The last reply to a request that failed.
pub fn refusal(id: u32, reason: impl Display) -> String {
    json!({"id": id, "error": reason.to_string()}).to_string()
}

/// A reply from a search that goes on.
pub fn progress(id: u32, analysis: &Analysis) -> String {
    json!({"id": id, "progress": analysis}).to_string()
}

wire! {
    /// What a back end offers.
    pub struct Welcome {
        pub version: String,
        /// How many searches are worth running at once.
        pub threads: usize,
        /// The weakest and the strongest level.
        pub levels: (u32, u32),
        /// The built-in variants other than chess.
        pub variants: Vec<String>,
        /// The definitions that the server was started with.
        pub definitions: Option<String>,
        /// The variant that it was asked to start in.
        pub variant: Option<String>,
        /// False for a visitor without the key, and where the browser forbids storage.
        pub has_library: bool,
    }
}
