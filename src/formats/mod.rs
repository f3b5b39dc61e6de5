//! What is stored and shared. `docs/formats.md` describes each format.

pub(crate) mod backup;
pub(crate) mod crc;
pub(crate) mod csv;
pub(crate) mod dealing;
pub(crate) mod exercise;
pub(crate) mod figures;
pub(crate) mod foreign;
pub(crate) mod fumen;
pub(crate) mod history;
pub(crate) mod pace;
mod pasted;
#[cfg(all(feature = "cli", not(target_arch = "wasm32")))]
pub(crate) mod protocol;
pub(crate) mod replay;
pub(crate) mod report;
pub(crate) mod room;
pub(crate) mod sealed;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
#[cfg(any(feature = "cli", feature = "worker"))]
pub(crate) mod tetrio;
pub(crate) mod worker;
