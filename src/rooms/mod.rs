//! A room and its client, as state machines that take messages and the time, and give messages.
//! `docs/rooms.md` says how a round runs, and lists the limits.

pub(crate) mod autopilot;
mod client;
pub(crate) mod identity;
pub(crate) mod lobby;
pub(crate) mod messages;
mod recording;
mod room;
pub(crate) mod standings;
mod terms;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

pub(crate) use client::{Client, Match, News, PlayedMatch, Request, SocketEvent};
pub(crate) use room::{LinkId, Output, Room};
pub(crate) use terms::{COUNTDOWN, Format, HANDICAPS, Terms};
