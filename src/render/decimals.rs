//! Fractions as decimals, for programs that read nothing else.

use crate::engine::Rational;
use num_traits::Signed;

/// So many tell any two doubles apart.
const SIGNIFICANT_DIGITS: i64 = 17;

/// Exact for a dyadic number. Any other is rounded to 17 significant digits, or to one place if that is more.
pub fn spell(number: &Rational) -> String {
    if number.is_integer() {
        return number.to_string();
    }
    let places = match number.is_dyadic() {
        true => number.to_big().denom().bits() - 1,
        false => (SIGNIFICANT_DIGITS - 1 - magnitude(number)).max(1) as u64,
    };
    let text = number.decimal(places as u32);
    let last = text.trim_end_matches('0').len().max(text.len() + 1 - places as usize);
    text[..last].to_owned()
}

/// The exponent of the highest power of ten that is no larger than a nonzero number, whatever its sign.
pub fn magnitude(number: &Rational) -> i64 {
    let size = number.to_big().abs();
    let [above, below] = [size.numer(), size.denom()].map(ToString::to_string);
    let longest = above.len().max(below.len());
    let leading = |digits: &str| digits.to_owned() + &"0".repeat(longest - digits.len());
    above.len() as i64 - below.len() as i64 - i64::from(leading(&above) < leading(&below))
}
