//! Running the binary on a pseudo-terminal. Everything waits for output, and nothing for time to pass.

use crate::common::miai;
use rexpect::process::WaitStatus;
use rexpect::session::{PtySession, spawn_command};
use std::path::Path;
use std::process::Command;

/// Only a hang takes this long.
const PATIENCE_MS: u64 = 300_000;

// The line editor switches bracketed paste on while it reads, and off when it has a line.
const READING: &str = "\x1b[?2004h";
const DONE_READING: &str = "\x1b[?2004l";

pub struct Terminal {
    pty: PtySession,
    /// What the program last asked with: `>` or `.`.
    pub prompt: String,
}

/// `miai` in a folder that is also its user's home, on a terminal without colour.
pub fn at_home(home: &Path) -> Command {
    let mut command = miai();
    command.current_dir(home).env("HOME", home).env_remove("XDG_DATA_HOME");
    command.env("TERM", "xterm").env("LC_ALL", "C.UTF-8").env("NO_COLOR", "1");
    command
}

impl Terminal {
    pub fn start(command: Command) -> Terminal {
        let mut pty = spawn_command(command, Some(PATIENCE_MS)).unwrap();
        pty.process_mut().set_kill_timeout(Some(1000));
        Terminal { pty, prompt: String::new() }
    }

    /// Starts the prompt, and waits until it reads.
    pub fn repl(command: Command) -> Terminal {
        let mut terminal = Terminal::start(command);
        terminal.until_prompt();
        terminal
    }

    pub fn press(&mut self, keys: &str) {
        self.pty.send(keys).unwrap();
        self.pty.flush().unwrap();
    }

    /// The output before the next `text`, which must be ASCII.
    #[track_caller]
    pub fn until(&mut self, text: &str) -> String {
        decoded(self.pty.exp_string(text).unwrap())
    }

    #[track_caller]
    pub fn until_prompt(&mut self) -> String {
        let output = self.until(READING);
        self.prompt = self.pty.exp_regex("[>.\\]] ").unwrap().1.trim().to_owned();
        output.trim().to_owned()
    }

    /// Types keys and Enter, and waits only until the line is taken.
    #[track_caller]
    pub fn begin(&mut self, keys: &str) {
        self.press(&format!("{keys}\r"));
        self.until(DONE_READING);
    }

    /// Types keys and Enter, and gives what comes before the next prompt.
    #[track_caller]
    pub fn enter(&mut self, keys: &str) -> String {
        self.begin(keys);
        self.until_prompt()
    }

    /// The rest of the output, and the exit status, or `None` for a signal.
    #[track_caller]
    pub fn end(mut self) -> (String, Option<i32>) {
        let rest = decoded(self.pty.exp_eof().unwrap());
        let status = self.pty.process().wait().unwrap();
        (rest, if let WaitStatus::Exited(_, status) = status { Some(status) } else { None })
    }
}

/// rexpect makes a character of each byte. Of a progress bar, only what was not rubbed out is kept.
fn decoded(bytes: String) -> String {
    let bytes: Vec<u8> = bytes.chars().map(|byte| byte as u8).collect();
    let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
    text.split('\n').map(|line| line.rsplit("\r\x1b[2K").next().unwrap()).collect::<Vec<_>>().join("\n")
}
