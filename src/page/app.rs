//! The shell around a game: ready, playing, paused and over.

use std::cell::RefCell;

use super::blocks_view::BlocksView;
use super::clock::Clock;
use super::dom::{self, ElementExt};
use super::link::{self, Choice};
use super::strings::{text, text_with};
use super::{key_help, records};
use crate::blocks::{Action, Ending, Game, Input};
use crate::keys::HeldKeys;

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
}

pub(super) struct App {
    choice: Choice,
    game: Game,
    view: BlocksView,
    phase: Phase,
    clock: Clock,
    held: HeldKeys<Action>,
}

thread_local! {
    static APP: RefCell<Option<App>> = const { RefCell::new(None) };
}

pub(super) fn with(action: impl FnOnce(&mut App)) {
    APP.with_borrow_mut(|app| app.as_mut().map(action));
}

pub(super) fn start() {
    let choice = link::choice();
    let mut app = App {
        game: Game::new(&choice.setup()),
        choice,
        view: BlocksView::new(),
        phase: Phase::Ready,
        clock: Clock::new(|| with(App::wake)),
        held: HeldKeys::default(),
    };
    let mode = app.game.mode();
    dom::by_id("mode-name").set_text(&text(&format!("mode.{}", mode.name)));
    dom::by_id("mode-about").set_text(&text(&format!("mode.{}.about", mode.name)));
    key_help::show(mode);
    app.view.open(&app.game);
    app.enter(Phase::Ready);
    APP.set(Some(app));
}

pub(super) fn focus_board() {
    let _ = dom::by_id("well").focus();
}

impl App {
    pub(super) fn phase(&self) -> Phase {
        self.phase
    }

    pub(super) fn run(&mut self, command: Command, stamp: f64) {
        match (command, self.phase) {
            (Command::Play, Phase::Over { since })
                if self.clock.now() - since < RESULT_GUARD_MS => {}
            (Command::Restart, _) | (Command::Play, Phase::Over { .. }) => self.restart(),
            (Command::Play, Phase::Ready) | (Command::Play | Command::Pause, Phase::Paused) => {
                self.play()
            }
            (Command::Pause, Phase::Playing) => self.pause(stamp),
            (Command::Play | Command::Pause, _) => {}
        }
    }

    pub(super) fn press(&mut self, key: &str, action: Action, stamp: f64) {
        if self.phase == Phase::Playing && self.held.press(key, action) {
            self.play_to(stamp, Some(Input::Press(action)));
        }
    }

    pub(super) fn release(&mut self, key: &str, stamp: f64) {
        if let Some(action) = self.held.release(key) {
            self.play_to(stamp, Some(Input::Release(action)));
        }
    }

    pub(super) fn release_all(&mut self, stamp: f64) {
        self.held.clear();
        self.play_to(stamp, Some(Input::ReleaseAll));
    }

    pub(super) fn pause(&mut self, stamp: f64) {
        self.play_to(stamp, None);
        if self.phase == Phase::Playing {
            self.enter(Phase::Paused);
        }
    }

    fn wake(&mut self) {
        if let Some(stamp) = self.clock.answer_alarm() {
            self.play_to(stamp, None);
        }
    }

    fn restart(&mut self) {
        self.game = Game::new(&self.choice.setup());
        self.view.open(&self.game);
        self.play();
    }

    fn play(&mut self) {
        self.enter(Phase::Playing);
        self.clock.start(self.game.now());
        self.follow_game();
    }

    /// Runs the game to `stamp`, and applies `input` there.
    fn play_to(&mut self, stamp: f64, input: Option<Input>) {
        if self.phase != Phase::Playing {
            return;
        }
        let Some(time) = self.clock.read(stamp) else { return self.enter(Phase::Paused) };
        self.game.advance_to(time);
        if let Some(input) = input {
            self.game.apply(input);
        }
        self.follow_game();
    }

    fn follow_game(&mut self) {
        let events = self.game.take_events();
        self.view.update(&self.game, &events);
        if let Some(ending) = self.game.ending() {
            self.show_result(ending);
            self.enter(Phase::Over { since: self.clock.now() });
        } else {
            let redraw = self.view.next_due(&self.game);
            self.clock.wake_by(self.game.next_due().map_or(redraw, |due| due.min(redraw)));
        }
    }

    fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.clock.stop();
        self.held.clear();
        self.game.apply(Input::ReleaseAll);
        let name = match phase {
            Phase::Ready => "ready",
            Phase::Playing => "playing",
            Phase::Paused => "paused",
            Phase::Over { .. } => "over",
        };
        dom::by_id("game").set_attr("data-phase", name);
        dom::by_id("gameover").set_text(&if name == "over" {
            text("result.over")
        } else {
            String::new()
        });
        dom::by_id("best").set_text(&records::best(self.game.mode().name).unwrap_or(0).to_string());
        dom::by_id("pause").set_flag("disabled", !matches!(phase, Phase::Playing | Phase::Paused));
        dom::by_id("pause")
            .set_attr("aria-pressed", if phase == Phase::Paused { "true" } else { "false" });
        // Never a button: one more Space from the player's last move would press it.
        focus_board();
    }

    fn show_result(&self, ending: Ending) {
        let (mode, score) = (self.game.mode().name, self.game.score());
        let is_new_best = self.choice.sets_records() && records::submit(mode, score);
        let record = match records::best(mode) {
            _ if is_new_best => text("record.new"),
            _ if !self.choice.sets_records() => text("record.unranked"),
            Some(best) => text_with("record.standing", &[("best", &best.to_string())]),
            None => String::new(),
        };
        dom::by_id("result-cause").set_text(&text(match ending {
            Ending::BlockOut => "ending.blockOut",
            Ending::Overflow => "ending.overflow",
        }));
        dom::by_id("result-headline").set_text(&score.to_string());
        dom::by_id("result-record").set_text(&record);
        dom::by_id("result-record").set_class_name(if is_new_best { "new" } else { "" });
    }
}
