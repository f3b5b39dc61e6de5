//! What was last drawn of something, so that it is drawn only when it changes.

pub(crate) struct Shown<T>(Option<T>);

impl<T> Default for Shown<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: PartialEq> Shown<T> {
    /// Says whether that is a change, which the caller must then draw.
    pub(crate) fn becomes(&mut self, value: T) -> bool {
        let is_change = self.0.as_ref() != Some(&value);
        self.0 = Some(value);
        is_change
    }

    pub(crate) fn forget(&mut self) {
        self.0 = None;
    }
}
