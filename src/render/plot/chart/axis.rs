//! A chart's axis, with ticks at round numbers.

use crate::engine::Rational;
use crate::render::decimals;
use crate::render::measure::proportion;
use crate::render::scene::Label;

/// A longer decimal is written with powers.
const LONGEST_DECIMAL: usize = 12;

pub struct Axis {
    ends: [Rational; 2],
    length: f64,
    /// Each with its distance from the low end.
    pub ticks: Vec<(f64, Label)>,
}

impl Axis {
    /// An axis that takes in all the numbers. `room` says how much of its length a tick's label needs.
    pub fn new(numbers: &[&Rational], length: f64, room: impl Fn(&Label) -> f64) -> Axis {
        let one = Rational::from(1);
        let [low, high] = [numbers.iter().min(), numbers.iter().max()]
            .map(|end| end.map_or(Rational::ZERO, |&end| end.clone()));
        let [low, high] = if low == high { [&low - &one, &high + &one] } else { [low, high] };
        let are_whole = numbers.iter().all(|number| number.is_integer());
        let are_dyadic = numbers.iter().all(|number| number.is_dyadic());

        let mut step = power_of_ten(decimals::magnitude(&(&high - &low)) - 1);
        let mut growth = [(2, 1), (5, 2), (2, 1)].into_iter().cycle();
        loop {
            // Games' values are halves and quarters, and not tenths.
            let used = match () {
                _ if step >= one || !are_dyadic => step.clone(),
                _ if are_whole => one.clone(),
                _ => power_of_two_from(&step),
            };
            let axis = Axis::with_step(&low, &high, &used, length, are_dyadic);
            let needed = axis.ticks.iter().map(|tick| room(&tick.1)).fold(0.0, f64::max);
            if axis.ticks.len() <= 3 || needed * (axis.ticks.len() - 1) as f64 <= length {
                return axis;
            }
            let (above, below) = growth.next().unwrap_or((2, 1));
            step = quotient(&(&step * &Rational::from(above)), &Rational::from(below));
        }
    }

    fn with_step(low: &Rational, high: &Rational, step: &Rational, length: f64, has_fractions: bool) -> Axis {
        let round_down = |number: &Rational| &quotient(number, step).floor() * step;
        let mut axis = Axis { ends: [round_down(low), -&round_down(&-high)], length, ticks: Vec::new() };
        let ticks = std::iter::successors(Some(axis.ends[0].clone()), |tick| Some(tick + step));
        let ticks = ticks.take_while(|tick| *tick <= axis.ends[1]);
        axis.ticks = ticks.map(|tick| (axis.place(&tick), label(tick, has_fractions))).collect();
        axis
    }

    /// How far a number is from the low end.
    pub fn place(&self, number: &Rational) -> f64 {
        self.length * proportion(number.clone(), self.ends[0].clone(), self.ends[1].clone())
    }
}

fn quotient(above: &Rational, below: &Rational) -> Rational {
    above.checked_div(below).expect("a step is never 0")
}

fn power_of_ten(exponent: i64) -> Rational {
    Rational::from(10).checked_pow(&exponent.into()).expect("10 is not 0")
}

/// A power of two that is near to a number below 1.
fn power_of_two_from(number: &Rational) -> Rational {
    let halvings = number.to_big().recip().to_integer().bits() - 1;
    Rational::from(2).checked_pow(&-num_bigint::BigInt::from(halvings)).expect("2 is not 0")
}

fn label(tick: Rational, is_fraction: bool) -> Label {
    let decimal = decimals::spell(&tick);
    // Rounding would give neighbouring ticks the same label.
    let is_exact = (&tick * &power_of_ten(LONGEST_DECIMAL as i64)).is_integer();
    if is_fraction || !is_exact || decimal.len() > LONGEST_DECIMAL {
        return Label::number(tick);
    }
    Label { text: decimal.replace('-', "−"), latex: format!("${decimal}$") }
}
