//! The inner loops of the scan. Each works on arrays of a fixed length, which the compiler turns into vector
//! instructions.

/// Which values have been seen. Every `u16` is an index, so none is checked.
pub type Seen = [bool; 1 << 16];

const BATCH: usize = 64;

pub fn new_seen() -> Box<Seen> {
    vec![false; size_of::<Seen>()].try_into().expect("it has that length")
}

/// Marks the exclusive or of the two lists, place by place.
pub fn mark(left: &[u16], right: &[u16], seen: &mut Seen) {
    let ((left, left_rest), (right, right_rest)) = (left.as_chunks::<BATCH>(), right.as_chunks::<BATCH>());
    left.iter().zip(right).for_each(|(left, right)| mark_batch(left, right, seen));
    left_rest.iter().zip(right_rest).for_each(|(left, right)| seen[usize::from(left ^ right)] = true);
}

#[inline]
pub fn mark_batch<const N: usize>(left: &[u16; N], right: &[u16; N], seen: &mut Seen) {
    let values: [u16; N] = std::array::from_fn(|place| left[place] ^ right[place]);
    values.iter().for_each(|&value| seen[usize::from(value)] = true);
}

/// About where the exclusive or of the two lists first equals `value`.
pub fn find(left: &[u16], right: &[u16], value: u16) -> Option<usize> {
    // An early exit within a batch would keep it from being vectorised.
    let has_value = |left: &[u16], right: &[u16]| {
        left.iter().zip(right).fold(false, |found, (left, right)| found | (left ^ right == value))
    };
    let ((left_batches, left_rest), (right_batches, right_rest)) =
        (left.as_chunks::<BATCH>(), right.as_chunks::<BATCH>());
    let batch = left_batches.iter().zip(right_batches).position(|(left, right)| has_value(left, right));
    batch.map(|batch| batch * BATCH).or_else(|| has_value(left_rest, right_rest).then_some(left.len()))
}

/// The least value from `least` on that has not been seen.
pub fn first_unseen(seen: &Seen, least: u16) -> u16 {
    let (words, _) = seen[usize::from(least)..].as_chunks::<8>();
    let unseen = words.iter().map(|word| !u64::from_le_bytes(word.map(u8::from)) & (u64::MAX / 255));
    let (word, bits) = unseen.enumerate().find(|&(_, bits)| bits != 0).expect("no value is near 2^16");
    least + 8 * word as u16 + bits.trailing_zeros() as u16 / 8
}
