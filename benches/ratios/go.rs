//! The table `go`: the search beside the listing of every position, larger regions, and a whole board.

use crate::process::{fastest, miai, once};
use crate::{heading, time};

/// The region's mean and temperature under each convention.
fn figures(diagram: &str, edges: &str) -> String {
    format!(
        "let g = go({diagram:?}, (edges = {edges:?}))
         [[mean(h), temperature(h)] for h in [komaster(g, Left), komaster(g, Right), no_threats(g)]]"
    )
}

fn first_row(diagram: &str, edges: &str) -> String {
    format!("let row = endgame({diagram:?}, (edges = {edges:?}))[0]\n[row.count, row.miai, row.status]")
}

pub fn table() {
    heading(&["region", "every position", "search", "ratio", "peak memory"]);
    for (name, code) in [
        ("12 open points in a corner", figures("....X|....O|....O|XXXOO", "NW")),
        ("12 open points in the middle", figures("XXXXOO|X....O|X....O|X....O|XXXOOO", "")),
    ] {
        let listed = once(miai(2, &["-e", &code]).env("MIAI_LIST_ALWAYS", "1"));
        let searched = fastest((0..3).map(|_| once(&mut miai(2, &["-e", &code]))).collect());
        assert_eq!(searched.output, listed.output, "{name}");
        let (ratio, memory) = (listed.seconds / searched.seconds, [listed.mebibytes, searched.mebibytes]);
        println!(
            "| {name} | {} | {} | {ratio:.0}× | {} and {} MiB |",
            time(&listed),
            time(&searched),
            memory[0],
            memory[1]
        );
    }
    println!();
    heading(&["workload", "result", "two threads", "one thread", "peak memory"]);
    for (name, code) in [
        ("a monkey jump, 13 open points", first_row("XXOOOOOOO|XX......O|X.......O", "S")),
        ("two lines between two walls, 16", first_row("XXXXXOOOOO|X........O|X........O", "S")),
        (
            "a boundary on the side, 21",
            first_row("XXXXXOOOOO|XX..XO..OO|X...XO...O|X........O|XXX..XO.OO", "S"),
        ),
        ("a boundary with two gaps, 18", first_row("XXXXXOOOOO|XX..XO..OO|X..X..O..O|X........O", "S")),
        ("an empty box, 16", first_row("XXXOOO|X....O|X....O|X....O|X....O|XXXOOO", "")),
        ("an empty box, 20", first_row("XXXXOOO|X.....O|X.....O|X.....O|X.....O|XXXOOOO", "")),
        (
            "`best` on a 13×13 board of 12 regions, with a ko",
            "use \"../../examples/go_endgame.miai\"; best(position, Left)".to_owned(),
        ),
    ] {
        let [two, one] = [2, 1].map(|threads| once(&mut miai(threads, &["-e", &code])));
        assert_eq!(two.output, one.output, "{name}");
        println!("| {name} | {} | {} | {} | {} MiB |", two.output, time(&two), time(&one), two.mebibytes);
    }
}
