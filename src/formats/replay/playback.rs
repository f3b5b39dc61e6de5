//! Playing a replay back.

use super::stored_input;
use super::stream::Reader;
use super::{Replay, ReplayError};
use crate::blocks::{self, Contest, Event, EventsBySeat};
use crate::engine::{Engine, GameSpec, Input};
use crate::time::Micros;

/// A made-up replay can have millions of steps at one instant.
const MOST_WORK_A_DRAWING: u64 = 5000;
/// Made-up rules and a queue to match can lock a million pieces at one instant.
const MOST_TIMERS_A_STEP: u64 = 256;
/// On one board. More come only in a rush that nobody could follow, and each would cost a sound or
/// an effect.
const MOST_EVENTS_A_DRAWING: usize = 40;
/// What a lock, an edit, an undo or a board's new round adds to a step.
const WORK_A_TURN: u64 = 8;

/// A game at some point of its replay.
#[derive(Clone)]
pub(crate) struct Playback {
    engine: Engine,
    reader: Reader,
    next_input: Option<(Micros, Input)>,
    end: Micros,
    /// Locks, or hits in Tiles, so far. An undo does not lower it.
    moves: u32,
    work: u64,
    error: Option<ReplayError>,
}

impl Playback {
    pub(crate) fn new(replay: &Replay) -> Result<(GameSpec, Self), ReplayError> {
        let (spec, mut reader) = Reader::new(replay)?;
        let engine = Engine::new_within(&spec, MOST_TIMERS_A_STEP).or(Err(ReplayError::Damaged))?;
        let next_input = reader.read()?;
        Ok((
            spec,
            Self {
                engine,
                reader,
                next_input,
                end: replay.result.time,
                moves: 0,
                work: 0,
                error: None,
            },
        ))
    }

    pub(crate) fn engine(&self) -> &Engine {
        &self.engine
    }

    pub(crate) fn moves(&self) -> u32 {
        self.moves
    }

    /// What it has cost to come this far. A step of one board is 1, or up to a microsecond in a
    /// browser, and each number that an input holds is 1 more. Whatever must not take long goes by this.
    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    pub(crate) fn boards(&self) -> usize {
        self.engine.contest().map_or(1, |contest| contest.seats().len())
    }

    pub(crate) fn error(&self) -> Option<ReplayError> {
        self.error
    }

    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        self.engine.take_events()
    }

    pub(crate) fn take_events_by_seat(&mut self) -> EventsBySeat {
        self.engine.take_events_by_seat()
    }

    /// `None` after a rush, when the boards are better drawn afresh.
    pub(crate) fn take_events_to_draw(&mut self) -> Option<EventsBySeat> {
        let events = self.take_events_by_seat();
        events.iter().all(|own| own.len() <= MOST_EVENTS_A_DRAWING).then_some(events)
    }

    /// When something next happens. `None` at the end.
    pub(crate) fn next_due(&self) -> Option<Micros> {
        if self.engine.is_interrupted() {
            return Some(self.engine.now());
        }
        let is_running = self.engine.now() < self.end && !self.engine.totals().is_over;
        let stop =
            self.next_input.as_ref().map(|&(time, _)| time).or(is_running.then_some(self.end))?;
        Some(self.engine.next_due().map_or(stop, |due| due.min(stop)))
    }

    /// Runs one instant of the clock, or applies one input, or does a part of either. False at the end.
    pub(crate) fn step(&mut self) -> bool {
        self.step_with(&mut |_, _, _| {})
    }

    /// `listener` hears of an input, with its time and whether the game has heeded it.
    pub(crate) fn step_with(&mut self, listener: &mut dyn FnMut(Micros, &Input, bool)) -> bool {
        let Some(due) = self.next_due() else { return false };
        let (before, round) = (self.engine.totals(), self.engine.contest().map(Contest::round));
        let (boards, mut is_redo) = (self.boards() as u64, false);
        let was_interrupted = self.engine.is_interrupted();
        if was_interrupted || before.time < due && !before.is_over {
            self.engine.advance_within(due, MOST_TIMERS_A_STEP);
        } else if let Some((_, input)) = self.next_input.take() {
            is_redo = input == Input::Blocks(blocks::Input::Redo);
            self.work += work_of(&input);
            listener(before.time, &input, self.engine.apply_within(&input, MOST_TIMERS_A_STEP));
            self.next_input =
                self.reader.read().inspect_err(|&error| self.error = Some(error)).unwrap_or(None);
        }
        let pieces = self.engine.totals().pieces;
        let locks = if is_redo { 0 } else { pieces.saturating_sub(before.pieces) };
        let new_boards =
            if round == self.engine.contest().map(Contest::round) { 0 } else { boards };
        self.moves += locks.min(1);
        self.work += if was_interrupted { 0 } else { boards };
        self.work += WORK_A_TURN * (u64::from(locks) + new_boards);
        true
    }

    pub(crate) fn advance_to(&mut self, time: Micros) {
        while !self.advance_towards(time) {}
    }

    /// Stops short, and gives false, rather than keep the page from drawing.
    pub(crate) fn advance_towards(&mut self, time: Micros) -> bool {
        let most_work = self.work + MOST_WORK_A_DRAWING;
        while self.work < most_work {
            if self.next_due().is_none_or(|due| due > time) {
                self.engine.advance_to(time.min(self.end));
                return true;
            }
            self.step();
        }
        false
    }
}

fn work_of(input: &Input) -> u64 {
    use blocks::Input::{Edit, Redo, Undo};
    let is_turn = matches!(input, Input::Blocks(Edit(_) | Undo | Redo));
    stored_input::to_record(input).numbers.len() as u64 + if is_turn { WORK_A_TURN } else { 0 }
}
