//! Slash notation: the longest run of bars splits first.

use super::NotationError;
use std::ops::Range;

/// A run of bars.
pub struct Bars {
    pub length: usize,
    pub range: Range<usize>,
}

/// How many bars a character stands for.
pub fn bars_in(c: char) -> usize {
    match c {
        '|' | '∣' => 1,
        '‖' | '∥' => 2,
        _ => 0,
    }
}

/// Options, and the text that they were read from.
struct Side<T> {
    options: Vec<T>,
    range: Range<usize>,
}

/// Nests the lists of options that lie between the bars of the range `inside`, making each game with `join`.
///
/// The result holds the one outermost game, or is `first` where there are no bars.
pub fn nest<T>(
    quote: impl Fn(Range<usize>) -> String,
    inside: Range<usize>,
    first: Vec<T>,
    rest: Vec<(Bars, Vec<T>)>,
    mut join: impl FnMut(Vec<T>, Vec<T>, Range<usize>) -> T,
) -> Result<Vec<T>, NotationError> {
    let mut merge = |left: Side<T>, right: Side<T>| {
        let range = left.range.start..right.range.end;
        Side { options: vec![join(left.options, right.options, range.clone())], range }
    };
    // Left sides that wait for their right side, under ever shorter bars.
    let mut waiting: Vec<(Side<T>, Bars)> = Vec::new();
    let mut current = Side { options: first, range: inside.clone() };
    let mut rest = rest.into_iter();
    while let Some((bars, options)) = rest.next() {
        current.range.end = bars.range.start;
        while let Some((left, _)) = waiting.pop_if(|(_, earlier)| earlier.length < bars.length) {
            current = merge(left, current);
        }
        if let Some((left, earlier)) = waiting.last().filter(|(_, earlier)| earlier.length == bars.length) {
            let next = rest.find(|(later, _)| later.length >= bars.length);
            let end = next.map_or(inside.end, |(later, _)| later.range.start);
            let sides = [left.range.clone(), current.range, bars.range.end..end];
            return Err(tie(sides.map(quote), earlier.range.start..bars.range.end));
        }
        let next = Side { options, range: bars.range.end..inside.end };
        waiting.push((std::mem::replace(&mut current, next), bars));
    }
    Ok(waiting.into_iter().rev().fold(current, |right, (left, _)| merge(left, right)).options)
}

fn tie([a, b, c]: [String; 3], range: Range<usize>) -> NotationError {
    NotationError::new(range, "these bars are equally long, so it is not clear which splits first")
        .help(format!("write `{{{a}|{{{b}|{c}}}}}` or `{{{{{a}|{b}}}|{c}}}`"))
}
