//! Strongly connected components, by Tarjan's method without recursion.

use crate::runtime::halt;

/// The largest sets of nodes in which each can reach every other.
pub struct Components {
    /// The nodes, a component after another.
    members: Vec<usize>,
    /// Each node's component. No edge leads to a later component.
    pub of_node: Vec<usize>,
}

const UNKNOWN: usize = usize::MAX;

impl Components {
    /// Of the graph on the nodes below `count`.
    pub fn new<I: IntoIterator<Item = usize>>(count: usize, successors: impl Fn(usize) -> I) -> Components {
        let (mut members, mut of_node) = (Vec::with_capacity(count), vec![UNKNOWN; count]);
        // The nodes seen and not yet in a component; and for each, the lowest place here that it reaches.
        let (mut open, mut lowest) = (Vec::new(), vec![UNKNOWN; count]);
        let mut path = Vec::new();
        let mut finished = 0;
        for start in 0..count {
            let mut next = (lowest[start] == UNKNOWN).then_some(start);
            loop {
                halt::checkpoint();
                if let Some(node) = next.take() {
                    lowest[node] = open.len();
                    path.push((node, open.len(), successors(node).into_iter()));
                    open.push(node);
                }
                let Some((node, place, edges)) = path.last_mut() else { break };
                let (node, place) = (*node, *place);
                match edges.next() {
                    Some(target) if lowest[target] == UNKNOWN => next = Some(target),
                    Some(target) if of_node[target] == UNKNOWN => {
                        lowest[node] = lowest[node].min(lowest[target])
                    }
                    Some(_) => {}
                    None => {
                        path.pop();
                        if lowest[node] == place {
                            open[place..].iter().for_each(|&member| of_node[member] = finished);
                            members.extend(open.drain(place..).rev());
                            finished += 1;
                        } else if let Some(&(parent, ..)) = path.last() {
                            lowest[parent] = lowest[parent].min(lowest[node]);
                        }
                    }
                }
            }
        }
        Components { members, of_node }
    }

    /// Each component's nodes, after those of every component that it can reach.
    pub fn bottom_up(&self) -> impl Iterator<Item = &[usize]> {
        self.members.chunk_by(|&a, &b| self.are_joined(a, b))
    }

    /// Whether two nodes are in one component, so that an edge between them lies on a cycle.
    pub fn are_joined(&self, a: usize, b: usize) -> bool {
        self.of_node[a] == self.of_node[b]
    }

    /// Whether there is no cycle, unless it is an edge from a node to itself.
    pub fn are_all_single(&self) -> bool {
        self.members.last().is_none_or(|&last| self.of_node[last] + 1 == self.members.len())
    }
}
