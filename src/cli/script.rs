//! Running a script from start to end.

use super::arguments::Param;
use super::{Failure, console, watch};
use crate::eval::store::{Shard, Store};
use crate::eval::{Error, Program, Value, bundled, closest, files};
use crate::render::{Format, Sheet};
use crate::session::Session;
use crate::syntax::{self, Diagnostic, Source, Span};
use std::path::Path;

/// The script that `miai run` names.
pub fn find(session: &Session, file: &Path) -> Result<&'static Source, Failure> {
    if file == "-" {
        return standard_input();
    }
    let name = file.to_str().filter(|_| !file.is_file()).map(|name| name.trim_end_matches(".miai"));
    if let Some(study) = name.and_then(bundled::study) {
        return Ok(study);
    }
    session.interpreter.files().read(file).map_err(|error| {
        let mut message = error.into_diagnostic(Span::whole(Source::new("", "", None))).to_string();
        if let Some(name) = name.filter(|_| file.extension().is_none() && file.components().count() == 1) {
            message += &match closest(name, bundled::studies()) {
                Some(meant) => format!("; did you mean the study `{meant}`?"),
                None => format!("; the studies are {}", bundled::studies().collect::<Vec<&str>>().join(", ")),
            };
        }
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

/// Reads all of a script and resolves its names, without running any of it.
pub fn prepare(session: &Session, source: &'static Source, params: &[Param]) -> Result<Program, Failure> {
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
    let program = watch::over(watch::Mode::Script, || session.interpreter.prepare(source, &overrides))
        .map_err(blame)?;
    if let Some(unknown) = params.iter().find(|param| !program.params.contains(&param.name.as_str())) {
        return Err(unknown_param(&unknown.name, source, &program.params));
    }
    Ok(program)
}

pub fn run_source(session: Session, source: &'static Source, format: Format) -> Result<(), Failure> {
    prepare(&session, source, &[]).and_then(|program| run(session, program, format))
}

pub fn run(session: Session, program: Program, format: Format) -> Result<(), Failure> {
    let mut sheet = Sheet::new(format);
    run_with(session, program, |value| console::print(&sheet.render(&value)).map_err(Error::new))
}

fn run_with(
    mut session: Session,
    program: Program,
    print: impl FnMut(Value) -> Result<(), Error>,
) -> Result<(), Failure> {
    watch::catch_interrupts();
    watch::over(watch::Mode::Script, || session.interpreter.run(program, print)).map_err(|diagnostic| {
        if watch::was_interrupted() { Failure::Interrupted(diagnostic) } else { Failure::Code(diagnostic) }
    })
}

pub fn open_store(folder: &Path, shard: Option<Shard>) -> Result<Store, Failure> {
    Store::open(folder, shard, |warning| console::note(&format!("warning: {warning}")))
        .map_err(|error| Failure::System(format!("cannot use {} as a store: {error}", folder.display())))
}

pub fn run_stored(
    session: Session,
    program: Program,
    format: Format,
    folder: &Path,
    shard: Option<Shard>,
) -> Result<(), Failure> {
    let store = session.interpreter.files().use_store(open_store(folder, shard)?);
    let Some(Shard { index, count }) = shard else { return run(session, program, format) };
    run_with(session, program, |_| Ok(()))?;
    let (number, saved) = (index + 1, store.saved());
    console::note(&format!("shard {number}/{count} is done; new chunks: {saved}"));
    if let Some(code) = store.held_up() {
        console::note(&format!(
            "note: the code at {} needs a whole result, so this shard left it to the final run. If there \
             is a large step from there on, share it out first by running all the shards once more.",
            code.place()
        ));
    }
    Ok(())
}

fn unknown_param(name: &str, script: &Source, declared: &[&str]) -> Failure {
    let advice = match closest(name, declared.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if declared.is_empty() => format!("declare it there with `param {name} = ...`"),
        None => format!("it has {}", declared.join(", ")),
    };
    Failure::Usage(format!("{} has no param `{name}`; {advice}", script.name))
}
