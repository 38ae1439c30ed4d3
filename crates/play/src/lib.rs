//! Players behind one trait, [games in progress](live), [game review](review), and a server
//! that offers any player to GUIs over UCI.
//!
//! ```
//! use tabiya_chess::{Game, Move};
//! use tabiya_play::{Control, Decision, Limits, Player};
//!
//! struct Glutton;
//!
//! impl Player for Glutton {
//!     fn name(&self) -> String {
//!         "Glutton".into()
//!     }
//!
//!     fn choose(&mut self, game: &Game, _: &Limits<Move>, _: Control<'_, Move>) -> Decision<Move> {
//!         let position = game.position();
//!         let moves = position.legal_moves();
//!         moves.into_iter().max_by_key(|&mv| position.captured(mv)).expect("there is a move").into()
//!     }
//! }
//!
//! # #[cfg(feature = "server")] {
//! let commands = "position startpos moves e2e4 d7d5\ngo depth 1\n";
//! let mut replies = Vec::new();
//! tabiya_play::serve(Glutton, commands.as_bytes(), &mut replies)?;
//! assert_eq!(replies, b"bestmove e4d5\n");
//! # }
//! # Ok::<(), std::io::Error>(())
//! ```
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
