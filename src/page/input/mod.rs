//! Keys, pointers, fingers and gamepads, and where each press goes.

mod bound;
pub(crate) mod commands;
pub(crate) mod gamepads;
pub(crate) mod gestures;
pub(crate) mod keyboard;
mod menus;
pub(crate) mod painting;
pub(crate) mod pointer;
mod swipe;
