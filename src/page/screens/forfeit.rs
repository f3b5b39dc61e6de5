//! The question before a forfeit.

use super::controls::{self, Drawing};
use crate::app::screens::forfeit::{Confirm, Forfeit};

pub(super) fn mount() -> impl FnMut(&Forfeit, Drawing) {
    controls::on_command::<Forfeit>("forfeit", |command, _| {
        (command == "forfeit").then_some(Confirm)
    });
    |_, _| {}
}
