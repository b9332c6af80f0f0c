//! A hunt over ever new games, whose memory must not grow with its length.

use crate::heading;
use crate::process::{Measure, median_round, miai, once, release};
use std::process::Command;

fn hunt(program: fn(u32, &[&str]) -> Command, trials: u64) -> Measure {
    let measure = once(&mut program(2, &["run", "hunt.miai", &format!("trials={trials}")]));
    assert_eq!(measure.output, format!("(refuted = false, tried = {trials})"));
    measure
}

pub fn table() {
    heading(&["program", "trials", "trials a second", "of the release's rate", "peak memory"]);
    let row = |name: &str, trials: u64, run: &Measure, released: &Measure| {
        let rate = trials as f64 / run.seconds;
        let (power, share) = (trials.ilog10(), rate * released.seconds / 1e4);
        println!("| {name} | 10^{power} | {rate:.0} | {share:.0}% | {} MiB |", run.mebibytes);
    };
    let [then, now] = median_round([&|| hunt(release, 1_000_000), &|| hunt(miai, 1_000_000)]);
    row("first release", 1_000_000, &then, &then);
    row("now", 1_000_000, &now, &then);
    for trials in [10_000_000, 100_000_000] {
        row("now", trials, &hunt(miai, trials), &then);
    }
}
