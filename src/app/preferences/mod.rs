//! The player's settings and key bindings, as typed values.

mod binding;
mod bindings;
mod settings;
pub(crate) mod stored;

pub(crate) use binding::{Binding, Device};
pub(crate) use bindings::{Bindings, is_bindable, is_modifier};
pub(crate) use settings::{Setting, Settings, Theme};
