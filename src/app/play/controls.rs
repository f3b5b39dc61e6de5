//! How the clock and the player's inputs reach the game.

use super::current_game::{Control, CurrentGame};
use super::{Command, Phase, Play};
use crate::app::context::{Clock, Context};
use crate::app::preferences::{Binding, Device};
use crate::app::sound::Cue;
use crate::blocks::{Action, Input, PlayKind, Seat};
use crate::rooms;
use crate::time::{self, Micros};

pub(crate) const COUNTDOWN_BEATS: u8 = 3;
/// The second half of a double click comes within this.
const DOUBLE_CLICK_MS: f64 = 500.0;
/// A player who has played this long has no use for the offer of another game.
const OFFERS_LAST: Micros = 10 * time::SECOND;

/// What the player did, given the game and the time on its clock.
type Act<'a> = &'a dyn Fn(&mut CurrentGame, Micros);

impl Play {
    /// A key or a gamepad's button does what it is bound to. `presser` tells it from the same button
    /// of another pad, and `seat` is whose the device is.
    pub(crate) fn press_bound(&mut self, code: &str, presser: &str, seat: Seat, cx: &mut Context) {
        let Some(binding) = cx.bindings.in_mode(self.chosen.mode(), code) else { return };
        match binding {
            Binding::Piece(action) => self.press(presser, Control::Piece(seat, action), cx),
            Binding::Seated(seat, action) => self.press(presser, Control::Piece(seat, action), cx),
            Binding::Lane(lane) => self.press(presser, Control::Lane(lane), cx),
            Binding::Pause => self.run(Command::Pause, cx),
            Binding::Restart => self.run(Command::Restart, cx),
            Binding::Hint => self.run(Command::Hint, cx),
        }
        if std::mem::replace(&mut cx.device, Device::of(code)) != cx.device {
            cx.changes().panels = true;
        }
    }

    pub(crate) fn press(&mut self, presser: &str, control: Control, cx: &mut Context) {
        // Its release was lost, if it seems to be down already.
        self.release(presser, cx);
        self.play(&|game, time| game.press(control, time), cx);
        self.held.press(presser, control, cx.now.event_stamp);
    }

    pub(crate) fn release(&mut self, presser: &str, cx: &mut Context) {
        if self.held.is_down(presser) && self.phase != Phase::Playing {
            // First, in case a countdown ended while the key was still down.
            self.catch_up(cx);
        }
        if let Some(control) = self.held.release(presser) {
            self.play(&|game, _| game.release(control), cx);
        }
    }

    pub(crate) fn is_held(&self, presser: &str) -> bool {
        self.held.is_down(presser)
    }

    /// A thumb slides between the buttons that move the piece, and never onto a drop.
    pub(crate) fn slide(&mut self, presser: &str, to: Action, cx: &mut Context) {
        if let Some(Control::Piece(seat, from)) = self.held.action_of(presser)
            && from != to
            && from.repeats()
            && to.repeats()
        {
            self.press(presser, Control::Piece(seat, to), cx);
        }
    }

    pub(crate) fn note_click(&mut self, cx: &Context) {
        self.clicked_at = cx.now.stamp;
    }

    /// A double click on Resume must not end the game.
    pub(crate) fn tap_tile(&mut self, x: f64, y: f64, cx: &mut Context) {
        let is_second_click = cx.now.stamp - self.clicked_at < DOUBLE_CLICK_MS;
        let tap = |game: &mut CurrentGame, time| {
            let is_black = game.engine().tiles().is_some_and(|it| it.is_black_at(x, y, time));
            if is_black || !is_second_click {
                game.press(Control::Point { x, y }, time);
            }
        };
        self.play(&tap, cx);
    }

    /// A press and its release at one instant.
    pub(crate) fn tap(&mut self, control: Control, cx: &mut Context) {
        let tap = |game: &mut CurrentGame, time| {
            game.press(control, time);
            game.release(control);
        };
        self.play(&tap, cx);
    }

    pub(crate) fn release_all(&mut self, cx: &mut Context) {
        self.play(&|game, _| game.apply(Input::ReleaseAll), cx);
        self.held.clear();
    }

    /// Pauses if it can, because the player's attention and the keys' releases have gone elsewhere.
    pub(crate) fn leave(&mut self, cx: &mut Context) {
        self.pause(cx);
        self.held.clear();
    }

    pub(crate) fn wake(&mut self, cx: &mut Context) {
        if self.clock.clear_alarm() {
            self.catch_up(cx);
        }
    }

    /// For a game that was begun before the lazy part was here.
    pub(crate) fn begin_to_sound(&mut self, cx: &mut Context) {
        self.catch_up(cx);
        if self.is_running() {
            cx.wake_sound();
        }
    }

    /// Opening the sound device can take a while, which the player must not lose.
    pub(crate) fn skip_delay(&mut self, cx: &mut Context) {
        let delay = self.clock.skip_to(cx.now);
        if let Phase::Countdown { ends, .. } = &mut self.phase {
            *ends += delay;
        }
    }

    /// A change in Practice. It also sets a game going that stood still.
    pub(crate) fn edit(&mut self, input: Input, cx: &mut Context) {
        if self.chosen.mode().kind() == PlayKind::Practice {
            self.catch_up(cx);
            self.game.apply(input);
            self.keep_playing(cx);
        }
    }

