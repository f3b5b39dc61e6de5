//! The figures of a stored game, from its replay.

use crate::blocks::{Contest, Entrant, PlayKind, Seat, board_text};
use crate::engine::Engine;
use crate::formats::figures::{Figures, Summary};
use crate::formats::replay::Replay;
use crate::session::Opening;
use crate::tiles::Tile;

pub(super) fn measure(replay: &str, seat: Seat) -> (Figures, Summary) {
    of_replay(replay, seat).unwrap_or_default()
}

fn of_replay(replay: &str, seat: Seat) -> Option<(Figures, Summary)> {
    let replay = Replay::from_text(replay).ok()?;
    // It refuses a replay that would take too long.
    let mut opening = Opening::for_watching(replay).ok()?;
    while !opening.work().ok()? {}
    let timeline = opening.into_timeline();
    let (engine, mode) = (timeline.end().engine(), timeline.spec.mode);
    let (board, rivals) = (board_of(engine, seat)?, rivals_of(engine, seat));
    let summary =
        Summary { board, rivals, bot_level: engine.contest().and_then(Contest::bot_level) };
    let Some(game) = engine.board(seat) else { return Some((Figures::default(), summary)) };
    let stats = engine.contest().map_or(*game.stats(), |duel| duel.stats(seat));
    let figures = Figures {
        pieces: stats.pieces,
        attack: (!mode.is_small()).then_some(stats.attack),
        faults: (game.rules().judges_finesse() && mode.kind() != PlayKind::Imported)
            .then_some(stats.faults),
    };
    Some((figures, summary))
}

fn board_of(engine: &Engine, seat: Seat) -> Option<String> {
    if let Some(game) = engine.tiles() {
        let sign = |tile| match tile {
            Tile::White => '.',
            Tile::Tapped => 'I',
            Tile::Black => '#',
        };
        return Some(game.grid().map(|row| String::from_iter(row.map(sign))).join("/"));
    }
    let game = engine.board(seat)?;
    let field = game.rules().field;
    Some(board_text(field.width as i8, field.height as i8, &|at| game.board().block(at)))
}

/// With teams, it is all the players, such as `Ada + Bob / Cy + Di`.
fn rivals_of(engine: &Engine, seat: Seat) -> String {
    let Some(contest) = engine.contest() else { return String::new() };
    let players =
        Vec::from_iter(contest.seats().iter().filter_map(|&it| Some((it, contest.entrant(it)?))));
    let names = |players: &[(Seat, &Entrant)], between| {
        let names = players.iter().map(|(_, it)| it.name.as_str());
        Vec::from_iter(names.filter(|name| !name.is_empty())).join(between)
    };
    if players.iter().all(|(_, it)| it.team.is_none()) {
        return names(&Vec::from_iter(players.into_iter().filter(|it| it.0 != seat)), ", ");
    }
    let teams = players.chunk_by(|a, b| a.1.team == b.1.team);
    Vec::from_iter(teams.map(|team| names(team, " + "))).join(" / ")
}
