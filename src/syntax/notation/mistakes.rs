//! What to say about notation that cannot be read.

use super::latex::FRACTION;
use crate::syntax::literal::run_end;
use crate::syntax::problem::{brief, describe_character};
use crate::syntax::{NotationError, is_loopy};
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
        _ if is_loopy(&written) => {
            NotationError::new(word, format!("`{written}` belongs to loopy games, which are out of scope"))
                .help("only short games can be read: those in which play always ends")
        }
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

pub fn missing_size(name: Range<usize>) -> NotationError {
    NotationError::new(name, "a tiny or a miny needs its size in parentheses").help("write `Tiny(2)`")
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
