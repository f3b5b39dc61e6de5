//! The page that leads with what to do next, and then has every mode with its best.

use std::any::Any;

use super::room::Room;
use crate::app::activity::ChosenGame;
use crate::app::context::{Among, Context, Opened, Screen};
use crate::app::game::OwnGame;
use crate::app::gentle::{Experience, GentleWay, Step};
use crate::app::place::Place;
use crate::app::problem::Problem;
use crate::app::storage::progress::{self, Fact};
use crate::app::storage::{SaveKey, mistakes, records, saves, usual};
use crate::engine::{GameMode, Totals};
use crate::formats::history::Ranking;
use crate::learn::LESSONS;

const MOST_SUGGESTIONS: usize = 3;
const MOST_USUAL: usize = 4;
/// A game that was begun longer ago has been left for good, and no longer leads.
const FRESH_DAYS: u32 = 7;
/// Nor does one of an earlier day that was only looked into.
const FEWEST_PIECES: u32 = 5;

pub(crate) struct Home {
    /// The most pressing first. There is always one.
    pub(crate) suggestions: Vec<Suggestion>,
    pub(crate) way: GentleWay,
    pub(crate) usual: Vec<GameMode>,
    /// For each mode.
    pub(crate) bests: Vec<Best>,
    /// The latest first. `None` until they have been read.
    pub(crate) unfinished: Option<Vec<(SaveKey, Totals)>>,
    /// That of the game on the board.
    own_save: Option<SaveKey>,
    /// The way back, if a room has the board.
    room: Option<Suggestion>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Suggestion {
    Room {
        is_playing: bool,
    },
    Resume(SaveKey),
    Gentle(Step),
    /// So many are due.
    Mistakes(usize),
    /// By its index in the course.
    Lesson(usize),
    DailyPuzzle,
    DailySprint,
    Puzzle,
}

/// A mode's ranking as it is set up, and the best result in that.
pub(crate) struct Best {
    pub(crate) ranking: Ranking,
    pub(crate) rules_name: String,
    pub(crate) result: Option<u64>,
}

impl Home {
    fn suggest(&mut self, cx: &mut Context) {
        let (today, values) = (progress::day_of(cx.now.date), &mut cx.values);
        let is_worth_resuming = |(key, totals): &&(SaveKey, Totals)| {
            let days = today.saturating_sub(progress::day_of(key.id.date as f64));
            days <= FRESH_DAYS && totals.pieces >= if days == 0 { 1 } else { FEWEST_PIECES }
        };
        let saved = self.unfinished.iter().flatten().find(is_worth_resuming).map(|&(key, _)| key);
        let step = self.way.offer();
        let is_on_way = self.way.experience == Experience::OnTheWay;
        // The step resumes its own game.
        let own_mode = if is_on_way { step.and_then(Step::mode_name) } else { None };
        let resume = self.own_save.or(saved).filter(|key| Some(key.mode.name()) != own_mode);
        let (resume, gentle) = (resume.map(Suggestion::Resume), step.map(Suggestion::Gentle));
        // A game that was left for the gentle way does not stand before it.
        let is_left = is_on_way && self.own_save.is_none();
        let due = mistakes::due(today, values).len();
        let is_learning =
            gentle.is_none() && LESSONS.iter().any(|it| Fact::Lesson(it).read(values).is_some());
        let all = [
            self.room,
            if is_left { gentle } else { resume },
            if is_left { resume } else { gentle },
            (due > 0).then_some(Suggestion::Mistakes(due)),
            if is_learning { progress::next_lesson(values).map(Suggestion::Lesson) } else { None },
            Fact::DailyPuzzle(today).read(values).is_none().then_some(Suggestion::DailyPuzzle),
            Fact::DailySprint(today).read(values).is_none().then_some(Suggestion::DailySprint),
            Some(Suggestion::Puzzle),
        ];
        self.suggestions = all.into_iter().flatten().take(MOST_SUGGESTIONS).collect();
    }
}

impl Screen for Home {
    type Message = ();

    fn open(_: &Place, board: Option<&dyn Screen>, cx: &mut Context) -> Opened {
        let values = &mut cx.values;
        let best = |mode| {
            let chosen = ChosenGame::remembered(mode, values);
            let ranking = chosen.ranking();
            Best { ranking, rules_name: chosen.rules_name, result: records::best(ranking, values) }
        };
        let game = board.and_then(|it| (it as &dyn Any).downcast_ref::<OwnGame>());
        let room = board.and_then(|it| (it as &dyn Any).downcast_ref::<Room>());
        let bests = GameMode::all().map(best).collect();
        let way = GentleWay::read(values);
        // A newcomer has only tried them.
        let usual = if way.offer().is_some() { Vec::new() } else { usual::modes(values) };
        Some(Box::new(Self {
            suggestions: Vec::new(),
            bests,
            way,
            usual: usual.into_iter().take(MOST_USUAL).collect(),
            unfinished: None,
            room: room.map(|it| Suggestion::Room { is_playing: it.must_stay() }),
            own_save: game.filter(|it| it.engine().totals().pieces > 0).and_then(OwnGame::save_key),
        }))
    }

    fn enter(&mut self, cx: &mut Context) {
        self.suggest(cx);
        cx.list_saves(Among::Saves, |_: &mut Self, cx| {
            cx.transact(saves::read_all(), |home: &mut Self, answer, cx| {
                // Without the database, there may still be copies in `localStorage`.
                let [names, records] = Problem::reads(answer).unwrap_or_default();
                home.unfinished = Some(saves::unfinished(&names, &records, &mut cx.values));
                home.suggest(cx);
            });
        });
    }
}
