//! Rationals of any size: the numbers of the language.

use super::dyadic::is_dyadic;
use crate::engine::Dyadic;
use crate::runtime::limits;
use num_bigint::BigInt;
use num_rational::{BigRational, Rational64};
use num_traits::{Signed, ToPrimitive};
use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::Arc;

/// Unlike a large [`Dyadic`], a large rational is freed without a collection.
#[derive(Clone, Debug)]
pub enum Rational {
    /// Always a fixed-point word.
    Word(Dyadic),
    /// A numerator and a denominator in lowest terms, such as a third. Never a number that fits a word.
    Small(i32, i32),
    /// Never a number that fits either of those.
    Big(Arc<BigRational>),
}

use Rational::{Big, Small, Word};

/// A numerator and a denominator, with room for the product of any two.
type Fraction = (i128, i128);

/// The library's own comparison recurses once for each term of a continued fraction.
fn compare(a: &Rational, b: &Rational) -> Ordering {
    if let (Some(a), Some(b)) = (a.to_fraction(), b.to_fraction()) {
        return (a.0 * b.1).cmp(&(b.0 * a.1));
    }
    let (a, b) = (a.to_big(), b.to_big());
    (a.numer() * b.denom()).cmp(&(b.numer() * a.denom()))
}

impl Rational {
    pub const ZERO: Rational = Word(Dyadic::ZERO);

    pub fn to_big(&self) -> BigRational {
        match self {
            Word(word) => word.to_rational(),
            Small(numerator, denominator) => BigRational::new_raw((*numerator).into(), (*denominator).into()),
            Big(big) => (**big).clone(),
        }
    }

    fn to_fraction(&self) -> Option<Fraction> {
        match self {
            Word(word) => {
                word.word_fraction().map(|(numerator, denominator)| (numerator.into(), denominator.into()))
            }
            Small(numerator, denominator) => Some(((*numerator).into(), (*denominator).into())),
            Big(_) => None,
        }
    }

    /// `None` unless the terms are small, and the number fits a word or a small fraction.
    fn from_fraction((numerator, denominator): Fraction) -> Option<Rational> {
        let narrow = |term: i128| i64::try_from(term).ok().filter(|&term| term != i64::MIN);
        let (numerator, denominator) = Rational64::new(narrow(numerator)?, narrow(denominator)?).into_raw();
        limits::NUMBER_BITS.check(u64::from(numerator.abs().max(denominator).ilog2()) + 1);
        let small = || Some(Small(numerator.try_into().ok()?, denominator.try_into().ok()?));
        Dyadic::word_from_fraction(numerator, denominator).map(Word).or_else(small)
    }

