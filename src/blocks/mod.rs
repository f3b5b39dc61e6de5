//! The falling-block engine. It knows no DOM, wall clock or entropy: a game follows from its
//! options, its seed and its timed inputs.
//!
//! x grows to the right and y upwards, from (0, 0) at the bottom left.

mod board;
mod dealer;
mod event;
mod finesse;
mod game;
mod garbage;
mod handling;
mod input;
mod kicks;
mod modes;
mod piece;
mod repeat;
mod rules;
mod scoring;
mod setup;
mod shapes;
mod snapshot;
mod spin;
mod stats;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

pub(crate) use board::Block;
pub(crate) use event::{Ending, Event, Lock};
pub(crate) use finesse::{Press, shortest};
pub(crate) use game::Game;
pub(crate) use handling::Handling;
pub(crate) use input::{Action, Input, carried_in, default_action};
pub(crate) use kicks::Turn;
pub(crate) use modes::{MODES, TRIAL};
pub(crate) use piece::{Kind, Piece, Point};
pub(crate) use repeat::Side;
pub(crate) use rules::{ENDLESS, Feel, MAX_GOAL, MAX_STARTING_LEVEL, Mode};
pub(crate) use scoring::Clear;
pub(crate) use setup::{Options, Setup, SetupError};
pub(crate) use snapshot::{Cell, Extras, PREVIEW_SIZE};
pub(crate) use spin::Spin;
