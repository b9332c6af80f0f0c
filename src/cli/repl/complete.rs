//! What Tab offers.

use super::commands::{self, Argument, COMMANDS, Command};
use super::{help, names_in};
use crate::eval::docs::Entry;
use crate::eval::{Value, bundled, fields};
use crate::runtime::halt;
use crate::syntax::{KEYWORDS, TokenClass, highlight};
use std::path::is_separator;

pub struct Names {
    pub reference: Vec<Entry>,
    pub bindings: Vec<(&'static str, &'static Value)>,
}

impl Names {
    /// How many bytes at the end of `input` begin a word, and the words that they could begin.
    pub fn complete(&self, input: &str) -> (usize, Vec<String>) {
        let (typed, mut words) = match commands::split(input) {
            None => self.in_code(input),
            Some((name, "")) => (name, owned(COMMANDS.iter().map(|command| command.name))),
            Some((name, rest)) => match Command::named(name).map(|command| command.argument) {
                Some(Argument::Code) => self.in_code(rest),
                Some(kind @ (Argument::File | Argument::Script)) => {
                    let path = rest.trim_start().trim_start_matches(['"', '\'']);
                    let (start, found) = files(path);
                    let studies = bundled::studies().filter(|_| kind == Argument::Script && start == path);
                    (start, [found, owned(studies)].concat())
                }
                Some(Argument::Subject) => {
                    (rest.trim_start(), [owned(self.all()), help::topics(&self.reference)].concat())
                }
                Some(Argument::None) | None => ("", Vec::new()),
            },
        };
        words.retain(|word| word.starts_with(typed));
        words.sort();
        words.dedup();
        (typed.len(), words)
    }

    /// The parameters of the function whose bracket has just been opened.
    pub fn parameters_after(&self, line: &str) -> Option<String> {
        let name = last_word(line.strip_suffix('(')?);
        let signature = match self.bound(name) {
            Some(Value::Function(function)) => function.signature(),
            Some(_) => return None,
            None => self.reference.iter().find(|entry| entry.name == name)?.signature.clone(),
        };
        Some(signature.split_once('(')?.1.to_owned())
    }

    fn all(&self) -> impl Iterator<Item = &'static str> {
        let bound = self.bindings.iter().map(|binding| binding.0);
        bound.chain(self.reference.iter().map(|entry| entry.name)).chain(KEYWORDS)
    }

    fn bound(&self, name: &str) -> Option<&'static Value> {
        self.bindings.iter().find(|binding| binding.0 == name).map(|binding| binding.1)
    }

    fn in_code<'a>(&self, code: &'a str) -> (&'a str, Vec<String>) {
        // If a quote would close a string, one is open.
        let closed = format!("{code}\"");
        match highlight(&closed).last() {
            Some((_, TokenClass::Comment)) => return ("", Vec::new()),
            Some((range, TokenClass::Text)) if range.start < code.len() => {
                return files(code[range.start..].split_once('"').map_or("", |(_, inside)| inside));
            }
            _ => {}
        }
        let word = last_word(code);
        let before = &code[..code.len() - word.len()];
        match before.strip_suffix('.').filter(|owner| !owner.ends_with('.')) {
            Some(owner) => (word, owned(self.fields_after(owner))),
            None if word.is_empty() => ("", Vec::new()),
            None => (word, [owned(self.all()), owned(names_in(before))].concat()),
        }
    }

    fn fields_after(&self, code: &str) -> Vec<&'static str> {
        let found = halt::guarded(|| match (self.value_ending(code, 8), last_word(code)) {
            (_, "part") if self.bound("part").is_none() => fields::part_fields(),
            (_, "turn") if self.bound("turn").is_none() => fields::turn_fields(),
            (Some(value), _) => value.field_names(),
            // A parameter or a loop's name, whose value is not known yet.
            (None, _) => {
                let rows = self.bindings.iter().filter_map(|binding| first_item(binding.1));
                [
                    rows.flat_map(|row| row.field_names()).collect(),
                    fields::part_fields(),
                    fields::turn_fields(),
                ]
                .concat()
            }
        });
        found.unwrap_or_default()
    }

    /// The value of the `name.field[index]` at the end of `code`, without running anything.
    /// Any item of a list stands for all.
    fn value_ending(&self, code: &str, most_steps: u32) -> Option<Value> {
        let steps = most_steps.checked_sub(1)?;
        if code.ends_with(']') {
            return first_item(&self.value_ending(code.rsplit_once('[')?.0, steps)?);
        }
        let name = last_word(code);
        let Some(owner) = code[..code.len() - name.len()].strip_suffix('.').filter(|o| !o.ends_with('.'))
        else {
            return self.bound(name).cloned();
        };
        let Value::Record(record) = self.value_ending(owner, steps)? else { return None };
        record.get(name).cloned()
    }
}

fn first_item(value: &Value) -> Option<Value> {
    if let Value::List(list) = value { list.iter().next() } else { None }
}

fn last_word(code: &str) -> &str {
    &code[code.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len()..]
}

fn owned<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    words.into_iter().map(str::to_owned).collect()
}

/// The last part of a path, and what is in the folder that the rest of it names.
fn files(path: &str) -> (&str, Vec<String>) {
    let (folder, start) = path.split_at(path.rfind(is_separator).map_or(0, |at| at + 1));
    let listing = std::fs::read_dir(commands::path_from(folder).join(".")).into_iter().flatten().flatten();
    let names = listing.filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        let is_offered =
            !name.contains(char::is_control) && (!name.starts_with('.') || start.starts_with('.'));
        is_offered.then(|| if entry.path().is_dir() { name + "/" } else { name })
    });
    (start, names.collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Session;

    fn names() -> Names {
        let mut session = Session::new();
        let code =
            "let rows = [(size = 1, inner = (depth = 2))]; let first_row = rows[0]; let taxed(g, tax) = g";
        session.run(code).unwrap();
        Names { reference: session.interpreter.reference(), bindings: session.interpreter.bindings() }
    }

    #[test]
    fn each_place_offers_its_own_words() {
        let (names, root) = (names(), env!("CARGO_MANIFEST_DIR"));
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
            let (length, words) = names.complete(input);
            assert_eq!((length, words.join(" ").as_str()), (typed, offered), "{input}");
        }
    }

    #[test]
    fn an_open_bracket_recalls_the_parameters() {
        let names = names();
        let after = ["1 + taxed(", "left_stop(", "rows(", "taxed(1"].map(|line| names.parameters_after(line));
        assert_eq!(after, [Some("g, tax)".into()), Some("g)".into()), None, None]);
    }
}
