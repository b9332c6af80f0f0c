//! The strategies that have a guarantee. All are written in the language.

use crate::eval::{Topic};
use super::{library_file};

pub static TOPIC: Topic =
    Topic { title: "Strategies", script: library_file!("strategies.miai"), ..Topic::EMPTY };
