//! Files, histories and terminals come to no harm from a run, from its text, or from its end.
#![cfg(target_os = "linux")]

use crate::common::{Run, error, finish, interruptible, miai, output};
use crate::terminal::{Terminal, at_home};
use std::fs;
use std::path::Path;
use std::process::Command;

fn shell(folder: &Path, line: &str) -> Command {
    let mut command = interruptible("bash");
    command.current_dir(folder).env("MIAI", env!("CARGO_BIN_EXE_miai")).args(["-c", line]);
    command
}

#[test]
fn writing_to_an_open_stream_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| finish(&mut shell(folder.path(), line)).out;
    assert_eq!(run(r#""$MIAI" -e '1; write("/dev/stdout", "x"); 2' >o; cat o"#), "1\nx\n/dev/stdout\n2\n");
    assert_eq!(run(r#""$MIAI" -e '1; write("o", "x")' >o; cat o"#), "1\nx\no\n");
    assert_eq!(run(r#"echo a >e; "$MIAI" -e 'write("/dev/stderr", "x")' 2>>e >o; cat e"#), "a\nx\n");
    assert_eq!(run(r#"echo a >f; "$MIAI" -e 'write("/dev/fd/3", "x")' 3>>f || cat f"#), "a\n");
    assert_eq!(run(r#"echo 'write("s", "x")' >s; "$MIAI" <s || cat s"#), "write(\"s\", \"x\")\n");
}

#[test]
fn a_history_survives_a_write_that_fails() {
    // The longer one is due to be cut down, which takes a new file.
    for count in [10_000, 11_500] {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join(".local/share/miai/history");
        let old: String =
            ["#V2\n".to_owned()].into_iter().chain((0..count).map(|k| format!("{k} + 1\n"))).collect();
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(&path, &old)).unwrap();
        let start = |limit: &str| {
            let mut command =
                shell(home.path(), &format!(r#"trap '' XFSZ; ulimit -f {limit}; exec "$MIAI""#));
            command
                .env("HOME", home.path())
                .env_remove("XDG_DATA_HOME")
                .env("TERM", "xterm")
                .env("NO_COLOR", "1");
            Terminal::repl(command).enter("6 * 7")
        };
        assert!(start("8").contains("the history is not kept"));
        assert_eq!(fs::read_to_string(&path).unwrap(), old);
        assert_eq!(start("unlimited"), "42");
        let new = fs::read_to_string(&path).unwrap();
        assert!(new.starts_with("#V2\n") && new.ends_with(&format!("{} + 1\n6 * 7\n", count - 1)));
        assert!((10_001..=11_000).contains(&new.lines().count()));
    }
}

const ENDLESS: &str = "count(k < 0 for k in 1..10^18)";

#[test]
fn ctrl_c_ends_a_shells_loop_and_leaves_no_progress_line() {
    let folder = tempfile::tempdir().unwrap();
    let mut command =
        shell(folder.path(), &format!(r#"for i in 1 2; do "$MIAI" -e '{ENDLESS}'; echo next; done"#));
    command.env("TERM", "xterm").env("NO_COLOR", "1");
    let mut terminal = Terminal::start(command);
    terminal.until(" left, of ");
    let line = terminal.until("\r\x1b[2K") + &terminal.until("\r\x1b[2K");
    assert!(!line.contains('\n') && !line.ends_with("  "), "{line:?}");
    terminal.press("\x03");
    let (rest, status) = terminal.end();
    assert!(rest.contains("interrupted") && !rest.contains("next") && !rest.contains("%,"), "{rest}");
    assert_eq!(status, None);
}

#[test]
fn the_finished_rows_of_a_table_survive_ctrl_c() {
    let home = tempfile::tempdir().unwrap();
    let mut command = at_home(home.path());
    command.arg("--threads=1");
    let mut terminal = Terminal::repl(command);
    terminal.enter(&format!("let stuck() = trace(\"stuck\", 0) + {ENDLESS}"));
    for (table, rows) in [
        ("let t = [(n = n, x = if n < 3 then 0 else stuck()) for n in 1..5]", "2"),
        ("sweep(lines([+-1, +-2], 2), [[hottest], [(part, turn) -> stuck()]])", "1"),
    ] {
        terminal.begin(table);
        terminal.until("stuck = 0");
        terminal.press("\x03");
        assert!(terminal.until_prompt().contains("only the rows that were finished"));
        assert_eq!(terminal.enter("len(ans)"), rows);
    }
}

#[test]
fn a_plain_terminal_gets_no_colour_and_drops_its_input_at_ctrl_c() {
    for name in ["dumb", "emacs"] {
        let home = tempfile::tempdir().unwrap();
        let mut command = at_home(home.path());
        command.env("TERM", name).env_remove("NO_COLOR");
        let mut terminal = Terminal::start(command);
        let mut answer = |keys: &str, prompt: &str| {
            terminal.press(keys);
            terminal.until(prompt)
        };
        answer("", "> ");
        answer("{1|\n", ". ");
        answer("\x03", "> ");
        assert_eq!(answer("6 * 7\n", "> ").trim(), "42");
        let report = answer("1/0\n", "\n> ");
        assert!(report.contains("1/0") && !report.contains('\x1b'), "{report}");
    }
}

#[test]
fn control_characters_stay_text() {
    let record = r#"record([(name = e, value = 1)])"#;
    for code in
        ["[e]", record, &format!("[{record}]"), "fail(e)", "assert false, e", "read_games(e)", "trace(e, 1)"]
    {
        let Run { out, err, .. } = finish(miai().args(["-e", &format!(r#"let e = "\u{{1b}}[2J"; {code}"#)]));
        let said = out + &err;
        assert!(!said.contains('\x1b') && said.contains(r"\u{1b}[2J"), "{code}: {said}");
    }
    assert!(!finish(miai().args(["run", "\x1b[2J.miai"])).err.contains('\x1b'));
    let (home, heading) = (tempfile::tempdir().unwrap(), r#""\u{1b}[2J""#);
    assert_eq!(Terminal::repl(at_home(home.path())).enter(heading), r"\u{1b}[2J");
    assert_eq!(output(heading), "\x1b[2J", "a pipe gets a string's own bytes");
}

#[test]
fn a_cap_on_addresses_leaves_room_to_start() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("s.miai"), "1").unwrap();
    let run = |arguments: &str| {
        finish(&mut shell(folder.path(), &format!(r#"ulimit -v 300000; "$MIAI" {arguments}"#)))
    };
    assert_eq!(run("-e 1").out, "1\n");
    assert!(run("submit s.miai --print --store s --shards 2 --threads 500").out.contains("--threads 500"));
}

#[test]
fn nimbers_stop_at_two_to_the_64_less_one() {
    assert_eq!(
        output("[*(2^64 - 1) + *(2^63), nim_value(*(2^64 - 1))]"),
        "[*9223372036854775807, 18446744073709551615]"
    );
    assert_eq!(output("*18446744073709551615 == *(2^64 - 1)"), "true");
    assert!(error("*(2^64)").contains("2^64 - 1"));
    assert!(error("*18446744073709551616").contains("too large"));
}
