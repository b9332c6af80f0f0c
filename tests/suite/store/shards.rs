//! Sharing the work out.

use super::{POOL, Project, SWEEP};
use std::collections::BTreeSet;
use std::process::Stdio;

#[test]
fn shards_split_the_chunks_evenly_and_leave_none() {
    let script = format!("{POOL}{SWEEP}count(k % 3 == 0 for k in 1..40000)");
    let names = |project: &Project| -> BTreeSet<_> {
        project.chunks().keys().map(|path| path.strip_prefix(project.path("")).unwrap().to_owned()).collect()
    };
    let whole = Project::new(&script);
    whole.stored(&[]);
    for count in [1, 3, 7] {
        let shares = (1..=count).map(|number| {
            let project = Project::new(&script);
            project.shard(number, count);
            names(&project)
        });
        let (shares, all) = (shares.collect::<Vec<_>>(), names(&whole));
        assert!(shares.iter().all(|share| share.len().abs_diff(all.len() / count) <= 2));
        assert_eq!(shares.iter().map(BTreeSet::len).sum::<usize>(), all.len());
        assert_eq!(shares.into_iter().flatten().collect::<BTreeSet<_>>(), all);
    }
}

#[test]
fn the_eleven_pool_study_in_four_shards_at_once_and_each_twice() {
    let project = Project::eleven_pools();
    let start = |shard: &str| {
        let mut command = project.command(&["run", "script.miai", "--store", "store", "--shard", shard]);
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };
    for child in ["1/4", "2/4", "3/4", "4/4", "1/4", "2/4", "3/4", "4/4"].map(start) {
        let output = child.wait_with_output().unwrap();
        let notes = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success() && output.stdout.is_empty() && !notes.contains("warning"), "{notes}");
    }
    assert!(project.chunks().len() > 1000);
    assert_eq!(project.stored(&[]), project.plain(&[]));
}

#[test]
fn steps_that_do_not_need_each_other_take_one_round() {
    for code in [
        "[count(k % n == 0 for k in long) for n in 2..4]",
        "(a = sum(k for k in long), b = max(k for k in long))",
        "sum(k for k in long) - max(k for k in long) == min(k for k in long)",
        "(let a = sum(k for k in long) in let b = max(k for k in long) in a / b)",
        "[a + n for n in 2..4 let a = count(k % n == 0 for k in long) let b = sum(k % n for k in long)]",
        "assert count(k > 0 for k in long) == 40000\nsum(k for k in long)",
    ] {
        let project = Project::new(&format!("let long = 1..40000\n{code}"));
        (1..=3).for_each(|number| drop(project.shard(number, 3)));
        project.assert_complete();
    }
}

#[test]
fn a_step_that_needs_another_waits_for_a_second_round() {
    let project = Project::new("(let top = max(k for k in 1..40000) in count(k < top for k in 1..40000))");
    assert!(project.shard(1, 2).contains("the code at script.miai:1 needs a whole result"));
    project.shard(2, 2);
    assert!((1..=2).all(|number| !project.shard(number, 2).contains("needs a whole result")));
    project.assert_complete();
}

#[test]
fn a_missing_shard_is_made_up_by_the_final_run() {
    let project = Project::new(&format!("{POOL}let table = {SWEEP}assert table[0].lines == 462\ntable"));
    project.shard(2, 3);
    assert_eq!(project.stored(&[]), project.plain(&[]));
}

#[test]
fn an_error_that_a_plain_run_never_reaches_fails_no_shard() {
    for code in [
        "any(1/(k - 20000) < 0 and k > 300 for k in 1..40000)",
        "any(if n == 1 then count(k > 0 for k in 1..40000) > 0 else 1/0 for n in 1..2)",
    ] {
        let project = Project::new(code);
        (1..=3).for_each(|number| drop(project.shard(number, 3)));
        assert_eq!(project.stored(&[]).out, "true\n");
    }
}

#[test]
fn a_true_error_fails_the_shard_that_meets_it() {
    let project = Project::new("sum(1/(k - 20000) * 0 for k in 1..40000)");
    let mut statuses = ["1/2", "2/2"].map(|shard| project.stored(&["--shard", shard]).status);
    statuses.sort();
    assert_eq!(statuses, [Some(0), Some(1)]);
}

#[test]
fn a_wrong_shard_is_a_wrong_command_line() {
    let project = Project::new("1");
    for shard in ["0/2", "3/2", "1/0", "2", "a/b", "1/99999999999"] {
        assert_eq!(project.stored(&["--shard", shard]).status, Some(2), "{shard}");
    }
    assert_eq!(project.plain(&["--shard", "1/2"]).status, Some(2));
}

#[test]
fn a_shard_writes_no_file_from_a_partial_result() {
    let project = Project::new("(let total = sum(k for k in 1..40000) in write(\"total.txt\", show(total)))");
    project.shard(1, 2);
    assert!(!project.path("total.txt").exists());
    assert_eq!(project.stored(&[]).status, Some(0));
    assert_eq!(std::fs::read_to_string(project.path("total.txt")).unwrap(), "800020000\n");
}
