//! The classes that JavaScript sees. Arguments arrive unchecked and are read here, so that a
//! wrong type is an `Error` and not a silent conversion.

mod game;
mod options;
mod tiles;
mod values;

pub use game::Game;
pub use tiles::Tiles;
