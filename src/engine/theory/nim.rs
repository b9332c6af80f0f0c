//! The arithmetic of nim values.

/// The least natural number that is not among `values`.
pub fn mex(values: &[u64]) -> u64 {
    let mut present = vec![false; values.len()];
    for &value in values.iter().filter(|&&value| value < values.len() as u64) {
        present[value as usize] = true;
    }
    present.iter().take_while(|&&present| present).count() as u64
}

pub(super) fn nim_product(a: u64, b: u64) -> u64 {
    product_within(a, b, u64::BITS)
}

/// The nimbers of `bits` bits are a field. With `F` the root of its size, `F * F` is `F + F/2`.
fn product_within(a: u64, b: u64, bits: u32) -> u64 {
    if a <= 1 || b <= 1 {
        return a * b;
    }
    let half = bits / 2;
    let halves = |x: u64| (x >> half, x & ((1 << half) - 1));
    let ((a_high, a_low), (b_high, b_low)) = (halves(a), halves(b));
    let low = product_within(a_low, b_low, half);
    let high = product_within(a_high, b_high, half);
    let crossed = product_within(a_high ^ a_low, b_high ^ b_low, half);
    ((crossed ^ low) << half) ^ low ^ product_within(high, 1 << (half - 1), half)
}
