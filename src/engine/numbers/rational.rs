//! Rationals of any size: the numbers of the language.

use super::dyadic::is_dyadic;
use crate::engine::Dyadic;
use crate::runtime::limits;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};
use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::Arc;

/// Unlike a large [`Dyadic`], a large rational is freed when it is no longer used.
#[derive(Clone, Debug)]
pub enum Rational {
    /// Always a fixed-point word.
    Word(Dyadic),
    /// Never a number that fits a word.
    Big(Arc<BigRational>),
}

use Rational::{Big, Word};

/// The library's own comparison recurses once for each term of a continued fraction.
fn compare(a: &BigRational, b: &BigRational) -> Ordering {
    (a.numer() * b.denom()).cmp(&(b.numer() * a.denom()))
}

impl Rational {
    pub const ZERO: Rational = Word(Dyadic::ZERO);

    pub fn to_big(&self) -> BigRational {
        match self {
            Word(word) => word.to_rational(),
            Big(big) => (**big).clone(),
        }
    }

    #[inline]
    pub fn to_dyadic(&self) -> Option<Dyadic> {
        match self {
            Word(word) => Some(*word),
            Big(big) => Dyadic::from_rational(big),
        }
    }

    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self {
            Word(word) => word.to_i64(),
            Big(big) => big.is_integer().then(|| big.numer().to_i64())?,
        }
    }

    pub fn is_dyadic(&self) -> bool {
        match self {
            Word(_) => true,
            Big(big) => is_dyadic(big),
        }
    }

    pub fn is_integer(&self) -> bool {
        match self {
            Word(word) => word.is_integer(),
            Big(big) => big.is_integer(),
        }
    }

    pub fn floor(&self) -> Rational {
        match self {
            Word(word) => Word(word.floor()),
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
        in_general: fn(BigRational, BigRational) -> BigRational,
    ) -> Rational {
        if let (Word(a), Word(b)) = (self, other)
            && let Some(word) = in_words(*a, *b)
        {
            return Word(word);
        }
        self.combine_big(other, in_general)
    }

    #[cold]
    fn combine_big(
        &self,
        other: &Rational,
        operation: fn(BigRational, BigRational) -> BigRational,
    ) -> Rational {
        operation(self.to_big(), other.to_big()).into()
    }

    /// `None` for a division by zero.
    pub fn checked_div(&self, other: &Rational) -> Option<Rational> {
        (*other != Rational::ZERO).then(|| self.combine(other, Dyadic::word_quotient, |a, b| a / b))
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
            None => crate::runtime::halt::stop(crate::runtime::halt::Reason::Limit(&limits::NUMBER_BITS)),
        };
        limits::NUMBER_BITS.check(bits_per_factor.saturating_mul(count.into()));
        let power: Rational = num_traits::Pow::pow(base, count).into();
        if exponent.is_negative() { Rational::from(1).checked_div(&power) } else { Some(power) }
    }
}

/// Arithmetic that gives up unless the operands and the result are all words, and so allocates nothing.
pub mod words {
    use super::Dyadic;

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
        Dyadic::word_from_rational(&number).map_or_else(|| Big(Arc::new(number)), Word)
    }
}

impl From<Dyadic> for Rational {
    #[inline]
    fn from(number: Dyadic) -> Rational {
        if number.is_word() { Word(number) } else { Big(Arc::new(number.to_rational())) }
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
        self.combine(other, Dyadic::word_sum, |a, b| a + b)
    }
}

impl Sub for &Rational {
    type Output = Rational;
    #[inline]
    fn sub(self, other: &Rational) -> Rational {
        self.combine(other, Dyadic::word_difference, |a, b| a - b)
    }
}

impl Mul for &Rational {
    type Output = Rational;
    #[inline]
    fn mul(self, other: &Rational) -> Rational {
        self.combine(other, Dyadic::word_product, |a, b| a * b)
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
            Big(big) => (big.numer(), big.denom()).hash(state),
        }
    }
}

impl Ord for Rational {
    #[inline]
    fn cmp(&self, other: &Rational) -> Ordering {
        match (self, other) {
            (Word(a), Word(b)) => a.cmp(b),
            _ => compare(&self.to_big(), &other.to_big()),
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
            Big(big) => big.fmt(f),
        }
    }
}
