//! Settings and key bindings, and the dialog that edits them.

pub(crate) mod binding;
pub(crate) mod bindings;
pub(crate) mod bindings_form;
pub(crate) mod language;
pub(crate) mod settings;
pub(crate) mod settings_dialog;
pub(crate) mod trial;
