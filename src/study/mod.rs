//! Studies: a tree of steps, what each leaves on the board, and what the tree gives to build. See
//! `docs/studies.md`. The format is in `formats/study.rs`.

mod cursor;
mod diagram;
mod editor;
pub(crate) mod fumens;
pub(crate) mod games;
pub(crate) mod pointing;
pub(crate) mod records;
mod stages;
mod state;
#[cfg(all(test, not(target_arch = "wasm32")))]
pub(crate) mod tests;
mod tree;

pub(crate) use cursor::Cursor;
pub(crate) use diagram::Diagram;
pub(crate) use editor::{Editor, Full, Stroke};
pub(crate) use stages::{Branch, Stage, stages};
pub(crate) use state::{State, Supply, blocks, drawing, known_rules};
pub(crate) use tree::{StepId, Study, TITLE, chapter};
