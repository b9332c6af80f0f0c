//! Running code.
//!
//! [`Frame::evaluate`] only dispatches. Each kind of code has a function of its own, so that the common
//! ones do not pay for the stack frames of the others.

use super::code::{Code, CodeRef, Codes, Op, Shape};
use super::function::Closure;
use super::{Context, Fold, Items, habits};
use crate::engine::{Dyadic, Game, Rational};
use crate::runtime::{deeper, limits};
use crate::syntax::Span;
use crate::syntax::ast::{BinaryOp, Comparison};
use crate::value::fields::{self, Field};
use crate::value::{Error, FromValue, Function, Result, Value, arithmetic, catching};
use smallvec::SmallVec;
use std::borrow::Cow;

pub type Slots = SmallVec<[Value; 6]>;

/// One call in progress.
pub struct Frame<'a> {
    pub myself: &'a Function,
    pub closure: &'a Closure,
    /// Its parameters, and then the names that are bound inside it.
    pub slots: Slots,
    pub context: Context,
}

impl<'a> Frame<'a> {
    /// The value of a name or a constant, where it lies.
    #[inline(always)]
    pub fn peek(&self, code: CodeRef) -> Option<&Value> {
        match &code.op {
            Op::Local(index) => self.slots.get(*index),
            _ => self.peek_outside(code),
        }
    }

