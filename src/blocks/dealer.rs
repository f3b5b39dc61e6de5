//! The supply of pieces: the chosen queue first, then the mode's own dealing.

use std::rc::Rc;

use super::piece::{Dealt, Kind};
use super::rules::{Dealing, Mode};
use crate::random::{Random, Stream};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Dealer {
    mode: &'static Mode,
    random: Random,
    /// Shared, so that a copy of the dealer is cheap however long the queue is.
    queue: Rc<[Dealt]>,
    dealt_from_queue: usize,
    /// Drawn at random, and not yet dealt.
    drawn: Vec<Dealt>,
}

impl Dealer {
    pub(crate) fn new(mode: &'static Mode, seed: u32, queue: &[Dealt]) -> Self {
        Self {
            mode,
            random: Random::new(seed, Stream::Pieces),
            queue: queue.into(),
            dealt_from_queue: 0,
            drawn: Vec::new(),
        }
    }

    /// Deals `queue` next, and then from a fresh bag.
    pub(super) fn start_over(&mut self, queue: Vec<Dealt>) {
        (self.queue, self.dealt_from_queue, self.drawn) = (queue.into(), 0, Vec::new());
    }

    pub(crate) fn deal(&mut self) -> Dealt {
        // One for the board, and enough behind it to fill the previews.
        self.draw_at_least(usize::from(self.mode.previews) + 1);
        let Some(&dealt) = self.queue.get(self.dealt_from_queue) else {
            return self.drawn.remove(0);
        };
        self.dealt_from_queue += 1;
        dealt
    }

    pub(super) fn preview(&self, index: usize) -> Option<Dealt> {
        self.upcoming().take(self.mode.previews.into()).nth(index)
    }

    /// The previews, or what is left of the chosen queue if that is more.
    pub(super) fn known(&self) -> impl Iterator<Item = Kind> {
        let count = (self.queue.len() - self.dealt_from_queue).max(self.mode.previews.into());
        self.upcoming().take(count).map(|dealt| dealt.kind)
    }

    /// What a player who counts knows to be left in the bag after the previews, in no telling
    /// order. `None` while the previews are followed by more of a chosen queue.
    pub(crate) fn left_in_bag(&self) -> Option<impl Iterator<Item = Kind>> {
        let queued = self.queue.len() - self.dealt_from_queue;
        let shown = usize::from(self.mode.previews).checked_sub(queued)?;
        let hidden = self.drawn.get(shown..).filter(|_| self.mode.dealing == Dealing::Bag)?;
        let left = &hidden[..hidden.len() % Kind::ALL.len()];
        let is_left = |&kind: &Kind| left.is_empty() || left.contains(&Dealt::upright(kind));
        Some(Kind::ALL.into_iter().filter(is_left))
    }

    /// At least `count` of the pieces to come, hidden ones too, ending where a bag does.
    pub(super) fn look_ahead(&self, count: usize) -> Vec<Dealt> {
        let mut ahead = self.clone();
        ahead.draw_at_least(count);
        ahead.upcoming().collect()
    }

    fn upcoming(&self) -> impl Iterator<Item = Dealt> {
        self.queue[self.dealt_from_queue..].iter().chain(&self.drawn).copied()
    }

    fn draw_at_least(&mut self, count: usize) {
        while self.queue.len() - self.dealt_from_queue + self.drawn.len() < count {
            self.draw();
        }
    }

    fn draw(&mut self) {
        if self.mode.dealing == Dealing::Bag {
            let mut bag = Kind::ALL;
            for last in (1..bag.len()).rev() {
                bag.swap(last, self.random.below(last + 1));
            }
            return self.drawn.extend(bag.map(Dealt::upright));
        }
        let mut dealt = Dealt::upright(Kind::ALL[self.random.below(Kind::ALL.len())]);
        if self.mode.dealing == Dealing::AnyOrientation {
            dealt.orientation = self.random.below(self.mode.shapes.of(dealt.kind).len()) as u8;
        }
        self.drawn.push(dealt);
    }
}
