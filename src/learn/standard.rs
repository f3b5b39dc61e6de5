//! The rules of the game's own exercises.

use crate::blocks::dealer::Supply;
use crate::blocks::rules::presets::{LEAGUE, STANDARD};
use crate::blocks::{Kind, Position, Rules, rules};
use crate::formats::exercise::{Exercise, Goal};
use crate::moves::SKYLINE;

/// A low field has large cells on a phone. It serves for a stack of up to `LOW_STACK` rows.
const LOW_FIELD: u8 = 14;
pub(super) const LOW_STACK: usize = 10;

/// By the Standard rules, or by League's if it needs all-spins. It has hold if there is a piece to spare, and any more are left out.
/// `None` if the text is no board.
pub(super) fn standard(
    board: &str,
    hold: Option<Kind>,
    mut queue: Vec<Kind>,
    goal: Goal,
    limit: u8,
) -> Option<Exercise> {
    let rows = if let Goal::Build(picture) = &goal { picture } else { board }.split('/').count();
    let height = if rows <= LOW_STACK { LOW_FIELD } else { SKYLINE };
    queue.truncate(usize::from(limit) + usize::from(hold.is_none()));
    let has_hold = queue.len() + usize::from(hold.is_some()) > limit.into();
    let needs_all_spins = match &goal {
        Goal::Build(picture) => picture.contains(['i', 'j', 'l', 's', 'z']),
        goal => matches!(goal, Goal::AllSpin(_)),
    };
    let usual = if needs_all_spins { LEAGUE } else { STANDARD };
    let (field, supply) =
        (rules::FieldRules { height, ..usual.field }, Supply { has_hold, ..usual.supply });
    let rules = Rules { field, supply, ..usual };
    let position = Position { hold, queue, ..Position::with_board(rules, board).ok()? };
    Some(Exercise { title: String::new(), words: String::new(), position, goal, limit })
}
