//! Draws a game: its boards, previews, figures and effects.

pub(crate) mod advice;
pub(crate) mod blocks_figures;
pub(crate) mod blocks_view;
pub(crate) mod board_view;
pub(crate) mod callout;
pub(crate) mod duel_view;
pub(crate) mod effects;
pub(crate) mod figures;
pub(crate) mod matrix;
pub(crate) mod player_view;
pub(crate) mod previews;
pub(crate) mod rival;
pub(crate) mod tiles_view;
pub(crate) mod view;
