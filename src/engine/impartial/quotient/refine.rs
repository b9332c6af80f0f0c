//! From one candidate to a better one: count some heaps more closely, judge again, and merge.

use super::HeapMoves;
use super::monoid::{Counts, Element, Monoid, Origin};
use crate::runtime::halt;
use smallvec::SmallVec;

/// Counts the copies of one generator: exactly while they are fewer than `exact`, and then modulo 2.
#[derive(Clone, Copy)]
struct Counter {
    generator: usize,
    exact: usize,
}

impl Counter {
    /// The product of `monoid` and this counter. A generator that `monoid` lacks does nothing in it.
    fn times(self, monoid: &Monoid, generators: usize) -> Monoid {
        let (order, counts) = (monoid.order(), self.exact + 2);
        let act = |generator: usize, state: usize| {
            let (count, element) = (state / order, state % order);
            let count = count + usize::from(generator == self.generator);
            let element = monoid.actions.get(generator).map_or(element, |action| action[element] as usize);
            (if count == counts { self.exact } else { count }) * order + element
        };
        Monoid::generated(generators, counts * order, act).0
    }
}

/// A first candidate once the last of `moves` joins the generators of `quotient`.
pub fn with_new_generator(quotient: &Monoid, moves: &[HeapMoves]) -> Monoid {
    judged(Counter { generator: moves.len() - 1, exact: 2 }.times(quotient, moves.len()), moves).reduced()
}

/// A candidate that is right about `position`, the first that `candidate` has wrong, and all before it.
pub fn to_judge(candidate: &Monoid, position: &Counts, moves: &[HeapMoves]) -> Monoid {
    let mut finer = candidate.clone();
    // An element is judged by its first position, so count on until this position is one.
    while let Some(counter) = telling_counter(&finer, position) {
        finer = counter.times(&finer, moves.len());
    }
    judged(finer, moves).reduced()
}

/// A counter that tells `position` from the first position of its element, unless it is that one.
fn telling_counter(monoid: &Monoid, position: &Counts) -> Option<Counter> {
    let first = monoid.first_position(monoid.element_of(position), position.0.len());
    let generator = (0..position.0.len()).rfind(|&generator| first.0[generator] != position.0[generator])?;
    // Counting a little further than this position needs often saves a round.
    Some(Counter { generator, exact: position.0[generator] as usize + 2 })
}

/// Gives each element the outcome of its first position, whose options have all been judged before it.
fn judged(mut monoid: Monoid, moves: &[HeapMoves]) -> Monoid {
    // For each element, the generators in its first position, each with the product of all the rest.
    let mut parts: Vec<SmallVec<[(u32, Element); 6]>> = vec![SmallVec::new()];
    for element in 1..monoid.order() {
        halt::checkpoint();
        let Origin { parent, generator } = monoid.origins[element];
        let action = &monoid.actions[generator as usize];
        let others = parts[parent as usize].iter().filter(|part| part.0 != generator);
        let own = others
            .map(|&(other, rest)| (other, action[rest as usize]))
            .chain([(generator, parent)])
            .collect();
        parts.push(own);
        monoid.is_losing[element] = parts[element].iter().all(|&(generator, rest)| {
            let after = |left: &Vec<usize>| monoid.times(rest, left.iter().copied());
            moves[generator as usize].iter().all(|left| !monoid.is_losing[after(left) as usize])
        });
    }
    monoid
}
