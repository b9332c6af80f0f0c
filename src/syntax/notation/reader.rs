//! Reads plain notation by recursive descent, working out values as it goes.

use super::latex::{FRACTION, Plain};
use super::mistakes;
use crate::engine::{Dyadic, Game, families};
use crate::runtime::descend;
use crate::runtime::limits::NESTING;
use crate::syntax::NotationError;
use crate::syntax::bars::{self, Bars, bars_in};
use crate::syntax::literal::{self, Power, run_end, ups_in, vulgar_fraction};
use num_rational::BigRational;
use num_traits::Zero;

type Read<T = Game> = Result<T, NotationError>;

pub fn read(plain: &Plain) -> Read {
    let text = plain.text.as_str();
    let mut reader = Reader { plain, text, at: 0, depth: 0 };
    let (games, _) = reader.options()?;
    match games[..] {
        _ if reader.peek().is_some() => Err(mistakes::unexpected(text, reader.at)),
        [game] => Ok(game),
        _ => Err(mistakes::not_one_game(0..text.len(), games.len())),
    }
}

/// A value and whatever is written right after it: `1/2` and `^*` in `1/2^*`.
#[derive(Clone, Copy)]
struct Term {
    head: Game,
    tail: Game,
}

impl Term {
    fn value(self) -> Game {
        self.head + self.tail
    }
}

impl From<Game> for Term {
    fn from(head: Game) -> Term {
        Term { head, tail: Game::ZERO }
    }
}

struct Reader<'a> {
    plain: &'a Plain<'a>,
    text: &'a str,
    at: usize,
    depth: u64,
}

impl<'a> Reader<'a> {
    /// The next character that is not a space.
    fn peek(&mut self) -> Option<char> {
        self.at = run_end(self.text, self.at, |c| c == ' ');
        self.text[self.at..].chars().next()
    }

    fn sees(&mut self, expected: &str) -> bool {
        self.peek().is_some() && self.text[self.at..].starts_with(expected)
    }

    fn eat(&mut self, expected: &str) -> bool {
        let found = self.sees(expected);
        self.at += if found { expected.len() } else { 0 };
        found
    }

