//! Builtins on loopy games.

use super::library_file;
use crate::eval::Topic;

pub static TOPIC: Topic = Topic { title: "Loopy games", script: library_file!("loopy.miai"), ..Topic::EMPTY };
