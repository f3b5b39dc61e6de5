//! The bot, as the page's Web Worker. The page is built without its `service`.

pub(crate) mod effort;
pub(crate) mod messages;
#[cfg(feature = "worker")]
pub(crate) mod service;
