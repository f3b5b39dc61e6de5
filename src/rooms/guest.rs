//! A stand-in for a page and its player, for tests and benchmarks.

use std::collections::VecDeque;

use super::{Client, News};
use crate::blocks::{self, Action, Game};
use crate::bot::{Aim, Position, Search};
use crate::engine::Input;
use crate::formats::replay::Session;
use crate::formats::room::{Fault, Secret};
use crate::moves;
use crate::random::{Random, Stream};
use crate::time::Micros;

pub(crate) struct Guest {
    pub(crate) client: Client,
    /// While it counts.
    pub(crate) board: Option<Session>,
    /// The matches that have ended.
    pub(crate) kept: Vec<Session>,
    pub(crate) faults: Vec<Fault>,
    /// From one input to the next.
    pace: Micros,
    next_input: Micros,
    inputs: VecDeque<blocks::Input>,
    random: Random,
}

impl Guest {
    pub(crate) fn new(secret: Secret, name: &str, pace: Micros) -> Self {
        Self {
            client: Client::new(secret, name.to_owned()),
            board: None,
            kept: Vec::new(),
            faults: Vec::new(),
            pace,
            next_input: 0,
            inputs: VecDeque::new(),
            random: Random::new(secret as u32, Stream::Slips),
        }
    }

    /// Takes up the client's news, and plays its board on to `now`.
    pub(crate) fn play(&mut self, now: Micros) {
        for news in self.client.take_news() {
            match news {
                News::Round(board) => {
                    self.inputs = [blocks::Input::ReleaseAll].into();
                    self.board = board.map(|board| *board);
                }
                News::BoardStops => self.board = None,
                News::Forfeit(fault) => self.faults.push(fault),
                News::Differs => self.faults.push(Fault::Differs),
                News::MatchEnds { session, .. } => self.kept.push(*session),
                News::RoundEnds => {}
            }
        }
        let time = self.client.round_starts().and_then(|it| now.checked_add_signed(-it));
        let Some((board, time)) = self.board.as_mut().zip(time) else { return };
        board.advance_to(time);
        if let Some(game) = board.engine().blocks().filter(|_| now >= self.next_input) {
            if self.inputs.is_empty() {
                self.inputs = plan(game).unwrap_or_else(|| fumble(&mut self.random));
            }
            self.next_input = (self.next_input + self.pace).max(now + self.pace / 2);
            if let Some(input) = self.inputs.pop_front() {
                board.apply(&Input::Blocks(input));
            }
        }
        board.take_events();
        self.client.follow_board(board);
    }
}

/// The bot's first thought, if it knows the rules.
fn plan(game: &Game) -> Option<VecDeque<blocks::Input>> {
    let mut search = Search::new(Position::of(game)?, Aim::of(game.rules()));
    search.think(1);
    let (keys, mut game) = (moves::keys(game, search.best()?.placement)?, game.clone());
    let mut inputs = VecDeque::new();
    for key in keys {
        let pressed = moves::press(&game, key).into_iter();
        inputs.extend(pressed.filter(|input| game.apply(input)));
    }
    Some(inputs)
}

fn fumble(random: &mut Random) -> VecDeque<blocks::Input> {
    let actions =
        [Action::Clockwise, Action::ALL[random.below(Action::ALL.len())], Action::HardDrop];
    let tap = |&action| [blocks::Input::Press(action), blocks::Input::Release(action)];
    actions[random.below(2)..].iter().flat_map(tap).collect()
}
