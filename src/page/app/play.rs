//! How the clock and the player's inputs reach the game.

use super::stage::{Control, Stage};
use super::{App, Phase};
use crate::blocks::{Action, Input, Seat};
use crate::page::browser::dom::{self, ElementExt};
use crate::page::browser::synth;
use crate::page::library::saves::Save;
use crate::page::preferences::settings;
use crate::page::shell::{picker, sound};
use crate::time::{self, Micros};

const COUNTDOWN_BEATS: u8 = 3;

impl App {
    pub(crate) fn press(&mut self, key: &str, control: Control, stamp: f64) {
        // Its release was lost, if it seems to be down already.
        self.release(key, stamp);
        self.play_to(stamp, &|stage, time| stage.press(control, time));
        self.held.press(key, control, stamp);
    }

    pub(crate) fn release(&mut self, key: &str, stamp: f64) {
        if self.held.is_down(key) && self.phase != Phase::Playing {
            // First, in case a countdown ended while the key was still down.
            self.catch_up(stamp);
        }
        if let Some(control) = self.held.release(key) {
            self.play_to(stamp, &|stage, _| stage.release(control));
        }
    }

    /// A press and its release at one instant.
    pub(crate) fn tap(&mut self, control: Control, stamp: f64) {
        self.play_to(stamp, &|stage, time| {
            stage.press(control, time);
            stage.release(control);
        });
    }

    pub(crate) fn release_all(&mut self, stamp: f64) {
        self.play_to(stamp, &|stage, _| stage.apply(Input::ReleaseAll));
        self.held.clear();
    }

    /// A change in Practice. It also sets a game going that stood still.
    pub(crate) fn edit(&mut self, input: &Input, stamp: f64) {
        if !self.choice.pick().is_editable() || self.is_aside {
            return;
        }
        self.catch_up(stamp);
        self.stage.apply(input.clone());
        if self.is_running() { self.catch_up(stamp) } else { self.play() }
    }

    /// The player's attention, and the keys' releases, have gone elsewhere.
    pub(crate) fn leave(&mut self, stamp: f64) {
        self.pause(stamp);
        self.held.clear();
    }

    pub(crate) fn now(&self) -> f64 {
        self.clock.now()
    }

    pub(super) fn pause(&mut self, stamp: f64) {
        self.catch_up(stamp);
        if self.is_running() {
            self.enter(Phase::Paused);
        }
    }

    pub(super) fn wake(&mut self) {
        if let Some(stamp) = self.clock.answer_alarm() {
            self.catch_up(stamp);
        }
    }

    pub(super) fn play(&mut self) {
        if self.choice.pick().has_bot() && !self.summon_bot() {
            return self.enter(Phase::Paused);
        }
        self.choice.remember_mode();
        picker::close();
        // Before the clock is read, because opening the sound device can take a while.
        synth::wake();
        let now = self.clock.now().round();
        // A break has a countdown of its own at its end.
        let counts_down = self.stage.counts_down() && self.stage.break_ends().is_none();
        let ends = now + if counts_down { settings::get().countdown_ms } else { 0.0 };
        self.stage.save.get_or_insert_with(|| Save::begin(&self.choice));
        self.enter(Phase::Countdown { ends, beat: 0 });
        self.clock.start(self.stage.engine().now(), ends);
        self.catch_up(now);
    }

    pub(crate) fn catch_up(&mut self, stamp: f64) {
        self.play_to(stamp, &|_, _| {});
    }

    /// Runs the game to `stamp`, and there does what the player did.
    fn play_to(&mut self, stamp: f64, input: &dyn Fn(&mut Stage, Micros)) {
        self.count_down_to(stamp);
        if self.phase != Phase::Playing {
            return;
        }
        let Some(time) = self.read_clock(stamp) else { return };
        self.played_until = stamp;
        if let Some(next_round) = self.stage.break_ends().filter(|&end| end <= time) {
            self.stage.advance_to(next_round);
            self.played_until = f64::NEG_INFINITY;
            return self.play();
        }
        self.stage.advance_to(time);
        input(&mut self.stage, time);
        if self.stage.engine().totals().is_over {
            self.enter(Phase::Over { since: self.clock.now() });
        } else if self.choice.pick().has_bot() && !self.keep_bot_playing() {
            self.enter(Phase::Paused);
        } else {
            self.stage.draw(Some(self.clock.timing()));
            self.clock.wake_by(self.stage.next_due().unwrap_or(Micros::MAX));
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
            let held = Seat::BOTH.map(|seat| self.keys_to_carry_in(seat, ends));
            self.stage.begin(&held);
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

    /// A turn or hold that acted before a pause does not act again after it.
    fn keys_to_carry_in(&self, seat: Seat, now: f64) -> Vec<(Action, Micros)> {
        let pause = time::from_ms((now - self.played_until).round());
        let held = self.held.durations(now).into_iter().filter_map(|(control, time)| {
            Some((control.action().filter(|&(of, _)| of == seat)?.1, time))
        });
        held.filter(|&(action, time)| {
            time < pause || action.side().is_some() || action == Action::SoftDrop
        })
        .collect()
    }
}
