//! The table `go`: regions of 8 and 12 open points, and a whole board.

use crate::process::{fastest, miai, once};
use crate::{heading, time};

/// Values the region under all three conventions, and gives its mean and temperature under each.
fn region(diagram: &str, edges: &str) -> String {
    format!(
        "let g = go({diagram:?}, (edges = {edges:?}))
         [[mean(h), temperature(h)] for h in [komaster(g, Left), komaster(g, Right), no_threats(g)]]"
    )
}

pub fn table() {
    heading(&["workload", "time", "peak memory"]);
    let whole = "use \"../../examples/go_endgame.miai\"; best(position, Left)".to_owned();
    for (name, code, runs, result) in [
        (
            "8 open points in a corner",
            region("....X|....O|XXXOO", "NW"),
            3,
            "[[31/8, 25/8], [31/8, 25/8], [31/8, 25/8]]",
        ),
        (
            "8 open points in the middle",
            region("XXXXOO|X....O|X....O|XXXOOO", ""),
            3,
            "[[7/8, 13/8], [7/8, 13/8], [7/8, 13/8]]",
        ),
        (
            "12 open points in a corner",
            region("....X|....O|....O|XXXOO", "NW"),
            1,
            "[[563/120, 517/120], [37/8, 35/8], [37/8, 35/8]]",
        ),
        (
            "12 open points in the middle",
            region("XXXXOO|X....O|X....O|X....O|XXXOOO", ""),
            1,
            "[[11/8, 2], [11/8, 631/288], [11/8, 17/8]]",
        ),
        ("`best` on a 13×13 board of 12 regions, with a ko", whole, 3, "1/2"),
    ] {
        let measure = fastest((0..runs).map(|_| once(&mut miai(2, &["-e", &code]))).collect());
        assert_eq!(measure.output, result, "{name}");
        println!("| {name} | {} | {} MiB |", time(&measure), measure.mebibytes);
    }
}
