//! From a replay to the placements that one seat made and kept.

use std::collections::VecDeque;

use super::ReviewError;
use crate::blocks::{Duel, Ending, Event, Game, Rules, Seat};
use crate::bot::{Aim, Position};
use crate::engine::Engine;
use crate::formats::replay::{Playback, Replay};
use crate::moves::{KnownRules, Placement};

/// Of a longer game only the last so many placements are judged.
pub(super) const MAX_PIECES: usize = 2000;
/// About the most that the pieces in sight clear.
const CLOSING_LINES: u32 = 6;

pub(super) struct Turn {
    /// As the piece came into play.
    pub(super) game: Game,
    pub(super) position: Position,
    pub(super) played: Placement,
    /// Lines of garbage that were ready to rise when it locked.
    pub(super) ripe: u32,
    pub(super) is_fatal: bool,
}

impl Turn {
    pub(super) fn is_race(&self) -> bool {
        self.game.rules().goal.is_race()
    }

    /// Whether it is near the end of a race.
    pub(super) fn is_closing(&self) -> bool {
        self.is_race() && self.position.lines_left.is_some_and(|lines| lines <= CLOSING_LINES)
    }
}

pub(super) struct Turns {
    pub(super) aim: Aim,
    pub(super) chosen_rules: Option<Rules>,
    /// The number of the first, counted from 1.
    pub(super) first_piece: u32,
    pub(super) turns: Vec<Turn>,
    /// Whether the game reached its last line or its last second.
    pub(super) is_complete: bool,
}

impl Turns {
    pub(super) fn read(replay: &Replay, seat: Seat) -> Result<Self, ReviewError> {
        let (spec, mut playback) = Playback::new(replay).map_err(ReviewError::Replay)?;
        let rules = spec.rules().filter(|rules| KnownRules::of(rules).is_some());
        let aim = Aim::of(&rules.ok_or(ReviewError::UnknownRules)?);
        let seat = if spec.mode.is_duel() { seat } else { Seat::First };
        let round = |playback: &Playback| playback.engine().duel().map(Duel::round);
        let mut before = playback.engine().board(seat).cloned();
        // Each with its number. Those that were undone stay until they are replaced, for a redo.
        let mut turns = VecDeque::<(u32, Turn)>::new();
        loop {
            let (round_before, ripe) = (round(&playback), ripe_lines(playback.engine(), seat));
            if !playback.step() {
                break;
            }
            let events = &playback.take_events_by_seat()[seat as usize];
            let Some(game) = playback.engine().board(seat) else { break };
            let mut begins_turn = round(&playback) != round_before;
            for event in events {
                begins_turn |= matches!(event, Event::Locked(_) | Event::Edited);
                let Event::Locked(lock) = event else { continue };
                let number = pieces(playback.engine(), seat);
                turns.truncate(turns.partition_point(|&(earlier, _)| earlier < number));
                let (played, is_fatal) =
                    (Placement::of(lock.piece, lock.clear.spin), is_lost(game));
                turns.extend(before.take().and_then(|game| {
                    let position = Position::of(&game)?;
                    Some((number, Turn { game, position, played, ripe, is_fatal }))
                }));
                turns.drain(..turns.len().saturating_sub(MAX_PIECES));
            }
            // A change of gravity counts as an edit, and may come after a hold.
            if begins_turn && game.can_hold() {
                before = Some(game.clone());
            }
        }
        let kept = pieces(playback.engine(), seat);
        turns.retain(|&(number, _)| number <= kept);
        let last = playback.engine().board(seat);
        Ok(Self {
            aim,
            chosen_rules: spec.options.rules,
            first_piece: turns.front().map_or(1, |&(number, _)| number),
            turns: turns.into_iter().map(|(_, turn)| turn).collect(),
            is_complete: last.is_some_and(|game| game.ending().is_some() && !is_lost(game)),
        })
    }
}

fn pieces(engine: &Engine, seat: Seat) -> u32 {
    engine.duel().map_or(engine.totals().pieces, |duel| duel.stats(seat).pieces)
}

fn ripe_lines(engine: &Engine, seat: Seat) -> u32 {
    engine.board(seat).map_or(0, |game| game.incoming().ripe_lines(game.now()))
}

fn is_lost(game: &Game) -> bool {
    game.ending().is_some_and(|ending| !matches!(ending, Ending::Finished | Ending::TimeUp))
}
