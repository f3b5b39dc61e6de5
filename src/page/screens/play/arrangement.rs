//! Which figures a game shows.

use crate::app::preferences::{OPTIONAL_FIGURES, Presence, Settings};
use crate::blocks::rules::scoring::Scoring;
use crate::blocks::{Measure, PlayKind, Rules};
use crate::engine::GameSpec;

/// Their ids, the most important first.
pub(super) fn figures(spec: &GameSpec, settings: &Settings) -> Vec<&'static str> {
    let mut ids = usual_figures(spec);
    // After the first two, or a small window would have no room for them.
    let mut place = 2;
    for (id, presence) in OPTIONAL_FIGURES.into_iter().zip(settings.figures) {
        if presence == Presence::Never {
            ids.retain(|&shown| shown != id);
        } else if presence == Presence::Always
            && can_show(id, spec)
            && !ids[..ids.len().min(place)].contains(&id)
        {
            ids.retain(|&shown| shown != id);
            ids.insert(place.min(ids.len()), id);
            place += 1;
        }
    }
    // An imported game has no keys.
    ids.retain(|&id| spec.mode.kind() != PlayKind::Imported || !matches!(id, "kpp" | "faults"));
    // In a room there is no record, and the score stands by each name.
    ids.retain(|&id| {
        spec.mode.kind() != PlayKind::Room || !matches!(id, "best" | "gap" | "rounds")
    });
    ids
}

fn can_show(figure: &str, spec: &GameSpec) -> bool {
    spec.rules().is_some_and(|rules| match figure {
        "score" | "best" | "combo" => !spec.mode.is_duel(),
        "attack" | "apm" => !spec.mode.is_small(),
        "faults" | "level" => has_use_for(figure, &rules),
        _ => true,
    })
}

fn usual_figures(spec: &GameSpec) -> Vec<&'static str> {
    let Some(rules) = spec.rules() else { return vec!["score", "best", "speed"] };
    let usual = match (rules.goal.measure(), rules.scoring) {
        _ if spec.mode.is_small() => "score best lines time",
        _ if spec.mode.kind() == PlayKind::Practice => "lines score attack kpp faults",
        (Measure::BotLevel, _) => "rounds time attack apm pps kpp",
        (Measure::TimeTaken, _) => "time lines gap pps kpp faults best",
        (Measure::TimeSurvived, _) => "time lines pps kpp faults best",
        (Measure::RowsDug, _) => "lines level time pps kpp faults best",
        (Measure::Score, Scoring::Retro) => "score lines level pieces drought quads time best",
        (Measure::Score, Scoring::Master) => "level grade time pieces section score best",
        _ if rules.goal.time_limit().is_some() => {
            "score time combo lines attack pps kpp faults best"
        }
        _ => "score pieces combo lines level time attack pps kpp faults best",
    };
    usual.split(' ').filter(|id| has_use_for(id, &rules)).collect()
}

fn has_use_for(figure: &str, rules: &Rules) -> bool {
    match figure {
        "attack" => rules.has_incoming() || rules.attack.has_surge(),
        "combo" => rules.field.residue > 0,
        "faults" => rules.counts_faults(),
        "level" | "section" => rules.gravity.has_levels(),
        "pieces" => rules.goal.pieces().is_some(),
        _ => true,
    }
}

/// The key of the clock's name.
pub(super) fn clock_name(spec: &GameSpec) -> &'static str {
    match spec.rules() {
        Some(_) if spec.mode.is_small() => "figure.seconds",
        Some(rules) if rules.goal.time_limit().is_some() => "figure.timeLeft",
        _ => "figure.time",
    }
}
