//! Checking a candidate against every position, in time that follows the square of its order.
//!
//! By induction a candidate is right if no position that it calls lost has a move to another, and every
//! position that it calls won, but the empty one, has a move to a lost one. The first is a check of each
//! element with each generator. For the second, build a position with no winning move a heap at a time.
//! Whether a heap has a winning move depends only on the product of all the other heaps. So all that matters
//! of the heaps placed so far is their product, and the product that those to come must have: a [`Partial`].
//! There are finitely many of those, and the candidate fails just if one with nothing to come is reached.

use super::HeapMoves;
use super::monoid::{Counts, Element, Monoid, Origin, Table};
use crate::runtime::halt;

/// Some heaps that have no winning move, provided that the rest of the position has the product `to_come`.
#[derive(Clone, Copy)]
struct Partial {
    placed: Element,
    to_come: Element,
    origin: Origin,
}

/// A candidate, and the proof that it is right for the generators checked so far.
pub struct Proof {
    pub monoid: Monoid,
    pub table: Table,
    /// In the order of their first positions. Those with no heap come first.
    partials: Vec<Partial>,
    /// A bit for each pair of `placed` and `to_come`. The empty position sets none, as it needs no move.
    is_met: Vec<u64>,
}

impl Proof {
    pub fn begin(monoid: Monoid) -> Proof {
        let won = monoid.elements().filter(|&element| !monoid.is_losing[element as usize]);
        let partials = won.map(|to_come| Partial { placed: 0, to_come, origin: Origin::default() }).collect();
        let is_met = vec![0; monoid.order().pow(2).div_ceil(64)];
        Proof { table: Table::of(&monoid), monoid, partials, is_met }
    }

    /// Checks every generator, and gives the first position whose outcome the candidate has wrong.
    pub fn first_misjudged(&mut self, moves: &[HeapMoves]) -> Option<Counts> {
        let mut wrongly_lost: Option<Counts> = None;
        for (generator, its_moves) in moves.iter().enumerate() {
            let (element, has_winning_move) =
                (self.monoid.actions[generator][0], self.winning_contexts(its_moves));
            let found = self.lost_with_winning_move(element, &has_winning_move).map(|context| {
                let mut position = self.monoid.first_position(context, moves.len());
                position.0[generator] += 1;
                position
            });
            wrongly_lost = wrongly_lost.into_iter().chain(found).min_by(Counts::order);
            if let Some(partial) = self.place(generator, element, &has_winning_move) {
                // Later generators make only later positions.
                let wrongly_won = self.position_of(partial, moves.len());
                return wrongly_lost.into_iter().chain([wrongly_won]).min_by(Counts::order);
            }
        }
        wrongly_lost
    }

    /// Adds a generator to a proved quotient, if one of its elements will do for it.
    pub fn fit_as_old_element(&mut self, moves: &HeapMoves) -> bool {
        let has_winning_move = self.winning_contexts(moves);
        let (generator, proved) = (self.monoid.actions.len(), self.partials.len());
        for element in self.monoid.elements() {
            if self.lost_with_winning_move(element, &has_winning_move).is_some() {
                continue;
            }
            if self.place(generator, element, &has_winning_move).is_none() {
                self.monoid.actions.push(self.table.row(element).to_vec());
                return true;
            }
            for partial in self.partials.split_off(proved) {
                let (word, bit) = self.bit_of(partial.placed, partial.to_come);
                self.is_met[word] &= !bit;
            }
        }
        false
    }

    /// For each element, whether beside it a heap with these moves has one to a losing element.
    fn winning_contexts(&self, moves: &HeapMoves) -> Vec<bool> {
        let mut options: Vec<Element> =
            moves.iter().map(|left| self.monoid.times(0, left.iter().copied())).collect();
        options.sort_unstable();
        options.dedup();
        let mut has_winning_move = vec![false; self.monoid.order()];
        for option in options {
            for (wins, &product) in has_winning_move.iter_mut().zip(self.table.row(option)) {
                *wins |= self.monoid.is_losing[product as usize];
            }
        }
        has_winning_move
    }

    /// The first element beside which a heap is called lost, though it has a winning move.
    fn lost_with_winning_move(&self, heap: Element, has_winning_move: &[bool]) -> Option<Element> {
        let mut contexts = self.table.row(heap).iter().zip(has_winning_move);
        contexts
            .position(|(&product, &wins)| wins && self.monoid.is_losing[product as usize])
            .map(|at| at as Element)
    }

    /// Adds any number of one more generator to each partial position. Stops at one that is complete.
    fn place(&mut self, generator: usize, heap: Element, has_winning_move: &[bool]) -> Option<usize> {
        let with_heap = self.table.row(heap);
        let mut without_heap = vec![Vec::new(); self.monoid.order()];
        with_heap
            .iter()
            .zip(0..)
            .for_each(|(&product, element)| without_heap[product as usize].push(element));
        let mut parent = 0;
        while let Some(&partial) = self.partials.get(parent) {
            halt::checkpoint();
            let (placed, beside_placed) =
                (with_heap[partial.placed as usize], self.table.row(partial.placed));
            for &to_come in &without_heap[partial.to_come as usize] {
                let (word, bit) = self.bit_of(placed, to_come);
                if self.is_met[word] & bit != 0 || has_winning_move[beside_placed[to_come as usize] as usize]
                {
                    continue;
                }
                self.is_met[word] |= bit;
                let origin = Origin { parent: parent as u32, generator: generator as u32 };
                self.partials.push(Partial { placed, to_come, origin });
                if to_come == 0 {
                    return Some(self.partials.len() - 1);
                }
            }
            parent += 1;
        }
        None
    }

    fn bit_of(&self, placed: Element, to_come: Element) -> (usize, u64) {
        let place = placed as usize * self.monoid.order() + to_come as usize;
        (place / 64, 1 << (place % 64))
    }

    fn position_of(&self, mut partial: usize, generators: usize) -> Counts {
        let empty_ones = self.monoid.is_losing.iter().filter(|&&is_losing| !is_losing).count();
        let mut counts = vec![0; generators];
        while partial >= empty_ones {
            let Origin { parent, generator } = self.partials[partial].origin;
            counts[generator as usize] += 1;
            partial = parent as usize;
        }
        Counts(counts)
    }
}
