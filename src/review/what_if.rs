//! Questions about one position, apart from its game.

use super::SCRUTINY;
use super::finding;
use super::judge::Judge;
use super::line::Line;
use super::report::{Alternative, Mistake};
use super::turns::Turn;
use crate::bot::{Search, appraise};
use crate::formats::situation::Situation;
use crate::moves::{self, Placement};

const MOST_ALTERNATIVES: usize = 3;

/// The bot's best moves, the best first. None if the situation makes no sense.
pub(crate) fn best_moves(situation: &Situation) -> Vec<(Placement, Alternative)> {
    let Some((game, view)) = Turn::set_up(situation) else { return Vec::new() };
    let (aim, mut search) = (situation.aim, Search::new(view.clone(), situation.aim));
    search.think(SCRUTINY.choice);
    let ranked = search.ranked().into_iter().map(|ranked| ranked.placement);
    let valued = |it| Some((it, appraise(&view, aim, it, SCRUTINY.appraisal)?));
    let reachable = ranked.filter(|&it| moves::keys(&game, it).is_some());
    let mut best: Vec<_> = reachable.filter_map(valued).take(MOST_ALTERNATIVES).collect();
    best.sort_by(|a, b| b.1.total_cmp(&a.1));
    let with_line = |&(first, value): &(Placement, f32)| {
        let line = Line::new(&Turn::of(situation, first)?, aim, first, SCRUTINY.appraisal / 2)?;
        let loss = ((best[0].1 - value) * 10.0).round() as u32;
        Some((first, Alternative { line: finding::to_payoff(&line), loss }))
    };
    best.iter().filter_map(with_line).collect()
}

/// As a review would judge the move. `None` if it is sound.
pub(crate) fn grade(situation: &Situation, played: Placement) -> Option<Mistake> {
    let turn = &Turn::of(situation, played)?;
    let judge = Judge { aim: situation.aim, turn, rest: None, budget: SCRUTINY };
    finding::find(&judge, 0).map(|(mistake, _)| mistake)
}
