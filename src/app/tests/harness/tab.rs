//! One open page: an app, and what `page/effects.rs` would do for it.

use std::collections::BTreeSet;

use super::Browser;
use crate::app::context::{Effect, LazyEffect, Location, Now, Response, SoundEffect};
use crate::app::play::PARAMETERS;
use crate::app::sound::{Note, Step};
use crate::app::{App, Environment, Message};
use crate::lazy::Loaded;
use crate::worker::messages::Envelope;
use crate::worker::service::Worker;

/// In 2030.
const FIRST_DATE: f64 = 1_893_456_000_000.0;

/// What a test can make slow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Service {
    Database,
    Locks,
    Workers,
    LazyPart,
    /// The browser's turns between the slices of long work.
    Slices,
}

pub(crate) struct Tab {
    pub(crate) app: App,
    pub(crate) browser: Browser,
    /// The parameters of its address.
    pub(crate) address: Vec<(String, String)>,
    pub(crate) timer: Option<f64>,
    pub(crate) notes: Vec<Note>,
    pub(crate) music: Vec<Step>,
    pub(crate) buzzes: Vec<u32>,
    /// The state and the address of each entry in its history, and which is the present one.
    entries: Vec<(String, Vec<(String, String)>)>,
    /// `None` once it has gone back to another site.
    pub(crate) entry: Option<usize>,
    /// What it has put on the clipboard or into files.
    pub(crate) handed_out: Vec<String>,
    pub(crate) workers: [Option<Worker>; 3],
    /// Events claim to have happened this long ago.
    pub(crate) event_age_ms: f64,
    /// How long the machine has slept, which only the date shows.
    pub(crate) slept_ms: f64,
    pub(crate) has_asked_to_persist: bool,
    pub(crate) has_met_database_failure: bool,
    /// Of the games that have been on its board.
    pub(crate) seeds_seen: BTreeSet<u32>,
    /// Only its `local` is used, as `sessionStorage`.
    session: Browser,
    number: u32,
    held_back: Vec<Service>,
    pending: Vec<Effect>,
}

fn service_of(effect: &Effect) -> Option<Service> {
    match effect {
        Effect::Lazy(_, LazyEffect::Transact(_)) => Some(Service::Database),
        Effect::Lock(_) | Effect::Unlock(_) => Some(Service::Locks),
        Effect::Lazy(_, LazyEffect::Ask(..) | LazyEffect::StopWorker(_)) => Some(Service::Workers),
        Effect::LoadLazyPart => Some(Service::LazyPart),
        Effect::Lazy(_, LazyEffect::Continue) => Some(Service::Slices),
        _ => None,
    }
}

impl Browser {
    /// `query` is such as `mode=sprint&seed=1`.
    pub(crate) fn open(&self, query: &str) -> Tab {
        self.open_with_slow(query, &[])
    }

    pub(crate) fn open_with_slow(&self, query: &str, held_back: &[Service]) -> Tab {
        self.load(query, held_back, Self::default())
    }

    fn load(&self, query: &str, held_back: &[Service], session: Self) -> Tab {
        let pairs = query.split('&').filter_map(|pair| pair.split_once('='));
        let address: Vec<_> = pairs.map(|(name, value)| (name.into(), value.into())).collect();
        let dice = self.clone();
        let environment = Environment {
            storage: Box::new(self.clone()),
            tab_storage: Box::new(session.clone()),
            random: Box::new(move || dice.random()),
            location: Location::default(),
            parameter: &|name| parameter(&address, name),
            is_touch_screen: false,
        };
        let stamp = self.profile().ms;
        let now = Now { stamp, event_stamp: stamp, date: FIRST_DATE + stamp };
        let (app, response) = App::new(environment, now);
        let mut tab = Tab {
            app,
            browser: self.clone(),
            address,
            timer: None,
            notes: Vec::new(),
            music: Vec::new(),
            buzzes: Vec::new(),
            entries: vec![Default::default()],
            entry: Some(0),
            handed_out: Vec::new(),
            workers: Default::default(),
            event_age_ms: 0.0,
            slept_ms: 0.0,
            has_asked_to_persist: false,
            has_met_database_failure: false,
            seeds_seen: BTreeSet::new(),
            session,
            number: self.next_number(),
            held_back: held_back.to_vec(),
            pending: response.effects,
        };
        tab.pending.push(Effect::LoadLazyPart);
        tab.settle();
        tab
    }
}

fn parameter(address: &[(String, String)], name: &str) -> Option<String> {
    address.iter().find(|(other, _)| other == name).map(|(_, value)| value.clone())
}

impl Tab {
    /// Says whether the app has claimed the event.
    pub(crate) fn send(&mut self, message: Message) -> bool {
        let is_claimed = self.deliver(message, self.event_age_ms);
        self.settle();
        is_claimed
    }

    pub(crate) fn wait(&mut self, ms: u32) {
        let end = self.now() + f64::from(ms);
        while let Some(due) = self.timer.take_if(|due| *due <= end) {
            self.browser.profile().ms = due.max(self.now());
            self.deliver(Message::Timer, 0.0);
            self.settle();
        }
        self.browser.profile().ms = end;
    }

    /// Lets time pass in which the page does not run.
    pub(crate) fn stall(&mut self, ms: u32) {
        self.browser.profile().ms += f64::from(ms);
    }

    pub(crate) fn hold_back(&mut self, service: Service) {
        self.held_back.push(service);
    }

    pub(crate) fn let_through(&mut self, service: Service) {
        self.held_back.retain(|&held| held != service);
        self.settle();
    }

