//! The bot, as the page's Web Worker. The page is built with the messages alone.

pub(crate) mod messages;
#[cfg(feature = "worker")]
pub(crate) mod service;
