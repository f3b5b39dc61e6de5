//! The falling-block engine. It knows no DOM, wall clock or entropy: a game follows from its
//! options, its seed and its timed inputs.
//!
//! x grows to the right and y upwards, from (0, 0) at the bottom left.

mod board;
mod dealer;
mod event;
mod game;
mod input;
mod kicks;
mod modes;
mod piece;
mod repeat;
mod rules;
mod setup;
mod shapes;
mod snapshot;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

pub(crate) use board::Block;
pub(crate) use event::{Ending, Event, Lock};
pub(crate) use game::Game;
pub(crate) use input::{Action, DEFAULT_KEYS, Input, default_action};
pub(crate) use modes::MODES;
pub(crate) use piece::{Kind, Point};
pub(crate) use rules::Mode;
pub(crate) use setup::{Options, Setup, SetupError};
pub(crate) use snapshot::{Cell, PREVIEW_SIZE};
