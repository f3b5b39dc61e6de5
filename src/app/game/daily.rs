//! The Sprint of the day. It is known by its pieces, however it was opened.

use super::OwnGame;
use crate::app::context::{Context, Notice};
use crate::app::storage::progress::{self, Fact};
use crate::formats::history::Ranking;
use crate::learn::daily_sprint;
use crate::time::MS;

/// An older one is taken for any other game with a chosen seed.
const DAYS_KNOWN: u32 = 366;

impl OwnGame {
    /// The day whose Sprint it is.
    pub(crate) fn day(&self, cx: &Context) -> Option<u32> {
        let (played, today) = (self.play.session.spec(), progress::day_of(cx.now.date));
        if !self.chosen.is_seed_chosen || !played.options.queue.is_empty() {
            return None;
        }
        (today.saturating_sub(DAYS_KNOWN)..=today).rfind(|&day| {
            daily_sprint(day).is_some_and(|daily| {
                daily.options.seed == played.options.seed
                    && Ranking::of(&daily) == Ranking::of(played)
            })
        })
    }

    /// `None` for any other game.
    pub(in crate::app) fn best_of_its_day(&self, cx: &mut Context) -> Option<u64> {
        let ms = Fact::DailySprint(self.day(cx)?).read(&mut cx.values)?;
        Some(u64::from(ms) * MS)
    }

    /// Says so once, if a new day has a new one.
    pub(super) fn warn_of_earlier_day(&mut self, cx: &mut Context) {
        if self.day(cx).is_some_and(|day| day < progress::day_of(cx.now.date))
            && !std::mem::replace(&mut self.current.has_warned_of_day, true)
        {
            cx.notices.show(Notice::EarlierDaily);
        }
    }

    /// For a game that has just ended. One from before midnight counts for the day that it is from.
    pub(super) fn keep_daily_time(&self, cx: &mut Context) {
        let (today, engine) = (progress::day_of(cx.now.date), self.engine());
        let Some((day, time)) = self.day(cx).zip(engine.result()) else { return };
        let counts = day + 1 >= today && !engine.was_assisted();
        if counts
            && Fact::DailySprint(day).improve((time / MS) as u32, &mut cx.values)
            && day == today
        {
            cx.notices.show(Notice::Text("daily.kept"));
        } else if day < today {
            cx.notices.show(Notice::EarlierDaily);
        }
    }
}