    #[inline]
    pub fn to_dyadic(&self) -> Option<Dyadic> {
        match self {
            Word(word) => Some(*word),
            Small(..) => self.is_dyadic().then(|| Dyadic::from_rational(&self.to_big()))?,
            Big(big) => Dyadic::from_rational(big),
        }
    }

    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self {
            Word(word) => word.to_i64(),
            Small(..) => None,
            Big(big) => big.is_integer().then(|| big.numer().to_i64())?,
        }
    }

    /// A float near it, for choices that no result depends on.
    pub fn roughly(&self) -> f64 {
        let big = || self.to_big().to_f64().unwrap_or(f64::NAN);
        self.to_fraction()
            .map_or_else(big, |(numerator, denominator)| numerator as i64 as f64 / denominator as i64 as f64)
    }

    pub fn to_u64(&self) -> Option<u64> {
        match self {
            Big(big) => big.is_integer().then(|| big.numer().to_u64())?,
            _ => self.to_i64()?.try_into().ok(),
        }
    }

    pub fn is_dyadic(&self) -> bool {
        match self {
            Word(_) => true,
            Small(_, denominator) => denominator.count_ones() == 1,
            Big(big) => is_dyadic(big),
        }
    }

    /// Whether it is a small number that is a whole multiple of `1 / steps`.
    pub fn is_on_grid(&self, steps: u32) -> bool {
        let denominator = self.to_fraction().and_then(|fraction| u32::try_from(fraction.1).ok());
        denominator.is_some_and(|denominator| steps.is_multiple_of(denominator))
    }

    pub fn is_integer(&self) -> bool {
        match self {
            Word(word) => word.is_integer(),
            Small(..) => false,
            Big(big) => big.is_integer(),
        }
    }

    pub fn floor(&self) -> Rational {
        match self {
            Word(word) => Word(word.floor()),
            Small(numerator, denominator) => i64::from(numerator.div_euclid(*denominator)).into(),
            Big(big) => big.floor().into(),
        }
    }

    /// With so many places after the point, and halves rounded away from 0.
    pub fn decimal(&self, places: u32) -> String {
        let (numerator, denominator) = self.to_big().into_raw();
        let scaled = numerator.abs() * BigInt::from(10).pow(places);
        let rounded: BigInt = (scaled * 2 + &denominator) / (denominator * 2);
        let sign = if numerator.is_negative() && rounded.is_positive() { "-" } else { "" };
        let digits = rounded.to_string();
        let digits = "0".repeat((places as usize + 1).saturating_sub(digits.len())) + &digits;
        let (whole, fraction) = digits.split_at(digits.len() - places as usize);
        format!("{sign}{whole}{}{fraction}", if places > 0 { "." } else { "" })
    }

    #[inline]
    fn combine(
        &self,
        other: &Rational,
        in_words: impl FnOnce(Dyadic, Dyadic) -> Option<Dyadic>,
        in_fractions: fn(Fraction, Fraction) -> Fraction,
        in_general: fn(BigRational, BigRational) -> BigRational,
    ) -> Rational {
        if let (Word(a), Word(b)) = (self, other)
            && let Some(word) = in_words(*a, *b)
        {
            return Word(word);
        }
        self.combine_beyond_words(other, in_fractions, in_general)
    }

    #[cold]
    fn combine_beyond_words(
        &self,
        other: &Rational,
        in_fractions: fn(Fraction, Fraction) -> Fraction,
        in_general: fn(BigRational, BigRational) -> BigRational,
    ) -> Rational {
        let small = || Rational::from_fraction(in_fractions(self.to_fraction()?, other.to_fraction()?));
        small().unwrap_or_else(|| in_general(self.to_big(), other.to_big()).into())
    }

    /// `None` for a division by zero.
    pub fn checked_div(&self, other: &Rational) -> Option<Rational> {
        (*other != Rational::ZERO)
            .then(|| self.combine(other, Dyadic::word_quotient, |a, b| (a.0 * b.1, a.1 * b.0), |a, b| a / b))
    }

    /// The remainder has the divisor's sign. `None` for a division by zero.
    pub fn checked_rem(&self, other: &Rational) -> Option<Rational> {
        if let (Some(a), Some(b @ 1..)) = (self.to_i64(), other.to_i64()) {
            return Some(a.rem_euclid(b).into());
        }
        Some(self - &(other * &self.checked_div(other)?.floor()))
    }

    /// `None` for a negative power of zero.
    pub fn checked_pow(&self, exponent: &BigInt) -> Option<Rational> {
        let base = self.to_big();
        let bits_per_factor = base.numer().bits().max(base.denom().bits()) - 1;
        let count = match exponent.abs().to_u32() {
            Some(count) => count,
            // Powers of 0, 1 and -1 depend on the parity alone.
            None if bits_per_factor == 0 => 2 + u32::from(exponent.bit(0)),
            None => crate::runtime::halt::stop(crate::runtime::halt::Reason::Limit(limits::NUMBER_BITS)),
        };
        limits::NUMBER_BITS.check(bits_per_factor.saturating_mul(count.into()));
        let power: Rational = num_traits::Pow::pow(base, count).into();
        if exponent.is_negative() { Rational::from(1).checked_div(&power) } else { Some(power) }
    }
}

/// Arithmetic that gives up unless the operands and the result are all words, and so allocates nothing.
pub mod words {
    use super::Dyadic;

    #[inline(always)]
    pub fn order(a: Dyadic, b: Dyadic) -> std::cmp::Ordering {
        a.bits().cast_signed().cmp(&b.bits().cast_signed())
    }

    #[inline]
    pub fn sum(a: Dyadic, b: Dyadic) -> Option<Dyadic> {
        a.word_sum(b)
    }

    #[inline]
    pub fn difference(a: Dyadic, b: Dyadic) -> Option<Dyadic> {
        a.word_difference(b)
    }

    #[inline]
    pub fn product(a: Dyadic, b: Dyadic) -> Option<Dyadic> {
        a.word_product(b)
    }

    /// Of integers, by a positive divisor.
    #[inline]
    pub fn remainder(a: Dyadic, b: Dyadic) -> Option<Dyadic> {
        Dyadic::word_from_integer(a.to_i64()?.rem_euclid(b.to_i64().filter(|&b| b > 0)?))
    }
}

