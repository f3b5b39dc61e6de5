//! Watches a replay on the main board, while the player's own game waits behind it.

use std::cell::RefCell;

use web_sys::Event;

use super::records;
use super::share::Subject;
use crate::blocks::{self, Ending};
use crate::engine::{GameSpec, Totals};
use crate::formats::history::Ranking;
use crate::formats::pace::Pace;
use crate::formats::replay::{Playback, Replay, Timeline};
use crate::page::app::{self, App};
use crate::page::browser::clock::Clock;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::browser::synth;
use crate::page::draw::view::View;
use crate::page::shell::choice::Choice;
use crate::page::shell::{panels, practice, sound};
use crate::page::ui::problems::Problem;
use crate::page::ui::strings::{text, text_with};
use crate::page::ui::{dialog, format, notice};
use crate::time::{self, MS, Micros, SECOND};

/// Faster than this, the sounds would run together.
const FASTEST_AUDIBLE: f64 = 2.0;
const TIMELINE_REDRAW: Micros = SECOND / 10;

#[derive(Clone, Copy)]
pub(crate) enum Command {
    PlayOrPause,
    Pause,
    Back,
    Forward,
    Slower,
    Faster,
    ToStart,
    ToEnd,
}

struct Viewer {
    replay: Replay,
    timeline: Timeline,
    playback: Playback,
    view: View,
    clock: Clock,
    is_playing: bool,
}

thread_local! {
    static VIEWER: RefCell<Option<Viewer>> = const { RefCell::new(None) };
}

fn with(action: impl FnOnce(&mut Viewer)) {
    VIEWER.with_borrow_mut(|viewer| viewer.as_mut().map(action));
}

pub(crate) fn start() {
    dom::listen(&dom::by_id("timeline"), "input", |_: &Event| {
        let time = time::from_ms(js_sys::parse_float(&dom::by_id("timeline").value()));
        with(|viewer| viewer.jump(viewer.timeline.at_time(time), viewer.is_playing));
    });
    dom::listen(&dom::by_id("rate"), "change", |_: &Event| {
        with(|viewer| viewer.set_playing(viewer.is_playing));
        if dom::by_id("rate").matches(":hover").unwrap_or(false) {
            app::focus_board();
        }
    });
    // Or the arrow keys would go on working the control that the pointer last used.
    dom::listen(&dom::by_id("timeline"), "pointerup", |_: &Event| app::focus_board());
}

pub(crate) fn is_open() -> bool {
    VIEWER.with_borrow(Option::is_some)
}

pub(crate) fn open_text(text: &str) -> Result<(), Problem> {
    open(Replay::from_text(text)?)
}

pub(crate) fn open(replay: Replay) -> Result<(), Problem> {
    let timeline = Timeline::new(&replay)?;
    dialog::close();
    app::with(App::step_aside);
    let (ranking, playback) = (Ranking::of(&timeline.spec), timeline.after_moves(0));
    if timeline.mismatch.is_some() {
        let [recorded, played] =
            [replay.result, timeline.end().engine().totals()].map(|standing| {
                let Totals { score, lines, pieces, time, is_over } = standing;
                let end =
                    if is_over { format!(" ({})", text("result.over")) } else { String::new() };
                format!("{score} · {lines} · {pieces} · {}{end}", format::stopwatch(time, 3))
            });
        notice::show(&text_with(
            "problem.replay.mismatch",
            &[("recorded", &recorded), ("played", &played)],
        ));
    }
    arrange(&timeline.spec);
    dom::by_id("app").set_attr("data-phase", "watching");
    dom::by_id("timeline").set_attr("max", &replay.result.time.div_ceil(MS).to_string());
    dom::by_id("play-on").set_hidden(!ranking.mode.is_ten_wide());
    dom::by_id("rate").set_value("1");
    let (view, clock) =
        (View::new(playback.engine(), Pace::default()), Clock::new(|| with(Viewer::wake)));
    VIEWER.set(Some(Viewer { replay, timeline, playback, view, clock, is_playing: false }));
    with(|viewer| viewer.set_playing(true));
    app::focus_board();
    Ok(())
}

/// Gives the page back to the player's own game.
pub(crate) fn close() {
    if VIEWER.take().is_some() {
        app::with(App::come_back);
    }
}

/// Draws afresh, with the present settings.
pub(crate) fn show_again() {
    with(|viewer| {
        arrange(&viewer.timeline.spec);
        viewer.jump(viewer.playback.clone(), viewer.is_playing);
    });
}

fn arrange(start: &GameSpec) {
    panels::arrange(&Choice::of(start, true));
    dom::by_id("viewer-title").set_text(&records::ranking_name(Ranking::of(start)));
}

