//! Who gets each message: an open screen, or else the player's game.

use super::context::{FocusTarget, Worker};
use super::play::{Command, Control};
use super::preferences::Setting;
use super::screens::{Destination, ScreenMessage, viewer};
use super::storage::database::Purpose;
use super::{App, Message, keyboard};
use crate::blocks::Seat;
use crate::engine::GameMode;
use crate::lazy::Loaded;

impl App {
    pub(super) fn needs_lazy_part(&self, message: &Message) -> bool {
        self.screens.cover_game()
            || matches!(
                message,
                Message::Screen(_)
                    | Message::Gamepads(..)
                    | Message::Continue
                    | Message::Replied(..)
                    | Message::Socket(_)
                    | Message::Paint(_)
                    | Message::BringBack
                    | Message::Navigated { .. }
                    | Message::Stored(..)
                    | Message::DatabaseReopened
                    | Message::SaveShown(_)
            )
    }

    /// Passes on what is not for the lazy part alone.
    pub(super) fn route_to_screens(&mut self, message: Message, loaded: Loaded) {
        let Self { screens, play, cx, .. } = self;
        let for_viewer = match message {
            Message::Command(Command::Pause) => Some(viewer::Message::PlayOrPause),
            Message::Command(Command::Restart) => Some(viewer::Message::ToStart),
            _ => None,
        };
        if let Some(message) = for_viewer {
            return screens.update(ScreenMessage::Viewer(message), loaded, play, cx);
        }
        match message {
            Message::Screen(message) => screens.update(message, loaded, play, cx),
            Message::KeyDown(key) => screens.key_down(&key, loaded, play, cx),
            Message::ButtonDown { presser, action } => {
                if let Some(settings) = screens.settings_mut() {
                    settings.trial.press(&presser, action, cx);
                }
            }
            Message::ButtonReached { presser, action } => {
                if let Some(settings) = screens.settings_mut() {
                    settings.trial.slide(&presser, action, cx);
                }
            }
            Message::KeyUp { code: presser, .. } | Message::ButtonUp { presser } => {
                match screens.settings_mut() {
                    Some(settings) if keyboard::hides_releases(&presser) => {
                        settings.trial.release_all();
                    }
                    Some(settings) => settings.trial.release(&presser, cx),
                    None => {}
                }
            }
            Message::Gamepads(pads, focus) => self.poll_gamepads(&pads, focus, loaded),
            Message::Navigated { state, parameters } => self.follow_browser(&state, &parameters),
            Message::Timer => {
                screens.wake(cx);
                play.wake(cx);
            }
            Message::Socket(event) => screens.hear_socket(event, cx),
            Message::Continue => {
                play.go_on_opening(screens.leave_board_free(), cx);
                screens.work(play, cx);
            }
            Message::StorageChanged => {
                if let Some(settings) = screens.settings_mut() {
                    settings.take_up_changes(cx);
                }
                self.route_to_play(message);
            }
            Message::Stored(Purpose::ReadSave, answer) => {
                play.open_save(answer, screens.leave_board_free(), cx);
            }
            Message::Stored(Purpose::History(purpose), answer) => {
                screens.hear_storage(purpose, answer, play, cx);
            }
            Message::Stored(purpose, answer) => play.hear_storage(purpose, answer, cx),
            Message::DatabaseReopened => {
                play.save_everywhere(cx);
                cx.file_waiting_games();
            }
            Message::SaveShown(key) => cx.values.remove(&key.opening_mark()),
            Message::Replied(Worker::Bot, reply) => play.hear_bot(reply, cx),
            Message::Replied(Worker::Review, reply) => screens.hear_reviewer(reply, cx),
            Message::Replied(Worker::Learn, reply) => screens.hear_solver(reply, play, cx),
            Message::Paint(message) if !screens.cover_game() => play.paint(message, cx),
            Message::BringBack => {
                screens.close_all(play, cx);
                play.bring_back(cx);
            }
            Message::ChooseMode(_) => {
                screens.close_all(play, cx);
                self.route_to_play(message);
            }
            Message::Blurred | Message::Hidden => {
                if let Some(settings) = screens.settings_mut() {
                    settings.trial.release_all();
                }
                if let (Some(viewer), Message::Hidden) = (screens.viewer_mut(), &message) {
                    viewer.pause(cx);
                }
                self.route_to_play(message);
            }
            // The game is paused, or in a room, and stays so.
            Message::Command(_) | Message::Paint(_) => {}
            message => self.route_to_play(message),
        }
    }

