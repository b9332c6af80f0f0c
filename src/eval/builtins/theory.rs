//! Builtins: Theory.

use super::{Topic, library_file};

pub static TOPIC: Topic = Topic { title: "Theory", builtins: &[], script: library_file!("theory.miai") };
