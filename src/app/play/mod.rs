//! The player's own game, which lives on behind whatever screen is open. This file has its phases.
//!
//! | File | Says |
//! |---|---|
//! | `controls`, `gestures`, `painting` | How the clock and the player's inputs reach the game |
//! | `switching` | How one game replaces another |
//! | `save`, `save_search`, `save_opening`, `resuming` | How a game is kept, and comes back |
//! | `hosted` | How a room runs it |
//! | `sparring`, `bot` | How the bot takes part |

mod address;
mod bot;
mod chosen_game;
mod commentary;
mod controls;
mod current_game;
mod gestures;
mod hosted;
mod outcome;
mod painting;
mod resuming;
mod save;
mod save_opening;
mod save_search;
mod sparring;
mod swipe;
mod switching;

use crate::app::context::{Clock, Context, FocusTarget, Timing};
use crate::app::sound::Cue;
use crate::blocks::Input;
use crate::engine::GameMode;
use crate::keys::HeldKeys;
use crate::session::Session;
pub(crate) use address::PARAMETERS;
pub(crate) use chosen_game::{
    ChosenGame, FumenPage, Origin, Rival, can_be_played, last_played, parse_goal,
};
pub(crate) use commentary::{Advice, Commentary, clock_resolution};
pub(crate) use controls::COUNTDOWN_BEATS;
pub(crate) use current_game::Control;
use current_game::CurrentGame;
pub(crate) use gestures::{BoardSpan, FingerMessage};
pub(crate) use outcome::Outcome;
pub(crate) use painting::{Brush, PaintMessage};
use save_opening::SaveOpening;
use save_search::{SaveSearches, Wanted};

/// How long a result ignores what would dismiss it by accident.
const RESULT_GUARD_MS: f64 = 500.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Phase {
    Ready,
    /// `beat` is the number on show, or 0 before the first.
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

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    /// Start, resume or play again.
    Play,
    /// Pause or resume.
    Pause,
    Restart,
    /// Give the game up, and go back to where the mode is set up.
    SetUp,
    Hint,
    SetGoal(u32),
    /// By their text.
    SetRules(String),
    ChangeBotSpeed(i8),
    /// The starting level before a game; the speed of Tiles before or during one.
    ChangeSpeed(i8),
    /// A change in Practice.
    Edit(Input),
}

pub(crate) struct Play {
    chosen: ChosenGame,
    game: CurrentGame,
    /// Counts the games put on the board, so that a save that is found late can be told to be stale.
    game_number: u32,
    phase: Phase,
    clock: Clock,
    /// Kept in every phase, so that a key can be held into the next game.
    held: HeldKeys<Control>,
    /// When the game was last played. Keys pressed before then have had their effect.
    played_until: f64,
    fingers: Vec<gestures::Finger>,
    brush: Brush,
    stroke: Option<painting::Stroke>,
    /// When a pointer last pressed a control.
    clicked_at: f64,
    searches: SaveSearches,
    opening: Option<Box<SaveOpening>>,
    /// For as long as a notice offers it back.
    given_up: Option<CurrentGame>,
    /// In an exercise or a room, most commands are for the coach or the room to obey.
    command_for_host: Option<Command>,
}

impl Play {
    /// Offers the game that the parameters of the page's address ask for.
    pub(crate) fn new(
        parameter: &dyn Fn(&str) -> Option<String>,
        brush: Brush,
        cx: &mut Context,
    ) -> Self {
        let linked = address::read(parameter, cx);
        let is_linked = linked.is_some();
        let chosen = linked.unwrap_or_else(|| {
            let mode = last_played(&mut cx.values).unwrap_or(GameMode::DEFAULT);
            ChosenGame::remembered(mode, &mut cx.values)
        });
        let mut play = Self {
            game: CurrentGame::deal(&chosen, cx),
            chosen,
            game_number: 0,
            phase: Phase::Ready,
            clock: Clock::default(),
            held: HeldKeys::default(),
            played_until: f64::NEG_INFINITY,
            fingers: Vec::new(),
            brush,
            stroke: None,
            clicked_at: f64::NEG_INFINITY,
            searches: SaveSearches::default(),
            opening: None,
            given_up: None,
            command_for_host: None,
        };
        play.look_for_save(if is_linked { Wanted::AsChosen } else { Wanted::Any }, cx);
        cx.redraw_all();
        cx.focus(FocusTarget::Board);
        play
    }

    pub(crate) fn chosen(&self) -> &ChosenGame {
        &self.chosen
    }

    pub(crate) fn session(&self) -> &Session {
        &self.game.session
    }

    pub(crate) fn commentary(&self) -> &Commentary {
        &self.game.commentary
    }

