//! Rules in words, whether or not they have a name. This is in the lazy part, as its strings are.

use super::strings::{counted, lookup, text, text_with};
use super::{locale, names};
use crate::blocks::Rules;
use crate::formats::history::Ranking;

/// More would not fit in a list's line.
const MOST_CHANGES: usize = 3;

/// Their name, or else such as "Standard (Width: 6 · Hold: Off)".
pub(crate) fn describe(rules: &Rules, own_name: &str) -> String {
    names::rules(rules, own_name).unwrap_or_else(|| {
        let written = rules.to_text();
        let (preset, changes) = written.split_once('_').unwrap_or((&written, ""));
        let changes: Vec<_> = changes.split('_').filter_map(|it| it.split_once('-')).collect();
        let left_out = changes.len().saturating_sub(MOST_CHANGES);
        let mut parts = Vec::from_iter(changes.into_iter().take(MOST_CHANGES).map(change));
        parts.extend((left_out > 0).then(|| counted("rules.more", left_out as u32)));
        format!("{} ({})", text(&format!("preset.{preset}")), parts.join(" · "))
    })
}

/// Such as "Sprint · 40 lines · League".
pub(crate) fn ranking(ranking: Ranking, rules_name: &str) -> String {
    let name = names::mode(ranking.mode);
    variant(ranking, rules_name).map_or(name.clone(), |variant| format!("{name} · {variant}"))
}

/// The same without its mode.
pub(crate) fn variant(ranking: Ranking, rules_name: &str) -> Option<String> {
    names::variant(ranking, ranking.rules.map(|rules| describe(&rules, rules_name)))
}

fn change((setting, value): (&str, &str)) -> String {
    // Some of the form's labels make sense only under the field before.
    let label = lookup(&format!("rule.{setting}.alone"));
    let label = label.unwrap_or_else(|| text(&format!("rule.{setting}")));
    let value = lookup(&format!("rule.{setting}.{value}"))
        .or_else(|| lookup(&format!("rules.{value}")))
        .unwrap_or_else(|| value.replace('.', &locale::decimal_mark().to_string()));
    text_with("rules.change", &[("setting", &label), ("value", &value)])
}
