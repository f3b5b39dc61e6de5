//! What reaches a game from outside.

use super::action::Action;
use super::board::Block;
use super::handling::Handling;
use super::kind::Kind;
use super::piece::Point;
use super::repeat::Side;
use super::rules::attack::Streaks;
use super::rules::spins::Spin;
use crate::time::Micros;

pub(crate) const MAX_QUEUE_EDIT: usize = 1000;

/// All that reaches a game from outside, apart from time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Press(Action),
    Release(Action),
    ReleaseAll,
    /// A side that has been held for this long already, while the clock stood still.
    Charged(Side, Micros),
    /// One more cell of a finger's drag, which like a key's repeat is no press.
    Drag(Side),
    Handling(Handling),
    /// Whether a piece placed with a finesse fault is given back.
    Trainer(bool),
    Undo,
    Redo,
    /// Gravity in Practice. 0 is none.
    Level(u32),
    Edit(Edit),
    Fact(Fact),
    /// So many lines of attack arrive: in a room, or in a solo game that a program plays.
    Garbage(u32),
    /// In a room, the round is given up.
    Resign,
    /// In a room, so is the rest of the match.
    Forfeit,
}

/// What happened in a game that was played elsewhere, or how such a game stood.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fact {
    /// The first replaces the piece in play.
    Pieces(Vec<Kind>),
    /// The piece in play locks there, and then a row of garbage rises for each hole.
    Place {
        orientation: u8,
        centre: Point,
        spin: Spin,
        attack: u32,
        holes: Vec<i8>,
    },
    /// All the lines of garbage that wait.
    Waiting(u32),
    Streaks(Streaks),
    Inexact,
    Lose,
    /// Those that have moved or turned the piece in play, for its finesse.
    Presses(u32),
    /// As that game counts it.
    Score(u64),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Edit {
    /// One undo takes back a whole stroke.
    Paint {
        at: Point,
        block: Option<Block>,
        continues_stroke: bool,
    },
    Wipe,
    Hold(Option<Kind>),
    /// The first replaces the piece in play.
    Queue(Vec<Kind>),
}

pub(crate) fn default_action(code: &str) -> Option<Action> {
    Action::ALL.into_iter().find(|action| action.default_keys().contains(&code))
}

/// The inputs for keys that are down when a countdown ends, given in the order pressed and with
/// how long ago that was. A hard drop is never carried in: it could not be taken back.
pub(crate) fn carried_in(held: &[(Action, Micros)]) -> Vec<Input> {
    use Action::*;
    let is_down = |action: &Action| held.iter().any(|(down, _)| down == action);
    let presses =
        |actions: &'static [Action]| actions.iter().copied().filter(is_down).map(Input::Press);
    let mut inputs: Vec<_> = presses(&[Hold, Clockwise, Anticlockwise, HalfTurn]).collect();
    inputs.extend(
        held.iter().filter_map(|&(action, time)| Some(Input::Charged(action.side()?, time))),
    );
    inputs.extend(presses(&[SoftDrop]));
    inputs
}
