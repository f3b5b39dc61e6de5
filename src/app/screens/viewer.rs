//! Plays a replay on the main board, while the player's own game waits behind it.

use std::rc::Rc;

use super::route::{self, Route, Subject};
use crate::app::context::{Clock, Context, Focus, FocusTarget, KeyPress, Notice, Timing};
use crate::app::play::{ChosenGame, Commentary, Origin, Rival};
use crate::app::storage::kept_rules;
use crate::blocks::rules::presets::STANDARD;
use crate::blocks::{Contest, Ending, PlayKind, Position, Seat};
use crate::engine::Engine;
use crate::formats::fumen;
use crate::formats::replay::Playback;
use crate::lazy::Loaded;
use crate::session::{Session, Timeline};
use crate::time::{Micros, SECOND};

const SLOWEST_RATE: f64 = 0.25;
const FASTEST_RATE: f64 = 8.0;
/// Faster than this, the sounds would run together.
const FASTEST_AUDIBLE: f64 = 2.0;
/// How often the slider moves, at the least.
const SLIDER_INTERVAL: Micros = SECOND / 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Message {
    PlayOrPause,
    PreviousPiece,
    NextPiece,
    ToStart,
    ToEnd,
    Seek(Micros),
    Slower,
    Faster,
    SetRate(f64),
    /// Opens the position on show in Practice.
    PlayOn,
    Race,
    Close,
}

pub(crate) struct Viewer {
    /// The game that was recorded, for the panels around the board.
    pub(crate) chosen: ChosenGame,
    pub(crate) commentary: Commentary,
    pub(crate) rate: f64,
    pub(crate) is_playing: bool,
    /// Whose board is the main one in a match from a room, and whose game a review is of.
    pub(crate) seat: Seat,
    /// In such a match, a copy of that board.
    followed: Option<Engine>,
    timeline: Timeline,
    playback: Playback,
    clock: Clock,
}

/// What a key does in the viewer, which then claims it.
pub(super) fn message_for(key: &KeyPress, cx: &mut Context) -> Option<Message> {
    let message = match (key.code.as_str(), key.focus) {
        _ if key.is_shortcut() => return None,
        (_, Focus::Field) => return None,
        ("Escape", _) => return Some(Message::Close),
        (_, Focus::ViewerField) | ("Space" | "Enter", Focus::Button) => return None,
        ("Space" | "Enter" | "KeyP", _) => Message::PlayOrPause,
        ("ArrowLeft", _) => Message::PreviousPiece,
        ("ArrowRight", _) => Message::NextPiece,
        ("ArrowDown", _) => Message::Slower,
        ("ArrowUp", _) => Message::Faster,
        ("Home", _) => Message::ToStart,
        ("End", _) => Message::ToEnd,
        _ => return None,
    };
    cx.claim_event();
    (!key.is_repeat || message != Message::PlayOrPause).then_some(message)
}

impl Viewer {
    pub(super) fn open(timeline: Timeline, time: Micros, seat: Seat, cx: &mut Context) -> Self {
        if timeline.mismatch.is_some() {
            let (recorded, played) = (timeline.replay.result, timeline.end().engine().totals());
            cx.notices.show(Notice::ReplayMismatch { recorded, played });
        }
        let kept = kept_rules::all(&mut cx.values);
        let rules_name = kept_rules::name_of(timeline.spec.options.rules, &kept).to_owned();
        let mut viewer = Self {
            chosen: ChosenGame { rules_name, ..ChosenGame::new(timeline.spec.clone(), true) },
            commentary: Commentary::default(),
            rate: 1.0,
            is_playing: false,
            seat: if timeline.end().engine().board(seat).is_some() { seat } else { Seat::First },
            followed: None,
            playback: if time > 0 { timeline.at_time(time) } else { timeline.after_moves(0) },
            timeline,
            clock: Clock::default(),
        };
        viewer.set_playing(true, cx);
        cx.redraw_all();
        cx.focus(FocusTarget::Board);
        viewer
    }

    pub(crate) fn engine(&self) -> &Engine {
        self.playback.engine()
    }

    /// What the main board and the panels around it show.
    pub(crate) fn shown(&self) -> &Engine {
        self.followed.as_ref().unwrap_or(self.engine())
    }

    pub(crate) fn length(&self) -> Micros {
        self.timeline.replay.result.time
    }

    /// A small game's position is played on by the standard rules, whose field it must fit.
    pub(crate) fn can_play_on(&self) -> bool {
        !self.chosen.mode().is_small() || self.engine().blocks().is_some_and(fumen::has_width_of)
    }

    pub(crate) fn can_race(&self) -> bool {
        self.chosen.mode().kind() != PlayKind::Imported
            && self.chosen.mode().kind() != PlayKind::Room
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.playback.next_due().is_none()
    }

    /// `None` while it stands still.
    pub(crate) fn timing(&self) -> Option<Timing> {
        let followed = self.engine().contest().filter(|_| self.followed.is_some());
        let from = followed.map_or(0, Contest::round_from);
        self.is_playing.then(|| self.clock.timing().counted_from(from))
    }

    pub(crate) fn pause(&mut self, cx: &mut Context) {
        self.set_playing(false, cx);
    }

    pub(super) fn alarm(&self) -> Option<f64> {
        self.clock.alarm()
    }

