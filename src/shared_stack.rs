//! A stack whose copies share their items, so that copying one costs the same at any depth.

use std::fmt;
use std::sync::Arc;

pub(crate) struct SharedStack<T> {
    top: Option<Arc<Node<T>>>,
    len: usize,
}

struct Node<T> {
    item: T,
    below: Option<Arc<Node<T>>>,
}

impl<T: Clone> SharedStack<T> {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn push(&mut self, item: T) {
        self.top = Some(Arc::new(Node { item, below: self.top.take() }));
        self.len += 1;
    }

    pub(crate) fn pop(&mut self) -> Option<T> {
        let node = self.top.take()?;
        (self.top, self.len) = (node.below.clone(), self.len - 1);
        Some(node.item.clone())
    }
}

impl<T> SharedStack<T> {
    fn iter(&self) -> impl Iterator<Item = &T> {
        std::iter::successors(self.top.as_deref(), |node| node.below.as_deref())
            .map(|node| &node.item)
    }
}

impl<T> Default for SharedStack<T> {
    fn default() -> Self {
        Self { top: None, len: 0 }
    }
}

impl<T> Clone for SharedStack<T> {
    fn clone(&self) -> Self {
        Self { top: self.top.clone(), len: self.len }
    }
}

// Derived, `Drop`, `PartialEq` and `Debug` would recurse, and overflow the call stack.

impl<T> Drop for SharedStack<T> {
    fn drop(&mut self) {
        while let Some(node) = self.top.take().and_then(Arc::into_inner) {
            self.top = node.below;
        }
    }
}

impl<T: PartialEq> PartialEq for SharedStack<T> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<T: fmt::Debug> fmt::Debug for SharedStack<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
