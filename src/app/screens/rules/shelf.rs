//! The rules that the form can start from, and the keeping and deleting of the player's own.

use super::RulesForm;
use crate::app::activity::{can_be_played, replace_remembered_rules};
use crate::app::context::{Command, Context, Event, Move};
use crate::app::storage::{kept_rules, records};
use crate::blocks::NamedRules;
use crate::blocks::rules::presets::{PRESETS, STANDARD};

/// A backup may hold any number of records.
const MOST_UNNAMED: usize = 200;

/// The presets, the kept rules, and any others that have a record.
pub(in crate::app::screens) fn starts(cx: &mut Context) -> Vec<NamedRules> {
    let presets = PRESETS.iter().map(|preset| NamedRules::new(*preset.rules, ""));
    let mut starts: Vec<_> = presets.chain(kept_rules::all(&mut cx.values)).collect();
    let mut rankings = records::rankings(&mut cx.values);
    rankings.sort_by_cached_key(|it| it.to_text());
    for rules in rankings.into_iter().filter_map(|it| it.rules).take(MOST_UNNAMED) {
        if starts.iter().all(|start| start.rules != rules) {
            starts.push(NamedRules::new(rules, ""));
        }
    }
    starts
}

/// Kept rules that can be brought back.
pub(super) struct Lost {
    pub(super) rules: NamedRules,
    /// `None` if they were deleted.
    pub(super) replaced_by: Option<NamedRules>,
}

impl RulesForm {
    /// Gives the others that had their name. Whatever was set up with those now has these.
    pub(super) fn keep(&mut self, named: &NamedRules, cx: &mut Context) -> Option<NamedRules> {
        let has_name = |it: &NamedRules| it.name == named.name && it != named;
        let old = kept_rules::all(&mut cx.values).into_iter().find(has_name);
        kept_rules::keep(named, &mut cx.values);
        self.starts = starts(cx);
        if let Some(old) = &old {
            replace_remembered_rules(old, named, &mut cx.values);
        }
        if self.is_for_board
            && self.chosen.rules_name == named.name
            && self.chosen.rules_text() != Some(named.to_text())
            && can_be_played(self.chosen.mode(), named.rules)
        {
            self.chosen.set_rules(named.clone());
            cx.go(Move::Tell(Event::Command(Command::SetRules(named.to_text()))));
        }
        old
    }

    /// Any other rules that have been kept under their name since then stay, as do edits in the form.
    pub(super) fn undo(&mut self, cx: &mut Context) {
        let Some(Lost { rules, replaced_by }) = self.lost.pop() else { return };
        let mut others = kept_rules::all(&mut cx.values);
        others.retain(|it| Some(it) != replaced_by.as_ref());
        let back = kept_rules::beside(&rules, &others);
        // What was done to them before is then undone under the name that they have now.
        let earlier = self
            .lost
            .iter_mut()
            .flat_map(|it| [&mut it.rules].into_iter().chain(&mut it.replaced_by));
        for named in earlier.filter(|it| it.name == rules.name) {
            named.name.clone_from(&back.name);
        }
        let is_safe = |own: NamedRules| own.rules == back.rules || self.present_start().is_some();
        let has_edits = !self.named().is_ok_and(is_safe);
        self.keep(&back, cx);
        self.feedback =
            if back.name == rules.name { "rules.back" } else { "rules.backBeside" }.into();
        if !has_edits {
            self.start_from(back);
        }
    }

    pub(super) fn delete(&mut self, cx: &mut Context) {
        let name = NamedRules::new(STANDARD, &self.name).name;
        if let Some(start) = self.starts.iter().find(|it| !name.is_empty() && it.name == name) {
            self.lost.push(Lost { rules: start.clone(), replaced_by: None });
            kept_rules::delete(&name, &mut cx.values);
            (self.starts, self.feedback) = (starts(cx), "rules.deleted".into());
        }
    }
}
