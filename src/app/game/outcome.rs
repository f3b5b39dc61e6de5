//! How a game that is over compares with the record, which it may have set.

use crate::app::activity::ChosenGame;
use crate::app::context::Context;
use crate::app::medals::Ladder;
use crate::app::storage::records;
use crate::blocks::PlayKind;
use crate::engine::Engine;
use crate::formats::pace::Pace;

pub(crate) struct Outcome {
    pub(crate) pace: Pace,
    pub(crate) old_best: Option<u64>,
    pub(crate) old_pace: Pace,
    pub(crate) is_new_best: bool,
    /// A first result is a best too, but no feat unless it earns a medal.
    pub(crate) is_worth_celebrating: bool,
    /// The key of a string.
    pub(crate) why_unranked: Option<&'static str>,
}

impl Outcome {
    /// Also keeps the result, if it is a new best.
    pub(super) fn record(
        engine: &Engine,
        so_far: &Pace,
        chosen: &ChosenGame,
        cx: &mut Context,
    ) -> Self {
        let (ranking, values) = (chosen.ranking(), &mut cx.values);
        let old_best = records::best(ranking, values);
        let old_pace = records::best_pace(ranking, values);
        let mut pace = Pace::default();
        if let Engine::Blocks(board) = engine
            && chosen.mode().is_timed()
        {
            pace = so_far.clone();
            pace.note(board.now(), board.progress());
        }
        let why_unranked = why_unranked(engine, chosen);
        let ranked = if why_unranked.is_none() { engine.result() } else { None };
        let is_new_best =
            ranked.is_some_and(|result| records::submit(ranking, result, &pace, values));
        if is_new_best {
            cx.lazily(|cx| chosen.keep_rules(&mut cx.values));
        }
        let has_medal = || Ladder::of(ranking).is_some_and(|ladder| ladder.earned(ranked) > 0);
        let is_worth_celebrating =
            is_new_best && (old_best.is_some() || cx.gate.pass(has_medal) == Some(true));
        Self { pace, old_best, old_pace, is_new_best, is_worth_celebrating, why_unranked }
    }
}

pub(super) fn why_unranked(engine: &Engine, chosen: &ChosenGame) -> Option<&'static str> {
    match engine {
        _ if chosen.mode().kind() == PlayKind::Practice => Some("record.practice"),
        _ if chosen.mode().is_duo() => None,
        _ if chosen.has_chosen_pieces() => Some("record.chosen"),
        _ if !engine.was_assisted() => None,
        Engine::Tiles(_) => Some("record.slowed"),
        _ => Some("record.trained"),
    }
}
