//! Builtins on data files.

use crate::eval::Topic;

pub static TOPIC: Topic = Topic { title: "Data files", ..Topic::EMPTY };
