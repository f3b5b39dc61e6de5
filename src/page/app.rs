//! The shell around a game: ready, playing, paused and over.

use std::cell::RefCell;

use super::choice::{Choice, Pick};
use super::clock::Clock;
use super::dom::{self, ElementExt};
use super::stage::{Control, Stage};
use super::{link, panels, result, synth};
use crate::keys::HeldKeys;
use crate::tiles::MAX_SPEED;
use crate::time::Micros;

/// How long a result ignores what would dismiss it by accident.
const RESULT_GUARD_MS: f64 = 500.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    Ready,
    Playing,
    Paused,
    Over { since: f64 },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Command {
    /// Start, resume or play again.
    Play,
    /// Pause or resume.
    Pause,
    Restart,
    /// Go back to where the mode is set up.
    Options,
    ChangeSpeed(i8),
}

pub(super) struct App {
    choice: Choice,
    stage: Box<dyn Stage>,
    phase: Phase,
    clock: Clock,
    held: HeldKeys<Control>,
}

thread_local! {
    static APP: RefCell<Option<App>> = const { RefCell::new(None) };
}

pub(super) fn with(action: impl FnOnce(&mut App)) {
    APP.with_borrow_mut(|app| app.as_mut().map(action));
}

pub(super) fn start() {
    let choice = link::choice();
    panels::arrange(&choice);
    let mut app = App {
        stage: choice.stage(),
        choice,
        phase: Phase::Ready,
        clock: Clock::new(|| with(App::wake)),
        held: HeldKeys::default(),
    };
    app.enter(Phase::Ready);
    APP.set(Some(app));
    focus_board();
}

pub(super) fn focus_board() {
    let _ = dom::by_id("well").focus();
}

impl App {
    pub(super) fn phase(&self) -> Phase {
        self.phase
    }

    pub(super) fn pick(&self) -> Pick {
        self.choice.pick
    }

    pub(super) fn open(&mut self, choice: Choice) {
        self.choice = choice;
        panels::arrange(&self.choice);
        self.stage = self.choice.stage();
        self.enter(Phase::Ready);
    }

    pub(super) fn run(&mut self, command: Command, stamp: f64) {
        use Command::*;
        match (command, self.phase) {
            (Play | Options, Phase::Over { since })
                if self.clock.now() - since < RESULT_GUARD_MS => {}
            (Restart, _) | (Play, Phase::Over { .. }) => self.restart(),
            (Play, Phase::Ready) | (Play | Pause, Phase::Paused) => self.play(),
            (Pause, Phase::Playing) => self.pause(stamp),
            (Options, _) => self.open(self.choice.clone()),
            (ChangeSpeed(by), Phase::Ready) => {
                let speed = self.choice.speed.saturating_add_signed(by).clamp(1, MAX_SPEED);
                self.open(Choice { speed, ..self.choice.clone() });
                self.choice.remember();
            }
            (ChangeSpeed(by), _) => self.tap(Control::ChangeSpeed(by), stamp),
            (Play | Pause, _) => {}
        }
    }

    pub(super) fn press(&mut self, key: &str, control: Control, stamp: f64) {
        if self.phase == Phase::Playing && self.held.press(key, control) {
            self.play_to(stamp, &|stage, time| stage.press(control, time));
        }
    }

    pub(super) fn release(&mut self, key: &str, stamp: f64) {
        if let Some(control) = self.held.release(key) {
            self.play_to(stamp, &|stage, _| stage.release(control));
        }
    }

    /// A press and its release at one instant.
    pub(super) fn tap(&mut self, control: Control, stamp: f64) {
        self.play_to(stamp, &|stage, time| {
            stage.press(control, time);
            stage.release(control);
        });
    }

    pub(super) fn release_all(&mut self, stamp: f64) {
        self.held.clear();
        self.play_to(stamp, &|stage, _| stage.release_all());
    }

    pub(super) fn pause(&mut self, stamp: f64) {
        self.play_to(stamp, &|_, _| {});
        if self.phase == Phase::Playing {
            self.enter(Phase::Paused);
        }
    }

    fn wake(&mut self) {
        if let Some(stamp) = self.clock.answer_alarm() {
            self.play_to(stamp, &|_, _| {});
        }
    }

    fn restart(&mut self) {
        self.stage = self.choice.stage();
        self.play();
    }

    fn play(&mut self) {
        self.choice.remember();
        self.enter(Phase::Playing);
        self.clock.start(self.stage.now());
        self.follow_game();
    }

    /// Runs the game to `stamp`, and there does what the player did.
    fn play_to(&mut self, stamp: f64, input: &dyn Fn(&mut dyn Stage, Micros)) {
        if self.phase != Phase::Playing {
            return;
        }
        let Some(time) = self.clock.read(stamp) else { return self.enter(Phase::Paused) };
        self.stage.advance_to(time);
        input(self.stage.as_mut(), time);
        self.follow_game();
    }

    fn follow_game(&mut self) {
        if let Some(outcome) = self.stage.outcome() {
            self.enter(Phase::Over { since: self.clock.now() });
            result::show(&outcome, &self.choice);
        } else {
            self.stage.draw(Some(self.clock.origin()));
            self.clock.wake_by(self.stage.next_due());
        }
    }

    fn enter(&mut self, phase: Phase) {
        self.clock.stop();
        self.held.clear();
        self.stage.release_all();
        self.stage.draw(None);
        result::clear();
        show_phase(phase);
        if phase == Phase::Playing {
            synth::wake()
        } else {
            synth::sleep()
        }
        // Never a button: one more Space from the player's last move would press it.
        if std::mem::replace(&mut self.phase, phase) != phase {
            focus_board();
        }
    }
}

fn show_phase(phase: Phase) {
    let name = match phase {
        Phase::Ready => "ready",
        Phase::Playing => "playing",
        Phase::Paused => "paused",
        Phase::Over { .. } => "over",
    };
    for id in ["app", "game", "tiles"] {
        dom::by_id(id).set_attr("data-phase", name);
    }
    dom::by_id("pause").set_flag("disabled", !matches!(phase, Phase::Playing | Phase::Paused));
    dom::by_id("pause").set_state("aria-pressed", phase == Phase::Paused);
    for id in ["slower", "faster"] {
        dom::by_id(id).set_flag("disabled", !matches!(phase, Phase::Ready | Phase::Playing));
    }
}
