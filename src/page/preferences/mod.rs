//! Settings and key bindings, and the dialog that edits them.

pub(crate) mod bindings;
pub(crate) mod bindings_form;
pub(crate) mod settings;
pub(crate) mod settings_dialog;
pub(crate) mod trial;
