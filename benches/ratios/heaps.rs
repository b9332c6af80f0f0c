//! Nim sequences beside the program `ogsolve`, and misère quotients.

use crate::process::{Measure, build, fastest, miai, once, scratch};
use crate::{heading, time};
use std::path::Path;
use std::process::Command;

const OGSOLVE_VERSION: &str = "0.0.7";
const SPARSE_METHODS: &[&str] = &["rc", "rcs", "rc2", "rc2s"];
/// The first of these takes minutes on the longer sequences.
const ALL_METHODS: &[&str] = &["naive", "rc", "rcs", "rc2", "rc2s"];

pub fn table() {
    sequences();
    println!();
    quotients();
}

fn ours(threads: u32, code: &str) -> Measure {
    fastest((0..3).map(|_| once(&mut miai(threads, &["-e", code]))).collect())
}

fn sequences() {
    // It is under the GPL, so it is only ever run as a program of its own.
    let folder = scratch().join("ogsolve");
    let install = ["install", "--quiet", "ogsolve", "--version", OGSOLVE_VERSION, "--root"];
    build(Command::new(env!("CARGO")).args(install).arg(&folder));
    let program = folder.join("bin/ogsolve");
    heading(&["code", "last heap", "`ogsolve`", "its best method", "`miai`", "ratio", "on two threads"]);
    // A proved period ends the work on 0.127 early. That of 0.56 is proved only past these heaps.
    for (code, exponent, methods) in [
        ("0.6", 20, SPARSE_METHODS),
        ("0.127", 20, SPARSE_METHODS),
        ("0.007", 17, ALL_METHODS),
        ("0.56", 19, SPARSE_METHODS),
    ] {
        let last = 1 << exponent;
        let runs = methods.iter().map(|method| (method, once(&mut ogsolve(&program, code, last, method))));
        let (method, theirs) =
            runs.min_by(|a, b| a.1.seconds.total_cmp(&b.1.seconds)).expect("there are methods");
        let [one, two] =
            [1, 2].map(|threads| ours(threads, &format!("nim_sequence({code:?}, {last})[{last}]")));
        assert!(
            one.output == two.output && theirs.output.contains(&format!("nimber of {last}: {} ", one.output))
        );
        check_whole_sequence(&program, code, last / 8, method);
        let ratio = theirs.seconds / one.seconds;
        let [theirs, one, two] = [&theirs, &one, &two].map(time);
        println!("| {code} | 2^{exponent} | {theirs} | `{method}` | {one} | {ratio:.1}× | {two} |");
    }
}

fn ogsolve(program: &Path, code: &str, last: u64, method: &str) -> Command {
    let mut command = Command::new(program);
    command.args([code, "-n", &last.to_string(), "-m", method]);
    command
}

fn check_whole_sequence(program: &Path, code: &str, last: u64, method: &str) {
    let theirs = once(ogsolve(program, code, last, method).arg("--print-nimbers")).output;
    let theirs = theirs.lines().find_map(|line| line.trim().strip_prefix("nimbers: "));
    let listed = format!("join([show(value) for value in nim_sequence({code:?}, {last})], \" \")");
    assert!(theirs == Some(&once(&mut miai(2, &["-e", &listed])).output), "the sequences of {code} differ");
}

fn quotients() {
    heading(&["misère quotient", "last heap", "order", "one thread", "peak memory"]);
    for (code, last, order) in [("0.77", 500, "40"), ("0.07", 30, "360"), ("0.07", 33, "638")] {
        let measure = ours(1, &format!("misere_quotient({code:?}, {last}).order"));
        assert_eq!(measure.output, order);
        println!("| {code} | {last} | {order} | {} | {} MiB |", time(&measure), measure.mebibytes);
    }
}
