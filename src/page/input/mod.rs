//! Keys, pointers and buttons, and where each one goes.

pub(crate) mod commands;
pub(crate) mod keyboard;
pub(crate) mod painting;
pub(crate) mod pointer;
