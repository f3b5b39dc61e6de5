//! Games beyond the one in play: saved, recorded, shared, opened and watched.

pub(crate) mod backups;
pub(crate) mod history;
pub(crate) mod import;
pub(crate) mod records;
pub(crate) mod saves;
pub(crate) mod share;
pub(crate) mod viewer;
