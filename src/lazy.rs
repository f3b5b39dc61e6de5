//! The gate to the lazy part: the code that is downloaded once the page is ready to play.
//!
//! The build moves whatever can be reached only through `gate` into `later.wasm`. Code that is also
//! called from outside the gate stays in the first download, which costs bytes and breaks nothing.

use std::hint::black_box;

/// Proof that the lazy part has arrived.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Loaded(());

impl Loaded {
    /// For the one place that is told of the arrival.
    pub(crate) fn announce() -> Self {
        Self(())
    }

    pub(crate) fn run<T>(self, action: impl FnOnce() -> T) -> T {
        gate(action)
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
