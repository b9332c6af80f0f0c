//! Expressions with their names resolved, ready to run.
//!
//! Code is never freed, so that threads can share it without counting references. The bindings that it names
//! are freed once nothing that could run it is left.

use super::Builtin;
use super::global::{Bound, Global};
use crate::engine::Dyadic;
use crate::runtime::deeper;
use crate::runtime::heap::{Trace, Tracer, traced};
use crate::syntax::Span;
use crate::syntax::ast::{BinaryOp, Comparison};
use crate::value::fields::Field;
use crate::value::{Symbol, Value};

pub struct Code {
    pub op: Op,
    pub span: Span,
}

pub type CodeRef = &'static Code;
pub type Codes = &'static [Code];

// A plain tag is quicker to dispatch on than one that hides in a `Value`'s.
#[repr(u8)]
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
    /// Braces with labels or `pass`: Left's options and Right's at each node, the outermost first.
    Graph {
        nodes: &'static [[Vec<Edge>; 2]],
        as_written: bool,
    },
    /// The texts of these values, joined.
    Format(Codes),
    List(Codes),
    Record(&'static [Symbol], Codes),
    /// A function or a comprehension, and the code for what it captures.
    Closure(&'static Routine, Codes),
    Stream(&'static Routine, Codes),
    /// Runs a stream into a list.
    Collect(CodeRef),
    Negate(CodeRef),
    Not(CodeRef),
    Arithmetic(BinaryOp, [CodeRef; 2]),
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
    /// `If`, where the condition compares a slot with a small number, as most recursions begin.
    IfSlot {
        comparison: Comparison,
        slot: u32,
        bound: Dyadic,
        condition: CodeRef,
        branches: [CodeRef; 2],
    },
    /// An argument that is a slot plus a small number, with its code for any other value in that slot.
    Offset {
        slot: u32,
        by: Dyadic,
        general: CodeRef,
    },
    Let(CodeRef, CodeRef),
    Unpack(&'static Shape, CodeRef, CodeRef),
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
    /// A record with these fields.
    Record(&'static [Symbol]),
    /// A function or a comprehension inside the code.
    Inner {
        mentions: &'static [Mention],
        is_memo: bool,
    },
}

/// The code of a function, of a comprehension or of a statement.
pub struct Routine {
    pub name: Option<&'static str>,
    /// For a comprehension, the names that its clauses bind.
    pub parameters: Vec<&'static str>,
    /// A comprehension's clauses; its item is the body.
    pub clauses: Vec<Stage>,
    pub body: CodeRef,
    pub memo: bool,
    pub mentions: &'static [Mention],
    pub span: Span,
}

/// A clause of a comprehension.
#[derive(Clone, Copy)]
pub enum Stage {
    For(&'static Shape, CodeRef),
    /// `for p in turn.parts`, where the next clause is `if p.index != part.index`. A preference that
    /// runs this need not be told where its own part stands, so the solver calls it less often.
    ForOtherParts {
        parts: CodeRef,
        turn: CodeRef,
        part: CodeRef,
    },
    If(CodeRef),
    Let(&'static Shape, CodeRef),
}

/// What a pattern asks of a value. Its names take the next slots, in order.
pub enum Shape {
    Name,
    Ignored,
    List(&'static [Shape], Span),
}

pub enum Edge {
    Node(usize),
    Code(Code),
}

impl Trace for Mention {
    fn trace(&self, tracer: &mut Tracer) {
        match self {
            Mention::Global(global, _) => Bound(global).trace(tracer),
            Mention::Inner { mentions, .. } => deeper(|| mentions.trace(tracer)),
            Mention::Builtin(_) | Mention::Form | Mention::Record(_) => {}
        }
    }
}

// The games among its constants are kept for ever.
traced!(Routine { mentions } and not { name, parameters, clauses, body, memo, span });

impl Op {
    pub fn is_leaf(&self) -> bool {
        matches!(self, Op::Constant(_) | Op::Local(_) | Op::Captured(_) | Op::Global(_))
    }
}

impl Routine {
    /// With no name, parameters or clauses.
    pub fn of(body: Code) -> Routine {
        let (span, parameters, clauses) = (body.span, Vec::new(), Vec::new());
        Routine { name: None, parameters, clauses, body: leak(body), memo: false, mentions: &[], span }
    }

    pub fn signature(&self) -> String {
        let parameters = self.parameters.join(", ");
        self.name.map_or_else(|| format!("({parameters}) -> ..."), |name| format!("{name}({parameters})"))
    }
}

pub fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}
