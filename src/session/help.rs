//! Help, from the same text as the reference and the manual.

use super::reference::{entries, transcript};
use super::{Session, closest};
use crate::eval::docs::Entry;
use crate::runtime::halt;

const LANGUAGE: &str = include_str!("../../docs/language.md");
const NOTATION: &str = include_str!("../../docs/notation.md");

/// The sections of the manual that explain these words, by page and heading.
const MANUAL: [(&[&str], &str, &str); 12] = [
    (&["notation"], NOTATION, "Games"),
    (&["precedence"], NOTATION, "Precedence"),
    (&["statements", "assert"], LANGUAGE, "Statements"),
    (&["values", "true", "false"], LANGUAGE, "Values"),
    (&["operators", "and", "or", "not", "if", "then", "else"], LANGUAGE, "Operators"),
    (&["let", "in"], LANGUAGE, "Names and scope"),
    (&["memo"], LANGUAGE, "memo"),
    (&["comprehensions", "for"], LANGUAGE, "Comprehensions"),
    (&["threads"], LANGUAGE, "Streaming and threads"),
    (&["form", "forms"], LANGUAGE, "Forms"),
    (&["use"], LANGUAGE, "use"),
    (&["param"], LANGUAGE, "param"),
];

const MOST_FOUND: usize = 20;
const NARROWEST: usize = 20;
const WIDEST: usize = 100;

impl Session {
    /// The subjects that are not names.
    pub(crate) fn help_topics(&self) -> Vec<String> {
        let mut topics: Vec<String> = MANUAL.iter().map(|section| section.0[0].to_owned()).collect();
        topics.extend(entries().iter().map(|entry| entry.topic.to_lowercase()));
        topics.dedup();
        topics
    }

    /// All that is called exactly so: the user's own name, the library's, a topic, a section of the manual.
    pub(crate) fn explain(&self, subject: &str, width: usize) -> Option<String> {
        let (subject, width) = (subject.trim_end_matches(['(', ')']), width.clamp(NARROWEST, WIDEST));
        let lower = subject.to_lowercase();
        let own = self.interpreter.binding_doc(subject).map(|mut entry| {
            if let Some(value) = self.interpreter.lookup(subject).filter(|_| entry.meaning.is_empty()) {
                let described =
                    halt::guarded(|| value.describe()).unwrap_or_else(|_| value.kind().to_owned());
                entry.meaning = format!("You have bound this name to {described}.");
            }
            explain(&entry, width)
        });
        let built_in =
            entries().iter().find(|entry| entry.name == subject).map(|entry| explain(entry, width));
        let in_topic: Vec<&Entry> =
            entries().iter().filter(|entry| entry.topic.to_lowercase() == lower).collect();
        let topic = in_topic.first().map(|first| format!("{}:\n{}", first.topic, listing(&in_topic, width)));
        let section = MANUAL.iter().find(|section| section.0.contains(&lower.as_str()));
        let section = section.map(|&(_, page, heading)| from_manual(page, heading, width));
        [own, built_in, topic, section].into_iter().flatten().reduce(|all, next| all + "\n" + &next)
    }
}

fn explain(entry: &Entry, width: usize) -> String {
    let meaning = entry.meaning.split("\n\n").map(|paragraph| prose(paragraph, width - 2));
    let examples = Some(entry.examples.iter().map(transcript).collect::<String>()).filter(|e| !e.is_empty());
    let body = meaning.chain(examples).collect::<Vec<String>>().join("\n");
    format!("{}\n{}", entry.signature, textwrap::indent(&body, "  "))
}

pub fn search(subject: &str, width: usize) -> String {
    let (subject, reference, width) =
        (subject.trim_end_matches(['(', ')']), entries(), width.clamp(NARROWEST, WIDEST));
    let words: Vec<String> = subject.split_whitespace().map(str::to_lowercase).collect();
    let has_all = |text: &str| words.iter().all(|word| text.to_lowercase().contains(word));
    let near = closest(subject, reference.iter().map(|entry| entry.name));
    let mut found: Vec<&Entry> = (reference.iter())
        .filter(|e| Some(e.name) == near || has_all(&format!("{} {} {}", e.name, e.topic, e.meaning)))
        .collect();
    found.sort_by_key(|entry| (Some(entry.name) != near, !has_all(entry.name), !has_all(&entry.meaning)));
    if found.is_empty() {
        let is_sign = !subject.contains(char::is_alphabetic);
        let advice =
            if is_sign { "Try :help notation or :help operators." } else { ":help lists the topics." };
        return format!("Nothing is called `{subject}`, and no function's help speaks of it. {advice}");
    }
    let more: Vec<&str> = found.drain(found.len().min(MOST_FOUND)..).map(|entry| entry.name).collect();
    let rest =
        if more.is_empty() { String::new() } else { filled(&format!("Also: {}", more.join(", ")), width) };
    format!("Nothing is called `{subject}`. These come near:\n{}{rest}", listing(&found, width))
}

