//! What the shell needs from a game and its drawing, whichever engine runs it.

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

pub(super) struct Outcome {
    /// The key of the string that says why the game ended.
    pub(super) cause: &'static str,
    pub(super) score: u64,
    /// The key of the string that says why this sets no record, if it sets none.
    pub(super) unranked: Option<&'static str>,
    /// Where the result should lie so as to leave the cause in sight, as a CSS alignment.
    pub(super) alignment: &'static str,
}

pub(super) trait Stage {
    fn now(&self) -> Micros;
    fn advance_to(&mut self, time: Micros);
    /// When the game or its picture next changes by itself.
    fn next_due(&self) -> Micros;
    /// `time` is when the player pressed, which may be before the game's clock.
    fn press(&mut self, control: Control, time: Micros);
    fn release(&mut self, _: Control) {}
    fn release_all(&mut self) {}
    /// Brings the page up to date. `origin` is the stamp of game time 0 while the clock runs.
    fn draw(&mut self, origin: Option<f64>);
    fn outcome(&self) -> Option<Outcome>;
}
