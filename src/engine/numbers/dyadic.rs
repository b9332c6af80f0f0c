//! Numbers whose denominator is a power of two: the numbers that are short games.

mod big;
mod places;

pub(in crate::engine) use big::BigDyadic;

use crate::runtime::heap::{Trace, Tracer};
use crate::runtime::limits;
use num_rational::BigRational;
use num_traits::ToPrimitive;
use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::{Add, Neg, Sub};

/// An exact dyadic rational of any size.
// An even word is the number in fixed point. An odd word is the place of any other number in `places`.
// Each number has one representation, so equality and hashing look at the word alone.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Dyadic(i64);

/// The word of 1 is `1 << POINT`, which leaves 20 binary places and 42 bits before the point.
const POINT: u32 = 21;

impl Dyadic {
    pub const ZERO: Dyadic = Dyadic(0);
    pub const ONE: Dyadic = Dyadic(1 << POINT);

    /// `numerator / 2^exponent`.
    pub fn new(numerator: i64, exponent: u32) -> Dyadic {
        if exponent < POINT
            && let Some(word) = numerator.checked_mul(1 << (POINT - exponent))
        {
            return Dyadic(word);
        }
        limits::NUMBER_BITS.check(exponent.into());
        BigDyadic::new(numerator.into(), exponent.into()).into()
    }

