//! What can be typed after a colon.

use super::{Repl, help, say, width};
use crate::cli::{Failure, script};
use crate::session::{closest, path_from};
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

pub struct Command {
    pub name: &'static str,
    pub argument: Argument,
    pub meaning: &'static str,
    run: fn(&mut Repl, &str) -> Result<(), Failure>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Argument {
    None,
    Subject,
    File,
    /// A file, or the name of a study.
    Script,
    Code,
}

const QUIT: &str = "quit";

pub static COMMANDS: [Command; 7] = [
    Command {
        name: "help",
        argument: Argument::Subject,
        meaning: "explain a name or a topic, or search for words",
        run: |repl, subject| say(&help::about(subject, &repl.prompt.borrow().session, width())),
    },
    Command {
        name: "vars",
        argument: Argument::None,
        meaning: "list the names that you have bound",
        run: |repl, _| say(&repl.watched(|prompt| prompt.list_bindings()).map_err(Failure::System)?),
    },
    Command {
        name: "all",
        argument: Argument::None,
        meaning: "show all of the last value that was cut short",
        run: Repl::show_all,
    },
    Command {
        name: "time",
        argument: Argument::Code,
        meaning: "time this code, or say how long the last took",
        run: Repl::time,
    },
    Command {
        name: "load",
        argument: Argument::Script,
        meaning: "run a script or a study, and keep its names",
        run: Repl::load,
    },
    Command {
        name: "save",
        argument: Argument::File,
        meaning: "write what has run so far as a script",
        run: Repl::save,
    },
    Command { name: QUIT, argument: Argument::None, meaning: "leave, as Ctrl-D does", run: |_, _| Ok(()) },
];

impl Command {
    /// The command that has this name, or whose name begins so.
    pub fn named(start: &str) -> Option<&'static Command> {
        COMMANDS.iter().find(|command| command.name.starts_with(start))
    }

    pub fn usage(&self) -> String {
        let argument = match self.argument {
            Argument::None => "",
            Argument::Subject => " [NAME]",
            Argument::File | Argument::Script => " FILE",
            Argument::Code => " [CODE]",
        };
        format!(":{}{argument}", self.name)
    }
}

/// The word after a leading colon, and the rest of the input.
pub fn split(input: &str) -> Option<(&str, &str)> {
    let rest = input.trim_start().strip_prefix(':')?;
    Some(rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len())))
}

/// Where the code in an input begins, unless the input is a command that takes none.
pub fn start_of_code(input: &str) -> Option<usize> {
    let Some((name, rest)) = split(input) else { return Some(0) };
    Command::named(name)
        .filter(|command| command.argument == Argument::Code)
        .map(|_| input.len() - rest.len())
}

impl Repl {
    pub(super) fn obey(&mut self, input: &str) -> Result<ControlFlow<()>, Failure> {
        let (name, argument) = match (split(input), input.trim()) {
            (Some((name, argument)), _) => (name, argument.trim()),
            (None, "") => return Ok(Continue(())),
            // Newcomers try these without the colon.
            (None, word @ ("help" | "quit" | "exit")) if !self.prompt.borrow().is_bound(word) => (word, ""),
            _ => return self.calculate(input).map(Continue),
        };
        let command =
            Command::named(if name == "exit" { QUIT } else { name }).ok_or_else(|| unknown(name))?;
        match (command.argument, argument.is_empty()) {
            (Argument::None, false) | (Argument::File | Argument::Script, true) => {
                Err(Failure::Usage(format!("write {} to {}", command.usage(), command.meaning)))
            }
            _ if command.name == QUIT => Ok(Break(())),
            _ => (command.run)(self, argument).map(Continue),
        }
    }

    fn show_all(&mut self, _: &str) -> Result<(), Failure> {
        let was_cut = self.watched(|prompt| prompt.show_all()).map_err(Failure::System)?;
        if was_cut { Ok(()) } else { say("Nothing has been cut short.") }
    }

    fn time(&mut self, code: &str) -> Result<(), Failure> {
        if !code.is_empty() {
            self.calculate(code)?;
        }
        say(&self.took.map_or("Nothing has run yet.".to_owned(), |took| format!("took {}", rounded(took))))
    }

    fn load(&mut self, file: &str) -> Result<(), Failure> {
        let script = script::find(&self.prompt.borrow().session, &path_from(file))?;
        self.timed(|prompt| prompt.load(script))
    }

    fn save(&mut self, file: &str) -> Result<(), Failure> {
        let path = path_from(file);
        let question = format!("{} exists. Replace it? [y/N] ", path.display());
        if path.is_file() && !self.saved.contains(&path) && !self.editor.confirm(&question) {
            return say("Nothing was saved.");
        }
        self.watched(|prompt| prompt.save(&path)).map_err(Failure::System)?;
        self.saved.push(path.clone());
        say(&format!("Saved. To run it: miai run {}", path.display()))
    }
}

fn unknown(name: &str) -> Failure {
    let advice = closest(name, COMMANDS.iter().map(|command| command.name))
        .map_or(":help lists them".to_owned(), |meant| format!("did you mean :{meant}?"));
    Failure::Usage(format!("there is no command :{name}; {advice}"))
}

fn rounded(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ 1.0.. => format!("{seconds:.2} s"),
        seconds => format!("{:.1} ms", seconds * 1000.0),
    }
}
