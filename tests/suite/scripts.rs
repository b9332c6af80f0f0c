//! Every study and lesson runs, passes its own assertions, and prints the same on one thread and on many.

use crate::common::{files_in, run};

/// A script that is slow at its default size names smaller parameters in a line `# Quick: name=value …`.
fn check_all(folder: &str) {
    for path in files_in(folder, "miai") {
        let text = std::fs::read_to_string(&path).unwrap();
        let quick = text.lines().find_map(|line| line.strip_prefix("# Quick:")).unwrap_or("");
        let [one, many] = ["1", "5"].map(|threads| {
            let command = ["--threads", threads, "run", path.to_str().unwrap()];
            run(&command.into_iter().chain(quick.split_whitespace()).collect::<Vec<_>>())
        });
        assert_eq!(one.status, Some(0), "{}\n{}", path.display(), one.err);
        assert_eq!(one, many, "{}", path.display());
    }
}

#[test]
fn studies() {
    check_all("scripts/studies");
}

#[test]
fn lessons() {
    check_all("examples");
}
