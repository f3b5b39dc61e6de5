//! The player's settings and key bindings, as typed values.

mod binding;
mod bindings;
mod choices;
mod setting;
mod settings;
pub(crate) mod stored;
mod time_unit;

pub(crate) use binding::{Binding, Device};
pub(crate) use bindings::{Bindings, is_bindable, is_modifier};
pub(crate) use choices::{EffectAmount, OneOf, Presence, Theme, TimeUnit};
pub(crate) use setting::Setting;
pub(crate) use settings::{OPTIONAL_FIGURES, Settings};
