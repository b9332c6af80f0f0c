//! Expressions with their names resolved, ready to run.
//!
//! Code is never freed, so that threads can share it without counting references.

use super::builtins::Builtin;
use super::fields::Field;
use super::{Symbol, Value};
use crate::syntax::Span;
use crate::syntax::ast::{BinaryOp, Comparison};
use std::sync::OnceLock;

pub struct Code {
    pub op: Op,
    pub span: Span,
}

pub type CodeRef = &'static Code;
pub type Codes = &'static [Code];

pub enum Op {
    Constant(Value),
    Local(usize),
    Captured(usize),
    Global(&'static Global),
    /// The function that is running, by its own name.
    Myself,
    Nimber(CodeRef),
    Braces {
        left: Codes,
        right: Codes,
        as_written: bool,
    },
    Switch {
        options: Codes,
        as_written: bool,
    },
    List(Codes),
    Record(&'static [Symbol], Codes),
    /// A function or a comprehension, and the code for what it captures.
    Closure(&'static Routine, Codes),
    Stream(&'static Routine, Codes),
    /// Runs a stream into a list.
    Collect(CodeRef),
    Negate(CodeRef),
    Not(CodeRef),
    Arithmetic(BinaryOp, CodeRef, CodeRef),
    Compare(Comparison, CodeRef, CodeRef),
    /// A comparison of which one side is a field called `age`. The solver need not know a part's
    /// exact age to answer it, and so can treat more positions as the same.
    CompareAge {
        comparison: Comparison,
        sides: [CodeRef; 2],
        age_side: usize,
    },
    And(CodeRef, CodeRef),
    Or(CodeRef, CodeRef),
    If(CodeRef, CodeRef, CodeRef),
    Let(CodeRef, CodeRef),
    Call(CodeRef, Codes),
    CallBuiltin(&'static Builtin, Codes),
    Index(CodeRef, CodeRef),
    Field(CodeRef, Field),
    /// Checks for room on the stack; the resolver puts one at every few levels of nesting.
    Deeper(CodeRef),
}

impl Op {
    /// The code directly inside it, apart from any routine's.
    pub fn operands(&self) -> Vec<CodeRef> {
        match *self {
            Op::Constant(_) | Op::Local(_) | Op::Captured(_) | Op::Global(_) | Op::Myself => Vec::new(),
            Op::Nimber(a) | Op::Collect(a) | Op::Negate(a) | Op::Not(a) | Op::Deeper(a) => vec![a],
            Op::Field(owner, _) => vec![owner],
            Op::Arithmetic(_, a, b) | Op::Compare(_, a, b) | Op::CompareAge { sides: [a, b], .. } => {
                vec![a, b]
            }
            Op::And(a, b) | Op::Or(a, b) | Op::Let(a, b) | Op::Index(a, b) => vec![a, b],
            Op::If(condition, then, otherwise) => vec![condition, then, otherwise],
            Op::Braces { left, right, .. } => left.iter().chain(right).collect(),
            Op::Call(callee, arguments) => [callee].into_iter().chain(arguments).collect(),
            Op::Switch { options: all, .. } | Op::List(all) | Op::Record(_, all) => all.iter().collect(),
            Op::Closure(_, all) | Op::Stream(_, all) | Op::CallBuiltin(_, all) => all.iter().collect(),
        }
    }
}

/// The code of a function, of a comprehension or of a statement.
pub struct Routine {
    pub name: Option<&'static str>,
    pub parameters: Vec<&'static str>,
    /// A comprehension's clauses; its item is the body.
    pub clauses: Vec<Clause>,
    pub body: Code,
    pub memo: bool,
    pub span: Span,
}

pub enum Clause {
    For(Code),
    If(Code),
    Let(Code),
}

/// A top-level binding. Binding the name again makes another.
pub struct Global {
    pub name: &'static str,
    pub value: OnceLock<Value>,
    /// Where it is bound, unless it is built in.
    pub span: Option<Span>,
}

impl Global {
    pub fn new(name: &'static str, span: Option<Span>, value: Option<Value>) -> &'static Global {
        leak(Global { name, span, value: value.map_or_else(OnceLock::new, OnceLock::from) })
    }
}

impl Routine {
    pub fn signature(&self) -> String {
        let parameters = self.parameters.join(", ");
        self.name.map_or_else(|| format!("({parameters}) -> ..."), |name| format!("{name}({parameters})"))
    }
}

pub fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}
