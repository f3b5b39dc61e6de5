//! Exact perfect clears of up to six lines. See `docs/solver.md`.

mod all_clears;
mod budget;
mod move_lists;
mod pattern;
mod picture;
mod queue;
mod room;
mod search;
mod table;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod tiling;

pub(crate) use all_clears::AllClears;
pub(crate) use budget::{OutOfNodes, spend_node};
pub(crate) use pattern::{Pattern, Queues};
pub(crate) use picture::{Picture, original_row};
pub(crate) use queue::Queue;
pub(crate) use room::{MOST_LINES, Room};
pub(crate) use search::{Controls, Solver};
pub(crate) use table::Table;