    pub(super) fn keep_playing(&mut self, cx: &mut Context) {
        if self.is_running() { self.catch_up(cx) } else { self.start_clock(cx) }
    }

    pub(super) fn pause(&mut self, cx: &mut Context) {
        self.catch_up(cx);
        if self.chosen.room().is_some() {
            self.release_all(cx);
        } else if self.is_running() {
            self.enter(Phase::Paused, cx);
        }
    }

    /// Begins or resumes the game, by way of a countdown where it has one.
    pub(super) fn start_clock(&mut self, cx: &mut Context) {
        if self.chosen.mode().kind() == PlayKind::AgainstBot && !self.summon_bot(cx) {
            return self.enter(Phase::Paused, cx);
        }
        self.begin_saving(cx);
        cx.wake_sound();
        let now = cx.now.stamp.round();
        // A break has a countdown of its own at its end.
        let counts_down = self.game.counts_down() && self.game.break_ends().is_none();
        let ends = now + if counts_down { cx.settings.countdown_ms.into() } else { 0.0 };
        self.enter(Phase::Countdown { ends, beat: 0 }, cx);
        self.clock = Clock::start(self.game.engine().now(), ends, 1.0, cx.now);
        self.play_at(now, &|_, _| {}, cx);
    }

    pub(super) fn catch_up(&mut self, cx: &mut Context) {
        self.play(&|_, _| {}, cx);
    }

    fn play(&mut self, act: Act, cx: &mut Context) {
        self.play_at(cx.now.event_stamp, act, cx);
    }

    /// Runs the game to `stamp`, and there does what the player did.
    fn play_at(&mut self, stamp: f64, act: Act, cx: &mut Context) {
        self.count_down_to(stamp, cx);
        if self.phase != Phase::Playing {
            return;
        }
        let Some(time) = self.read_clock(stamp, cx) else { return };
        let before = self.game.engine().now();
        self.played_until = stamp;
        if let Some(next_round) = self.game.break_ends().filter(|&end| end <= time) {
            self.game.advance_to(next_round);
            self.played_until = f64::NEG_INFINITY;
            return self.start_clock(cx);
        }
        self.game.advance_to(time);
        act(&mut self.game, time);
        if self.game.engine().totals().is_over {
            self.enter(Phase::Over { since: cx.now.stamp }, cx);
        } else if self.chosen.mode().kind() == PlayKind::AgainstBot && !self.keep_bot_playing(cx) {
            self.enter(Phase::Paused, cx);
        } else {
            if self.game.follow_events(cx) {
                self.game.save(cx);
            }
            cx.play_music(&mut self.game.music, self.game.session.engine());
            self.keep_hint_true(cx);
            if before < OFFERS_LAST && time >= OFFERS_LAST {
                self.close_offers(cx);
            }
            self.clock.wake_by(self.game.next_due().unwrap_or(Micros::MAX));
        }
    }

    /// Pauses, and gives `None`, if the page has been stalled.
    fn read_clock(&mut self, stamp: f64, cx: &mut Context) -> Option<Micros> {
        let time = self.clock.read(stamp, cx.now);
        if time.is_none() {
            self.held.clear();
            self.enter(Phase::Paused, cx);
        }
        time
    }

    fn count_down_to(&mut self, stamp: f64, cx: &mut Context) {
        let Phase::Countdown { ends, beat: shown } = self.phase else { return };
        if self.read_clock(stamp, cx).is_none() {
            return;
        }
        let left = ends - stamp.round();
        if left <= 0.0 {
            self.enter(Phase::Playing, cx);
            let held = Seat::BOTH.map(|seat| self.keys_to_carry_in(seat, ends));
            self.game.begin(&held, &cx.settings);
            if self.chosen.is_exercise() {
                self.game.apply(Input::Trainer(false));
            }
            if shown > 0 {
                cx.play_cue(Cue::Go);
            }
            return;
        }
        let in_room = self.chosen.room().map(|_| time::to_ms(rooms::COUNTDOWN));
        let beat_ms =
            in_room.unwrap_or(cx.settings.countdown_ms.into()) / f64::from(COUNTDOWN_BEATS);
        // An input from before the last beat must not turn the count back.
        let highest = if shown > 0 { shown } else { COUNTDOWN_BEATS };
        let beat = ((left / beat_ms).ceil() as u8).min(highest);
        if beat != shown {
            self.phase = Phase::Countdown { ends, beat };
            cx.play_cue(Cue::Count);
        }
        self.clock.wake_at(ends - f64::from(beat - 1) * beat_ms);
    }

    /// A rotation or hold that acted before a pause does not act again after it.
    fn keys_to_carry_in(&self, seat: Seat, now: f64) -> Vec<(Action, Micros)> {
        let pause = time::from_ms((now - self.played_until).round());
        let carried = |(control, held_for)| {
            let Control::Piece(owner, action) = control else { return None };
            (owner == seat && (action.repeats() || held_for < pause)).then_some((action, held_for))
        };
        self.held.durations(now).into_iter().filter_map(carried).collect()
    }
}
