//! The figures of a stored game, from its replay.

use crate::blocks::{PlayKind, Seat};
use crate::formats::figures::Figures;
use crate::formats::replay::Replay;
use crate::review::Review;
use crate::session::Opening;

pub(super) fn measure(replay: &str, seat: Seat, is_judged: bool) -> Figures {
    Figures { is_judged, ..of_replay(replay, seat, is_judged).unwrap_or_default() }
}

fn of_replay(replay: &str, seat: Seat, is_judged: bool) -> Option<Figures> {
    let replay = Replay::from_text(replay).ok()?;
    // It refuses a replay that would take too long.
    let mut opening = Opening::for_watching(replay.clone()).ok()?;
    while !opening.work().ok()? {}
    let timeline = opening.into_timeline();
    let (engine, mode) = (timeline.end().engine(), timeline.spec.mode);
    let game = engine.board(seat)?;
    let stats = engine.contest().map_or(*game.stats(), |duel| duel.stats(seat));
    let accuracy = || Review::new(&replay, seat).ok()?.accuracy().map(u32::from);
    Some(Figures {
        pieces: stats.pieces,
        attack: (!mode.is_small()).then_some(stats.attack),
        faults: (game.rules().judges_finesse() && mode.kind() != PlayKind::Imported)
            .then_some(stats.faults),
        accuracy: is_judged.then(accuracy).flatten(),
        is_judged,
    })
}
