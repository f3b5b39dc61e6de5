//! How a place names a game that has been played: by its id in the history, or else by its replay.
//! Either may be followed by `&seat=` and a seat's number, from 1.

use super::opening::Opening;
use crate::app::activity::Recording;
use crate::app::context::{Context, Opened, Screen};
use crate::app::place::{LONGEST_SUBJECT, Place};
use crate::app::problem::Problem;
use crate::app::storage::{Operation, Store, waiting};
use crate::blocks::Seat;
use crate::formats::history::{Entry, GameId};
use crate::formats::replay::Replay;

const SEAT: &str = "&seat=";

/// A game of the history.
pub(super) struct Stored {
    pub(super) entry: Entry,
    pub(super) replay: String,
}

impl Stored {
    pub(super) fn recording(&self) -> Result<Recording, Problem> {
        let replay = Replay::from_text(&self.replay)?;
        Ok(Recording { replay, seat: self.entry.seat(), id: Some(self.entry.id), is_own: true })
    }
}

pub(super) fn place_of(page: &str, Recording { replay, seat, id, .. }: &Recording) -> Place {
    let text = || replay.to_text().ok().filter(|text| text.len() <= LONGEST_SUBJECT);
    match id.map(GameId::to_text).or_else(text) {
        Some(game) if *seat == Seat::First => Place::new(page, game),
        Some(game) => Place::new(page, format!("{game}{SEAT}{}", *seat as u8 + 1)),
        // A reload then asks for its file again.
        None => "import".into(),
    }
}

/// The screen that `show` makes of the game that a place names. With no name, that is the one on
/// the board.
pub(super) fn open<S: Screen>(
    place: &Place,
    board: Option<&dyn Screen>,
    show: impl FnOnce(Recording) -> S + 'static,
) -> Opened {
    if place.as_text() == place.page() {
        return Some(Box::new(show(board?.recording()?)));
    }
    let (game, number) = place.subject().split_once(SEAT).unwrap_or((place.subject(), "1"));
    let index = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    let seat = index.and_then(|index| Seat::ALL.get(index).copied()).unwrap_or_default();
    let Some(id) = GameId::from_text(game) else {
        return Some(match Replay::from_text(game) {
            Ok(replay) => Box::new(show(Recording { replay, seat, id: None, is_own: false })),
            Err(error) => Box::new(Opening::refused(error.into())),
        });
    };
    Some(Box::new(of_stored(id, move |_, own, cx| {
        cx.show(show(Recording { seat, is_own: seat == own.seat, ..own }))
    })))
}

/// Waits for a game of the history.
pub(super) fn of_stored(
    id: GameId,
    then: impl FnOnce(Entry, Recording, &mut Context) + 'static,
) -> Opening {
    Opening::new(move |_, cx| {
        read_stored(id.to_text() + " ", Vec::new(), cx, |_: &mut Opening, found, cx| {
            let parsed = found.and_then(|game| Ok((game.entry, game.recording()?)));
            if let Some((entry, recording)) = cx.or_refuse(parsed) {
                then(entry, recording, cx);
            }
        })
    })
}

/// Reads the game whose entry begins with `prefix`, and its replay, and then does the `changes`.
pub(super) fn read_stored<S: Screen>(
    prefix: String,
    changes: Vec<Operation>,
    cx: &mut Context,
    then: impl FnOnce(&mut S, Result<Stored, Problem>, &mut Context) + 'static,
) {
    let reads =
        [Operation::ReadKeys, Operation::ReadValues].map(|it| it(Store::Games, prefix.clone()));
    // First, because by the time of the answer it may have been filed behind these reads.
    let waits =
        waiting::all(&mut cx.values).into_iter().find(|(entry, _)| entry.starts_with(&prefix));
    cx.transact(reads.into_iter().chain(changes).collect(), |screen, answer, cx| {
        let stored = Problem::reads(answer).map(|[keys, replays]| {
            Some((keys.first()?.text().to_owned(), replays.first()?.text().to_owned()))
        });
        let found = match (stored, waits) {
            (Ok(Some((entry, replay))), _) | (_, Some((entry, replay))) => {
                Ok(Entry::from_text(&entry).map(|entry| Stored { entry, replay }))
            }
            (stored, None) => stored.and(Ok(None)),
        };
        then(screen, found.and_then(|game| game.ok_or(Problem("history.gone"))), cx);
    });
}
