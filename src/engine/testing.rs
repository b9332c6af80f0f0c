//! Seeded random games, and the textbook definitions that the fast paths are tested against.

use super::{Dyadic, Form, Game, Player};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rustc_hash::FxHashMap;

/// The same `cases` random inputs in every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn numbers() -> impl Strategy<Value = Dyadic> + Clone {
    prop_oneof![
        2 => Just(Dyadic::ZERO),
        3 => (-4i64..=4).prop_map(Dyadic::from),
        2 => (-12i64..=12, 1u32..3).prop_map(|(numerator, exponent)| Dyadic::new(numerator, exponent)),
    ]
}

/// Trees up to `depth` deep, over numbers with a few ups and stars.
pub fn forms(depth: u32) -> BoxedStrategy<Form> {
    let leaves = prop_oneof![
        3 => numbers().prop_map(Game::number),
        1 => (numbers(), -2i64..=2, 0u64..4).prop_map(|(x, ups, nim)| Game::ups_and_star(ups, nim).plus_number(x)),
    ]
    .prop_map(Form::Canonical);
    if depth == 0 {
        return leaves.boxed();
    }
    let option = forms(depth - 1);
    let side = prop_oneof![1 => Just(Vec::new()), 12 => vec(option, 1..3)];
    let trees = (side.clone(), side, 0..4).prop_map(|(left, right, keep_order)| {
        // Left to chance, most trees would be numbers.
        let mean = |side: &[Form]| side.first().map(|form| form.value().mean());
        if keep_order == 0 || mean(&left) >= mean(&right) {
            Form::new(left, right)
        } else {
            Form::new(right, left)
        }
    });
    prop_oneof![1 => leaves, 4 => trees].boxed()
}

pub fn games(depth: u32) -> impl Strategy<Value = Game> + Clone {
    forms(depth).prop_map(Form::value)
}

/// Play on trees, which uses nothing of the engine but lists of options.
#[derive(Default)]
pub struct Textbook(FxHashMap<(Vec<Form>, Player), bool>);

impl Textbook {
    /// Whether `mover` wins the sum of `parts` moving first.
    pub fn wins(&mut self, parts: &[Form], mover: Player) -> bool {
        if let Some(&known) = self.0.get(&(parts.to_vec(), mover)) {
            return known;
        }
        let wins = (0..parts.len()).any(|index| {
            parts[index].options(mover).into_iter().any(|option| {
                let mut next = parts.to_vec();
                next[index] = option;
                !self.wins(&next, mover.opponent())
            })
        });
        self.0.insert((parts.to_vec(), mover), wins);
        wins
    }

    pub fn at_most(&mut self, a: Form, b: Form) -> bool {
        !self.wins(&[a, mirror(b)], Player::Left)
    }

    pub fn is_zero(&mut self, parts: &[Form]) -> bool {
        Player::BOTH.into_iter().all(|mover| !self.wins(parts, mover))
    }
}

/// The negative, built as a tree.
pub fn mirror(form: Form) -> Form {
    let [right, left] = Player::BOTH.map(|player| form.options(player).into_iter().map(mirror).collect());
    Form::new(left, right)
}
