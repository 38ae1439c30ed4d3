// The example needs the server.
#![cfg_attr(feature = "server", doc = include_str!("../README.md"))]
//!
//! | Feature | Adds |
//! |---|---|
//! | `server`, a default | `serve`, which offers any player over UCI |
//! | `threads` | `live::Referee`, whose engines think in the background, and `review::Panel`, which reviews on many cores |
//! | `outside` | `Outside`: any UCI engine as a player, in a child process |
//! | `tune` | The search's parameters as options |

#![forbid(unsafe_code)]

#[cfg(any(feature = "server", feature = "threads"))]
mod background;
mod engines;
mod evaluation;
pub mod live;
#[cfg(feature = "outside")]
mod outside;
mod player;
pub mod review;
mod rules;
#[cfg(feature = "server")]
mod server;
pub mod tabletop;

#[cfg(any(feature = "server", feature = "threads"))]
pub use background::Background;
pub use engines::{BuiltInEngine, Fairy, Tabiya, checked_rating};
pub use evaluation::after_move as eval_after_move;
#[cfg(feature = "outside")]
pub use outside::Outside;
pub use player::Player;
pub use rules::{Fault, Rules};
#[cfg(feature = "server")]
pub use server::serve;
#[doc(no_inline)]
pub use tabiya_fairy::{AnyGame, AnyMove, AnyVariant};
#[doc(no_inline)]
pub use tabiya_search::{Control, Decision, Limits};