    pub(in crate::engine) fn to_big(self) -> Cow<'static, BigDyadic> {
        match self.word_fraction() {
            Some((top, _)) => {
                Cow::Owned(BigDyadic { numerator: top.into(), exponent: self.exponent().into() })
            }
            None => Cow::Borrowed(self.big()),
        }
    }

    fn big(self) -> &'static BigDyadic {
        &places::at((self.0 >> 1) as usize).number
    }

    /// `None` unless the denominator is a power of two.
    pub(crate) fn from_rational(number: &BigRational) -> Option<Dyadic> {
        let exponent = number.denom().bits() - 1;
        is_dyadic(number).then(|| BigDyadic { numerator: number.numer().clone(), exponent }.into())
    }

    /// `None` unless the number fits the fixed-point word.
    pub(in crate::engine) fn word_from_rational(number: &BigRational) -> Option<Dyadic> {
        Dyadic::word_from_fraction(number.numer().to_i64()?, number.denom().to_i64()?)
    }

    /// The same, for a fraction in lowest terms.
    pub(in crate::engine) fn word_from_fraction(numerator: i64, denominator: i64) -> Option<Dyadic> {
        let fits = denominator.count_ones() == 1 && denominator < 1 << POINT;
        fits.then(|| numerator.checked_mul((1 << POINT) / denominator).map(Dyadic))?
    }

    #[inline]
    pub(in crate::engine) fn word_from_integer(integer: i64) -> Option<Dyadic> {
        integer.checked_mul(Dyadic::ONE.0).map(Dyadic)
    }

    #[inline]
    pub(crate) fn is_word(self) -> bool {
        self.0 & 1 == 0
    }

    /// Identifies the number within this process.
    #[inline]
    pub(crate) fn bits(self) -> u64 {
        self.0 as u64
    }

    /// A word's numerator and denominator, in lowest terms.
    pub(in crate::engine) fn word_fraction(self) -> Option<(i64, i64)> {
        let twos = self.0.trailing_zeros().min(POINT);
        self.is_word().then(|| (self.0 >> twos, 1 << (POINT - twos)))
    }

    pub(crate) fn to_rational(self) -> BigRational {
        match self.word_fraction() {
            Some((numerator, denominator)) => BigRational::new_raw(numerator.into(), denominator.into()),
            None => self.big().to_rational(),
        }
    }

    /// The number, if it is an integer that fits.
    #[inline]
    pub fn to_i64(self) -> Option<i64> {
        match self.is_word() {
            true => (self.0 & (Dyadic::ONE.0 - 1) == 0).then_some(self.0 >> POINT),
            false => self.is_integer().then(|| self.big().numerator.to_i64())?,
        }
    }

    /// The denominator is two to this power.
    pub fn exponent(self) -> u32 {
        match self.is_word() {
            true => POINT.saturating_sub(self.0.trailing_zeros()),
            false => self.big().exponent as u32,
        }
    }

    pub fn is_integer(self) -> bool {
        self.exponent() == 0
    }

    #[inline]
    pub(crate) fn is_negative(self) -> bool {
        self < Dyadic::ZERO
    }

    pub(crate) fn abs(self) -> Dyadic {
        if self.is_negative() { -self } else { self }
    }

    pub(crate) fn floor(self) -> Dyadic {
        match self.is_word() {
            true => Dyadic(self.0 & !(Dyadic::ONE.0 - 1)),
            false => BigDyadic::new(&self.big().numerator >> self.exponent(), 0).into(),
        }
    }

    #[inline]
    pub(crate) fn half(self) -> Dyadic {
        match self.0 & 3 {
            0 => Dyadic(self.0 >> 1),
            _ => self.big_product(Dyadic(Dyadic::ONE.0 / 2)),
        }
    }

    pub(crate) fn times(self, other: Dyadic) -> Dyadic {
        self.word_product(other).unwrap_or_else(|| self.big_product(other))
    }

    #[inline]
    fn both_words(self, other: Dyadic) -> bool {
        (self.0 | other.0) & 1 == 0
    }

    #[inline]
    pub(in crate::engine) fn word_sum(self, other: Dyadic) -> Option<Dyadic> {
        self.0.checked_add(other.0).filter(|_| self.both_words(other)).map(Dyadic)
    }

    #[inline]
    pub(in crate::engine) fn word_difference(self, other: Dyadic) -> Option<Dyadic> {
        self.0.checked_sub(other.0).filter(|_| self.both_words(other)).map(Dyadic)
    }

    #[inline]
    pub(in crate::engine) fn word_product(self, other: Dyadic) -> Option<Dyadic> {
        let product = i128::from(self.0) * i128::from(other.0);
        let exact = self.both_words(other) && product.trailing_zeros() > POINT;
        i64::try_from(product >> POINT).ok().filter(|_| exact).map(Dyadic)
    }

    pub(in crate::engine) fn word_quotient(self, other: Dyadic) -> Option<Dyadic> {
        let (dividend, divisor) = (i128::from(self.0) << POINT, i128::from(other.0));
        let exact = self.both_words(other) && dividend.checked_rem(divisor * 2) == Some(0);
        exact.then(|| i64::try_from(dividend / divisor).ok().map(Dyadic))?
    }

    #[cold]
    fn big_sum(self, other: Dyadic) -> Dyadic {
        (&*self.to_big() + &*other.to_big()).into()
    }

    #[cold]
    fn big_difference(self, other: Dyadic) -> Dyadic {
        (&*self.to_big() - &*other.to_big()).into()
    }

    #[cold]
    fn big_product(self, other: Dyadic) -> Dyadic {
        (&*self.to_big() * &*other.to_big()).into()
    }

    #[cold]
    fn big_cmp(self, other: Dyadic) -> Ordering {
        self.to_big().cmp(&other.to_big())
    }

    /// The simplest number between two bounds, if there is one. `None` is no bound.
    pub(in crate::engine) fn simplest_between(low: Option<Bound>, high: Option<Bound>) -> Option<Dyadic> {
        let above_low = |x: Dyadic| low.is_none_or(|low| x > low.at || (x == low.at && !low.strict));
        let below_high = |x: Dyadic| high.is_none_or(|high| x < high.at || (x == high.at && !high.strict));
        if let (Some(low), Some(high)) = (low, high)
            && low.at >= high.at
        {
            return (above_low(low.at) && below_high(low.at)).then_some(low.at);
        }
        let Some(low) = low.filter(|_| !above_low(Dyadic::ZERO)) else {
            if below_high(Dyadic::ZERO) {
                return Some(Dyadic::ZERO);
            }
            let mirror = |bound: Bound| Bound { at: -bound.at, ..bound };
            return Dyadic::simplest_between(high.map(mirror), low.map(mirror)).map(Neg::neg);
        };
        let (mut candidate, mut step) = (low.at.floor(), Dyadic::ONE);
        loop {
            match (above_low(candidate), below_high(candidate)) {
                (true, true) => return Some(candidate),
                (false, _) => candidate = candidate + step,
                (true, false) => candidate = candidate - step,
            }
            step = step.half();
            crate::runtime::halt::checkpoint();
        }
    }
}