    pub(crate) fn query(&self) -> String {
        let pairs = self.address.iter().map(|(name, value)| format!("{name}={value}"));
        pairs.collect::<Vec<_>>().join("&")
    }

    /// The browser's Forward button, or with -1 its Back button.
    pub(crate) fn navigate(&mut self, by: isize) {
        if let Some(message) = self.traverse(by) {
            self.send(message);
        }
    }

    fn traverse(&mut self, by: isize) -> Option<Message> {
        self.entries[self.entry?].1 = self.address.clone();
        self.entry = self.entry?.checked_add_signed(by);
        let state;
        (state, self.address) = self.entries[self.entry?].clone();
        let given = |name| Some((name, parameter(&self.address, name)?));
        Some(Message::Navigated {
            state,
            parameters: PARAMETERS.into_iter().filter_map(given).collect(),
        })
    }

    /// The page is told, but gets no answer to what it then asks for.
    pub(crate) fn close(mut self) {
        self.deliver(Message::Hidden, 0.0);
    }

    pub(crate) fn reload(mut self) -> Self {
        self.deliver(Message::Hidden, 0.0);
        self.crash_and_reload()
    }

    pub(crate) fn crash_and_reload(self) -> Self {
        let (browser, query, session) = (self.browser.clone(), self.query(), self.session.clone());
        drop(self);
        browser.load(&query, &[], session)
    }

    pub(crate) fn now(&self) -> f64 {
        self.browser.profile().ms
    }

    fn deliver(&mut self, message: Message, age_ms: f64) -> bool {
        let stamp = self.now();
        let date = FIRST_DATE + stamp + self.slept_ms;
        let Response { effects, claims_event, .. } =
            self.app.update(message, Now { stamp, event_stamp: stamp - age_ms, date });
        self.pending.extend(effects);
        self.seeds_seen.insert(self.app.play.session().spec().options.seed);
        claims_event
    }

    /// Each service keeps the order of its own effects, as the browser's do.
    fn settle(&mut self) {
        while let Some(place) = self.pending.iter().position(|effect| {
            service_of(effect).is_none_or(|service| !self.held_back.contains(&service))
        }) {
            let effect = self.pending.remove(place);
            for answer in self.perform(effect) {
                self.deliver(answer, 0.0);
            }
        }
    }

    fn perform(&mut self, effect: Effect) -> Vec<Message> {
        match effect {
            Effect::Lazy(_, LazyEffect::Transact(transaction)) => {
                let answer = self.browser.transact(transaction.operations);
                self.has_met_database_failure |= answer.is_err();
                return vec![Message::Stored(transaction.purpose, answer)];
            }
            Effect::Lock(key) => {
                let locks = &mut self.browser.profile().locks;
                let is_granted = locks.iter().all(|&(held, _)| held != key);
                locks.extend(is_granted.then_some((key, self.number)));
                return vec![Message::Locked { key, is_granted }];
            }
            Effect::Lazy(_, LazyEffect::Ask(worker, request)) => {
                let mut replies = Vec::new();
                let running = self.workers[worker as usize].get_or_insert_default();
                running.answer(&request.encode(), &mut |bytes| {
                    replies.push(Message::Replied(worker, Envelope::decode(bytes).unwrap()));
                });
                return replies;
            }
            Effect::Lazy(_, LazyEffect::Continue) => return vec![Message::Continue],
            Effect::Lazy(_, LazyEffect::AskToPersist) => self.has_asked_to_persist = true,
            Effect::Lazy(_, LazyEffect::ConfirmShown(key)) => return vec![Message::SaveShown(key)],
            Effect::LoadLazyPart if self.app.cx.lazy_part.is_none() => {
                return vec![Message::LazyPartLoaded(Loaded::announce())];
            }
            Effect::Unlock(key) => {
                self.browser.profile().locks.retain(|&lock| lock != (key, self.number));
            }
            Effect::Lazy(_, LazyEffect::StopWorker(worker)) => self.workers[worker as usize] = None,
            Effect::WakeAt(stamp) => self.timer = stamp,
            Effect::Lazy(_, LazyEffect::Sound(SoundEffect::Play(notes))) => {
                self.notes.extend(notes)
            }
            Effect::Lazy(_, LazyEffect::Sound(SoundEffect::Step(step))) => self.music.push(step),
            Effect::Lazy(_, LazyEffect::Vibrate(ms)) => self.buzzes.push(ms),
            Effect::Lazy(_, LazyEffect::GoBack) => return Vec::from_iter(self.traverse(-1)),
            Effect::Lazy(_, LazyEffect::MarkPlace { left, entered }) => {
                let entry = self.entry.as_mut().unwrap();
                if let Some(left) = left {
                    self.entries.truncate(*entry);
                    self.entries.extend([(left, self.address.clone()), Default::default()]);
                    *entry += 1;
                }
                self.entries[*entry].0 = entered;
            }
            Effect::SetAddress(changes) => {
                for (name, value) in changes {
                    self.address.retain(|(other, _)| other != name);
                    self.address.extend(value.map(|value| (name.to_owned(), value)));
                }
            }
            Effect::Lazy(_, LazyEffect::Copy(text) | LazyEffect::SaveFile { text, .. }) => {
                self.handed_out.push(text);
            }
            _ => {}
        }
        Vec::new()
    }
}

impl Drop for Tab {
    fn drop(&mut self) {
        self.browser.profile().locks.retain(|&(_, holder)| holder != self.number);
    }
}
