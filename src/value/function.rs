//! Functions as values. What they do is the evaluator's business.

use super::Value;
use super::identity::{Likeness, all_are_like};
use crate::runtime::descend;
use crate::runtime::heap::{Trace, Tracer};
use crate::syntax::Span;
use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub trait Callable: Any + Trace + Send + Sync {
    /// The name that it was defined under, if any.
    fn name(&self) -> Option<&'static str>;
    fn signature(&self) -> String;
    fn accepts(&self, count: usize) -> bool;
    /// Where it is defined, unless it is built in.
    fn span(&self) -> Option<Span>;
    /// Never the same for two functions that could disagree, even after one is dropped.
    fn identity(&self) -> u64;
    /// The values of the outer names that it uses.
    fn captured(&self) -> &[Value] {
        &[]
    }
    /// Its code's address, if a cached call made it. That call may run again whenever its result is dropped,
    /// so such functions are compared by their code and what they captured, and not by their identities.
    fn remade_from(&self) -> Option<usize> {
        None
    }
}

#[derive(Clone)]
pub struct Function(Arc<dyn Callable>);

impl Function {
    pub fn new(callable: impl Callable) -> Function {
        Function(Arc::new(callable))
    }

    #[inline]
    pub fn downcast<T: Callable>(&self) -> Option<&T> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    /// Tells it from every other function that exists at the same time.
    pub fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    fn makeup(&self) -> Option<(usize, &[Value])> {
        self.remade_from().map(|code| (code, self.captured()))
    }

    pub(super) fn is_same(&self, other: &Function) -> bool {
        self.address() == other.address()
            || self
                .makeup()
                .zip(other.makeup())
                .is_some_and(|(a, b)| a.0 == b.0 && descend(|| all_are_like(a.1, b.1, Likeness::Exact)))
    }
}

impl Trace for Function {
    fn trace(&self, tracer: &mut Tracer) {
        self.0.trace(tracer);
    }
}

impl Hash for Function {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self.makeup() {
            Some(makeup) => descend(|| makeup.hash(state)),
            None => self.address().hash(state),
        }
    }
}

impl std::ops::Deref for Function {
    type Target = dyn Callable;

    fn deref(&self) -> &dyn Callable {
        &*self.0
    }
}
