//! Making a counterexample small: take the first smaller variant that still fails, and begin again.

use super::anatomy::{
    Size, as_leaf, as_tree, denominator, leaf, numbers, pieces, renumbered, with_options, with_pieces,
};
use super::dice::Dice;
use crate::engine::{Player, Rational};
use crate::runtime::{descend, halt};
use crate::value::Result;
use crate::value::Value;
use rustc_hash::FxHashSet;
use std::ops::ControlFlow::{self, Break, Continue};

/// Shrinking stops at the best so far after this many tests of the claim, or nodes looked at.
const MOST_TESTS: usize = 20_000;
const MOST_VISITS: u64 = 10_000_000;
/// How many ways to change all the gaps at once are tried before a witness is left as it is.
const RESCALINGS: u64 = 1_000;

/// Takes a variant, if one could be made, and says whether to go on.
type Offer<'a> = &'a mut dyn FnMut(Option<Value>) -> ControlFlow<()>;
type Variants = fn(&Value, Offer) -> ControlFlow<()>;

pub fn shrink(mut witness: Value, mut fails: impl FnMut(&Value) -> Result<bool>) -> Result<Value> {
    let (mut tested, mut visited) = (FxHashSet::default(), 0);
    loop {
        let (size, mut smaller) = (Size::of(&witness, &mut visited), Ok(None));
        let _ = variants(&witness, &mut |variant| {
            halt::checkpoint();
            visited += 1;
            let is_new =
                |variant: &Value| Size::of(variant, &mut visited) < size && tested.insert(variant.clone());
            if let Some(variant) = variant.filter(is_new) {
                smaller = fails(&variant).map(|fails| fails.then_some(variant));
            }
            let is_spent = tested.len() >= MOST_TESTS || visited >= MOST_VISITS;
            if !matches!(smaller, Ok(None)) || is_spent { Break(()) } else { Continue(()) }
        });
        match smaller? {
            Some(smaller) => witness = smaller,
            None => return Ok(witness),
        }
    }
}

fn variants(value: &Value, offer: Offer) -> ControlFlow<()> {
    anywhere(value, pruned, offer)?;
    let common = numbers(value).iter().map(denominator).max().unwrap_or(Rational::ZERO);
    offer(renumbered(value, &|number| number * &common))?;
    offer(renumbered(value, &half))?;
    anywhere(value, lowered, offer)?;
    let mirror = mirrored(value);
    offer(mirror.clone())?;
    offer(mirror.and_then(|mirror| each_tree(&mirror, &mut grounded)))?;
    (0..RESCALINGS).try_for_each(|attempt| offer(rescaled(value, Dice::default().with(attempt))))
}

/// The variants of the whole, and then the whole with each variant of a piece, at any depth.
fn anywhere(value: &Value, variants: Variants, offer: Offer) -> ControlFlow<()> {
    variants(value, offer)?;
    let pieces = pieces(value);
    for (index, piece) in pieces.iter().enumerate() {
        let replace = |variant: Value| {
            let mut changed = pieces.clone();
            changed[index] = variant;
            with_pieces(value, changed)
        };
        descend(|| anywhere(piece, variants, &mut |variant| descend(|| offer(variant.and_then(replace)))))?;
    }
    Continue(())
}

/// Fewer items, fewer options and shallower trees.
fn pruned(value: &Value, offer: Offer) -> ControlFlow<()> {
    if let Some(form) = as_tree(value) {
        let game = form.value();
        let simpler = [Rational::ZERO.into(), game.right_stop().into(), game.left_stop().into(), game.into()];
        simpler.into_iter().chain(pieces(value)).try_for_each(|simpler| offer(Some(simpler)))?;
        let options = Player::BOTH.map(|player| form.options(player));
        for side in 0..2 {
            for fewer in shortened(&options[side]) {
                let mut options = options.clone();
                options[side] = fewer;
                offer(Some(with_options(form, options)))?;
            }
        }
    }
    if let Some((number, ups, nim)) = as_leaf(value).filter(|leaf| (leaf.1, leaf.2) != (0, 0)) {
        let fewer_ups = [0, ups / 2, ups - ups.signum()].map(|ups| (ups, nim));
        for (ups, nim) in
            fewer_ups.into_iter().chain([0, nim / 2, nim.saturating_sub(1)].map(|nim| (ups, nim)))
        {
            offer(leaf(number.clone(), ups, nim))?;
        }
    }
    match value {
        Value::List(list) => shortened(&list.items()).try_for_each(|items| offer(Some(items.into()))),
        Value::Set(_) => shortened(&pieces(value)).try_for_each(|items| offer(with_pieces(value, items))),
        Value::Dict(_) => shortened(pieces(value).as_chunks::<2>().0)
            .try_for_each(|pairs| offer(with_pieces(value, pairs.concat()))),
        Value::Text(text) => shortened(&text.chars().collect::<Vec<char>>())
            .try_for_each(|rest| offer(Some(String::from_iter(rest).into()))),
        Value::Object(object) => object.smaller().into_iter().try_for_each(|variant| offer(Some(variant))),
        Value::Bool(true) => offer(Some(false.into())),
        Value::Player(Player::Right) => offer(Some(Player::Left.into())),
        _ => Continue(()),
    }
}

