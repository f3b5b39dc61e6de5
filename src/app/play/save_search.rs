//! Goes through the saves of a mode: lists them, and then locks and reads each in turn. One that
//! another tab has locked is that tab's, and is passed over.

use std::collections::VecDeque;

use crate::app::context::{Context, Notice};
use crate::app::storage::database::{Answer, Operation, Purpose, Store};
use crate::app::storage::{SaveKey, saves};
use crate::engine::GameMode;

/// Older ones go to the history, from where they can still be resumed.
const MOST_SAVES_A_MODE: usize = 3;

#[derive(Clone, Copy)]
pub(super) enum Goal {
    /// Finds one that can go on, to put in the place of the game with this number.
    Resume { game_number: u32, wanted: Wanted },
    /// Keeps the list of unfinished games short.
    Trim,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    /// This tab's own, or else the latest.
    Any,
    /// The same, of those that agree with all that the chosen game spells out.
    AsChosen,
    Only(SaveKey),
}

/// They take turns. Side by side, one would pass over a save that the other was only looking at.
#[derive(Default)]
pub(super) struct SaveSearches {
    /// The first is under way.
    queue: VecDeque<(GameMode, Goal)>,
    /// What it has yet to try, the next last.
    candidates: Vec<SaveKey>,
    /// The save that it is locking, reading or opening.
    in_hand: Option<SaveKey>,
    /// Those of every mode, when they were last listed.
    pub(super) listed: Vec<SaveKey>,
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
        let stored = answer.ok().and_then(|mut reads| reads.pop()).unwrap_or_default();
        self.listed = saves::keys(&stored, &mut cx.values);
        self.candidates = self.listed.iter().copied().filter(|key| key.mode == mode).collect();
        match goal {
            Goal::Trim => {
                self.candidates.retain(|&key| !cx.has_lock(key));
                self.candidates
                    .truncate((self.candidates.len() + 1).saturating_sub(MOST_SAVES_A_MODE));
            }
            Goal::Resume { wanted: Wanted::Only(key), .. } => self.candidates = vec![key],
            Goal::Resume { .. } => {
                let own = cx.own_save(mode);
                if let Some(place) = self.candidates.iter().position(|&key| Some(key) == own) {
                    let own = self.candidates.remove(place);
                    self.candidates.push(own);
                }
            }
        }
        self.try_next(cx);
    }

    pub(super) fn hear_lock(&mut self, key: SaveKey, is_granted: bool, cx: &mut Context) {
        let Some((_, goal)) = self.in_hand().filter(|&(in_hand, _)| in_hand == key) else { return };
        if is_granted {
            let read = Operation::ReadValues(Store::Saves, key.to_text());
            return cx.transact(Purpose::ReadSave, vec![read]);
        }
        if matches!(goal, Goal::Resume { wanted: Wanted::Only(_), .. }) {
            cx.notices.show(Notice::Text("saves.inOtherTab"));
        }
        self.skip(cx);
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
        if !self.queue.is_empty() {
            cx.transact(Purpose::ListSaves, vec![Operation::ReadKeys(Store::Saves, String::new())]);
        }
    }
}
