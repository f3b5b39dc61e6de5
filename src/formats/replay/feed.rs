//! Timed inputs as they pass between the page and its bot, or its room.

use serde::{Deserialize, Serialize};

use super::stored_input::{self, StoredInput};
use crate::blocks;
use crate::engine::{GameMode, Input};
use crate::time::Micros;

/// Each input is its time, and then its board, tag and numbers as in a replay.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Feed(Vec<u64>);

impl Feed {
    pub(crate) fn push(&mut self, time: Micros, input: &Input) {
        let StoredInput { board, tag, numbers } = stored_input::to_record(input);
        self.0.extend([time, board.into(), tag.into()]);
        self.0.extend(numbers);
    }

    /// Stops at the first input that cannot be read.
    pub(crate) fn inputs(&self, mode: GameMode) -> impl Iterator<Item = (Micros, Input)> {
        let mut numbers = self.0.iter().copied();
        std::iter::from_fn(move || {
            let time = numbers.next()?;
            let head = (numbers.next()?.try_into().ok()?, numbers.next()?.try_into().ok()?);
            let mut number = |max| numbers.next().filter(|&number| number <= max);
            Some((time, stored_input::from_record(mode, head, &mut number)?))
        })
    }

    /// `None` unless all of it can be read, and is for the first board.
    pub(crate) fn of_one_board(&self) -> Option<Vec<(Micros, blocks::Input)>> {
        let (mut moves, mut read) = (Vec::new(), Self::default());
        for (time, input) in self.inputs(GameMode::DEFAULT) {
            read.push(time, &input);
            let Input::Blocks(input) = input else { return None };
            moves.push((time, input));
        }
        (read == *self).then_some(moves)
    }
}
