//! The trees of so many vertices, one of each shape, any of which can be built from its rank alone.
//!
//! A tree has a vertex whose branches each hold under half of the vertices, or else an edge with exactly
//! half on either side. So it is a multiset of smaller rooted trees, which are multisets in their turn.

use super::{Edge, Graph};
use crate::play::Multisets;

pub struct Trees {
    vertices: usize,
    /// `forests[largest][total]` counts the forests of `total` vertices whose rooted trees have at most `largest`.
    forests: Vec<Vec<u64>>,
}

/// A tree as it is built: vertex 0, and an edge for each further vertex.
type Edges = Vec<Edge>;

impl Trees {
    /// There are about 3.6 × 10^14 trees of this many vertices.
    pub const MOST_VERTICES: usize = 40;

    /// `None` for more than [`Trees::MOST_VERTICES`].
    pub fn new(vertices: usize) -> Option<Trees> {
        if vertices > Trees::MOST_VERTICES {
            return None;
        }
        let only_empty = (0..=vertices).map(|total| u64::from(total == 0)).collect();
        let mut trees = Trees { vertices, forests: vec![only_empty] };
        for largest in 1..=vertices / 2 {
            let count = |total: usize| {
                (0..=total / largest).map(|copies| trees.forests_with(copies, largest, total)).sum()
            };
            trees.forests.push((0..=vertices).map(count).collect());
        }
        Some(trees)
    }

    pub fn vertices(&self) -> usize {
        self.vertices
    }

    pub fn count(&self) -> u64 {
        match self.vertices {
            0 => 0,
            odd if odd % 2 == 1 => self.around_a_vertex(),
            even => self.around_a_vertex() + self.choices(2, even / 2).len(),
        }
    }

    /// The tree at `rank`, which must be below the count. The star comes first.
    pub fn get(&self, rank: u64) -> Graph {
        let mut edges = Edges::new();
        match rank.checked_sub(self.around_a_vertex()) {
            None => self.hang_forest(&mut edges, 0, (self.vertices - 1) / 2, self.vertices - 1, rank),
            Some(rank) => {
                let half = self.vertices / 2;
                let halves = self.choices(2, half).get(rank);
                self.hang_forest(&mut edges, 0, half - 1, half - 1, halves[0] as u64);
                self.hang_tree(&mut edges, 0, half, halves[1] as u64);
            }
        }
        Graph::new(self.vertices, edges)
    }

    fn around_a_vertex(&self) -> u64 {
        self.forests[(self.vertices - 1) / 2][self.vertices - 1]
    }

    /// The ways to choose so many rooted trees of one size.
    fn choices(&self, copies: usize, size: usize) -> Multisets {
        let rooted_trees = self.forests[size - 1][size - 1] as usize;
        Multisets::new(rooted_trees, [copies]).expect("the most vertices keep every count small enough")
    }

    /// How many forests of `total` vertices have so many trees of `size`, and none larger.
    fn forests_with(&self, copies: usize, size: usize, total: usize) -> u64 {
        self.choices(copies, size).len() * self.forests[size - 1][total - copies * size]
    }

    fn hang_tree(&self, edges: &mut Edges, parent: usize, size: usize, rank: u64) {
        let root = edges.len() + 1;
        edges.push([parent, root]);
        self.hang_forest(edges, root, size - 1, size - 1, rank);
    }

    fn hang_forest(&self, edges: &mut Edges, parent: usize, largest: usize, mut total: usize, mut rank: u64) {
        for size in (1..=largest).rev() {
            let mut copies = 0;
            while let Some(later) = rank.checked_sub(self.forests_with(copies, size, total)) {
                (copies, rank) = (copies + 1, later);
            }
            total -= copies * size;
            let of_the_rest = self.forests[size - 1][total];
            for tree in self.choices(copies, size).get(rank / of_the_rest) {
                self.hang_tree(edges, parent, size, tree as u64);
            }
            rank %= of_the_rest;
        }
    }
}
