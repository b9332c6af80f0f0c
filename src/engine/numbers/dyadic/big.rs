//! Dyadic numbers that own their digits.

use crate::runtime::limits;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::One;
use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::{Add, Mul, Sub};

/// `numerator / 2^exponent` in lowest terms. Unlike a large [`super::Dyadic`], it is freed as soon as it is dropped.
#[derive(Clone, PartialEq, Eq, Hash, Default, Debug)]
pub struct BigDyadic {
    pub(super) numerator: BigInt,
    pub(super) exponent: u64,
}

impl BigDyadic {
    /// Shifts bring it to lowest terms, where a rational would need a slow common divisor.
    pub(super) fn new(numerator: BigInt, exponent: u64) -> BigDyadic {
        let twos = numerator.trailing_zeros().map_or(exponent, |twos| twos.min(exponent));
        BigDyadic { numerator: numerator >> twos, exponent: exponent - twos }
    }

    pub(super) fn to_rational(&self) -> BigRational {
        BigRational::new_raw(self.numerator.clone(), BigInt::one() << self.exponent)
    }

    pub fn half(self) -> BigDyadic {
        BigDyadic::new(self.numerator, self.exponent + 1)
    }

    /// Halts if the numerator or the denominator has too many bits.
    pub fn check_size(&self) {
        limits::NUMBER_BITS.check(self.numerator.bits().max(self.exponent + 1));
    }

    /// Both numerators over one denominator, and its exponent.
    fn aligned<'a>(&'a self, other: &'a BigDyadic) -> ([Cow<'a, BigInt>; 2], u64) {
        let exponent = self.exponent.max(other.exponent);
        let scaled = |number: &'a BigDyadic| match exponent - number.exponent {
            0 => Cow::Borrowed(&number.numerator),
            places => Cow::Owned(&number.numerator << places),
        };
        ([scaled(self), scaled(other)], exponent)
    }
}

impl Add for &BigDyadic {
    type Output = BigDyadic;
    fn add(self, other: &BigDyadic) -> BigDyadic {
        let ([a, b], exponent) = self.aligned(other);
        BigDyadic::new(a.into_owned() + &*b, exponent)
    }
}

impl Sub for &BigDyadic {
    type Output = BigDyadic;
    fn sub(self, other: &BigDyadic) -> BigDyadic {
        let ([a, b], exponent) = self.aligned(other);
        BigDyadic::new(a.into_owned() - &*b, exponent)
    }
}

impl Mul for &BigDyadic {
    type Output = BigDyadic;
    fn mul(self, other: &BigDyadic) -> BigDyadic {
        BigDyadic::new(&self.numerator * &other.numerator, self.exponent + other.exponent)
    }
}

impl Ord for BigDyadic {
    fn cmp(&self, other: &BigDyadic) -> Ordering {
        let ([a, b], _) = self.aligned(other);
        a.cmp(&b)
    }
}

impl PartialOrd for BigDyadic {
    fn partial_cmp(&self, other: &BigDyadic) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
