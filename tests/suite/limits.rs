//! Runaway input ends in an error, and deep input that is within the limits works.

use crate::common::{Run, finish, miai, output, root, run};
use std::fs;
use std::io::Read;
use std::process::Stdio;
use tempfile::tempdir;

/// A script may be too long for a command line.
fn run_script(code: &str, flags: &[&str]) -> Run {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("s.miai"), code).unwrap();
    finish(miai().current_dir(folder.path()).args(["run", "s.miai"]).args(flags))
}

#[track_caller]
fn assert_meets(flag: &str, code: &str, flags: &[&str]) {
    let (run, start) = (run_script(code, flags), &code[..code.len().min(80)]);
    assert!(run.err.len() < 3000, "{start}: a report of {} bytes", run.err.len());
    assert!(run.status == Some(1) && run.err.contains(&format!("with {flag}\n")), "{start}: {run:?}");
}

fn nested(open: &str, middle: &str, close: &str, depth: usize) -> String {
    format!("{}{middle}{}", open.repeat(depth), close.repeat(depth))
}

#[test]
fn every_kind_of_nesting_works_up_to_the_limit() {
    for (open, middle, close, value) in [
        ("{", "0", "|}", "40000"),
        ("(", "0", ")", "0"),
        ("1 + ", "0", "", "40000"),
        ("1^", "1", "", "1"),
        ("-", "1", "", "1"),
        ("not ", "true", "", "true"),
        ("if false then 0 else ", "1", "", "1"),
        ("let a = 1 in ", "a", "", "1"),
        ("+-(", "0", ")", "0"),
        ("canonical(", "*", ")", "*"),
        ("f\"{", "1", "}\"", "1"),
        ("let [a] = [1] in ", "a", "", "1"),
    ] {
        assert_eq!(run_script(&nested(open, middle, close, 40_000), &[]).out.trim(), value, "{open}");
        assert_meets("--max-nesting", &nested(open, middle, close, 200_000), &[]);
    }
    assert_meets("--max-nesting", &"[".repeat(200_000), &[]);
    assert_meets("--max-nesting", &format!("game(\"{}\")", nested("{", "0", "|}", 200_000)), &[]);
}

#[test]
fn each_limit_is_moved_by_its_flag() {
    let long_sum = nested("1 + ", "0", "", 200_000);
    assert_eq!(run_script(&long_sum, &["--max-nesting", "300000"]).out, "200000\n");
    for (flag, code, too_low, enough) in [
        ("--max-recursion", "let f(n) = if n == 0 then 0 else f(n - 1); f(150000)", "100000", "200000"),
        ("--max-number-bits", "2^150000 > 0", "100000", "200000"),
        ("--max-list", "let ks = [k for k in 1..100]", "99", "100"),
        ("--max-options", "len(left_options(*100))", "50", "200"),
        ("--max-text", "1..1000", "1000", "10000"),
        ("--max-memory", "let ks = [[k, k] for k in 1..2 * 10^6]", "64", "2000"),
    ] {
        assert_meets(flag, code, &[flag, too_low]);
        assert_eq!(run_script(code, &[flag, enough]).status, Some(0), "{code}");
    }
}

#[test]
fn endless_recursion_is_an_error() {
    for code in [
        "let f(x) = f(x + 1); f(0)",
        "let f(x) = g(x); let g(x) = [f(x)]; f(0)",
        "let f(x) = sum(f(y) for y in [1, 2]); f(0)",
        "let f(x) = sort_by([1, 2], f); f(0)",
    ] {
        assert_meets("--max-recursion", code, &[]);
    }
    for code in [
        "memo let f(x) = f(x); f(0)",
        "memo let f(x) = f(x + 1); f(0)",
        "position_value((n, p) -> [n + 1], 0)",
    ] {
        assert_meets("--max-memory", code, &["--max-memory", "300"]);
    }
    let through_a_rule = "let r(part, turn) = score([+-1, +-2], Left, [r]); r(0, 0)";
    assert_meets("--max-recursion", through_a_rule, &["--max-recursion", "5000"]);
}

