//! Kills, bad files and full disks.

use super::{POOL, Project, SWEEP};
use crate::common::finish;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use std::process::{Command, Stdio};

#[test]
fn the_eleven_pool_study_survives_kills_at_random_moments() {
    let (project, mut dice) = (Project::eleven_pools(), TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let mut kills = 0;
    for _ in 0..6 {
        let goal = project.chunks().len() + 1 + dice.next_u32() as usize % 300;
        let mut command = project.command(&["run", "script.miai", "--store", "store"]);
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        while project.chunks().len() < goal && child.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        child.kill().unwrap();
        kills += usize::from(child.wait().unwrap().code().is_none());
    }
    assert!(kills > 0);
    let saved = project.chunks();
    assert_eq!(project.stored(&[]), project.plain(&[]));
    let now = project.chunks();
    assert!(saved.iter().all(|(path, written)| now[path] == *written), "a chunk was computed again");
}

#[test]
fn a_damaged_chunk_is_named_and_computed_again() {
    let project = Project::new(&format!("{POOL}{SWEEP}"));
    let expected = project.stored(&[]).out;
    let paths: Vec<_> = project.chunks().into_keys().collect();
    let (path, good) = (&paths[0], std::fs::read(&paths[0]).unwrap());
    let cut = (0..good.len()).step_by(17).map(|length| good[..length].to_vec());
    let flipped = (0..good.len()).rev().step_by(17).map(|place| {
        let mut bytes = good.clone();
        bytes[place] ^= if place % 2 == 0 { 1 } else { 0x80 };
        bytes
    });
    let misplaced = [&paths[1], paths.last().unwrap()].map(|other| std::fs::read(other).unwrap());
    for bad in cut.chain(flipped).chain(misplaced) {
        std::fs::write(path, &bad).unwrap();
        let run = project.stored(&[]);
        assert_eq!((run.status, &run.out), (Some(0), &expected));
        let name = path.strip_prefix(project.path("")).unwrap().display();
        assert!(
            run.err.starts_with(&format!("warning: {name} ")) && run.err.lines().count() == 1,
            "{}",
            run.err
        );
        assert_eq!(std::fs::read(path).unwrap(), good);
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_is_an_error_that_keeps_what_was_saved() {
    // A limit on the size of files fails a write as a full disk does, and needs no rights.
    let big = "let big = [k * 1000003 for k in 1..200000]\nlen(big)";
    for shard in [&[][..], &["--shard", "1/2"]] {
        let project = Project::new(&format!("{POOL}{SWEEP}{big}"));
        let mut command = Command::new("sh");
        command.args(["-c", "trap '' XFSZ; ulimit -f 2; exec \"$@\"", "sh", env!("CARGO_BIN_EXE_miai")]);
        let run = finish(
            command
                .args(["run", "script.miai", "--store", "store"])
                .args(shard)
                .current_dir(project.path("")),
        );
        assert_eq!(run.status, Some(1), "{}", run.err);
        assert!(run.err.contains("cannot save store/") && run.err.contains("are kept"), "{}", run.err);
        assert!(!project.chunks().is_empty());
        assert_eq!(project.stored(&[]), project.plain(&[]));
    }
}

#[test]
fn a_store_that_cannot_be_a_folder_is_an_error() {
    let project = Project::new("1");
    project.write("store", "a file");
    let run = project.stored(&[]);
    assert_eq!((run.status, run.out.as_str()), (Some(1), ""));
    assert!(run.err.contains("cannot use store as a store"), "{}", run.err);
}
