//! Uptimals: sums of the powers of up, with a number and a nimber.

use crate::engine::families::up_power;
use crate::engine::{Dyadic, Game};
use crate::runtime::{halt, limits};
use std::cmp::Ordering;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Uptimal {
    pub number: Dyadic,
    /// How many of `^`, of `^<2>`, of `^<3>` and so on.
    pub digits: Vec<i64>,
    pub nim: u64,
}

impl Uptimal {
    pub fn value(&self) -> Game {
        let terms = self.digits.iter().zip(1..).filter(|(digit, _)| **digit != 0);
        // A sum with any higher power is a chain as long as each of the digits.
        if terms.clone().any(|(_, power)| power > 1) {
            self.digits.iter().for_each(|digit| limits::OPTIONS.check(digit.unsigned_abs()));
        }
        let ups: Game = terms.map(|(&digit, power)| up_power(power).copies(digit.into())).sum();
        (ups + Game::ups_and_star(0, self.nim)).plus_number(self.number)
    }
}

impl Game {
    /// The expansion, with no trailing zeros, of a game that has one.
    pub(crate) fn as_uptimal(self) -> Option<Uptimal> {
        if let Some((number, ups, nim)) = self.as_compact() {
            return Some(Uptimal { number, digits: if ups == 0 { Vec::new() } else { vec![ups] }, nim });
        }
        let game = Some(self.unshifted()).filter(|game| game.is_all_small())?;
        let ups = game.atomic_weight()?.as_number()?.to_i64()?;
        // Beside a higher power, each up would add a level to the canonical form.
        if ups.unsigned_abs() > u64::from(game.height()) + 2 {
            return None;
        }
        let odd = game.odd_nimber_bound();
        [odd - 1, odd].into_iter().find_map(|nim| {
            let mut digits = vec![ups];
            let mut rest = game - Game::ups_and_star(ups, nim);
            while rest != Game::ZERO {
                if digits.len() > game.height() as usize {
                    return None;
                }
                let power = up_power(digits.len() as u64 + 1);
                digits.push(take_nearest_multiple(&mut rest, power, game.height() + 2)?);
            }
            Some(Uptimal { number: self.left_stop(), digits, nim })
        })
    }
}

/// Takes from `rest` the nearest multiple of `unit`, if that is at most `most` copies.
/// Uptimals with no nimber are totally ordered, so any confusion shows that `rest` is not one.
fn take_nearest_multiple(rest: &mut Game, unit: Game, most: u32) -> Option<i64> {
    let sign = if (*rest).partial_cmp(&Game::ZERO)?.is_lt() { -1 } else { 1 };
    let signed = |game: Game| if sign < 0 { -game } else { game };
    let mut size = signed(*rest);
    for copies in 0..=i64::from(most) {
        halt::checkpoint();
        let less = size - unit;
        if size.partial_cmp(&-less)? == Ordering::Less {
            *rest = signed(size);
            return Some(sign * copies);
        }
        size = less;
    }
    None
}
