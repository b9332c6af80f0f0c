//! The table `graphs`: Snort on grids, against the `cgt` crate.

use crate::process::{fastest, miai, once, peer, scratch};
use crate::{heading, time};

/// The crate takes more than two minutes on 4×5, so it runs there only if `MIAI_SLOW_PEER` is set.
pub fn table() {
    heading(&["Snort on a grid", "`cgt`", "`miai`", "ratio"]);
    let waits = std::env::var_os("MIAI_SLOW_PEER").is_some();
    for (rows, columns, is_compared) in [(4, 4, true), (3, 6, true), (4, 5, waits)] {
        let value = format!("snort(grid_graph({rows}, {columns}))");
        let ours =
            fastest((0..3).map(|_| once(&mut miai(1, &["-e", &format!("temperature({value})")]))).collect());
        if !is_compared {
            assert_eq!(ours.output, "1");
            println!("| {rows}×{columns} | not run | {} | |", time(&ours));
            continue;
        }
        let theirs = once(&mut peer(&format!("snort_{rows}x{columns}")));
        // The two spell games differently, so the peer's result is read back.
        let path = scratch().join("snort.txt");
        std::fs::write(&path, &theirs.output).expect("the scratch folder can be written");
        let agrees = once(&mut miai(1, &["-e", &format!("read_games({path:?}) == [{value}]")]));
        assert_eq!(agrees.output, "true", "{value}");
        let ratio = theirs.seconds / ours.seconds;
        println!("| {rows}×{columns} | {} | {} | {ratio:.0}× |", time(&theirs), time(&ours));
    }
}
