//! The prompt in a terminal.

mod commands;
mod complete;
mod editor;
mod help;
mod history;
mod paint;

use super::Failure;
use super::console::{self, Abilities};
use super::watch::{Mode, Watcher};
use crate::session::{Diagnostic, Format, Prompt, Session, View};
use editor::Editor;
use std::cell::RefCell;
use std::io::IsTerminal;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

struct Repl {
    /// The editor asks it for completions.
    prompt: Rc<RefCell<Prompt>>,
    editor: Editor,
    watcher: Watcher,
    /// How long the last code took.
    took: Option<Duration>,
    /// The files that `:save` has written, and so may replace without asking.
    saved: Vec<PathBuf>,
}

fn width() -> usize {
    terminal_size::terminal_size().map_or(80, |(width, _)| usize::from(width.0).max(40))
}

/// Reads, runs and prints until the user leaves.
pub fn run(session: Session, watcher: Watcher, format: Format) -> Result<(), Failure> {
    watcher.catch_interrupts();
    let (abilities, is_for_person) = (Abilities::of(&std::io::stdout()), std::io::stdout().is_terminal());
    let view = View { format, unicode: abilities.unicode, is_for_person, width, print: console::print };
    let prompt = Rc::new(RefCell::new(Prompt::new(session, view)));
    let editor = Editor::new(abilities, prompt.clone()).map_err(Failure::System)?;
    let mut repl = Repl { prompt, editor, watcher, took: None, saved: Vec::new() };
    let greeting = concat!("miai ", env!("CARGO_PKG_VERSION"), ". Type :help for help, or :quit to leave.\n");
    super::print(greeting)?;
    while let Some(input) = repl.editor.read().map_err(Failure::System)? {
        match repl.obey(&input) {
            Ok(ControlFlow::Break(())) => break,
            Ok(ControlFlow::Continue(())) => {}
            Err(failure) => failure.report(),
        }
    }
    Ok(())
}

impl Repl {
    fn watched<T>(&self, work: impl FnOnce(&mut Prompt) -> T) -> T {
        self.watcher.over(Mode::Prompt, || work(&mut self.prompt.borrow_mut()))
    }

    fn timed(&mut self, work: impl FnOnce(&mut Prompt) -> Result<(), Diagnostic>) -> Result<(), Failure> {
        let began = Instant::now();
        let outcome = self.watched(work);
        self.took = Some(began.elapsed());
        outcome.map_err(Failure::Code)
    }

    fn calculate(&mut self, code: &str) -> Result<(), Failure> {
        self.timed(|prompt| prompt.calculate(code))
    }
}

fn say(text: &str) -> Result<(), Failure> {
    console::print(&format!("{}\n", text.trim_end())).map_err(Failure::System)
}
