//! What Rust programs see, and the JavaScript classes are built on. Each name here is a promise, so
//! these types are thin wrappers behind which the engine changes freely.

mod bot;
mod event;
mod fumen;
mod game;
mod options;
mod piece;
mod placement;
mod replay;
mod rules;
mod solver;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

pub use crate::formats::fumen::FumenError;
pub use bot::{UnknownRules, suggest};
pub use event::{Event, Lock};
pub use fumen::{Fumen, Page};
pub use game::{Cell, Game, Key, PlaceError};
pub use options::{Mode, OptionError, Options};
pub use piece::Piece;
pub use placement::{Orientation, Placement, Spin};
pub use replay::{Replay, ReplayError};
pub use rules::{Rules, RulesError};
pub use solver::{Chance, Solution, SolveError, Solver};
