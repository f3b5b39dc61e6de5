//! The table of settings: their names, types, defaults and ranges. Stored text and typed text are
//! checked against it alike.

use crate::app::storage::Values;
use crate::blocks::Handling;
use crate::decimal;
use crate::time::Micros;

const COUNTDOWNS_MS: [u16; 4] = [3000, 1500, 600, 0];
const MOST_PREVIEWS: u8 = 5;
const FULL_VOLUME: u8 = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Settings {
    pub(crate) theme: Theme,
    pub(crate) has_patterns: bool,
    volume: u8,
    pub(crate) is_muted: bool,
    das: Micros,
    arr: Micros,
    dcd: Micros,
    guard: Micros,
    sdf: u8,
    pub(crate) is_sdf_infinite: bool,
    pub(crate) has_ghost: bool,
    pub(crate) has_trainer: bool,
    pub(crate) previews: u8,
    pub(crate) countdown_ms: u16,
    pub(crate) has_gestures: bool,
    pub(crate) has_buttons: bool,
    pub(crate) ignores_diagonals: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let Handling { das, arr, dcd, guard, sdf } = Handling::DEFAULT;
        Self {
            theme: Theme::System,
            has_patterns: false,
            volume: 70,
            is_muted: false,
            das,
            arr,
            dcd,
            guard,
            sdf: sdf.unwrap_or(Handling::MAX_SDF),
            is_sdf_infinite: sdf.is_none(),
            has_ghost: true,
            has_trainer: false,
            previews: MOST_PREVIEWS,
            countdown_ms: 1500,
            has_gestures: true,
            has_buttons: true,
            ignores_diagonals: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Theme {
    System,
    Light,
    Dark,
    Contrast,
    Tutorial,
}

impl Theme {
    const ALL: [Self; 5] = [Self::System, Self::Light, Self::Dark, Self::Contrast, Self::Tutorial];

    pub(crate) fn name(self) -> &'static str {
        ["system", "light", "dark", "contrast", "tutorial"][self as usize]
    }
}

/// One row of the table. Its name is its key in storage and its field's name in the form.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Setting {
    pub(crate) name: &'static str,
    field: fn(&mut Settings) -> Field<'_>,
}

