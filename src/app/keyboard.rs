//! Decides whose each key is while no screen is open: the browser's or the game's.

use super::context::{Context, Focus, KeyPress};
use super::play::{Command, Phase, Play};
use crate::blocks::{Input, PlayKind, Seat};

/// Escape pauses and resumes a game that is under way, and opens the lobby of a room.
pub(super) fn opens_home(key: &KeyPress, play: &Play, cx: &Context) -> bool {
    let is_at_rest = matches!(play.phase(), Phase::Ready | Phase::Over { .. });
    let is_at_rest = is_at_rest && play.chosen().room().is_none();
    key.code == "Escape" && !key.is_repeat && is_at_rest && !play.guards_result(cx)
}

pub(super) fn key_down(key: &KeyPress, play: &mut Play, cx: &mut Context) {
    let presses_button = key.is_enter() || key.code == "Space" && !play.is_running();
    if key.focus == Focus::Field {
        return;
    } else if key.is_shortcut_beside(&|code| play.is_running() && play.is_held(code)) {
        return undo_or_redo(key, play, cx);
    } else if key.focus == Focus::Button && presses_button {
        return;
    }
    // A key of another mode is claimed all the same, or it might scroll.
    if key.is_enter() || cx.bindings.bound_to(&key.code).next().is_some() {
        cx.claim_event();
    }
    if key.is_repeat {
        // The engine makes its own repeats.
    } else if key.is_enter() {
        play.run(Command::Play, cx);
    } else {
        play.press_bound(&key.code, &key.code, Seat::First, cx);
    }
}

pub(super) fn key_up(code: &str, play: &mut Play, cx: &mut Context) {
    // The release of Alt would open the browser's menu.
    if play.is_held(code) && code.starts_with("Alt") {
        cx.claim_event();
    }
    if hides_releases(code) { play.release_all(cx) } else { play.release(code, cx) }
}

/// macOS swallows the release of any key that goes up while Cmd is down.
pub(super) fn hides_releases(code: &str) -> bool {
    code.starts_with("Meta")
}

/// With both Shifts down, Windows reports only the release of the second.
pub(super) fn released_with(code: &str, has_shift: bool) -> Option<&'static str> {
    match code {
        "ShiftLeft" if !has_shift => Some("ShiftRight"),
        "ShiftRight" if !has_shift => Some("ShiftLeft"),
        _ => None,
    }
}

/// By letter, as in every other program, or by position where the layout has no Latin letters.
fn undo_or_redo(key: &KeyPress, play: &mut Play, cx: &mut Context) {
    let name = if key.key.is_ascii() { &key.key } else { &key.code };
    let input = match name.as_str() {
        "z" | "Z" | "KeyZ" if !key.has_shift => Input::Undo,
        "z" | "Z" | "KeyZ" | "y" | "Y" | "KeyY" => Input::Redo,
        _ => return,
    };
    if play.chosen().mode().kind() == PlayKind::Practice && !key.has_alt {
        cx.claim_event();
        play.run(Command::Edit(input), cx);
    }
}
