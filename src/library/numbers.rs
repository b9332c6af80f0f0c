//! Builtins on numbers.

use super::library_file;
use crate::engine::Rational;
use crate::eval::Topic;
use crate::value::{Error, FromValue, Result, Value};
use num_bigint::BigInt;
use num_integer::Integer as _;
use num_rational::BigRational;

pub static TOPIC: Topic =
    Topic { title: "Numbers", builtins: BUILTINS, script: library_file!("numbers.miai"), ..Topic::EMPTY };

builtins!(
    /// The greatest integer that is at most x.
    ///
    /// > floor(-7/2)
    /// -4
    fn floor(x: Rational) -> Rational {
        x.floor()
    }

    /// The number above the line, in lowest terms.
    ///
    /// > numerator(-6/8)
    /// -3
    fn numerator(x: Rational) -> Rational {
        BigRational::from_integer(x.to_big().into_raw().0).into()
    }

    /// The number below the line, in lowest terms.
    ///
    /// > denominator(-6/8)
    /// 4
    fn denominator(x: Rational) -> Rational {
        BigRational::from_integer(x.to_big().into_raw().1).into()
    }

    /// a divided by b, rounded down. `a % b` is what is left.
    ///
    /// > quotient(-7, 2)
    /// -4
    fn quotient(a: Rational, b: Rational) -> Result<Rational> {
        let small = a.to_i64().zip(b.to_i64().filter(|&b| b > 0)).map(|(a, b)| a.div_euclid(b).into());
        small
            .or_else(|| Some(a.checked_div(&b)?.floor()))
            .ok_or_else(|| Error::new("division by zero").in_argument(1))
    }

    /// The greatest common divisor of two integers. It is never negative.
    ///
    /// > gcd(12, -18)
    /// 6
    fn gcd(a: Integer, b: Integer) -> Rational {
        on_integers(a, b, |a, b| (a != i64::MIN && b != i64::MIN).then(|| a.gcd(&b)), |a, b| a.gcd(&b))
    }

    /// The bits that both integers have. A negative one is in two's complement.
    ///
    /// > bit_and(6, 3)
    /// 2
    fn bit_and(a: Integer, b: Integer) -> Rational {
        on_integers(a, b, |a, b| Some(a & b), |a, b| a & b)
    }

    /// The bits that either integer has.
    ///
    /// > bit_or(6, 3)
    /// 7
    fn bit_or(a: Integer, b: Integer) -> Rational {
        on_integers(a, b, |a, b| Some(a | b), |a, b| a | b)
    }

    /// The bits that just one of the integers has: their nim sum.
    ///
    /// > bit_xor(6, 3)
    /// 5
    fn bit_xor(a: Integer, b: Integer) -> Rational {
        on_integers(a, b, |a, b| Some(a ^ b), |a, b| a ^ b)
    }
);

struct Integer(Rational);

impl FromValue<'_> for Integer {
    const EXPECTED: &'static str = "an integer";

    #[inline]
    fn convert(value: &Value) -> Option<Integer> {
        value.as_number().filter(Rational::is_integer).map(Integer)
    }
}

#[inline]
fn on_integers(
    a: Integer,
    b: Integer,
    small: impl Fn(i64, i64) -> Option<i64>,
    large: fn(BigInt, BigInt) -> BigInt,
) -> Rational {
    match a.0.to_i64().zip(b.0.to_i64()).and_then(|(a, b)| small(a, b)) {
        Some(result) => result.into(),
        None => BigRational::from_integer(large(a.0.to_big().to_integer(), b.0.to_big().to_integer())).into(),
    }
}
