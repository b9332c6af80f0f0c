//! The command line: where code comes from, what prints, and the exit status.

use crate::common::{Run, finish, miai, run};
use std::fs;
use tempfile::tempdir;

const TABLE: &str = "[(game = g, mean = mean(g)) for g in [{15/4|0}, +-1, {1,1*|0}]]";

fn success(out: &str) -> Run {
    Run { status: Some(0), out: out.to_owned(), err: String::new() }
}

/// Runs miai in a new folder, with a script in `s.miai` that is also its standard input.
fn with_script(script: impl AsRef<[u8]>, arguments: &[&str]) -> Run {
    let folder = tempdir().unwrap();
    let path = folder.path().join("s.miai");
    fs::write(&path, script).unwrap();
    finish(miai().current_dir(folder.path()).args(arguments).stdin(fs::File::open(path).unwrap()))
}

#[test]
fn code_comes_from_an_argument_a_file_or_standard_input() {
    let code = "-1 + ↑\nlet g = {2|\n0}\n[g, ±1]";
    for arguments in [&["-e", code][..], &["run", "s.miai"], &["run", "-"], &[]] {
        assert_eq!(with_script(code, arguments), success("-1^\n[{2|0}, +-1]\n"), "{arguments:?}");
    }
    assert_eq!(with_script("", &[]), success(""));
}

#[test]
fn an_error_in_the_code_gives_status_1_and_keeps_what_was_printed() {
    for (code, printed) in [
        ("1\nassert 1 == 2\n3", "1\n"),
        ("1\n1/0", "1\n"),
        ("1\nunknown", ""),
        ("1\n{1|", ""),
        ("1\nans", ""),
        ("1\nuse \"missing.miai\"", ""),
    ] {
        let run = with_script(code, &["run", "s.miai"]);
        assert_eq!((run.status, run.out.as_str()), (Some(1), printed), "{code}");
        assert!(
            run.err.contains("s.miai:2:") && run.err.is_ascii() && !run.err.contains('\x1b'),
            "{}",
            run.err
        );
    }
    assert_eq!(with_script(b"1\x80\x00\xff", &["run", "s.miai"]).status, Some(1));
}

#[test]
fn a_wrong_command_line_gives_status_2_and_runs_nothing() {
    for (arguments, complaint) in [
        (&["--thread", "2"][..], "--threads"),
        (&["--threads", "0"], "--threads"),
        (&["--format", "xml"], "csv"),
        (&["--max-list", "0"], "--max-list"),
        (&["-e"], "CODE"),
        (&["-e", "1", "run", "s.miai"], "-e"),
        (&["run"], "FILE"),
        (&["run", "missing.miai"], "cannot read missing.miai"),
        (&["run", "."], "cannot read ."),
        (&["run", "s.miai", "most"], "most=5"),
        (&["run", "s.miai", "mots=1"], "did you mean `most`?"),
        (&["run", "s.miai", "most={1|"], "never closed"),
        (&["run", "s.miai", "most=nothing"], "unknown name"),
    ] {
        let run = with_script("1\nparam most = 5", arguments);
        assert_eq!((run.status, run.out.as_str()), (Some(2), ""), "{arguments:?}");
        assert!(run.err.contains(complaint), "{arguments:?}: {}", run.err);
    }
}

#[test]
fn a_param_takes_any_expression_in_its_own_scope() {
    let script = "let unit = 1/2\nparam a = 1\nparam b = 2\n[a, b]";
    assert_eq!(with_script(script, &["run", "s.miai"]), success("[1, 2]\n"));
    assert_eq!(with_script(script, &["run", "s.miai", "b=0", "b={a|unit}"]), success("[1, {1|1/2}]\n"));
}

#[test]
fn each_format_keeps_numbers_exact() {
    let printed = |format| run(&["--format", format, "-e", &format!("{TABLE}; 2^64")]);
    let text = "game      mean\n{15/4|0}  15/8\n+-1          0\n{1,1*|0}   1/2\n18446744073709551616\n";
    assert_eq!(printed("text"), success(text));
    let csv = "game,mean\n{15/4|0},15/8\n'+-1,0\n\"{1,1*|0}\",1/2\n\n18446744073709551616\n";
    assert_eq!(printed("csv"), success(csv));
    let json =
        r#"[{"game":"{15/4|0}","mean":"15/8"},{"game":"+-1","mean":0},{"game":"{1,1*|0}","mean":"1/2"}]"#;
    assert_eq!(printed("json"), success(&format!("{json}\n\"18446744073709551616\"\n")));
}

#[test]
fn any_number_of_threads_gives_the_same_bytes() {
    let code = "distinct(a + b for a in born_by(3) for b in born_by(2))
        sweep(lines([{10|{8|0}}, +-15/8, {5|{4|0}}, +-1/8], 3..5), (a = [hottest], b = [hottest, local]))
        sum(if k % 70001 == 0 then fail(show(k)) else k for k in 1..10^6)";
    let alone = run(&["--threads", "1", "-e", code]);
    assert!(
        alone.status == Some(1) && alone.out.len() > 100_000 && alone.err.contains("x 70001\n"),
        "{}",
        alone.err
    );
    for threads in ["2", "7"] {
        assert!(run(&["--threads", threads, "-e", code]) == alone, "{threads} threads");
    }
}

#[test]
fn shells_get_completions() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let run = run(&["completions", shell]);
        assert!(run.status == Some(0) && run.out.contains("max-memory"), "{shell}");
    }
}