    #[inline(always)]
    fn peek_outside(&self, code: CodeRef) -> Option<&'a Value> {
        match &code.op {
            Op::Constant(value) => Some(value),
            Op::Captured(index) => self.closure.captured.get(*index),
            Op::Global(global) => global.value.get(),
            _ => None,
        }
    }

    /// The value of `code`, without copying one that outlives this frame's slots.
    #[inline(always)]
    pub fn borrow(&mut self, code: CodeRef) -> Result<Cow<'a, Value>> {
        match self.peek_outside(code) {
            Some(value) => Ok(Cow::Borrowed(value)),
            None => self.operand(code).map(Cow::Owned),
        }
    }

    #[inline(always)]
    pub fn operand(&mut self, code: CodeRef) -> Result<Value> {
        match &code.op {
            Op::Local(index) => Ok(self.slots[*index].copy()),
            Op::Call(callee, arguments) => self.call(callee, arguments, code),
            _ => self.evaluate(code),
        }
    }

    /// The value of a name, a constant or a shallow formula, if all its numbers fit a word.
    #[inline(always)]
    pub fn word(&self, code: CodeRef) -> Option<Dyadic> {
        match code.op {
            Op::Arithmetic { operator, operands, formula_depth: Some(_) } => self.formula(operator, operands),
            _ => self.peek(code)?.as_word(),
        }
    }

    fn formula(&self, operator: BinaryOp, [a, b]: [CodeRef; 2]) -> Option<Dyadic> {
        arithmetic::on_words(operator, self.word(a)?, self.word(b)?)
    }

    pub fn evaluate(&mut self, mut code: CodeRef) -> Result<Value> {
        loop {
            return match &code.op {
                Op::Local(index) => Ok(self.slots[*index].copy()),
                Op::Constant(value) => Ok(value.copy()),
                Op::Captured(index) => Ok(self.closure.captured[*index].copy()),
                Op::Global(global) => global.value.get().cloned().ok_or_else(|| self.unbound(code.span)),
                Op::If(condition, then, otherwise) => {
                    code = if self.condition(condition)? { then } else { otherwise };
                    continue;
                }
                Op::Not(_) | Op::Compare(..) | Op::CompareAge { .. } | Op::And(..) | Op::Or(..) => {
                    self.condition(code).map(Value::Bool)
                }
                Op::Arithmetic { operator, operands, formula_depth } => {
                    match formula_depth.and_then(|_| self.formula(*operator, *operands)) {
                        Some(word) => Ok(Value::Number(Rational::Word(word))),
                        None => self.arithmetic(*operator, *operands, code),
                    }
                }
                Op::Let(value, body) => self.let_in(value, body),
                Op::Field(owner, field) => self.field_of(owner, field),
                Op::Index(list, index) => self.index(list, index, code),
                Op::Call(callee, arguments) => self.call(callee, arguments, code),
                Op::CallBuiltin { builtin, arguments, is_statement } => {
                    self.call_builtin(builtin, arguments, *is_statement, code)
                }
                _ => self.build(code),
            };
        }
    }

    #[inline(never)]
    fn arithmetic(&mut self, operator: BinaryOp, [a, b]: [CodeRef; 2], code: CodeRef) -> Result<Value> {
        let apply = |x: &Value, y: &Value| {
            catching(|| arithmetic::apply(operator, x, y)).map_err(|error| error.at(code.span))
        };
        let x = self.operand(a).map_err(|error| self.skipping(error, std::slice::from_ref(b)))?;
        let y = self.operand(b)?;
        let result =
            match x.as_word().zip(y.as_word()).and_then(|(x, y)| arithmetic::on_words(operator, x, y)) {
                Some(word) => Ok(Value::Number(Rational::Word(word))),
                None => apply(&x, &y),
            };
        x.discard();
        y.discard();
        result
    }

    #[inline(never)]
    fn let_in(&mut self, value: CodeRef, body: CodeRef) -> Result<Value> {
        let run =
            |frame: &mut Self, value: Value| frame.with(&Shape::Name, value, |frame| frame.evaluate(body));
        match self.evaluate(value) {
            Ok(value) => run(self, value),
            Err(error) => Err(self.context.skipping(error, |value| drop(run(self, value)))),
        }
    }

    /// Runs `work` with a pattern's names bound.
    #[inline(always)]
    pub fn with<T>(
        &mut self,
        shape: &Shape,
        value: Value,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let before = self.slots.len();
        let result = match shape {
            Shape::Name => {
                self.slots.push(value);
                work(self)
            }
            _ => self.unpack(shape, value).and_then(|()| work(self)),
        };
        self.release(before);
        result
    }

    /// Drops all but the first so many slots.
    #[inline(always)]
    pub fn release(&mut self, kept: usize) {
        while self.slots.len() > kept {
            self.slots.pop().map(Value::discard);
        }
    }

    fn unpack(&mut self, shape: &Shape, value: Value) -> Result<()> {
        match (shape, &value) {
            (Shape::Name, _) => self.slots.push(value),
            (Shape::Ignored, _) => {}
            (Shape::List(shapes, _), Value::List(list)) if list.len() == shapes.len() as u64 => {
                for (index, shape) in (0..).zip(*shapes) {
                    match shape {
                        Shape::Name => self.slots.push(list.get(index)),
                        _ => deeper(|| self.unpack(shape, list.get(index)))?,
                    }
                }
            }
            (Shape::List(shapes, span), _) => return Err(misfit(shapes.len(), &value).at(*span)),
        }
        Ok(())
    }

    #[inline(never)]
    fn field_of(&mut self, owner: CodeRef, field: &Field) -> Result<Value> {
        match self.peek(owner) {
            Some(owner) => self.field(field, owner),
            None => self.evaluate(owner).and_then(|owner| self.field(field, &owner)),
        }
    }

    #[inline]
    fn field(&self, field: &Field, owner: &Value) -> Result<Value> {
        field.of(owner, |name| habits::for_method(self.context.environment.library(), name))
    }

    #[inline(never)]
    fn index(&mut self, list: CodeRef, index: CodeRef, code: CodeRef) -> Result<Value> {
        let made = if self.peek(list).is_some() { None } else { Some(self.evaluate(list)?) };
        let place = self.operand(index)?;
        let list = made.as_ref().or_else(|| self.peek(list)).expect("it is a name or has been evaluated");
        let item = catching(|| list.item(&place));
        place.discard();
        item.map_err(|error| error.at_call(code.span, |_| Some(index.span)))
    }

    /// The rarer kinds of code.
    #[inline(never)]
    fn build(&mut self, code: CodeRef) -> Result<Value> {
        let built = catching(|| {
            Ok(match &code.op {
                Op::Myself => self.myself.clone().into(),
                Op::Braces { left, right, as_written } => self.braces([left, right], *as_written)?,
                Op::Switch { options, as_written } => self.switch(options, *as_written)?,
                Op::Graph { nodes, as_written } => self.graph(nodes, *as_written)?,
                Op::Nimber(size) => Game::ups_and_star(0, self.expect(size, "the size of a nimber")?).into(),
                Op::Negate(operand) => arithmetic::negate(&*self.borrow(operand)?)?,
                Op::Format(pieces) => self.format(pieces)?.into(),
                Op::List(items) => Value::held(self.each(items)?),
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
                Op::Unpack(shape, value, body) => {
                    let value = self.evaluate(value)?;
                    self.with(shape, value, |frame| frame.evaluate(body))?
                }
                Op::Deeper(inner) => deeper(|| self.evaluate(inner))?,
                _ => self.evaluate(code)?,
            })
        });
        built.map_err(|error| error.at(code.span))
    }

    fn format(&mut self, pieces: Codes) -> Result<String> {
        let mut text = String::new();
        for piece in self.each(pieces)? {
            text += &piece.plain_text();
            limits::TEXT_LENGTH.check(text.len() as u64);
        }
        Ok(text)
    }

    fn each(&mut self, codes: Codes) -> Result<Vec<Value>> {
        let mut values = Vec::with_capacity(codes.len());
        self.evaluate_each(codes, |value| values.push(value))?;
        Ok(values)
    }

    #[inline(always)]
    pub fn evaluate_each(&mut self, codes: Codes, mut take: impl FnMut(Value)) -> Result<()> {
        for (index, code) in codes.iter().enumerate() {
            if let Some(value) = self.peek(code) {
                take(value.copy());
            } else if let Some(word) = self.word(code) {
                take(Value::Number(Rational::Word(word)));
            } else {
                take(self.evaluate(code).map_err(|error| self.skipping(error, &codes[index + 1..]))?);
            }
        }
        Ok(())
    }

    #[cold]
    fn skipping(&mut self, error: Error, skipped: Codes) -> Error {
        skipped.iter().fold(error, |error, code| self.context.skipping(error, |_| drop(self.evaluate(code))))
    }

    #[cold]
    fn unbound(&self, span: Span) -> Error {
        self.context.environment.steps().inspect(|steps| steps.miss_binding(span));
        Error::new(format!("`{}` has no value yet", span.text())).at(span)
    }

    fn expect<T: for<'v> FromValue<'v>>(&mut self, code: &'static Code, what: &str) -> Result<T> {
        T::expect(&*self.borrow(code)?, what).map_err(|error| error.at(code.span))
    }

    #[inline(always)]
    pub fn condition(&mut self, code: CodeRef) -> Result<bool> {
        if let Op::Compare(comparison, a, b) = code.op
            && let Some(a) = self.word(a)
            && let Some(b) = self.word(b)
        {
            return Ok(comparison.holds(Some(a.cmp(&b))));
        }
        self.condition_in_general(code)
    }

    #[inline(never)]
    fn condition_in_general(&mut self, code: CodeRef) -> Result<bool> {
        match &code.op {
            Op::Not(operand) => Ok(!self.condition(operand)?),
            Op::And(a, b) => Ok(self.condition(a)? && self.condition(b)?),
            Op::Or(a, b) => Ok(self.condition(a)? || self.condition(b)?),
            Op::Compare(comparison, a, b) => {
                if let (Some(a), Some(b)) = (self.peek(a), self.peek(b)) {
                    return compare(*comparison, a, b, code.span);
                }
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

#[cold]
fn misfit(wanted: usize, value: &Value) -> Error {
    let found = match value {
        Value::List(list) => format!("{} has {}", value.abridged(200), list.len()),
        _ => format!("was given {}", value.describe()),
    };
    Error::new(format!("this pattern takes a list of {wanted}, and {found}"))
}

#[cold]
fn not_a_condition(value: &Value) -> Error {
    let error = Error::new(format!("a condition must be true or false, and this is {}", value.describe()));
    if value.is_quantity() { error.help("compare it with something, as in `x != 0`") } else { error }
}
