//! Keys, named by position as `KeyboardEvent.code` names them.

use crate::time::{self, Micros};

/// The code that a legacy `keyCode` stands for, among the keys that a game might use.
pub(crate) fn from_legacy(key_code: u8) -> Option<String> {
    let named = match key_code {
        16 => "ShiftLeft",
        32 => "Space",
        37 => "ArrowLeft",
        38 => "ArrowUp",
        39 => "ArrowRight",
        40 => "ArrowDown",
        b'A'..=b'Z' => return Some(format!("Key{}", char::from(key_code))),
        _ => return None,
    };
    Some(named.to_owned())
}

/// The keys, buttons or fingers that are down, in the order pressed.
#[derive(Clone, Debug)]
pub(crate) struct HeldKeys<A>(Vec<Held<A>>);

#[derive(Clone, Debug)]
struct Held<A> {
    key: String,
    action: A,
    /// When it was pressed, in milliseconds on any clock.
    since: f64,
}

impl<A> Default for HeldKeys<A> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<A: Copy + PartialEq> HeldKeys<A> {
    pub(crate) fn is_down(&self, key: &str) -> bool {
        self.action_of(key).is_some()
    }

    pub(crate) fn action_of(&self, key: &str) -> Option<A> {
        self.0.iter().find(|held| held.key == key).map(|held| held.action)
    }

    /// False if the key was down already.
    pub(crate) fn press(&mut self, key: &str, action: A, since: f64) -> bool {
        let is_fresh = !self.is_down(key);
        if is_fresh {
            self.0.push(Held { key: key.to_owned(), action, since });
        }
        is_fresh
    }

    /// The action that ends with this key, unless another key still holds it.
    pub(crate) fn release(&mut self, key: &str) -> Option<A> {
        let action = self.0.remove(self.0.iter().position(|held| held.key == key)?).action;
        self.0.iter().all(|held| held.action != action).then_some(action)
    }

    /// Each action with how long it has been held at `now`, in whole milliseconds.
    pub(crate) fn durations(&self, now: f64) -> Vec<(A, Micros)> {
        self.0.iter().map(|held| (held.action, time::from_ms((now - held.since).round()))).collect()
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_action_ends_with_the_last_of_its_keys() {
        let mut held = HeldKeys::default();
        assert!(held.press("ArrowLeft", 'l', 0.0));
        assert!(!held.press("ArrowLeft", 'l', 0.0));
        assert!(held.press("KeyJ", 'l', 0.0));
        assert_eq!(held.release("ArrowLeft"), None);
        assert_eq!(held.release("KeyJ"), Some('l'));
        assert_eq!(held.release("KeyJ"), None);
    }
}
