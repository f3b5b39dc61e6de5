//! One game on the board, with all that lasts as long as it does: its recording, its save, its bot.

use super::bot::Bot;
use super::chosen_game::{ChosenGame, Rival};
use super::commentary::{Commentary, clock_resolution};
use super::outcome::Outcome;
use super::save::Save;
use crate::app::context::Context;
use crate::app::preferences::Settings;
use crate::app::sound::Music;
use crate::app::storage::{SaveKey, records};
use crate::blocks::{self, Action, Event, Seat, Side};
use crate::engine::{Engine, Input, Totals};
use crate::formats::history::Entry;
use crate::formats::pace::Pace;
use crate::session::Session;
use crate::tiles;
use crate::time::{MS, Micros, SECOND};

/// A shorter solo game that is given up is forgotten.
const WORTH_KEEPING: Micros = 60 * SECOND;
/// Just after a key, the clock's next digit waits this long to share a frame with another.
const KEY_GAP: Micros = 50 * MS;

/// Something that the player does, by whatever device.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Control {
    Piece(Seat, Action),
    /// One more cell of a finger's drag.
    Drag(Side),
    Lane(u8),
    /// A point on the field of Tiles, from (0, 0) at its top left to (1, 1).
    Point {
        x: f64,
        y: f64,
    },
    ChangeSpeed(i8),
}

pub(super) struct CurrentGame {
    pub(super) session: Session,
    pub(super) pace: Pace,
    pub(super) commentary: Commentary,
    pub(super) music: Music,
    /// `None` until the game is begun, and once it is in the history.
    pub(super) save: Option<Save>,
    /// Its entry, while it is in the history.
    pub(super) in_history: Option<Entry>,
    /// Started when it is first needed.
    pub(super) bot: Option<Bot>,
    pub(super) rival: Option<Rival>,
    pub(super) outcome: Option<Outcome>,
    /// As they were when the events were last followed.
    totals: Totals,
    /// When a key last went down or up.
    last_key: Option<Micros>,
}

impl CurrentGame {
    pub(super) fn deal(chosen: &ChosenGame, cx: &mut Context) -> Self {
        let mut spec = chosen.spec.clone();
        if !chosen.is_seed_chosen {
            spec.options.seed = (cx.random)();
        }
        let session = Session::new(spec)
            .unwrap_or_else(|error| unreachable!("{} was chosen unchecked", error.key()));
        Self::new(session, Pace::default(), chosen, cx)
    }

    pub(super) fn new(session: Session, pace: Pace, chosen: &ChosenGame, cx: &mut Context) -> Self {
        let best_pace = records::best_pace(chosen.ranking(), &mut cx.values);
        Self {
            commentary: Commentary::new(session.engine(), best_pace),
            totals: session.engine().totals(),
            session,
            pace,
            music: Music::default(),
            save: None,
            in_history: None,
            bot: None,
            rival: chosen.rival().map(|rival| rival.loaded.run(|| rival.clone())),
            outcome: None,
            last_key: None,
        }
    }

    pub(super) fn engine(&self) -> &Engine {
        self.session.engine()
    }

    pub(super) fn counts_down(&self) -> bool {
        self.session.spec().mode.is_timed()
    }

    /// When the next round begins, during the break before it.
    pub(super) fn break_ends(&self) -> Option<Micros> {
        self.engine().contest().filter(|duel| !duel.is_in_round())?.next_due()
    }

    /// When the game or its picture next changes by itself.
    pub(super) fn next_due(&self) -> Option<Micros> {
        let engine = self.engine();
        let next_digit =
            clock_resolution(self.session.spec().mode).map(|step| (engine.now() / step + 1) * step);
        let is_busy = self.last_key.is_some_and(|time| engine.now() - time < KEY_GAP);
        let next_digit = next_digit.map(|due| if is_busy { due + KEY_GAP } else { due });
        let rival = self.rival.as_ref().and_then(|rival| rival.playback.next_due());
        let bot = self.bot.as_ref().and_then(Bot::next_due);
        [engine.next_due(), next_digit, rival, bot].into_iter().flatten().min()
    }

    pub(super) fn advance_to(&mut self, time: Micros) {
        if let Some(bot) = &mut self.bot {
            bot.play_to(time, &mut self.session);
        }
        self.session.advance_to(time);
    }

    /// To the board of every person who plays.
    pub(super) fn apply(&mut self, input: blocks::Input) {
        for &seat in self.human_seats() {
            self.apply_to(seat, input.clone());
        }
    }

