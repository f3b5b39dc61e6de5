//! Who is ahead: in a room, and in one match.

use std::cmp::Reverse;

use super::lobby::{Lobby, Member, MemberKind, Role, Score};
use crate::blocks::{Contest, Seat};
use crate::formats::csv::cell;

/// Those who have played or are in the arena, the best first: by wins, then by fewer matches, then by lines.
pub(crate) fn of_room(lobby: &Lobby) -> Vec<(u32, &Member)> {
    let is_listed = |it: &&Member| {
        let is_in_arena = lobby.state.stage.is_arena_on() && (it.is_ready || it.table.is_some());
        // A person is often removed for their name, and a bot only to make room.
        let is_struck_off = it.role == Role::Removed && it.kind != MemberKind::Bot;
        !is_struck_off && (it.score.played > 0 || is_in_arena)
    };
    placed(lobby.members.iter().filter(is_listed).collect(), |member| {
        let Score { played, won, lines } = member.score;
        (played > 0, won, Reverse(played), lines)
    })
}

/// Whether the next start would begin an arena in place of standings that there are.
pub(crate) fn are_cleared_by_start(lobby: &Lobby) -> bool {
    lobby.state.terms.is_arena() && !of_room(lobby).is_empty()
}

/// Whether that seat's player has lost the match without touching a key.
pub(crate) fn was_idle(contest: &Contest, seat: Seat) -> bool {
    let has_won = contest.winner().is_some_and(|winner| contest.are_allies(winner, seat));
    contest.is_over() && !has_won && contest.stats(seat).presses == 0
}

/// The best first: by rounds, and then by how far each came in the last. Allies share a place.
pub(crate) fn of_match(contest: &Contest) -> Vec<(u32, Seat)> {
    let lasted = |seat: Seat| {
        let game = contest.game(seat);
        let lines_left = game.lines_left().unwrap_or(0);
        (Reverse(lines_left), game.ending().is_none(), if lines_left > 0 { 0 } else { game.now() })
    };
    let mut seats = contest.seats().to_vec();
    seats.sort_by_key(|&seat| (contest.allies_of(Some(seat))[0] as u8, Reverse(lasted(seat))));
    placed(seats, |&seat| {
        let best = contest.allies_of(Some(seat)).into_iter().map(lasted).max();
        (!contest.has_forfeited(seat), contest.wins(seat), best)
    })
}

/// Places count from 1, and equals share one.
fn placed<T, Merit: Ord>(mut all: Vec<T>, merit: impl Fn(&T) -> Merit) -> Vec<(u32, T)> {
    all.sort_by_key(|it| Reverse(merit(it)));
    let merits = Vec::from_iter(all.iter().map(&merit));
    let place = |own: &Merit| 1 + merits.partition_point(|other| other > own) as u32;
    merits.iter().map(place).zip(all).collect()
}

/// As a table for spreadsheets, in UTF-8 with a byte order mark.
pub(crate) fn to_csv(lobby: &Lobby) -> String {
    let mut table = "\u{feff}place,name,bot,matches,wins,lines,handicap\r\n".to_owned();
    for (place, member) in of_room(lobby) {
        let (name, is_bot, handicap) =
            (cell(&member.name), member.kind == MemberKind::Bot, member.handicap);
        let Score { played, won, lines } = member.score;
        table += &format!("{place},{name},{is_bot},{played},{won},{lines},{handicap}\r\n");
    }
    table
}
