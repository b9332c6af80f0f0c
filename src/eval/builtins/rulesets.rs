//! Builtins: Rulesets.

use super::{Topic, library_file};

pub static TOPIC: Topic = Topic { title: "Rulesets", builtins: &[], script: library_file!("rulesets.miai") };
