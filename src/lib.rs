//! Fourfall, a falling-block game for the browser.
//!
//! The crate compiles to WebAssembly. What it exports is meant for JavaScript, and is described
//! in `docs/api.md`.

// The engines report more than the API alone passes on.
#![cfg_attr(not(feature = "page"), allow(dead_code, unused_imports))]

mod api;
mod blocks;
mod engine;
mod formats;
mod keys;
#[cfg(feature = "page")]
mod page;
mod random;
mod shared_stack;
mod text;
mod tiles;
mod time;

pub use api::{Game, Tiles};
#[cfg(feature = "page")]
#[doc(hidden)]
pub use page::start_page;
