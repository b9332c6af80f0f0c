//! Builtins on heap games.

use super::library_file;
use crate::eval::Topic;

pub static TOPIC: Topic = Topic { title: "Heap games", script: library_file!("heaps.miai"), ..Topic::EMPTY };
