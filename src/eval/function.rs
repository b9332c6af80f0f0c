//! Functions that are written in the language, and calling any function.

use super::code::{Mention, Routine};
use super::machine::{Frame, Slots};
use super::{Builtin, Context};
use crate::runtime::cache::SharedCache;
use crate::runtime::halt::{self, Reason};
use crate::runtime::{deeper, limits};
use crate::syntax::Span;
use crate::value::{Callable, Error, Exact, Function, Result, Value, catching};
use smallvec::SmallVec;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A routine with the values of the outer names that it uses.
pub struct Closure {
    pub(super) routine: &'static Routine,
    pub(super) captured: Vec<Value>,
    /// By the epoch and the arguments.
    memo: Option<SharedCache<(u64, SmallVec<[Exact; 2]>), Value>>,
    is_made_for_cache: bool,
    identity: OnceLock<u64>,
}

const MEMO_BYTES: usize = 640 << 20;

/// All that decides what a function does.
pub enum Definition<'a> {
    Builtin(&'static Builtin),
    Scripted { text: Span, mentions: &'static [Mention], captured: &'a [Value], is_memo: bool },
}

impl Closure {
    pub(super) fn function(
        routine: &'static Routine,
        captured: Vec<Value>,
        is_made_for_cache: bool,
    ) -> Function {
        let memo = routine.memo.then(|| SharedCache::new(MEMO_BYTES));
        Function::new(Closure { routine, captured, memo, is_made_for_cache, identity: OnceLock::new() })
    }

    #[inline]
    fn call(&self, myself: &Function, context: Context, arguments: Slots) -> Result<Value> {
        if arguments.len() != self.routine.parameters.len() {
            return Err(wrong_count(
                &self.routine.signature(),
                self.routine.parameters.len(),
                None,
                arguments.len(),
            ));
        }
        if let Some(reason) = halt::pending() {
            return Err(reason.into());
        }
        let context = Context {
            depth: context.depth.saturating_add(1),
            plain_calls: context.plain_calls + 1,
            ..context
        };
        let run = |context: Context, slots: Slots| {
            deeper(|| Frame { myself, closure: self, slots, context }.evaluate(&self.routine.body))
        };
        let endless =
            |error: Error| error.help("does every path through the function reach a case that stops?");
        let Some(memo) = &self.memo else {
            if u64::from(context.plain_calls) > limits::RECURSION.get() {
                return Err(endless(Reason::Limit(&limits::RECURSION).into()));
            }
            return run(context, arguments);
        };
        let key = (context.cache_epoch(), arguments.iter().cloned().map(Exact).collect());
        catching(|| {
            if let Some(known) = memo.get(&key) {
                return Ok(known);
            }
            let value = run(context.for_cached_work().map_err(endless)?, arguments)?;
            memo.insert(key, value.clone());
            Ok(value)
        })
    }
}

impl Callable for Closure {
    fn name(&self) -> Option<&'static str> {
        self.routine.name
    }

    fn signature(&self) -> String {
        self.routine.signature()
    }

    fn accepts(&self, count: usize) -> bool {
        self.routine.parameters.len() == count
    }

    fn span(&self) -> Option<Span> {
        Some(self.routine.span)
    }

    fn identity(&self) -> u64 {
        // Odd, and so apart from the address of any builtin.
        static NEXT: AtomicU64 = AtomicU64::new(1);
        *self.identity.get_or_init(|| NEXT.fetch_add(2, Relaxed))
    }

    fn makeup(&self) -> Option<(usize, &[Value])> {
        self.is_made_for_cache.then(|| (std::ptr::from_ref(self.routine).addr(), &self.captured[..]))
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
        self.call_with(context.without_steps(), arguments.into_iter().collect())
    }

    #[inline]
    pub(super) fn call_with(&self, context: Context, arguments: Slots) -> Result<Value> {
        match self.downcast::<Closure>() {
            Some(closure) => closure.call(self, context, arguments),
            None => {
                let builtin = self.as_builtin().expect("a function is a closure or a builtin");
                builtin.check_count(arguments.len())?;
                builtin.call(context, &arguments)
            }
        }
    }

    pub fn as_builtin(&self) -> Option<&'static Builtin> {
        self.downcast().copied()
    }

    pub(super) fn closure(&self) -> &Closure {
        self.downcast().expect("it was made from code")
    }

    pub fn definition(&self) -> Definition<'_> {
        self.as_builtin().map(Definition::Builtin).unwrap_or_else(|| {
            let Closure { routine, captured, .. } = self.closure();
            Definition::Scripted {
                text: routine.span,
                mentions: routine.mentions,
                captured,
                is_memo: routine.memo,
            }
        })
    }
}
