//! Rules as a link, a file or a form gives them, and the one step that checks them.

use std::fmt;

use super::Rules;
use super::goal::GoalKind;
use super::gravity::Curve;
use super::presets::{PRESETS, STANDARD};
use super::settings::{Number, RuleSetting};
use super::timing::LockReset;
use crate::decimal;
use crate::text::Excerpt;
use crate::time::{MS, Micros};

/// Nobody can answer a piece that locks at its first failed step and falls faster than this.
const LEAST_STEP: Micros = 16 * MS;
pub(crate) const LEAST_TIMER: Micros = 250 * MS;
/// Stands for text that is no value of its setting.
const UNREADABLE: u32 = u32::MAX;
/// Stands for a number such as `1,000`.
const AMBIGUOUS: u32 = u32::MAX - 1;

/// A number for each setting, not yet checked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Draft(pub(crate) [u32; RuleSetting::COUNT]);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum RulesError {
    UnknownPreset(String),
    UnknownSetting(String),
    OutOfRange(RuleSetting),
    /// Its comma may set off thousands or decimals.
    Ambiguous(RuleSetting),
    Conflict(Conflict),
}

/// Settings that are each in range, and cannot be played together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Conflict {
    /// The one to change.
    pub(crate) setting: &'static str,
    pub(crate) name: &'static str,
    reason: &'static str,
}

type Test = fn(&Rules) -> bool;

const CONFLICTS: [(Conflict, Test); 4] = [
    (
        Conflict { setting: "reset", name: "tooFast", reason: "this gravity needs a lock delay" },
        |it| {
            let step = it.gravity.interval(it.gravity.level, 0, 0);
            it.locking.reset == LockReset::NoDelay && step.is_some_and(|step| step < LEAST_STEP)
        },
    ),
    (Conflict { setting: "timer", name: "flood", reason: "expected 0, or at least 250" }, |it| {
        (1..LEAST_TIMER).contains(&it.garbage.timer)
    }),
    (
        Conflict { setting: "goal", name: "noThreat", reason: "survival needs gravity or a timer" },
        |it| {
            it.goal.kind == GoalKind::Survive
                && it.gravity.curve == Curve::Off
                && it.garbage.timer == 0
        },
    ),
    (
        Conflict { setting: "goal", name: "noLevels", reason: "master needs the master gravity" },
        |it| it.goal.kind == GoalKind::ScoreToTopLevel && it.gravity.curve != Curve::Master,
    ),
];

impl Draft {
    pub(crate) fn of(rules: &Rules) -> Self {
        let mut rules = *rules;
        Self(std::array::from_fn(|index| RuleSetting(index).of(&mut rules).get()))
    }

    pub(crate) fn get(&self, setting: RuleSetting) -> u32 {
        self.0[setting.0]
    }

    /// Text that is no value is refused by `check`.
    pub(crate) fn set(&mut self, setting: RuleSetting, text: &str) {
        let is_ambiguous = setting.number().is_some() && decimal::is_ambiguous(text);
        self.0[setting.0] =
            if is_ambiguous { AMBIGUOUS } else { setting.parse(text).unwrap_or(UNREADABLE) };
    }

    /// Settings that make no difference get their standard values, so that equal rules are equal.
    pub(crate) fn check(&self) -> Result<Rules, RulesError> {
        if let Some(setting) = RuleSetting::all().find(|&setting| self.refuses(setting)) {
            return Err(self.refusal_of(setting));
        }
        let given = self.rules_from(&|_| true);
        let rules = self.rules_from(&|setting| setting.matters_in(&given));
        match CONFLICTS.iter().find(|(_, is_in)| is_in(&rules)) {
            Some(&(conflict, _)) => Err(RulesError::Conflict(conflict)),
            None => Ok(rules),
        }
    }

    pub(crate) fn refuses(&self, setting: RuleSetting) -> bool {
        !setting.takes(self.get(setting))
    }

    /// Why, for a setting that it refuses.
    pub(crate) fn refusal_of(&self, setting: RuleSetting) -> RulesError {
        match self.get(setting) {
            AMBIGUOUS => RulesError::Ambiguous(setting),
            _ => RulesError::OutOfRange(setting),
        }
    }

    /// Whether a setting makes any difference beside the others.
    pub(crate) fn has_use_for(&self, setting: RuleSetting) -> bool {
        setting.matters_in(&self.rules_from(&|other| !self.refuses(other)))
    }

    fn rules_from(&self, is_taken: &dyn Fn(RuleSetting) -> bool) -> Rules {
        let mut rules = STANDARD;
        for setting in RuleSetting::all().filter(|&setting| is_taken(setting)) {
            setting.of(&mut rules).set(self.get(setting));
        }
        rules
    }
}

impl RulesError {
    /// The word at fault.
    pub(crate) fn subject(&self) -> &str {
        match self {
            Self::UnknownPreset(word) | Self::UnknownSetting(word) => word,
            Self::OutOfRange(setting) | Self::Ambiguous(setting) => setting.name(),
            Self::Conflict(conflict) => conflict.setting,
        }
    }
}

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::UnknownPreset(ref name) => {
                write!(f, "unknown preset {}; the presets are", Excerpt(name))?;
                PRESETS.iter().try_for_each(|preset| write!(f, " {}", preset.name))
            }
            Self::UnknownSetting(ref name) => {
                write!(f, "unknown setting {}; the settings are", Excerpt(name))?;
                RuleSetting::all().try_for_each(|setting| write!(f, " {}", setting.name()))
            }
            Self::OutOfRange(setting) => {
                write!(f, "{}: expected", setting.name())?;
                if let Some(Number { least, most, .. }) = setting.number() {
                    return write!(f, " {} to {}", setting.text(least), setting.text(most));
                }
                f.write_str(" one of")?;
                setting.choices().try_for_each(|choice| write!(f, " {choice}"))
            }
            Self::Ambiguous(setting) => write!(
                f,
                "{}: its comma may set off thousands or decimals; leave it out, or write a point",
                setting.name()
            ),
            Self::Conflict(Conflict { setting, reason, .. }) => write!(f, "{setting}: {reason}"),
        }
    }
}
