//! Misère games as text that reads back: `misere(3)`, `misere([[2], 0])`.

use super::game::{Misere, Shape};
use crate::runtime::descend;
use std::fmt::{self, Display, Formatter};

impl Misere {
    fn write_item(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Shape::Heap(size) => write!(out, "{size}"),
            Shape::Tree(node) => descend(|| {
                for (place, option) in node.options.iter().rev().enumerate() {
                    out.write_str(if place == 0 { "[" } else { ", " })?;
                    option.write_item(out)?;
                }
                out.write_str("]")
            }),
        }
    }
}

/// Writes until the output refuses more, so a writer with a budget can show the start of a huge game.
impl Display for Misere {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str("misere(")?;
        self.write_item(out)?;
        out.write_str(")")
    }
}

impl fmt::Debug for Misere {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, out)
    }
}
