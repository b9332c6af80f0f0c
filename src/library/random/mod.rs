//! Builtins that draw random cases, list all small ones, and shrink those that refute a claim.

mod anatomy;
mod choices;
mod dice;
mod hunt;
mod shrink;
mod trees;

use super::library_file;
use crate::engine::{Form, Game, Player};
use crate::eval::{Context, Topic};
use crate::runtime::limits;
use crate::value::{Error, FromValue, Function, List, Record, Result, Settings, Value};
use choices::{Choices, read_sizes};
use dice::Dice;
use std::sync::Arc;
use trees::Species;

pub static TOPIC: Topic = Topic {
    title: "Random games and hunts",
    restorers: &[
        ("multisets", |recipe| restore(multisets, recipe)),
        ("subsets", |recipe| restore(subsets, recipe)),
    ],
    builtins: BUILTINS,
    script: library_file!("random.miai"),
    ..Topic::EMPTY
};

fn restore(make: fn(&List, &Value) -> Result<Value>, ingredients: &[Value]) -> Option<Value> {
    let [items, sizes] = ingredients else { return None };
    make(<&List>::convert(items)?, sizes).ok()
}

/// A pool is given up after so many draws in a row that add nothing to it.
const MOST_IDLE_DRAWS: u32 = 10_000;

