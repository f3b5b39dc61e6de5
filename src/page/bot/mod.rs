//! The page's dealings with the bot, which thinks in a Web Worker so that input never waits.
//! `src/worker/` says what the messages are.

pub(crate) mod follower;
pub(crate) mod review;
mod worker;
