//! Games as text that reads back as the same value.

use crate::engine::spelling::{Spelling, Ups};
use crate::engine::{Dyadic, Form, Game, Player};
use crate::runtime::{descend, limits};
use rustc_hash::FxHashMap;
use std::fmt::{self, Write};

/// The symbols of a notation.
pub struct Symbols {
    pub up: &'static str,
    pub down: &'static str,
    pub star: &'static str,
    pub plus_minus: &'static str,
}

pub const ASCII: Symbols = Symbols { up: "^", down: "v", star: "*", plus_minus: "+-" };
pub const UNICODE: Symbols = Symbols { up: "↑", down: "↓", star: "∗", plus_minus: "±" };

/// Writes until `out` refuses more, so a writer with a budget can show the start of a huge game.
pub fn write_form(out: &mut dyn Write, form: Form, symbols: &Symbols) -> fmt::Result {
    if matches!(form, Form::Written(_)) {
        out.write_str("form ")?;
    }
    Printer { out, symbols }.form(form)
}

/// Halts if the text of `form` would clearly pass the limit, without writing any of it.
pub fn check_printable(form: Form) {
    if !matches!(form, Form::Canonical(game) if game.height() < 8) {
        Estimate::default().length(form);
    }
}

/// A least length for a text, in time that follows the game's graph and not its tree.
#[derive(Default)]
struct Estimate {
    /// By form; or, if none of its followers can be spelt as a switch, by `true` and the unshifted game.
    lengths: FxHashMap<(bool, Form), u64>,
    /// The lowest and highest stop among the followers of an unshifted game.
    reaches: FxHashMap<Game, (Dyadic, Dyadic)>,
}

impl Estimate {
    fn length(&mut self, form: Form) -> u64 {
        let key = match form {
            Form::Canonical(game) if self.avoids_zero(game) => (true, game.unshifted().into()),
            _ => (false, form),
        };
        if let Some(&length) = self.lengths.get(&key) {
            return length;
        }
        let written: Vec<Form> = match form {
            Form::Written(_) => [form.options(Player::Left), form.options(Player::Right)].concat(),
            Form::Canonical(game) => match game.spelling() {
                Spelling::Short { .. } => Vec::new(),
                Spelling::Tiny { size, .. } => vec![size.into()],
                Spelling::Switch(options) => options.into_iter().map(Form::from).collect(),
                Spelling::Braces(left, right) => left.into_iter().chain(right).map(Form::from).collect(),
            },
        };
        let length =
            descend(|| written.into_iter().map(|option| self.length(option)).fold(2, u64::saturating_add));
        limits::TEXT_LENGTH.check(length);
        self.lengths.insert(key, length);
        length
    }

    /// A switch's stops lie on both sides of 0.
    fn avoids_zero(&mut self, game: Game) -> bool {
        let (low, high) = self.reach(game);
        low > Dyadic::ZERO || high < Dyadic::ZERO
    }

    fn reach(&mut self, game: Game) -> (Dyadic, Dyadic) {
        let (shift, unshifted) = (game.left_stop(), game.unshifted());
        let (low, high) = self.reaches.get(&unshifted).copied().unwrap_or_else(|| {
            let mut reach = (unshifted.right_stop(), Dyadic::ZERO);
            if unshifted.as_compact().is_none() {
                for option in Player::BOTH.into_iter().flat_map(|player| unshifted.any_options(player)) {
                    let (low, high) = descend(|| self.reach(option));
                    reach = (reach.0.min(low), reach.1.max(high));
                }
            }
            self.reaches.insert(unshifted, reach);
            reach
        });
        (low + shift, high + shift)
    }
}

struct Printer<'a> {
    out: &'a mut dyn Write,
    symbols: &'a Symbols,
}

