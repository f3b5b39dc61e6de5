//! A room and its client, as state machines that take messages and the time, and give messages.
//! `docs/rooms.md` says how a round runs, and lists the limits.

mod client;
#[cfg(not(target_arch = "wasm32"))]
mod guest;
pub(crate) mod messages;
mod recording;
mod room;
mod terms;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

pub(crate) use client::{Client, Match, News, Request};
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use guest::Guest;
pub(crate) use room::{LinkId, Output, Room};
pub(crate) use terms::{COUNTDOWN, HANDICAPS};
