//! A search has no clock. It may look at so many nodes.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct OutOfNodes;

#[inline]
pub(crate) fn spend_node(nodes_left: &mut u64) -> Result<(), OutOfNodes> {
    *nodes_left = nodes_left.checked_sub(1).ok_or(OutOfNodes)?;
    Ok(())
}
