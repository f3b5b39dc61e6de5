//! What a player does in a tab, and what they would see there.

use std::any::Any;

use super::{Browser, Tab};
use crate::aim::Aim;
use crate::app::Message;
use crate::app::activity::{ChosenGame, Commentary, OnBoard, Phase};
use crate::app::context::{Command, Event, Focus, KeyPress, Move, Notice, Screen};
use crate::app::game::OwnGame;
use crate::app::screens::history::{self, GameAction, History};
use crate::app::screens::row_of;
use crate::app::screens::viewer::Viewer;
use crate::blocks::{Cell, Game, Seat};
use crate::bot::{PlayerView, Search};
use crate::engine::{Engine, Totals};
use crate::formats::history::Entry;
use crate::moves::{self, Key, Placement};

pub(crate) const COUNTDOWN_MS: u32 = 1500;

impl Browser {
    /// Opens a tab, and plays a new game in it.
    pub(crate) fn start(&self, query: &str) -> Tab {
        let mut tab = self.open(query);
        tab.press(if tab.phase() == "ready" { "Enter" } else { "KeyR" });
        tab.count_down();
        tab
    }

    pub(crate) fn paused_game(&self, query: &str, keys: &str) -> Tab {
        let mut tab = self.start(query);
        tab.press(keys);
        tab.press("KeyP");
        tab
    }
}

impl Tab {
    pub(crate) fn key_down(&mut self, code: &str) -> bool {
        let key = KeyPress { code: code.into(), focus: Focus::Board, ..KeyPress::default() };
        self.send(Event::KeyDown(key))
    }

    pub(crate) fn key_up(&mut self, code: &str) {
        self.send(Message::KeyUp { code: code.into(), has_shift: false });
    }

    /// The codes have spaces between them.
    pub(crate) fn press(&mut self, codes: &str) {
        for code in codes.split(' ') {
            self.hold(code, 0);
        }
    }

    pub(crate) fn hold(&mut self, code: &str, ms: u32) {
        self.key_down(code);
        self.wait(ms);
        self.key_up(code);
    }

    pub(crate) fn run(&mut self, command: Command) {
        self.send(Event::Command(command));
    }

    pub(crate) fn choose(&mut self, mode: &str) {
        self.show(&format!("play={mode}"));
    }

    /// As a button does.
    pub(crate) fn show(&mut self, place: &str) {
        self.send(Message::Go(Move::Open(place.into())));
    }

    /// By the frame's tab.
    pub(crate) fn switch_to(&mut self, page: &str) {
        let place = if page == "review" { "review=latest" } else { page };
        self.send(Message::Go(Move::Switch(place.into())));
    }

    /// By the button of the notice that offers it.
    pub(crate) fn bring_back(&mut self) {
        let offered = self.app.cx.notices.open().iter().find_map(|(_, notice)| match notice {
            Notice::GivenUp { id, .. } => Some(id.to_text()),
            _ => None,
        });
        self.show(&format!("take-back={}", offered.unwrap()));
    }

    pub(crate) fn tell<S: Screen>(&mut self, message: S::Message) {
        self.send(Message::to::<S>(message));
    }

    pub(crate) fn paste(&mut self, text: &str) {
        self.send(Message::Go(Move::Read(text.into())));
    }

    /// By the × of the dialog, or of the viewer.
    pub(crate) fn dismiss(&mut self) {
        match self.screen() {
            "viewer" => _ = self.send(Message::Go(Move::Back)),
            name => _ = self.send(Message::Dismiss(name.into())),
        }
    }

    /// By its place in the list, without the game on the board.
    pub(crate) fn resume_unfinished(&mut self, place: usize) {
        self.show("history");
        let keys = self.history().unfinished.iter().map(|&(key, _)| key);
        let key = keys.filter(|&key| !self.app.cx.has_lock(key)).nth(place).unwrap();
        self.show(&format!("resume={}", key.to_text()));
    }

    pub(crate) fn open_from_history(&mut self, entry: Entry, purpose: GameAction) {
        self.show("history");
        self.tell::<History>(history::Message::Game(entry.into(), purpose));
    }

    pub(crate) fn export(&mut self) -> String {
        self.show("history");
        self.tell::<History>(history::Message::Export);
        self.handed_out.pop().unwrap()
    }

    pub(crate) fn history(&self) -> &History {
        self.top()
    }

    pub(crate) fn top<S: Screen>(&self) -> &S {
        let top: &dyn Any = self.app.stack.top().unwrap().1;
        top.downcast_ref().unwrap_or_else(|| panic!("on top is {:?}", self.screen()))
    }

    pub(crate) fn find_own_game(&self) -> Option<&OwnGame> {
        self.app.stack.activity_as()
    }

    pub(crate) fn own_game(&self) -> &OwnGame {
        self.find_own_game().unwrap()
    }

