//! Colours for what is being typed.

use super::commands;
use crate::session::{TokenClass, highlight};
use std::ops::Range;

// The terminal's own palette, which suits its background.
const FAINT: &str = "2";
const COMMAND: &str = "1";
const PAIRED: &str = "1;4";
const WRONG: &str = "31";

fn style_of(class: TokenClass) -> Option<&'static str> {
    match class {
        TokenClass::Keyword => Some("35"),
        TokenClass::Number => Some("36"),
        TokenClass::Game => Some("33"),
        TokenClass::Text => Some("32"),
        TokenClass::Comment => Some(FAINT),
        TokenClass::Invalid => Some(WRONG),
        TokenClass::Name | TokenClass::Operator | TokenClass::Open | TokenClass::Close => None,
    }
}

fn styled(style: &str, text: &str) -> String {
    format!("\x1b[{style}m{text}\x1b[0m")
}

pub fn faint(text: &str) -> String {
    styled(FAINT, text)
}

/// An input from the byte `from` on, in colour, with the pair of brackets at the cursor marked.
pub fn input(text: &str, from: usize, cursor: Option<usize>) -> String {
    let mut styles = Vec::new();
    if let Some((_, rest)) = commands::split(text) {
        styles.push((0..text.len() - rest.len(), COMMAND));
    }
    if let Some(start) = commands::start_of_code(text) {
        let of_code = styles_of_code(&text[start..], cursor.and_then(|cursor| cursor.checked_sub(start)));
        styles.extend(of_code.into_iter().map(|(at, style)| (at.start + start..at.end + start, style)));
    }
    let (mut painted, mut written_to) = (String::new(), from);
    for (range, style) in styles.into_iter().filter(|(range, _)| range.end > from) {
        let start = range.start.max(written_to);
        painted += &text[written_to..start];
        painted += &styled(style, &text[start..range.end]);
        written_to = range.end;
    }
    painted + &text[written_to..]
}

fn styles_of_code(code: &str, cursor: Option<usize>) -> Vec<(Range<usize>, &'static str)> {
    let tokens = highlight(code);
    let mut styles: Vec<Option<&str>> = tokens.iter().map(|token| style_of(token.1)).collect();
    let (mut open, mut pairs) = (Vec::<usize>::new(), Vec::new());
    for (index, (range, class)) in tokens.iter().enumerate() {
        let closes = |opening: &mut usize| {
            let ends = (code[tokens[*opening].0.clone()].chars().last(), &code[range.clone()]);
            matches!(ends, (Some('('), ")") | (Some('['), "]") | (Some('{'), "}"))
        };
        match class {
            TokenClass::Open => open.push(index),
            TokenClass::Close => match open.pop_if(closes) {
                Some(opening) => pairs.push([opening, index]),
                None => styles[index] = Some(WRONG),
            },
            _ => {}
        }
    }
    // The bracket just typed, or else the one under the cursor.
    let pair_at = |edge: fn(&Range<usize>) -> usize| {
        pairs.iter().find(|pair| pair.iter().any(|&index| Some(edge(&tokens[index].0)) == cursor))
    };
    for &index in pair_at(|range| range.end).or_else(|| pair_at(|range| range.start)).into_iter().flatten() {
        styles[index] = Some(PAIRED);
    }
    tokens.into_iter().zip(styles).filter_map(|((range, _), style)| Some((range, style?))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn marked(text: &str, from: usize, cursor: Option<usize>) -> String {
        input(text, from, cursor).replace("\x1b[0m", ">").replace("\x1b[", "<")
    }

    #[test]
    fn the_bracket_at_the_cursor_is_paired_past_strings_and_lines() {
        assert_eq!(marked("f(\")\")", 0, Some(6)), "f<1;4m(><32m\")\"><1;4m)>");
        assert_eq!(marked("f(x)", 0, None), "f(x)");
        assert_eq!(marked("[a,\nb])", 4, Some(6)), "b<1;4m]><31m)>");
        assert_eq!(marked(":time not (*)", 0, Some(10)), "<1m:time> <35mnot> <1;4m(><33m*><1;4m)>");
        assert_eq!(marked(":load 1.miai", 0, Some(0)), "<1m:load> 1.miai");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn colour_never_changes_the_text(above in "(:t )?[-+*^v(){}|\"r#2 ↑±é\n]{0,8}", line in "[-+*^v(){}\\[\\]<>|\"r#2. ↑±é]{0,12}") {
            let painted = input(&format!("{above}{line}"), above.len(), Some(above.len() + line.len()));
            let mut pieces = painted.split('\x1b');
            let plain: String = pieces.next().into_iter().chain(pieces.map(|p| p.split_once('m').unwrap().1)).collect();
            prop_assert_eq!(plain, line);
        }
    }
}
