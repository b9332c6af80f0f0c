//! Running code.

use super::code::{Code, Codes, Op};
use super::function::Closure;
use super::{Context, Fold, Items, habits};
use crate::engine::{Form, Game, Options, Rational};
use crate::runtime::deeper;
use crate::syntax::Span;
use crate::syntax::ast::Comparison;
use crate::value::fields::{self, Field};
use crate::value::{
    Error, FromValue, Function, Result, Value, arithmetic, catching, expect_form, expect_game,
};
use smallvec::SmallVec;
use std::borrow::Cow;

pub type Slots = SmallVec<[Value; 4]>;

/// One call in progress.
pub struct Frame<'a> {
    pub myself: &'a Function,
    pub closure: &'a Closure,
    pub slots: Slots,
    pub context: Context,
}

impl<'a> Frame<'a> {
    /// The value of `code`, without copying one that outlives this frame's slots.
    #[inline(always)]
    pub fn borrow(&mut self, code: &'static Code) -> Result<Cow<'a, Value>> {
        Ok(match &code.op {
            Op::Constant(value) => Cow::Borrowed(value),
            Op::Captured(index) => Cow::Borrowed(&self.closure.captured[*index]),
            Op::Local(index) => Cow::Owned(self.slots[*index].clone()),
            Op::Global(global) => Cow::Borrowed(global.value.get().ok_or_else(|| self.unbound(code.span))?),
            _ => Cow::Owned(self.evaluate(code)?),
        })
    }

    #[inline(always)]
    fn operand(&mut self, code: &'static Code) -> Result<Value> {
        match &code.op {
            Op::Local(index) => Ok(self.slots[*index].clone()),
            _ => self.evaluate(code),
        }
    }

    pub fn evaluate(&mut self, code: &'static Code) -> Result<Value> {
        let place = |error: Error| error.at(code.span);
        match &code.op {
            Op::Constant(_) | Op::Local(_) | Op::Captured(_) | Op::Global(_) => {
                self.borrow(code).map(Cow::into_owned)
            }
            Op::Myself => Ok(self.myself.clone().into()),
            Op::Not(_) | Op::Compare(..) | Op::CompareAge { .. } | Op::And(..) | Op::Or(..) => {
                self.condition(code).map(Value::Bool)
            }
            Op::Arithmetic(operator, a, b) => {
                let a = self.borrow(a).map_err(|error| self.skipping(error, std::slice::from_ref(b)))?;
                let b = self.borrow(b)?;
                catching(|| arithmetic::apply(*operator, &a, &b)).map_err(place)
            }
            Op::If(condition, then, otherwise) => {
                let branch = if self.condition(condition)? { then } else { otherwise };
                self.operand(branch)
            }
            Op::Let(value, body) => match self.evaluate(value) {
                Ok(value) => self.evaluate_with(value, body),
                Err(error) => {
                    Err(self.context.skipping(error, |value| drop(self.evaluate_with(value, body))))
                }
            },
            Op::Field(owner, field) => match owner.op {
                Op::Local(index) => self.field(field, &self.slots[index]),
                _ => self.borrow(owner).and_then(|owner| self.field(field, &owner)),
            },
            Op::Call(callee, arguments) => self.call(callee, arguments, code.span),
            &Op::CallBuiltin { builtin, arguments, is_statement } => {
                let context = Context { site: &code.span, is_statement, ..self.context };
                let result = match arguments {
                    [only] => builtin.call(context, std::slice::from_ref(&*self.borrow(only)?)),
                    _ => builtin.call(context, &self.each::<Slots>(arguments)?),
                };
                result.map_err(|error| error.at_call(code.span, |index| Some(arguments.get(index)?.span)))
            }
            _ => catching(|| self.build(code)).map_err(place),
        }
    }

    #[inline(always)]
    fn evaluate_with(&mut self, value: Value, body: &'static Code) -> Result<Value> {
        self.slots.push(value);
        let result = self.evaluate(body);
        self.slots.pop();
        result
    }

    /// The rarer kinds of code, kept apart so that `evaluate` has a small stack frame.
    #[inline(never)]
    fn build(&mut self, code: &'static Code) -> Result<Value> {
        Ok(match &code.op {
            Op::Braces { left, right, as_written: false } => {
                let (mut lefts, mut rights) = (Options::new(), Options::new());
                self.options(left, expect_game, |option| lefts.push(option))?;
                self.options(right, expect_game, |option| rights.push(option))?;
                Game::from_options(&lefts, &rights).into()
            }
            Op::Braces { left, right, as_written: true } => {
                Form::new(self.forms(left)?, self.forms(right)?).into()
            }
            Op::Switch { options, as_written: false } => {
                let options: Options = self.forms(options)?.into_iter().map(Form::value).collect();
                Game::new(options.iter().copied(), options.iter().map(|&option| -option)).into()
            }
            Op::Switch { options, as_written: true } => {
                let options = self.forms(options)?;
                Form::new(options.clone(), options.into_iter().map(|option| -option).collect()).into()
            }
            Op::Nimber(size) => Game::ups_and_star(0, self.expect(size, "the size of a nimber")?).into(),
            Op::Negate(operand) => arithmetic::negate(&*self.borrow(operand)?)?,
            Op::List(items) => self.each::<Vec<Value>>(items)?.into(),
            Op::Record(names, values) => Value::with_layout(names, self.each(values)?),
            Op::Closure(routine, captures) => {
                Closure::function(routine, self.each(captures)?, self.context.is_cached).into()
            }
            Op::Stream(routine, captures) => {
                Value::Stream(Closure::function(routine, self.each(captures)?, false))
            }
            Op::Collect(stream) => {
                Items::expect(&self.evaluate(stream)?, "this")?.fold(self.context, Fold::list())?
            }
            Op::Index(list, index) => {
                let (list, position) = (self.borrow(list)?, self.borrow(index)?);
                item(&list, &position).map_err(|error| error.at_call(code.span, |_| Some(index.span)))?
            }
            Op::Deeper(inner) => deeper(|| self.evaluate(inner))?,
            _ => self.evaluate(code)?,
        })
    }

    #[inline]
    fn each<Values: Default + Extend<Value>>(&mut self, codes: Codes) -> Result<Values> {
        let mut values = Values::default();
        for (index, code) in codes.iter().enumerate() {
            values.extend([self.operand(code).map_err(|error| self.skipping(error, &codes[index + 1..]))?]);
        }
        Ok(values)
    }

    #[cold]
    fn skipping(&mut self, error: Error, skipped: Codes) -> Error {
        skipped.iter().fold(error, |error, code| self.context.skipping(error, |_| drop(self.evaluate(code))))
    }

    #[inline]
    fn field(&self, field: &Field, owner: &Value) -> Result<Value> {
        field.of(owner, |name| habits::for_method(self.context.environment.library(), name))
    }

    #[cold]
    fn unbound(&self, span: Span) -> Error {
        self.context.environment.steps().inspect(|steps| steps.miss_binding(span));
        Error::new(format!("`{}` has no value yet", span.text())).at(span)
    }

    fn expect<T: for<'v> FromValue<'v>>(&mut self, code: &'static Code, what: &str) -> Result<T> {
        T::expect(&*self.borrow(code)?, what).map_err(|error| error.at(code.span))
    }

    /// Hands over each option on one side of braces. A list stands for its items.
    #[inline]
    fn options<T>(
        &mut self,
        side: Codes,
        convert: fn(&Value) -> Result<T>,
        mut add: impl FnMut(T),
    ) -> Result<()> {
        for code in side {
            let mut add = |option: &Value| convert(option).map(&mut add).map_err(|error| error.at(code.span));
            match &*self.borrow(code)? {
                Value::List(list) => list.items().iter().try_for_each(add)?,
                option => add(option)?,
            }
        }
        Ok(())
    }

    fn forms(&mut self, side: Codes) -> Result<Vec<Form>> {
        let mut forms: Vec<Form> = Vec::new();
        self.options(side, expect_form, |form| forms.push(form))?;
        Ok(forms)
    }

    fn call(&mut self, callee: &'static Code, arguments: Codes, span: Span) -> Result<Value> {
        let value = self.borrow(callee)?;
        let Value::Function(function) = &*value else { return Err(not_callable(&value).at(callee.span)) };
        let values = self.each(arguments)?;
        function.call_with(self.context, values).map_err(|error| match error.is_placed() {
            true => error.amend(|diagnostic| diagnostic.called_from(callee.span, "in this call")),
            false => error.at_call(span, |index| Some(arguments.get(index)?.span)),
        })
    }

    pub fn condition(&mut self, code: &'static Code) -> Result<bool> {
        match &code.op {
            Op::Not(operand) => Ok(!self.condition(operand)?),
            Op::And(a, b) => Ok(self.condition(a)? && self.condition(b)?),
            Op::Or(a, b) => Ok(self.condition(a)? || self.condition(b)?),
            Op::Compare(comparison, a, b) => {
                let a = self.borrow(a).map_err(|error| self.skipping(error, std::slice::from_ref(b)))?;
                compare(*comparison, &a, &*self.borrow(b)?, code.span)
            }
            Op::CompareAge { comparison, sides, age_side } => {
                self.compare_age(*comparison, sides, *age_side, code.span)
            }
            _ => match self.operand(code)? {
                Value::Bool(truth) => Ok(truth),
                other => Err(not_a_condition(&other).at(code.span)),
            },
        }
    }

    #[inline(never)]
    fn compare_age(
        &mut self,
        comparison: Comparison,
        sides: &[&'static Code; 2],
        age_side: usize,
        span: Span,
    ) -> Result<bool> {
        let Op::Field(owner, field) = &sides[age_side].op else {
            unreachable!("the resolver found the field")
        };
        let (owner, other) = (self.borrow(owner)?, self.borrow(sides[1 - age_side])?);
        if let (Value::Part(turn, seat), Value::Number(bound)) = (&*owner, &*other) {
            let oriented = |order: std::cmp::Ordering| if age_side == 0 { order } else { order.reverse() };
            return fields::test_age(turn, *seat, bound, |order| comparison.holds(Some(oriented(order))));
        }
        let age = self.field(field, &owner)?;
        if age_side == 0 {
            compare(comparison, &age, &other, span)
        } else {
            compare(comparison, &other, &age, span)
        }
    }
}

#[inline]
pub(super) fn compare(comparison: Comparison, a: &Value, b: &Value, span: Span) -> Result<bool> {
    if let (Value::Number(Rational::Word(a)), Value::Number(Rational::Word(b))) = (a, b) {
        return Ok(comparison.holds(Some(a.cmp(b))));
    }
    catching(|| comparison.between(a, b)).map_err(|error| error.at(span))
}

fn item(list: &Value, index: &Value) -> Result<Value> {
    let Value::List(list) = list else {
        return Err(Error::new(format!("only a list has items, and this is {}", list.describe())));
    };
    match i64::expect(index, "an index").map_err(|error| error.in_argument(0))? {
        index if u64::try_from(index).is_ok_and(|index| index < list.len()) => Ok(list.get(index as u64)),
        index => {
            let error =
                Error::new(format!("there is no item {index} in a list of {}", list.len())).in_argument(0);
            Err(error.help("the first item is xs[0], and the last is xs[len(xs) - 1]"))
        }
    }
}

#[cold]
fn not_callable(value: &Value) -> Error {
    let error = Error::new(format!("only a function can be called, and this is {}", value.describe()));
    match value {
        Value::List(_) => error.help("an item of a list is written with square brackets: xs[0]"),
        Value::Search => {
            error.help("`search` looks at the whole line of play, so it can only stand in a rule")
        }
        _ if value.is_quantity() => error.help("a product is written with a star: 2 * (a + b)"),
        _ => error,
    }
}

#[cold]
fn not_a_condition(value: &Value) -> Error {
    let error = Error::new(format!("a condition must be true or false, and this is {}", value.describe()));
    if value.is_quantity() { error.help("compare it with something, as in `x != 0`") } else { error }
}
