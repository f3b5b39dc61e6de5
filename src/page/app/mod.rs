//! The shell around the player's game. This file has its phases; `games` has how one game replaces
//! another, `play` how the clock and the keys reach it, and `sparring` how the bot does.

mod games;
mod play;
mod sparring;
pub(crate) mod stage;

use std::cell::{Cell, RefCell};

use crate::blocks::Input;
use crate::formats::replay::Session;
use crate::keys::HeldKeys;
use crate::page::browser::clock::Clock;
use crate::page::browser::{dom, synth};
use crate::page::shell::choice::Choice;
use crate::page::shell::result::Verdict;
use crate::page::shell::{link, panels, result};
use stage::{Control, Stage};

/// How long a result ignores what would dismiss it by accident.
const RESULT_GUARD_MS: f64 = 500.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Phase {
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
pub(crate) enum Command {
    /// Start, resume or play again.
    Play,
    /// Pause or resume.
    Pause,
    Restart,
    /// Give the game up, and go back to where the mode is set up.
    Options,
    Hint,
    SetGoal(u32),
    /// The starting level before a game; the speed of Tiles before or during one.
    ChangeSpeed(i8),
}

pub(crate) struct App {
    choice: Choice,
    stage: Stage,
    phase: Phase,
    clock: Clock,
    /// Kept in every phase, so that a key can be held into the next game.
    held: HeldKeys<Control>,
    /// When the game was last played. Keys pressed before then have had their effect.
    played_until: f64,
    /// Counts the games put on the page, so that a save that arrives late can be told to be stale.
    games_opened: u32,
    /// Counts the searches for a save.
    searches: u32,
    /// A replay has the page.
    is_aside: bool,
    /// How the game that is over compared with the record.
    verdict: Option<Verdict>,
}

thread_local! {
    static APP: RefCell<Option<App>> = const { RefCell::new(None) };
    static WANTS_FOCUS: Cell<bool> = const { Cell::new(false) };
}

pub(crate) fn with(action: impl FnOnce(&mut App)) {
    APP.with_borrow_mut(|app| app.as_mut().map(action));
    // Only now, because a field that loses the focus reports its change at once, and comes back here.
    if WANTS_FOCUS.take() {
        focus_board();
    }
}

pub(crate) fn start() {
    let (choice, is_spelt_out) = link::choice();
    panels::arrange(&choice);
    let mut app = App {
        stage: games::deal(&choice),
        choice,
        phase: Phase::Ready,
        clock: Clock::new(|| with(App::wake)),
        held: HeldKeys::default(),
        played_until: f64::NEG_INFINITY,
        games_opened: 0,
        searches: 0,
        is_aside: false,
        verdict: None,
    };
    app.enter(Phase::Ready);
    app.look_for_save(is_spelt_out);
    APP.set(Some(app));
    focus_board();
}

pub(crate) fn focus_board() {
    let _ = dom::by_id("well").focus();
}

impl App {
    pub(crate) fn choice(&self) -> &Choice {
        &self.choice
    }

    pub(crate) fn session(&self) -> &Session {
        &self.stage.session
    }

    pub(crate) fn is_running(&self) -> bool {
        matches!(self.phase, Phase::Countdown { .. } | Phase::Playing)
    }

    /// Whether the game has only just ended, so that what comes now was meant for its last piece.
    pub(crate) fn guards_result(&self) -> bool {
        matches!(self.phase, Phase::Over { since } if self.clock.now() - since < RESULT_GUARD_MS)
    }

    pub(crate) fn run(&mut self, command: Command, stamp: f64) {
        use Command::*;
        match (command, self.phase) {
            (Play | Options, _) if self.guards_result() => {}
            (Restart, _) | (Play, Phase::Over { .. }) => self.restart(),
            (Play, Phase::Ready) | (Play | Pause, Phase::Paused) => self.play(),
            (Pause, _) => self.pause(stamp),
            (Options, _) => self.set_up_again(),
            (SetGoal(goal), _) => self.open(self.choice.clone().with_goal(goal)),
            (Hint, _) => self.ask_for_hint(stamp),
            (ChangeSpeed(by), Phase::Ready | Phase::Over { .. }) => {
                self.open(self.choice.clone().with_level_changed(by))
            }
            (ChangeSpeed(by), _) => self.tap(Control::ChangeSpeed(by), stamp),
            (Play, _) => {}
        }
    }

    /// Lets a replay have the page.
    pub(crate) fn step_aside(&mut self) {
        self.leave(self.clock.now());
        self.is_aside = true;
        result::clear();
    }

    pub(crate) fn come_back(&mut self) {
        self.is_aside = false;
        link::show(&self.choice);
        self.show_again();
        panels::show_phase(self.phase);
        // The replay may have come in the page's address, ahead of the saved game.
        if self.phase == Phase::Ready {
            self.look_for_save(true);
        }
        synth::sleep();
        WANTS_FOCUS.set(true);
    }

    /// Draws all afresh, with the present settings and keys.
    pub(crate) fn show_again(&mut self) {
        if !self.is_aside {
            panels::arrange(&self.choice);
            self.stage.show_again(&self.choice);
            self.stage.draw(None);
            self.verdict
                .iter()
                .for_each(|verdict| result::show(self.stage.engine(), &self.choice, verdict));
        }
    }

    fn enter(&mut self, phase: Phase) {
        let before = std::mem::replace(&mut self.phase, phase);
        panels::show_phase(phase);
        self.verdict = None;
        if phase == Phase::Playing {
            return;
        }
        self.clock.stop();
        self.stage.apply(Input::ReleaseAll);
        self.stage.draw(None);
        if let Phase::Over { .. } = phase {
            let verdict = self.verdict.insert(Verdict::record(&self.stage, &self.choice));
            result::show(self.stage.engine(), &self.choice, verdict);
            result::announce();
            // An undo can still bring a Practice game back.
            if !self.choice.pick().is_editable() {
                self.retire_game();
            }
        } else {
            result::clear();
        }
        if !self.is_running() {
            synth::sleep();
        }
        // Never a button: one more Space from the player's last move would press it.
        if before != phase {
            WANTS_FOCUS.set(true);
        }
    }
}
