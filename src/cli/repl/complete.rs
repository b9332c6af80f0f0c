//! What Tab offers: the session's words in code, and the prompt's own after a colon.

use super::commands::{self, Argument, COMMANDS, Command};
use crate::session::{Completions, Session, studies};

pub fn complete(session: &Session, input: &str) -> Completions {
    let Some((name, rest)) = commands::split(input) else { return session.complete(input) };
    let (typed, words) = match Command::named(name).map(|command| command.argument) {
        _ if rest.is_empty() => (name, COMMANDS.iter().map(|command| command.name.to_owned()).collect()),
        Some(Argument::Code) => {
            let found = session.complete(rest);
            (&rest[found.start..], found.words)
        }
        Some(kind @ (Argument::File | Argument::Script)) => {
            let path = rest.trim_start().trim_start_matches(['"', '\'']);
            let (start, mut found) = session.files_ending(path);
            found.extend(studies().filter(|_| kind == Argument::Script && start == path).map(str::to_owned));
            (start, found)
        }
        Some(Argument::Subject) => (rest.trim_start(), [session.words(), session.help_topics()].concat()),
        Some(Argument::None) | None => ("", Vec::new()),
    };
    Completions::of(input, typed, words)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Session;

    fn session() -> Session {
        let mut session = Session::new();
        let code =
            "let rows = [(size = 1, inner = (depth = 2))]; let first_row = rows[0]; let taxed(g, tax) = g";
        session.run(code).unwrap();
        session
    }

    #[test]
    fn each_place_offers_its_own_words() {
        let (session, root) = (session(), env!("CARGO_MANIFEST_DIR"));
        for (input, typed, offered) in [
            ("1 + left_st", 7, "left_stop"),
            ("±first_r", 7, "first_row"),
            ("asser", 5, "assert"),
            ("wombat -> wom", 3, "wombat"),
            ("1..first_r", 7, "first_row"),
            ("first_row.", 0, "inner size"),
            ("f(rows[1 + 1].inner.", 0, "depth"),
            ("(part, turn) -> part.m", 1, "mean mine"),
            ("(part, turn) -> turn.m", 1, "mover"),
            ("[r for r in rows if r.s", 1, "size"),
            (":lo", 2, "load"),
            (":time left_st", 7, "left_stop"),
            (":help notat", 5, "notation"),
            (":load threat_p", 8, "threat_pools"),
            (":save threat_p", 8, ""),
            (":quit ", 0, ""),
            ("# left_st", 0, ""),
            ("\"a\" + left_st", 7, "left_stop"),
            (&format!(":load {root}/scripts/stu"), 3, "studies/"),
            (&format!("use \"{root}/scripts/lib/po"), 2, "pools.miai"),
        ] {
            let Completions { start, words } = complete(&session, input);
            assert_eq!((input.len() - start, words.join(" ").as_str()), (typed, offered), "{input}");
        }
    }

    #[test]
    fn an_open_bracket_recalls_the_parameters() {
        let session = session();
        let after =
            ["1 + taxed(", "left_stop(", "rows(", "taxed(1"].map(|line| session.parameters_after(line));
        assert_eq!(after, [Some("g, tax)".into()), Some("g)".into()), None, None]);
    }
}
