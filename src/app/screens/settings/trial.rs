//! The small board in the settings, for trying out handling.

use crate::app::context::{Clock, Context, Event};
use crate::blocks::{Action, Edit, Game, Input, Options, Setup, TRIAL};
use crate::keys::HeldKeys;

/// A higher stack would get in the way, so the board is wiped.
const TALLEST_STACK: u8 = 5;

pub(crate) struct Trial {
    pub(crate) game: Game,
    clock: Clock,
    held: HeldKeys<Action>,
}

impl Trial {
    pub(super) fn new(cx: &mut Context) -> Self {
        let options = Options { seed: (cx.random)(), ..Options::default() };
        let setup = Setup::new(&TRIAL, &options).unwrap_or_else(|error| unreachable!("{error}"));
        let clock = Clock::start(0, cx.now.stamp, 1.0, cx.now);
        Self { game: Game::new(&setup), clock, held: HeldKeys::default() }
    }

    pub(super) fn hear(&mut self, event: &Event, cx: &mut Context) {
        match event {
            Event::ButtonDown { presser, action } => self.press(presser, *action, cx),
            Event::ButtonReached { presser, action } => self.slide(presser, *action, cx),
            Event::Released(presser) => self.release(presser, cx),
            Event::ReleasedAll => self.release_all(),
            Event::Timer if self.clock.clear_alarm() => self.play(None, cx),
            event if event.interrupts() => self.release_all(),
            _ => {}
        }
    }

    pub(super) fn press(&mut self, presser: &str, action: Action, cx: &mut Context) {
        if self.held.press(presser, action, cx.now.event_stamp) {
            self.play(Some(Input::Press(action)), cx);
        }
    }

    fn release(&mut self, presser: &str, cx: &mut Context) {
        if let Some(action) = self.held.release(presser) {
            self.play(Some(Input::Release(action)), cx);
        }
    }

    fn slide(&mut self, presser: &str, to: Action, cx: &mut Context) {
        let from = self.held.action_of(presser);
        if from.is_some_and(|from| from != to && from.repeats() && to.repeats()) {
            self.release(presser, cx);
            self.press(presser, to, cx);
        }
    }

    pub(super) fn is_held(&self, presser: &str) -> bool {
        self.held.is_down(presser)
    }

    fn release_all(&mut self) {
        self.held.clear();
        self.game.apply(&Input::ReleaseAll);
        self.clock.clear_alarm();
    }

    pub(super) fn alarm(&self) -> Option<f64> {
        self.clock.alarm()
    }

    fn play(&mut self, input: Option<Input>, cx: &mut Context) {
        match self.clock.read(cx.now.event_stamp, cx.now) {
            Some(time) => self.game.advance_to(time),
            // Left alone, this board sets no alarm, and its clock just picks up again.
            None => self.clock = Clock::start(self.game.now(), cx.now.stamp, 1.0, cx.now),
        }
        self.game.apply(&Input::Handling(cx.settings.handling()));
        if let Some(input) = input {
            self.game.apply(&input);
        }
        self.game.take_events();
        if self.game.board().stack_height() > TALLEST_STACK {
            self.game.apply(&Input::Edit(Edit::Wipe));
        }
        if let Some(due) = self.game.next_due() {
            self.clock.wake_by(due);
        }
        cx.changes().screens = true;
    }
}
