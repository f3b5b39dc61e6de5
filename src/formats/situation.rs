//! All that a player could know at the start of a turn. A mistake is stored as one, so its fields
//! keep their order.

use serde::{Deserialize, Serialize};

use crate::aim::Aim;
use crate::blocks::{Input, Kind, Options, Rules, Streaks, Told};

/// Of a chain or a combo from storage.
const MOST_LINKS: u32 = 99;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Situation {
    /// As they were chosen.
    pub(crate) rules: Rules,
    /// As the option of that name has it.
    pub(crate) board: String,
    pub(crate) hold: Option<Kind>,
    /// The piece in play, and the previews.
    pub(crate) queue: Vec<Kind>,
    pub(crate) streaks: Streaks,
    pub(crate) incoming: u32,
    pub(crate) aim: Aim,
    pub(crate) is_race: bool,
    pub(crate) lines_left: Option<u32>,
    pub(crate) rows_to_dig: Option<u8>,
}

impl Situation {
    /// For Practice, which must then be told `facts`.
    pub(crate) fn options(&self) -> Options {
        let (board, queue) =
            (self.board.clone(), self.queue.iter().map(|it| it.letter()).collect());
        Options { board, queue, hold: self.hold, rules: Some(self.rules), ..Options::default() }
    }

    pub(crate) fn facts(&self) -> [Input; 2] {
        let Streaks { clears_in_a_row, chain } = self.streaks;
        let streaks = Streaks {
            clears_in_a_row: clears_in_a_row.min(MOST_LINKS),
            chain: chain.min(MOST_LINKS),
        };
        [Told::Streaks(streaks), Told::Waiting(self.incoming)].map(Input::Told)
    }
}
