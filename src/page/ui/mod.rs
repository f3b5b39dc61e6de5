//! What every screen draws with: words, figures and charts.

pub(crate) mod announcer;
pub(crate) mod chart;
pub(crate) mod format;
pub(crate) mod key_labels;
pub(crate) mod locale;
pub(crate) mod names;
pub(crate) mod rule_words;
pub(crate) mod step_words;
pub(crate) mod strings;
