//! A review as JSON. `docs/cli.md` has its fields.

use serde_json::{Value, json};

use super::file::Reviewed;
use super::report::{Habit, Judged, Reason, RoundReport};
use crate::time::MS;

pub(crate) fn of(reviewed: &Reviewed) -> Value {
    let Reviewed { review, players, notes } = reviewed;
    let rounds = review.outline.rounds.iter().zip(&review.reports).map(|(round, reports)| {
        let chance = reports.first().and_then(Option::as_ref).into_iter().flat_map(|it| &it.chance);
        json!({
            "winner": round.winners.first().map(|&seat| seat as u8),
            "chance": Vec::from_iter(chance.map(|&it| rounded(it.into(), 3))),
            "players": Vec::from_iter(reports.iter().map(|it| of_report(it.as_ref()))),
        })
    });
    let players = players.iter().enumerate().map(|(index, (name, output))| {
        let tally = reviewed.tally(index);
        json!({
            "name": name,
            "habits": Vec::from_iter(tally.named_habits().into_iter().map(Habit::name)),
            "accuracy": tally.accuracy(),
            "pps": rounded(output.pps(), 2),
            "apm": rounded(output.apm(), 2),
            "vs": rounded(output.vs(), 2),
        })
    });
    json!({"rounds": Vec::from_iter(rounds), "players": Vec::from_iter(players), "notes": notes})
}

fn of_report(report: Option<&RoundReport>) -> Value {
    json!({
        "accuracy": report.and_then(|it| it.tally.accuracy()),
        "turningPoint": report.and_then(|it| Some(it.moves[it.turning_point?].piece)),
        "moves": Vec::from_iter(report.into_iter().flat_map(|it| &it.moves).map(of_move)),
    })
}

fn of_move(judged: &Judged) -> Value {
    let fault = judged.fault.as_ref();
    json!({
        "timeMs": (judged.began + judged.took) / MS,
        "tookMs": judged.took / MS,
        "verdict": fault.map_or("sound", |it| it.severity.name()),
        "reason": fault.map(|it| name_of(it.mistake.reason)),
        "misdrop": fault.is_some_and(|it| it.mistake.is_misdrop),
    })
}

/// Such as `misses-t-spin-double`.
pub(crate) fn name_of(reason: Reason) -> String {
    let parts = |it: char| it.is_uppercase().then_some('-').into_iter().chain(it.to_lowercase());
    reason.name().chars().flat_map(parts).collect()
}

fn rounded(number: f64, places: i32) -> f64 {
    (number * 10_f64.powi(places)).round() / 10_f64.powi(places)
}
