//! A script's output.

use super::{Format, Value};
use crate::render::Sheet;

pub struct Printer(Sheet);

impl Printer {
    pub fn new(format: Format) -> Printer {
        Printer(Sheet::new(format))
    }

    /// All of the next value, with its last newline. It may meet a limit, so only a sink may call it.
    pub fn text(&mut self, value: &Value) -> String {
        self.0.render(&value.0)
    }
}
