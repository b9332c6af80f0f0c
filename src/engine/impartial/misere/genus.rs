//! The genus: how a game behaves beside heaps of two.

use super::game::{Misere, Node, Shape};
use crate::engine::theory::mex;
use crate::runtime::{descend, halt};

impl Misere {
    /// The misère nim values of the game plus 0, 1, 2... heaps of two, as the shortest list whose last two
    /// then alternate for ever.
    pub fn exponents(&self) -> Vec<u64> {
        match &self.0 {
            Shape::Heap(0) => vec![1, 2, 0],
            Shape::Heap(1) => vec![0, 3, 1],
            Shape::Heap(size) => vec![*size, size ^ 2],
            Shape::Tree(node) => {
                if node.exponents.get().is_none() {
                    // Not `get_or_init`: a thread that waited there could not be interrupted.
                    let _ = node.exponents.set(descend(|| exponents_from_options(node)));
                }
                node.exponents.get().expect("they are set").to_vec()
            }
        }
    }
}

fn exponents_from_options(node: &Node) -> Box<[u64]> {
    let options: Vec<Vec<u64>> = node.options.iter().map(Misere::exponents).collect();
    let longest = options.iter().map(Vec::len).fold(2, usize::max);
    let ends_in_repeat = |list: &[u64]| matches!(list, [.., earlier, _, last] if earlier == last);
    let mut exponents: Vec<u64> = Vec::new();
    // A repeat lasts only once every option's exponents alternate.
    while exponents.len() <= longest || !ends_in_repeat(&exponents) {
        halt::checkpoint();
        let mut reached: Vec<u64> = options.iter().map(|list| exponent(list, exponents.len())).collect();
        // A heap of two can also be taken, or cut down to one.
        reached.extend(exponents.last().into_iter().flat_map(|&last| [last, last ^ 1]));
        exponents.push(mex(&reached));
    }
    while ends_in_repeat(&exponents) {
        exponents.pop();
    }
    exponents.into()
}

fn exponent(list: &[u64], twos: usize) -> u64 {
    list.get(twos).copied().unwrap_or_else(|| list[list.len() - 2 + (twos - list.len()) % 2])
}