    pub(crate) fn rival(&self) -> Option<&Rival> {
        self.game.rival.as_ref()
    }

    /// `None` until the game is over.
    pub(crate) fn outcome(&self) -> Option<&Outcome> {
        self.game.outcome.as_ref()
    }

    pub(crate) fn phase(&self) -> Phase {
        self.phase
    }

    /// `None` while the clock stands.
    pub(crate) fn timing(&self) -> Option<Timing> {
        (self.phase == Phase::Playing).then(|| self.clock.timing())
    }

    pub(crate) fn alarm(&self) -> Option<f64> {
        self.clock.alarm()
    }

    pub(crate) fn is_running(&self) -> bool {
        matches!(self.phase, Phase::Countdown { .. } | Phase::Playing)
    }

    /// Why the game will set no record, as the key of a string.
    pub(crate) fn why_unranked(&self, cx: &Context) -> Option<&'static str> {
        let counts_faults = self.chosen.spec.rules().is_some_and(|rules| rules.counts_faults());
        let will_train = cx.settings.has_trainer && counts_faults;
        outcome::why_unranked(self.game.engine(), &self.chosen)
            .or(will_train.then_some("record.trained"))
    }

    /// Whether the game has only just ended, so that what comes now was meant for its last piece.
    pub(crate) fn guards_result(&self, cx: &Context) -> bool {
        matches!(self.phase, Phase::Over { since } if cx.now.stamp - since < RESULT_GUARD_MS)
    }

    pub(crate) fn run(&mut self, command: Command, cx: &mut Context) {
        use Command::*;
        match (command, self.phase) {
            (Play | SetUp, _) if self.guards_result(cx) => {}
            (it, _) if self.chosen.room().is_some() => self.command_for_host = Some(it),
            (it @ (Restart | SetUp | Hint | Edit(_)), _) | (it @ Play, Phase::Over { .. })
                if self.chosen.is_exercise() =>
            {
                self.command_for_host = Some(it);
            }
            (Restart, _) | (Play, Phase::Over { .. }) => self.restart(cx),
            (Play, Phase::Ready) | (Play | Pause, Phase::Paused) => self.start_clock(cx),
            (Play, _) => {}
            (Pause, _) => self.pause(cx),
            (SetUp, _) => self.set_up_again(cx),
            (Hint, _) => self.ask_for_hint(cx),
            (SetGoal(goal), _) => self.offer(self.chosen.with_goal(goal, &mut cx.values), cx),
            (SetRules(text), _) => self.choose_rules(&text, cx),
            (ChangeBotSpeed(by), _) => {
                self.offer(self.chosen.with_bot_speed_changed(by, &mut cx.values), cx)
            }
            (ChangeSpeed(by), Phase::Ready | Phase::Over { .. }) => {
                self.offer(self.chosen.with_level_changed(by, &mut cx.values), cx)
            }
            (ChangeSpeed(by), _) => self.tap(Control::ChangeSpeed(by), cx),
            (Edit(input), _) => self.edit(input, cx),
        }
    }

    pub(crate) fn take_command_for_host(&mut self) -> Option<Command> {
        self.command_for_host.take()
    }

    /// Ends an exercise, or a round in a room.
    pub(crate) fn conclude(&mut self, cx: &mut Context) {
        self.enter(Phase::Over { since: cx.now.stamp }, cx);
    }

    fn enter(&mut self, phase: Phase, cx: &mut Context) {
        let before = std::mem::replace(&mut self.phase, phase);
        self.game.outcome = None;
        if phase == Phase::Playing {
            return;
        }
        self.clock.clear_alarm();
        self.game.apply(Input::ReleaseAll);
        self.game.follow_events(cx);
        self.game.save(cx);
        if matches!(phase, Phase::Over { .. }) && self.chosen.is_players_own() {
            self.finish(cx);
        }
        if !self.is_running() {
            cx.rest_sound();
        }
        // Never a button: one more Space from the player's last move would press it.
        if before != phase {
            cx.focus(FocusTarget::Board);
        }
    }

    fn finish(&mut self, cx: &mut Context) {
        let game = &mut self.game;
        let outcome = Outcome::record(game.engine(), &game.pace, &self.chosen, cx);
        if outcome.is_worth_celebrating {
            cx.play_cue(Cue::NewBest);
        }
        game.outcome = Some(outcome);
        cx.changes().panels = true;
        cx.changes().has_game_ended = true;
        if let Some(save) = self.game.save.take() {
            self.searches.listed.retain(|&key| key != save.key);
            self.game.in_history = Some(save.retire(&self.game.session, cx));
        }
    }
}
