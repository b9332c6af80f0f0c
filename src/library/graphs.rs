//! Builtins on graphs.

use super::library_file;
use crate::eval::Topic;

pub static TOPIC: Topic = Topic { title: "Graphs", script: library_file!("graphs.miai"), ..Topic::EMPTY };