    pub(crate) fn on_board(&self) -> OnBoard<'_> {
        self.app.stack.on_board().unwrap()
    }

    pub(crate) fn chosen(&self) -> &ChosenGame {
        self.on_board().chosen
    }

    pub(crate) fn commentary(&self) -> &Commentary {
        self.on_board().commentary.unwrap()
    }

    /// How many games the open History has.
    pub(crate) fn listed(&self) -> usize {
        self.history().lists.iter().flatten().map(|list| list.entries.len()).sum()
    }

    pub(crate) fn count_down(&mut self) {
        if self.phase() == "countdown" {
            self.wait(self.app.cx.settings.countdown_ms.into());
        }
        assert_eq!(self.phase(), "playing");
    }

    pub(crate) fn resume(&mut self) {
        assert_eq!(self.phase(), "paused");
        self.press("Enter");
        self.count_down();
    }

    pub(crate) fn drop_to_the_end(&mut self) {
        while self.phase() == "playing" {
            self.press("Space");
        }
        assert_eq!(self.phase(), "over");
    }

    /// Places up to so many pieces as the bot would, by the default keys.
    pub(crate) fn stack(&mut self, pieces: u32, think_ms: u32) {
        for _ in 0..pieces {
            self.wait(think_ms);
            let Some(position) = PlayerView::of(self.game()) else { return };
            let mut search = Search::new(position, Aim::of(self.game().rules()));
            search.think(200);
            let mut placements = search.ranked().into_iter().map(|ranked| ranked.placement);
            let best = placements.find(|&best| moves::keys(self.game(), best).is_some());
            self.steer_to(best.unwrap());
        }
    }

    /// By the default keys.
    pub(crate) fn steer_to(&mut self, placement: Placement) {
        for key in moves::keys(self.game(), placement).unwrap() {
            let taps = match key {
                Key::Tap(_) => 1,
                Key::ToWall(_) => 9,
                Key::ToFloor => 22,
            };
            for _ in 0..taps {
                self.press(key.action().default_keys()[0]);
            }
        }
    }

    pub(crate) fn phase(&self) -> &'static str {
        match self.on_board().phase {
            Phase::Ready => "ready",
            Phase::Countdown { .. } => "countdown",
            Phase::Playing => "playing",
            Phase::Paused => "paused",
            Phase::Over { .. } => "over",
        }
    }

    /// The name of the one on top, or empty if that is being played.
    pub(crate) fn screen(&self) -> &'static str {
        let (_, top) = self.app.stack.top().unwrap();
        let name = row_of(top).name;
        if top.has_dialog() || name == "viewer" { name } else { "" }
    }

    /// That of a replay, or else of the player's own game.
    pub(crate) fn engine(&self) -> &Engine {
        self.app.stack.activity_as().map_or_else(|| self.own_game().engine(), Viewer::engine)
    }

    pub(crate) fn game(&self) -> &Game {
        self.on_board().game().unwrap()
    }

    pub(crate) fn mode(&self) -> &'static str {
        self.chosen().mode().name()
    }

    pub(crate) fn pieces_placed(&self, seat: Seat) -> u32 {
        self.on_board().seats[seat as usize].board.blocks().unwrap().stats().pieces
    }

    /// All that shows how the game stands.
    pub(crate) fn picture(&self) -> (Totals, Vec<(Vec<Cell>, String)>) {
        (self.engine().totals(), self.boards_and_queues())
    }

    pub(crate) fn boards_and_queues(&self) -> Vec<(Vec<Cell>, String)> {
        let OnBoard { seats, contest, .. } = self.on_board();
        let boards = seats.iter().take(if contest.is_some() { seats.len() } else { 1 });
        boards.filter_map(|it| it.board.blocks()).map(|it| (it.grid(), it.known_queue(6))).collect()
    }

    /// The falling piece's leftmost column, and the top row that it shows in.
    pub(crate) fn position(&self) -> (usize, usize) {
        let (grid, width) = (self.game().grid(), usize::from(self.game().rules().field.width));
        let cells = (0..grid.len()).filter(|&index| matches!(grid[index], Cell::Current(_)));
        (cells.clone().map(|index| index % width).min().unwrap(), cells.min().unwrap() / width)
    }

    /// The best result in the mode on the board.
    pub(crate) fn best(&self) -> Option<u64> {
        self.app.overview.best
    }

    /// The keys of their strings.
    pub(crate) fn notices(&self) -> Vec<String> {
        let key = |(_, notice): &(u32, Notice)| match notice {
            Notice::Text(key) | Notice::FromRoom(key) => (*key).to_owned(),
            Notice::BadLink { parameter, .. } => format!("link.{parameter}"),
            Notice::GivenUp { new_best: None, .. } => "notice.givenUp".to_owned(),
            Notice::GivenUp { .. } => "notice.givenUpBest".to_owned(),
            Notice::PuzzleLeft([before, after]) => format!("coach.gaveUp {before} {after}"),
            Notice::SaveFoundLate => "saves.foundLate".to_owned(),
            Notice::EarlierDaily => "notice.earlierDay".to_owned(),
            Notice::BackupDue => "notice.backup".to_owned(),
            Notice::ReplayMismatch { .. } => "problem.replay.mismatch".to_owned(),
        };
        self.app.cx.notices.open().iter().map(key).collect()
    }
}
