//! A game that records itself as it is played, and the ways from a replay back to a game.

mod opening;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod timeline;

use crate::blocks::{Event, EventsBySeat, Game, Position, SetupError, practice};
use crate::engine::{Engine, GameMode, GameSpec, Input};
use crate::formats::replay::{Feed, Reader, Replay, ReplayError, Writer};
use crate::time::{Micros, SECOND};
pub(crate) use opening::Opening;
pub(crate) use timeline::Timeline;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Session {
    spec: GameSpec,
    engine: Engine,
    writer: Writer,
    feed: Option<Feed>,
}

impl Session {
    pub(crate) fn new(spec: GameSpec) -> Result<Self, SetupError> {
        Ok(Self { engine: Engine::new(&spec)?, writer: Writer::new(&spec), spec, feed: None })
    }

    /// The game that `Game::from_position` begins.
    pub(crate) fn from_position(position: &Position, seed: u32) -> Result<Self, SetupError> {
        let (options, inputs) = position.to_start(seed)?;
        let mut session = Self::new(GameSpec { mode: GameMode::Blocks(practice()), options })?;
        for input in inputs {
            session.apply(&Input::Blocks(input));
        }
        Ok(session)
    }

    /// One board of a match in a room, played by itself. It has a feed, and its replay is no use.
    pub(crate) fn of_board(spec: GameSpec, game: Game) -> Self {
        let (engine, writer) = (Engine::Blocks(Box::new(game)), Writer::new(&spec));
        Self { spec, engine, writer, feed: Some(Feed::default()) }
    }

    fn from_parts(spec: GameSpec, engine: Engine, writer: Writer) -> Self {
        Self { spec, engine, writer, feed: None }
    }

    /// The game as it stood when the replay was made, ready to go on, however long that takes.
    pub(crate) fn resume(replay: &Replay) -> Result<Self, ReplayError> {
        let (spec, mut reader) = Reader::new(replay)?;
        let engine = Engine::new(&spec).or(Err(ReplayError::Damaged))?;
        let writer = Writer::with_start_of(replay, &spec);
        let mut session = Self::from_parts(spec, engine, writer);
        while let Some((time, input)) = reader.read()? {
            session.skip_to(time);
            session.apply(&input);
        }
        session.skip_to(replay.result.time);
        replay.check(&session.engine).map(|()| session)
    }

    pub(crate) fn spec(&self) -> &GameSpec {
        &self.spec
    }

    pub(crate) fn engine(&self) -> &Engine {
        &self.engine
    }

    pub(crate) fn advance_to(&mut self, time: Micros) {
        self.engine.advance_to(time);
    }

    pub(crate) fn skip_to(&mut self, time: Micros) {
        self.run_to(time, drop);
    }

    /// Hands the events over as it goes. A long queue can play by itself for millions of them.
    pub(crate) fn run_to(&mut self, time: Micros, mut hear: impl FnMut(Vec<Event>)) {
        const STRIDE: Micros = 10 * SECOND;
        while time.saturating_sub(self.engine.now()) > STRIDE
            && let Some(due) = self.engine.next_due()
        {
            self.advance_to(time.min(due + STRIDE));
            hear(self.take_events());
        }
        self.advance_to(time);
        hear(self.take_events());
    }

    pub(crate) fn tick(&mut self) {
        self.engine.tick();
    }

    pub(crate) fn apply(&mut self, input: &Input) {
        if self.engine.apply(input) {
            let time = self.engine.now();
            self.writer.write(time, input);
            if let Some(feed) = &mut self.feed {
                feed.push(time, input);
            }
        }
    }

    /// The inputs since the last call, for a copy of this game elsewhere. The first call starts it.
    pub(crate) fn take_feed(&mut self) -> Feed {
        self.feed.replace(Feed::default()).unwrap_or_default()
    }

    pub(crate) fn stop_feed(&mut self) {
        self.feed = None;
    }

    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        self.engine.take_events()
    }

    pub(crate) fn take_events_by_seat(&mut self) -> EventsBySeat {
        self.engine.take_events_by_seat()
    }

    pub(crate) fn replay(&self) -> Replay {
        self.replay_after(0)
    }

    /// The part of the replay's stream that no later input will change.
    pub(crate) fn settled_bytes(&self) -> &[u8] {
        self.writer.settled_bytes()
    }

    /// The replay without its first `skipped` settled bytes, for whoever has stored those already.
    pub(crate) fn replay_after(&self, skipped: usize) -> Replay {
        self.writer.replay_after(skipped, self.engine.totals())
    }
}
