//! What each piece of a line is, for colouring it while it is typed.

use super::classify::classify;
use super::token::Token;
use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenClass {
    Keyword,
    Number,
    /// Stars, ups, bars and `+-`.
    Game,
    Text,
    Comment,
    Name,
    /// Punctuation too.
    Operator,
    Open,
    Close,
    /// What no script could have there.
    Invalid,
}

/// Classifies any text, finished or not. The ranges are in order and only spaces lie between them.
pub fn highlight(text: &str) -> Vec<(Range<usize>, TokenClass)> {
    let classified = classify(text);
    let mut pieces: Vec<_> = (classified.lexemes.iter().chain(&classified.comments))
        .filter(|lexeme| !text[lexeme.range()].trim().is_empty())
        .map(|lexeme| (lexeme.range(), class(lexeme.token)))
        .collect();
    pieces.sort_by_key(|(range, _)| range.start);
    pieces
}

fn class(token: Token) -> TokenClass {
    use Token::*;
    match token {
        And | Assert | Bool | Else | For | Form | If | In | Let | Memo | Not | Or | Param | Then | Use => {
            TokenClass::Keyword
        }
        Number => TokenClass::Number,
        Star | Ups | Infinitesimal | Suffix | NimberOf | SwitchOf | PlusMinus | Bars => TokenClass::Game,
        Text | FormatOpen | FormatMiddle | FormatClose => TokenClass::Text,
        Comment => TokenClass::Comment,
        Name => TokenClass::Name,
        Label => TokenClass::Game,
        OpenParen | OpenBracket | OpenBrace => TokenClass::Open,
        CloseParen | CloseBracket | CloseBrace => TokenClass::Close,
        Foreign | Invalid => TokenClass::Invalid,
        Newline | End | Comma | Dot | Range | Equals | Arrow | Comparison | Plus | Minus | Times | Divide
        | Remainder | Power | Ampersand => TokenClass::Operator,
    }
}
