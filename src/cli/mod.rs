//! Arguments, the REPL, progress and exit status: the only place that prints.

use crate::eval::{Error, Interpreter};
use crate::syntax::{self, Diagnostic, Source, Span};
use clap::{Parser, Subcommand};
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Parser)]
#[command(version, about)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Run this code
    #[arg(short = 'e', value_name = "CODE", allow_hyphen_values = true)]
    code: Option<String>,
    /// How many threads to use [default: every core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<usize>,
}

#[derive(Subcommand)]
enum Command {
    /// Run a script
    Run { file: PathBuf, params: Vec<String> },
}

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    rayon::ThreadPoolBuilder::new()
        .num_threads(arguments.threads.unwrap_or(0))
        .stack_size(64 << 20)
        .build_global()
        .ok();
    match run(arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(diagnostic) => {
            eprint!("{}", diagnostic.render(false));
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> Result<(), Diagnostic> {
    let mut interpreter = Interpreter::new(&[]);
    let mut overrides = Vec::new();
    let source = match arguments.command {
        Some(Command::Run { file, params }) => {
            for (name, value) in params.iter().filter_map(|param| param.split_once('=')) {
                overrides.push((name.to_owned(), syntax::parse_expression(Source::new(name, value, None))?));
            }
            let place = Span::whole(Source::new("command line", file.display().to_string(), None));
            interpreter.files().read(&file).map_err(|error| error.into_diagnostic(place))?
        }
        None => Source::new("-e", arguments.code.unwrap_or_default(), None),
    };
    let program = interpreter.prepare(source, &overrides)?;
    interpreter.run(program, |value| {
        writeln!(std::io::stdout(), "{}", crate::render::text(&value))
            .map_err(|error| Error::new(error.to_string()))
    })
}