    pub(super) fn subject(&self) -> Subject {
        let (mode, position) = (self.chosen.mode(), self.shown().clone());
        Subject { mode, replay: self.timeline.replay.clone(), position, seat: self.seat }
    }

    pub(super) fn follow_seat(&mut self, seat: Seat, cx: &mut Context) {
        if self.engine().board(seat).is_some() {
            self.seat = seat;
            self.jump(self.playback.clone(), self.is_playing, cx);
        }
    }

    pub(super) fn update(
        &mut self,
        message: Message,
        loaded: Loaded,
        cx: &mut Context,
    ) -> Option<Route> {
        let timeline = &self.timeline;
        match message {
            Message::PlayOrPause if self.is_at_end() => {
                self.jump(timeline.after_moves(0), true, cx)
            }
            Message::PlayOrPause => self.set_playing(!self.is_playing, cx),
            Message::PreviousPiece => self.jump(self.previous_turn(), false, cx),
            Message::NextPiece => {
                self.jump(timeline.after_moves(self.playback.moves() + 1), false, cx);
            }
            Message::ToStart => self.jump(timeline.after_moves(0), self.is_playing, cx),
            Message::ToEnd => self.jump(timeline.end().clone(), false, cx),
            Message::Seek(time) => self.jump(timeline.at_time(time), self.is_playing, cx),
            Message::Slower => self.set_rate(self.rate / 2.0, cx),
            Message::Faster => self.set_rate(self.rate * 2.0, cx),
            Message::SetRate(rate) => self.set_rate(rate, cx),
            Message::PlayOn => return self.play_on(),
            Message::Race if !self.can_race() => {}
            Message::Race => {
                let rival = Rc::new(Rival {
                    playback: timeline.after_moves(0),
                    result: timeline.end().engine().result(),
                    loaded,
                });
                let origin = Origin::Race(rival);
                return Some(Route::Offer(ChosenGame { origin, ..self.chosen.clone() }));
            }
            Message::Close => return Some(Route::Back),
        }
        None
    }

    pub(super) fn wake(&mut self, cx: &mut Context) {
        if !self.clock.clear_alarm() {
            return;
        }
        let Some(time) = self.clock.read(cx.now.stamp, cx.now) else { return self.pause(cx) };
        let (before, round) = (self.engine().totals(), self.engine().contest().map(Contest::round));
        self.playback.advance_towards(time);
        self.copy_followed();
        let mut events = self.playback.take_events_by_seat();
        if self.followed.is_some() {
            events.swap(0, self.seat as usize);
            cx.changes().board |= round != self.engine().contest().map(Contest::round);
        }
        if self.rate <= FASTEST_AUDIBLE {
            cx.play_game(self.chosen.mode(), self.shown(), before, &events);
        }
        self.commentary.hear(self.playback.engine(), &events[0]);
        cx.changes().events = events;
        cx.changes().screens = true;
        if self.is_at_end() { self.pause(cx) } else { self.set_alarm() }
    }

    /// The start of the turn on show, or from there the start of the one before.
    fn previous_turn(&self) -> Playback {
        let moves = self.playback.moves();
        let start = self.timeline.after_moves(moves);
        let is_there = start.engine().now() == self.engine().now();
        if is_there { self.timeline.after_moves(moves.saturating_sub(1)) } else { start }
    }

    /// A lost position cannot be played on, but the last turn before it can.
    fn play_on(&self) -> Option<Route> {
        let earlier =
            (0..=self.playback.moves()).rev().map(|moves| self.timeline.after_moves(moves));
        let position =
            std::iter::once(self.playback.clone()).chain(earlier).find_map(|playback| {
                let game = playback.engine().board(self.seat)?;
                let is_lost =
                    !matches!(game.ending(), None | Some(Ending::Finished | Ending::TimeUp));
                (!is_lost).then(|| game.position())
            })?;
        let rules = self.chosen.spec.chosen_rules().unwrap_or(STANDARD);
        let session = Session::from_position(&Position { rules, ..position }, 0).ok()?;
        Some(route::practise(session.spec().options.clone(), Origin::Menu))
    }

    fn set_rate(&mut self, rate: f64, cx: &mut Context) {
        self.rate = rate.clamp(SLOWEST_RATE, FASTEST_RATE);
        self.set_playing(self.is_playing, cx);
    }

    fn jump(&mut self, playback: Playback, is_playing: bool, cx: &mut Context) {
        (self.playback, self.commentary) = (playback, Commentary::default());
        self.set_playing(is_playing, cx);
        cx.redraw_board();
    }

    fn set_playing(&mut self, is_playing: bool, cx: &mut Context) {
        self.copy_followed();
        self.is_playing = is_playing && !self.is_at_end();
        self.clock = Clock::start(self.engine().now(), cx.now.stamp, self.rate, cx.now);
        cx.changes().screens = true;
        if self.is_playing {
            cx.wake_sound();
            self.set_alarm();
        } else {
            cx.rest_sound();
        }
    }

    fn copy_followed(&mut self) {
        let board =
            self.engine().board(self.seat).filter(|_| self.chosen.mode().kind() == PlayKind::Room);
        self.followed = board.map(|game| Engine::Blocks(Box::new(game.clone())));
    }

    fn set_alarm(&mut self) {
        let slider_due = self.engine().now() + (SLIDER_INTERVAL as f64 * self.rate) as Micros;
        self.clock.wake_by(self.playback.next_due().map_or(slider_due, |due| due.min(slider_due)));
    }
}
