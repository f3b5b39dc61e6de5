//! Lists the saved games. Whoever lists games first drops their outdated copies, so that each is
//! there once.

use super::{Context, Screen};
use crate::app::storage::copies::{self, GameCopy, StoredGame};
use crate::app::storage::{Answer, Operation, SaveKey, Store, Value, reviews, saves};
use crate::formats::history::{Entry, GameId};
use crate::formats::replay::Replay;

/// The games whose copies are looked for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Among {
    Saves,
    CopiesOf(GameId),
    /// This reads every key of the history.
    AllGames,
}

type Then<S> = Box<dyn FnOnce(&mut S, &mut Context)>;

struct Listing<S> {
    saves: Vec<SaveKey>,
    families: Vec<Vec<StoredGame>>,
    then: Then<S>,
}

impl Context {
    /// `then` finds them in `known_saves`.
    pub(crate) fn list_saves<S: Screen>(
        &mut self,
        among: Among,
        then: impl FnOnce(&mut S, &mut Self) + 'static,
    ) {
        list(among, Box::new(then), self);
    }
}

fn list<S: Screen>(among: Among, then: Then<S>, cx: &mut Context) {
    let read = vec![Operation::ReadKeys(Store::Saves, String::new())];
    cx.transact(read, move |screen: &mut S, answer, cx| {
        // Without the database, there may still be copies in `localStorage`.
        let saves = saves::keys(&all_read(answer), &mut cx.values);
        let mut prefixes = match among {
            Among::Saves => Vec::from_iter(saves.iter().map(|key| key.id.date_prefix())),
            Among::CopiesOf(id) => vec![id.date_prefix()],
            Among::AllGames => vec![String::new()],
        };
        prefixes.dedup();
        let mut listing = Listing { saves, families: Vec::new(), then };
        if prefixes.is_empty() {
            return listing.go_on(screen, cx);
        }
        let reads = prefixes.into_iter().map(|it| Operation::ReadKeys(Store::Games, it));
        cx.transact(reads.collect(), |screen, answer, cx| {
            let keys = all_read(answer);
            let entries = keys.iter().filter_map(|key| Entry::from_text(key.text()));
            let saved = listing.saves.iter().copied().map(StoredGame::Saved);
            listing.families = copies::families(entries.map(Into::into).chain(saved).collect());
            listing.go_on(screen, cx);
        });
    });
}

fn all_read(answer: Answer) -> Vec<Value> {
    answer.unwrap_or_default().into_iter().flatten().collect()
}

impl<S: Screen> Listing<S> {
    /// With the next family.
    fn go_on(mut self, screen: &mut S, cx: &mut Context) {
        // The later copy might be one that lasts only as long as the page.
        if cx.values.has_unsaved() {
            self.families.clear();
        }
        let Some(family) = self.families.pop() else {
            cx.known_saves = self.saves;
            return (self.then)(screen, cx);
        };
        read_copies(family, cx, |screen, family, cx| self.compare(family, screen, cx));
    }

    fn compare(mut self, mut family: Vec<GameCopy>, screen: &mut S, cx: &mut Context) {
        let is_outdated = |copy: &GameCopy| family.iter().any(|other| other.outdates(copy));
        let Some(index) = family.iter().position(is_outdated) else {
            keep_apart(&family, cx);
            return self.go_on(screen, cx);
        };
        let outdated = family.remove(index).game;
        match outdated {
            StoredGame::InHistory(_) => self.remove(&outdated, cx),
            StoredGame::Saved(key) if cx.has_lock(key) => {}
            StoredGame::Saved(key) => return self.remove_save(key, family, cx),
        }
        self.compare(family, screen, cx);
    }

    /// It stays if a tab has it, or has played it on by now.
    fn remove_save(mut self, key: SaveKey, others: Vec<GameCopy>, cx: &mut Context) {
        cx.seize(key, move |screen: &mut S, lock, cx| {
            let Some(lock) = lock else { return self.compare(others, screen, cx) };
            read_copies(vec![StoredGame::Saved(key)], cx, move |screen, found, cx| {
                if found.iter().any(|copy| others.iter().any(|other| other.outdates(copy))) {
                    self.remove(&StoredGame::Saved(key), cx);
                }
                cx.transact_regardless(Vec::new(), |_, _| drop(lock));
                self.compare(others, screen, cx);
            });
        });
    }

    fn remove(&mut self, game: &StoredGame, cx: &mut Context) {
        self.saves.retain(|&key| StoredGame::Saved(key) != *game);
        let operations = game.remove(&mut cx.values);
        cx.transact_regardless(operations, |_, _| {});
    }
}

/// `then` gets those that could be read.
pub(crate) fn read_copies<S: Screen>(
    games: Vec<StoredGame>,
    cx: &mut Context,
    then: impl FnOnce(&mut S, Vec<GameCopy>, &mut Context) + 'static,
) {
    cx.transact(games.iter().map(StoredGame::reading).collect(), move |screen, answer, cx| {
        let mut found = Vec::new();
        for (game, records) in games.into_iter().zip(answer.unwrap_or_default()) {
            let text = game.replay(&records, &mut cx.values).unwrap_or_default();
            found.extend(Replay::from_text(&text).map(|replay| GameCopy { game, replay }));
        }
        then(screen, found, cx);
    });
}

/// Two games that have come from one may have one id, and would then share their figures.
fn keep_apart(family: &[GameCopy], cx: &mut Context) {
    for (index, GameCopy { game, replay }) in family.iter().enumerate() {
        let has_twin = family[index + 1..].iter().any(|other| other.game.id() == game.id());
        if has_twin
            && game.is_in_history()
            && let Ok(text) = replay.to_text()
        {
            let mut operations = vec![
                game.clone().with_id(game.id().successor((cx.random)())).storing(&text),
                Operation::Delete(Store::Games, game.to_text()),
                copies::forget_figures(game.id()),
            ];
            operations.extend(reviews::forget(game.id()));
            cx.transact_regardless(operations, |_, _| {});
        }
    }
}
