//! Stores the player's matches as they are played.

use super::Room;
use crate::app::context::{Among, Context};
use crate::app::storage::rooms as stored;
use crate::blocks::Seat;
use crate::formats::history::{Entry, GameId};
use crate::rooms::{Match, PlayedMatch};
use crate::time::{Micros, SECOND};

/// What a crash of the page can cost, if the player does not come back for the rest.
const BETWEEN_DRAFTS: Micros = 5 * SECOND;

/// Each seat has an id of its own, because two tabs of one browser may both have played.
pub(super) fn id_in_history(id: GameId, seat: Seat) -> GameId {
    GameId { salt: (id.salt % GameId::SALTS + seat as u32) % GameId::SALTS, ..id }
}

pub(super) fn keep(played: &PlayedMatch, cx: &mut Context) {
    if let Some((entry, replay)) = to_store(played, cx) {
        cx.keep_game(entry, &replay);
        stored::drop_draft(entry.id, &mut cx.values);
        // For the shorter copies of it to go.
        cx.list_saves(Among::CopiesOf(entry.id), |_: &mut Room, _| {});
    }
}

impl Room {
    /// As far as it has come, for a page that may close.
    pub(super) fn keep_running_match(&self, cx: &mut Context) {
        if let Some(played) = self.running_match().and_then(Match::played) {
            keep(&played, cx);
        }
    }

    pub(super) fn keep_draft(&mut self, now: Micros, cx: &mut Context) {
        if self.is_board_live && now >= self.last_draft + BETWEEN_DRAFTS {
            self.last_draft = now;
            let played = self.running_match().and_then(Match::played);
            if let Some((entry, replay)) = played.and_then(|it| to_store(&it, cx)) {
                stored::keep_draft(entry, &replay, &mut cx.values);
            }
        }
    }
}

fn to_store(
    &PlayedMatch { id, seat, ref session }: &PlayedMatch,
    cx: &mut Context,
) -> Option<(Entry, String)> {
    let entry = Entry::of(id_in_history(id, seat), session.spec(), session.engine(), seat, true);
    let replay = session.replay().to_text().ok()?;
    (!stored::is_deleted(entry.id, &mut cx.values)).then_some((entry, replay))
}
