//! Reads what has no games inside it: numbers, ups and stars.

use super::latex::FRACTION;
use super::mistakes;
use super::reader::{Read, Reader, Term};
use crate::engine::loopy::LoopyGame;
use crate::engine::{Dyadic, Game, families};
use crate::syntax::NotationError;
use crate::syntax::literal::{self, Power, run_end, ups_in, vulgar_fraction};
use num_rational::BigRational;
use num_traits::Zero;

impl Reader<'_> {
    pub fn sees_infinitesimal(&mut self) -> bool {
        self.peek().is_some_and(|c| ups_in(c) != 0 || matches!(c, '*' | '∗'))
            && self.sees_word().chars().all(|c| c == 'v')
    }

    /// Ups and then a star, with or without a space between them.
    pub fn infinitesimal(&mut self) -> Read<Term> {
        let start = self.at;
        let term = self.ups_and_star()?;
        if !self.text[start..self.at].contains(['*', '∗']) && (self.sees("*") || self.sees("∗")) {
            let star = self.ups_and_star()?;
            return Ok(Term { tail: Some(self.term_value(star)?), ..term });
        }
        Ok(term)
    }

    pub fn ups_and_star(&mut self) -> Read<Term> {
        let literal::UpsAndStar { ups, power, nim, end } = literal::ups_and_star(self.text, self.at)?;
        let is_lone_arrow = ups.abs() == 1 && self.text[self.at..end].chars().count() == 1;
        self.at = end;
        let star = Game::ups_and_star(0, nim);
        let tail = (nim > 0).then(|| star.into());
        let power: LoopyGame = match power {
            None if is_lone_arrow && self.eat("<on>") => LoopyGame::up_power_of_on(),
            None if is_lone_arrow && self.eat("[on]") => LoopyGame::upon(),
            None if ups == 0 => return Ok(star.into()),
            None => return Ok(Term { head: Game::ups_and_star(ups, 0).into(), tail }),
            Some(Power { n, summed: false }) => families::up_power(n).into(),
            Some(Power { n, summed: true }) => families::up_power_sum(n).into(),
        };
        Ok(Term { head: if ups < 0 { -&power } else { power }.into(), tail })
    }

    pub fn number(&mut self) -> Read<Game> {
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
