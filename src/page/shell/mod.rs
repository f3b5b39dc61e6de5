//! What goes around a game: choosing it, its panels and its result.

pub(crate) mod choice;
pub(crate) mod key_help;
pub(crate) mod link;
pub(crate) mod panels;
pub(crate) mod picker;
pub(crate) mod practice;
pub(crate) mod result;
pub(crate) mod sound;
