//! The bot: a learnt evaluation and a search, for the standard and League rules. It knows no
//! clock, thread or entropy, so the same budget always gives the same answer. See `docs/bot.md`.

pub(crate) mod autoplay;
mod bag;
mod features;
mod network;
mod rewards;
mod search;
mod slots;
mod state;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod tuning;
mod view;

pub(crate) use bag::Bag;
pub(crate) use search::{Search, appraise, best_first};
pub(crate) use view::PlayerView;
