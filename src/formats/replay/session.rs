//! A game that records itself as it is played.

use super::stream::{Reader, Writer};
use super::{Replay, ReplayError};
use crate::blocks::{Event, SetupError};
use crate::engine::{Engine, Input, Start};
use crate::time::Micros;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Session {
    start: Start,
    engine: Engine,
    writer: Writer,
}

impl Session {
    pub(crate) fn new(start: Start) -> Result<Self, SetupError> {
        Ok(Self { engine: Engine::new(&start)?, writer: Writer::new(&start), start })
    }

    /// The game as it stood when the replay was made, ready to go on. `listener` hears all of it.
    pub(crate) fn resume(
        replay: &Replay,
        listener: &mut dyn FnMut(&Event),
    ) -> Result<Self, ReplayError> {
        let (start, mut reader) = Reader::new(replay)?;
        let mut session = Self::new(start).or(Err(ReplayError::Damaged))?;
        while let Some((time, input)) = reader.read()? {
            session.advance_to(time);
            session.apply(&input);
            session.take_events().iter().for_each(&mut *listener);
        }
        session.advance_to(replay.result.time);
        session.take_events().iter().for_each(listener);
        replay.check(&session.engine).map(|()| session)
    }

    pub(crate) fn start(&self) -> &Start {
        &self.start
    }

    pub(crate) fn engine(&self) -> &Engine {
        &self.engine
    }

    pub(crate) fn advance_to(&mut self, time: Micros) {
        self.engine.advance_to(time);
    }

    pub(crate) fn tick(&mut self) {
        self.engine.tick();
    }

    pub(crate) fn apply(&mut self, input: &Input) {
        if self.engine.apply(input) {
            self.writer.write(self.engine.now(), input);
        }
    }

    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        self.engine.take_events()
    }

    pub(crate) fn replay(&self) -> Replay {
        self.replay_after(0)
    }

    /// The part of the replay's stream that no later input will change.
    pub(crate) fn settled_bytes(&self) -> &[u8] {
        &self.writer.encoder.bytes
    }

    /// The replay without its first `skipped` settled bytes, for whoever has stored those already.
    pub(crate) fn replay_after(&self, skipped: usize) -> Replay {
        let stream = [&self.settled_bytes()[skipped..], &self.writer.encoder.closing()].concat();
        Replay { result: self.engine.standing(), inputs: self.writer.inputs, stream: stream.into() }
    }
}

impl Replay {
    /// Whether a game played from this replay came to the recorded result.
    pub(super) fn check(&self, engine: &Engine) -> Result<(), ReplayError> {
        let (recorded, played) = (self.result, engine.standing());
        if recorded == played { Ok(()) } else { Err(ReplayError::Mismatch { recorded, played }) }
    }
}
