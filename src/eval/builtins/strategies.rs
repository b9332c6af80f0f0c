//! The strategies that have a guarantee. All are written in the language.

use super::{Topic, library_file};

pub static TOPIC: Topic =
    Topic { title: "Strategies", builtins: &[], script: library_file!("strategies.miai") };
