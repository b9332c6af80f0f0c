//! Running the binary.

use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Debug, PartialEq)]
pub struct Run {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn miai() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_miai"));
    command.current_dir(root());
    command
}

/// A program that Ctrl-C can stop, even if the tests were started in the background, where it is ignored.
#[cfg(target_os = "linux")]
pub fn interruptible(program: &str) -> Command {
    let mut command = Command::new("env");
    command.args(["--default-signal=INT", program]);
    command
}

pub fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

pub fn run(arguments: &[&str]) -> Run {
    finish(miai().args(arguments))
}

/// What `code` prints, without the last newline. It must succeed.
#[track_caller]
pub fn output(code: &str) -> String {
    let run = run(&["-e", code]);
    assert_eq!(run.status, Some(0), "{code}\n{}", run.err);
    run.out.trim_end_matches('\n').to_owned()
}

/// The diagnostic that `code` gives. It must fail with status 1.
#[track_caller]
pub fn error(code: &str) -> String {
    let run = run(&["-e", code]);
    assert_eq!(run.status, Some(1), "{code}\n{}{}", run.out, run.err);
    run.err
}

/// The files with this extension in one of the project's folders, by name.
pub fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|own| own == extension)).collect();
    paths.sort();
    assert!(!paths.is_empty(), "no .{extension} files in {folder}");
    paths
}
