//! The bot: a move generator, a learnt evaluation and a search, for the standard and League rules. It knows no
//! clock, thread or entropy, so the same budget always gives the same answer. See `docs/bot.md`.

mod aim;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod autoplay;
mod bag;
mod features;
mod field;
mod flood;
mod generator;
mod geometry;
mod keys;
mod known_rules;
mod network;
mod placement;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod plain;
mod plane;
mod position;
mod search;
mod slots;
mod state;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod tuning;

pub(crate) use aim::Aim;
pub(crate) use bag::Bag;
pub(crate) use field::{Field, WIDTH};
pub(crate) use generator::{perft, placements};
pub(crate) use keys::{Key, keys, press};
pub(crate) use known_rules::KnownRules;
pub(crate) use placement::Placement;
pub(crate) use position::Position;
pub(crate) use search::{Search, appraise};
