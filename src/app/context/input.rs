//! What the app is told about a key press.

#[derive(Clone, Debug, Default)]
pub(crate) struct KeyPress {
    /// The key's position, as `KeyboardEvent.code` names it.
    pub(crate) code: String,
    /// What it types.
    pub(crate) key: String,
    /// Ctrl, or Cmd on a Mac.
    pub(crate) has_control: bool,
    pub(crate) has_alt: bool,
    pub(crate) has_shift: bool,
    pub(crate) is_repeat: bool,
    pub(crate) focus: Focus,
}

impl KeyPress {
    pub(crate) fn is_shortcut(&self) -> bool {
        self.has_control || self.has_alt
    }

    pub(crate) fn is_enter(&self) -> bool {
        matches!(self.code.as_str(), "Enter" | "NumpadEnter")
    }
}

/// The kind of thing that has the focus.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Focus {
    Board,
    Button,
    /// Something with keys of its own, such as a text field or a list.
    Field,
    /// The replay viewer's slider or list of speeds.
    ViewerField,
    /// The small board in the settings.
    Trial,
    /// The binding that is waiting for a key.
    WaitingBinding,
    #[default]
    Elsewhere,
}
