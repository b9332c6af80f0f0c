//! Builtins on Go.

use super::library_file;
use crate::eval::Topic;

pub static TOPIC: Topic = Topic { title: "Go", script: library_file!("go.miai"), ..Topic::EMPTY };