#[test]
fn what_is_too_large_is_refused() {
    let doubled =
        |start, step| format!("let d(x, n) = if n == 0 then x else d({step}, n - 1); d({start}, 100)");
    let shared = doubled("0", "form {x|x}");
    for (flag, code) in [
        ("--max-number-bits", "2^(2^40)"),
        ("--max-number-bits", "(1/2)^(2^40)"),
        ("--max-number-bits", &"9".repeat(1_000_000)),
        ("--max-number-bits", &doubled("3", "x * x")),
        ("--max-list", "(1..10^15) + [0]"),
        ("--max-list", "sort(1..10^15)"),
        ("--max-options", "*1000000 + {1|0}"),
        ("--max-text", "1..10^15"),
        ("--max-text", &doubled("\"a\"", "x + x")),
        ("--max-text", &shared),
        ("--max-text", "sum(+-2^k for k in 1..40)"),
    ] {
        assert_meets(flag, code, &[]);
    }
    for format in ["text", "csv", "json"] {
        assert_meets("--max-text", &doubled("[]", "[x, x]"), &["--max-text", "100000", "--format", format]);
    }
}

#[test]
fn a_game_5000_deep_works() {
    let code = "let chain(n) = if n == 0 then 0 else {1 | chain(n - 1) - 1}
        let g = chain(5000)
        [birthday(g) >= 5000, g + +-1 + +-1 == g, g + * <> g, g < 2, g < g + ^, game(show(g)) == g]
        let t = thermograph(g + +-8000)
        [t.mean == mean(g), t.temperature]";
    assert_eq!(output(code), "[true, true, true, true, true, true]\n[true, 8000]");
}

#[test]
fn a_message_does_not_quote_all_of_a_huge_value() {
    let run = run(&["-e", "1..1/2^90000"]);
    assert!(run.status == Some(1) && run.err.len() < 3000, "{} bytes", run.err.len());
}

#[test]
fn deep_values_are_compared_hashed_printed_and_dropped() {
    for (wrap, bytes_a_level) in [("[inner]", 2), ("(a = inner)", 6), ("form {inner|}", 3)] {
        let code = format!(
            "let deep(n) = fold(1..n, 0, (inner, k) -> {wrap})
            let a = deep(200000)
            [a == deep(200000), a == deep(199999), len(distinct([a, deep(200000)]))]
            a"
        );
        for format in ["text", "json"] {
            let run = run_script(&code, &["--format", format]);
            let (answers, printed) = run.out.split_once('\n').expect(&run.err);
            assert_eq!(answers.replace(' ', ""), "[true,false,1]", "{wrap}");
            assert!(run.status == Some(0) && printed.len() > 200_000 * bytes_a_level, "{wrap}");
        }
    }
    assert_eq!(output("len([fold(1..500000, 0, (inner, k) -> x -> inner)])"), "1");
}

#[test]
fn a_cycle_of_use_is_an_error() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.miai"), "use \"b.miai\"").unwrap();
    fs::write(folder.path().join("b.miai"), "use \"./a.miai\"").unwrap();
    let run = finish(miai().current_dir(folder.path()).args(["run", "a.miai"]));
    assert!(run.status == Some(1) && run.err.contains("cycle: a.miai -> b.miai -> a.miai"), "{run:?}");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let code = "1..10^6; fail(\"went on\")";
    let mut child = miai().args(["-e", code]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_and_an_endless_file_are_errors() {
    let full = || fs::File::options().write(true).open("/dev/full").unwrap();
    for arguments in [&["-e", "1"][..], &["reference"]] {
        let run = finish(miai().args(arguments).stdout(full()));
        assert!(run.status == Some(1) && run.err.contains("cannot write the output"), "{run:?}");
    }
    assert_eq!(finish(miai().args(["-e", "1/0"]).stderr(full())).status, Some(1));
    assert_meets("--max-text", "use \"/dev/zero\"", &[]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_cap_on_address_space_lowers_the_limit_on_memory() {
    let line = "ulimit -v 2000000 && exec \"$0\" --threads 2 -e '[[k, k, k] for k in 1..19 * 10^6]'";
    let run = finish(std::process::Command::new("sh").args(["-c", line, env!("CARGO_BIN_EXE_miai")]));
    assert!(run.status == Some(1) && run.err.contains("--max-memory"), "{run:?}");
}

#[test]
fn the_manual_states_every_limit() {
    let (help, page) = (run(&["--help"]).out, fs::read_to_string(root().join("docs/limits.md")).unwrap());
    let limits: Vec<&str> = help.split("--max-").skip(1).collect();
    assert!(limits.len() >= 7, "{help}");
    for limit in limits {
        let (name, rest) = limit.split_once(' ').unwrap();
        let default = rest.split_once("[default: ").unwrap().1.split_once(']').unwrap().0;
        // The default for memory follows the machine.
        let row = format!("| `--max-{name}` | {}", if name == "memory" { "" } else { default });
        assert!(page.replace(',', "").contains(&row), "docs/limits.md lacks {row}");
    }
}
