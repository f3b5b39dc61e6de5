//! What a player does in a tab, and what they would see there.

use super::{Browser, Tab};
use crate::aim::Aim;
use crate::app::Message;
use crate::app::context::{Focus, KeyPress, Notice};
use crate::app::play::{Command, Phase};
use crate::app::screens::{Destination, Screen, ScreenMessage, history, import};
use crate::app::storage::database::GamePurpose;
use crate::blocks::{Cell, Game, Seat};
use crate::bot::{PlayerView, Search};
use crate::engine::{Engine, GameMode, Totals};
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
}

impl Tab {
    pub(crate) fn key_down(&mut self, code: &str) -> bool {
        let key = KeyPress { code: code.into(), focus: Focus::Board, ..KeyPress::default() };
        self.send(Message::KeyDown(key))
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
        self.send(Message::Command(command));
    }

    pub(crate) fn choose(&mut self, mode: &str) {
        self.send(Message::ChooseMode(GameMode::named(mode).unwrap()));
    }

    pub(crate) fn show(&mut self, destination: Destination) {
        self.tell(ScreenMessage::Show(destination));
    }

    pub(crate) fn tell(&mut self, message: ScreenMessage) {
        self.send(Message::Screen(message));
    }

    pub(crate) fn paste(&mut self, text: &str) {
        self.tell(ScreenMessage::Import(import::Message::Text(text.into())));
    }

    pub(crate) fn dismiss(&mut self) {
        self.tell(ScreenMessage::Dismiss(self.screen().into()));
    }

    /// By its place in the list.
    pub(crate) fn resume_unfinished(&mut self, place: usize) {
        self.show(Destination::History);
        let (key, _) = self.history().unfinished[place];
        self.tell(ScreenMessage::History(history::Message::ResumeSave(key)));
    }

    pub(crate) fn open_from_history(&mut self, entry: Entry, purpose: GamePurpose) {
        self.show(Destination::History);
        self.tell(ScreenMessage::History(history::Message::Open(entry.into(), purpose)));
    }

    pub(crate) fn export(&mut self) -> String {
        self.show(Destination::History);
        self.tell(ScreenMessage::History(history::Message::Export));
        self.handed_out.pop().unwrap()
    }

    pub(crate) fn history(&self) -> &history::History {
        let Some(Screen::History(history)) = self.app.screens.top() else { panic!("no History") };
        history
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
            (0..taps).for_each(|_| self.press(key.action().default_keys()[0]));
        }
    }

    pub(crate) fn phase(&self) -> &'static str {
        match self.app.play.phase() {
            Phase::Ready => "ready",
            Phase::Countdown { .. } => "countdown",
            Phase::Playing => "playing",
            Phase::Paused => "paused",
            Phase::Over { .. } => "over",
        }
    }

    /// The name of the one on top, or empty.
    pub(crate) fn screen(&self) -> &'static str {
        self.app.screens.top().map_or("", Screen::name)
    }

    pub(crate) fn engine(&self) -> &Engine {
        self.app.on_board().engine
    }

    pub(crate) fn game(&self) -> &Game {
        self.engine().blocks().unwrap()
    }

    pub(crate) fn mode(&self) -> &'static str {
        self.app.on_board().chosen.mode().name()
    }

    pub(crate) fn pieces_placed(&self, seat: Seat) -> u32 {
        self.engine().board(seat).unwrap().stats().pieces
    }

    /// All that shows how the game stands.
    pub(crate) fn picture(&self) -> (Totals, Vec<(Vec<Cell>, String)>) {
        let boards = Seat::BOTH.into_iter().filter_map(|seat| self.engine().board(seat));
        (self.engine().totals(), boards.map(|game| (game.grid(), game.known_queue(6))).collect())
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
            Notice::Text(key) => (*key).to_owned(),
            Notice::BadLink { parameter, .. } => format!("link.{parameter}"),
            Notice::GivenUp { new_best: None } => "notice.givenUp".to_owned(),
            Notice::GivenUp { .. } => "notice.givenUpBest".to_owned(),
            Notice::SaveFoundLate => "saves.foundLate".to_owned(),
            Notice::BackupDue => "notice.backup".to_owned(),
            Notice::ReplayMismatch { .. } => "problem.replay.mismatch".to_owned(),
        };
        self.app.cx.notices.open().iter().map(key).collect()
    }
}
