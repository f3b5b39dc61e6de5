//! The screen that shows every mode with its best, and the games that are unfinished.

use super::route::Route;
use crate::app::context::{Context, Focus, KeyPress, LazyEffect};
use crate::app::play::{ChosenGame, Play};
use crate::app::storage::database::{Answer, HistoryPurpose, Purpose};
use crate::app::storage::{SaveKey, records, saves};
use crate::engine::{GameMode, Totals};
use crate::formats::history::Ranking;

#[derive(Debug)]
pub(crate) enum Message {
    Resume(SaveKey),
}

pub(crate) struct Home {
    /// For each mode.
    pub(crate) bests: Vec<Best>,
    /// The latest first. `None` until they have been read.
    pub(crate) unfinished: Option<Vec<(SaveKey, Totals)>>,
}

/// A mode's ranking as it is set up, and the best result in that.
pub(crate) struct Best {
    pub(crate) ranking: Ranking,
    pub(crate) rules_name: String,
    pub(crate) result: Option<u64>,
}

impl Home {
    pub(super) fn open(cx: &mut Context) -> Self {
        cx.transact(Purpose::History(HistoryPurpose::Unfinished), saves::read_all());
        let best = |mode| {
            let chosen = ChosenGame::remembered(mode, &mut cx.values);
            let ranking = chosen.ranking();
            Best {
                ranking,
                result: records::best(ranking, &mut cx.values),
                rules_name: chosen.rules_name,
            }
        };
        Self { bests: GameMode::all().map(best).collect(), unfinished: None }
    }

    /// Without the database, there may still be copies in `localStorage`.
    pub(super) fn hear_storage(&mut self, answer: Answer, cx: &mut Context) {
        let [names, records] = answer.ok().and_then(|it| it.try_into().ok()).unwrap_or_default();
        let saves = saves::all(&names, &records, &mut cx.values).into_iter().rev();
        self.unfinished = Some(saves.map(|(key, replay)| (key, replay.result)).collect());
    }
}

pub(super) fn update(Message::Resume(key): Message, play: &Play) -> Route {
    if play.save_key() == Some(key) { Route::Game } else { Route::ResumeSave(key) }
}

pub(super) fn key_down(key: &KeyPress, cx: &mut Context) {
    let step = match key.code.as_str() {
        _ if key.is_shortcut() || key.focus == Focus::Field && key.code != "ArrowUp" => return,
        "ArrowLeft" => LazyEffect::AdjustFocused(-1),
        "ArrowRight" => LazyEffect::AdjustFocused(1),
        "ArrowUp" => LazyEffect::MoveFocus(-1),
        "ArrowDown" => LazyEffect::MoveFocus(1),
        _ => return,
    };
    cx.claim_event();
    cx.emit_lazy(step);
}
