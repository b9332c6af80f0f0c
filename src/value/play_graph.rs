//! A game as it was written or found, with its cycles, before any value is made of it.

use super::Value;

/// Play starts at node 0.
pub struct PlayGraph {
    /// Left's options and Right's, at each node.
    pub nodes: Vec<[Vec<Target>; 2]>,
}

#[derive(Clone)]
pub enum Target {
    Node(usize),
    /// Any value: whoever reads the graph refuses those that cannot be options.
    Value(Value),
}
