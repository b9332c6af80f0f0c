//! Random game trees.

use super::dice::Dice;
use crate::engine::{Dyadic, Form, Game, Player, Rational};
use crate::runtime::{descend, limits};
use crate::value::{Error, FromValue, Record, Result, Settings, Value};

/// What kind of tree to draw.
pub struct Species {
    depth: u64,
    branching: u64,
    /// The chance that an option is not a leaf, as a numerator and a denominator.
    density: (u64, u64),
    gaps: Gaps,
}

enum Gaps {
    LogUniform(u64),
    Listed(Vec<Dyadic>),
}

const NAMES: [&str; 5] = ["depth", "branching", "density", "spread", "gaps"];

impl Species {
    /// Reads the builtin's argument number `place`.
    pub fn new(given: Option<&Record>, place: usize) -> Result<Species> {
        let mut settings = Species { depth: 2, branching: 1, density: (1, 2), gaps: Gaps::LogUniform(64) };
        if given.is_some_and(|given| given.get("spread").and(given.get("gaps")).is_some()) {
            return Err(Error::new("`spread` and `gaps` both set the gaps: give only one").in_argument(place));
        }
        for (name, value) in given.into_iter().flat_map(Record::fields) {
            settings.set(given, name, value).map_err(|error| error.in_argument(place))?;
        }
        Ok(settings)
    }

    fn set(&mut self, given: Option<&Record>, name: &str, value: &Value) -> Result<()> {
        let wrong =
            |wanted: &str| Error::new(format!("`{name}` must be {wanted}, and is {}", value.describe()));
        let positive = || {
            u64::convert(value).filter(|&n| n > 0).ok_or_else(|| wrong("a whole number from 1 to 2^63 - 1"))
        };
        match name {
            "depth" => self.depth = positive()?,
            "branching" => self.branching = positive()?,
            "spread" => self.gaps = Gaps::LogUniform(positive()?),
            "density" => {
                self.density = chance(value).ok_or_else(|| wrong("a simple fraction from 0 to 1"))?
            }
            "gaps" => match Vec::expect(value, "`gaps`")? {
                gaps if gaps.is_empty() => return Err(wrong("a list of at least one number")),
                gaps => self.gaps = Gaps::Listed(gaps),
            },
            _ => drop(Settings(given, 0).only(&NAMES, "a random game")?),
        }
        Ok(())
    }

    pub fn game(&self, dice: Dice) -> Game {
        self.draw(dice, Game::new)
    }

    pub fn form(&self, dice: Dice) -> Form {
        self.draw(dice, Form::new)
    }

    fn draw<T: From<Game>>(&self, dice: Dice, join: fn(Vec<T>, Vec<T>) -> T) -> T {
        let mut drawing = Drawing { settings: self, dice: dice.with_text("tree"), join, options: 0 };
        drawing.position(self.depth, Player::Right, Dyadic::ZERO)
    }
}

fn chance(value: &Value) -> Option<(u64, u64)> {
    let (above, below) = Rational::convert(value)?.to_big().into_raw();
    Some((above.try_into().ok()?, below.try_into().ok()?)).filter(|(above, below)| above <= below)
}

/// One tree being drawn, as a game or as a form.
struct Drawing<'a, T> {
    settings: &'a Species,
    dice: Dice,
    join: fn(Vec<T>, Vec<T>) -> T,
    /// How many have been drawn in the whole tree.
    options: u64,
}

impl<T: From<Game>> Drawing<'_, T> {
    fn gap(&mut self) -> Dyadic {
        match &self.settings.gaps {
            Gaps::LogUniform(most) => Dyadic::new(self.dice.log_uniform(*most).cast_signed(), 0),
            Gaps::Listed(gaps) => self.dice.among(gaps),
        }
    }

    /// A position that has this stop for `player`, and the other stop a gap away.
    fn position(&mut self, depth: u64, player: Player, stop: Dyadic) -> T {
        let other = stop - player.view(self.gap());
        let [left, right] = Player::BOTH
            .map(|mover| descend(|| self.side(depth - 1, mover, if mover == player { stop } else { other })));
        (self.join)(left, right)
    }

    /// One option leads to `stop`. Any other stops a gap short of it, and may make up for that in heat.
    fn side(&mut self, depth: u64, mover: Player, stop: Dyadic) -> Vec<T> {
        let count = 1 + self.dice.below(self.settings.branching);
        self.options += count;
        limits::OPTIONS.check(self.options);
        let (best, (above, below)) = (self.dice.below(count), self.settings.density);
        let option = |index: u64| {
            let stop = if index == best { stop } else { stop - mover.view(self.gap()) };
            match depth > 0 && self.dice.below(below) < above {
                true => self.position(depth, mover.opponent(), stop),
                false => Game::number(stop).into(),
            }
        };
        (0..count).map(option).collect()
    }
}
