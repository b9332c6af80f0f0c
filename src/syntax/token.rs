//! The words and signs of the language, before their context is known.

use logos::{Lexer, Logos};
use std::ops::Range;

/// The words that cannot be names.
pub const KEYWORDS: [&str; 16] = [
    "and", "assert", "else", "false", "for", "form", "if", "in", "let", "memo", "not", "or", "param", "then",
    "true", "use",
];

#[derive(Logos, Debug, Clone, Copy, PartialEq, Eq)]
#[logos(skip r"[ \t\x0b\x0c\u{a0}\u{2000}-\u{200a}\u{202f}\u{205f}\u{3000}]+")]
#[logos(skip r"[\u{ad}\u{200b}-\u{200f}\u{2060}\u{feff}]+")]
pub enum Token {
    #[regex(r"[0-9]+(\.[0-9]+)?")]
    #[regex(r"[0-9]*[¼-¾⅐-⅞]")]
    Number,
    #[regex(r#"["“”„]"#, |lexer| finish_text(lexer, false))]
    #[regex(r#"r["“”„]"#, |lexer| finish_text(lexer, true))]
    Text,
    #[token("#", finish_line)]
    Comment,
    #[regex(r"\r\n|[\r\n\u{85}\u{2028}\u{2029}]")]
    Newline,
    /// Also the newline that ends a statement.
    #[token(";")]
    End,

    #[token("(")]
    OpenParen,
    #[token(")")]
    CloseParen,
    #[token("[")]
    OpenBracket,
    #[token("]")]
    CloseBracket,
    #[token("{")]
    OpenBrace,
    #[token("}")]
    CloseBrace,
    #[regex(r"[|∣‖∥]+")]
    Bars,
    #[token(",")]
    Comma,
    #[token(".")]
    Dot,
    #[token("..")]
    Range,
    #[token("=")]
    Equals,
    #[regex("[-−‐-—]>|→|↦")]
    Arrow,
    #[regex(r"==|!=|<=?|>=?|<>|<\||\|>|[≤≥≠⩽⩾⧏⧐]")]
    Comparison,

    #[token("+")]
    Plus,
    #[regex("[-−‐-—]")]
    Minus,
    #[regex(r"\+[\u{200b}\u{2060}\u{feff}]*[-−‐-—]|±")]
    PlusMinus,
    #[regex("[×·⋅]")]
    Times,
    #[regex("[/÷⁄∕]")]
    Divide,
    #[token("&")]
    Ampersand,
    #[token("%")]
    Remainder,
    #[regex("[*∗]")]
    Star,
    /// Carets, arrows, a word such as `vv`, or a power such as `^<2>`.
    #[regex(r"\^+|[↑⇑]+|[↓⇓]+")]
    #[regex(r"[\^↑v↓](<[0-9]+>|\[[0-9]+\])")]
    Ups,

    #[regex("[A-Za-z_]", finish_word)]
    Name,
    /// A sign that the language does not have, though others may.
    #[regex(r"&&|//|:=|=>|===|!==|\.\.\.|\.\.=")]
    Foreign,

    // The pieces of `f"a{x}b{y}c"` around its holes: `f"a{`, `}b{` and `}c"`. With no hole it is a `Text`.
    FormatOpen,
    FormatMiddle,
    FormatClose,

    // Words, told apart by `word`.
    And,
    Assert,
    Bool,
    Else,
    For,
    Form,
    If,
    In,
    Let,
    Memo,
    Not,
    Or,
    Param,
    Then,
    Use,

    // Only the classifying pass makes these.
    Power,
    /// `*`, `^3*` and the like where an operand belongs.
    Infinitesimal,
    /// The same, touching the operand before it.
    Suffix,
    /// The star of `*(n + 1)`.
    NimberOf,
    /// The sign of `+-{a, b}`.
    SwitchOf,
    /// A name that touches a brace.
    Label,
    /// What the pass has a complaint about.
    Invalid,
}

impl Token {
    pub fn opens(self) -> bool {
        matches!(self, Token::OpenParen | Token::OpenBracket | Token::OpenBrace | Token::FormatOpen)
    }

    pub fn closes(self) -> bool {
        matches!(self, Token::CloseParen | Token::CloseBracket | Token::CloseBrace | Token::FormatClose)
    }

    /// Leaves out signs, which may also join two operands.
    pub fn starts_operand(self) -> bool {
        use Token::*;
        self.opens()
            || matches!(
                self,
                Number | Text | Name | Label | Bool | Form | Star | Ups | Infinitesimal | NimberOf
            )
    }

    pub fn ends_operand(self) -> bool {
        use Token::*;
        self.closes() || matches!(self, Number | Text | Name | Bool | Infinitesimal | Suffix)
    }
}

/// A token and the bytes that it covers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Lexeme {
    pub token: Token,
    pub start: usize,
    pub end: usize,
}

