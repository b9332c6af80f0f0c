//! Every workload that the first release's own benchmark had, beside that release.

use crate::process::{Measure, median_round, miai, once, release, scratch};
use crate::{BEST_OF_DEEP_PARTS, heading, time};
use std::process::Command;

#[derive(Clone, Copy)]
enum Store {
    None,
    Empty,
    /// Left by an earlier run of the same program.
    Full,
    /// Filled by [`SHARDS`] shards, one after another.
    Sharded,
}

const SHARDS: u32 = 4;

const SWEEP: &[&str] = &["run", "sweep.miai", "most=10"];
const STREAM: &[&str] = &["run", "stream.miai", "length=10^7"];
const ALL_SUMS: &[&str] = &["run", "all_sums.miai"];

/// A name, the numbers of threads to run it on, and its arguments.
const WORKLOADS: &[(&str, &[u32], &[&str], Store)] = &[
    ("start-up", &[2], &["-e", "1"], Store::None),
    ("sums", &[1, 2], &["run", "sums.miai"], Store::None),
    ("additivity", &[1], &["run", "additivity.miai"], Store::None),
    ("forms", &[1], &["run", "forms.miai"], Store::None),
    ("deep sum, 6 parts", &[1, 2], &["run", "deep_sum.miai"], Store::None),
    ("deep sum, 10 parts", &[1, 2], &["run", "deep_sum.miai", "parts=10"], Store::None),
    ("sum of 24 switches", &[2], &["run", "switches.miai"], Store::None),
    ("sum of 240 switches", &[2], &["run", "switches.miai", "count=240"], Store::None),
    ("`best` on 30 deep parts", &[2], &["-e", BEST_OF_DEEP_PARTS], Store::None),
    ("Domineering, 5×5", &[1], &["-e", "domineering(5, 5)"], Store::None),
    ("Domineering, 4×6", &[1], &["-e", "domineering(4, 6)"], Store::None),
    ("Domineering, 5×6", &[1], &["-e", "domineering(5, 6)"], Store::None),
    ("all sums of day 3", &[1, 2], ALL_SUMS, Store::None),
    ("all sums of day 3, saving", &[2], ALL_SUMS, Store::Empty),
    ("sweep, 3..8", &[1, 2], &["run", "sweep.miai", "most=8"], Store::None),
    ("sweep, 3..10", &[1, 2], SWEEP, Store::None),
    ("sweep, 3..10, saving", &[1], SWEEP, Store::Empty),
    ("sweep, 3..10, reusing", &[1], SWEEP, Store::Full),
    ("sweep, 3..10, in 4 shards", &[1], SWEEP, Store::Sharded),
    ("sweep, 3..12", &[2], &["run", "sweep.miai", "most=12"], Store::None),
    ("stream of 2 million items", &[2], &["run", "stream.miai"], Store::None),
    ("stream of 10 million items", &[1], STREAM, Store::None),
    ("stream of 10 million items, saving", &[1], STREAM, Store::Empty),
    ("stream of 10 million items, reusing", &[1], STREAM, Store::Full),
    ("stream of 10 million items, in 4 shards", &[1], STREAM, Store::Sharded),
    ("stream of 20 million items", &[2], &["run", "stream.miai", "length=2*10^7"], Store::None),
];

pub fn table() {
    heading(&["workload", "threads", "first release", "now", "share of the time"]);
    for &(name, thread_counts, arguments, store) in WORKLOADS {
        for &threads in thread_counts {
            let then = timer("store-then", store, || release(threads, arguments));
            let now = timer("store-now", store, || miai(threads, arguments));
            let [then, now] = median_round([&then, &now]);
            assert_eq!(then.output, now.output, "{name}");
            let share = now.seconds / then.seconds;
            println!("| {name} | {threads} | {} | {} | {share:.2} |", time(&then), time(&now));
        }
    }
}

/// What times one run of the command, with a store in the folder of this name.
fn timer(folder: &str, store: Store, command: impl Fn() -> Command) -> impl Fn() -> Measure {
    let folder = scratch().join(folder);
    let run = move |is_afresh: bool, shard: Option<u32>| {
        if is_afresh {
            let _ = std::fs::remove_dir_all(&folder);
        }
        let mut command = command();
        if !matches!(store, Store::None) {
            command.arg("--store").arg(&folder);
        }
        once(command.args(shard.map(|shard| format!("--shard={shard}/{SHARDS}"))))
    };
    if let Store::Full = store {
        run(true, None);
    }
    move || match store {
        Store::None | Store::Full => run(false, None),
        Store::Empty => run(true, None),
        Store::Sharded => {
            let seconds = (1..=SHARDS).map(|shard| run(shard == 1, Some(shard)).seconds).sum();
            Measure { seconds, ..run(false, None) }
        }
    }
}
