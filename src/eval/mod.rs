//! Values, name resolution, the interpreter and the builtins. Knows nothing of the terminal.

#[macro_use]
pub mod builtins;
mod arithmetic;
pub mod bundled;
mod code;
mod comparison;
pub mod docs;
mod error;
pub mod fields;
pub mod files;
mod fold;
mod function;
mod habits;
mod interpreter;
mod lines;
mod list;
mod machine;
mod program;
mod record;
mod resolve;
mod rule;
pub mod show;
pub mod store;
mod stream;
mod sweep;
mod value;
pub mod writing;

pub use error::{Error, Result, closest};
pub use fold::Fold;
pub use function::Function;
pub use interpreter::{Interpreter, Program};
pub use list::{Lazy, List};
pub use machine::Context;
pub use record::{Record, Symbol};
pub use stream::Items;
pub use value::{Graph, Value};
