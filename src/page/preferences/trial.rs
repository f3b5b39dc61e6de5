//! The small board in the settings, for trying out handling.

use std::cell::RefCell;

use super::settings;
use crate::blocks::{Action, Edit, Game, Input, Options, Setup, TRIAL};
use crate::keys::HeldKeys;
use crate::page::browser::clock::Clock;
use crate::page::browser::dom;
use crate::page::draw::board_view::BoardView;

/// A higher stack would get in the way, so the board is wiped.
const TALLEST_STACK: u8 = 5;

struct Trial {
    game: Game,
    view: BoardView,
    clock: Clock,
    held: HeldKeys<Action>,
}

thread_local! {
    static TRIAL_BOARD: RefCell<Option<Trial>> = const { RefCell::new(None) };
}

fn with(action: impl FnOnce(&mut Trial)) {
    TRIAL_BOARD.with_borrow_mut(|trial| trial.as_mut().map(action));
}

fn new_game() -> Game {
    let options = Options { seed: getrandom::u32().unwrap_or_default(), ..Options::default() };
    Game::new(&Setup::new(&TRIAL, &options).unwrap_or_else(|error| unreachable!("{error}")))
}

pub(crate) fn start() {
    TRIAL_BOARD.with_borrow_mut(|trial| {
        let trial = trial.get_or_insert_with(|| Trial {
            game: new_game(),
            view: BoardView::new(&dom::by_id("trial"), &TRIAL),
            clock: Clock::new(|| with(Trial::wake)),
            held: HeldKeys::default(),
        });
        trial.play_to(trial.clock.now(), None);
    });
}

/// Lets go of every key.
pub(crate) fn stop() {
    with(|trial| {
        trial.held.clear();
        trial.game.apply(&Input::ReleaseAll);
        trial.clock.stop();
    });
}

pub(crate) fn press(key: &str, action: Action, stamp: f64) {
    with(|trial| {
        if trial.held.press(key, action, stamp) {
            trial.play_to(stamp, Some(Input::Press(action)));
        }
    });
}

pub(crate) fn release(key: &str, stamp: f64) {
    with(|trial| {
        if let Some(action) = trial.held.release(key) {
            trial.play_to(stamp, Some(Input::Release(action)));
        }
    });
}

impl Trial {
    fn wake(&mut self) {
        if let Some(stamp) = self.clock.answer_alarm() {
            self.play_to(stamp, None);
        }
    }

    fn play_to(&mut self, stamp: f64, input: Option<Input>) {
        match self.clock.read(stamp) {
            Some(time) => self.game.advance_to(time),
            // Left alone, this board sets no alarm, and its clock just picks up again.
            None => self.clock.start(self.game.now(), self.clock.now()),
        }
        self.game.apply(&Input::Handling(settings::get().handling()));
        input.into_iter().for_each(|input| _ = self.game.apply(&input));
        self.game.take_events();
        if self.game.board().stack_height() > TALLEST_STACK {
            self.game.apply(&Input::Edit(Edit::Wipe));
        }
        self.view.draw(&self.game, settings::get().ghost, None);
        self.game.next_due().into_iter().for_each(|due| self.clock.wake_by(due));
    }
}
