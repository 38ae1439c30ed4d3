//! Game review: a judgement for every move, a reason for every error, and each side's accuracy.
//!
//! The work is in two steps. An [`Examiner`] searches one position and gives a [`Finding`], which
//! depends on nothing but the game and the node count, and can be sent between workers. A
//! [`Review`] is then made from all the findings, in a moment. In between, a subject's
//! [`doubts`](Subject::doubts) say which positions deserve a longer search. Nothing here starts a
//! thread or reads a clock; the feature `threads` adds a `Panel`, which does it all on many cores.
//!
//! ```
//! use tabiya_chess::pgn::Tree;
//! use tabiya_play::review::{Examiner, Judgement, Review, Subject};
//!
//! let tree: Tree = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0".parse()?;
//! let subject = Subject::new(tree)?;
//! let mut examiner = Examiner::new(5_000)?;
//! let findings: Vec<_> = subject.plies().map(|ply| examiner.examine(&subject, ply)).collect();
//!
//! let review = Review::new(subject, &findings)?;
//! assert_eq!(review.moves[5].judgement, Judgement::Blunder);
//! assert_eq!(review.moves[5].reason.as_deref(), Some("allows mate in 1 with Qxf7#"));
//! # Ok::<(), tabiya_play::Fault>(())
//! ```

pub mod chances;
mod comparison;
mod examiner;
mod export;
mod finding;
mod judgement;
mod likelihood;
mod material;
mod motif;
#[cfg(feature = "threads")]
mod panel;
mod puzzle;
mod reasons;
mod report;
mod subject;
mod tactics;
mod threats;
mod variation;

pub use comparison::Task;
pub use examiner::Examiner;
pub use finding::Finding;
pub use judgement::{Judgement, Praise};
pub use likelihood::Likelihood;
pub use motif::Motif;
#[cfg(feature = "threads")]
pub use panel::Panel;
pub use puzzle::Attempt;
pub use reasons::Explanation;
pub use report::{Review, ReviewedMove};
pub use subject::{Subject, sides_of};
