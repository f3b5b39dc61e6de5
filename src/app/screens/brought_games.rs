//! Several files that are brought at once. The player says once which of their players they are.

use std::collections::VecDeque;

use super::bring::Bring;
use super::brought_game::BroughtGame;
use super::import;
use super::opening::Opening;
use crate::app::context::Context;
use crate::app::problem::Problem;
use crate::app::storage::{Operation, Store, progress, rivals};
use crate::foreign::{Foreign, ForeignGame, Refusal, View};
use crate::reader::{Found, Kind};
use crate::worker::messages::{Reply, Request};

/// Those who are in the most files.
const MOST_NAMES: usize = 12;

/// With its name.
pub(crate) type DroppedFile = (String, Result<String, Problem>);

#[derive(Default)]
pub(crate) struct BroughtGames {
    games: Vec<BroughtGame>,
    /// With the number of games that each is in, the most first.
    pub(crate) players: Vec<(String, usize)>,
    /// Among those.
    pub(crate) own: Option<usize>,
    /// Each with its name.
    pub(crate) left_out: Vec<(String, LeftOut)>,
    /// The files that are cut off, or have a round that is inexact.
    pub(crate) flawed: Vec<String>,
    /// The puzzle rating, if these games have set it.
    pub(crate) first_rating: Option<u32>,
}

pub(crate) enum LeftOut {
    Refused(Refusal),
    Failed(Problem),
}

struct Reading {
    count: usize,
    waiting: VecDeque<DroppedFile>,
    /// Each with the name of its file.
    games: Vec<(String, ForeignGame)>,
    left_out: Vec<(String, LeftOut)>,
}

pub(crate) fn read(files: Vec<DroppedFile>) -> Opening {
    let reading = Reading {
        count: files.len(),
        waiting: files.into(),
        games: Vec::new(),
        left_out: Vec::new(),
    };
    Opening::new(|dialog, cx| reading.go_on(dialog, cx))
}

impl Reading {
    fn go_on(mut self, dialog: &mut Opening, cx: &mut Context) {
        dialog.percent = Some((100 - 100 * self.waiting.len() / self.count.max(1)) as u8);
        while let Some((name, text)) = self.waiting.pop_front() {
            let problem = match text.map(|text| import::find(text, "")) {
                Ok(Some(Found { kind: Kind::TetrioGame, text })) => {
                    let then = move |dialog: &mut Opening, reply, cx: &mut Context| {
                        self.take(name, reply);
                        self.go_on(dialog, cx);
                    };
                    return dialog.worker.ask(&Request::Read(text), cx, then);
                }
                Ok(_) => Problem("bring.notAGame"),
                Err(problem) => problem,
            };
            self.left_out.push((name, LeftOut::Failed(problem)));
        }
        let read = vec![Operation::ReadKeys(Store::Games, String::new())];
        cx.transact(read, move |_: &mut Opening, answer, cx| {
            let [keys] = Problem::reads(answer).unwrap_or_default();
            let (mut games, mut flawed) = (Vec::new(), Vec::new());
            for (name, game) in &self.games {
                if self.games.iter().any(|(_, other)| is_part_of(game, other)) {
                    self.left_out.push((name.clone(), LeftOut::Failed(Problem("bring.twice"))));
                    continue;
                }
                if game.is_cut_off || !game.inexact_rounds.is_empty() {
                    flawed.push(name.clone());
                }
                games.push(BroughtGame::new(game.clone(), &keys, cx));
            }
            let brought = BroughtGames { flawed, ..BroughtGames::new(games, self.left_out, cx) };
            cx.show(Bring::Games(brought));
        });
    }

    fn take(&mut self, name: String, reply: Reply) {
        let why = match reply {
            Reply::Read(Ok(Foreign::Game(game))) if self.games.iter().any(|it| it.1 == game) => {
                LeftOut::Failed(Problem("bring.twice"))
            }
            Reply::Read(Ok(Foreign::Game(game))) => return self.games.push((name, game)),
            Reply::Read(Ok(Foreign::Stated(game))) => {
                LeftOut::Refused(Refusal::Unsupported(game.obstacle))
            }
            Reply::Read(Ok(Foreign::Settings(_))) => LeftOut::Failed(Problem("bring.notAGame")),
            Reply::Read(Err(refusal)) => LeftOut::Refused(refusal),
            _ => LeftOut::Failed(Problem("bot.failed")),
        };
        self.left_out.push((name, why));
    }
}

fn is_part_of(part: &ForeignGame, whole: &ForeignGame) -> bool {
    let has_player = |view: &View| whole.views.iter().any(|it| it.name == view.name);
    let is_that_match = part.date.is_some() && part.date == whole.date;
    part.is_cut_off && !whole.is_cut_off && is_that_match && part.views.iter().all(has_player)
}

impl BroughtGames {
    fn new(games: Vec<BroughtGame>, left_out: Vec<(String, LeftOut)>, cx: &mut Context) -> Self {
        let mut names =
            Vec::from_iter(games.iter().flat_map(|game| &game.file.views).map(|view| &view.name));
        names.sort_unstable();
        let mut players =
            Vec::from_iter(names.chunk_by(|a, b| a == b).map(|same| (same[0].clone(), same.len())));
        let known = rivals::own_name(&mut cx.values);
        players
            .sort_by_key(|(name, count)| std::cmp::Reverse((Some(name) == known.as_ref(), *count)));
        players.truncate(MOST_NAMES);
        let mut brought = Self { games, players, left_out, ..Self::default() };
        if brought.players.first().is_some_and(|(name, _)| Some(name) == known.as_ref()) {
            brought.choose(0, cx);
        }
        brought
    }

    pub(crate) fn count(&self) -> usize {
        self.games.len()
    }

    /// How many are in the history as the player's.
    pub(crate) fn kept(&self) -> usize {
        self.games.iter().filter(|game| game.own_view().is_some()).count()
    }

    /// Puts that player's games into the history, and takes out those of whoever was chosen before.
    pub(super) fn choose(&mut self, player: usize, cx: &mut Context) {
        let Some((name, _)) = self.players.get(player) else { return };
        let before = self.own.replace(player).map(|index| &self.players[index].0);
        rivals::set_own_name(Some(name), &mut cx.values);
        for game in &mut self.games {
            let own = game.player_named(name);
            if own.is_some() || game.own_view().is_some_and(|view| Some(&view.name) == before) {
                let outcome = game.keep_as(own, cx);
                self.left_out.extend(outcome.err().map(|it| (name.clone(), LeftOut::Failed(it))));
            }
        }
        let own = Vec::from_iter(self.games.iter().filter_map(BroughtGame::own_view));
        let has_matches = own.iter().any(|view| view.wins.is_some());
        let output = own
            .iter()
            .filter(|view| view.wins.is_some() == has_matches)
            .map(|view| view.output)
            .sum();
        self.first_rating = progress::rate_by_games(output, self.first_rating, &mut cx.values);
    }
}
