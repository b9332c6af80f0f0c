//! Tokens, the grammar, the tree and spans. Knows nothing of evaluation.

pub mod ast;
mod diagnostic;
mod source;

pub use diagnostic::Diagnostic;
pub use source::{Source, Span};
