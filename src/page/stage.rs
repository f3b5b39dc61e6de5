//! What the shell needs from a game and its drawing, whichever engine runs it.

use super::pace::Pace;
use crate::blocks::Action;
use crate::time::Micros;

/// Something that the player does, by whatever device.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Control {
    Piece(Action),
    Lane(u8),
    /// A point on the field, from (0, 0) at its top left to (1, 1).
    Point {
        x: f64,
        y: f64,
    },
    ChangeSpeed(i8),
}

impl Control {
    pub(super) fn action(self) -> Option<Action> {
        if let Self::Piece(action) = self { Some(action) } else { None }
    }
}

/// How a game ended. Its texts are keys of strings.
pub(super) struct Outcome {
    pub(super) title: &'static str,
    pub(super) cause: Option<&'static str>,
    /// The score, or the time of a race that was finished.
    pub(super) result: Option<u64>,
    /// Why this sets no record, if it sets none.
    pub(super) unranked: Option<&'static str>,
    pub(super) details: Vec<(&'static str, String)>,
    pub(super) pace: Pace,
    /// Where the result should lie so as to leave the cause in sight, as a CSS alignment.
    pub(super) alignment: &'static str,
}

pub(super) trait Stage {
    fn now(&self) -> Micros;
    fn advance_to(&mut self, time: Micros);
    /// When the game or its picture next changes by itself.
    fn next_due(&self) -> Micros;
    fn counts_down(&self) -> bool {
        false
    }
    /// Called as the clock starts or resumes, with what is held down and for how long it has been.
    fn begin(&mut self, _: &[(Control, Micros)]) {}
    /// `time` is when the player pressed, which may be before the game's clock.
    fn press(&mut self, control: Control, time: Micros);
    fn release(&mut self, _: Control) {}
    fn release_all(&mut self) {}
    fn follow_settings(&mut self) {}
    /// Brings the page up to date. `origin` is the stamp of game time 0 while the clock runs.
    fn draw(&mut self, origin: Option<f64>);
    fn is_over(&self) -> bool;
    fn outcome(&self) -> Option<Outcome>;
}
