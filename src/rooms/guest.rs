//! A stand-in for a page and its player, for tests and benchmarks.

use std::collections::VecDeque;
use std::iter::repeat_n;

use super::messages::{Fault, Secret};
use super::{Client, News};
use crate::blocks::{self, Action, Game, Point};
use crate::engine::Input;
use crate::random::{Random, Stream};
use crate::session::Session;
use crate::time::Micros;

pub(crate) struct Guest {
    pub(crate) client: Client,
    /// While it counts.
    pub(crate) board: Option<Session>,
    /// The matches that have ended.
    pub(crate) kept: Vec<Session>,
    pub(crate) faults: Vec<Fault>,
    /// From one input to the next.
    pub(super) pace: Micros,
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

    /// As a page that is loaded again, which has only its secret and its history.
    #[cfg(test)]
    pub(crate) fn reload(&mut self) {
        (self.client, self.board) = (self.client.reloaded(), None);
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
        if let Some(game) = board.engine().blocks()
            && now >= self.next_input
        {
            if self.inputs.is_empty() {
                self.inputs = plan(game, &mut self.random);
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

/// Drops the piece where it leaves the stack lowest, flattest and with fewest holes. Unlike the bot,
/// that works by any rules.
fn plan(game: &Game, random: &mut Random) -> VecDeque<blocks::Input> {
    let tap = |action| [blocks::Input::Press(action), blocks::Input::Release(action)];
    let reach = usize::from(game.rules().field.width).div_ceil(2);
    let mut plans = Vec::new();
    for (turns, side) in (0..4).flat_map(|turns| [(turns, Action::Left), (turns, Action::Right)]) {
        for shifts in 0..=reach {
            let actions = repeat_n(Action::Clockwise, turns).chain(repeat_n(side, shifts));
            let (inputs, mut game) =
                (actions.chain([Action::HardDrop]).flat_map(tap), game.clone());
            let inputs = VecDeque::from_iter(inputs.filter(|input| game.apply(input)));
            plans.push((untidiness(&game) + random.below(2) as i32, inputs));
        }
    }
    plans.into_iter().min_by_key(|it| it.0).map(|it| it.1).unwrap_or_default()
}

fn untidiness(game: &Game) -> i32 {
    let (board, mut cost, mut beside) = (game.board(), 0, None);
    for x in 0..game.rules().field.width as i8 {
        let filled =
            || (0..board.stack_height() as i8).filter(|&y| board.block(Point { x, y }).is_some());
        let height = filled().next_back().map_or(0, |y| i32::from(y) + 1);
        let step = beside.replace(height).map_or(0, |beside: i32| (height - beside).abs());
        cost += 5 * height + 8 * (height - filled().count() as i32) + 2 * step;
    }
    cost
}
