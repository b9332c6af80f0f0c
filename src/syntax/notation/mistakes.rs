//! What to say about notation that cannot be read.

use super::latex::FRACTION;
use crate::syntax::NotationError;
use crate::syntax::literal::{run_end, vulgar_fraction};
use crate::syntax::problem::{brief, describe_character};
use num_rational::BigRational;
use std::ops::Range;

const EXAMPLES: &str = "games look like `{1, *|0}`, `3/4`, `2^*`, `+-1` or `Tiny(2)`";

fn character_at(text: &str, at: usize) -> Range<usize> {
    at..text.ceil_char_boundary(at + 1)
}

pub fn unclosed(text: &str, opening: usize) -> NotationError {
    let (open, close) = if text[opening..].starts_with('{') { ('{', '}') } else { ('(', ')') };
    NotationError::new(opening..opening + 1, format!("this `{open}` is never closed"))
        .help(format!("add the `{close}` that ends it"))
}

/// Something after a complete game.
pub fn unexpected(text: &str, at: usize) -> NotationError {
    let range = character_at(text, at);
    match text[at..].chars().next() {
        Some(close @ ('}' | ')')) => NotationError::new(range, format!("this `{close}` closes nothing"))
            .help("remove it, or add the bracket that opens it"),
        Some(c) if c.is_ascii_digit() || c == FRACTION || "{(*∗^↑↓⇑⇓".contains(c) => {
            let help = match text[..at].trim_end().ends_with(['*', '∗']) {
                true => "a star does not multiply here: write `3*2` for 3 + *2, or `3·^` for three ups",
                false => "put `+` between two games to add them, or `,` between two options",
            };
            NotationError::new(range, "nothing joins this to what comes before it").help(help)
        }
        _ => missing_game(text, at),
    }
}

/// Something else where a game should begin.
pub fn missing_game(text: &str, at: usize) -> NotationError {
    let word = at..run_end(text, at, char::is_alphabetic);
    let written = brief(&text[word.clone()]);
    match text[at..].chars().next() {
        _ if !word.is_empty() => NotationError::new(word, format!("`{written}` is not game notation"))
            .help(format!("{EXAMPLES}; names and calls go outside the quotes")),
        None | Some(',' | '|' | '}' | ')') => {
            NotationError::new(character_at(text, at), "a game is missing here").help(EXAMPLES)
        }
        Some(c) => NotationError::new(
            character_at(text, at),
            format!("{} has no meaning here", describe_character(c)),
        )
        .help(EXAMPLES),
    }
}

pub fn missing_digits(text: &str, at: usize) -> NotationError {
    NotationError::new(character_at(text, at), "a number is missing here")
        .help("a fraction is written `3/4` or `-3/4`")
}

/// The text from `start` that could be a number.
fn number_after(text: &str, start: usize) -> &str {
    let rest = text[start..].trim_start_matches([' ', '_']);
    &rest[..run_end(rest, 0, |c| c.is_ascii_digit() || "/.".contains(c) || vulgar_fraction(c).is_some())]
}

pub fn missing_size(text: &str, name: Range<usize>) -> NotationError {
    let (word, size) = (&text[name.clone()], brief(number_after(text, name.end)));
    let help = format!("write `{word}({})`", if size.is_empty() { "..." } else { &size });
    NotationError::new(name, "a tiny or a miny needs its size in parentheses").help(help)
}

/// An infinitesimal after `tiny-2`.
pub fn unclear_size(text: &str, name: Range<usize>, end: usize) -> NotationError {
    let (word, size) = (&text[name.clone()], brief(&text[name.end + 1..end].replace(FRACTION, " ")));
    NotationError::new(name.start..end, "it is not clear whether what follows belongs to the size")
        .help(format!("put the whole size in parentheses: `{word}({size}) + ...` or `{word}({size} + ...)`"))
}

/// `0 *`, which some programs print for two options.
pub fn zero_apart(range: Range<usize>, tail: &str) -> NotationError {
    NotationError::new(range, "this could be two options or their sum")
        .help(format!("write `0, {tail}` for two options, or `{tail}` for the sum"))
}

pub fn tab_between_games(tab: Range<usize>, before: &str, after: &str) -> NotationError {
    let (before, after) = (brief(before), brief(after));
    NotationError::new(tab, "this tab could part two games or stand inside their sum").help(format!(
        "put `{before}` and `{after}` on lines of their own, or write `({before}) + ({after})`"
    ))
}

pub fn crossed_sides(sign: Range<usize>) -> NotationError {
    NotationError::new(sign, "no game has this onside and this offside")
        .help("in `g & h`, the onside g must be at least the offside h")
}

/// A label or a `pass` in a game that is added, negated or the like before its cycle is closed.
pub fn not_whole_option(text: &str, name: Range<usize>) -> NotationError {
    let message = format!(
        "`{}` can only be a whole option, with nothing but braces around it",
        brief(&text[name.clone()])
    );
    NotationError::new(name, message)
        .help("write `{0|pass}` or `a{0|{a|1}}`, and add or negate outside those")
}

pub fn not_one_game(range: Range<usize>, count: usize) -> NotationError {
    match count {
        0 => NotationError::new(range, "there is no game here").help(EXAMPLES),
        _ => NotationError::new(range, format!("there are {count} games here, where one belongs"))
            .help("commas go between the options of a game, as in `{0, *|1}`"),
    }
}

pub fn no_bar(range: Range<usize>) -> NotationError {
    NotationError::new(range, "a game needs a `|` between Left's options and Right's")
        .help("write `{0|}` if Right has no move, and `{|}` if nobody has")
}

pub fn not_a_count(range: Range<usize>) -> NotationError {
    NotationError::new(range, "only a whole number can count copies of a game")
        .help("for other multiples, use `norton`")
}

pub fn unclear_reach(range: Range<usize>) -> NotationError {
    NotationError::new(range, "this could be read in two ways, with different values")
        .help("say how far the sign or the factor reaches: `+-(1^)` or `+-1 + ^`; `2·(^*)` or `2·^ + *`")
}

pub fn not_dyadic(range: Range<usize>, value: &BigRational) -> NotationError {
    NotationError::new(range, format!("{} is not a short game", brief(&value.to_string())))
        .help("the numbers among short games are dyadic: their denominators are powers of two, as in 3/8")
}
