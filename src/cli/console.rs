//! Standard output and standard error, and the progress bar that must make way for both.

use crate::session::{Diagnostic, harmless_lines};
use parking_lot::{Mutex, MutexGuard};
use std::borrow::Cow;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::time::{Duration, Instant};

/// How long after the last output the bar may come back.
const QUIET: Duration = Duration::from_millis(300);

struct Screen {
    has_bar: bool,
    last_written: Option<Instant>,
}

const RUB_OUT: &str = "\r\x1b[2K";
const BAR_WIDTH: usize = 20;
/// The terminal echoes Ctrl-C after the bar. If that began a new line, the bar could not be rubbed out.
const ROOM_FOR_ECHO: usize = 7;

impl Screen {
    fn rub_out_bar(&mut self) {
        if std::mem::take(&mut self.has_bar) {
            let _ = io::stderr().write_all(RUB_OUT.as_bytes());
        }
    }
}

static SCREEN: Mutex<Screen> = Mutex::new(Screen { has_bar: false, last_written: None });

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
        let redraws = stream.is_terminal() && !is_plain_terminal();
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
        let is_utf8 = locale.is_none_or(|name| name.to_lowercase().replace('-', "").contains("utf8"));
        Abilities { redraws, colour: redraws && variable("NO_COLOR").is_none(), unicode: redraws && is_utf8 }
    }
}

/// Whether it is one that the line editor cannot drive either.
pub fn is_plain_terminal() -> bool {
    std::env::var("TERM")
        .is_ok_and(|name| ["dumb", "emacs", "cons25"].iter().any(|plain| name.eq_ignore_ascii_case(plain)))
}

/// Takes the bar away, and keeps it away while the result lives.
fn clear() -> MutexGuard<'static, Screen> {
    let mut screen = SCREEN.lock();
    screen.rub_out_bar();
    screen.last_written = Some(Instant::now());
    screen
}

/// Writes to standard output. If no one reads it any more, the program ends quietly.
pub fn print(text: &str) -> Result<(), String> {
    let (_screen, mut out) = (clear(), io::stdout().lock());
    // A file or a pipe gets a string's own bytes.
    let text = if out.is_terminal() {
        harmless_lines(&text.replace("\r\n", "\n")).into_owned().into()
    } else {
        Cow::from(text)
    };
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
        written => written.map_err(|error| format!("cannot write the output: {error}")),
    }
}

/// Writes a line to standard error, where a failure can be told to no one.
pub fn note(line: &str) {
    note_as_it_is(&harmless_lines(line));
}

fn note_as_it_is(line: &str) {
    let _screen = clear();
    let _ = writeln!(io::stderr(), "{line}");
}

pub fn report(diagnostic: &Diagnostic) {
    let Abilities { colour, unicode, .. } = Abilities::of(&io::stderr());
    note_as_it_is(diagnostic.render(colour && unicode).trim_end());
}

/// The last words before the program ends at once, even while another thread is stuck in a write.
pub fn complain_now(message: &str) {
    SCREEN.try_lock().into_iter().for_each(|mut screen| screen.rub_out_bar());
    let _ = writeln!(io::stderr(), "error: {message}");
}

/// Shows a message in place of the last, after a bar if `done` says how many steps of how many are.
pub fn show_progress(done: Option<(u64, u64)>, message: String) {
    let Some(mut screen) = SCREEN.try_lock() else { return };
    if screen.last_written.is_some_and(|then| then.elapsed() < QUIET) {
        return;
    }
    let bar = done.map_or(String::new(), |(done, total)| {
        let filled = (u128::from(done) * BAR_WIDTH as u128 / u128::from(total)) as usize;
        format!("[{:BAR_WIDTH$.BAR_WIDTH$}] ", "=".repeat(filled) + ">")
    });
    let width = terminal_size::terminal_size_of(io::stderr()).map_or(80, |(width, _)| usize::from(width.0));
    let line = format!("{RUB_OUT}{:.*}", width.saturating_sub(ROOM_FOR_ECHO), bar + &message);
    screen.has_bar = io::stderr().write_all(line.as_bytes()).is_ok();
}

pub fn hide_progress() {
    drop(clear());
}
