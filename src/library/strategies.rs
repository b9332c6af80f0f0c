//! The strategies that have a guarantee. All are written in the language.

use super::library_file;
use crate::eval::Topic;

pub static TOPIC: Topic =
    Topic { title: "Strategies", script: library_file!("strategies.miai"), ..Topic::EMPTY };
