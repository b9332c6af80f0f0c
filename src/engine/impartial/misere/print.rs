//! Misère games as text that reads back: `misere(3)`, `misere([[2], 0])`.

use super::game::{Misere, Shape};
use crate::runtime::{descend, limits};
use std::fmt::{self, Display, Formatter};

impl Misere {
    /// Halts if the text would pass the limit, without writing any of it.
    pub fn check_printable(&self) {
        limits::TEXT_LENGTH.check(length_of_item(self));
    }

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

fn length_of_item(game: &Misere) -> u64 {
    match &game.0 {
        Shape::Heap(size) => u64::from(size.checked_ilog10().unwrap_or(0)) + 1,
        Shape::Tree(node) => node.text_length,
    }
}

pub(super) fn length_of_list(options: &[Misere]) -> u64 {
    options.iter().map(length_of_item).fold(2 * options.len() as u64, u64::saturating_add)
}
