//! Functions as values, and calling them.

use super::builtins::Builtin;
use super::code::Routine;
use super::error::catching;
use super::machine::{Context, Frame, Slots};
use super::{Error, Result, Value};
use crate::runtime::cache::SharedCache;
use crate::runtime::halt::{self, Reason};
use crate::runtime::{deeper, limits};
use crate::syntax::Span;
use smallvec::SmallVec;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

#[derive(Clone)]
pub enum Function {
    Builtin(&'static Builtin),
    Closure(Arc<Closure>),
}

/// A routine with the values of the outer names that it uses.
pub struct Closure {
    pub(super) routine: &'static Routine,
    pub(super) captured: Vec<Value>,
    memo: Option<SharedCache<SmallVec<[Value; 2]>, Value>>,
    identity: OnceLock<u64>,
}

const MEMO_BYTES: usize = 640 << 20;

impl Closure {
    pub(super) fn new(routine: &'static Routine, captured: Vec<Value>) -> Arc<Closure> {
        let memo = routine.memo.then(|| SharedCache::new(MEMO_BYTES));
        Arc::new(Closure { routine, captured, memo, identity: OnceLock::new() })
    }

    #[inline]
    pub(super) fn call(self: &Arc<Closure>, context: Context, arguments: Slots) -> Result<Value> {
        if arguments.len() != self.routine.parameters.len() {
            return Err(wrong_count(
                &self.routine.signature(),
                self.routine.parameters.len(),
                None,
                arguments.len(),
            ));
        }
        if u64::from(context.depth) >= limits::RECURSION.get() {
            let error = Error::from(Reason::Limit(&limits::RECURSION));
            return Err(error.help("does every path through the function reach a case that stops?"));
        }
        if let Some(reason) = halt::pending() {
            return Err(reason.into());
        }
        let context = Context { depth: context.depth + 1, ..context };
        let run =
            |slots: Slots| deeper(|| Frame { closure: self, slots, context }.evaluate(&self.routine.body));
        let Some(memo) = &self.memo else { return run(arguments) };
        let key: SmallVec<[Value; 2]> = arguments.iter().cloned().collect();
        catching(|| {
            if let Some(known) = memo.get(&key) {
                return Ok(known);
            }
            let value = run(arguments)?;
            memo.insert(key, value.clone());
            Ok(value)
        })
    }
}

impl Drop for Closure {
    fn drop(&mut self) {
        if !self.captured.is_empty() {
            deeper(|| self.captured.clear());
        }
    }
}

#[cold]
pub(super) fn wrong_count(signature: &str, least: usize, most: Option<usize>, given: usize) -> Error {
    let wanted = match most {
        Some(usize::MAX) => format!("{least} or more arguments"),
        Some(most) if most > least => format!("{least} to {most} arguments"),
        _ => format!("{least} argument{}", if least == 1 { "" } else { "s" }),
    };
    Error::new(format!("`{signature}` takes {wanted}, and was given {given}"))
}

impl Function {
    pub fn call<const N: usize>(&self, context: Context, arguments: [Value; N]) -> Result<Value> {
        self.call_with(context.without_store(), arguments.into_iter().collect())
    }

    #[inline]
    pub(super) fn call_with(&self, context: Context, arguments: Slots) -> Result<Value> {
        match self {
            Function::Builtin(builtin) => {
                builtin.check_count(arguments.len())?;
                builtin.call(context, &arguments)
            }
            Function::Closure(closure) => closure.call(context, arguments),
        }
    }

    pub fn accepts(&self, count: usize) -> bool {
        match self {
            Function::Builtin(builtin) => builtin.check_count(count).is_ok(),
            Function::Closure(closure) => closure.routine.parameters.len() == count,
        }
    }

    /// The name that it was defined under, if any.
    pub fn name(&self) -> Option<&'static str> {
        match self {
            Function::Builtin(builtin) => Some(builtin.name),
            Function::Closure(closure) => closure.routine.name,
        }
    }

    pub fn signature(&self) -> String {
        match self {
            Function::Builtin(builtin) => builtin.signature(),
            Function::Closure(closure) => closure.routine.signature(),
        }
    }

    /// Where it is defined, unless it is built in.
    pub fn span(&self) -> Option<Span> {
        if let Function::Closure(closure) = self { Some(closure.routine.span) } else { None }
    }

    /// Never the same for two functions that could disagree, even after one is dropped.
    pub fn identity(&self) -> u64 {
        // Odd, and so apart from the address of any builtin.
        static NEXT: AtomicU64 = AtomicU64::new(1);
        match self {
            Function::Builtin(builtin) => std::ptr::from_ref(*builtin).addr() as u64,
            Function::Closure(closure) => *closure.identity.get_or_init(|| NEXT.fetch_add(2, Relaxed)),
        }
    }
}