    /// Called as the clock starts or resumes, with what is held down and for how long it has been.
    pub(super) fn begin(&mut self, held: &[Vec<(Action, Micros)>; 2], settings: &Settings) {
        self.apply(blocks::Input::Handling(settings.handling()));
        self.apply(blocks::Input::Trainer(settings.has_trainer));
        if self.counts_down() {
            for &seat in self.human_seats() {
                for input in blocks::carried_in(&held[seat as usize]) {
                    self.apply_to(seat, input);
                }
            }
        }
    }

    /// `time` is when the player pressed, which may be before the game's clock.
    pub(super) fn press(&mut self, control: Control, time: Micros) {
        let input = match (control, self.engine().tiles()) {
            (Control::Piece(seat, action), _) => {
                return self.apply_to(seat, blocks::Input::Press(action));
            }
            (Control::Drag(side), _) => return self.apply(blocks::Input::Drag(side)),
            (Control::Lane(lane), _) => Some(tiles::Input::Lane(lane)),
            (Control::Point { x, y }, Some(game)) => game.tap_at(x, y, time),
            (Control::ChangeSpeed(by), Some(game)) => {
                Some(tiles::Input::Speed(game.speed().saturating_add_signed(by)))
            }
            (_, None) => None,
        };
        if let Some(input) = input {
            self.session.apply(&Input::Tiles(input));
        }
    }

    pub(super) fn release(&mut self, control: Control) {
        if let Control::Piece(seat, action) = control {
            self.apply_to(seat, blocks::Input::Release(action));
        }
    }

    /// Passes on what has happened since the last call, and says whether a turn has changed.
    pub(super) fn follow_events(&mut self, cx: &mut Context) -> bool {
        let mut events = self.session.take_events_by_seat();
        let engine = self.session.engine();
        let before = std::mem::replace(&mut self.totals, engine.totals());
        cx.play_game(self.session.spec().mode, engine, before, &events);
        cx.buzz_for(&events[0]);
        self.commentary.hear(engine, &events[0]);
        events[0].iter().for_each(|event| self.pace.hear(event));
        let is_new_turn = events[0].iter().any(Event::changes_turn);
        if let Some(bot) = self.bot.as_mut().filter(|_| engine.contest().is_none()) {
            bot.follow_piece(is_new_turn, !events[0].is_empty());
        }
        if let Some(rival) = &mut self.rival {
            events[1] = rival.advance_to(engine.now());
        }
        for (to_draw, events) in cx.changes().events.iter_mut().zip(events) {
            to_draw.extend(events);
        }
        is_new_turn || self.totals.pieces != before.pieces
    }

    pub(super) fn save(&mut self, cx: &mut Context) {
        if let Some(save) = &mut self.save {
            save.write(&self.session, cx);
        }
    }

    pub(super) fn is_worth_keeping(&self) -> bool {
        let engine = self.engine();
        let is_set_up = engine.blocks().is_some_and(blocks::Game::is_set_up);
        !self.is_blank()
            && (engine.now() > WORTH_KEEPING || engine.contest().is_some() || is_set_up)
    }

    /// Stops its bot, and leaves its save for any tab to resume. Gives the save's key, if it stays.
    pub(super) fn put_away(&mut self, cx: &mut Context) -> Option<SaveKey> {
        if let Some(bot) = self.bot.take() {
            bot.stop(cx);
        }
        let mut save = self.save.take()?;
        if self.is_blank() {
            save.discard(cx);
            return None;
        }
        save.write_everywhere(&self.session, cx);
        let key = save.key;
        save.release(cx);
        Some(key)
    }

    /// Whether nothing has been placed or set up in it.
    fn is_blank(&self) -> bool {
        let has_steps = |game: &blocks::Game| game.can_undo() || game.can_redo();
        self.engine().totals().pieces == 0 && !self.engine().blocks().is_some_and(has_steps)
    }

    fn human_seats(&self) -> &'static [Seat] {
        if self.session.spec().mode.is_duo() { &Seat::BOTH } else { &[Seat::First] }
    }

    fn apply_to(&mut self, seat: Seat, input: blocks::Input) {
        if matches!(input, blocks::Input::Press(_) | blocks::Input::Release(_)) {
            self.last_key = Some(self.engine().now());
        }
        self.session.apply(&Input::of(seat, input));
    }
}
