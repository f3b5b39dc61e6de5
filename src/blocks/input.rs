//! What a player can do, and the keys that do it by default.

use serde::{Deserialize, Serialize};

use super::board::Block;
use super::handling::Handling;
use super::piece::{Kind, Point};
use super::repeat::Side;
use super::rules::attack::Streaks;
use super::rules::spins::Spin;
use crate::time::Micros;

pub(crate) const MAX_QUEUE_EDIT: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Action {
    Left,
    Right,
    SoftDrop,
    HardDrop,
    Clockwise,
    Anticlockwise,
    HalfTurn,
    Hold,
    /// To the floor, without locking.
    SonicDrop,
    ToLeftWall,
    ToRightWall,
}

impl Action {
    pub(crate) const ALL: [Self; 11] = [
        Self::Left,
        Self::Right,
        Self::SoftDrop,
        Self::HardDrop,
        Self::Clockwise,
        Self::Anticlockwise,
        Self::HalfTurn,
        Self::Hold,
        Self::SonicDrop,
        Self::ToLeftWall,
        Self::ToRightWall,
    ];

    pub(crate) fn name(self) -> &'static str {
        [
            "left",
            "right",
            "softDrop",
            "hardDrop",
            "clockwise",
            "anticlockwise",
            "halfTurn",
            "hold",
            "sonicDrop",
            "toLeftWall",
            "toRightWall",
        ][self as usize]
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|action| action.name() == name)
    }

    pub(crate) fn side(self) -> Option<Side> {
        match self {
            Self::Left => Some(Side::Left),
            Self::Right => Some(Side::Right),
            _ => None,
        }
    }

    /// Whether it goes on for as long as it is held.
    pub(crate) fn repeats(self) -> bool {
        matches!(self, Self::Left | Self::Right | Self::SoftDrop)
    }

    pub(crate) fn default_keys(self) -> &'static [&'static str] {
        match self {
            Self::Left => &["ArrowLeft"],
            Self::Right => &["ArrowRight"],
            Self::SoftDrop => &["ArrowDown"],
            Self::HardDrop => &["Space"],
            Self::Clockwise => &["ArrowUp", "KeyX"],
            Self::Anticlockwise => &["KeyZ"],
            Self::HalfTurn => &["KeyA"],
            Self::Hold => &["KeyC", "ShiftLeft", "ShiftRight"],
            Self::SonicDrop | Self::ToLeftWall | Self::ToRightWall => &[],
        }
    }
}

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
    Told(Told),
    /// These two are for a board in a room: so many lines of attack, and the loss of the round.
    Garbage(u32),
    Resign,
}

/// A fact about a game that was played elsewhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Told {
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
