//! Slash notation, in which longer bars stand for inner braces: `{3||2|0}`.

use crate::engine::print::{ASCII, check_printable, write_form};
use crate::engine::spelling::Spelling;
use crate::engine::{Form, Player};
use crate::runtime::{descend, limits};
use rustc_hash::FxHashMap;

/// Longer runs are too hard to count, so braces take over again.
const LONGEST_BARS: usize = 4;

pub fn slash_notation(form: Form) -> String {
    check_printable(form);
    let out = String::from(if matches!(form, Form::Written(_)) { "form " } else { "" });
    let mut writer = Writer { out, bars: FxHashMap::default() };
    writer.form(form);
    writer.out
}

/// Left's options and Right's, unless it goes by a short name.
fn sides(form: Form) -> Option<[Vec<Form>; 2]> {
    let is_named = matches!(form, Form::Canonical(game) if !matches!(game.spelling(), Spelling::Braces(..)));
    (!is_named).then(|| Player::BOTH.map(|player| form.options(player)))
}

struct Writer {
    out: String,
    bars: FxHashMap<Form, usize>,
}

impl Writer {
    /// The length of the bars between a form's own two sides.
    fn bars(&mut self, form: Form) -> usize {
        if let Some(&length) = self.bars.get(&form) {
            return length;
        }
        let sides = sides(form).unwrap_or_default();
        let inner = sides.iter().filter_map(|side| self.bare(side).map(|option| self.bars(option)));
        let length = descend(|| inner.max()).unwrap_or(0) + 1;
        self.bars.insert(form, length);
        length
    }

    /// The only option of a side, if it can do without its braces. With an empty side it cannot, or its
    /// bars would run into the next.
    fn bare(&mut self, side: &[Form]) -> Option<Form> {
        let &[only] = side else { return None };
        (sides(only)?.iter().all(|side| !side.is_empty()) && self.bars(only) < LONGEST_BARS).then_some(only)
    }

    fn form(&mut self, form: Form) {
        if sides(form).is_some() {
            self.out.push('{');
            self.inside(form);
            self.out.push('}');
        } else {
            write_form(&mut self.out, form, &ASCII).expect("a string takes any text");
        }
        limits::TEXT_LENGTH.check(self.out.len() as u64);
    }

    fn inside(&mut self, form: Form) {
        for (index, side) in sides(form).unwrap_or_default().iter().enumerate() {
            let bars = "|".repeat(index * self.bars(form));
            self.out += &bars;
            if let Some(only) = self.bare(side) {
                self.inside(only);
                continue;
            }
            for (index, &option) in side.iter().enumerate() {
                self.out += if index > 0 { "," } else { "" };
                descend(|| self.form(option));
            }
        }
    }
}
