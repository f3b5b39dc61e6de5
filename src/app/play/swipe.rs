//! Reads one finger's path as moves of the piece. Lengths are in cells, with y growing downwards.

use crate::blocks::Action;

/// A touch that stays this close to where it began, for no longer than this, is a tap.
const TAP_REACH: f64 = 0.5;
const TAP_MS: f64 = 350.0;
/// A flick is a stroke down of this length, whose last stretch is this fast, in cells a millisecond.
const FLICK_LENGTH: f64 = 1.5;
const FLICK_SPEED: f64 = 0.018;
const FLICK_MS: f64 = 100.0;
const HOLD_LENGTH: f64 = 2.0;

#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) ms: f64,
}

pub(super) struct Swipe {
    /// The start, and then the last stretch.
    path: Vec<Touch>,
    /// Where the finger was at its last move of the piece.
    anchor: Touch,
    has_strayed: bool,
    is_spent: bool,
}

impl Swipe {
    pub(super) fn new(start: Touch) -> Self {
        Self { path: vec![start], anchor: start, has_strayed: false, is_spent: false }
    }

    pub(super) fn extend(&mut self, to: Touch) -> Vec<Action> {
        let start = self.path[0];
        self.has_strayed |= (to.x - start.x).abs().max((to.y - start.y).abs()) > TAP_REACH;
        // One point from before the last stretch is kept, for a finger that reports seldom.
        while self.path.get(2).is_some_and(|point| to.ms - point.ms > FLICK_MS) {
            self.path.remove(1);
        }
        self.path.push(to);
        let (across, down) = (to.x - self.anchor.x, to.y - self.anchor.y);
        // A step on one axis forgives the drift on the other, so that a drop does not shift.
        let (action, steps) = if self.is_spent {
            return Vec::new();
        } else if across.abs() >= down.abs().max(1.0) {
            self.anchor = Touch { x: self.anchor.x + across.trunc(), ..to };
            (if across < 0.0 { Action::Left } else { Action::Right }, across.abs())
        } else if down >= 1.0 {
            self.anchor = Touch { y: self.anchor.y + down.trunc(), ..to };
            (Action::SoftDrop, down)
        } else if down <= -HOLD_LENGTH {
            self.is_spent = true;
            (Action::Hold, 1.0)
        } else {
            return Vec::new();
        };
        vec![action; steps as u8 as usize]
    }

    /// `rotation` is what a tap does.
    pub(super) fn finish(&self, end: Touch, rotation: Action) -> Option<Action> {
        let start = self.path[0];
        if self.is_spent || !self.has_strayed {
            return (!self.is_spent && end.ms - start.ms <= TAP_MS).then_some(rotation);
        }
        let from = self.path.iter().rfind(|point| end.ms - point.ms >= FLICK_MS).unwrap_or(&start);
        let (across, down) = (end.x - from.x, end.y - from.y);
        let is_flick =
            down >= FLICK_LENGTH.max(across.abs()) && down >= FLICK_SPEED * (end.ms - from.ms);
        is_flick.then_some(Action::HardDrop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Action::*;

    /// The finger starts at (0, 0), and is lifted at the last point.
    fn read(path: &[(f64, f64, f64)]) -> Vec<Action> {
        let mut swipe = Swipe::new(Touch { x: 0.0, y: 0.0, ms: 0.0 });
        let touches: Vec<_> = path.iter().map(|&(x, y, ms)| Touch { x, y, ms }).collect();
        let mut actions: Vec<_> = touches.iter().flat_map(|&touch| swipe.extend(touch)).collect();
        actions.extend(swipe.finish(touches[touches.len() - 1], Clockwise));
        actions
    }

    #[test]
    fn a_short_touch_turns_but_a_long_or_wandering_one_does_not() {
        assert_eq!(read(&[(0.2, 0.1, 80.0)]), [Clockwise]);
        assert_eq!(read(&[(0.0, 0.0, 600.0)]), []);
        assert_eq!(read(&[(0.8, 0.0, 50.0), (0.0, 0.0, 100.0)]), []);
    }

    #[test]
    fn a_drag_moves_a_cell_for_a_cell_and_back() {
        let path = [(0.9, 0.3, 100.0), (3.2, 0.8, 200.0), (2.5, 1.2, 300.0), (1.9, 1.2, 400.0)];
        assert_eq!(read(&path), [Right, Right, Right, Left]);
    }

    #[test]
    fn a_slow_stroke_down_is_soft_and_a_quick_one_drops_without_drifting() {
        assert_eq!(read(&[(0.0, 1.1, 200.0), (0.0, 2.1, 400.0)]), [SoftDrop; 2]);
        let flick = [(0.6, 1.2, 20.0), (1.3, 2.4, 40.0), (1.9, 3.1, 60.0)];
        assert_eq!(read(&flick), [SoftDrop, SoftDrop, SoftDrop, HardDrop]);
    }

    #[test]
    fn a_drag_can_end_in_a_flick_but_a_flick_that_stops_is_none() {
        let path = [(-2.0, 0.0, 300.0), (-2.0, 0.0, 500.0), (-2.0, 2.5, 600.0)];
        assert_eq!(read(&path), [Left, Left, SoftDrop, SoftDrop, HardDrop]);
        assert_eq!(read(&[(0.0, 2.5, 40.0), (0.0, 2.5, 400.0)]), [SoftDrop; 2]);
    }

    #[test]
    fn a_swipe_up_holds_once() {
        assert_eq!(read(&[(0.3, -2.2, 50.0), (2.0, -6.0, 100.0)]), [Hold]);
    }
}
