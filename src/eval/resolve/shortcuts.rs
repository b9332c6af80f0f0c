//! Common patterns of code that have a quicker way to run. Each gives what the plain code would.

use crate::engine::{Dyadic, words};
use crate::eval::code::{Code, CodeRef, Op, Shape, Stage, leak};
use crate::syntax::ast::{self, BinaryOp};

fn slot_and_number(a: CodeRef, b: CodeRef) -> Option<(u32, Dyadic)> {
    let (Op::Local(slot), Op::Constant(number)) = (&a.op, &b.op) else { return None };
    Some(((*slot).try_into().ok()?, number.as_word()?))
}

pub fn branch(condition: CodeRef, then: CodeRef, otherwise: CodeRef) -> Op {
    match condition.op {
        Op::Compare(comparison, a, b) if let Some((slot, bound)) = slot_and_number(a, b) => {
            Op::IfSlot { comparison, slot, bound, condition, branches: [then, otherwise] }
        }
        _ => Op::If(condition, then, otherwise),
    }
}

pub fn argument(code: Code) -> Code {
    let offset = match code.op {
        Op::Arithmetic(BinaryOp::Add, [a, b]) => slot_and_number(a, b),
        Op::Arithmetic(BinaryOp::Subtract, [a, b]) => {
            slot_and_number(a, b).and_then(|(slot, by)| Some((slot, words::difference(Dyadic::ZERO, by)?)))
        }
        _ => None,
    };
    let Some((slot, by)) = offset else { return code };
    Code { span: code.span, op: Op::Offset { slot, by, general: leak(code) } }
}

/// Recognises `for p in turn.parts if p.index != part.index`, where `p` has the last of so many slots.
pub fn other_parts(first: Stage, second: Stage, slots: usize) -> Option<Stage> {
    let owner_of = |code: CodeRef, name: &str| match &code.op {
        Op::Field(owner, field)
            if field.is_named(name) && matches!(owner.op, Op::Local(_) | Op::Captured(_)) =>
        {
            Some(*owner)
        }
        _ => None,
    };
    let (
        Stage::For(Shape::Name, parts),
        Stage::If(Code { op: Op::Compare(ast::Comparison::NotEqual, a, b), .. }),
    ) = (first, second)
    else {
        return None;
    };
    let (turn, sides) = (owner_of(parts, "parts")?, [owner_of(a, "index")?, owner_of(b, "index")?]);
    match sides.map(|side| matches!(side.op, Op::Local(slot) if slot + 1 == slots)) {
        [true, false] => Some(Stage::ForOtherParts { parts, turn, part: sides[1] }),
        [false, true] => Some(Stage::ForOtherParts { parts, turn, part: sides[0] }),
        _ => None,
    }
}
