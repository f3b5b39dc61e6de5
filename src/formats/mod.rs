//! What is stored and shared. `docs/formats.md` describes each format.

pub(crate) mod backup;
mod crc;
pub(crate) mod fumen;
pub(crate) mod history;
mod pasted;
pub(crate) mod replay;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
