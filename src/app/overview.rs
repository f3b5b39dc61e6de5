//! What the panels around the board show from storage.

use super::activity::last_played;
use super::preferences::stored;
use super::storage::{Values, records};
use crate::formats::history::Ranking;

/// It is read afresh whenever they are to be drawn.
#[derive(Default)]
pub(crate) struct Overview {
    /// In the ranking of the game on the board.
    pub(crate) best: Option<u64>,
    pub(crate) is_first_visit: bool,
    pub(crate) can_restore_preferences: bool,
}

impl Overview {
    pub(super) fn read(on_board: Ranking, values: &mut Values) -> Self {
        Self {
            best: records::best(on_board, values),
            is_first_visit: last_played(values).is_none(),
            can_restore_preferences: stored::can_restore(values),
        }
    }
}
