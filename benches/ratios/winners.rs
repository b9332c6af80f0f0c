//! The table `winners`: the search for a winner, beside the first release's way through the canonical form.

use crate::process::{fastest, miai, once, release};
use crate::{heading, time};

/// A name, a ruleset, a board, who wins when Left starts and when Right does, and the target ratio.
const BOARDS: [(&str, &str, &str, &str, u32); 5] = [
    ("Clobber, alternating 2×10", "clobber", "XOXOXOXOXO|OXOXOXOXOX", "[Left, Right]", 40),
    ("Clobber, alternating 1×34", "clobber", "XOXOXOXOXOXOXOXOXOXOXOXOXOXOXOXOXO", "[Left, Right]", 35),
    ("Clobber, alternating 3×6", "clobber", "XOXOXO|OXOXOX|XOXOXO", "[Right, Left]", 25),
    ("Clobber `XXXXXOO\\|XXXXXOX\\|XXOOOXO`", "clobber", "XXXXXOO|XXXXXOX|XXOOOXO", "[Left, Left]", 120),
    ("Amazons `.O..\\|....\\|XO..`", "amazons", ".O..|....|XO..", "[Right, Right]", 35),
];

/// Twelve small regions.
const SUM: &str = "xoxoox.oxxoxo.xxoxoo.oxoxoxo.xooxox.xoxxo.oxoxxox.xoxoxoo.oxxxo.xoxooxo.xxoxo.oxooxox";

/// The release takes seconds on each board, so it runs less often.
const RELEASE_RUNS: usize = 2;
const RUNS: usize = 9;

pub fn table() {
    heading(&["board", "winners", "by the canonical form", "by search", "ratio", "target"]);
    for (name, ruleset, board, winners, target) in BOARDS {
        let by_value = format!("[winner([{ruleset}({board:?})], p) for p in [Left, Right]]");
        row(name, &by_value, &by_search(ruleset, board), Some(winners), &format!("{target}×"));
    }
    let by_parts = format!("[winner(board_of_values(clobber, {SUM:?}), p) for p in [Left, Right]]");
    row("Clobber, a sum of 12 small strips", &by_parts, &by_search("clobber", SUM), None, "1×");
    println!();
    heading(&["board", "one thread", "two threads", "ratio"]);
    let large = "XOXOXOXOXOXOXO|OXOXOXOXOXOXOX";
    // One call at a time, so that only the search itself can use the second thread.
    let code = format!("winner(clobber, {large:?}, Left)");
    let [one, two] =
        [1, 2].map(|threads| fastest((0..3).map(|_| once(&mut miai(threads, &["-e", &code]))).collect()));
    assert_eq!(one.output, two.output);
    println!(
        "| Clobber, alternating 2×14 | {} | {} | {:.2}× |",
        time(&one),
        time(&two),
        one.seconds / two.seconds
    );
}

fn by_search(ruleset: &str, board: &str) -> String {
    format!("[winner({ruleset}, {board:?}, p) for p in [Left, Right]]")
}

fn row(name: &str, old: &str, new: &str, winners: Option<&str>, target: &str) {
    let old = fastest((0..RELEASE_RUNS).map(|_| once(&mut release(1, &["-e", old]))).collect());
    let new = fastest((0..RUNS).map(|_| once(&mut miai(1, &["-e", new]))).collect());
    assert!(new.output == old.output && winners.is_none_or(|winners| winners == new.output), "{name}");
    let ratio = old.seconds / new.seconds;
    println!("| {name} | {} | {} | {} | {ratio:.1}× | {target} |", new.output, time(&old), time(&new));
}
