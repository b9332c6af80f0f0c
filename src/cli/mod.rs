//! Arguments, the REPL, progress and exit status: the only place that prints.

mod arguments;
mod console;
mod memory;
mod reference;
mod repl;
mod script;
mod submit;
mod watch;

use crate::session::Session;
use crate::syntax::{Diagnostic, Source};
use arguments::{Arguments, Command};
use clap::{CommandFactory, Parser};
use std::io::IsTerminal;
use std::process::ExitCode;

/// Only the pages that are touched take memory. Deeper work grows the stack, which is slower.
const STACK_BYTES: usize = 64 << 20;

/// Why the program ends with a status other than 0.
enum Failure {
    /// Status 1: an error in the code.
    Code(Diagnostic),
    /// Status 1: the system refused something.
    System(String),
    /// Status 2: a wrong command line.
    Usage(String),
    /// Status 2: a wrong `name=EXPR`.
    Param(Diagnostic),
    /// Status 130: Ctrl-C.
    Interrupted(Diagnostic),
}

impl Failure {
    fn report(&self) {
        match self {
            Failure::Code(error) | Failure::Param(error) | Failure::Interrupted(error) => {
                console::report(error)
            }
            Failure::System(message) | Failure::Usage(message) => console::note(&format!("error: {message}")),
        }
    }
}

/// Runs the program `miai`.
pub fn main() -> ExitCode {
    memory::fit_limit_to_machine();
    let arguments = Arguments::parse();
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(|| run(arguments));
    let outcome = match thread {
        Ok(thread) => thread.join().unwrap_or_else(|_| Err(Failure::System("this is a bug in miai".into()))),
        Err(error) => Err(Failure::System(format!("cannot start a thread: {error}"))),
    };
    let Err(failure) = outcome else { return ExitCode::SUCCESS };
    failure.report();
    ExitCode::from(match failure {
        Failure::Code(_) | Failure::System(_) => 1,
        Failure::Usage(_) | Failure::Param(_) => 2,
        Failure::Interrupted(_) => watch::INTERRUPTED_STATUS,
    })
}

fn run(arguments: Arguments) -> Result<(), Failure> {
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES);
    (pool.num_threads(arguments.options.threads.map_or(0, usize::from)).build_global()).map_err(|error| {
        Failure::System(format!("cannot start the threads: {error}; try fewer --threads"))
    })?;
    // The standard library loads before the limits change, so that no flag can break it.
    let session = Session::new();
    for &(limit, value) in &arguments.options.limits.0 {
        limit.set(value);
    }

    let format = arguments.options.format;
    match (arguments.command, arguments.code) {
        (Some(_), Some(_)) => Err(Failure::Usage("-e cannot be given together with a command".into())),
        (Some(Command::Run(run)), None) => {
            let program =
                script::prepare(&session, script::find(&session, &run.script.file)?, &run.script.params)?;
            match run.store {
                Some(folder) => script::run_stored(session, program, format, &folder, run.shard),
                None => script::run(session, program, format),
            }
        }
        (Some(Command::Submit(request)), None) => submit::submit(&session, &request, &arguments.options),
        (Some(Command::Reference), None) => print(&reference::markdown(&session.interpreter.reference())),
        (Some(Command::Completions { shell }), None) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "miai", &mut script);
            print(&String::from_utf8_lossy(&script))
        }
        (None, Some(code)) => script::run_source(session, Source::new("-e", code, None), format),
        (None, None) if std::io::stdin().is_terminal() => repl::run(session, format),
        (None, None) => script::run_source(session, script::standard_input()?, format),
    }
}

fn print(text: &str) -> Result<(), Failure> {
    console::print(text).map_err(Failure::System)
}
