//! How a builtin's parameters take their arguments, and how its result becomes a value.

use super::Site;
use super::{Builtin, Context, Items, Parameter};
use crate::value::{FromValue, Result, Value};

impl<'a> FromValue<'a> for Items<'a> {
    const EXPECTED: &'static str = "a list";
    const STREAMS: bool = true;

    #[inline]
    fn convert(value: &'a Value) -> Option<Self> {
        match value {
            Value::List(list) => Some(Items::List(list)),
            Value::Set(set) => Some(Items::Set(set)),
            Value::Stream(stream) => Some(Items::Stream(stream)),
            _ => None,
        }
    }
}

/// One call of a builtin, as its parameters take their arguments.
pub struct Arguments<'a> {
    pub(super) builtin: &'static Builtin,
    pub(super) site: Site<'a>,
    pub(super) values: &'a [Value],
    pub(super) taken: usize,
    /// Whether an argument was of the wrong kind, so that an overload may have a try.
    pub(super) is_mismatched: bool,
}

pub trait Argument<'a>: Sized {
    const PARAMETER: Parameter;
    fn take(arguments: &mut Arguments<'a>, name: &str) -> Result<Self>;
}

impl<'a, T: FromValue<'a>> Argument<'a> for T {
    const PARAMETER: Parameter = Parameter { name: "", least: 1, most: 1, streams: T::STREAMS };

    #[inline]
    fn take(arguments: &mut Arguments<'a>, name: &str) -> Result<T> {
        let (index, values) = (arguments.taken, arguments.values);
        arguments.taken += 1;
        T::convert(&values[index]).ok_or_else(|| {
            arguments.is_mismatched = true;
            T::mismatch(&values[index], &naming(arguments.builtin, name)).in_argument(index)
        })
    }
}

#[cold]
fn naming(builtin: &Builtin, parameter: &str) -> String {
    format!("`{parameter}` in `{}`", builtin.signature())
}

impl<'a, T: FromValue<'a>> Argument<'a> for Option<T> {
    const PARAMETER: Parameter = Parameter { least: 0, ..T::PARAMETER };

    fn take(arguments: &mut Arguments<'a>, name: &str) -> Result<Option<T>> {
        (arguments.taken < arguments.values.len()).then(|| T::take(arguments, name)).transpose()
    }
}

/// All the arguments that are left.
pub struct Rest<'a>(pub &'a [Value]);

impl<'a> Argument<'a> for Rest<'a> {
    const PARAMETER: Parameter = Parameter { name: "", least: 0, most: usize::MAX, streams: false };

    fn take(arguments: &mut Arguments<'a>, _: &str) -> Result<Rest<'a>> {
        Ok(Rest(&arguments.values[arguments.taken..]))
    }
}

impl<'a> Argument<'a> for Context {
    const PARAMETER: Parameter = Parameter { name: "", least: 0, most: 0, streams: false };

    #[inline]
    fn take(arguments: &mut Arguments<'a>, _: &str) -> Result<Context> {
        Ok(arguments.site.context())
    }
}

pub trait Outcome {
    fn into_result(self) -> Result<Value>;
}

impl<T: Into<Value>> Outcome for T {
    #[inline]
    fn into_result(self) -> Result<Value> {
        Ok(self.into())
    }
}

impl<T: Into<Value>> Outcome for Result<T> {
    #[inline]
    fn into_result(self) -> Result<Value> {
        self.map(Into::into)
    }
}
