//! The modes that the player comes back to.

use std::cmp::Reverse;

use super::{Values, records};
use crate::engine::GameMode;

/// The names of the modes last taken up, the latest first. A run of games of one mode counts once.
const KEY: &str = "recent-modes";
const MOST_KEPT: usize = 24;

fn recent(values: &mut Values) -> Vec<GameMode> {
    let text = values.read_text(KEY).unwrap_or_default();
    text.split(' ').take(MOST_KEPT).filter_map(GameMode::named).collect()
}

pub(crate) fn note_game(mode: GameMode, values: &mut Values) {
    let before = recent(values);
    if before.first() != Some(&mode) {
        let names = [mode].into_iter().chain(before).take(MOST_KEPT).map(GameMode::name);
        values.write(KEY, &Vec::from_iter(names).join(" "));
    }
}

/// The most frequent first, and then any other that has a record, as after an import.
pub(crate) fn modes(values: &mut Values) -> Vec<GameMode> {
    let (recent, mut ranked) = (recent(values), records::rankings(values));
    ranked.retain(|it| it.has_usual_goal());
    let mut modes = Vec::from_iter(GameMode::all());
    modes.retain(|&mode| recent.contains(&mode) || ranked.iter().any(|it| it.mode == mode));
    modes.sort_by_key(|mode| {
        let times = recent.iter().filter(|&other| other == mode).count();
        (Reverse(times), recent.iter().position(|other| other == mode))
    });
    modes
}
