//! Calling functions, from code and from builtins.

use super::code::{CodeRef, Codes, Op};
use super::function::{Closure, MemoKey, wrong_count};
use super::machine::{Frame, Slots};
use super::{Builtin, Context};
use crate::runtime::cache::SharedCache;
use crate::runtime::halt::{self, Reason};
use crate::runtime::{deeper, limits};
use crate::value::{Error, Exact, Function, Result, Value, catching};

/// The stack's headroom is enough for this many calls.
const CALLS_BETWEEN_STACK_CHECKS: u32 = 4;
/// How much of a call's arguments an error shows.
const BYTES_OF_ARGUMENT: usize = 40;
const ARGUMENTS_SHOWN: usize = 4;

impl<'a> Frame<'a> {
    /// A call that has yet to be given its arguments.
    #[inline(always)]
    fn called(myself: &'a Function, closure: &'a Closure, context: Context) -> Frame<'a> {
        let context = Context {
            depth: context.depth.saturating_add(1),
            plain_calls: context.plain_calls.saturating_add(1),
            ..context
        };
        Frame { myself, closure, slots: Slots::new(), context }
    }

    #[inline(never)]
    pub(super) fn call(&mut self, callee: CodeRef, arguments: Codes, code: CodeRef) -> Result<Value> {
        let held;
        let (function, closure) = match callee.op {
            Op::Myself => (self.myself, self.closure),
            Op::Global(global) if let Some(found) = global.closure() => found,
            _ => {
                held = self.borrow(callee)?;
                match &*held {
                    Value::Function(function) if let Some(closure) = function.downcast() => {
                        (function, closure)
                    }
                    other => return self.call_other(other, callee, arguments, code),
                }
            }
        };
        let mut frame = Frame::called(function, closure, self.context);
        self.evaluate_each(arguments, |value| frame.slots.push(value))?;
        let result = frame.run().map_err(|error| frame.blame(error, callee, code));
        frame.release(0);
        result
    }

    #[inline(never)]
    fn call_other(
        &mut self,
        value: &Value,
        callee: CodeRef,
        arguments: Codes,
        code: CodeRef,
    ) -> Result<Value> {
        let Value::Function(function) = value else { return Err(not_callable(value).at(callee.span)) };
        let mut values = Slots::new();
        self.evaluate_each(arguments, |value| values.push(value))?;
        function.call_builtin(self.context, &values).map_err(|error| match error.is_placed() {
            true => error.amend(|diagnostic| diagnostic.called_from(callee.span, "in this call")),
            false => error.at_call(code.span, |index| Some(arguments.get(index)?.span)),
        })
    }

    #[inline(never)]
    pub(super) fn call_builtin(
        &mut self,
        builtin: &'static Builtin,
        arguments: Codes,
        is_statement: bool,
        code: CodeRef,
    ) -> Result<Value> {
        let context = Context { site: &code.span, is_statement, ..self.context };
        let result = match arguments {
            [only] if let Some(value) = self.peek(only) => builtin.call(context, std::slice::from_ref(value)),
            [only] => builtin.call(context, &[self.evaluate(only)?]),
            _ => {
                let mut values = Slots::new();
                self.evaluate_each(arguments, |value| values.push(value))?;
                let result = builtin.call(context, &values);
                while let Some(value) = values.pop() {
                    value.discard();
                }
                result
            }
        };
        result.map_err(|error| error.at_call(code.span, |index| Some(arguments.get(index)?.span)))
    }

    /// Runs the function on the arguments in its slots, which stay there.
    #[inline(always)]
    fn run(&mut self) -> Result<Value> {
        let routine = self.closure.routine;
        if self.slots.len() != routine.parameters.len() {
            return Err(wrong_count(&routine.signature(), routine.parameters.len(), None, self.slots.len()));
        }
        if let Some(reason) = halt::pending() {
            return Err(reason.into());
        }
        if let Some(memo) = &self.closure.memo {
            return self.run_cached(memo);
        }
        if u64::from(self.context.plain_calls) > limits::RECURSION.get() {
            return Err(endless(Reason::Limit(&limits::RECURSION).into()));
        }
        match self.context.depth % CALLS_BETWEEN_STACK_CHECKS {
            0 => self.run_deeper(),
            _ => self.evaluate(routine.body),
        }
    }

    #[inline(never)]
    fn run_deeper(&mut self) -> Result<Value> {
        deeper(|| self.evaluate(self.closure.routine.body))
    }

    #[inline(never)]
    fn run_cached(&mut self, memo: &SharedCache<MemoKey, Value>) -> Result<Value> {
        let key = (self.context.cache_epoch(), self.slots.iter().cloned().map(Exact).collect());
        catching(|| {
            if let Some(known) = memo.get(&key) {
                return Ok(known);
            }
            self.context = self.context.for_cached_work().map_err(endless)?;
            let value = self.run_deeper()?;
            memo.insert(key, value.clone());
            Ok(value)
        })
    }

    /// Places an error of this call, or adds the call to the chain that led to it.
    #[cold]
    #[inline(never)]
    fn blame(&self, error: Error, callee: CodeRef, code: CodeRef) -> Error {
        let arguments = || {
            let pairs = self.closure.routine.parameters.iter().zip(&self.slots);
            let mut shown: Vec<String> = (pairs.take(ARGUMENTS_SHOWN))
                .map(|(name, value)| {
                    format!(
                        "{name} = {}",
                        halt::guarded(|| value.abridged(BYTES_OF_ARGUMENT)).as_deref().unwrap_or("...")
                    )
                })
                .collect();
            shown.extend((self.closure.routine.parameters.len() > ARGUMENTS_SHOWN).then(|| "...".to_owned()));
            shown.join(", ")
        };
        match error.is_placed() {
            true => error.amend(|diagnostic| diagnostic.called_with(callee.span, "in this call", arguments)),
            false => error.at(code.span),
        }
    }
}

impl Function {
    /// A call from a builtin. The loops inside it are not steps.
    #[inline]
    pub fn call<const N: usize>(&self, context: Context, arguments: [Value; N]) -> Result<Value> {
        self.call_once(context.without_steps(), arguments)
    }

    /// For a builtin that makes this call only once, so that the loops inside it can be steps.
    pub fn call_once<const N: usize>(&self, context: Context, arguments: [Value; N]) -> Result<Value> {
        let context = Context { is_statement: false, ..context };
        let Some(closure) = self.downcast::<Closure>() else { return self.call_builtin(context, &arguments) };
        let mut frame = Frame::called(self, closure, context);
        for argument in arguments {
            frame.slots.push(argument);
        }
        // The builtin's own frames may be large.
        let result = deeper(|| frame.run());
        frame.release(0);
        result
    }

    fn call_builtin(&self, context: Context, arguments: &[Value]) -> Result<Value> {
        let builtin = self.as_builtin().expect("a function is a closure or a builtin");
        builtin.check_count(arguments.len())?;
        builtin.call(context, arguments)
    }
}

#[cold]
fn endless(error: Error) -> Error {
    error.help("does every path through the function reach a case that stops?")
}

#[cold]
fn not_callable(value: &Value) -> Error {
    let error = Error::new(format!("only a function can be called, and this is {}", value.describe()));
    match value {
        Value::List(_) | Value::Dict(_) => {
            error.help("an item of a list is written with square brackets: xs[0]")
        }
        Value::Search => {
            error.help("`search` looks at the whole line of play, so it can only stand in a rule")
        }
        _ if value.is_quantity() => error.help("a product is written with a star: 2 * (a + b)"),
        _ => error,
    }
}
