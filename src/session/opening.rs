//! Plays a replay through a little at a time, within limits on the work and memory that it takes.

use super::Session;
use super::timeline::{Snapshots, Timeline};
use crate::blocks::{self, Edit, Event, PlayKind};
use crate::engine::{GameSpec, Input};
use crate::formats::pace::Pace;
use crate::formats::replay::{Playback, Replay, ReplayError, Writer};

/// Any replay may take this much of a `Playback`'s work, and more for each of its bytes.
const FREE_WORK: u64 = 600_000;
const WORK_A_BYTE: u64 = 400;
/// Practice keeps a position for each turn and edit, and one more for this many queued pieces.
const PIECES_A_POSITION: u64 = 100;
const MOST_POSITIONS: u64 = 500_000;
/// Some 20 ms in a browser.
const WORK_A_SLICE: u64 = 20_000;

pub(crate) struct Opening {
    replay: Replay,
    spec: GameSpec,
    playback: Playback,
    snapshots: Snapshots,
    /// Only a game that is to go on needs one, and it adds much to the work.
    writer: Option<Writer>,
    unwritten_inputs: u32,
    pace: Pace,
    positions: u64,
}

impl Opening {
    pub(crate) fn new(replay: Replay) -> Result<Self, ReplayError> {
        let opening = Self::for_watching(replay)?;
        Ok(Self { writer: Some(Writer::with_start_of(&opening.replay, &opening.spec)), ..opening })
    }

    /// One that is to become a timeline.
    pub(crate) fn for_watching(replay: Replay) -> Result<Self, ReplayError> {
        let (spec, playback) = Playback::new(&replay)?;
        let (snapshots, pace) = (Snapshots::new(&playback), Pace::default());
        Ok(Self {
            replay,
            spec,
            playback,
            snapshots,
            writer: None,
            unwritten_inputs: 0,
            pace,
            positions: 0,
        })
    }

    /// For whoever has no page to keep drawing meanwhile.
    pub(crate) fn whole_timeline(replay: Replay) -> Result<Timeline, ReplayError> {
        let mut opening = Self::for_watching(replay)?;
        while !opening.work()? {}
        Ok(opening.into_timeline())
    }

    /// Does one slice of the work, and says whether that was the last.
    pub(crate) fn work(&mut self) -> Result<bool, ReplayError> {
        let end_of_slice = self.playback.work() + WORK_A_SLICE;
        while self.playback.work() < end_of_slice {
            if !self.step() {
                return self.playback.error().map_or(Ok(true), Err);
            }
        }
        let most_work = FREE_WORK + WORK_A_BYTE * self.replay.stream_length() as u64;
        if self.playback.work() > most_work || self.positions > MOST_POSITIONS {
            return Err(ReplayError::TooMuchWork);
        }
        Ok(false)
    }

    pub(crate) fn spec(&self) -> &GameSpec {
        &self.spec
    }

    pub(crate) fn percent(&self) -> u8 {
        let inputs = self.writer.as_ref().map_or(0, Writer::inputs) + self.unwritten_inputs;
        (u64::from(inputs) * 100 / u64::from(self.replay.inputs()).max(1)) as u8
    }

    /// For once the work is done.
    pub(crate) fn into_timeline(self) -> Timeline {
        Timeline::new(self.replay, self.spec, self.snapshots, self.playback)
    }

    /// For once the work is done, unless it was for watching: the game, ready to go on.
    pub(crate) fn into_session(self) -> Result<(Session, Pace), ReplayError> {
        let engine = self.playback.engine().clone();
        self.replay.check(&engine)?;
        let writer = self.writer.ok_or(ReplayError::Damaged)?;
        Ok((Session::from_parts(self.spec, engine, writer), self.pace))
    }

    /// False at the end.
    fn step(&mut self) -> bool {
        let (mut queued, mut is_retraced) = (0, false);
        let has_stepped = self.playback.step_with(&mut |time, input, is_heeded| {
            if let Input::Blocks(blocks::Input::Edit(Edit::Queue(kinds))) = input {
                queued = kinds.len() as u64;
            }
            is_retraced = matches!(input, Input::Blocks(blocks::Input::Undo | blocks::Input::Redo));
            match &mut self.writer {
                Some(writer) if is_heeded => writer.write(time, input),
                _ => self.unwritten_inputs += 1,
            }
        });
        let events = self.playback.take_events();
        for event in &events {
            self.pace.hear(event);
        }
        if self.spec.mode.kind() == PlayKind::Practice && !is_retraced {
            let is_turn = |event: &&Event| {
                matches!(event, Event::Locked(_) | Event::GivenBack(_) | Event::Edited)
            };
            self.positions += events.iter().filter(is_turn).count() as u64;
            self.positions += queued / PIECES_A_POSITION;
        }
        self.snapshots.note(&self.playback);
        has_stepped
    }
}
