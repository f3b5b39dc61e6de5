//! What the player's game and every screen share: the time, storage, preferences and notices, and
//! the response to the message in hand.

mod clock;
mod effect;
mod input;
mod notices;
mod sound;

use crate::app::preferences::{Bindings, Device, Settings};
use crate::app::storage::database::{Operation, Purpose, Transaction};
use crate::app::storage::{LocalStorage, SaveKey, Values};
use crate::formats::worker::{Envelope, NO_REQUEST, Request, RequestId};
pub(crate) use clock::{Clock, Now, Timer, Timing};
pub(crate) use effect::{Changes, Effect, FocusTarget, LazyEffect, Response, SoundEffect, Worker};
pub(crate) use input::{Focus, KeyPress};
pub(crate) use notices::{Notice, Notices};
pub(crate) use sound::{Cue, Note};

/// Where the page is served from, in the parts of `window.location`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Location {
    pub(crate) origin: String,
    pub(crate) hostname: String,
    pub(crate) path: String,
}

pub(crate) struct Context {
    pub(crate) now: Now,
    pub(crate) location: Location,
    pub(crate) values: Values,
    pub(crate) settings: Settings,
    pub(crate) bindings: Bindings,
    /// The one that the player last played with, whose keys the help names.
    pub(crate) device: Device,
    pub(crate) notices: Notices,
    pub(crate) response: Response,
    pub(crate) random: Box<dyn FnMut() -> u32>,
    is_sound_awake: bool,
    /// The saves that this tab owns, or has asked to.
    locks: Vec<SaveKey>,
    last_request: RequestId,
    has_asked_to_persist: bool,
}

impl Context {
    pub(crate) fn new(
        storage: Box<dyn LocalStorage>,
        random: Box<dyn FnMut() -> u32>,
        location: Location,
        now: Now,
    ) -> Self {
        let mut values = Values::new(storage);
        Self {
            now,
            location,
            settings: Settings::load(&mut values),
            bindings: Bindings::load(&mut values),
            values,
            device: Device::Keyboard,
            notices: Notices::default(),
            response: Response::default(),
            random,
            is_sound_awake: false,
            locks: Vec::new(),
            last_request: NO_REQUEST,
            has_asked_to_persist: false,
        }
    }

    pub(crate) fn emit(&mut self, effect: Effect) {
        self.response.effects.push(effect);
    }

    pub(crate) fn emit_lazy(&mut self, effect: LazyEffect) {
        self.emit(Effect::Lazy(effect));
    }

    pub(crate) fn focus(&mut self, target: FocusTarget) {
        self.emit(Effect::Focus(target));
    }

    /// Keeps the event behind this message from the browser.
    pub(crate) fn claim_event(&mut self) {
        self.response.claims_event = true;
    }

    pub(crate) fn changes(&mut self) -> &mut Changes {
        &mut self.response.changes
    }

    /// For when another game, or another point of one, is on the board.
    pub(crate) fn redraw_board(&mut self) {
        self.changes().board = true;
        self.changes().events = Default::default();
    }

    pub(crate) fn redraw_all(&mut self) {
        self.redraw_board();
        self.changes().panels = true;
    }

    /// Reads them afresh, because another tab or a backup may have changed them.
    pub(crate) fn reload_preferences(&mut self) {
        self.settings = Settings::load(&mut self.values);
        self.bindings = Bindings::load(&mut self.values);
        self.redraw_all();
    }

    pub(crate) fn transact(&mut self, purpose: Purpose, operations: Vec<Operation>) {
        self.emit(Effect::Transact(Transaction { purpose, operations }));
    }

    /// Asks the browser, once, not to clear the history when space runs low.
    pub(crate) fn ask_to_persist(&mut self) {
        if !std::mem::replace(&mut self.has_asked_to_persist, true) {
            self.emit(Effect::AskToPersist);
        }
    }

    pub(crate) fn lock(&mut self, key: SaveKey) {
        self.locks.push(key);
        self.emit(Effect::Lock(key));
    }

    pub(crate) fn unlock(&mut self, key: SaveKey) {
        self.locks.retain(|&held| held != key);
        self.emit(Effect::Unlock(key));
    }

    pub(crate) fn has_lock(&self, key: SaveKey) -> bool {
        self.locks.contains(&key)
    }

    pub(crate) fn ask(&mut self, worker: Worker, body: Request) -> RequestId {
        self.last_request += 1;
        self.emit(Effect::Ask(worker, Envelope { id: self.last_request, body }));
        self.last_request
    }
}
