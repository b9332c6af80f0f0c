//! The batch file, run by a shell and by a real Slurm.
#![cfg(unix)]

use super::Project;
use crate::common::finish;
use std::process::Command;

const AWKWARD: &str = "it's \"a\" $(touch hacked) `touch hacked` 100%j \\ #; *";

/// A project whose script, store, result and parameter all have awkward text, and the arguments for it.
fn awkward() -> (Project, Vec<String>) {
    let project = Project::new("");
    project.write(&format!("{AWKWARD}.miai"), "param word = 0\nword\ncount(k % 3 == 0 for k in 1..40000)");
    let arguments = [
        format!("{AWKWARD}.miai"),
        format!("word=(\n#SBATCH --hold\n{AWKWARD:?})"),
        format!("--store=-{AWKWARD}"),
        format!("--result=-{AWKWARD}.txt"),
        "--shards=2".to_owned(),
    ];
    (project, arguments.into())
}

fn check_awkward_result(project: &Project) {
    let result = std::fs::read_to_string(project.path(format!("-{AWKWARD}.txt"))).unwrap();
    assert_eq!(result, format!("{AWKWARD}\n13333\n"));
    assert!(project.path(format!("-{AWKWARD}")).is_dir() && !project.path("hacked").exists());
}

#[test]
fn awkward_text_stays_text_in_the_batch_file() {
    let (project, arguments) = awkward();
    let printed =
        finish(project.command(&["submit", "--print"]).args(arguments).args(["--", "-t", "5", "--mem=1G"]));
    assert!(printed.out.contains("\n#SBATCH --array=1-2\n#SBATCH -t 5\n#SBATCH --mem=1G\n"), "{printed:?}");
    assert!(!project.path(format!("-{AWKWARD}")).exists());
    project.write("batch", &printed.out);
    for task in ["2", "1", "0"] {
        let run = finish(Command::new("sh").arg(project.path("batch")).env("SLURM_ARRAY_TASK_ID", task));
        assert_eq!(run.status, Some(0), "{}", run.err);
        assert_eq!(run.err.contains(&format!("shard {task}/2 is done")), task != "0");
    }
    check_awkward_result(&project);
}

#[test]
fn mistakes_show_before_anything_is_submitted() {
    let project = Project::new("param most = 3");
    let submit = |more: &[&str]| {
        let run = finish(
            project.command(&["submit", "script.miai", "--store=s", "--shards=2"]).args(more).env("PATH", ""),
        );
        (run.status, run.err)
    };
    for (more, status, message) in [
        (&["mots=3"][..], 2, "did you mean `most`?"),
        (&["--", "--comment=a\nb"], 2, "is not an option for sbatch"),
        (&["--", "other.sh"], 2, "is not an option for sbatch"),
        (&[], 1, "there is no sbatch here"),
    ] {
        let (found, err) = submit(more);
        assert!(found == Some(status) && err.contains(message), "{more:?}: {err}");
    }
    project.write("script.miai", "swep(1)");
    assert!(submit(&[]).1.contains("unknown name `swep`"));
}

/// Waits for every job that `miai submit` named, and gives the last one's number.
fn wait_for(submitted: &crate::common::Run) -> String {
    assert_eq!(submitted.status, Some(0), "{}", submitted.err);
    let jobs: Vec<&str> = submitted.out.lines().map(|line| line.split(' ').nth(1).unwrap()).collect();
    for _ in 0..1200 {
        if finish(Command::new("squeue").args(["--noheader", "--jobs", &jobs.join(",")])).out.is_empty() {
            return jobs.last().unwrap().to_string();
        }
        std::thread::sleep(std::time::Duration::from_millis(500));
    }
    panic!("the jobs never ended");
}

#[test]
#[ignore = "needs a Slurm cluster, as .ci/with-slurm starts"]
fn the_eleven_pool_study_through_slurm() {
    let project = Project::eleven_pools();
    let arguments = ["submit", "script.miai", "--store=store", "--shards=4", "--rounds=2", "--format=csv"];
    let submitted = finish(&mut project.command(&arguments));
    let result = format!("store/result-{}.csv", wait_for(&submitted));
    assert!(
        submitted.out.lines().count() == 3 && submitted.out.ends_with(&format!("{result}\n")),
        "{submitted:?}"
    );
    assert_eq!(std::fs::read_to_string(project.path(result)).unwrap(), project.plain(&["--format=csv"]).out);
}

#[test]
#[ignore = "needs a Slurm cluster, as .ci/with-slurm starts"]
fn awkward_text_stays_text_through_slurm() {
    let (project, arguments) = awkward();
    let submitted = finish(project.command(&["submit"]).args(arguments).args(["--", "--comment", AWKWARD]));
    let job = finish(Command::new("scontrol").args(["show", "job", &wait_for(&submitted)]));
    assert!(job.out.contains(&format!("Comment={AWKWARD}")), "{}", job.out);
    check_awkward_result(&project);
}