/// The items without one run of them, for runs of all, half, a quarter, and so on down to one.
fn shortened<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    let runs = std::iter::successors(Some(items.len()), |run| Some(run / 2)).take_while(|&run| run > 0);
    runs.flat_map(move |run| {
        let without = move |start: usize| [&items[..start], &items[items.len().min(start + run)..]].concat();
        (0..items.len()).step_by(run).map(without)
    })
}

/// Smaller numbers: a leaf or a whole position moves towards 0, or one gap between leaves narrows.
fn lowered(value: &Value, offer: Offer) -> ControlFlow<()> {
    if let Some((number, ups, nim)) = as_leaf(value) {
        let scales = steps(denominator(&number)).skip(1);
        let rounded = scales.flat_map(|scale| {
            let down = (&number * &scale).floor();
            [&down + &1.into(), down].map(|whole| whole.checked_div(&scale))
        });
        let nearer = steps(number.clone()).map(|step| &number - &step);
        for number in nearer.chain([-&number]).chain(rounded.flatten()) {
            offer(leaf(number, ups, nim))?;
        }
    } else if as_tree(value).is_some() {
        let mut below = Rational::ZERO;
        for (index, rung) in numbers(value).into_iter().enumerate() {
            for step in steps(&rung - &below) {
                let moves = |number: &Rational| index == 0 || *number >= rung;
                offer(renumbered(value, &|n| if moves(n) { n - &step } else { n.clone() }))?;
            }
            below = rung;
        }
    }
    Continue(())
}

/// Half the number, rounded towards 0.
fn half(number: &Rational) -> Rational {
    match *number < Rational::ZERO {
        true => -&half(&-number),
        false => number.checked_div(&2.into()).map_or(Rational::ZERO, |half| half.floor()),
    }
}

/// The distance, and then its halves down to 1.
fn steps(distance: Rational) -> impl Iterator<Item = Rational> {
    std::iter::successors(Some(distance), |step| Some(half(step))).take_while(|step| *step != Rational::ZERO)
}

/// The value with each outermost game changed.
fn each_tree(value: &Value, change: &mut dyn FnMut(&Value) -> Option<Value>) -> Option<Value> {
    if as_tree(value).is_some() {
        return change(value);
    }
    let changed: Option<_> = descend(|| pieces(value).iter().map(|piece| each_tree(piece, change)).collect());
    with_pieces(value, changed?)
}

/// The game moved so that its lowest leaf is 0.
fn grounded(tree: &Value) -> Option<Value> {
    let lowest = numbers(tree).into_iter().next().unwrap_or(Rational::ZERO);
    renumbered(tree, &|number| number - &lowest)
}

/// The same case with the players' roles swapped.
fn mirrored(value: &Value) -> Option<Value> {
    match value {
        Value::Player(player) => Some(player.opponent().into()),
        Value::Game(game) => Some((-*game).into()),
        Value::Form(form) => Some((-*form).into()),
        _ => with_pieces(value, descend(|| pieces(value).iter().map(mirrored).collect::<Option<_>>())?),
    }
}

/// Every gap between leaves scaled by one random ratio, and rounded or nudged at random. A witness
/// often rests on a balance between gaps, which narrowing any one of them upsets.
fn rescaled(value: &Value, mut dice: Dice) -> Option<Value> {
    let sixty_fourths = |count: u64| Rational::from(crate::engine::Dyadic::new(count.cast_signed(), 6));
    let ratio = sixty_fourths(65 - dice.log_uniform(64));
    let noise = dice.among(&[0, 64, 128, 192]);
    each_tree(value, &mut |tree| {
        let old = numbers(tree);
        let mut new = old[..old.len().min(1)].to_vec();
        for pair in old.windows(2) {
            let nudge = &sixty_fourths(32 + dice.below(noise + 1)) - &sixty_fourths(noise / 2);
            let gap = (&(&(&pair[1] - &pair[0]) * &ratio) + &nudge).floor().max(Rational::ZERO);
            new.push(&new[new.len() - 1] + &gap);
        }
        renumbered(tree, &|number| new[old.partition_point(|rung| rung < number)].clone())
    })
}
