//! Every way to choose so many items from a pool, with repeats and without regard to order.

use crate::runtime::halt;

/// Multisets as rising lists of places in the pool: by size, and then in dictionary order.
pub struct Multisets {
    pool: usize,
    /// Each size, with the number of multisets up to and including that size.
    sizes: Vec<(usize, u64)>,
}

/// How many multisets of `size` a pool has, if that is below 2^62.
fn count(pool: usize, size: usize) -> Option<u64> {
    let Some(bars) = pool.checked_sub(1) else { return Some((size == 0).into()) };
    let (top, steps) = (bars as u128 + size as u128, bars.min(size) as u128);
    let step = |so_far: u128, k: u128| {
        Some(so_far.checked_mul(top - steps + k)? / k).filter(|count| count >> 62 == 0)
    };
    (1..=steps).try_fold(1, step).map(|count| count as u64)
}

impl Multisets {
    /// `None` if there are 2^62 or more.
    pub fn new(pool: usize, sizes: impl IntoIterator<Item = usize>) -> Option<Multisets> {
        let mut total = 0;
        let sizes = sizes.into_iter().map(|size| {
            total += count(pool, size)?;
            (total >> 62 == 0).then_some((size, total))
        });
        Some(Multisets { pool, sizes: sizes.collect::<Option<_>>()? })
    }

    pub fn len(&self) -> u64 {
        self.sizes.last().map_or(0, |size| size.1)
    }

    pub fn sizes(&self) -> impl Iterator<Item = usize> {
        self.sizes.iter().map(|size| size.0)
    }

    /// The multiset at `rank`, which must be below the length.
    pub fn get(&self, rank: u64) -> Vec<usize> {
        let (size, end) = self.sizes[self.sizes.partition_point(|size| size.1 <= rank)];
        let (mut from_end, mut lowest) = (end - rank, 0);
        let places = (1..=size).rev().map(|left| {
            halt::checkpoint();
            // The multisets that use nothing below a place are the last ones, so find the highest
            // place whose multisets still include this one.
            let starting_at = |place: usize| count(self.pool - place, left).unwrap_or(u64::MAX);
            let mut beyond = self.pool;
            while beyond - lowest > 1 {
                let middle = lowest.midpoint(beyond);
                if starting_at(middle) >= from_end { lowest = middle } else { beyond = middle }
            }
            from_end -= starting_at(lowest + 1);
            lowest
        });
        places.collect()
    }

    /// Turns the multiset at `rank - 1` into the one at `rank`, faster than [`Multisets::get`].
    pub fn advance(&self, places: &mut Vec<usize>, rank: u64) {
        match places.iter().rposition(|&place| place + 1 < self.pool) {
            Some(last) => {
                let raised = places[last] + 1;
                places[last..].fill(raised);
            }
            None => *places = self.get(rank),
        }
    }
}
