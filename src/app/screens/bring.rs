//! The dialog that brings a game or settings over from a TETR.IO file, which the worker reads.

use super::opening;
use super::problem::Problem;
use super::route::Route;
use crate::app::context::{Context, Worker};
use crate::app::preferences::{Binding, Device, Setting, stored};
use crate::blocks::Seat;
use crate::foreign::{Foreign, ForeignGame, ForeignSettings, LONGEST_FILE, Refusal};
use crate::formats::crc::crc32;
use crate::formats::history::{Entry, GameId};
use crate::formats::replay::Replay;
use crate::session::Session;
use crate::worker::messages::{Envelope, NO_REQUEST, Reply, Request, RequestId};

#[derive(Debug)]
pub(crate) enum Message {
    /// These two are for the player with this index, and also put the game in the history.
    Watch(usize),
    Review(usize),
    Apply,
    Undo,
}

pub(crate) enum Bring {
    Reading(RequestId),
    Game(ForeignGame),
    Settings(Proposal),
    Refused(Refusal),
    Failed(Problem),
}

pub(crate) struct Proposal {
    pub(crate) changes: Vec<Change>,
    /// Keys that this page cannot bind.
    pub(crate) skipped: Vec<String>,
    pub(crate) is_applied: bool,
}

/// With the present value, and the file's.
pub(crate) enum Change {
    Setting(Setting, [String; 2]),
    Keys(Binding, [Vec<String>; 2]),
}

impl Bring {
    pub(super) fn open(text: String, cx: &mut Context) -> Self {
        if text.len() > LONGEST_FILE {
            return Self::Refused(Refusal::TooLong);
        }
        Self::Reading(cx.ask(Worker::Review, Request::Read(text)))
    }

    pub(super) fn hear(&mut self, Envelope { id, body }: Envelope<Reply>, cx: &mut Context) {
        if !matches!(*self, Self::Reading(asked) if id == asked || id == NO_REQUEST) {
            return;
        }
        *self = match body {
            Reply::Read(Ok(Foreign::Game(game))) => Self::Game(game),
            Reply::Read(Ok(Foreign::Settings(settings))) => {
                Self::Settings(Proposal::of(settings, cx))
            }
            Reply::Read(Err(refusal)) => Self::Refused(refusal),
            _ => Self::Failed(Problem("bot.failed")),
        };
    }

    pub(super) fn update(&mut self, message: Message, cx: &mut Context) -> Option<Route> {
        let route = match (message, self) {
            (Message::Watch(player), Self::Game(game)) => {
                keep(game, player, cx).and_then(|replay| opening::watch(replay, Seat::First))
            }
            (Message::Review(player), Self::Game(game)) => {
                keep(game, player, cx).map(|replay| Route::Review(replay, Seat::First))
            }
            (Message::Apply, Self::Settings(proposal)) => return proposal.apply(true, cx),
            (Message::Undo, Self::Settings(proposal)) => return proposal.apply(false, cx),
            _ => return None,
        };
        Some(route.unwrap_or_else(Route::Refuse))
    }
}

/// Its id follows from the file, so a game that is brought twice is there once.
fn keep(game: &ForeignGame, player: usize, cx: &mut Context) -> Result<Replay, Problem> {
    let text = &game.views.get(player).ok_or(Problem("problem.unknown"))?.replay;
    let replay = Replay::from_text(text)?;
    let session = Session::resume(&replay)?;
    let date = game.date.unwrap_or(u64::MAX).min(cx.now.date as u64);
    let id = GameId { date, salt: crc32(text.as_bytes()) % GameId::SALTS };
    let entry = Entry::of(id, session.spec(), session.engine(), Seat::First, true);
    cx.keep_game(entry, text);
    Ok(replay)
}

impl Proposal {
    fn of(ForeignSettings { handling, keys }: ForeignSettings, cx: &Context) -> Self {
        let mut skipped = Vec::new();
        let of_setting = |(name, new): (String, String)| {
            let setting = Setting::named(&name)?;
            let (old, new) = (cx.settings.text(setting), cx.settings.text_if(setting, &new)?);
            (old != new).then_some(Change::Setting(setting, [old, new]))
        };
        let of_keys = |(name, codes): (String, Vec<String>)| {
            let binding = Binding::named(&name)?;
            let old = cx.bindings.keys(binding, Device::Keyboard);
            let (new, refused): (Vec<_>, Vec<_>) =
                codes.into_iter().partition(|it| stored::is_key(it));
            skipped.extend(refused);
            (old != new)
                .then(|| Change::Keys(binding, [old.into_iter().map(str::to_owned).collect(), new]))
        };
        let changes =
            handling.into_iter().filter_map(of_setting).chain(keys.into_iter().filter_map(of_keys));
        Self { changes: changes.collect(), skipped, is_applied: false }
    }

    fn apply(&mut self, is_wanted: bool, cx: &mut Context) -> Option<Route> {
        let stored_form = |change: &Change| match change {
            Change::Setting(setting, [_, new]) => stored::of_setting(*setting, new),
            Change::Keys(binding, [_, new]) => stored::of_keys(*binding, new),
        };
        let mut new: Vec<_> = self.changes.iter().map(stored_form).collect();
        new.extend(stored::present(&mut cx.values));
        match (std::mem::replace(&mut self.is_applied, is_wanted), is_wanted) {
            (false, true) => {
                cx.change_preferences(&|values| stored::replace(&stored::among(&new), values))
            }
            (true, false) => cx.change_preferences(&stored::restore),
            _ => {}
        }
        None
    }
}