/// A line to an entry, with as much of its first sentence as fits.
fn listing(entries: &[&Entry], width: usize) -> String {
    let column = entries.iter().map(|entry| entry.name.len()).max().unwrap_or(0);
    let line = |entry: &&Entry| {
        let meaning = entry.meaning.replace('\n', " ");
        let sentence = meaning.split_inclusive(". ").next().unwrap_or("").trim_end();
        let lines = textwrap::wrap(sentence, width.saturating_sub(column + 7).max(20));
        format!("  {:<column$}  {}{}\n", entry.name, lines[0], if lines.len() > 1 { "..." } else { "" })
    };
    entries.iter().map(line).collect()
}

fn from_manual(page: &str, heading: &str, width: usize) -> String {
    let sections = page.replace('\r', "");
    let section = sections.split_once(&format!("\n## {heading}\n\n")).map_or("", |(_, rest)| rest);
    let blocks = section.split("\n## ").next().unwrap_or("").trim_end().split("\n\n");
    blocks.map(|block| prose(block, width)).collect::<Vec<String>>().join("\n")
}

/// One block of Markdown as plain text, ending in a newline.
fn prose(block: &str, width: usize) -> String {
    let block = without_links(block);
    match block.chars().next() {
        _ if block.starts_with("```") => block
            .lines()
            .filter(|line| !line.starts_with("```"))
            .flat_map(|line| ["  ", line, "\n"])
            .collect(),
        Some('|') => block.lines().skip(2).map(|row| table_row(row, width)).collect(),
        Some('-') => block
            .split("\n-")
            .map(|item| hanging(&format!("-{}", item.trim_start_matches('-')), "  ", width))
            .collect(),
        _ => filled(&block, width),
    }
}

fn table_row(row: &str, width: usize) -> String {
    let cells = row.trim_matches('|').replace("| |", "|");
    let mut cells = cells.split(" | ").map(|cell| cell.trim().replace("\\|", "|").replace('`', ""));
    let first = cells.next().unwrap_or_default();
    let rest = cells.filter(|cell| !cell.is_empty() && cell != "|").collect::<Vec<String>>().join("  ");
    let options = textwrap::Options::new(width).subsequent_indent("      ");
    textwrap::fill(&format!("  {first:<26}  {}", rest.trim_end_matches(" |")), options) + "\n"
}

/// `[text](target)` as its text, where the target is a page or a heading.
fn without_links(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once("](") {
        match (before.rsplit_once('['), after.split_once(')')) {
            (Some((start, label)), Some((target, end))) if target.contains(".md") || target.contains('#') => {
                plain.extend([start, label]);
                rest = end;
            }
            _ => {
                plain.extend([before, "]("]);
                rest = after;
            }
        }
    }
    plain + rest
}

pub fn filled(text: &str, width: usize) -> String {
    hanging(text, "", width.min(WIDEST))
}

fn hanging(text: &str, indent: &str, width: usize) -> String {
    let words = text.split_whitespace().collect::<Vec<&str>>().join(" ");
    let options = textwrap::Options::new(width).subsequent_indent(indent).break_words(false);
    let options = options.word_separator(textwrap::WordSeparator::AsciiSpace);
    textwrap::fill(&words, options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::KEYWORDS;

    #[test]
    fn every_name_keyword_and_topic_is_explained() {
        let session = Session::new();
        let reference = entries();
        let names = reference.iter().map(|entry| entry.name).chain(KEYWORDS).map(str::to_owned);
        for subject in names.chain(session.help_topics()) {
            let text = session.help(&subject, 80);
            assert!(text.lines().count() > 2 && !text.starts_with("Nothing"), "{subject}: {text}");
            assert!(!text.contains("```") && !text.contains(".md"), "{subject}: {text}");
        }
    }

    #[test]
    fn an_unknown_name_is_searched_for() {
        let session = Session::new();
        let first_found = |subject| {
            let text = session.help(subject, 80);
            text.lines().nth(1).and_then(|line| line.split_whitespace().next().map(str::to_owned))
        };
        assert_eq!(first_found("temprature").as_deref(), Some("temperature"));
        assert_eq!(first_found("atomic WEIGHT").as_deref(), Some("atomic_weight"));
        assert_eq!(first_found("zebra"), None);
    }
}
