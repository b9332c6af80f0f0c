//! The functions that are written in Rust, one file to a topic.

/// Declares a topic: plain Rust functions, whose doc comments are their documentation for users.
///
/// Each parameter's type is an [`Argument`]: any [`FromValue`], an `Option` of one if it may be left
/// out, [`Rest`], or [`Context`], which users do not pass. The result is anything that converts
/// into a [`Value`], or a [`Result`] of that. See [`super::docs`] for the format of examples.
macro_rules! builtins {
    ($($(#[doc = $doc:literal])+ fn $name:ident($($parameter:ident: $type:ty),* $(,)?) -> $output:ty $body:block)*) => {
        $(#[allow(non_snake_case)] fn $name($($parameter: $type),*) -> $output $body)*

        const BUILTINS: &[$crate::eval::builtins::Builtin] = {
            use $crate::eval::builtins::{Argument, Arguments, Builtin, Outcome, Parameter};
            &[$(Builtin {
                name: stringify!($name),
                doc: concat!($($doc, "\n"),+),
                parameters: &[$(Parameter { name: stringify!($parameter), ..<$type as Argument>::PARAMETER }),*],
                run: |arguments: &mut Arguments| {
                    $name($(<$type as Argument>::take(arguments, stringify!($parameter))?),*).into_result()
                },
            }),*]
        };
    };
}

mod arguments;
mod games;
mod lists;
mod numbers;
mod play;
mod random;
mod rulesets;
mod strategies;
mod temperature;
mod text;
mod theory;

pub use arguments::{Argument, Arguments, FromValue, Outcome, Rest, expect_form, expect_game};
pub use lists::field_of;

use super::error::catching;
use super::function::wrong_count;
use super::{Context, Result, Value};
use crate::engine::Player;

/// A section of the reference: builtins, and a file of the standard library that builds on them.
pub struct Topic {
    pub title: &'static str,
    pub builtins: &'static [Builtin],
    /// The name and text of the file. It sees every builtin, and the files of earlier topics.
    pub script: Option<(&'static str, &'static str)>,
}

/// The `script` of a [`Topic`], by its name in scripts/std.
macro_rules! library_file {
    ($name:literal) => {
        Some((
            concat!("std/", $name),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/std/", $name)),
        ))
    };
}
pub(crate) use library_file;

pub static TOPICS: [&Topic; 10] = [
    &numbers::TOPIC,
    &lists::TOPIC,
    &text::TOPIC,
    &games::TOPIC,
    &temperature::TOPIC,
    &theory::TOPIC,
    &play::TOPIC,
    &strategies::TOPIC,
    &rulesets::TOPIC,
    &random::TOPIC,
];

pub struct Constant {
    pub name: &'static str,
    pub topic: &'static str,
    pub doc: &'static str,
    pub value: Value,
}

pub static CONSTANTS: [Constant; 3] = [
    Constant {
        name: "Left",
        topic: games::TITLE,
        doc: "The player who wants a high score.\n> best([+-1], Left)\n1",
        value: Value::Player(Player::Left),
    },
    Constant {
        name: "Right",
        topic: games::TITLE,
        doc: "The player who wants a low score.\n> best([+-1], Right)\n-1",
        value: Value::Player(Player::Right),
    },
    Constant {
        name: "search",
        topic: play::TITLE,
        doc: "The preference for the parts that give the rule-follower the best final score.\n\
              > score([{5|1}, {5|1}, {6|{3|1}}], Left, [hottest, search])\n12",
        value: Value::Search,
    },
];

pub struct Builtin {
    pub name: &'static str,
    pub doc: &'static str,
    pub parameters: &'static [Parameter],
    pub run: fn(&mut Arguments) -> Result<Value>,
}

pub struct Parameter {
    pub name: &'static str,
    /// How many arguments it takes.
    pub least: usize,
    pub most: usize,
    /// Whether it takes a comprehension without running it first.
    pub streams: bool,
}

impl Builtin {
    /// The parameters that users pass.
    pub(super) fn arguments(&self) -> impl Iterator<Item = &Parameter> {
        self.parameters.iter().filter(|parameter| parameter.most > 0)
    }

    pub fn signature(&self) -> String {
        let written = self.arguments().map(|parameter| match (parameter.least, parameter.most) {
            (0, 1) => format!("{}?", parameter.name),
            (0, _) => format!("{}...", parameter.name),
            _ => parameter.name.to_owned(),
        });
        format!("{}({})", self.name, written.collect::<Vec<String>>().join(", "))
    }

    pub(super) fn check_count(&self, given: usize) -> Result<()> {
        let least: usize = self.parameters.iter().map(|parameter| parameter.least).sum();
        let most = self.parameters.iter().map(|parameter| parameter.most).fold(0, usize::saturating_add);
        if (least..=most).contains(&given) {
            Ok(())
        } else {
            Err(wrong_count(&self.signature(), least, Some(most), given))
        }
    }

    /// The number of `values` must have been checked.
    #[inline]
    pub(super) fn call(&'static self, context: Context, values: &[Value]) -> Result<Value> {
        catching(|| (self.run)(&mut Arguments { builtin: self, context, values, taken: 0 }))
    }
}
