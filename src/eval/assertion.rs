//! Why an assertion is false.

use super::code::{Code, CodeRef, Op, Routine, Stage, leak};
use super::function::Closure;
use super::machine::{Frame, compare};
use super::{Fold, Items};
use crate::runtime::deeper;
use crate::syntax::Diagnostic;
use crate::value::{Function, Result, Value};

const BYTES_SHOWN: usize = 200;

/// Evaluates an assertion, and says which part of it is false and what its sides were.
pub fn find_failure(frame: &mut Frame, code: CodeRef) -> Result<Option<Diagnostic>> {
    let failure = || Diagnostic::new(code.span, "assertion failed");
    match code.op {
        Op::Deeper(inner) => deeper(|| find_failure(frame, inner)),
        Op::And(a, b) => {
            find_failure(frame, a)?.map_or_else(|| find_failure(frame, b), |found| Ok(Some(found)))
        }
        Op::Compare(comparison, a, b) | Op::CompareAge { comparison, sides: [a, b], .. } => {
            let (x, y) = (frame.evaluate(a)?, frame.evaluate(b)?);
            let side = |value: &Value| format!("this is {}", value.abridged(BYTES_SHOWN));
            Ok((!compare(comparison, &x, &y, code.span)?)
                .then(|| failure().label(a.span, side(&x)).label(b.span, side(&y))))
        }
        _ if frame.condition(code)? => Ok(None),
        Op::CallBuiltin { builtin, arguments: [items], .. }
            if builtin.is_universal
                && let Value::Stream(stream) = frame.evaluate(items)?
                && let Some(failure) = first_false_item(frame, &stream)? =>
        {
            Ok(Some(failure))
        }
        _ => Ok(Some(failure().label(code.span, "this is false"))),
    }
}

/// Runs a comprehension of truth values again, as far as its first false item, and explains that one.
fn first_false_item(outer: &Frame, stream: &Function) -> Result<Option<Diagnostic>> {
    let (closure, context) = (stream.closure(), outer.context.without_steps());
    let Routine { parameters: names, clauses, body, span, .. } = closure.routine;
    let code = |op: Op| Code { op, span: *span };
    let slots = Vec::from_iter((0..names.len()).map(|slot| code(Op::Local(slot))));
    let clauses = [&clauses[..], &[Stage::If(leak(code(Op::Not(body))))]].concat();
    let failing = leak(Routine { clauses, ..Routine::of(code(Op::List(slots.leak()))) });
    let failing = Closure::function(failing, closure.captured.clone(), false);
    let found = Items::Stream(&failing).fold(context, Fold::Take { most: 1, items: Vec::new() })?;
    let Some(values) = found.to_list().and_then(|found| found.iter().next()?.to_list()) else {
        return Ok(None);
    };
    let bindings = names
        .iter()
        .zip(values.iter())
        .map(|(name, value)| format!("{name} = {}", value.abridged(BYTES_SHOWN)));
    let first = format!("the first item that fails has {}", bindings.collect::<Vec<String>>().join(", "));
    let mut frame = Frame { slots: values.iter().collect(), ..Frame::new(stream, closure, context) };
    Ok(deeper(|| find_failure(&mut frame, body))?.map(|failure| failure.help(first)))
}
