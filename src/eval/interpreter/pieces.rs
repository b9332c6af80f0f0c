//! A program cut at its statements, for a caller that must know how far it ran.

use super::{Program, Step};
use crate::syntax::{Source, Span};

impl Program {
    /// The programs that make up this one, in order, each with how many statements of `main` it stands for.
    pub fn into_pieces(self, main: &Source) -> Vec<(Program, usize)> {
        let is_in_main = |span: Span| std::ptr::eq(span.source, main);
        let (mut pieces, mut steps) = (Vec::new(), Vec::new());
        for step in self.steps {
            let finished = match &step {
                Step::Define(..) => 0,
                Step::Print(_) => 1,
                Step::Assert { condition, .. } => usize::from(is_in_main(condition.span)),
                // Several functions are published together, and a `use` publishes none of `main`'s own.
                Step::Publish(globals) => {
                    globals.iter().filter(|global| global.span.is_some_and(is_in_main)).count().max(1)
                }
            };
            steps.push(step);
            if finished > 0 {
                pieces.push((Program { steps: std::mem::take(&mut steps), params: Vec::new() }, finished));
            }
        }
        pieces
    }
}