builtins!(
    /// One of the items, each as likely as any other. A seed is an integer, a string or a list of seeds,
    /// and it gives the same draw in every run and every release. For independent draws from one seed,
    /// use `[seed, 1]`, `[seed, 2]` and so on.
    ///
    /// > [random_item(["die", k], 1..6) for k in 1..5]
    /// [2, 1, 6, 6, 5]
    fn random_item(seed: Dice, items: &List) -> Result<Value> {
        if items.is_empty() {
            return Err(Error::new("an empty list has no item to draw").in_argument(1));
        }
        Ok(items.get(seed.with_text("item").below(items.len())))
    }

    /// A random tree, kept as a form. Right's stop is 0, and each position's stops are a random gap apart.
    /// `settings` is a record that may give `depth`, the most moves in a row (2); `branching`, the most
    /// options a side (1); `density`, the chance that an option is not a leaf where the depth allows (1/2);
    /// and `spread`, for gaps that are log-uniform on 1..spread (64), or else `gaps`, a list to draw them
    /// from. Gaps of 0 or less give infinitesimals and numbers, whose stops fall where they may.
    ///
    /// > random_form(2, (branching = 2, gaps = 1..4))
    /// form {{-1,-4|-2},{4|4,2}|{-2,2|1,2},{0,-2|-2,-1}}
    fn random_form(seed: Dice, settings: Option<&Record>) -> Result<Form> {
        Ok(Species::new(settings, 1)?.form(seed))
    }

    /// The value of the `random_form` with this seed and these settings.
    ///
    /// > random_game(1, (depth = 3, spread = 8))
    /// {2|{0|-5}}
    fn random_game(seed: Dice, settings: Option<&Record>) -> Result<Game> {
        Ok(Species::new(settings, 1)?.game(seed))
    }

    /// So many different random games, none of them a number. For the settings, see `random_form`.
    ///
    /// > random_pool(1, 3, (spread = 8))
    /// [{1|{0|-1}}, {3|0}, {2|0}]
    fn random_pool(seed: Dice, size: u64, settings: Option<&Record>) -> Result<Value> {
        let (settings, seed) = (Species::new(settings, 2)?, seed.with_text("pool"));
        limits::LIST_LENGTH.check(size);
        let (mut pool, mut draws, mut idle) = (indexmap::IndexSet::new(), 0, 0);
        while (pool.len() as u64) < size {
            let game = settings.game(seed.with(draws));
            (draws, idle) = (draws + 1, if !game.is_number() && pool.insert(game) { 0 } else { idle + 1 });
            if idle == MOST_IDLE_DRAWS {
                let message = format!("{draws} draws gave only {} of the {size} different games", pool.len());
                return Err(Error::new(message).help("allow more depth or more gaps").in_argument(1));
            }
        }
        Ok(pool.into_iter().collect())
    }

    /// A board of random games. `sizes` is the number of parts, or a list to draw that from. For the
    /// settings, see `random_form`.
    ///
    /// > random_board(1, 2..4, (depth = 1))
    /// [{1|0}, {5|0}, {29|0}, {19|0}]
    fn random_board(seed: Dice, sizes: &Value, settings: Option<&Record>) -> Result<Vec<Game>> {
        let sizes = read_sizes(sizes).map_err(|error| error.in_argument(1))?;
        if sizes.is_empty() {
            return Err(Error::new("there is no size to draw: the list is empty").in_argument(1));
        }
        let (settings, size) = (Species::new(settings, 2)?, seed.with_text("size").among(&sizes));
        limits::LIST_LENGTH.check(size);
        Ok((0..size).map(|index| settings.game(seed.with_text("board").with(index))).collect())
    }

    /// A record (board, first), as `lines` gives them: the `random_board`, and either player.
    ///
    /// > random_line(1, 2, (depth = 1))
    /// (board = [{1|0}, {5|0}], first = Right)
    fn random_line(seed: Dice, sizes: &Value, settings: Option<&Record>) -> Result<Value> {
        let first = seed.with_text("first").among(&Player::BOTH);
        Ok(Value::record([("board", random_board(seed, sizes, settings)?.into()), ("first", first.into())]))
    }

    /// Every choice of so many items, with repeats and in the list's order: all the boards from a pool.
    /// `sizes` is a number or a list of them. The result takes no memory, however long it is.
    ///
    /// > multisets([+-1, *], 2)
    /// [[+-1, +-1], [+-1, *], [*, *]]
    fn multisets(items: &List, sizes: &Value) -> Result<Value> {
        Choices::new(items.items().into(), sizes, true).map(Value::lazy).map_err(|error| error.in_argument(1))
    }

    /// As `multisets`, but without repeats: all the pools from a list of parts.
    ///
    /// > subsets(1..3, 2..3)
    /// [[1, 2], [1, 3], [2, 3], [1, 2, 3]]
    fn subsets(items: &List, sizes: &Value) -> Result<Value> {
        Choices::new(items.items().into(), sizes, false)
            .map(Value::lazy)
            .map_err(|error| error.in_argument(1))
    }

    /// What the claim says of a case, which must be true or false. An error in the claim names the case.
    ///
    /// > holds(g -> g + g == 0, +-1)
    /// true
    fn holds(context: Context, claim: &Function, case: &Value) -> Result<bool> {
        let answer = claim.call(context, [case.clone()]);
        answer.and_then(|answer| bool::expect(&answer, "what a claim gives")).map_err(|error| {
            let error = error.help(format!("this was while testing the claim on {}", case.abridged(2000)));
            error.at(claim.span().unwrap_or(*context.site))
        })
    }

    /// A smaller case on which the claim is still false: fewer items and options, shallower trees, smaller
    /// numbers, inside any lists and records. A variant on which the claim raises an error is passed over,
    /// unless the error comes from a limit or a file. The result is small, but need not be the smallest.
    ///
    /// > shrink([{40|{9|3}}, +-7, {5|2}], board -> all(temperature(g) < 3 for g in board))
    /// [{6|0}]
    #[declare(revision = 1)]
    fn shrink(context: Context, witness: &Value, claim: &Function) -> Result<Value> {
        if holds(context, claim, witness)? {
            return Err(Error::new("the claim is true of this, so it is no witness").in_argument(0));
        }
        hunt::shrunk(context, witness.clone(), claim, None)
    }

    /// Tests a claim on `generate(1)`, `generate(2)` and so on, on every core, until it is false or so many
    /// trials are done. `tried` counts the cases up to the first that fails, so it is also that one's seed, and
    /// `witness` is that case after `shrink`. An error in the claim stops the hunt, and names the case.
    ///
    /// `settings` is a record that may give `valid`, a test that every shrunken case must pass, and
    /// `shrink = false`. With settings, the result also has the case before shrinking, as `original`.
    ///
    /// > hunt(random_game, g -> is_number(g) or 2 * mean(g) == left_stop(g) + right_stop(g), 1000)
    /// (refuted = true, tried = 1, witness = {2|{1|0}})
    /// > hunt(random_game, g -> right_stop(g) <= mean(g), 1000)
    /// (refuted = false, tried = 1000)
    /// > hunt(seed -> 100 + 2 * seed, n -> n < 7, 10, (valid = n -> n % 2 == 0))
    /// (refuted = true, tried = 1, witness = 8, original = 102)
    #[declare(revision = 1)]
    fn hunt(
        context: Context,
        generate: &Function,
        claim: &Function,
        trials: u64,
        settings: Option<&Record>,
    ) -> Result<Value> {
        hunt::Hunt::new(context, claim, Settings(settings, 3))?.run(generate, trials)
    }

    /// A `hunt` through all of a list, in order. The witness is shrunk, so it need not be in the list.
    ///
    /// > hunt_in(born_by(2), g -> g + g != 0 or g == 0)
    /// (refuted = true, tried = 9, witness = *)
    #[declare(revision = 1)]
    fn hunt_in(
        context: Context,
        cases: &Arc<List>,
        claim: &Function,
        settings: Option<&Record>,
    ) -> Result<Value> {
        let hunt = hunt::Hunt::new(context, claim, Settings(settings, 2))?;
        let generate =
            context.environment.library().helper("_by_place").call(context, [Value::List(cases.clone())])?;
        hunt.run(<&Function>::expect(&generate, "this")?, cases.len())
    }
);