/// One end of an interval; a strict one leaves its own point out.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Bound {
    pub at: Dyadic,
    pub strict: bool,
}

pub(in crate::engine) fn is_dyadic(number: &BigRational) -> bool {
    number.denom().magnitude().count_ones() == 1
}

impl From<i64> for Dyadic {
    #[inline]
    fn from(integer: i64) -> Dyadic {
        Dyadic::new(integer, 0)
    }
}

impl From<BigDyadic> for Dyadic {
    #[cold]
    fn from(number: BigDyadic) -> Dyadic {
        let word = number.numerator.to_i64().filter(|_| number.exponent < POINT.into());
        word.and_then(|word| word.checked_mul(Dyadic::ONE.0 >> number.exponent)).map(Dyadic).unwrap_or_else(
            || {
                number.check_size();
                Dyadic((places::of(number) as i64) << 1 | 1)
            },
        )
    }
}

impl Trace for Dyadic {
    #[inline]
    fn trace(&self, tracer: &mut Tracer) {
        if !self.is_word() {
            tracer.object(places::at((self.0 >> 1) as usize));
        }
    }
}

impl Add for Dyadic {
    type Output = Dyadic;
    #[inline]
    fn add(self, other: Dyadic) -> Dyadic {
        self.word_sum(other).unwrap_or_else(|| self.big_sum(other))
    }
}

impl Sub for Dyadic {
    type Output = Dyadic;
    #[inline]
    fn sub(self, other: Dyadic) -> Dyadic {
        self.word_difference(other).unwrap_or_else(|| self.big_difference(other))
    }
}

impl Neg for Dyadic {
    type Output = Dyadic;
    #[inline]
    fn neg(self) -> Dyadic {
        Dyadic::ZERO - self
    }
}

impl std::iter::Sum for Dyadic {
    fn sum<I: Iterator<Item = Dyadic>>(terms: I) -> Dyadic {
        terms.fold(Dyadic::ZERO, Add::add)
    }
}

impl Ord for Dyadic {
    #[inline]
    fn cmp(&self, other: &Dyadic) -> Ordering {
        if self.both_words(*other) { self.0.cmp(&other.0) } else { self.big_cmp(*other) }
    }
}

impl PartialOrd for Dyadic {
    #[inline]
    fn partial_cmp(&self, other: &Dyadic) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    #[inline]
    fn lt(&self, other: &Dyadic) -> bool {
        if self.both_words(*other) { self.0 < other.0 } else { self.big_cmp(*other).is_lt() }
    }

    #[inline]
    fn gt(&self, other: &Dyadic) -> bool {
        other.lt(self)
    }

    #[inline]
    fn le(&self, other: &Dyadic) -> bool {
        !other.lt(self)
    }

    #[inline]
    fn ge(&self, other: &Dyadic) -> bool {
        !self.lt(other)
    }
}

impl std::fmt::Display for Dyadic {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.word_fraction() {
            Some((integer, 1)) => write!(f, "{integer}"),
            Some((numerator, denominator)) => write!(f, "{numerator}/{denominator}"),
            None => write!(f, "{}", self.to_rational()),
        }
    }
}

impl std::fmt::Debug for Dyadic {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{self}")
    }
}
