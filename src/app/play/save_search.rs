//! Goes through the saves of a mode, the latest first: lists them, and then locks and reads each.
//! One that another tab has locked is that tab's, and is passed over.

use std::collections::VecDeque;

use crate::app::context::Context;
use crate::app::storage::SaveKey;
use crate::app::storage::database::{Answer, Operation, Purpose, Store, Value};
use crate::engine::GameMode;
use crate::formats::history::GameId;

#[derive(Clone, Copy)]
pub(super) enum Goal {
    /// Finds the latest that can go on, to put in the place of the game with this number.
    Resume { game_number: u32, must_match: bool },
    /// Retires all that were begun before this one.
    Replace { by: GameId },
}

/// They take turns. Side by side, one would pass over a save that the other was only looking at.
#[derive(Default)]
pub(super) struct SaveSearches {
    /// The first is under way.
    queue: VecDeque<(GameMode, Goal)>,
    /// What it has yet to try, the latest last.
    candidates: Vec<SaveKey>,
    /// The save that it is locking or reading.
    in_hand: Option<SaveKey>,
}

impl SaveSearches {
    pub(super) fn add(&mut self, mode: GameMode, goal: Goal, cx: &mut Context) {
        self.queue.push_back((mode, goal));
        if self.queue.len() == 1 {
            self.list(cx);
        }
    }

    pub(super) fn is_for_resuming(&self) -> bool {
        self.queue.iter().any(|(_, goal)| matches!(goal, Goal::Resume { .. }))
    }

    pub(super) fn in_hand(&self) -> Option<(SaveKey, Goal)> {
        Some((self.in_hand?, self.queue.front()?.1))
    }

    /// Without the database, there may still be copies in `localStorage`.
    pub(super) fn hear_list(&mut self, answer: Answer, cx: &mut Context) {
        let Some(&(mode, goal)) = self.queue.front() else { return };
        let (stored, local) = (answer.unwrap_or_default(), cx.values.keys("save."));
        let local = local.iter().filter_map(|key| key.strip_prefix("save."));
        self.candidates.clear();
        for key in stored.iter().map(Value::text).chain(local).filter_map(SaveKey::from_text) {
            let is_spared =
                matches!(goal, Goal::Replace { by } if key.id == by || key.id.date > by.date);
            if key.mode == mode && !is_spared && !self.candidates.contains(&key) {
                let place = self.candidates.partition_point(|earlier| earlier.id < key.id);
                self.candidates.insert(place, key);
            }
        }
        self.try_next(cx);
    }

    pub(super) fn hear_lock(&mut self, key: SaveKey, is_granted: bool, cx: &mut Context) {
        if self.in_hand != Some(key) {
            return;
        }
        if is_granted {
            cx.transact(
                Purpose::ReadSave,
                vec![Operation::ReadValues(Store::Saves, key.to_text())],
            );
        } else {
            self.skip(cx);
        }
    }

    /// Lets go of the save in hand, and goes on.
    pub(super) fn skip(&mut self, cx: &mut Context) {
        if let Some(key) = self.in_hand {
            cx.unlock(key);
        }
        self.try_next(cx);
    }

    /// The caller has taken over the save in hand, with its lock.
    pub(super) fn try_next(&mut self, cx: &mut Context) {
        self.candidates.retain(|&key| !cx.has_lock(key));
        self.in_hand = self.candidates.pop();
        match self.in_hand {
            Some(key) => cx.lock(key),
            None => self.finish(cx),
        }
    }

    /// Ends this search, and begins the next. The caller has taken over any save in hand.
    pub(super) fn finish(&mut self, cx: &mut Context) {
        self.in_hand = None;
        self.queue.pop_front();
        self.list(cx);
    }

    fn list(&self, cx: &mut Context) {
        if let Some((mode, _)) = self.queue.front() {
            let prefix = format!("{} ", mode.name());
            cx.transact(Purpose::ListSaves, vec![Operation::ReadKeys(Store::Saves, prefix)]);
        }
    }
}
