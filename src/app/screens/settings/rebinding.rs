//! The part of the settings where keys are rebound.

use crate::app::context::{Context, Effect};
use crate::app::preferences::{Binding, Bindings, Device, is_bindable};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Rebinding {
    #[default]
    Idle,
    /// The next key or button will be added to this binding.
    Waiting(Binding),
    /// `reason` is the key of a string.
    Refused { binding: Binding, code: String, reason: &'static str },
}

/// Pause is the one action that Escape can be given back to.
pub(crate) fn escape_cancels(binding: Binding, bindings: &Bindings) -> bool {
    binding != Binding::Pause || bindings.keys(binding, Device::Keyboard).contains(&"Escape")
}

impl Rebinding {
    pub(super) fn wait_for_key(&mut self, binding: Binding, cx: &mut Context) {
        self.change_to(Self::Waiting(binding), binding, cx);
    }

    pub(super) fn unbind(&mut self, binding: Binding, code: &str, cx: &mut Context) {
        cx.bindings.remove(binding, code, &mut cx.values);
        self.change_to(Self::Idle, binding, cx);
    }

    /// False if no key is being waited for.
    pub(super) fn bind(&mut self, code: &str, cx: &mut Context) -> bool {
        let Self::Waiting(binding) = *self else { return false };
        let refusal = if !is_bindable(code) {
            Some("bindings.reserved")
        } else if code == "Escape" && escape_cancels(binding, &cx.bindings) {
            None
        } else if matches!(binding, Binding::Seated(..)) && Device::of(code) == Device::Pad {
            Some("bindings.wholePad")
        } else {
            (!cx.bindings.add(binding, code, &mut cx.values)).then_some("bindings.full")
        };
        let refused = |reason| Self::Refused { binding, code: code.to_owned(), reason };
        self.change_to(refusal.map_or(Self::Idle, refused), binding, cx);
        true
    }

    /// The rows are drawn afresh, so the focus has to be put back.
    fn change_to(&mut self, state: Self, binding: Binding, cx: &mut Context) {
        *self = state;
        cx.changes().screens = true;
        cx.changes().panels = true;
        cx.emit(Effect::FocusBinding(binding));
    }
}
