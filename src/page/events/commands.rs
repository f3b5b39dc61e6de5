//! Clicks on the buttons with a `data-command` that can be anywhere on the page.

use web_sys::{HtmlElement, PointerEvent};

use super::pointer;
use crate::app::Message;
use crate::app::play::{Command, parse_goal};
use crate::app::screens::learn::Tab;
use crate::app::screens::{Destination, ScreenMessage};
use crate::blocks::{Edit, Input};
use crate::engine::GameMode;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::browser::inbox::send_for;

pub(super) fn listen() {
    dom::listen(&dom::window(), "click", click);
}

fn click(event: &PointerEvent) {
    let Some(button) = dom::target_within(event, "button, #brushes input") else { return };
    let is_pointer_on_result = event.detail() > 0 && button.within("#result, #menu").is_some();
    if is_pointer_on_result && send_for(event, Message::ResultClicked) {
        return;
    }
    if let Some(message) = message_of(&button) {
        send_for(event, message);
    }
    if event.detail() > 0 {
        send_for(event, Message::PointerUsedControl);
    } else if let Some(press) = pointer::press_of(event, "click".to_owned()) {
        // A pointer presses a game button on its way down, but assistive tools only click.
        send_for(event, press);
        send_for(event, Message::ButtonUp { presser: "click".to_owned() });
    }
}

fn message_of(button: &HtmlElement) -> Option<Message> {
    let show = |destination| Message::Screen(ScreenMessage::Show(destination));
    Some(match button.attr("data-command").as_str() {
        "play" => Message::Command(Command::Play),
        "pause" => Message::Command(Command::Pause),
        "restart" => Message::Command(Command::Restart),
        "options" => Message::Command(Command::SetUp),
        "bring-back" => Message::BringBack,
        "restore-preferences" => Message::Screen(ScreenMessage::RestorePreferences),
        "fumen" => show(Destination::Fumen),
        "slower" => Message::Command(Command::ChangeSpeed(-1)),
        "faster" => Message::Command(Command::ChangeSpeed(1)),
        "goal" => Message::Command(Command::SetGoal(parse_goal(&button.attr("value"))?)),
        "preset" => Message::Command(Command::SetRules(button.attr("value"))),
        "bot-slower" => Message::Command(Command::ChangeBotSpeed(-1)),
        "bot-faster" => Message::Command(Command::ChangeBotSpeed(1)),
        "rules" => show(Destination::Rules),
        "hint" => Message::Command(Command::Hint),
        "undo" => Message::Command(Command::Edit(Input::Undo)),
        "redo" => Message::Command(Command::Edit(Input::Redo)),
        "wipe" => Message::Command(Command::Edit(Input::Edit(Edit::Wipe))),
        "pick" => Message::ChooseMode(GameMode::named(&button.attr("data-mode"))?),
        "mute" => Message::ToggleMute,
        "dismiss" => Message::DismissNotice(button.attr("value").parse().ok()?),
        "home" => show(Destination::Home),
        "settings" => show(Destination::Settings),
        "position" => show(Destination::Position),
        "import" => show(Destination::Import),
        "history" => show(Destination::History),
        "course" => show(Destination::Course),
        "lessons" => show(Destination::Learn(Tab::Lessons)),
        "puzzles" => show(Destination::Learn(Tab::Puzzles)),
        "openers" => show(Destination::Learn(Tab::Openers)),
        "daily" => show(Destination::Learn(Tab::Daily)),
        "drill" => show(Destination::ClearDrill),
        "compose" => show(Destination::Compose),
        "room" => show(Destination::Room),
        "share" => show(Destination::Share),
        "review" => show(Destination::Review),
        "review-again" => show(Destination::LastReview),
        "watch" => show(Destination::Viewer),
        _ => return None,
    })
}
