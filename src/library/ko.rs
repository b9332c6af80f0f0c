//! Builtins on kos.

use crate::eval::Topic;

pub static TOPIC: Topic = Topic { title: "Kos", ..Topic::EMPTY };
