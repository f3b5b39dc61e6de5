//! What the player's game and every screen share: the time, storage, preferences and notices, and
//! the response to the message in hand.

mod clock;
mod effect;
mod input;
mod notices;
mod sound;

use crate::app::preferences::{Bindings, Device, Settings, stored};
use crate::app::storage::database::{Operation, Purpose, Transaction};
use crate::app::storage::{LocalStorage, SaveKey, Values, reminder, waiting};
use crate::engine::GameMode;
use crate::formats::history::Entry;
use crate::lazy::Loaded;
use crate::worker::messages::{Envelope, NO_REQUEST, Request, RequestId};
pub(crate) use clock::{Clock, Now, Timer, Timing};
pub(crate) use effect::{Changes, Effect, FocusTarget, LazyEffect, Response, SoundEffect, Worker};
pub(crate) use input::{Focus, KeyPress};
pub(crate) use notices::{Notice, Notices};

/// Where the page is served from, in the parts of `window.location`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Location {
    pub(crate) origin: String,
    pub(crate) hostname: String,
    pub(crate) path: String,
}

impl Location {
    /// Whether its address means another place to every machine.
    pub(crate) fn is_loopback(&self) -> bool {
        let name = self.hostname.as_str();
        ["localhost", "[::1]", "0.0.0.0"].contains(&name)
            || name.starts_with("127.")
            || name.ends_with(".localhost")
    }

    /// Empty for a page that is a file, whose links are then only what goes after an address.
    pub(crate) fn address(&self) -> String {
        if self.origin.starts_with("http") {
            [&*self.origin, &self.path].concat()
        } else {
            String::new()
        }
    }
}

pub(crate) struct Context {
    pub(crate) now: Now,
    pub(crate) location: Location,
    pub(crate) values: Values,
    pub(crate) settings: Settings,
    pub(crate) bindings: Bindings,
    /// The one that the player last played with, whose keys the help names.
    pub(crate) device: Device,
    /// Whether the last pointer to come down was a finger or a pen.
    pub(crate) is_touching: bool,
    pub(crate) notices: Notices,
    pub(crate) response: Response,
    pub(crate) random: Box<dyn FnMut() -> u32>,
    pub(crate) lazy_part: Option<Loaded>,
    /// The effects that need the lazy part, until it is here.
    pub(super) held_effects: Vec<LazyEffect>,
    /// Whether a game has gone to the history since the page opened.
    pub(crate) has_games_to_protect: bool,
    /// Those of this tab alone, which outlast a reload.
    pub(crate) tab_values: Values,
    is_sound_awake: bool,
    /// The saves that this tab owns, or has asked to.
    locks: Vec<SaveKey>,
    last_request: RequestId,
    has_asked_to_persist: bool,
}

impl Context {
    pub(crate) fn new(
        storage: Box<dyn LocalStorage>,
        tab_storage: Box<dyn LocalStorage>,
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
            is_touching: false,
            notices: Notices::default(),
            response: Response::default(),
            random,
            lazy_part: None,
            held_effects: Vec::new(),
            has_games_to_protect: false,
            tab_values: Values::new(tab_storage),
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
        if let Some(loaded) = self.lazy_part {
            self.emit(Effect::Lazy(loaded, effect));
        } else {
            self.held_effects.push(effect);
            self.emit(Effect::LoadLazyPart);
        }
    }

    /// One answer serves all the work that is under way.
    pub(crate) fn ask_to_continue(&mut self) {
        if !self
            .response
            .effects
            .iter()
            .any(|it| matches!(it, Effect::Lazy(_, LazyEffect::Continue)))
        {
            self.emit_lazy(LazyEffect::Continue);
        }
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

    /// Changes the stored preferences, and takes them up. This needs the lazy part.
    pub(crate) fn change_preferences(&mut self, change: &dyn Fn(&mut Values)) {
        let before = self.values.read_text(stored::LANGUAGE);
        change(&mut self.values);
        self.reload_preferences();
        let language = self.values.read_text(stored::LANGUAGE);
        if language != before {
            self.emit_lazy(LazyEffect::UseLanguage(language.unwrap_or_default()));
        }
    }

    /// The save that this tab last played in a mode.
    pub(crate) fn own_save(&mut self, mode: GameMode) -> Option<SaveKey> {
        SaveKey::from_text(&self.tab_values.read_text(&own_key(mode))?)
    }

    pub(crate) fn make_own(&mut self, key: SaveKey) {
        self.tab_values.write(&own_key(key.mode), &key.to_text());
        // Nothing is lost without it.
        self.tab_values.take_warnings();
    }

    /// Sends a game to the history. Says whether it is already sure to outlast the page.
    pub(crate) fn keep_game(&mut self, entry: Entry, replay: &str) -> bool {
        let is_safe = waiting::add(entry, replay, &mut self.values);
        reminder::begin(self.now.date, &mut self.values);
        self.file_waiting_games();
        is_safe
    }

    /// The database is in the lazy part. Until that is here, they go on waiting.
    pub(crate) fn file_waiting_games(&mut self) {
        if let Some(loaded) = self.lazy_part
            && let Some(transaction) = loaded.run(|| waiting::filing(&mut self.values))
        {
            self.emit_lazy(LazyEffect::Transact(transaction));
        }
    }

    pub(crate) fn transact(&mut self, purpose: Purpose, operations: Vec<Operation>) {
        self.emit_lazy(LazyEffect::Transact(Transaction { purpose, operations }));
    }

    /// Asks the browser, once, not to clear the history when space runs low. Firefox asks the
    /// player in turn, so this is for quiet moments.
    pub(crate) fn ask_to_persist(&mut self) {
        if !std::mem::replace(&mut self.has_asked_to_persist, true) {
            self.emit_lazy(LazyEffect::AskToPersist);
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

    pub(crate) fn unlock_all(&mut self) {
        while let Some(&key) = self.locks.last() {
            self.unlock(key);
        }
    }

    pub(crate) fn has_lock(&self, key: SaveKey) -> bool {
        self.locks.contains(&key)
    }

    pub(crate) fn stop(&mut self, worker: Worker) {
        match self.lazy_part {
            Some(_) => self.emit_lazy(LazyEffect::StopWorker(worker)),
            // It has not been started.
            None => self.held_effects.retain(|it| !matches!(it, LazyEffect::Ask(..))),
        }
    }

    pub(crate) fn ask(&mut self, worker: Worker, body: Request) -> RequestId {
        let id = self.next_request();
        self.emit_lazy(LazyEffect::Ask(worker, Envelope { id, body }));
        id
    }

    pub(crate) fn next_request(&mut self) -> RequestId {
        self.last_request += 1;
        self.last_request
    }
}

fn own_key(mode: GameMode) -> String {
    ["own.", mode.name()].concat()
}
