//! Expressions with their names resolved, ready to run.
//!
//! Code is never freed, so that threads can share it without counting references.

use super::Builtin;
use crate::syntax::Span;
use crate::syntax::ast::{BinaryOp, Comparison};
use crate::value::fields::Field;
use crate::value::{Symbol, Value};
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
    CallBuiltin {
        builtin: &'static Builtin,
        arguments: Codes,
        is_statement: bool,
    },
    Index(CodeRef, CodeRef),
    Field(CodeRef, Field),
    /// Checks for room on the stack; the resolver puts one at every few levels of nesting.
    Deeper(CodeRef),
}

/// What some code depends on that its text does not say, in the order in which it is written.
pub enum Mention {
    Global(&'static Global, Span),
    /// A call of a builtin by its name.
    Builtin(&'static Builtin),
    /// Braces within `form {…}`. A comprehension's text is the same inside those as outside.
    Form,
    /// A record of several fields.
    Record,
    /// A function or a comprehension inside the code.
    Inner {
        mentions: &'static [Mention],
        is_memo: bool,
    },
}

/// The code of a function, of a comprehension or of a statement.
pub struct Routine {
    pub name: Option<&'static str>,
    pub parameters: Vec<&'static str>,
    /// A comprehension's clauses; its item is the body.
    pub clauses: Vec<Stage>,
    pub body: Code,
    pub memo: bool,
    pub mentions: &'static [Mention],
    pub span: Span,
}

/// A clause of a comprehension.
pub enum Stage {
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