enum Field<'a> {
    Switch(&'a mut bool),
    /// In milliseconds, within the range of `Handling`.
    Time(&'a mut Micros),
    /// With its least and its most.
    Count(&'a mut u8, u8, u8),
    Theme(&'a mut Theme),
    Countdown(&'a mut u16),
}

impl Setting {
    pub(crate) const THEME: Self = Self::new("theme", |all| Field::Theme(&mut all.theme));
    pub(crate) const MUTED: Self = Self::new("muted", |all| Field::Switch(&mut all.is_muted));
    pub(crate) const VOLUME: Self =
        Self::new("volume", |all| Field::Count(&mut all.volume, 0, FULL_VOLUME));

    pub(crate) const ALL: [Self; 17] = [
        Self::THEME,
        Self::new("patterns", |all| Field::Switch(&mut all.has_patterns)),
        Self::VOLUME,
        Self::MUTED,
        Self::new("das", |all| Field::Time(&mut all.das)),
        Self::new("arr", |all| Field::Time(&mut all.arr)),
        Self::new("dcd", |all| Field::Time(&mut all.dcd)),
        Self::new("guard", |all| Field::Time(&mut all.guard)),
        Self::new("sdf", |all| Field::Count(&mut all.sdf, 1, Handling::MAX_SDF)),
        Self::new("sdf-infinite", |all| Field::Switch(&mut all.is_sdf_infinite)),
        Self::new("ghost", |all| Field::Switch(&mut all.has_ghost)),
        Self::new("trainer", |all| Field::Switch(&mut all.has_trainer)),
        Self::new("previews", |all| Field::Count(&mut all.previews, 0, MOST_PREVIEWS)),
        Self::new("countdown", |all| Field::Countdown(&mut all.countdown_ms)),
        Self::new("gestures", |all| Field::Switch(&mut all.has_gestures)),
        Self::new("buttons", |all| Field::Switch(&mut all.has_buttons)),
        Self::new("no-diagonals", |all| Field::Switch(&mut all.ignores_diagonals)),
    ];

    const fn new(name: &'static str, field: fn(&mut Settings) -> Field<'_>) -> Self {
        Self { name, field }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|setting| setting.name == name)
    }

    /// The least, the most and the step of a number.
    pub(crate) fn range(self) -> Option<[String; 3]> {
        let range = match (self.field)(&mut Settings::default()) {
            Field::Time(_) => [0, (Handling::MAX_TIME / Handling::TIME_STEP) as u32, 1],
            Field::Count(_, least, most) => [least, most, 1].map(|count| u32::from(count) * 10),
            _ => return None,
        };
        Some(range.map(|tenths| decimal::to_text(tenths, 1)))
    }

    pub(super) fn storage_key(self) -> String {
        format!("setting.{}", self.name)
    }

    pub(super) fn key_before_toggle(self) -> String {
        self.storage_key() + ".before"
    }
}

impl PartialEq for Setting {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Settings {
    pub(crate) fn load(values: &mut Values) -> Self {
        let mut settings = Self::default();
        for setting in Setting::ALL {
            values.read(&setting.storage_key(), |stored| settings.set(setting, stored));
        }
        settings
    }

    pub(crate) fn handling(&self) -> Handling {
        let Self { das, arr, dcd, guard, sdf, .. } = *self;
        Handling { das, arr, dcd, guard, sdf: (!self.is_sdf_infinite).then_some(sdf) }
    }

    /// From 0 to 1. The square, because the ear hears loudness on a curve.
    pub(crate) fn gain(&self) -> f32 {
        let volume = f32::from(self.volume) / f32::from(FULL_VOLUME);
        if self.is_muted { 0.0 } else { volume * volume }
    }

    /// As it is stored, and as its field shows it.
    pub(crate) fn text(mut self, setting: Setting) -> String {
        match (setting.field)(&mut self) {
            Field::Switch(is_on) => is_on.to_string(),
            Field::Time(time) => decimal::to_text((*time / Handling::TIME_STEP) as u32, 1),
            Field::Count(count, ..) => count.to_string(),
            Field::Theme(theme) => theme.name().to_owned(),
            Field::Countdown(ms) => ms.to_string(),
        }
    }

    /// `None` if the setting is not a time.
    pub(crate) fn time(mut self, setting: Setting) -> Option<Micros> {
        if let Field::Time(time) = (setting.field)(&mut self) { Some(*time) } else { None }
    }

    /// Sets and stores it. False, with nothing changed, if the text is no value of the setting.
    pub(crate) fn change(&mut self, setting: Setting, text: &str, values: &mut Values) -> bool {
        let is_valid = self.set(setting, text).is_some();
        if is_valid {
            values.write(&setting.storage_key(), &self.text(setting));
        }
        is_valid
    }

    /// Switches a setting to `text`, or from there back to what it was before.
    pub(crate) fn toggle(&mut self, setting: Setting, text: &str, values: &mut Values) {
        let (present, key) = (self.text(setting), setting.key_before_toggle());
        if present != text {
            values.write(&key, &present);
            self.change(setting, text, values);
            return;
        }
        let before = values.read_text(&key).filter(|before| before != text);
        if !before.is_some_and(|before| self.change(setting, &before, values)) {
            self.change(setting, &Self::default().text(setting), values);
        }
    }

    fn set(&mut self, setting: Setting, text: &str) -> Option<()> {
        match (setting.field)(self) {
            Field::Switch(is_on) => *is_on = text.parse().ok()?,
            Field::Time(time) => {
                let asked = Micros::from(decimal::parse(text, 1)?) * Handling::TIME_STEP;
                *time = (asked <= Handling::MAX_TIME).then_some(asked)?;
            }
            Field::Count(count, least, most) => {
                let asked = decimal::parse(text, 1)?;
                *count = (least..=most).find(|&count| u32::from(count) * 10 == asked)?;
            }
            Field::Theme(theme) => {
                *theme = Theme::ALL.into_iter().find(|theme| theme.name() == text)?;
            }
            Field::Countdown(ms) => {
                *ms = text.parse().ok().filter(|ms| COUNTDOWNS_MS.contains(ms))?;
            }
        }
        Some(())
    }
}
