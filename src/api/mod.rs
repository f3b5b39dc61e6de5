//! What JavaScript sees: the classes, and the functions of `fourfall/search`, which are in the bot's
//! module. Arguments arrive unchecked and are read here, so that a wrong type is an `Error` and not a
//! silent conversion.

#[cfg(feature = "api")]
mod events;
#[cfg(feature = "api")]
mod game;
#[cfg(feature = "api")]
mod options;
mod placements;
#[cfg(feature = "worker")]
mod search;
#[cfg(feature = "api")]
mod tiles;
mod values;

#[cfg(feature = "api")]
pub use game::Game;
#[cfg(feature = "worker")]
pub use search::{analyse, review, solve, suggest};
#[cfg(feature = "api")]
pub use tiles::Tiles;
