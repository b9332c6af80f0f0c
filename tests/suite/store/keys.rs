//! No edit meets a stale chunk.

use super::{POOL, Project, SWEEP};

/// Runs each version in turn on one store. No two may have the same result, or staleness could not show.
#[track_caller]
fn check_versions(project: &Project, file: &str, versions: &[impl AsRef<str>]) {
    let mut results = Vec::new();
    for version in versions {
        project.write(file, version.as_ref());
        let run = project.stored(&[]);
        assert_eq!((run.status, &run), (Some(0), &project.plain(&[])), "{}", version.as_ref());
        assert!(!results.contains(&run.out) && !project.chunks().is_empty(), "{}", version.as_ref());
        results.push(run.out);
    }
}

#[test]
fn editing_a_rule_or_anything_that_it_names() {
    let script = "use \"rules.miai\"\nsweep(lines(pool, 3..5), (mine = [hottest, mine]))";
    let versions = [
        "let mine = (part, turn) -> part.age == 1",
        "let sign = 0\nlet mine = (part, turn) -> sign * part.index",
        "let sign = 1\nlet mine = (part, turn) -> sign * part.index",
        "let mine(part, turn) = later(part)\nlet later(part) = temperature(part.mine)",
        "let mine(part, turn) = later(part)\nlet later(part) = temperature(part.theirs)",
    ];
    check_versions(&Project::new(script), "rules.miai", &versions.map(|rules| format!("{POOL}{rules}")));
}

#[test]
fn editing_what_a_loop_sees() {
    let versions = [
        "let f(n) = count(k % n == 0 for k in 1..40000)\nf(2)",
        "let f(n) = count(k % n == 0 for k in 1..40000)\nf(3)",
        "let f(n) = len(k % n == 0 for k in 1..40000)\nf(3)",
        "let top = 40001\nlen(k for k in 1..top)",
        "let top = 40002\nlen(k for k in 1..top)",
        "let xs = 1..40000\nsum(k for k in xs)",
        "let xs = 2..40001\nsum(k for k in xs)",
        "let xs = 2..40001\nmax(k for k in xs) + 10",
        "let xs = 2..40001\nmin(k for k in xs) + 10",
        "let xs = 2..40001\nsum(k for a in [1, 2] for k in xs if k % 3 == a)",
        "let f(g) = sum(g for k in 1..40000 if k == 1)\nlet sum(xs) = 7\nf(5)",
        "let mean(g) = 3\nsum(mean(k) for k in 1..40000)",
        "sum(mean(k) for k in 1..40000) + 1",
        "left_options(form {{0, 1|} for k in 1..40000 if k == 1 |})",
        "left_options(form {[{0, 1|} for k in 1..40000 if k == 1][0] |})",
        "let f = x -> x\nlet g = f\ncount(f == g for k in 1..40000) + 100",
        "let f = x -> x\nlet g = x -> x\ncount(f == g for k in 1..40000) + 100",
        "let g = {0, 1|}\ncount(len(left_options(g)) == 1 for k in 1..40000) + 200",
        "let g = form {0, 1|}\ncount(len(left_options(g)) == 1 for k in 1..40000) + 200",
    ];
    check_versions(&Project::new(""), "script.miai", &versions);
}

#[test]
fn changing_a_parameter() {
    let project = Project::new("param n = 2\ncount(k % n == 0 for k in 1..40000)");
    let results = [&[][..], &["n=4"], &["n=2"]].map(|params| project.stored(params).out);
    assert_eq!(results, ["20000\n", "10000\n", "20000\n"]);
}

#[test]
fn editing_a_file_that_is_read_before_a_step_or_inside_it() {
    for script in [
        "sweep(lines(read_games(\"pool.txt\"), 3..10), [[hottest]])",
        "memo let pool(k) = read_games(\"pool.txt\")\npool(0) == []\nsum(mean(pool(0)[0]) for k in 1..40000)",
        "let reader = [read_games]\nsum(mean(reader[0](\"pool.txt\")[0]) for k in 1..40000 if k % 9000 == 0)",
    ] {
        let project = Project::new(script);
        check_versions(&project, "pool.txt", &["{10|{8|0}}\n{5|{4|0}}\n+-1", "{20|{16|0}}\n{5|{4|0}}\n+-1"]);
        project.assert_complete();
    }
}

#[test]
fn the_same_script_beside_another_file() {
    let project = Project::new("");
    for (folder, number) in [("a", "1"), ("b", "2")] {
        let script = format!("{folder}/script.miai");
        project.write(&script, "sum(read_games(\"pool.txt\")[0] for k in 1..40000 if k == 1)");
        project.write(&format!("{folder}/pool.txt"), number);
        let run = crate::common::finish(&mut project.command(&["run", &script, "--store", "store"]));
        assert_eq!(run.out.trim(), number);
    }
}

#[test]
fn what_an_edit_does_not_touch_is_kept() {
    let project = Project::new(&format!("{POOL}{SWEEP}"));
    project.stored(&[]);
    project.write(
        "script.miai",
        &format!("# Only one rule.\n\"A title\"\n{POOL}{}", SWEEP.replace("order = [hottest], ", "")),
    );
    project.assert_complete();
}

#[test]
fn a_memo_notices_a_write() {
    let script = |number: u32| {
        format!(
            "memo let p(n) = read_games(n)\np(\"p.txt\")\nwrite(\"p.txt\", \"{number}\")\nsum(p(\"p.txt\")[0] for k in 1..33000)"
        )
    };
    let project = Project::new(&script(2));
    project.write("p.txt", "1");
    assert_eq!(project.stored(&[]).out, "[1]\np.txt\n66000\n");
    project.write("script.miai", &script(3));
    assert_eq!(project.stored(&[]).out, "[2]\np.txt\n99000\n");
}

#[test]
fn a_file_that_the_script_wrote_again_still_counts() {
    let project = Project::new(
        "memo let p(n) = read_games(n); write(\"p.txt\", join(p(\"p.txt\"), \"\\n\")); sum(p(\"p.txt\")[0] for k in 1..33000)",
    );
    check_versions(&project, "p.txt", &["1", "2"]);
}

#[test]
fn shrinking_never_swallows_a_limit_or_a_missing_file() {
    let project = Project::new(
        "let d(n) = if n <= 0 then 0 else d(n - 1)\n\
         sum(if k == 1 then shrink(5, n -> d(if n < 5 then 300 else 0) != 0) else 0 for k in 1..33000)",
    );
    assert!(project.stored(&["--max-recursion", "200"]).err.contains("more than 200 calls"));
    assert_eq!(project.stored(&[]).out, "0\n");
    project.write("script.miai", "shrink(5, n -> n < 5 and read_games(\"absent.txt\") == [])");
    assert!(project.plain(&[]).err.contains("cannot read absent.txt"));
}

#[test]
fn a_deep_memo_resumes_from_cold() {
    let project =
        Project::new("memo let f(n) = if n == 0 then 0 else f(n - 1) + 1\nsum(f(n) for n in 1..120000)");
    assert_eq!(project.stored(&[]).out, "7200060000\n");
    let last = project.chunks().into_keys().find(|path| path.to_str().unwrap().ends_with("-120000.chunk"));
    std::fs::remove_file(last.unwrap()).unwrap();
    assert_eq!(project.stored(&[]).out, "7200060000\n");
}
