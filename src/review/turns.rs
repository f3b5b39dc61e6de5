//! From a replay to the placements that one seat made and kept.

use std::collections::VecDeque;

use super::ReviewError;
use crate::aim::Aim;
use crate::blocks::{Contest, Ending, Event, Game, MOST_ON_FIELD, PlayKind, Seat};
use crate::bot::PlayerView;
use crate::engine::Engine;
use crate::formats::replay::{Playback, Replay};
use crate::formats::situation::Situation;
use crate::moves::{KnownRules, Placement, SKYLINE};
use crate::time::Micros;

/// Of a longer game only the last so many placements are judged.
pub(super) const MAX_PIECES: usize = 2000;
/// About the most that the pieces in sight clear.
const CLOSING_LINES: u32 = 6;

pub(super) struct Turn {
    /// As the piece came into play.
    pub(super) game: Game,
    pub(super) view: PlayerView,
    pub(super) played: Placement,
    /// Lines of garbage that were ready to rise when it locked.
    pub(super) ripe: u32,
    pub(super) is_fatal: bool,
    pub(super) is_race: bool,
    /// Counted from 0.
    pub(super) round: u32,
    /// On the replay's clock.
    pub(super) began: Micros,
    pub(super) took: Micros,
}

impl Turn {
    /// `None` if the bot does not know its rules, or no piece can come into play.
    pub(super) fn set_up(situation: &Situation) -> Option<(Game, PlayerView)> {
        let game = Game::from_position(&situation.position, 0).ok()?;
        let lines_left = situation.lines_left.filter(|&lines| lines > 0);
        let rows_to_dig = situation.rows_to_dig.map(|rows| rows.min(MOST_ON_FIELD as u8));
        let view = PlayerView { lines_left, rows_to_dig, ..PlayerView::of(&game)? };
        Some((game, view))
    }

    pub(super) fn of(situation: &Situation, played: Placement) -> Option<Self> {
        let ((game, view), is_race) = (Self::set_up(situation)?, situation.is_race);
        let (ripe, round, began, took) = (view.incoming, 0, 0, 0);
        Some(Self { game, view, played, ripe, is_fatal: false, is_race, round, began, took })
    }

    pub(super) fn situation(&self, aim: Aim) -> Situation {
        let mut position = self.game.position();
        // A hold needs a second piece, even where none is shown.
        position.queue.truncate(self.view.queue.len().max(2));
        let PlayerView { lines_left, rows_to_dig, .. } = self.view;
        Situation { position, aim, is_race: self.is_race, lines_left, rows_to_dig }
    }

    pub(super) fn holds(&self) -> bool {
        self.view.queue.first() != Some(&self.played.kind)
    }

    pub(super) fn view_after(&self) -> PlayerView {
        let mut after = self.view.clone();
        after.play(self.played);
        after
    }

    /// Whether it is near the end of a race.
    pub(super) fn is_closing(&self) -> bool {
        self.is_race && self.view.lines_left.is_some_and(|lines| lines <= CLOSING_LINES)
    }
}

pub(super) struct Turns {
    pub(super) aim: Aim,
    pub(super) turns: Vec<Turn>,
    /// Whether the game reached its last line or its last second.
    pub(super) is_complete: bool,
}

impl Turns {
    pub(super) fn read(replay: &Replay, seat: Seat) -> Result<Self, ReviewError> {
        let (spec, mut playback) = Playback::new(replay).map_err(ReviewError::Replay)?;
        let rules = spec.rules().filter(|rules| KnownRules::of(rules).is_some());
        let aim = Aim::of(&rules.ok_or(ReviewError::UnknownRules)?);
        let seat = if playback.engine().board(seat).is_some() { seat } else { Seat::First };
        let round = |playback: &Playback| playback.engine().contest().map(Contest::round);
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
            // An imported board ends by an input of its own, apart from its last placement.
            let has_lost = is_lost(game) && events.iter().any(|it| matches!(it, Event::Ended(_)));
            if has_lost
                && spec.mode.kind() == PlayKind::Imported
                && let Some((_, last)) = turns.back_mut()
            {
                last.is_fatal |= game.board().stack_height() > SKYLINE;
            }
            for event in events {
                begins_turn |= matches!(event, Event::Locked(_) | Event::Edited);
                let Event::Locked(lock) = event else { continue };
                let number = pieces(playback.engine(), seat);
                turns.truncate(turns.partition_point(|&(earlier, _)| earlier < number));
                let (played, is_fatal) =
                    (Placement::of(lock.piece, lock.clear.spin), is_lost(game));
                turns.extend(before.take().and_then(|game| {
                    let view = PlayerView::of(&game)?;
                    let (is_race, round) = (game.rules().goal.is_race(), round_before.unwrap_or(0));
                    let round_from = playback.engine().contest().map_or(0, Contest::round_from);
                    let (began, took) = (round_from + game.now(), lock.time - game.now());
                    Some((
                        number,
                        Turn { game, view, played, ripe, is_fatal, is_race, round, began, took },
                    ))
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
            turns: turns.into_iter().map(|(_, turn)| turn).collect(),
            is_complete: last.is_some_and(|game| game.ending().is_some() && !is_lost(game)),
        })
    }
}

fn pieces(engine: &Engine, seat: Seat) -> u32 {
    engine.contest().map_or(engine.totals().pieces, |duel| duel.stats(seat).pieces)
}

fn ripe_lines(engine: &Engine, seat: Seat) -> u32 {
    engine.board(seat).map_or(0, |game| game.incoming().ripe_lines(game.now()))
}

fn is_lost(game: &Game) -> bool {
    game.ending().is_some_and(|ending| !matches!(ending, Ending::Finished | Ending::TimeUp))
}