impl Lexeme {
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

/// Splits any text; a character that means nothing here becomes `Foreign`.
pub fn lex(text: &str) -> Vec<Lexeme> {
    let mut lexer = Token::lexer(text);
    let mut lexemes = Vec::new();
    let mut holes: Vec<Hole> = Vec::new();
    while let Some(found) = lexer.next() {
        let token = match found {
            Ok(Token::Name)
                if lexer.slice() == "f"
                    && let Some(quote) =
                        lexer.remainder().chars().next().filter(|c| "\"“”„".contains(*c)) =>
            {
                lexer.bump(quote.len_utf8());
                let is_open = finish_piece(&mut lexer, quote, &mut holes);
                if is_open { Token::FormatOpen } else { Token::Text }
            }
            Ok(Token::CloseBrace) if let Some(hole) = holes.pop_if(|hole| hole.braces == 0) => {
                let is_open = finish_piece(&mut lexer, hole.quote, &mut holes);
                if is_open { Token::FormatMiddle } else { Token::FormatClose }
            }
            Ok(brace @ (Token::OpenBrace | Token::CloseBrace)) if let Some(hole) = holes.last_mut() => {
                hole.braces += if brace == Token::OpenBrace { 1 } else { -1 };
                brace
            }
            Ok(Token::Name) => word(lexer.slice()),
            Ok(token) => token,
            // Letters of other alphabets are found here, which keeps the generated automaton small.
            Err(()) if lexer.slice().starts_with(char::is_alphabetic) => {
                finish_word(&mut lexer);
                Token::Name
            }
            Err(()) => Token::Foreign,
        };
        lexemes.push(Lexeme { token, start: lexer.span().start, end: lexer.span().end });
    }
    lexemes
}

/// The code between braces in an `f"…"` string, while it is being read.
struct Hole {
    /// What opened the string.
    quote: char,
    /// How many braces are open inside it.
    braces: isize,
}

/// Takes the text of an `f"…"` string up to its next hole or its end, and says whether it was a hole.
fn finish_piece(lexer: &mut Lexer<Token>, quote: char, holes: &mut Vec<Hole>) -> bool {
    let mut characters = lexer.remainder().chars().peekable();
    while let Some(c) = characters.next_if(|&c| !is_line_break(c)) {
        lexer.bump(c.len_utf8());
        match c {
            _ if closes_quote(quote, c) => break,
            '{' if characters.next_if_eq(&'{').is_some() => lexer.bump(1),
            '{' => {
                holes.push(Hole { quote, braces: 0 });
                return true;
            }
            '\\' if let Some(escaped) = characters.next_if(|&c| !is_line_break(c)) => {
                lexer.bump(escaped.len_utf8());
                // The brace of `\u{…}` opens no hole.
                if escaped == 'u' && characters.next_if_eq(&'{').is_some() {
                    lexer.bump(1);
                }
            }
            _ => {}
        }
    }
    false
}

fn word(text: &str) -> Token {
    match text {
        "and" => Token::And,
        "assert" => Token::Assert,
        "else" => Token::Else,
        "false" | "true" => Token::Bool,
        "for" => Token::For,
        "form" => Token::Form,
        "if" => Token::If,
        "in" => Token::In,
        "let" => Token::Let,
        "memo" => Token::Memo,
        "not" => Token::Not,
        "or" => Token::Or,
        "param" => Token::Param,
        "then" => Token::Then,
        "use" => Token::Use,
        _ if spells_downs(text) => Token::Ups,
        _ => Token::Name,
    }
}

/// Whether this is `v`, `vv`, `v3` or the like.
pub fn spells_downs(word: &str) -> bool {
    word.starts_with('v') && word.trim_start_matches('v').bytes().all(|byte| byte.is_ascii_digit())
}

pub fn is_line_break(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

pub fn line_breaks(text: &str) -> usize {
    text.matches(is_line_break).count() - text.matches("\r\n").count()
}

/// Characters of no width, which come along when text is copied from a web page or a PDF.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// Curly quotes are ordinary characters inside straight ones.
pub fn closes_quote(opening: char, c: char) -> bool {
    c == '"' || (opening != '"' && matches!(c, '“' | '”'))
}

fn bump_until(lexer: &mut Lexer<Token>, stop: impl Fn(char) -> bool) {
    let rest = lexer.remainder();
    lexer.bump(rest.find(stop).unwrap_or(rest.len()));
}

fn finish_word(lexer: &mut Lexer<Token>) {
    bump_until(lexer, |c| !(c.is_alphabetic() || c.is_ascii_digit() || c == '_'));
}

fn finish_line(lexer: &mut Lexer<Token>) {
    bump_until(lexer, is_line_break);
}

/// Takes a string up to its closing quote, or as far as it can reach without one.
fn finish_text(lexer: &mut Lexer<Token>, raw: bool) {
    let opening = lexer.slice().chars().next_back().unwrap_or('"');
    let rest = lexer.remainder();
    let mut escaped = false;
    for (at, c) in rest.char_indices() {
        if !raw && is_line_break(c) {
            return lexer.bump(at);
        }
        if !escaped && closes_quote(opening, c) {
            return lexer.bump(at + c.len_utf8());
        }
        escaped = !raw && !escaped && c == '\\';
    }
    lexer.bump(rest.len());
}
