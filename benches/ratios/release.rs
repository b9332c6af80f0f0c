//! The workloads of the other tables, beside the first release.

use crate::process::{median_round, miai, once, release, scratch};
use crate::{heading, time};
use std::process::Command;

const WORKLOADS: [(&str, u32, &[&str]); 17] = [
    ("start-up", 2, &["-e", "1"]),
    ("sums", 1, &["run", "sums.miai"]),
    ("additivity", 1, &["run", "additivity.miai"]),
    ("forms", 1, &["run", "forms.miai"]),
    ("deep sum, 10 parts", 1, &["run", "deep_sum.miai", "parts=10"]),
    ("sum of 240 switches", 2, &["run", "switches.miai", "count=240"]),
    ("`best` on 30 deep parts", 2, &["-e", "best([{k|{k-1|{k-3|-k}}} for k in 1..30], Left)"]),
    ("Domineering, 5×5", 1, &["-e", "domineering(5, 5)"]),
    ("Domineering, 4×6", 1, &["-e", "domineering(4, 6)"]),
    ("Domineering, 5×6", 1, &["-e", "domineering(5, 6)"]),
    ("sweep, 3..8", 1, &["run", "sweep.miai", "most=8"]),
    ("sweep, 3..10", 1, &["run", "sweep.miai", "most=10"]),
    ("sweep, 3..10", 2, &["run", "sweep.miai", "most=10"]),
    ("sweep, 3..10, saving", 1, &["run", "sweep.miai", "most=10", "--store"]),
    ("all sums of day 3", 2, &["run", "all_sums.miai"]),
    ("stream of 10 million items", 2, &["run", "stream.miai", "length=10^7"]),
    ("stream of 10 million items, saving", 1, &["run", "stream.miai", "length=10^7", "--store"]),
];

pub fn table() {
    heading(&["workload", "threads", "first release", "now", "share of the time"]);
    let store = scratch().join("store");
    for (name, threads, arguments) in WORKLOADS {
        let run = |program: fn(u32, &[&str]) -> Command| {
            let _ = std::fs::remove_dir_all(&store);
            once(program(threads, arguments).args(arguments.ends_with(&["--store"]).then_some(&store)))
        };
        let [then, now] = median_round([&|| run(release), &|| run(miai)]);
        assert_eq!(then.output, now.output, "{name}");
        println!(
            "| {name} | {threads} | {} | {} | {:.2} |",
            time(&then),
            time(&now),
            now.seconds / then.seconds
        );
    }
}
