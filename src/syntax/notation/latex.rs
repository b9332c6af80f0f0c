//! Rewrites LaTeX and typographic signs as plain notation, remembering where each piece came from.

use crate::syntax::NotationError;
use crate::syntax::literal::{run_end, ups_in};
use crate::syntax::problem::brief;
use crate::syntax::token::is_invisible;
use std::ops::Range;

/// Goes before a `\frac`, so that `1\frac12` is not 11/2. It is Unicode's sign for mixed numbers.
pub const FRACTION: char = '\u{2064}';

pub struct Plain<'a> {
    source: &'a str,
    pub text: String,
    /// For each byte of `text`, the bytes of the original that it stands for.
    origins: Vec<Range<usize>>,
}

impl Plain<'_> {
    /// The user's own spelling of that part of the plain text.
    pub fn quote(&self, range: Range<usize>) -> String {
        brief(&self.source[self.origin(range)])
    }

    pub fn origin(&self, range: Range<usize>) -> Range<usize> {
        let very_end = self.origins.last().map_or(0, |last| last.end);
        match self.origins.get(range) {
            Some([first, .., last]) => first.start..last.end,
            Some([only]) => only.clone(),
            _ => very_end..very_end,
        }
    }
}

pub fn to_plain(source: &str) -> Result<Plain<'_>, NotationError> {
    let mut rewriter = Rewriter {
        source,
        at: 0,
        is_latex: source.contains(['\\', '$']),
        escapes_braces: source.contains("\\{") || source.contains("\\lbrace"),
        braces: Vec::new(),
        argument_follows: false,
        plain: Plain { source, text: String::new(), origins: Vec::new() },
    };
    while let Some(c) = source[rewriter.at..].chars().next() {
        rewriter.step(c)?;
    }
    match rewriter.braces.iter().find(|(brace, _)| *brace == Brace::Group) {
        Some(&(_, at)) => Err(super::mistakes::unclosed(source, at)),
        None => Ok(rewriter.plain),
    }
}

#[derive(PartialEq)]
enum Brace {
    Game,
    /// LaTeX's own, which does not show.
    Group,
    /// Around the size of a tiny.
    Subscript,
}

struct Rewriter<'a> {
    source: &'a str,
    at: usize,
    is_latex: bool,
    /// Whether games are in `\{ \}`, which leaves bare braces to LaTeX.
    escapes_braces: bool,
    braces: Vec<(Brace, usize)>,
    /// Whether a command such as `\mathrm` waits for its group.
    argument_follows: bool,
    plain: Plain<'a>,
}

type Step<T = ()> = Result<T, NotationError>;

impl<'a> Rewriter<'a> {
    /// Writes what the source from `start` up to here stands for.
    fn write(&mut self, start: usize, text: &str) -> Step {
        self.plain.text.push_str(text);
        self.plain.origins.resize(self.plain.text.len(), start..self.at);
        Ok(())
    }

    fn error(&self, start: usize, message: impl Into<String>, help: &str) -> NotationError {
        NotationError::new(start..self.at, message).help(help)
    }

    fn eat(&mut self, expected: char) -> bool {
        let found = self.source[self.at..].starts_with(expected);
        self.at += if found { expected.len_utf8() } else { 0 };
        found
    }

    fn skip_spaces(&mut self) {
        self.at = run_end(self.source, self.at, char::is_whitespace);
    }

    fn step(&mut self, c: char) -> Step {
        let start = self.at;
        self.at += c.len_utf8();
        let last = self.plain.text.chars().next_back().unwrap_or(' ');
        match c {
            '\\' => self.command(start),
            '{' if last == '_' => self.open(start, Brace::Subscript, "("),
            '{' if self.escapes_braces || self.argument_follows || self.wraps_a_sign() => {
                self.open(start, Brace::Group, "")
            }
            '{' => self.open(start, Brace::Game, "{"),
            '}' => self.close(start),
            '|' => self.bars(start, "|"),
            '^' if self.is_latex => self.power(start),
            '_' if last == '↓' => self.power(start),
            '²' | '³' if ups_in(last) != 0 => self.write(start, if c == '²' { "<2>" } else { "<3>" }),
            '-' if self.is_latex && last == '+' => Err(self.error(
                start,
                "`+-` could be read in two ways in LaTeX",
                "write `\\pm` for a switch, or `+ -` with a space to add a negative",
            )),
            '−' | '‐'..='—' => self.write(start, "-"),
            '⋅' | '×' => self.write(start, "·"),
            '⁄' | '∕' => self.write(start, "/"),
            '⋆' => self.write(start, "∗"),
            '⧾' | '⧿' => {
                self.eat('_');
                self.write(start, if c == '⧾' { "+_" } else { "-_" })
            }
            '~' | '$' if self.is_latex => self.write(start, " "),
            _ if c.is_whitespace() => self.write(start, " "),
            _ if is_invisible(c) => Ok(()),
            _ => self.write(start, c.encode_utf8(&mut [0; 4])),
        }
    }

    /// Whether the brace just read begins `{\ast}` or the like, which papers write for its spacing.
    fn wraps_a_sign(&self) -> bool {
        let rest = &self.source[self.at..];
        let inside = &rest[..run_end(rest, 0, |c| c.is_ascii_alphabetic() || "\\*+- ".contains(c))];
        let signs = ["*", "+", "-", r"\ast", r"\star", r"\pm", r"\cdot"];
        let is_sign = signs.contains(&inside.trim()) || inside.trim().ends_with("arrow");
        self.is_latex && is_sign && rest[inside.len()..].starts_with('}')
    }

