//! Standard output and standard error, and the progress bar that must make way for both.

use crate::session::{Diagnostic, Disk, Host};
use indicatif::{ProgressBar, ProgressStyle};
use parking_lot::{Mutex, MutexGuard};
use std::io::{self, ErrorKind, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// How long after the last output the bar may come back.
const QUIET: Duration = Duration::from_millis(300);

struct Screen {
    bar: Option<ProgressBar>,
    last_written: Option<Instant>,
}

static SCREEN: Mutex<Screen> = Mutex::new(Screen { bar: None, last_written: None });

/// What an output stream can show.
#[derive(Clone, Copy)]
pub struct Abilities {
    /// Moving the cursor and rubbing out.
    pub redraws: bool,
    pub colour: bool,
    pub unicode: bool,
}

impl Abilities {
    pub fn of(stream: &impl IsTerminal) -> Abilities {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let redraws = stream.is_terminal() && variable("TERM").as_deref() != Some("dumb");
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
        let is_utf8 = locale.is_none_or(|name| name.to_lowercase().replace('-', "").contains("utf8"));
        Abilities { redraws, colour: redraws && variable("NO_COLOR").is_none(), unicode: redraws && is_utf8 }
    }
}

/// Takes the bar away, and keeps it away while the result lives.
fn clear() -> MutexGuard<'static, Screen> {
    let mut screen = SCREEN.lock();
    screen.bar.take().inspect(|bar| bar.finish_and_clear());
    screen.last_written = Some(Instant::now());
    screen
}

/// Writes to standard output. If no one reads it any more, the program ends quietly.
pub fn print(text: &str) -> Result<(), String> {
    let (_screen, mut out) = (clear(), io::stdout().lock());
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
        written => written.map_err(|error| format!("cannot write the output: {error}")),
    }
}

/// Writes a line to standard error, where a failure can be told to no one.
pub fn note(line: &str) {
    let _screen = clear();
    let _ = writeln!(io::stderr(), "{line}");
}

pub fn report(diagnostic: &Diagnostic) {
    let Abilities { colour, unicode, .. } = Abilities::of(&io::stderr());
    note(diagnostic.render(colour && unicode).trim_end());
}

/// Ends the program at once, even while another thread is stuck in a write.
pub fn abandon(message: &str, status: u8) -> ! {
    if let Some(bar) = SCREEN.try_lock().and_then(|mut screen| screen.bar.take()) {
        bar.finish_and_clear();
    }
    let _ = writeln!(io::stderr(), "error: {message}");
    std::process::exit(status.into())
}

/// Shows a message in place of the last, after a bar if `done` says how many steps of how many are.
pub fn show_progress(done: Option<(u64, u64)>, message: String) {
    let Some(mut screen) = SCREEN.try_lock() else { return };
    if screen.last_written.is_some_and(|then| then.elapsed() < QUIET) {
        return;
    }
    let template = if done.is_some() { "[{bar:20}] {wide_msg}" } else { "{wide_msg}" };
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    let bar = screen.bar.get_or_insert_with(ProgressBar::no_length);
    bar.set_style(style.progress_chars("=> "));
    if let Some((done, total)) = done {
        bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
    }
    bar.set_message(message);
}

pub fn hide_progress() {
    drop(clear());
}

/// The machine's files, with notes on standard error.
pub struct Terminal;

impl Host for Terminal {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Disk.open(path)
    }

    fn write(&self, path: &Path, text: &str) -> io::Result<()> {
        Disk.write(path, text)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        Disk.list(folder)
    }

    fn identify(&self, path: &Path) -> PathBuf {
        Disk.identify(path)
    }

    fn note(&self, message: &str) {
        note(message);
    }
}
