//! A name on the board is that of the kept rules, or of none that are kept. Otherwise the form would
//! offer to replace the one with the other.

use super::OwnGame;
use crate::app::activity::{Phase, can_be_played};
use crate::app::context::Context;
use crate::app::storage::kept_rules;
use crate::blocks::NamedRules;

impl OwnGame {
    /// For when the kept rules may have been replaced. A game that has begun keeps the old ones.
    pub(super) fn follow_kept_rules(&mut self, cx: &mut Context) {
        let Some(kept) = self.namesake(cx) else { return };
        let is_unplayed = self.play.phase() == Phase::Ready && !self.current.is_looking_for_save;
        if is_unplayed && can_be_played(self.chosen.mode(), kept.rules) {
            self.switch_to(self.chosen.with_rules(kept, &mut cx.values), cx);
        }
        self.give_way_to_kept_rules(cx);
    }

    /// For rules that have come from elsewhere, such as by a link.
    pub(super) fn give_way_to_kept_rules(&mut self, cx: &mut Context) {
        if let Some((kept, rules)) = self.namesake(cx).zip(self.chosen.spec.options.rules) {
            let named = NamedRules::new(rules, &kept.name);
            self.chosen.set_rules(kept_rules::beside(&named, &kept_rules::all(&mut cx.values)));
            cx.changes().panels = true;
        }
    }

    /// Other rules that are kept under the name of its own.
    fn namesake(&self, cx: &mut Context) -> Option<NamedRules> {
        let name = Some(&self.chosen.rules_name).filter(|name| !name.is_empty())?;
        let kept = kept_rules::named(name, &mut cx.values)?;
        (Some(kept.rules) != self.chosen.spec.options.rules).then_some(kept)
    }
}
