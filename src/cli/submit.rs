//! Running a script's shards as a Slurm job array, and then gathering the result.

use super::arguments::{FormatName, Options, Submit};
use super::watch::Watcher;
use super::{Failure, console, print, script};
use crate::session::Session;
use clap::ValueEnum;
use std::ffi::OsStr;
use std::io::{ErrorKind, Write};
use std::process::{Command, Stdio};

pub fn submit(
    session: &mut Session,
    watcher: &Watcher,
    request: &Submit,
    options: &Options,
) -> Result<(), Failure> {
    if request.script.file == *"-" {
        return Err(Failure::Usage("jobs cannot read standard input; save the script in a file".into()));
    }
    // A misspelt name should show now, and not after a night in the queue.
    script::check_start(
        session,
        watcher,
        script::find(session, &request.script.file)?,
        &request.script.params,
    )?;
    let batch = batch_file(request, options)?;
    if request.print {
        return print(&batch);
    }
    script::open_store(session, &request.store, None)?;
    let mut jobs: Vec<String> = Vec::new();
    for round in 0..=request.rounds {
        let is_gather = round == request.rounds;
        // After any end, good or bad: a later job computes whatever an earlier one did not save.
        let dependency = jobs.last().map(|job| format!("--dependency=afterany:{job}"));
        let extra = dependency.into_iter().chain(is_gather.then(|| "--array=0".to_owned()));
        let job = sbatch(&batch, extra).map_err(|reason| match jobs.is_empty() {
            true => Failure::System(reason),
            false => {
                Failure::System(format!("{reason}; to cancel what went before: scancel {}", jobs.join(" ")))
            }
        })?;
        let task = match (is_gather, &request.result) {
            (false, _) => format!("computes {} shards", request.shards),
            (true, Some(result)) => format!("then writes {}", result.display()),
            (true, None) => {
                format!("then writes {}", request.store.join(result_name(&job, options)).display())
            }
        };
        print(&format!("job {job} {task}\n"))?;
        jobs.push(job);
    }
    Ok(())
}

fn result_name(job: &str, options: &Options) -> String {
    let extension = if options.format == FormatName::Text { "txt".to_owned() } else { format_name(options) };
    format!("result-{job}.{extension}")
}

fn format_name(options: &Options) -> String {
    options.format.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

fn batch_file(request: &Submit, options: &Options) -> Result<String, Failure> {
    let system = |error: std::io::Error| Failure::System(format!("cannot tell where miai runs: {error}"));
    let (folder, program) =
        (std::env::current_dir().map_err(system)?, std::env::current_exe().map_err(system)?);
    let (folder, program, store) = (word(folder)?, word(program)?, word(&request.store)?);

    let threads =
        options.threads.map_or("\"${SLURM_CPUS_PER_TASK:-1}\"".to_owned(), |count| count.to_string());
    let mut flags = format!("--store={store} --threads {threads} --format {}", format_name(options));
    flags.extend(options.decimals.then_some(" --decimals"));
    flags.extend(options.limits.0.iter().map(|(limit, value)| format!(" --{} {value}", limit.flag())));
    let mut script = word(&request.script.file)?;
    for param in &request.script.params {
        script += &format!(" {}", word(format!("{}={}", param.name, param.expression))?);
    }
    let result = match &request.result {
        Some(path) => word(path)?,
        None => format!("{store}/\"{}\"", result_name("$SLURM_ARRAY_JOB_ID", options)),
    };
    let (shards, directives) = (request.shards, directives(&request.sbatch)?);
    Ok(format!(
        r#"#!/bin/sh
#SBATCH --job-name=miai
#SBATCH --array=1-{shards}
{directives}
# Tasks 1 to {shards} each save one shard. Task 0 gathers the result, so it is submitted after them:
#     sbatch --array=0 --dependency=afterany:"$(sbatch --parsable THIS_FILE)" THIS_FILE
set -eu
cd {folder}
run() {{
    {program} run {flags} "$@" -- {script}
}}

if [ "$SLURM_ARRAY_TASK_ID" -gt 0 ]; then
    run --shard "$SLURM_ARRAY_TASK_ID/{shards}"
else
    result={result}
    run >"$result.partial"
    mv -- "$result.partial" "$result"
fi
"#
    ))
}

/// Text that the shell takes as one word, whatever it holds.
fn word(text: impl AsRef<OsStr>) -> Result<String, Failure> {
    let quoted = text.as_ref().to_str().and_then(|text| shlex::try_quote(text).ok());
    let refusal =
        || Failure::Usage(format!("{} is not text that a batch file can hold", text.as_ref().display()));
    quoted.map(String::from).ok_or_else(refusal)
}

/// An `#SBATCH` line for each option. sbatch has quoting rules of its own there.
fn directives(arguments: &[String]) -> Result<String, Failure> {
    let mut lines = String::new();
    for option in arguments.chunk_by(|_, next| !next.starts_with('-')) {
        if !option[0].starts_with('-') || option.iter().any(|word| word.contains(['\n', '\r'])) {
            let example = "write each on one line, as in -- --time=2:00:00";
            return Err(Failure::Usage(format!(
                "{:?} is not an option for sbatch; {example}",
                option.join(" ")
            )));
        }
        lines += "#SBATCH";
        for word in option {
            let is_plain = |c: char| c.is_ascii_alphanumeric() || "-=_:,./%@+".contains(c);
            lines += &match word.chars().all(is_plain) && !word.is_empty() {
                true => format!(" {word}"),
                false => format!(" \"{}\"", word.replace('\\', r"\\").replace('"', "\\\"")),
            };
        }
        lines += "\n";
    }
    Ok(lines)
}

/// Submits the batch file, and gives the job's number.
fn sbatch(batch: &str, extra: impl Iterator<Item = String>) -> Result<String, String> {
    let mut command = Command::new("sbatch");
    command.arg("--parsable").args(extra).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().map_err(|error| match error.kind() {
        ErrorKind::NotFound => {
            "there is no sbatch here; submit from a Slurm login node, or use --print".into()
        }
        _ => format!("cannot run sbatch: {error}"),
    })?;
    // If it stops reading, its own message says why.
    let _ = child.stdin.take().map(|mut input| input.write_all(batch.as_bytes()));
    let output = child.wait_with_output().map_err(|error| format!("cannot run sbatch: {error}"))?;
    String::from_utf8_lossy(&output.stderr).lines().for_each(console::note);
    let answer = String::from_utf8_lossy(&output.stdout);
    let job =
        answer.lines().filter_map(|line| line.split(';').next()?.trim().parse::<u64>().ok()).next_back();
    job.filter(|_| output.status.success())
        .map(|job| job.to_string())
        .ok_or("sbatch did not take the job".into())
}
