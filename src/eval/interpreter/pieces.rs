//! A program cut at its statements, for a caller that must know how far it ran.

use super::{Action, Program};
use crate::syntax::{Source, Span};

impl Program {
    /// The programs that make up this one, in order, each with how many statements of `main` it stands for.
    pub fn into_pieces(self, main: &Source) -> Vec<(Program, usize)> {
        let is_in_main = |span: Span| std::ptr::eq(span.source, main);
        let (mut pieces, mut actions) = (Vec::new(), Vec::new());
        while let Some(action) = self.next_action() {
            let finished = match &action {
                Action::Begin { .. } | Action::Define(..) | Action::Unpack(..) => 0,
                Action::Print(_) => 1,
                Action::Assert { condition, .. } => usize::from(is_in_main(condition.span)),
                Action::Publish { statements, .. } => *statements,
            };
            actions.push(action);
            if finished > 0 {
                pieces.push((Program::of(std::mem::take(&mut actions)), finished));
            }
        }
        pieces
    }
}
