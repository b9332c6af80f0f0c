//! The prompt.

mod commands;
mod complete;
mod editor;
mod help;
mod layout;
mod paint;
mod transcript;
mod view;

use super::console::{self, Abilities};
use super::{Failure, watch};
use crate::eval::{Error, Value};
use crate::render::Format;
use crate::runtime::halt;
use crate::session::Session;
use crate::syntax::ast::{Statement, StatementKind};
use crate::syntax::{self, Diagnostic, Source, Span, TokenClass};
use editor::Editor;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use transcript::Transcript;
use view::View;

/// The name of the last result.
const ANSWER: &str = "ans";

struct Repl {
    session: Session,
    editor: Editor,
    view: View,
    transcript: Transcript,
    /// The last value that was cut short, for `:all`.
    cut_short: Option<Value>,
    /// How long the last code took.
    took: Option<Duration>,
    /// The files that `:save` has written, and so may replace without asking.
    saved: Vec<PathBuf>,
}

/// Reads, runs and prints until the user leaves.
pub fn run(session: Session, format: Format) -> Result<(), Failure> {
    watch::catch_interrupts();
    let abilities = Abilities::of(&std::io::stdout());
    let editor = Editor::new(abilities, session.interpreter.reference()).map_err(Failure::System)?;
    let (view, transcript) = (View::new(format, abilities), Transcript::default());
    let mut repl = Repl { session, editor, view, transcript, cut_short: None, took: None, saved: Vec::new() };
    let greeting = concat!("miai ", env!("CARGO_PKG_VERSION"), ". Type :help for help, or :quit to leave.\n");
    super::print(greeting)?;
    while let Some(input) = repl.editor.read(repl.session.interpreter.bindings()).map_err(Failure::System)? {
        match repl.obey(&input) {
            Ok(ControlFlow::Break(())) => break,
            Ok(ControlFlow::Continue(())) => {}
            Err(failure) => failure.report(),
        }
    }
    Ok(())
}

impl Repl {
    /// Runs code that was typed.
    fn calculate(&mut self, mut code: &str) -> Result<(), Failure> {
        self.timed(|repl| {
            while !code.is_empty() {
                let whole = Source::new("input", code, None);
                let (now, later) =
                    code.split_at(end_before_answer_is_used(&parse(whole)?).unwrap_or(code.len()));
                repl.execute(if later.is_empty() { whole } else { Source::new("input", now, None) }, true)?;
                code = later.trim_start_matches([';', ' ', '\n']);
            }
            Ok(())
        })
    }

    fn timed(&mut self, work: impl FnOnce(&mut Repl) -> Result<(), Diagnostic>) -> Result<(), Failure> {
        let began = Instant::now();
        let outcome = watch::over(watch::Mode::Prompt, || work(self));
        self.took = Some(began.elapsed());
        outcome.map_err(Failure::Code)
    }

    /// Runs a source, and notes in the transcript each statement that comes to its end.
    fn execute(&mut self, source: &'static Source, is_typed: bool) -> Result<(), Diagnostic> {
        let program = self.session.interpreter.prepare(source, &[])?;
        let statements = parse(source)?;
        let (mut statements, mut noted_to) = (statements.iter(), 0);
        for (piece, count) in program.into_pieces(source) {
            let mut shown = None;
            self.session.interpreter.run(piece, |value| {
                let is_whole = self.view.show(&value).map_err(Error::new)?;
                shown = Some((value, is_whole));
                Ok(())
            })?;
            for statement in statements.by_ref().take(count) {
                self.transcript.note_comments(&source.text[noted_to..statement.span.start]);
                self.transcript.note(statement, is_typed, shown.as_ref());
                noted_to = statement.span.end;
            }
            let Some((value, is_whole)) = shown else { continue };
            if !is_whole {
                self.cut_short = Some(value.clone());
            }
            if is_typed {
                self.session.interpreter.bind(ANSWER, value);
            }
        }
        self.transcript.note_comments(&source.text[noted_to..]);
        Ok(())
    }
}

fn parse(source: &'static Source) -> Result<Vec<Statement>, Diagnostic> {
    halt::guarded(|| syntax::parse(source))
        .unwrap_or_else(|halt| Err(Error::from(halt.0).into_diagnostic(Span::whole(source))))
}

/// Names are resolved before code runs, so code that uses its own result must be run in two goes.
fn end_before_answer_is_used(statements: &[Statement]) -> Option<usize> {
    let user =
        statements.iter().rposition(|statement| names_in(statement.span.text()).any(|n| n == ANSWER))?;
    let result =
        statements[..user].iter().find(|statement| matches!(statement.kind, StatementKind::Expr(_)))?;
    Some(result.span.end)
}

fn tokens_in(code: &str, wanted: TokenClass) -> impl Iterator<Item = &str> {
    syntax::highlight(code).into_iter().filter(move |token| token.1 == wanted).map(|token| &code[token.0])
}

fn names_in(code: &str) -> impl Iterator<Item = &str> {
    tokens_in(code, TokenClass::Name)
}

fn say(text: &str) -> Result<(), Failure> {
    console::print(&format!("{}\n", text.trim_end())).map_err(Failure::System)
}
