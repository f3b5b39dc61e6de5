//! The reader's own game from the position on show: Practice, with the step's goal if it has one.

use crate::blocks::{self, Action, Event, Game, Input, Position};
use crate::formats::exercise::{Exercise, Goal};
use crate::keys::HeldKeys;
use crate::learn::{GoalChecker, Tally};
use crate::scene::{Scene, Still};
use crate::time::Micros;

pub(super) struct Trial {
    game: Game,
    /// The element's time when the game's was 0.
    began: Micros,
    held: HeldKeys<Action>,
    checker: Option<GoalChecker>,
    tally: Tally,
    /// With a goal, no others are shown.
    known_pieces: usize,
}

impl Trial {
    pub(super) fn new(
        game: Game,
        position: Position,
        goal: Option<(Goal, u8)>,
        now: Micros,
    ) -> Self {
        let known_pieces = position.pieces().len();
        let checker = goal.map(|(goal, limit)| {
            let (title, words) = Default::default();
            GoalChecker::new(&Exercise { title, words, position, goal, limit })
        });
        Self {
            game,
            began: now,
            held: HeldKeys::default(),
            checker,
            tally: Tally::default(),
            known_pieces,
        }
    }

    /// `playing`, `met` or `failed`.
    pub(super) fn verdict(&self) -> &'static str {
        match (self.tally.is_met, self.is_over()) {
            (true, _) => "met",
            (false, true) => "failed",
            (false, false) => "playing",
        }
    }

    /// Those that count against a goal's limit.
    pub(super) fn pieces(&self) -> u8 {
        self.tally.pieces
    }

    pub(super) fn scene(&self) -> Scene {
        let mut board = Still::of_game(&self.game);
        if self.checker.is_some() && self.known_pieces > 0 {
            let used = usize::from(self.tally.pieces) + 1 + usize::from(self.game.held().is_some());
            for unknown in board.next.iter_mut().skip(self.known_pieces.saturating_sub(used)) {
                *unknown = None;
            }
        }
        if self.is_over() {
            for cell in board.cells.iter_mut().filter(|it| !matches!(it, blocks::Cell::Done(_))) {
                *cell = blocks::Cell::Empty;
            }
        }
        Scene::of_one(board)
    }

    /// Says whether the key is one of the game's.
    pub(super) fn key(&mut self, code: &str, is_down: bool, now: Micros) -> bool {
        let Some(action) = blocks::default_action(code) else { return false };
        self.advance(now);
        let input = match is_down {
            true => self.held.press(code, action, 0.0).then_some(Input::Press(action)),
            false => self.held.release(code).map(Input::Release),
        };
        if let Some(input) = input
            && !self.is_over()
        {
            self.game.apply(&input);
            self.judge();
        }
        true
    }

    pub(super) fn release_all(&mut self) {
        self.held.clear();
        self.game.apply(&Input::ReleaseAll);
    }

    /// Nothing falls, so only a key that is held makes anything due.
    pub(super) fn wait(&self, now: Micros) -> Option<Micros> {
        let due = if self.is_over() { None } else { self.game.next_due() };
        Some((self.began + due?).saturating_sub(now))
    }

    pub(super) fn advance(&mut self, now: Micros) {
        if !self.is_over() {
            self.game.advance_to(now.saturating_sub(self.began));
            self.judge();
        }
    }

    fn is_over(&self) -> bool {
        let is_spent = self.checker.as_ref().is_some_and(|checker| checker.is_spent(self.tally));
        self.tally.is_met || is_spent || self.game.ending().is_some()
    }

    fn judge(&mut self) {
        for event in self.game.take_events() {
            if let (Event::Locked(lock), Some(checker)) = (event, &self.checker) {
                self.tally = checker.after_lock(self.tally, &lock);
            }
        }
    }
}
