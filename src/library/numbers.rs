//! Builtins on numbers.

use super::library_file;
use crate::engine::Rational;
use crate::eval::Topic;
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
);
