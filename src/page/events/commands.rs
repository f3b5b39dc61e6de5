//! Clicks on the buttons that can be anywhere on the page: those with a place in `data-open`, and
//! those with a `data-command` for the activity on the board.

use web_sys::{HtmlElement, PointerEvent};

use super::pointer;
use crate::app::Message;
use crate::app::activity::parse_goal;
use crate::app::context::{Command, Event, Move};
use crate::blocks::{Edit, Input, Seat};
use crate::dom::{self, ElementExt};
use crate::page::browser::inbox::send_for;

pub(super) fn listen() {
    dom::listen(&dom::window(), "click", click);
}

fn click(event: &PointerEvent) {
    let Some(button) = dom::target_within(event, "button, #brushes input") else { return };
    let is_pointer_on_result = event.detail() > 0 && button.within("#result, #menu").is_some();
    if is_pointer_on_result && send_for(event, Event::ResultClicked.into()) {
        return;
    }
    if let Some(message) = message_of(&button) {
        send_for(event, message);
    }
    if event.detail() > 0 {
        send_for(event, Event::PointerUsedControl.into());
    } else if let Some(press) = pointer::press_of(event, "click".to_owned()) {
        // A pointer presses a game button on its way down, but assistive tools only click.
        send_for(event, press);
        send_for(event, Event::Released("click".to_owned()).into());
    }
}

fn message_of(button: &HtmlElement) -> Option<Message> {
    if let Some(place) = button.get_attribute("data-open") {
        return Some(Message::Go(Move::Open(place.as_str().into())));
    }
    let value = button.attr("value");
    let command = match button.attr("data-command").as_str() {
        "return" => return Some(Message::Go(Move::Back)),
        "restore-preferences" => return Some(Message::RestorePreferences),
        "mute" => return Some(Message::ToggleMute),
        "dismiss" => return Some(Message::DismissNotice(value.parse().ok()?)),
        "play" => Command::Play,
        "pause" => Command::Pause,
        "restart" => Command::Restart,
        "options" => Command::SetUp,
        "slower" => Command::ChangeSpeed(-1),
        "faster" => Command::ChangeSpeed(1),
        "goal" => Command::SetGoal(parse_goal(&value)?),
        "preset" => Command::SetRules(value),
        "bot-slower" => Command::ChangeBotSpeed(-1),
        "bot-faster" => Command::ChangeBotSpeed(1),
        "back" => Command::Step(-1),
        "forward" => Command::Step(1),
        "hint" => Command::Hint,
        "undo" => Command::Edit(Input::Undo),
        "redo" => Command::Edit(Input::Redo),
        "wipe" => Command::Edit(Input::Edit(Edit::Wipe)),
        "follow" => Command::Follow(*Seat::ALL.get(value.parse::<u32>().ok()? as usize)?),
        _ => return None,
    };
    Some(Event::Command(command).into())
}
