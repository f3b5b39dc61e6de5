//! How a place names a game that has been played: by its id in the history, or else by its replay.
//! Either may be followed by `&seat=` and a seat's number, from 1.

use super::opening::Opening;
use crate::app::activity::Recording;
use crate::app::context::{Context, Move, Opened, Screen};
use crate::app::place::{LONGEST_SUBJECT, Place};
use crate::app::problem::Problem;
use crate::app::storage::database::{Operation, Store};
use crate::app::storage::waiting;
use crate::blocks::Seat;
use crate::formats::history::{Entry, GameId};
use crate::formats::replay::Replay;

const SEAT: &str = "&seat=";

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
        let replay = Replay::from_text(game);
        return Some(match replay {
            Ok(replay) => Box::new(show(Recording { replay, seat, id: None, is_own: false })),
            Err(error) => Box::new(Opening::new(move |_, cx| cx.go(Move::Refuse(error.into())))),
        });
    };
    Some(Box::new(of_stored(id, move |entry, replay, cx| {
        cx.show(show(Recording { replay, seat, id: Some(id), is_own: seat == entry.seat() }))
    })))
}

/// Waits for a game of the history.
pub(super) fn of_stored(
    id: GameId,
    then: impl FnOnce(Entry, Replay, &mut Context) + 'static,
) -> Opening {
    Opening::new(move |_, cx| {
        read_stored(id.to_text() + " ", Vec::new(), cx, |_: &mut Opening, found, cx| {
            let parsed = found.and_then(|(entry, text)| Ok((entry, Replay::from_text(&text)?)));
            if let Some((entry, replay)) = cx.or_refuse(parsed) {
                then(entry, replay, cx);
            }
        })
    })
}

/// Reads the game whose entry begins with `prefix`, and its replay, and then does the `changes`.
pub(super) fn read_stored<S: Screen>(
    prefix: String,
    changes: Vec<Operation>,
    cx: &mut Context,
    then: impl FnOnce(&mut S, Result<(Entry, String), Problem>, &mut Context) + 'static,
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
            (Ok(Some(game)), _) | (_, Some(game)) => Ok(game),
            (Ok(None), None) => Err(Problem("history.gone")),
            (Err(problem), None) => Err(problem),
        };
        let with_entry = |(entry, replay): (String, _)| {
            Ok((Entry::from_text(&entry).ok_or(Problem("history.gone"))?, replay))
        };
        then(screen, found.and_then(with_entry), cx);
    });
}