impl Printer<'_> {
    fn form(&mut self, form: Form) -> fmt::Result {
        descend(|| match form {
            Form::Canonical(game) => self.game(game),
            Form::Written(_) => self.braces(&[form.options(Player::Left), form.options(Player::Right)]),
        })
    }

    fn braces<T: Into<Form> + Copy>(&mut self, sides: &[Vec<T>]) -> fmt::Result {
        for (side, options) in sides.iter().enumerate() {
            self.out.write_char(if side == 0 { '{' } else { '|' })?;
            for (index, &option) in options.iter().enumerate() {
                if index > 0 {
                    self.out.write_char(',')?;
                }
                self.form(option.into())?;
            }
        }
        self.out.write_char('}')
    }

    fn game(&mut self, game: Game) -> fmt::Result {
        match game.spelling() {
            Spelling::Short { number, ups, nim } => self.short(number, ups, nim),
            Spelling::Tiny { number, favours, size } => {
                if number != Dyadic::ZERO {
                    write!(self.out, "{number}+")?;
                }
                self.out.write_str(if favours == Player::Left { "Tiny(" } else { "Miny(" })?;
                self.form(size.into())?;
                self.out.write_char(')')
            }
            Spelling::Switch(options) => {
                self.out.write_str(self.symbols.plus_minus)?;
                let [only] = options[..] else { return self.braces(&[options]) };
                if only.is_number() || matches!(only.spelling(), Spelling::Braces(..)) {
                    return self.form(only.into());
                }
                self.out.write_char('(')?;
                self.form(only.into())?;
                self.out.write_char(')')
            }
            Spelling::Braces(left, right) => self.braces(&[left, right]),
        }
    }

    fn short(&mut self, number: Dyadic, ups: Ups, nim: u64) -> fmt::Result {
        if number != Dyadic::ZERO || (ups, nim) == (Ups::Copies(0), 0) {
            write!(self.out, "{number}")?;
            // `2*3` and `2^3` would read as a product and a power.
            if nim > 1 || !matches!(ups, Ups::Copies(-2..=2)) {
                self.out.write_char('+')?;
            }
        }
        let (Ups::Copies(signed) | Ups::Power(signed) | Ups::PowerSum(signed)) = ups;
        let (arrow, count) =
            (if signed < 0 { self.symbols.down } else { self.symbols.up }, signed.unsigned_abs());
        match ups {
            Ups::Copies(-2..=2) => self.out.write_str(&arrow.repeat(count as usize))?,
            Ups::Copies(_) => write!(self.out, "{arrow}{count}")?,
            Ups::Power(_) => write!(self.out, "{arrow}<{count}>")?,
            Ups::PowerSum(_) => write!(self.out, "{arrow}[{count}]")?,
        }
        match nim {
            0 => Ok(()),
            1 => self.out.write_str(self.symbols.star),
            _ => write!(self.out, "{}{nim}", self.symbols.star),
        }
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        check_printable(*self);
        write_form(f, *self, &ASCII)
    }
}

impl fmt::Debug for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", Form::Canonical(*self))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The same estimate, by walking the whole tree.
    fn plain_length(game: Game) -> u64 {
        let written = match game.spelling() {
            Spelling::Short { .. } => Vec::new(),
            Spelling::Tiny { size, .. } => vec![size],
            Spelling::Switch(options) => options,
            Spelling::Braces(left, right) => [left, right].concat(),
        };
        2 + written.into_iter().map(plain_length).sum::<u64>()
    }

    #[test]
    fn sharing_between_shifted_games_does_not_change_the_estimate() {
        let read = |text| crate::syntax::read_game(text).unwrap();
        let parts = ["+-1", "+-2", "+-{3|2}", "{4|{2|0}}", "*", "Tiny(2)", "{0|-1/2}", "1", "-3"].map(read);
        let mut estimate = Estimate::default();
        for chosen in 0..1 << parts.len() {
            let game: Game =
                (0..parts.len()).filter(|bit| chosen >> bit & 1 == 1).map(|bit| parts[bit]).sum();
            assert_eq!(estimate.length(game.into()), plain_length(game), "{game}");
        }
    }
}
