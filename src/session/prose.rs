//! Markdown as plain text in lines of a given width.

/// Longer lines are hard to read, however wide the window.
pub const WIDEST: usize = 100;

/// One block of Markdown as plain text, ending in a newline.
pub fn prose(block: &str, width: usize) -> String {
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

pub fn hanging(text: &str, indent: &str, width: usize) -> String {
    let words = text.split_whitespace().collect::<Vec<&str>>().join(" ");
    let options = textwrap::Options::new(width).subsequent_indent(indent).break_words(false);
    let options = options.word_separator(textwrap::WordSeparator::AsciiSpace);
    textwrap::fill(&words, options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}
