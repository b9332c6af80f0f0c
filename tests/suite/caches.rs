//! No cache changes an answer: not its size, not the threads that fill it, and not a store.

use crate::common::{Run, finish, miai, output};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::fs;
use std::path::Path;

/// Values that `==` takes for one, and that some function can tell apart.
const LOOKALIKES: [&[&str]; 7] = [
    &["(a = 1, b = 2)", "(b = 2, a = 1)"],
    &["[(p = (x = 0, y = *))]", "[(p = (y = *, x = 0))]"],
    &["1", "form {0|}", "form {-1, 0|}"],
    &["thermograph({4|0})", "truncated({4|0}, 3)", "thermograph({4|0*})"],
    &["set([(a = 1, b = 2)])", "set([(b = 2, a = 1)])"],
    &["dict([[1, (a = 1, b = 2)]])", "dict([[1, (b = 2, a = 1)]])"],
    &["1..3", "[1, 2, 3]", "[1, 2, form {2|}]"],
];

/// What the scripts ask of an item `x` and its place `k`, by way of a cache.
const QUESTIONS: [&str; 9] = [
    "shown(x)",
    "show(same(x))",
    "maker(x) == maker(x)",
    "position_value(by_text, [x, 2])",
    "depth(k % 40)",
    "shrink(k % 9 + 2, n -> depth(n) < 2)",
    "pool(k % 2)",
    "score([{5|1}, {6|{3|1}}, {k % 7|0}], Left, [hottest, filed])",
    "temperature(heat({k % 3|*} + domineering(2, 3), 1/2))",
];

const FOLDS: [&str; 3] = ["tally", "distinct", "list"];

/// The limit on recursion is below the depth of `depth`, so only calls through the cache can reach that.
const PRELUDE: &str = r#"
memo let shown(x) = show(x)
memo let same(x) = x
memo let maker(x) = y -> [x, y]
memo let depth(n) = if n <= 0 then 0 else plain(n % 3) + depth(n - 1) + 1
let plain(n) = if n == 0 then 0 else plain(n - 1)
memo let pool(k) = read_games("pool.txt")[k]
let filed(part, turn) = pool(0) * part.index
let by_text(p, player) = if p[1] > 0 and (player == Left or show(p[0]) < "(b") then [[p[0], p[1] - 1]] else []
"#;

/// The first loop is long enough to be stored, and spreads a few items over its chunks.
fn script(rounds: &[(usize, Vec<usize>, usize, i64)]) -> String {
    let mut script = PRELUDE.to_owned();
    for (number, (family, questions, fold, pooled)) in rounds.iter().enumerate() {
        let (items, fold) = (LOOKALIKES[*family].join(", "), FOLDS[*fold]);
        let asked = questions.iter().map(|&question| QUESTIONS[question]).collect::<Vec<_>>().join(", ");
        script += &format!(
            "let items = [{items}]\nwrite(\"pool.txt\", \"{pooled}\\n{number}\")\n\
             {fold}([{asked}] for k in 1..2^15 if k % 1021 == 0 let x = items[k % len(items)])\n\
             show([same(x) for x in reverse(items)])\n"
        );
    }
    script
}

fn run(folder: &Path, entries: Option<&str>, arguments: &[&str]) -> Run {
    let mut command = miai();
    command.current_dir(folder).envs(entries.map(|count| ("MIAI_CACHE_ENTRIES", count)));
    finish(command.args(["run", "script.miai", "--max-recursion", "20"]).args(arguments))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 8, max_shrink_iters: 0, rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..Default::default() })]

    #[test]
    fn seeded_scripts_print_the_same_whatever_the_caches_hold(
        rounds in prop::collection::vec((0..LOOKALIKES.len(), prop::sample::subsequence(Vec::from_iter(0..QUESTIONS.len()), 3..8), 0..FOLDS.len(), -1..2_i64), 4),
    ) {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        fs::write(folder.join("script.miai"), script(&rounds)).unwrap();
        let uncached = run(folder, Some("0"), &["--threads", "1"]);
        prop_assert_eq!(uncached.status, Some(0), "{}", uncached.err);
        for (entries, threads) in [(Some("1"), "1"), (Some("2"), "4"), (None, "1"), (None, "4")] {
            prop_assert_eq!(&run(folder, entries, &["--threads", threads]), &uncached, "{:?} entries, {} threads", entries, threads);
        }
        prop_assert_eq!(&run(folder, None, &["--store", "store"]), &uncached);
        // With every other chunk gone, the rest are worked out with a cold memo.
        let steps = fs::read_dir(folder.join("store")).unwrap();
        let chunks: Vec<_> = steps.flat_map(|step| fs::read_dir(step.unwrap().path()).unwrap()).collect();
        prop_assert!(chunks.len() > 100);
        chunks.into_iter().step_by(2).for_each(|chunk| fs::remove_file(chunk.unwrap().path()).unwrap());
        prop_assert_eq!(&run(folder, None, &["--store", "store"]), &uncached);
    }
}

#[test]
fn the_cap_on_caches_is_in_force() {
    let calls = |entries| {
        let code = "memo let f(n) = trace(n); [f(1), f(1), f(1)]";
        finish(miai().env("MIAI_CACHE_ENTRIES", entries).args(["--threads", "1", "-e", code]))
            .err
            .lines()
            .count()
    };
    assert_eq!([calls("0"), calls("9")], [3, 1]);
}

#[test]
fn a_cache_tells_the_order_of_fields_apart_and_equality_does_not() {
    let code = "memo let f(r) = fields(r)[0].name; let rs = [(a = 1, b = 2), (b = 2, a = 1)]\n\
                [f(rs[0]), f(rs[1]), rs[0] == rs[1], len(distinct(rs))]";
    assert_eq!(output(code), r#"["a", "b", true, 1]"#);
}

#[test]
fn a_tally_sorts_records_by_the_first_ones_fields() {
    let code = "[row.value.x for row in tally([(x = 3, y = 0), (y = 5, x = 1), (y = 2, x = 4)])]";
    assert_eq!(output(code), "[1, 3, 4]");
}

#[test]
fn calls_through_a_cache_do_not_count_as_recursion() {
    let code = "memo let f(n) = if n == 0 then 0 else f(n - 1) + 1";
    assert_eq!(output(&format!("{code}; f(360000)")), "360000");
    assert_eq!(output(&format!("{code}; sum(f(k * 60000) for k in 1..6)")), "1260000");
    assert_eq!(output("position_value((n, player) -> if n > 0 then [n - 1] else [], 120001)"), "*");
}