impl From<BigRational> for Rational {
    fn from(number: BigRational) -> Rational {
        limits::NUMBER_BITS.check(number.numer().bits().max(number.denom().bits()));
        let small = || Some(Small(number.numer().to_i32()?, number.denom().to_i32()?));
        Dyadic::word_from_rational(&number).map(Word).or_else(small).unwrap_or_else(|| Big(Arc::new(number)))
    }
}

impl From<Dyadic> for Rational {
    #[inline]
    fn from(number: Dyadic) -> Rational {
        if number.is_word() { Word(number) } else { number.to_rational().into() }
    }
}

impl From<i64> for Rational {
    #[inline]
    fn from(integer: i64) -> Rational {
        Dyadic::word_from_integer(integer)
            .map_or_else(|| BigRational::from_integer(integer.into()).into(), Word)
    }
}

impl Add for &Rational {
    type Output = Rational;
    #[inline]
    fn add(self, other: &Rational) -> Rational {
        self.combine(other, Dyadic::word_sum, |a, b| (a.0 * b.1 + b.0 * a.1, a.1 * b.1), |a, b| a + b)
    }
}

impl Sub for &Rational {
    type Output = Rational;
    #[inline]
    fn sub(self, other: &Rational) -> Rational {
        self.combine(other, Dyadic::word_difference, |a, b| (a.0 * b.1 - b.0 * a.1, a.1 * b.1), |a, b| a - b)
    }
}

impl Mul for &Rational {
    type Output = Rational;
    #[inline]
    fn mul(self, other: &Rational) -> Rational {
        self.combine(other, Dyadic::word_product, |a, b| (a.0 * b.0, a.1 * b.1), |a, b| a * b)
    }
}

impl Neg for &Rational {
    type Output = Rational;
    fn neg(self) -> Rational {
        &Rational::ZERO - self
    }
}

impl PartialEq for Rational {
    #[inline]
    fn eq(&self, other: &Rational) -> bool {
        match (self, other) {
            (Word(a), Word(b)) => a == b,
            (Small(a, b), Small(c, d)) => (a, b) == (c, d),
            (Big(a), Big(b)) => a.numer() == b.numer() && a.denom() == b.denom(),
            _ => false,
        }
    }
}

impl Eq for Rational {}

impl std::hash::Hash for Rational {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        match self {
            Word(word) => word.hash(state),
            Small(numerator, denominator) => (numerator, denominator).hash(state),
            Big(big) => (big.numer(), big.denom()).hash(state),
        }
    }
}

impl Ord for Rational {
    #[inline]
    fn cmp(&self, other: &Rational) -> Ordering {
        match (self, other) {
            (Word(a), Word(b)) => a.cmp(b),
            _ => compare(self, other),
        }
    }
}

impl PartialOrd for Rational {
    #[inline]
    fn partial_cmp(&self, other: &Rational) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl std::fmt::Display for Rational {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Word(word) => word.fmt(f),
            Small(..) => self.to_big().fmt(f),
            Big(big) => big.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    /// Fractions whose terms lie around each size at which the representation changes.
    fn fractions() -> impl Strategy<Value = BigRational> {
        let term = (prop::sample::select(&[0, 3, 20, 21, 31, 42, 63, 70][..]), -3..4i64);
        let term = term.prop_map(|(bits, offset)| (BigInt::from(1) << bits) + offset);
        (term.clone(), term, any::<bool>()).prop_map(|(above, below, is_negative): (BigInt, BigInt, bool)| {
            BigRational::new(if is_negative { -above } else { above }, below.max(1.into()))
        })
    }

    proptest! {
        #![proptest_config(crate::engine::testing::seeded(4000))]

        #[test]
        fn every_representation_computes_as_big_rationals_do(a in fractions(), b in fractions()) {
            let (x, y) = (Rational::from(a.clone()), Rational::from(b.clone()));
            let results = [&x + &y, &x - &y, &x * &y, x.floor()];
            prop_assert_eq!(results, [&a + &b, &a - &b, &a * &b, a.floor()].map(Rational::from));
            prop_assert_eq!(x.checked_div(&y), (y != Rational::ZERO).then(|| (&a / &b).into()));
            prop_assert_eq!((x.cmp(&y), x.is_integer(), x.to_string()), (a.cmp(&b), a.is_integer(), a.to_string()));
            prop_assert_eq!(x.to_dyadic().map(Rational::from), is_dyadic(&a).then_some(x));
        }
    }
}
