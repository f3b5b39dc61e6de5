//! The browser's services, wrapped for the rest of the page.

pub(crate) mod clock;
pub(crate) mod database;
pub(crate) mod dom;
pub(crate) mod files;
pub(crate) mod later;
pub(crate) mod locks;
pub(crate) mod motion;
pub(crate) mod storage;
pub(crate) mod synth;
pub(crate) mod zoom;
