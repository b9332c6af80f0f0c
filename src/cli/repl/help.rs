//! `:help`: the session's, and that on the prompt's own commands.

use super::commands::{COMMANDS, Command};
use crate::session::{ANSWER, Session, filled};

const FIRST_STEPS: &str = "\
Type a game or a calculation, and press Enter:
  {4|0} + {1|0}            a sum of games
  let g = {10|{8|0}}       a name for one
  temperature(g)           a function; Tab completes its name
  thermograph(g)           a picture
";

pub fn about(subject: &str, session: &Session, width: usize) -> String {
    let command = subject.strip_prefix(':').and_then(Command::named);
    match (subject, command.or_else(|| COMMANDS.iter().find(|command| command.name == subject))) {
        ("", _) => overview(session, width),
        (ANSWER, _) => format!("{ANSWER} is the last result at the prompt."),
        (_, None) => session.help(subject, width),
        (_, Some(command)) => {
            session.explain(subject, width).map_or(String::new(), |text| text + "\n")
                + &describe_command(command)
        }
    }
}

fn overview(session: &Session, width: usize) -> String {
    let commands: String = COMMANDS.iter().map(describe_command).collect();
    let keys = format!("`{ANSWER}` is the last result. Ctrl-C stops a calculation, and Up recalls an input.");
    let topics = format!("Topics for :help: {}.", session.help_topics().join("; "));
    format!("{FIRST_STEPS}\n{commands}\n{}\n{}", filled(&keys, width), filled(&topics, width))
}

fn describe_command(command: &Command) -> String {
    format!("  {:<23}  {}\n", command.usage(), command.meaning)
}
