//! The game being played: its recording, its picture and its save.

use crate::blocks::{self, Action, Event, Seat};
use crate::engine::{Engine, Input, Totals};
use crate::formats::pace::Pace;
use crate::formats::replay::Session;
use crate::page::bot::follower::Follower;
use crate::page::browser::clock::Timing;
use crate::page::browser::later;
use crate::page::draw::rival::Rival;
use crate::page::draw::view::View;
use crate::page::library::records;
use crate::page::library::saves::Save;
use crate::page::preferences::settings;
use crate::page::shell::choice::Choice;
use crate::page::shell::{practice, sound};
use crate::tiles;
use crate::time::Micros;

/// Something that the player does, by whatever device.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Control {
    Piece(Seat, Action),
    Lane(u8),
    /// A point on the field, from (0, 0) at its top left to (1, 1).
    Point {
        x: f64,
        y: f64,
    },
    ChangeSpeed(i8),
}

impl Control {
    pub(crate) fn action(self) -> Option<(Seat, Action)> {
        if let Self::Piece(seat, action) = self { Some((seat, action)) } else { None }
    }
}

pub(crate) struct Stage {
    pub(crate) session: Session,
    pub(crate) pace: Pace,
    /// `None` until the game is begun.
    pub(crate) save: Option<Save>,
    /// Started when it is first needed.
    pub(super) bot: Option<Follower>,
    pub(super) view: View,
    rival: Option<Rival>,
    /// How the game stood at the last draw.
    shown: Totals,
}

impl Stage {
    /// Puts a game on the page.
    pub(crate) fn new(session: Session, pace: Pace, choice: &Choice) -> Self {
        let (view, rival) = views(&session, choice);
        Self { shown: session.engine().totals(), session, pace, save: None, bot: None, view, rival }
    }

    /// Draws all afresh, after the settings have changed or a replay has had the page.
    pub(crate) fn show_again(&mut self, choice: &Choice) {
        (self.view, self.rival) = views(&self.session, choice);
    }

    pub(crate) fn engine(&self) -> &Engine {
        self.session.engine()
    }

    pub(crate) fn counts_down(&self) -> bool {
        let pick = self.session.spec().mode;
        pick.is_modern() && !pick.is_editable()
    }

    /// The seats that people have.
    fn players(&self) -> &'static [Seat] {
        if self.session.spec().mode.is_duo() { &Seat::BOTH } else { &[Seat::First] }
    }

    /// When the next round begins, during the break before it.
    pub(crate) fn break_ends(&self) -> Option<Micros> {
        self.engine().duel().filter(|duel| !duel.is_in_round())?.next_due()
    }

    pub(crate) fn advance_to(&mut self, time: Micros) {
        self.bot.iter_mut().for_each(|bot| bot.play_to(time, &mut self.session));
        self.session.advance_to(time);
    }

    /// When the game or its picture next changes by itself.
    pub(crate) fn next_due(&self) -> Option<Micros> {
        let rival = self.rival.as_ref().and_then(|rival| later::if_here(|| rival.next_due())?);
        let bot = self.bot.as_ref().and_then(Follower::next_due);
        [self.engine().next_due(), self.view.next_due(self.engine().now()), rival, bot]
            .into_iter()
            .flatten()
            .min()
    }

    /// To the board of every person who plays.
    pub(crate) fn apply(&mut self, input: blocks::Input) {
        self.players().iter().for_each(|&seat| self.apply_to(seat, input.clone()));
    }

    fn apply_to(&mut self, seat: Seat, input: blocks::Input) {
        self.session.apply(&Input::of(seat, input));
    }

    /// Called as the clock starts or resumes, with what is held down and for how long it has been.
    pub(crate) fn begin(&mut self, held: &[Vec<(Action, Micros)>; 2]) {
        let settings = settings::get();
        self.apply(blocks::Input::Handling(settings.handling()));
        self.apply(blocks::Input::Trainer(settings.trainer));
        let seats = if self.counts_down() { self.players() } else { &[] };
        for &seat in seats {
            blocks::carried_in(&held[seat as usize])
                .into_iter()
                .for_each(|input| self.apply_to(seat, input));
        }
    }

    /// `time` is when the player pressed, which may be before the game's clock.
    pub(crate) fn press(&mut self, control: Control, time: Micros) {
        let input = match (control, self.engine().tiles()) {
            (Control::Piece(seat, action), _) => {
                return self.apply_to(seat, blocks::Input::Press(action));
            }
            (Control::Lane(lane), _) => Some(tiles::Input::Lane(lane)),
            (Control::Point { x, y }, Some(game)) => game.tap_at(x, y, time),
            (Control::ChangeSpeed(by), Some(game)) => {
                Some(tiles::Input::Speed(game.speed().saturating_add_signed(by)))
            }
            (_, None) => None,
        };
        input.into_iter().for_each(|input| self.session.apply(&Input::Tiles(input)));
    }

    pub(crate) fn release(&mut self, control: Control) {
        if let Some((seat, action)) = control.action() {
            self.apply_to(seat, blocks::Input::Release(action));
        }
    }

    /// Brings the page and the save up to date. `timing` is `None` while the clock stands.
    pub(crate) fn draw(&mut self, timing: Option<Timing>) {
        let by_seat = self.session.take_events_by_seat();
        let events = &by_seat[0];
        let (engine, standing) = (self.session.engine(), self.session.engine().totals());
        let before = std::mem::replace(&mut self.shown, standing);
        self.view.draw(engine, &by_seat, timing);
        self.rival.as_mut().and_then(|rival| later::if_here(|| rival.draw(standing.time, timing)));
        sound::follow(engine, &before, &by_seat);
        events.iter().for_each(|event| self.pace.hear(event));
        if engine.duel().is_none() && events.iter().any(Event::changes_turn) {
            self.bot.iter_mut().for_each(Follower::drop_hint);
        }
        if timing.is_none()
            || standing.pieces != before.pieces
            || events.iter().any(Event::changes_turn)
        {
            engine.blocks().into_iter().for_each(practice::show_steps);
            self.save.iter_mut().for_each(|save| save.write(&self.session));
        }
    }
}

fn views(session: &Session, choice: &Choice) -> (View, Option<Rival>) {
    (
        View::new(session.engine(), records::best_pace(choice.ranking())),
        later::if_here(|| choice.rival.clone().map(Rival::new)).flatten(),
    )
}
