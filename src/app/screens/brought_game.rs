//! A game from another game's file. It is in the history once, as the game of whichever of its
//! players the player is.

use crate::app::activity::Recording;
use crate::app::context::Context;
use crate::app::problem::Problem;
use crate::app::storage::copies::StoredGame;
use crate::app::storage::{Value, rivals, waiting};
use crate::blocks::{PlayKind, Seat};
use crate::foreign::{ForeignGame, View};
use crate::formats::crc::crc32;
use crate::formats::history::{Entry, GameId};
use crate::formats::replay::Replay;
use crate::session::Session;

pub(crate) struct BroughtGame {
    pub(crate) file: ForeignGame,
    /// Each with the index of its player. A release kept one for each who was watched.
    entries: Vec<(usize, Entry)>,
    /// Until the player has said who they are, it is the first one that they open.
    has_said: bool,
}

/// It follows from the file, so that a game that is brought again is found.
fn salt_of(view: &View) -> u32 {
    crc32(view.replay.as_bytes()) % GameId::SALTS
}

impl BroughtGame {
    /// `keys` are those of the history.
    pub(super) fn new(file: ForeignGame, keys: &[Value], cx: &mut Context) -> Self {
        let salts = Vec::from_iter(file.views.iter().map(salt_of));
        let replays = file.views.iter().filter_map(|view| Replay::from_text(&view.replay).ok());
        let times = Vec::from_iter(replays.map(|replay| replay.result.time));
        let mut entries = Vec::new();
        for entry in waiting::and_filed(keys, &mut cx.values) {
            let is_alike =
                entry.ranking.mode.kind() == PlayKind::Imported && times.contains(&entry.time);
            let player = salts.iter().position(|&salt| is_alike && salt == entry.id.salt);
            entries.extend(player.map(|player| (player, entry)));
        }
        let game = Self { has_said: !entries.is_empty(), file, entries };
        game.name_rivals(cx);
        game
    }

    fn name_rivals(&self, cx: &mut Context) {
        for &(player, entry) in &self.entries {
            if let [first, second] = &self.file.views[..] {
                let rival = if player == 0 { second } else { first };
                rivals::keep(entry.id, &rival.name, &mut cx.values);
            }
        }
    }

    pub(crate) fn is_own(&self, player: usize) -> bool {
        self.id_of(player).is_some()
    }

    /// Makes it that player's game, or nobody's if it was just theirs.
    pub(super) fn toggle(&mut self, player: usize, cx: &mut Context) -> Result<(), Problem> {
        let is_only_own = self.is_own(player) && self.entries.iter().all(|it| it.0 == player);
        let new = if is_only_own { None } else { Some(self.entry_of(player, cx)?) };
        for (_, entry) in self.entries.drain(..) {
            let operations = StoredGame::from(entry).remove(&mut cx.values);
            cx.transact_regardless(operations, |_, _| {});
            rivals::forget(entry.id, &mut cx.values);
        }
        if let Some(entry) = new {
            cx.keep_game(entry, &self.view(player)?.replay);
            self.entries.push((player, entry));
            self.name_rivals(cx);
        }
        self.has_said = true;
        Ok(())
    }

    pub(super) fn open(&mut self, player: usize, cx: &mut Context) -> Result<Recording, Problem> {
        if !self.has_said {
            self.toggle(player, cx)?;
        }
        let (replay, id) = (Replay::from_text(&self.view(player)?.replay)?, self.id_of(player));
        Ok(Recording { replay, seat: Seat::First, id, is_own: id.is_some() })
    }

    fn id_of(&self, player: usize) -> Option<GameId> {
        self.entries.iter().find(|it| it.0 == player).map(|(_, entry)| entry.id)
    }

    fn view(&self, player: usize) -> Result<&View, Problem> {
        self.file.views.get(player).ok_or(Problem("problem.unknown"))
    }

    fn entry_of(&self, player: usize, cx: &Context) -> Result<Entry, Problem> {
        let view = self.view(player)?;
        let session = Session::resume(&Replay::from_text(&view.replay)?)?;
        let date = self.file.date.unwrap_or(u64::MAX).min(cx.now.date as u64);
        let id = GameId { date, salt: salt_of(view) };
        Ok(Entry::of(id, session.spec(), session.engine(), Seat::First, true))
    }
}
