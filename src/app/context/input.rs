//! What the app is told about a key press.

#[derive(Clone, Debug, Default)]
pub(crate) struct KeyPress {
    /// The key's position, as `KeyboardEvent.code` names it.
    pub(crate) code: String,
    /// What it types.
    pub(crate) key: String,
    pub(crate) has_control: bool,
    /// Cmd on a Mac.
    pub(crate) has_meta: bool,
    pub(crate) has_alt: bool,
    pub(crate) has_shift: bool,
    pub(crate) is_repeat: bool,
    pub(crate) focus: Focus,
}

impl KeyPress {
    pub(crate) fn is_shortcut(&self) -> bool {
        self.is_shortcut_beside(&|_| false)
    }

    /// A Ctrl or an Alt that is held to play with makes no shortcut, and is none itself.
    pub(crate) fn is_shortcut_beside(&self, is_played: &dyn Fn(&str) -> bool) -> bool {
        let is_free = |codes: [&str; 2]| codes.iter().all(|&it| it != self.code && !is_played(it));
        self.has_meta
            || self.has_control && is_free(["ControlLeft", "ControlRight"])
            || self.has_alt && is_free(["AltLeft", "AltRight"])
    }

    /// -1 for the left arrow and 1 for the right one, unless it is part of a shortcut.
    pub(crate) fn sideways(&self) -> Option<i32> {
        let by =
            [("ArrowLeft", -1), ("ArrowRight", 1)].into_iter().find(|(code, _)| *code == self.code);
        by.filter(|_| !self.is_shortcut()).map(|(_, by)| by)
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
