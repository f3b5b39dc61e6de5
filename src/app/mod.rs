//! All the page's state and decisions, with no browser in them: messages come in, and effects go out.
//!
//! Each folder imports only from those below it: `screens`, `play`, `context`, `sound`,
//! `preferences`, `storage`.

pub(crate) mod context;
mod gamepads;
mod keyboard;
pub(crate) mod medals;
mod message;
pub(crate) mod mood;
mod overview;
mod pad_menus;
pub(crate) mod play;
pub(crate) mod preferences;
mod routing;
pub(crate) mod screens;
pub(crate) mod sound;
pub(crate) mod storage;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod trail;

use context::{Changes, Context, Effect, LazyEffect, Location, Notice, Now, Response, Timer};
use gamepads::Gamepads;
pub(crate) use gamepads::PadState;
pub(crate) use message::Message;
pub(crate) use overview::{Gallery, OnBoard, Overview};
use play::{Brush, Play};
use screens::{ScreenMessage, Screens};
use storage::{LocalStorage, reminder};

/// What the app is given as the page opens.
pub(crate) struct Environment<'a> {
    pub(crate) storage: Box<dyn LocalStorage>,
    /// That of this tab alone.
    pub(crate) tab_storage: Box<dyn LocalStorage>,
    pub(crate) random: Box<dyn FnMut() -> u32>,
    pub(crate) location: Location,
    /// Looks up a parameter of the page's address.
    pub(crate) parameter: &'a dyn Fn(&str) -> Option<String>,
    pub(crate) is_touch_screen: bool,
}

/// The page only reads these fields.
pub(crate) struct App {
    pub(crate) play: Play,
    pub(crate) screens: Screens,
    pub(crate) gamepads: Gamepads,
    pub(crate) overview: Overview,
    pub(crate) cx: Context,
    /// The messages that need the lazy part, until it is here.
    waiting: Vec<Message>,
    timer: Timer,
    /// The present entry of the browser's history.
    trail: trail::Entry,
}

impl App {
    pub(crate) fn new(environment: Environment, now: Now) -> (Self, Response) {
        let Environment { storage, tab_storage, random, location, parameter, is_touch_screen } =
            environment;
        let mut cx = Context::new(storage, tab_storage, random, location, now);
        if reminder::is_due(now.date, &mut cx.values) {
            reminder::put_off(now.date, &mut cx.values);
            cx.notices.show(Notice::BackupDue);
        }
        let brush = if is_touch_screen { Brush::None } else { Brush::GREY };
        let mut app = Self {
            play: Play::new(parameter, brush, &mut cx),
            screens: Screens::default(),
            gamepads: Gamepads::default(),
            overview: Overview::default(),
            cx,
            waiting: Vec::new(),
            timer: Timer::default(),
            trail: trail::Entry::default(),
        };
        if let Some(code) = parameter("room") {
            app.dispatch(Message::Screen(ScreenMessage::JoinRoom(code)));
        }
        let response = app.respond();
        (app, response)
    }

    pub(crate) fn update(&mut self, message: Message, now: Now) -> Response {
        self.cx.now = now.checked();
        if let Message::Stored(_, Err(error)) = message {
            self.cx.notices.show_once(error.key());
        }
        match message {
            Message::Timer if !self.timer.accept(now) => {
                self.cx.emit(Effect::WakeAt(Some(now.stamp + 1.0)));
            }
            Message::LazyPartLoaded(loaded) => {
                self.cx.lazy_part = Some(loaded);
                self.play.begin_to_sound(&mut self.cx);
                std::mem::take(&mut self.cx.held_effects)
                    .into_iter()
                    .for_each(|it| self.cx.emit_lazy(it));
                self.cx.file_waiting_games();
                std::mem::take(&mut self.waiting).into_iter().for_each(|it| self.dispatch(it));
            }
            Message::LazyPartFailed => self.give_up_waiting(),
            Message::KeyUp { code, has_shift } => {
                if let Some(other) = keyboard::released_with(&code, has_shift) {
                    self.dispatch(Message::KeyUp { code: other.to_owned(), has_shift });
                }
                self.dispatch(Message::KeyUp { code, has_shift });
            }
            message => self.dispatch(message),
        }
        self.respond()
    }

    /// This is the app's one gate to the lazy part.
    fn dispatch(&mut self, message: Message) {
        match self.cx.lazy_part {
            _ if !self.needs_lazy_part(&message) => self.route_to_play(message),
            Some(loaded) => loaded.run(|| self.route_to_screens(message, loaded)),
            None => {
                self.waiting.push(message);
                self.cx.emit(Effect::LoadLazyPart);
            }
        }
    }

    fn give_up_waiting(&mut self) {
        if !self.waiting.is_empty() {
            self.cx.notices.show(Notice::Text("notice.download"));
            self.waiting.clear();
        }
        if self.play.is_looking_for_save() {
            self.cx.notices.show_once("notice.download");
            self.play.stop_searching();
        }
        if self.cx.held_effects.iter().any(|it| matches!(it, LazyEffect::Ask(..))) {
            self.play.lose_bot(&mut self.cx);
        }
    }

    /// Settles what follows from the state, whichever message led to it.
    fn respond(&mut self) -> Response {
        let is_of_note = self.screens.have_host() || self.cx.changes().has_game_ended;
        if let Some(loaded) = self.cx.lazy_part.filter(|_| is_of_note) {
            loaded.run(|| self.screens.follow_game(&mut self.play, &mut self.cx));
        }
        let Changes { panels, screens, .. } = *self.cx.changes();
        if panels {
            self.overview = Overview::read(self.on_board().chosen.ranking(), &mut self.cx.values);
        }
        if let Some(loaded) = self.cx.lazy_part.filter(|_| panels || screens) {
            loaded.run(|| self.extend_trail(loaded));
        }
        for warning in self.cx.values.take_warnings() {
            self.cx.notices.show_once(warning);
        }
        let screens_alarm =
            self.cx.lazy_part.and_then(|it| it.run(|| self.screens.alarm(&self.cx)));
        let alarm = [self.play.alarm(), screens_alarm].into_iter().flatten().reduce(f64::min);
        if self.timer.set(alarm) {
            self.cx.emit(Effect::WakeAt(alarm));
        }
        std::mem::take(&mut self.cx.response)
    }
}
