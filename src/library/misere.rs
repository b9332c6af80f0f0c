//! Builtins on misere play.

use super::library_file;
use crate::eval::Topic;

pub static TOPIC: Topic =
    Topic { title: "Misere play", script: library_file!("misere.miai"), ..Topic::EMPTY };