    fn open(&mut self, start: usize, brace: Brace, text: &str) -> Step {
        self.argument_follows = false;
        self.braces.push((brace, start));
        self.write(start, text)
    }

    fn close(&mut self, start: usize) -> Step {
        match self.braces.pop() {
            Some((Brace::Group, _)) => Ok(()),
            Some((Brace::Subscript, _)) => self.write(start, ")"),
            Some((Brace::Game, _)) | None => self.write(start, "}"),
        }
    }

    fn bars(&mut self, start: usize, text: &str) -> Step {
        if let Some(&(Brace::Group, opening)) = self.braces.last() {
            let message = "these braces would not show in LaTeX, yet they hold a bar";
            return Err(self.error(opening, message, "write every game's braces as `\\{` and `\\}`"));
        }
        self.write(start, text)
    }

    fn command(&mut self, start: usize) -> Step {
        let letters_end = run_end(self.source, self.at, |c| c.is_ascii_alphabetic());
        let end = letters_end.max(self.source.ceil_char_boundary(self.at + 1));
        let name = &self.source[std::mem::replace(&mut self.at, end)..end];
        let sign = match name {
            "{" | "lbrace" => return self.open(start, Brace::Game, "{"),
            "}" | "rbrace" => return self.close(start),
            "mid" | "vert" | "lvert" | "rvert" | "cgslash" => return self.bars(start, "|"),
            "|" | "Vert" | "parallel" => return self.bars(start, "||"),
            "frac" | "tfrac" | "dfrac" | "nicefrac" | "sfrac" => return self.fraction(start),
            "," | ";" | ":" | " " | "\n" | "quad" | "qquad" | "(" | ")" | "[" | "]" => {
                return self.write(start, " ");
            }
            "uparrow" | "cgup" => "↑",
            "downarrow" | "cgdown" => "↓",
            "Uparrow" | "cgdoubleup" => "⇑",
            "Downarrow" | "cgdoubledown" => "⇓",
            "ast" | "star" | "cgstar" => "∗",
            "&" => "&",
            "pm" => "±",
            "cdot" | "times" => "·",
            "left" | "right" => {
                self.eat('.');
                ""
            }
            "mathord" | "mathbin" | "mathrel" | "mathrm" | "mathbf" | "mathit" | "text" | "textbf"
            | "operatorname" => {
                self.argument_follows = self.source[self.at..].trim_start().starts_with('{');
                ""
            }
            _ if only_affects_looks(name) => "",
            _ => {
                let message = format!("`\\{}` is not a LaTeX command that games are read from", brief(name));
                let help = "the commands are \\{ \\} \\mid \\| \\pm \\frac \\uparrow \\downarrow \\Uparrow \
                            \\Downarrow \\ast \\cdot, and those for size and spacing";
                return Err(self.error(start, message, help));
            }
        };
        self.write(start, sign)?;
        self.skip_spaces();
        Ok(())
    }

    /// A command's argument: a group, or a single character.
    fn argument(&mut self) -> &'a str {
        self.skip_spaces();
        let rest = &self.source[self.at..];
        let group = rest.strip_prefix('{').and_then(|inside| inside.split_once('}'));
        let (argument, after) = group.unwrap_or_else(|| rest.split_at(rest.ceil_char_boundary(1)));
        self.at = self.source.len() - after.len();
        argument.trim()
    }

    fn fraction(&mut self, start: usize) -> Step {
        let (above, below) = (self.argument(), self.argument());
        let unsigned = above.trim_start_matches(['-', '−']);
        let sign = match above.chars().count() - unsigned.chars().count() {
            0 => Some(""),
            1 => Some("-"),
            _ => None,
        };
        match sign.filter(|_| is_digits(unsigned) && is_digits(below)) {
            Some(sign) => self.write(start, &format!("{FRACTION}{sign}{unsigned}/{below} ")),
            None => Err(self.error(
                start,
                "a fraction needs a whole number above and below",
                "write `\\frac{15}{8}`, with any power of two worked out",
            )),
        }
    }

    /// `\uparrow^2` is a power of up, where plain `^2` is two ups.
    fn power(&mut self, start: usize) -> Step {
        let after_arrow = self.plain.text.ends_with(['↑', '↓']);
        let exponent = self.argument();
        let is_power = |text: &str| is_digits(text) || text == "on";
        let summed = exponent.strip_prefix('[').and_then(|inside| inside.strip_suffix(']'));
        match summed {
            Some(digits) if after_arrow && is_power(digits) => self.write(start, exponent),
            None if after_arrow && is_power(exponent) => self.write(start, &format!("<{exponent}>")),
            _ => Err(self.error(
                start,
                "in LaTeX, only an arrow can be raised to a power here",
                "write `\\uparrow` for up, `\\uparrow^2` or `\\uparrow^{[2]}` for its powers, and `8` for `2^3`",
            )),
        }
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn only_affects_looks(command: &str) -> bool {
    let size = command.strip_suffix(['l', 'r', 'm']).unwrap_or(command);
    matches!(size, "big" | "Big" | "bigg" | "Bigg")
        || matches!(command, "!" | "middle" | "displaystyle" | "textstyle")
}
