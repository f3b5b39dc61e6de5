//! The gate to the lazy part: the code that is downloaded once the page is ready to play.
//!
//! The build moves whatever can be reached only through the gate into `lazy.wasm`. Code that is also
//! called from outside the gate stays in the first download, which costs bytes and breaks nothing.

use std::hint::black_box;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gate {
    Closed,
    /// The lazy part has arrived.
    Open,
}

impl Gate {
    /// Runs `action`, unless the gate is closed.
    pub(crate) fn pass<T>(self, action: impl FnOnce() -> T) -> Option<T> {
        if self == Self::Open { Some(gate(action)) } else { None }
    }
}

#[inline(never)]
fn gate<T>(action: impl FnOnce() -> T) -> T {
    mark();
    action()
}

/// Keeps the compiler from merging a gate with an equal function that is no gate.
#[inline(never)]
fn mark() {
    black_box(());
}
