//! The dialog that lists the lessons, puzzles and openers, and has the day's two games.

use super::coach::{self, BY_HEART};
use super::route::Route;
use crate::app::context::{Context, LazyEffect, Notice};
use crate::app::play::{ChosenGame, Play};
use crate::app::storage::mistakes;
use crate::app::storage::progress::{self, Fact};
use crate::blocks::Options;
use crate::engine::{GameMode, GameSpec};
use crate::formats::history::Ranking;
use crate::learn::dealing::Source;
use crate::learn::{LESSONS, OPENERS, daily_seed};
use crate::time::MS;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tab {
    Lessons,
    Puzzles,
    Openers,
    Daily,
}

#[derive(Debug)]
pub(crate) enum Message {
    Start(Source),
    StartDailyPuzzle,
    StartDailySprint,
    /// The line to share, which the view has put into words.
    Copy(String),
}

pub(crate) struct Learn {
    pub(crate) tab: Tab,
    pub(crate) lessons_done: [bool; LESSONS.len()],
    /// With the first bag of each.
    pub(crate) skills: [u32; OPENERS.len()],
    pub(crate) rating: u32,
    pub(crate) puzzles_seen: usize,
    pub(crate) mistakes_due: usize,
    pub(crate) daily: Daily,
    /// The key of a string.
    pub(crate) status: Option<&'static str>,
}

pub(crate) struct Daily {
    pub(crate) day: u32,
    pub(crate) puzzle_tries: Option<u32>,
    pub(crate) sprint_ms: Option<u32>,
    pub(crate) streak: u32,
}

impl Tab {
    pub(crate) const ALL: [Self; 4] = [Self::Lessons, Self::Puzzles, Self::Openers, Self::Daily];

    pub(crate) fn name(self) -> &'static str {
        ["lessons", "puzzles", "openers", "daily"][self as usize]
    }
}

impl Learn {
    pub(super) fn open(tab: Tab, cx: &mut Context) -> Self {
        let (day, values) = (progress::day_of(cx.now.date), &mut cx.values);
        let skill = |name| Fact::Opener(name, 0).read(values).unwrap_or(0).min(BY_HEART);
        Self {
            tab,
            skills: OPENERS.map(skill),
            lessons_done: LESSONS.map(|name| Fact::Lesson(name).read(values).is_some()),
            rating: progress::rating(values),
            puzzles_seen: progress::puzzles_seen(values).len(),
            mistakes_due: mistakes::due(day, values).len(),
            daily: Daily {
                day,
                puzzle_tries: Fact::DailyPuzzle(day).read(values),
                sprint_ms: Fact::DailySprint(day).read(values),
                streak: progress::streak(day, values),
            },
            status: None,
        }
    }

    /// The first that is not done, if any is not.
    pub(crate) fn next_lesson(&self) -> Option<usize> {
        self.lessons_done.iter().position(|&is_done| !is_done)
    }

    pub(super) fn update(&self, message: Message, cx: &mut Context) -> Option<Route> {
        let today = progress::day_of(cx.now.date);
        match message {
            Message::Start(Source::Puzzle(theme)) => {
                Some(coach::order(coach::next_puzzle(theme, cx), cx))
            }
            Message::Start(source) => Some(coach::order(source, cx)),
            Message::StartDailyPuzzle => Some(coach::order(Source::Daily(today), cx)),
            Message::StartDailySprint => {
                Some(Route::Offer(ChosenGame::new(daily_sprint(today)?, true)))
            }
            Message::Copy(line) => {
                cx.emit_lazy(LazyEffect::Copy(line));
                None
            }
        }
    }
}

/// For a newcomer.
pub(super) fn go_on_with_course(cx: &mut Context) -> Route {
    let lesson = Learn::open(Tab::Lessons, cx).next_lesson().unwrap_or(0) as u8;
    coach::order(Source::Lesson { lesson, step: 0 }, cx)
}

fn daily_sprint(day: u32) -> Option<GameSpec> {
    let options = Options { seed: daily_seed(day), ..Options::default() };
    Some(GameSpec { mode: GameMode::named("sprint")?, options })
}

/// Keeps the time of a game that has just ended if it was the day's Sprint, however it was opened.
/// One that ends just after midnight counts for the day that it is from.
pub(super) fn note_daily_sprint(play: &Play, cx: &mut Context) {
    let (played, engine) = (play.session().spec(), play.session().engine());
    let is_that_of = |&day: &u32| {
        daily_sprint(day).is_some_and(|daily| {
            daily.options.seed == played.options.seed && Ranking::of(&daily) == Ranking::of(played)
        })
    };
    let (today, is_fair) =
        (progress::day_of(cx.now.date), played.options.queue.is_empty() && !engine.was_assisted());
    let day = [today, today.saturating_sub(1)].into_iter().find(is_that_of);
    if let Some((day, time)) = day.zip(engine.result()).filter(|_| is_fair)
        && Fact::DailySprint(day).improve((time / MS) as u32, &mut cx.values)
    {
        cx.notices.show(Notice::Text("daily.kept"));
    }
}
