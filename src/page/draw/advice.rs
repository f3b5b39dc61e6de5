//! The keys to a placement, as the finesse trainer or a hint gives them.

use crate::blocks::{Action, Piece, Press, Side, Turn};
use crate::page::browser::dom::{self, ElementExt};
use crate::page::preferences::binding::Binding;
use crate::page::preferences::bindings;
use crate::page::ui::key_labels::label;
use crate::page::ui::strings::text;

const HIGH_ROW: i8 = 10;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Step {
    pub(crate) action: Action,
    /// Until the piece can go no further.
    pub(crate) is_held: bool,
}

pub(crate) struct Advice {
    /// The key of its heading.
    pub(crate) title: &'static str,
    pub(crate) target: Piece,
    pub(crate) steps: Vec<Step>,
}

impl Advice {
    pub(crate) fn of_trainer(target: Piece, presses: &[Press]) -> Self {
        let towards = |side| if side == Side::Left { Action::Left } else { Action::Right };
        let steps = presses.iter().map(|&press| match press {
            Press::ToWall(side) => (towards(side), true),
            Press::Tap(side) => (towards(side), false),
            Press::Turn(Turn::Clockwise) => (Action::Clockwise, false),
            Press::Turn(Turn::Anticlockwise) => (Action::Anticlockwise, false),
            Press::Turn(Turn::Half) => (Action::HalfTurn, false),
        });
        let steps = steps.chain([(Action::HardDrop, false)]);
        let steps = steps.map(|(action, is_held)| Step { action, is_held }).collect();
        Self { title: "finesse.advice", target, steps }
    }

    /// What is left of it once the player has held, if that was its first step.
    pub(crate) fn after_hold(mut self) -> Option<Self> {
        self.steps.first().filter(|step| step.action == Action::Hold)?;
        self.steps.remove(0);
        Some(self)
    }
}

pub(crate) fn show(advice: Option<&Advice>) {
    let panel = dom::by_id("advice");
    panel.set_hidden(advice.is_none());
    let Some(advice) = advice else { return };
    panel.find("p").set_text(&text(advice.title));
    // Out of the way of the outline.
    panel.set_flag("data-low", advice.target.corner.y > HIGH_ROW);
    let list = panel.find("ol");
    list.set_text("");
    for run in advice.steps.chunk_by(Step::eq) {
        let (step, item) = (run[0], list.add("li"));
        let name = text(&name_of(step));
        item.add("span").set_text(&match run.len() {
            1 => name,
            times => format!("{name} ×{times}"),
        });
        if let Some(code) = Binding::Piece(step.action).keys(bindings::device_in_use()).first() {
            item.add("kbd").set_text(&label(code));
        }
    }
}

fn name_of(Step { action, is_held }: Step) -> String {
    match action {
        _ if is_held => format!("finesse.{}.held", action.name()),
        Action::Left | Action::Right | Action::SoftDrop => format!("finesse.{}", action.name()),
        _ => format!("action.{}", action.name()),
    }
}
