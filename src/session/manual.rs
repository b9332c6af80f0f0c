//! The manual's sections, for help to show and to search.

use super::prose::prose;
use std::cmp::Reverse;
use std::sync::LazyLock;

static PAGES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/manual.rs"));

pub struct Section {
    pub page: &'static str,
    pub heading: &'static str,
    body: &'static str,
}

pub fn sections() -> &'static [Section] {
    static SECTIONS: LazyLock<Vec<Section>> =
        LazyLock::new(|| PAGES.iter().flat_map(|&(page, text)| cut(page, text)).collect());
    &SECTIONS
}

/// A page's opening, under its title, and each of its sections.
fn cut(page: &'static str, text: &'static str) -> Vec<Section> {
    let (mut headings, mut start, mut is_in_fence) = (Vec::new(), 0, false);
    for line in text.split_inclusive('\n') {
        is_in_fence ^= line.starts_with("```");
        if !is_in_fence && (line.starts_with("# ") || line.starts_with("## ")) {
            headings.push(start..start + line.len());
        }
        start += line.len();
    }
    let ends = headings.iter().skip(1).map(|next| next.start).chain([text.len()]);
    let section = |(line, end): (&std::ops::Range<usize>, usize)| Section {
        page,
        heading: text[line.clone()].trim_start_matches('#').trim(),
        body: text[line.end..end].trim(),
    };
    headings.iter().zip(ends).map(section).collect()
}

impl Section {
    pub fn text(&self, width: usize) -> String {
        let body = self.body.replace('\r', "");
        body.split("\n\n").map(|block| prose(block, width)).collect::<Vec<String>>().join("\n")
    }
}

/// How many of the text's words are this one, or begin with it if it is long enough for that to mean something.
fn occurrences(text: &str, word: &str) -> usize {
    let plain = |text: &str| text.to_lowercase().replace('è', "e");
    let (text, word) = (plain(text), plain(word));
    let endings =
        text.split(|c: char| !c.is_alphanumeric() && c != '_').filter_map(|own| own.strip_prefix(&word));
    endings.filter(|ending| word.len() > 3 || ["", "s"].contains(ending)).count()
}

/// The sections that have all these words: those with most of them in the heading first, and then in the text.
pub fn search(words: &[String]) -> Vec<&'static Section> {
    let has = |section: &Section, word: &str| {
        occurrences(section.heading, word) + occurrences(section.body, word) > 0
    };
    let mut found: Vec<&Section> =
        sections().iter().filter(|section| words.iter().all(|word| has(section, word))).collect();
    let count = |text: &str| words.iter().map(|word| occurrences(text, word)).sum::<usize>();
    found.sort_by_cached_key(|section| Reverse((count(section.heading), count(section.body))));
    found
}