    pub(super) fn route_to_play(&mut self, message: Message) {
        let Self { screens, play, cx, .. } = self;
        match message {
            Message::KeyDown(key) if keyboard::opens_home(&key, play, cx) => {
                // Or the browser would close it again at once.
                cx.claim_event();
                self.dispatch(Message::Screen(ScreenMessage::Show(Destination::Home)));
            }
            Message::KeyDown(key) => keyboard::key_down(&key, play, cx),
            Message::KeyUp { code, .. } => keyboard::key_up(&code, play, cx),
            Message::ButtonDown { presser, action } => {
                cx.buzz_for_press();
                play.press(&presser, Control::Piece(Seat::First, action), cx);
            }
            Message::ButtonReached { presser, action } => play.slide(&presser, action, cx),
            Message::ButtonUp { presser } => play.release(&presser, cx),
            Message::TileTapped { x, y } => play.tap_tile(x, y, cx),
            Message::Finger(id, message) => play.follow_finger(id, message, cx),
            Message::Command(command) => play.run(command, cx),
            Message::ChooseMode(mode) => play.choose_mode(mode, cx),
            Message::ToggleMute => {
                let is_muted = (!cx.settings.is_muted).to_string();
                cx.settings.change(Setting::MUTED, &is_muted, &mut cx.values);
            }
            Message::DismissNotice(number) => cx.notices.dismiss(number),
            Message::PointerDown { is_touch } => {
                (self.gamepads.has_focus, cx.is_touching) = (false, is_touch);
            }
            // A tap that was meant for the last piece or tile can land on the card that has come up.
            Message::ResultClicked if play.guards_result(cx) => {
                if cx.is_touching || play.chosen().mode() == GameMode::Tiles {
                    cx.claim_event();
                }
            }
            // Or the next Space or Enter would press that button again.
            Message::PointerUsedControl if !screens.has_dialog() => {
                play.note_click(cx);
                cx.focus(FocusTarget::Board);
            }
            Message::ContextMenu if play.has_finger_down() => cx.claim_event(),
            Message::ResultClicked | Message::PointerUsedControl | Message::ContextMenu => {}

            Message::Blurred | Message::Hidden => {
                play.leave(cx);
                if matches!(message, Message::Hidden) {
                    play.save_everywhere(cx);
                    cx.values.retry_unsaved();
                }
                if cx.has_games_to_protect {
                    cx.ask_to_persist();
                }
            }
            // A page in the back/forward cache would keep them from the next one.
            Message::Closed => cx.unlock_all(),
            Message::StorageChanged => cx.reload_preferences(),
            Message::SystemChanged => cx.changes().panels = true,

            Message::Timer => play.wake(cx),
            Message::SoundOpened => play.skip_delay(cx),
            Message::SoundFaded => cx.sound_has_faded(),
            Message::Locked { key, is_granted } => play.hear_lock(key, is_granted, cx),
            Message::LanguageLoaded => {
                cx.redraw_all();
                cx.changes().language = true;
            }

            // These have been dealt with on the way here.
            Message::Screen(_)
            | Message::Gamepads(..)
            | Message::Continue
            | Message::Replied(..)
            | Message::Paint(_)
            | Message::BringBack
            | Message::Navigated { .. }
            | Message::Socket(_)
            | Message::Stored(..)
            | Message::DatabaseReopened
            | Message::SaveShown(_)
            | Message::LazyPartLoaded(_)
            | Message::LazyPartFailed => {}
        }
    }
}
