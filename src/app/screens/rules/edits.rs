//! What has been typed in the form outlasts it, in the storage of the tab, until it is applied.

use super::RulesForm;
use crate::app::context::Context;
use crate::blocks::rules::settings::RuleSetting;

const EDITS_KEY: &str = "rules-form";

pub(super) fn forget(cx: &mut Context) {
    cx.tab_values.remove(EDITS_KEY);
}

impl RulesForm {
    /// As lines: the rules that it began from, the name, and the text of each setting.
    pub(super) fn write_edits(&self, cx: &mut Context) {
        let settings = RuleSetting::all().map(|setting| self.text(setting));
        let lines = [self.origin(), self.name.clone()].into_iter().chain(settings);
        cx.tab_values.write(EDITS_KEY, &Vec::from_iter(lines).join("\n"));
        cx.tab_values.take_warnings();
    }

    /// Takes up those of a form that began as this one does, and was closed.
    pub(super) fn read_edits(&mut self, cx: &mut Context) {
        let (text, before) = (cx.tab_values.read_text(EDITS_KEY).unwrap_or_default(), self.named());
        let mut lines = text.split('\n');
        if lines.next() != Some(&self.origin()) {
            return;
        }
        self.name = lines.next().unwrap_or_default().to_owned();
        for (setting, text) in RuleSetting::all().zip(lines) {
            self.draft.set(setting, text);
            self.typed.push((setting, text.to_owned()));
        }
        if self.named() != before {
            self.feedback = "rules.edited".into();
        }
    }

    fn origin(&self) -> String {
        format!("{} {}", self.mode.name, self.chosen.rules_text().unwrap_or_default())
    }
}
