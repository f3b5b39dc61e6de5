//! Works the menus from a gamepad: the cross or the stick moves the focus and changes values, the
//! bottom face button presses, and the right one goes back, or to the home screen.

use super::App;
use super::context::{Focus, LazyEffect};
use super::play::Command;
use super::preferences::{Binding, Bindings};
use super::screens::{Destination, ScreenMessage, viewer};
use crate::blocks::Action;
use crate::lazy::Loaded;

const CONFIRM: &str = "Pad0";
pub(super) const BACK: &str = "Pad1";

/// Each is -1 or 1.
#[derive(Clone, Copy)]
pub(super) enum Direction {
    Down(i32),
    Right(i32),
}

/// The standard layout always works, and so do the buttons that the player moves pieces with.
pub(super) fn direction_of(code: &str, bindings: &Bindings) -> Option<Direction> {
    Some(match code {
        CONFIRM | BACK | "Pad3" => return None,
        "Pad12" | "PadAxis1Minus" => Direction::Down(-1),
        "Pad13" | "PadAxis1Plus" => Direction::Down(1),
        "Pad14" | "PadAxis0Minus" => Direction::Right(-1),
        "Pad15" | "PadAxis0Plus" => Direction::Right(1),
        _ => match bindings.action_of(code)? {
            Action::HardDrop => Direction::Down(-1),
            Action::SoftDrop => Direction::Down(1),
            action => Direction::Right(action.side()? as i32),
        },
    })
}

impl App {
    /// False if the button is the game's.
    pub(super) fn press_in_menus(&mut self, code: &str, focus: Focus, loaded: Loaded) -> bool {
        let Self { play, screens, cx, .. } = self;
        if !screens.cover_game() && (play.is_running() || play.guards_result(cx)) {
            return false;
        }
        self.gamepads.has_focus = true;
        let is_watching = screens.viewer().is_some();
        let starts = code == CONFIRM || cx.bindings.bound_to(code).any(|it| it == Binding::Pause);
        let mut for_viewer = None;
        match (code, direction_of(code, &cx.bindings)) {
            (_, Some(Direction::Right(by))) if focus == Focus::Board && is_watching => {
                use viewer::Message::{NextPiece, PreviousPiece};
                for_viewer = Some(if by < 0 { PreviousPiece } else { NextPiece });
            }
            (_, Some(Direction::Right(by))) => cx.emit_lazy(LazyEffect::AdjustFocused(by)),
            (_, Some(Direction::Down(by))) => cx.emit_lazy(LazyEffect::MoveFocus(by)),
            (BACK, _) if focus == Focus::Trial => cx.emit_lazy(LazyEffect::MoveFocus(1)),
            (BACK, _) if !screens.cover_game() => {
                screens.update(ScreenMessage::Show(Destination::Home), loaded, play, cx);
            }
            (BACK, _) => screens.go_back(play, cx),
            (CONFIRM, _) if focus != Focus::Board => cx.emit_lazy(LazyEffect::PressFocused),
            _ if screens.has_dialog() => {}
            _ if !starts => return is_watching,
            _ if is_watching => for_viewer = Some(viewer::Message::PlayOrPause),
            _ => play.run(Command::Play, cx),
        }
        if let Some(message) = for_viewer {
            screens.update(ScreenMessage::Viewer(message), loaded, play, cx);
        }
        true
    }
}
