//! Tokens, the grammar, the tree and spans. Knows nothing of evaluation.

pub mod ast;
mod bars;
mod classify;
mod diagnostic;
mod excerpt;
mod explain;
mod literal;
mod parser;
mod problem;
mod source;
#[cfg(test)]
mod tests;
mod token;
mod tree;

pub use diagnostic::Diagnostic;
pub use parser::{parse, parse_expression};
pub use problem::NotationError;
pub use source::{Source, Span};
pub use token::KEYWORDS;
