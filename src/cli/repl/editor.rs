//! Reading one input, which may take several lines, and the history of inputs.

use super::complete::complete;
use super::history::{self, INPUTS_KEPT};
use super::{commands, paint};
use crate::cli::console::{self, Abilities};
use crate::cli::watch;
use crate::session::{Prompt, code_of_examples, is_in_raw_string};
use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::history::FileHistory;
use rustyline::validate::Validator;
use rustyline::{Behavior, ColorMode, CompletionType, Config, Context};
use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::io::{ErrorKind, IsTerminal};
use std::path::PathBuf;
use std::rc::Rc;

const FIRST_PROMPT: &str = "> ";

pub struct Editor {
    lines: rustyline::Editor<Helper, FileHistory>,
    /// `None` if there is nowhere to keep the history.
    history: Option<PathBuf>,
}

struct Helper {
    prompt: Rc<RefCell<Prompt>>,
    /// The lines of this input that came before the one being edited.
    above: String,
    /// Whether the line has been entered, and so keeps no mark on a bracket.
    is_entered: Cell<bool>,
    colour: bool,
}

impl Editor {
    pub fn new(abilities: Abilities, prompt: Rc<RefCell<Prompt>>) -> Result<Editor, String> {
        let colour = abilities.colour;
        let config = (Config::builder().max_history_size(INPUTS_KEPT).map_err(failed)?)
            .completion_type(CompletionType::List)
            .completion_show_all_if_ambiguous(true)
            .color_mode(if colour { ColorMode::Enabled } else { ColorMode::Disabled })
            .behavior(if std::io::stdout().is_terminal() { Behavior::Stdio } else { Behavior::PreferTerm });
        let mut lines = rustyline::Editor::with_config(config.build()).map_err(failed)?;
        lines.set_helper(Some(Helper { prompt, above: String::new(), is_entered: Cell::new(false), colour }));
        let history = dirs::data_dir().map(|folder| folder.join("miai").join("history"));
        let mut editor = Editor { lines, history };
        editor.with_history(|lines, path| match lines.load_history(path) {
            Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::NotFound => Ok(()),
            loaded => loaded,
        });
        Ok(editor)
    }

    /// The next input, or `None` at the end of them.
    pub fn read(&mut self) -> Result<Option<String>, String> {
        let (mut input, mut is_example) = (String::new(), false);
        loop {
            self.helper().above.clone_from(&input);
            let mut read = || self.read_line(if input.is_empty() { FIRST_PROMPT } else { ". " });
            // On a plain terminal the editor only reads lines, and never hears of Ctrl-C.
            let (line, is_dropped) = if console::is_plain_terminal() {
                watch::while_reading(FIRST_PROMPT, read)
            } else {
                (read(), false)
            };
            if is_dropped {
                self.remember(&std::mem::take(&mut input));
            }
            let line = match line {
                Ok(line) => line,
                Err(ReadlineError::Interrupted) => {
                    self.remember(&std::mem::take(&mut input));
                    continue;
                }
                Err(ReadlineError::Eof) if input.is_empty() => return Ok(None),
                Err(ReadlineError::Eof) => String::new(),
                Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
                    console::note("error: that is not UTF-8; set the terminal's encoding to UTF-8");
                    continue;
                }
                Err(error) => return Err(failed(error)),
            };
            // An example copied from the help or the manual comes with its prompts, and perhaps its output.
            if input.is_empty() {
                is_example = line.starts_with("> ");
            }
            input += &match (is_example, input.is_empty()) {
                (true, true) => code_of_examples(&line),
                (true, false) => line.strip_prefix(". ").unwrap_or(&line).to_owned(),
                (false, _) => line.clone(),
            };
            // An empty line gives up, so that the error can say what was missing.
            if (line.trim().is_empty() && !is_in_raw_string(&input)) || !self.is_unfinished(&input) {
                self.remember(&input);
                return Ok(Some(input.trim_end().to_owned()));
            }
            input.push('\n');
        }
    }

    /// Asks a question, to which only a yes counts.
    pub fn confirm(&mut self, question: &str) -> bool {
        self.helper().above.clear();
        self.read_line(question).is_ok_and(|answer| matches!(&*answer.trim().to_lowercase(), "y" | "yes"))
    }

    fn read_line(&mut self, prompt: &str) -> rustyline::Result<String> {
        self.helper().is_entered.set(false);
        self.lines.readline(prompt)
    }

    fn is_unfinished(&mut self, input: &str) -> bool {
        commands::start_of_code(input)
            .is_some_and(|start| self.helper().prompt.borrow().is_unfinished(&input[start..]))
    }

    fn helper(&mut self) -> &mut Helper {
        self.lines.helper_mut().expect("the editor is made with a helper")
    }

    /// Saves an input before it runs, since it may be the one that the user has to kill.
    fn remember(&mut self, input: &str) {
        if self.lines.add_history_entry(input.trim_end()).is_ok_and(|is_new| is_new) {
            self.with_history(|_, path| Ok(history::append(path, input.trim_end())?));
        }
    }

    /// After one failure the file is left alone.
    fn with_history(
        &mut self,
        work: impl FnOnce(&mut rustyline::Editor<Helper, FileHistory>, &PathBuf) -> rustyline::Result<()>,
    ) {
        let Some(path) = &self.history else { return };
        if let Err(error) = work(&mut self.lines, path) {
            console::note(&format!("warning: the history is not kept in {}: {error}", path.display()));
            self.history = None;
        }
    }
}

fn failed(error: ReadlineError) -> String {
    format!("cannot read from the terminal: {error}")
}

impl Completer for Helper {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        let found = complete(&self.prompt.borrow().session, &format!("{}{}", self.above, &line[..cursor]));
        let pair = |replacement: String| Pair { display: replacement.clone(), replacement };
        Ok((found.start.saturating_sub(self.above.len()), found.words.into_iter().map(pair).collect()))
    }
}

/// Shown after the cursor, and never inserted.
struct Reminder(String);

impl Hint for Reminder {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Helper {
    type Hint = Reminder;

    /// Without colour it could not be told from what was typed.
    fn hint(&self, line: &str, cursor: usize, _: &Context) -> Option<Reminder> {
        (self.colour && cursor == line.len())
            .then(|| self.prompt.borrow().session.parameters_after(line))?
            .map(Reminder)
    }
}

impl Highlighter for Helper {
    fn highlight<'l>(&self, line: &'l str, cursor: usize) -> Cow<'l, str> {
        let cursor = (!self.is_entered.get()).then_some(self.above.len() + cursor);
        paint::input(&format!("{}{line}", self.above), self.above.len(), cursor).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        paint::faint(hint).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        self.is_entered.set(kind == CmdKind::ForcedRefresh);
        self.colour
    }
}

impl Validator for Helper {}

impl rustyline::Helper for Helper {}
