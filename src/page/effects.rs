//! Does what the app asks. Whatever comes of that goes back to it as a message.

use super::browser::database::{self, Database};
use super::browser::locks::Locks;
use super::browser::socket::Socket;
use super::browser::synth::Synth;
use super::browser::timers::{Interval, NextTask, Timer};
use super::browser::workers::Workers;
use super::browser::{address, dom, files, host, inbox};
use super::events::poll_gamepads;
use super::screens::focus;
use crate::app::Message;
use crate::app::context::{Effect, LazyEffect};
use crate::app::screens::ScreenMessage;

/// Browsers read the pads 250 times a second.
const GAMEPAD_POLL_MS: f64 = 4.0;

pub(super) struct Services {
    timer: Timer,
    synth: Synth,
    database: Database,
    locks: Locks,
    workers: Workers,
    socket: Socket,
    gamepad_poll: Option<Interval>,
    next_task: Option<NextTask>,
    downloads: files::Downloads,
}

impl Services {
    pub(super) fn new() -> Self {
        Self {
            timer: Timer::new(|| inbox::send(Message::Timer)),
            synth: Synth::default(),
            database: Database::default(),
            locks: Locks::default(),
            workers: Workers::default(),
            socket: Socket::default(),
            gamepad_poll: None,
            next_task: None,
            downloads: files::Downloads::default(),
        }
    }

    pub(super) fn perform(&mut self, effect: Effect) {
        match effect {
            Effect::WakeAt(stamp) => self.timer.set(stamp),
            Effect::Lock(key) => self.locks.ask_for(key),
            Effect::Unlock(key) => self.locks.release(key),
            Effect::SetAddress(parameters) => address::set_parameters(&parameters),
            Effect::Focus(target) => focus::put_on(target),
            // Its arrival is announced by the host, whoever has asked for it.
            Effect::LoadLazyPart => dom::when_settled(&host::load_lazy_part(), |outcome| {
                if outcome.is_err() {
                    inbox::send(Message::LazyPartFailed);
                }
            }),
            Effect::Lazy(loaded, effect) => loaded.run(|| self.perform_lazy(effect)),
        }
    }

    fn perform_lazy(&mut self, effect: LazyEffect) {
        match effect {
            LazyEffect::Transact(transaction) => self.database.run(transaction),
            LazyEffect::AskToPersist => database::ask_to_persist(),
            LazyEffect::ConfirmShown(key) => inbox::send(Message::SaveShown(key)),
            LazyEffect::Sound(effect) => self.synth.perform(effect),
            LazyEffect::Vibrate(ms) => dom::vibrate(ms),
            LazyEffect::MarkPlace { left, entered } => {
                address::mark_place(left.as_deref(), &entered)
            }
            LazyEffect::GoBack => address::go_back(),
            LazyEffect::Continue => {
                let open = || NextTask::new(|| inbox::send(Message::Continue));
                self.next_task = self.next_task.take().or_else(open).inspect(NextTask::ask);
            }
            LazyEffect::Ask(worker, request) => self.workers.ask(worker, &request),
            LazyEffect::StopWorker(worker) => self.workers.stop(worker),
            LazyEffect::Copy(text) => dom::when_settled(&files::copy(&text), |outcome| {
                inbox::send(Message::Screen(ScreenMessage::Copied {
                    text,
                    has_worked: outcome.is_ok(),
                }));
            }),
            LazyEffect::SaveFile { subject, extension, text } => {
                self.downloads.offer(subject, extension, &text)
            }
            LazyEffect::Socket { room, request } => self.socket.perform(&room, request),
            LazyEffect::Reload => _ = dom::window().location().reload(),
            LazyEffect::UseLanguage(code) => {
                dom::when_settled(&host::use_language(&code), |_| {
                    inbox::send(Message::LanguageLoaded);
                });
            }
            LazyEffect::PollGamepads(is_on) => {
                self.gamepad_poll = is_on.then(|| Interval::new(poll_gamepads, GAMEPAD_POLL_MS));
            }
            LazyEffect::MoveFocus(by) => focus::move_by(by),
            LazyEffect::AdjustFocused(by) => focus::adjust_or_move(by),
            LazyEffect::PressFocused => dom::focused().click(),
            LazyEffect::FocusBinding(binding) => focus::put_on_binding(binding),
        }
    }
}