    fn sees_word(&mut self) -> &'a str {
        self.peek();
        &self.text[self.at..run_end(self.text, self.at, char::is_alphabetic)]
    }

    /// Lists of options between bars: the one game that they make, or the list if there were no bars.
    fn options(&mut self) -> Read<(Vec<Game>, bool)> {
        let start = self.at;
        let first = self.list()?;
        let mut rest = Vec::new();
        while self.peek().is_some_and(|c| bars_in(c) > 0) {
            let range = self.at..run_end(self.text, self.at, |c| bars_in(c) > 0);
            self.at = range.end;
            let length = self.text[range.clone()].chars().map(bars_in).sum();
            rest.push((Bars { length, range }, self.list()?));
        }
        let has_bars = !rest.is_empty();
        let games = bars::nest(
            |range| self.plain.quote(range),
            start..self.at,
            first,
            rest,
            |left, right, _| Game::new(left, right),
        )?;
        Ok((games, has_bars))
    }

    fn list(&mut self) -> Read<Vec<Game>> {
        let mut games = Vec::new();
        while self.peek().is_some_and(|c| !matches!(c, '}' | ')') && bars_in(c) == 0) {
            games.push(self.sum()?);
            if !self.eat(",") {
                break;
            }
        }
        Ok(games)
    }

    /// [`Reader::options`], inside the bracket that comes next.
    fn bracketed(&mut self) -> Read<(Vec<Game>, bool)> {
        let opening = self.at;
        let closer = if self.sees("{") { "}" } else { ")" };
        self.at += 1;
        let inside = self.options()?;
        match self.peek() {
            _ if self.eat(closer) => Ok(inside),
            None | Some('}' | ')') => Err(mistakes::unclosed(self.text, opening)),
            Some(_) => Err(mistakes::unexpected(self.text, self.at)),
        }
    }

    fn sum(&mut self) -> Read {
        let mut total = self.term()?.value();
        loop {
            // These signs belong to the term after them.
            let is_signed = ["+-", "±", "+_", "-_"].iter().any(|sign| self.sees(sign));
            total = match () {
                _ if is_signed || self.eat("+") => total + self.term()?.value(),
                _ if self.eat("-") => total - self.term()?.value(),
                _ => return Ok(total),
            };
        }
    }

    fn term(&mut self) -> Read<Term> {
        self.peek();
        if self.depth > NESTING.get() {
            return Err(NotationError::over_limit(self.at..self.text.len(), &NESTING));
        }
        self.depth += 1;
        let term = descend(|| self.signed_term());
        self.depth -= 1;
        term
    }

    fn signed_term(&mut self) -> Read<Term> {
        let start = self.at;
        if self.eat("+_") {
            return Ok(families::tiny(self.subscript()?).into());
        } else if self.eat("-_") {
            return Ok(families::miny(self.subscript()?).into());
        } else if self.eat("+-") || self.eat("±") {
            return self.switch(start);
        } else if self.eat("-") {
            return self.term().map(|term| Term { head: -term.head, ..term });
        } else if self.eat("+") {
            return self.term();
        } else if self.sees_infinitesimal() {
            return self.infinitesimal();
        }
        let head = self.head()?;
        if self.eat("·") || (self.sees(".↑") || self.sees(".↓")) && self.eat(".") {
            let count = head.as_number().filter(|count| count.is_integer());
            let count = count.ok_or_else(|| mistakes::not_a_count(start..self.at))?;
            let unit = self.term()?;
            return self.apply(start, unit, |game| game.copies(count));
        }
        Ok(Term { head, tail: self.tail()? })
    }

    /// Applies a sign or a factor, unless it matters whether that reaches the term's tail.
    fn apply(&self, start: usize, term: Term, operation: impl Fn(Game) -> Game) -> Read<Term> {
        let whole = operation(term.value());
        if term.tail != Game::ZERO && whole != operation(term.head) + term.tail {
            return Err(mistakes::unclear_reach(start..self.at));
        }
        Ok(whole.into())
    }

    fn switch(&mut self, start: usize) -> Read<Term> {
        let switch = |options: &[Game]| Game::new(options.iter().copied(), options.iter().map(|&game| -game));
        if !self.sees("{") && !self.sees("(") {
            let term = self.term()?;
            return self.apply(start, term, |game| switch(&[game]));
        }
        let is_braces = self.sees("{");
        let (options, has_bars) = self.bracketed()?;
        let tail = self.tail()?;
        match options[..] {
            [] => Err(mistakes::not_one_game(start..self.at, 0)),
            [head] if has_bars || !is_braces => {
                self.apply(start, Term { head, tail }, |game| switch(&[game]))
            }
            _ => Ok(Term { head: switch(&options), tail }),
        }
    }

    fn subscript(&mut self) -> Read {
        if self.sees_infinitesimal() { self.ups_and_star().map(Term::value) } else { self.head() }
    }

    fn head(&mut self) -> Read {
        let (word, start) = (self.sees_word(), self.at);
        if word == "form" {
            self.eat("form");
            return if self.sees("{") {
                self.head()
            } else {
                Err(mistakes::missing_game(self.text, self.at))
            };
        } else if let Some(family) = family(word) {
            self.at += word.len();
            let size = if self.sees("(") {
                self.head()
            } else {
                Err(mistakes::missing_size(start..start + word.len()))
            };
            return size.map(family);
        }
        match self.peek() {
            Some(bracket @ ('{' | '(')) => match self.bracketed()? {
                (_, false) if bracket == '{' => Err(mistakes::no_bar(start..self.at)),
                (games, _) if games.len() == 1 => Ok(games[0]),
                (games, _) => Err(mistakes::not_one_game(start..self.at, games.len())),
            },
            Some(c) if c.is_ascii_digit() || c == FRACTION || vulgar_fraction(c).is_some() => self.number(),
            _ => Err(mistakes::missing_game(self.text, self.at)),
        }
    }

    fn tail(&mut self) -> Read {
        match () {
            _ if self.sees_infinitesimal() => self.infinitesimal().map(Term::value),
            _ if family(self.sees_word()).is_some() => self.head(),
            _ => Ok(Game::ZERO),
        }
    }

    fn sees_infinitesimal(&mut self) -> bool {
        self.peek().is_some_and(|c| ups_in(c) != 0 || matches!(c, '*' | '∗'))
            && self.sees_word().chars().all(|c| c == 'v')
    }

    /// Ups and then a star, with or without a space between them.
    fn infinitesimal(&mut self) -> Read<Term> {
        let start = self.at;
        let term = self.ups_and_star()?;
        if !self.text[start..self.at].contains(['*', '∗']) && (self.sees("*") || self.sees("∗")) {
            return Ok(Term { tail: self.ups_and_star()?.value(), ..term });
        }
        Ok(term)
    }

    fn ups_and_star(&mut self) -> Read<Term> {
        let literal::UpsAndStar { ups, power, nim, end } = literal::ups_and_star(self.text, self.at)?;
        self.at = end;
        let star = Game::ups_and_star(0, nim);
        let power = match power {
            None if ups == 0 => return Ok(star.into()),
            None => return Ok(Term { head: Game::ups_and_star(ups, 0), tail: star }),
            Some(Power { n, summed: false }) => families::up_power(n),
            Some(Power { n, summed: true }) => families::up_power_sum(n),
        };
        Ok(Term { head: if ups < 0 { -power } else { power }, tail: star })
    }

    fn number(&mut self) -> Read {
        let start = self.at;
        let mut value = BigRational::zero();
        if self.peek() != Some(FRACTION) {
            value = self.ratio()?;
        }
        let whole = &self.text[start..self.at];
        if whole.trim_end().bytes().all(|byte| byte.is_ascii_digit()) && self.peek() == Some(FRACTION) {
            self.at += FRACTION.len_utf8();
            value += if whole.is_empty() && self.eat("-") { -self.ratio()? } else { self.ratio()? };
        }
        let range = start..start + self.text[start..self.at].trim_end().len();
        Dyadic::from_rational(&value).map(Game::number).ok_or_else(|| mistakes::not_dyadic(range, &value))
    }

    fn ratio(&mut self) -> Read<BigRational> {
        let start = self.at;
        let numerator = self.unsigned()?;
        if !self.eat("/") {
            return Ok(numerator);
        }
        match self.unsigned()? {
            denominator if denominator.is_zero() => {
                Err(NotationError::new(start..self.at, "this divides by zero"))
            }
            denominator => Ok(numerator / denominator),
        }
    }

    /// `12`, `0.25` or `8⅜`.
    fn unsigned(&mut self) -> Read<BigRational> {
        self.peek();
        let start = self.at;
        let digits_end = |from| run_end(self.text, from, |c| c.is_ascii_digit());
        let whole_end = digits_end(start);
        self.at = match self.text[whole_end..].chars().next() {
            Some('.') if whole_end > start && digits_end(whole_end + 1) > whole_end + 1 => {
                digits_end(whole_end + 1)
            }
            Some(c) if vulgar_fraction(c).is_some() => whole_end + c.len_utf8(),
            _ if whole_end > start => whole_end,
            _ => return Err(mistakes::missing_digits(self.text, start)),
        };
        literal::number(self.text, start..self.at)
    }
}

fn family(word: &str) -> Option<fn(Game) -> Game> {
    match word {
        "Tiny" | "tiny" => Some(families::tiny),
        "Miny" | "miny" => Some(families::miny),
        _ => None,
    }
}
