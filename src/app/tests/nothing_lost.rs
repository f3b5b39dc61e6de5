//! Whatever a player, their tabs and their storage do, in whatever order, every game that was begun
//! can be resumed, is in the history, or was knowingly thrown away.

use std::collections::BTreeMap;

use super::*;
use crate::app::activity::Phase;
use crate::app::context::Move;
use crate::app::place::Place;
use crate::app::screens::history;
use crate::app::storage::StorageError;
use crate::formats::backup::Backup;
use crate::formats::replay::Replay;
use crate::random::{Random, Stream};
use crate::session::Session;
use crate::time::SECOND;

const MODES: [&str; 4] = ["classic", "marathon", "practice", "duo"];
const SERVICES: [Service; 3] = [Service::Database, Service::Locks, Service::LazyPart];

struct World {
    browser: Browser,
    tabs: Vec<Tab>,
    random: Random,
    /// By its seed, the pieces that each game must still have.
    owed: BTreeMap<u32, u32>,
    backup: Option<String>,
    log: Vec<String>,
}

fn game_of(session: &Session) -> (u32, u32) {
    (session.spec().options.seed, session.engine().totals().pieces)
}

impl World {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.below(choices.len())]
    }

    fn act(&mut self) {
        if self.tabs.is_empty() {
            return self.open_tab();
        }
        let (index, action) = (self.random.below(self.tabs.len()), self.random.below(26));
        let mut tab = self.tabs.remove(index);
        // Going to another tab pauses the one that is left.
        for other in &mut self.tabs {
            other.send(Event::Blurred);
        }
        let storage = {
            let profile = self.browser.profile();
            (profile.is_local_full, profile.database_error)
        };
        let game = (tab.mode(), tab.phase(), tab.find_own_game().map(|it| game_of(it.session())));
        self.log.push(format!("{action} in tab {index}: {game:?} {storage:?}"));
        match action {
            0..8 => self.play(&mut tab),
            8 | 9 => tab.choose(self.pick(&MODES)),
            10 => self.give_up(&mut tab, Command::Restart),
            11 => self.give_up(&mut tab, Command::SetUp),
            12 => tab.paste(self.pick(&[
                "v115@9gF8DeG8CeH8BeG8MeAgH",
                &fixture("sprint.txt"),
                "junk",
            ])),
            13 => self.use_history(&mut tab),
            14 => tab.paste(self.backup.as_deref().unwrap_or_default()),
            15 if self.tabs.len() < 2 => self.open_tab(),
            16 | 17 => tab = self.leaving(tab, false).reload(),
            18 => return self.leaving(tab, false).close(),
            19 => {
                tab = self.leaving(tab, true).crash_and_reload();
            }
            20 => {
                let errors =
                    [Some(StorageError::Interrupted), Some(StorageError::Unavailable), None];
                self.browser.profile().database_error = self.pick(&errors);
            }
            21 => self.browser.profile().is_local_full = self.random.below(3) == 0,
            22 => tab.hold_back(self.pick(&SERVICES)),
            23 if tab
                .app
                .cx
                .notices
                .open()
                .iter()
                .any(|(_, it)| matches!(it, Notice::GivenUp { .. })) =>
            {
                tab.let_through(Service::LazyPart);
                tab.bring_back();
            }
            _ => {
                for service in SERVICES {
                    tab.let_through(service);
                }
            }
        }
        self.tabs.insert(index, tab);
    }

    fn open_tab(&mut self) {
        let query = format!("mode={}", self.pick(&MODES));
        let slow = &SERVICES[self.random.below(6).min(SERVICES.len())..];
        self.tabs.push(self.browser.open_with_slow(&query, slow));
    }

    fn play(&mut self, tab: &mut Tab) {
        while !tab.screen().is_empty() {
            tab.dismiss();
        }
        if matches!(tab.on_board().phase, Phase::Over { .. }) {
            tab.wait(500);
        }
        tab.run(Command::Play);
        tab.wait(self.pick(&[COUNTDOWN_MS, COUNTDOWN_MS, COUNTDOWN_MS, 62_000]));
        for _ in 0..self.pick(&[1, 2, 3, 20]) {
            tab.press("Space KeyW");
        }
        let (seed, pieces) = game_of(tab.own_game().session());
        if pieces > 0 {
            let owed = self.owed.entry(seed).or_default();
            *owed = pieces.max(*owed);
        }
    }

    fn give_up(&mut self, tab: &mut Tab, command: Command) {
        if let (Some(game), "") = (tab.find_own_game(), tab.screen()) {
            let (engine, (seed, _)) = (game.engine(), game_of(game.session()));
            if engine.contest().is_none() && engine.now() <= 60 * SECOND && !engine.totals().is_over
            {
                self.owed.remove(&seed);
            }
        }
        tab.run(command);
    }

    fn use_history(&mut self, tab: &mut Tab) {
        tab.show("history");
        if tab.screen() != "history" {
            return;
        }
        let list = tab.history();
        let entries = list.lists.iter().flatten().flat_map(|list| &list.entries);
        let to_resume = entries.filter(|entry| entry.can_go_on());
        let mut messages = vec![Message::to::<History>(history::Message::Export)];
        messages.extend(to_resume.map(|&entry| {
            Message::to::<History>(history::Message::Game(entry.into(), GameAction::Resume))
        }));
        messages.extend(
            list.unfinished
                .iter()
                .map(|(key, _)| Message::Go(Move::Open(Place::new("resume", key.to_text())))),
        );
        tab.send(messages.swap_remove(self.random.below(messages.len())));
        self.backup = tab.handed_out.pop().or(self.backup.take());
    }

    /// Where `localStorage` is of no help, the database gets its time. If that has failed too, the
    /// page has warned that its games may last no longer than it does.
    fn leaving(&mut self, mut tab: Tab, is_crash: bool) -> Tab {
        if is_crash || self.browser.profile().is_local_full {
            for service in SERVICES {
                tab.let_through(service);
            }
            if tab.has_met_database_failure
                && tab.notices().iter().any(|it| it == "storage.unavailable")
            {
                self.owed.retain(|seed, _| !tab.seeds_seen.contains(seed));
            }
        }
        tab
    }

    /// By its seed, the pieces of each game in an export, once every tab is closed and storage works.
    fn kept(mut self) -> BTreeMap<u32, u32> {
        self.browser.profile().database_error = None;
        self.browser.profile().is_local_full = false;
        while let Some(tab) = self.tabs.pop() {
            self.leaving(tab, false).close();
        }
        let mut tab = self.browser.open("mode=wide");
        let mut backup = Backup::open(tab.export()).unwrap();
        while !backup.work().unwrap() {}
        let mut kept = BTreeMap::new();
        for (_, place) in &backup.games {
            let replay = Replay::from_text(backup.replay(place)).unwrap();
            let (seed, pieces) = game_of(&Session::resume(&replay).unwrap());
            let most = kept.entry(seed).or_default();
            *most = pieces.max(*most);
        }
        assert_eq!((backup.skipped(), tab.notices()), (0, vec![]));
        kept
    }
}

#[test]
fn no_order_of_events_loses_a_game() {
    let mut games = 0;
    for seed in 0..300 {
        let (browser, random) = (Browser::default(), Random::new(seed, Stream::Lanes));
        let (tabs, owed, log) = Default::default();
        let mut world = World { browser, tabs, random, owed, backup: None, log };
        for _ in 0..60 {
            world.act();
        }
        let (owed, log) = (world.owed.clone(), world.log.join("\n"));
        let kept = world.kept();
        for (game, pieces) in &owed {
            assert!(
                kept.get(game) >= Some(pieces),
                "seed {seed}: {game} has {:?} of {pieces}\n{log}",
                kept.get(game)
            );
        }
        games += owed.len();
    }
    assert!(games > 1500, "{games}");
}
