//! The screen that shows every mode with its best, and the games that are unfinished.

use super::arrows;
use crate::app::activity::ChosenGame;
use crate::app::context::{Among, Context, Event, Opened, Screen};
use crate::app::place::Place;
use crate::app::problem::Problem;
use crate::app::storage::{SaveKey, records, saves};
use crate::engine::{GameMode, Totals};
use crate::formats::history::Ranking;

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

impl Screen for Home {
    type Message = ();

    fn open(_: &Place, _: Option<&dyn Screen>, cx: &mut Context) -> Opened {
        let best = |mode| {
            let chosen = ChosenGame::remembered(mode, &mut cx.values);
            let ranking = chosen.ranking();
            let result = records::best(ranking, &mut cx.values);
            Best { ranking, rules_name: chosen.rules_name, result }
        };
        Some(Box::new(Self { bests: GameMode::all().map(best).collect(), unfinished: None }))
    }

    fn enter(&mut self, cx: &mut Context) {
        cx.list_saves(Among::Saves, |_: &mut Self, cx| {
            cx.transact(saves::read_all(), |home: &mut Self, answer, cx| {
                // Without the database, there may still be copies in `localStorage`.
                let [names, records] = Problem::reads(answer).unwrap_or_default();
                home.unfinished = Some(saves::unfinished(&names, &records, &mut cx.values));
            });
        });
    }

    fn hear(&mut self, event: &Event, cx: &mut Context) {
        arrows::move_focus(event, cx);
    }
}