pub(crate) fn run(command: Command) {
    with(|viewer| {
        let moves = viewer.playback.moves();
        match command {
            Command::PlayOrPause if viewer.playback.next_due().is_none() => {
                viewer.jump(viewer.timeline.after_moves(0), true)
            }
            Command::PlayOrPause => viewer.set_playing(!viewer.is_playing),
            Command::Pause => viewer.set_playing(false),
            Command::Back => viewer.jump(viewer.step_back(), false),
            Command::Forward => viewer.jump(viewer.timeline.after_moves(moves + 1), false),
            Command::ToStart => viewer.jump(viewer.timeline.after_moves(0), viewer.is_playing),
            Command::ToEnd => viewer.jump(viewer.timeline.end().clone(), false),
            Command::Slower => viewer.scale_rate(0.5),
            Command::Faster => viewer.scale_rate(2.0),
        }
    });
}

/// The replay on show, if there is one, which this pauses.
pub(crate) fn subject() -> Option<Subject> {
    run(Command::Pause);
    let subject = |viewer: &Viewer| Subject {
        pick: viewer.timeline.spec.mode,
        replay: viewer.replay.clone(),
        position: viewer.playback.engine().clone(),
    };
    VIEWER.with_borrow(|viewer| viewer.as_ref().map(subject))
}

pub(crate) fn play_on() {
    let position = VIEWER.with_borrow(|viewer| {
        let Viewer { playback, timeline, .. } = viewer.as_ref()?;
        // A lost position cannot be played on, but the last turn before it can.
        let earlier = (0..=playback.moves()).rev().map(|moves| timeline.after_moves(moves));
        std::iter::once(playback.clone()).chain(earlier).find_map(|playback| {
            let game = playback.engine().blocks()?;
            matches!(game.ending(), None | Some(Ending::Finished | Ending::TimeUp))
                .then(|| game.position())
        })
    });
    position.into_iter().for_each(|options| practice::open_position(options, None));
}

pub(crate) fn race() {
    let choice = |viewer: &Viewer| Choice {
        rival: Some(viewer.timeline.after_moves(0)),
        ..Choice::of(&viewer.timeline.spec, true)
    };
    let Some(choice) = VIEWER.with_borrow(|viewer| viewer.as_ref().map(choice)) else { return };
    close();
    app::with(|app| app.open(choice));
}

fn rate() -> f64 {
    js_sys::parse_float(&dom::by_id("rate").value())
}

impl Viewer {
    /// To the start of the turn on show, or from there to the start of the one before.
    fn step_back(&self) -> Playback {
        let start = self.timeline.after_moves(self.playback.moves());
        let is_there = start.engine().now() == self.playback.engine().now();
        if is_there {
            self.timeline.after_moves(self.playback.moves().saturating_sub(1))
        } else {
            start
        }
    }

    fn scale_rate(&mut self, factor: f64) {
        dom::by_id("rate").set_value(&dom::number_text((rate() * factor).clamp(0.25, 8.0)));
        self.set_playing(self.is_playing);
    }

    fn jump(&mut self, playback: Playback, is_playing: bool) {
        self.view = View::new(playback.engine(), Pace::default());
        self.playback = playback;
        self.set_playing(is_playing);
    }

    fn set_playing(&mut self, is_playing: bool) {
        self.is_playing = is_playing && self.playback.next_due().is_some();
        self.clock.stop();
        self.clock.start_at_rate(self.playback.engine().now(), self.clock.now(), rate());
        if self.is_playing {
            synth::wake()
        } else {
            synth::sleep()
        }
        let button = dom::by_id("viewer-play");
        button.set_flag("data-playing", self.is_playing);
        button.set_attr(
            "aria-label",
            &text(if self.is_playing { "command.pause" } else { "command.play" }),
        );
        let phase = if self.playback.next_due().is_none() {
            "over"
        } else if self.is_playing {
            "playing"
        } else {
            "paused"
        };
        dom::by_id("game").set_attr("data-phase", phase);
        self.draw(&Default::default());
    }

    fn wake(&mut self) {
        let Some(stamp) = self.clock.answer_alarm() else { return };
        let Some(time) = self.clock.read(stamp) else { return self.set_playing(false) };
        let before = self.playback.engine().totals();
        self.playback.advance_to(time);
        let events = self.playback.take_events_by_seat();
        if self.clock.timing().rate <= FASTEST_AUDIBLE {
            sound::follow(self.playback.engine(), &before, &events);
        }
        self.draw(&events);
        if self.playback.next_due().is_none() {
            self.set_playing(false);
        }
    }

    fn draw(&mut self, events: &[Vec<blocks::Event>; 2]) {
        let (now, timing) = (self.playback.engine().now(), self.clock.timing());
        self.view.draw(self.playback.engine(), events, self.is_playing.then_some(timing));
        dom::by_id("timeline").set_value(&now.div_ceil(MS).to_string());
        let [shown, whole] = [now, self.replay.result.time].map(|time| format::stopwatch(time, 1));
        dom::by_id("viewer-time").set_text(&format!("{shown} / {whole}"));
        if let Some(due) = self.playback.next_due().filter(|_| self.is_playing) {
            self.clock.wake_by(due.min(now + (TIMELINE_REDRAW as f64 * timing.rate) as Micros));
        }
    }
}
