//! Builtins: Random games and hunts.

use super::{Topic, library_file};

pub static TOPIC: Topic =
    Topic { title: "Random games and hunts", builtins: &[], script: library_file!("random.miai") };
