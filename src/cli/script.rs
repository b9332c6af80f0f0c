//! Running a script from start to end.

use super::arguments::Param;
use super::{Failure, console, watch};
use crate::eval::{Error, closest, files};
use crate::render::{Format, Sheet};
use crate::session::Session;
use crate::syntax::{self, Diagnostic, Source, Span};
use std::path::Path;

/// The script that `miai run` names.
pub fn find(session: &Session, file: &Path) -> Result<&'static Source, Failure> {
    if file == "-" {
        return standard_input();
    }
    session.interpreter.files().read(file).map_err(|error| {
        let message = error.into_diagnostic(Span::whole(Source::new("", "", None))).to_string();
        // A file that opens but is no text is a fault of the script, not of the command line.
        let opens = file.is_file() && std::fs::File::open(file).is_ok();
        if opens { Failure::System(message) } else { Failure::Usage(message) }
    })
}

pub fn standard_input() -> Result<&'static Source, Failure> {
    files::read_text(std::io::stdin())
        .map(|text| Source::new("stdin", text, None))
        .map_err(|reason| Failure::System(format!("cannot read standard input: {reason}")))
}

pub fn run(
    session: Session,
    source: &'static Source,
    params: &[Param],
    format: Format,
) -> Result<(), Failure> {
    watch::catch_interrupts();
    watch::over(watch::Mode::Script, || run_unwatched(session, source, params, format)).map_err(|failure| {
        match failure {
            Failure::Code(diagnostic) if watch::was_interrupted() => Failure::Interrupted(diagnostic),
            other => other,
        }
    })
}

fn run_unwatched(
    mut session: Session,
    source: &'static Source,
    params: &[Param],
    format: Format,
) -> Result<(), Failure> {
    let (mut overrides, mut given) = (Vec::new(), Vec::new());
    for Param { name, expression } in params {
        let text = Source::new(format!("{name}="), expression, None);
        overrides.push((name.clone(), syntax::parse_expression(text).map_err(Failure::Param)?));
        given.push(text);
    }
    let blame = |diagnostic: Diagnostic| {
        let is_in_param = given.iter().any(|&text| std::ptr::eq(text, diagnostic.span().source));
        if is_in_param { Failure::Param(diagnostic) } else { Failure::Code(diagnostic) }
    };
    let program = session.interpreter.prepare(source, &overrides).map_err(blame)?;
    if let Some(unknown) = params.iter().find(|param| !program.params.contains(&param.name.as_str())) {
        return Err(unknown_param(&unknown.name, source, &program.params));
    }
    let mut sheet = Sheet::new(format);
    (session.interpreter.run(program, |value| console::print(&sheet.render(&value)).map_err(Error::new)))
        .map_err(Failure::Code)
}

fn unknown_param(name: &str, script: &Source, declared: &[&str]) -> Failure {
    let advice = match closest(name, declared.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if declared.is_empty() => format!("declare it there with `param {name} = ...`"),
        None => format!("it has {}", declared.join(", ")),
    };
    Failure::Usage(format!("{} has no param `{name}`; {advice}", script.name))
}
