//! What every screen uses: text, figures, charts, notices and dialogs.

pub(crate) mod announcer;
pub(crate) mod chart;
pub(crate) mod dialog;
pub(crate) mod format;
pub(crate) mod intl;
pub(crate) mod key_labels;
pub(crate) mod notice;
pub(crate) mod problems;
pub(crate) mod strings;
