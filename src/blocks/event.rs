//! What a game reports. Sound, effects and statistics listen to these.

use super::board::Rows;
use super::piece::Piece;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    Shifted,
    Turned,
    Fell,
    Locked(Lock),
    Ended(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lock {
    pub(crate) piece: Piece,
    /// Where the cleared rows were, before those above them fell.
    pub(crate) cleared: Rows,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// A new piece overlapped the stack.
    BlockOut,
    /// The stack reached the mode's fatal rows.
    Overflow,
}
