//! Keys, named by position as `KeyboardEvent.code` names them.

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

/// The keys, buttons or fingers that are down, each with the action that it started.
#[derive(Clone, Debug)]
pub(crate) struct HeldKeys<A>(Vec<(String, A)>);

impl<A> Default for HeldKeys<A> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<A: Copy + PartialEq> HeldKeys<A> {
    /// False if the key was down already.
    pub(crate) fn press(&mut self, key: &str, action: A) -> bool {
        let fresh = self.0.iter().all(|(held, _)| held != key);
        if fresh {
            self.0.push((key.to_owned(), action));
        }
        fresh
    }

    /// The action that ends with this key, unless another key still holds it.
    pub(crate) fn release(&mut self, key: &str) -> Option<A> {
        let index = self.0.iter().position(|(held, _)| held == key)?;
        let (_, action) = self.0.remove(index);
        self.0.iter().all(|&(_, other)| other != action).then_some(action)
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
        assert!(held.press("ArrowLeft", 'l'));
        assert!(!held.press("ArrowLeft", 'l'));
        assert!(held.press("KeyJ", 'l'));
        assert_eq!(held.release("ArrowLeft"), None);
        assert_eq!(held.release("KeyJ"), Some('l'));
        assert_eq!(held.release("KeyJ"), None);
    }
}
