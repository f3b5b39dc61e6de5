//! The shell around a game: its phases, its clock, and the keys that are down.

use std::cell::RefCell;

use super::choice::Choice;
use super::clock::Clock;
use super::dom::{self, ElementExt};
use super::stage::{Control, Stage};
use super::{key_help, link, panels, result, settings, sound, synth};
use crate::keys::HeldKeys;
use crate::time::Micros;

/// How long a result ignores what would dismiss it by accident.
const RESULT_GUARD_MS: f64 = 500.0;
const COUNTDOWN_BEATS: u8 = 3;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    Ready,
    /// `beat` is the number on show.
    Countdown {
        ends: f64,
        beat: u8,
    },
    Playing,
    Paused,
    Over {
        since: f64,
    },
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
    SetGoal(u32),
    /// The starting level before a game; the speed of Tiles before or during one.
    ChangeSpeed(i8),
}

pub(super) struct App {
    choice: Choice,
    stage: Box<dyn Stage>,
    phase: Phase,
    clock: Clock,
    /// Kept in every phase, so that a key can be held into the next game.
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
    pub(super) fn choice(&self) -> &Choice {
        &self.choice
    }

    pub(super) fn is_running(&self) -> bool {
        matches!(self.phase, Phase::Countdown { .. } | Phase::Playing)
    }

    pub(super) fn open(&mut self, choice: Choice) {
        self.choice = choice;
        self.choice.pick.remember();
        link::show(&self.choice);
        panels::arrange(&self.choice);
        self.stage = self.choice.stage();
        self.enter(Phase::Ready);
    }

    pub(super) fn follow_settings(&mut self) {
        key_help::show(self.choice.pick);
        self.stage.follow_settings();
        self.stage.draw(None);
    }

    pub(super) fn run(&mut self, command: Command, stamp: f64) {
        use Command::*;
        match (command, self.phase) {
            (Play | Options, Phase::Over { since })
                if self.clock.now() - since < RESULT_GUARD_MS => {}
            (Restart, _) | (Play, Phase::Over { .. }) => {
                self.stage = self.choice.stage();
                self.play();
            }
            (Play, Phase::Ready) | (Play | Pause, Phase::Paused) => self.play(),
            (Pause, _) => self.pause(stamp),
            (Options, _) => self.open(self.choice.clone()),
            (SetGoal(goal), _) => self.open(self.choice.with_goal(goal)),
            (ChangeSpeed(by), Phase::Ready) => self.open(self.choice.with_level_changed(by)),
            (ChangeSpeed(by), _) => self.tap(Control::ChangeSpeed(by), stamp),
            (Play, _) => {}
        }
    }

    pub(super) fn press(&mut self, key: &str, control: Control, stamp: f64) {
        // Its release was lost, if it seems to be down already.
        self.release(key, stamp);
        self.play_to(stamp, &|stage, time| stage.press(control, time));
        self.held.press(key, control, stamp);
    }

    pub(super) fn release(&mut self, key: &str, stamp: f64) {
        if self.held.is_down(key) && self.phase != Phase::Playing {
            // First, in case a countdown ended while the key was still down.
            self.play_to(stamp, &|_, _| {});
        }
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
        self.play_to(stamp, &|stage, _| stage.release_all());
        self.held.clear();
    }

    /// The player's attention, and the keys' releases, have gone elsewhere.
    pub(super) fn leave(&mut self, stamp: f64) {
        self.pause(stamp);
        self.held.clear();
    }

    fn pause(&mut self, stamp: f64) {
        self.play_to(stamp, &|_, _| {});
        if self.is_running() {
            self.enter(Phase::Paused);
        }
    }

    fn wake(&mut self) {
        if let Some(stamp) = self.clock.answer_alarm() {
            self.play_to(stamp, &|_, _| {});
        }
    }

    fn play(&mut self) {
        self.choice.pick.remember();
        // Before the clock is read, because opening the sound device can take a while.
        synth::wake();
        let now = self.clock.now().round();
        let ends = now + if self.stage.counts_down() { settings::get().countdown_ms } else { 0.0 };
        self.enter(Phase::Countdown { ends, beat: 0 });
        self.clock.start(self.stage.now(), ends);
        self.play_to(now, &|_, _| {});
    }

    /// Runs the game to `stamp`, and there does what the player did.
    fn play_to(&mut self, stamp: f64, input: &dyn Fn(&mut dyn Stage, Micros)) {
        self.count_down_to(stamp);
        if self.phase != Phase::Playing {
            return;
        }
        let Some(time) = self.read_clock(stamp) else { return };
        self.stage.advance_to(time);
        input(self.stage.as_mut(), time);
        if self.stage.is_over() {
            self.enter(Phase::Over { since: self.clock.now() });
        } else {
            self.stage.draw(Some(self.clock.origin()));
            self.clock.wake_by(self.stage.next_due());
        }
    }

    /// Pauses, and gives `None`, if the page has been stalled.
    fn read_clock(&mut self, stamp: f64) -> Option<Micros> {
        let time = self.clock.read(stamp);
        if time.is_none() {
            self.held.clear();
            self.enter(Phase::Paused);
        }
        time
    }

    fn count_down_to(&mut self, stamp: f64) {
        let Phase::Countdown { ends, beat: shown } = self.phase else { return };
        if self.read_clock(stamp).is_none() {
            return;
        }
        let (left, beat_ms) =
            (ends - stamp.round(), settings::get().countdown_ms / f64::from(COUNTDOWN_BEATS));
        if left <= 0.0 {
            self.enter(Phase::Playing);
            self.stage.begin(&self.held.durations(ends));
            if shown > 0 {
                sound::count(true);
            }
            return;
        }
        // An input from before the last beat must not turn the count back.
        let beat =
            ((left / beat_ms).ceil() as u8).min(if shown > 0 { shown } else { COUNTDOWN_BEATS });
        if beat != shown {
            self.phase = Phase::Countdown { ends, beat };
            dom::by_id("countdown").set_text(&beat.to_string());
            sound::count(false);
        }
        self.clock.wake_at(ends - f64::from(beat - 1) * beat_ms);
    }

    fn enter(&mut self, phase: Phase) {
        let changed = std::mem::replace(&mut self.phase, phase) != phase;
        panels::show_phase(phase);
        if phase == Phase::Playing {
            return;
        }
        self.clock.stop();
        self.stage.release_all();
        self.stage.draw(None);
        match self.stage.outcome().filter(|_| matches!(phase, Phase::Over { .. })) {
            Some(outcome) => result::show(&outcome, &self.choice),
            None => result::clear(),
        }
        if !self.is_running() {
            synth::sleep();
        }
        // Never a button: one more Space from the player's last move would press it.
        if changed {
            focus_board();
        }
    }
}
