//! The theory against plain definitions, and the laws that tie its operators together.

use super::nim::nim_product;
use super::{Temper, Uptimal, mex, sensible};
use crate::engine::families::{born_by, miny, star, tiny, up_power, up_power_sum};
use crate::engine::testing::{Textbook, forms, games, numbers, seeded};
use crate::engine::{Dyadic, Form, Game, Player};
use crate::runtime::halt::guarded;
use Player::{Left, Right};
use proptest::collection::vec;
use proptest::prelude::*;
use rustc_hash::FxHashSet;

fn ups(count: i64) -> Game {
    Game::ups_and_star(count, 0)
}

fn nimber(nim: u64) -> Game {
    Game::ups_and_star(0, nim)
}

/// The same tree, written out so that no closed form applies to it.
fn written(form: Form) -> Form {
    let [left, right] = Player::BOTH.map(|player| form.options(player).into_iter().map(written).collect());
    Form::new(left, right)
}

fn plain_birthday(game: Game) -> i64 {
    game.all_options().into_iter().map(|option| plain_birthday(option) + 1).max().unwrap_or(0)
}

fn plain_followers(game: Game, found: &mut FxHashSet<Game>) {
    if found.insert(game) {
        game.all_options().into_iter().for_each(|option| plain_followers(option, found));
    }
}

fn plain_tempered(game: Game, even: bool) -> bool {
    if game.is_number() { even } else { game.all_options().into_iter().all(|g| plain_tempered(g, !even)) }
}

fn compacts() -> impl Strategy<Value = Game> + Clone {
    (numbers(), -5i64..=5, 0u64..7).prop_map(|(x, ups, nim)| Game::ups_and_star(ups, nim).plus_number(x))
}

fn trees_over(leaves: BoxedStrategy<Game>) -> BoxedStrategy<Game> {
    let grow = |option: BoxedStrategy<Game>| {
        (vec(option.clone(), 1..3), vec(option, 1..3)).prop_map(|(left, right)| Game::new(left, right))
    };
    grow(leaves.prop_recursive(2, 12, 2, grow).boxed()).boxed()
}

fn all_smalls() -> BoxedStrategy<Game> {
    trees_over((-4i64..=4, 0u64..4).prop_map(|(ups, nim)| Game::ups_and_star(ups, nim)).boxed())
}

/// Infinitesimals with threats in them.
fn infinitesimals() -> BoxedStrategy<Game> {
    let threat = (1i64..3, all_smalls(), any::<bool>()).prop_map(|(size, rest, lefts)| match lefts {
        true => Game::new([size.into()], [rest]),
        false => Game::new([rest], [(-size).into()]),
    });
    trees_over(prop_oneof![(-4i64..=4).prop_map(ups), threat].boxed())
        .prop_filter("infinitesimal", |game| game.is_infinitesimal())
        .boxed()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_outcome_says_who_wins(form in forms(3)) {
        let wins = Player::BOTH.map(|mover| Textbook::default().wins(&[form], mover));
        let expected = [["P", "R"], ["L", "N"]][usize::from(wins[0])][usize::from(wins[1])];
        prop_assert_eq!(form.value().outcome(), expected);
    }

    #[test]
    fn structure_follows_the_canonical_tree(
        game in prop_oneof![games(3), compacts(), trees_over(compacts().boxed())],
    ) {
        let mut followers = FxHashSet::default();
        plain_followers(game, &mut followers);
        prop_assert_eq!(game.birthday(), plain_birthday(game).into());
        prop_assert_eq!(game.follower_count(), (followers.len() as i64).into());
        prop_assert_eq!(game.followers().len(), followers.len());
        prop_assert_eq!(&FxHashSet::from_iter(game.followers()), &followers);
        let both_or_neither = |g: &Game| g.options(Left).is_empty() == g.options(Right).is_empty();
        prop_assert_eq!(game.is_all_small(), followers.iter().all(both_or_neither));
        prop_assert_eq!(game.temper() == Some(Temper::Even), plain_tempered(game, true));
        prop_assert_eq!(game.temper() == Some(Temper::Odd), plain_tempered(game, false));
    }

    #[test]
    fn birthdays_and_tempers_respect_sums(a in games(2), b in games(2)) {
        prop_assert!((a + b).birthday() <= a.birthday() + b.birthday());
        prop_assert_eq!((-a).birthday(), a.birthday());
        if let (Some(first), Some(second)) = (a.temper(), b.temper()) {
            prop_assert_eq!((a + b).temper(), Some(if first == second { Temper::Even } else { Temper::Odd }));
        }
    }

    #[test]
    fn incentives_mirror_and_are_negative_only_for_numbers(game in games(3)) {
        let both = Form::from(game).incentives(&Player::BOTH);
        prop_assert_eq!(Form::from(game).incentives(&[Left]), Form::from(-game).incentives(&[Right]));
        prop_assert_eq!(both.iter().all(|&gain| gain < Game::ZERO && gain.is_number()), game.is_number());
        for option in game.options(Left) {
            prop_assert!(both.iter().any(|&gain| gain >= option - game));
        }
    }

    #[test]
    fn sensible_moves_are_enough_for_the_value(form in forms(3)) {
        let [left, right] = Player::BOTH.map(|player| {
            let options: Vec<Game> = form.options(player).into_iter().map(Form::value).collect();
            sensible(form.value(), player, &options).into_iter().map(move |place| options[place])
        });
        prop_assert_eq!(Game::new(left, right), form.value());
    }

    #[test]
    fn ordinal_sums_agree_with_their_trees(base in forms(2), branch in forms(2)) {
        prop_assert_eq!(base.ordinal_sum(branch.value()), base.ordinal_sum_form(branch).value());
        prop_assert_eq!(-base.ordinal_sum(branch.value()), (-base).ordinal_sum(-branch.value()));
    }

    #[test]
    fn ordinal_sums_associate_and_keep_order(a in forms(1), b in forms(1), c in games(1)) {
        prop_assert_eq!(a.ordinal_sum_form(b).ordinal_sum(c), a.ordinal_sum(b.ordinal_sum(c)));
        prop_assert_eq!(a.ordinal_sum(b.value()).partial_cmp(&a.ordinal_sum(c)), b.value().partial_cmp(&c));
    }

    #[test]
    fn closed_forms_agree_with_the_definitions(x in numbers(), y in numbers(), m in 0u64..9, n in 0u64..9) {
        for (a, b) in [(Game::number(x), Game::number(y)), (nimber(m), nimber(n))] {
            let (plain_a, plain_b) = (written(a.into()), written(b.into()));
            prop_assert_eq!(Form::from(a).ordinal_sum(b), plain_a.ordinal_sum(b));
            prop_assert_eq!(Form::from(a).conway_product(b.into()), plain_a.conway_product(plain_b));
        }
    }

    #[test]
    fn products_commute_and_integers_make_copies(a in 0usize..22, b in 0usize..22, count in -3i64..=3) {
        let [a, b] = [a, b].map(|place| Form::from(born_by(2).unwrap()[place]));
        let count = Form::from(Game::from(count));
        prop_assert_eq!(a.conway_product(b), written(b).conway_product(written(a)));
        prop_assert_eq!((-a).conway_product(b), -a.conway_product(b));
        prop_assert_eq!(count.conway_product(a), written(count).conway_product(written(a)));
    }

    #[test]
    fn nimbers_are_a_field(a: u64, b: u64, c: u64) {
        prop_assert_eq!(nim_product(a, b ^ c), nim_product(a, b) ^ nim_product(c, a));
        prop_assert_eq!(nim_product(a, nim_product(b, c)), nim_product(nim_product(a, b), c));
        prop_assert_eq!((0..64).fold(a, |power, _| nim_product(power, power)), a);
    }

    #[test]
    fn an_impartial_game_is_the_mex_of_its_options(values in vec(0u64..6, 0..8)) {
        let options = values.iter().map(|&nim| nimber(nim));
        prop_assert_eq!(Game::new(options.clone(), options).nim_value(), Some(mex(&values)));
    }

    #[test]
    fn reducing_ignores_just_infinitesimals(a in games(3), b in games(2), small in infinitesimals()) {
        prop_assert!((a - a.reduced()).is_infinitesimal());
        prop_assert_eq!((a + small).reduced(), a.reduced());
        prop_assert_eq!((a + b).reduced(), (a.reduced() + b.reduced()).reduced());
        prop_assert!(a.reduced().birthday() <= a.birthday());
        prop_assert!(a.reduced().followers().into_iter().all(|follower| follower.reduced() == follower));
    }

    #[test]
    fn all_small_games_have_the_weight_of_the_definition(game in all_smalls()) {
        let weight = game.atomic_weight().unwrap();
        prop_assert!(game.has_weight(weight));
        prop_assert!(!game.has_weight(weight + star()));
        prop_assert!(weight.partial_cmp(&2.into()).is_none_or(|order| order.is_lt()) || game > Game::ZERO);
    }

    #[test]
    fn weights_add(a in infinitesimals(), b in all_smalls()) {
        prop_assert_eq!((a + b).atomic_weight(), a.atomic_weight().map(|w| w + b.atomic_weight().unwrap()));
        prop_assert_eq!((-a).atomic_weight(), a.atomic_weight().map(|w| -w));
    }

    #[test]
    fn a_multiple_of_up_weighs_its_multiplier(weight in games(2), size in 1i64..4) {
        let game = weight.norton(ups(1).into()) + tiny(size.into());
        prop_assert_eq!(game.atomic_weight(), Some(weight));
    }

    #[test]
    fn uptimal_expansions_read_back(number in numbers(), mut digits in vec(-4i64..=4, 0..5), nim in 0u64..6) {
        while digits.pop_if(|digit| *digit == 0).is_some() {}
        let uptimal = Uptimal { number, digits, nim };
        prop_assert_eq!(uptimal.value().as_uptimal(), Some(uptimal));
    }

    #[test]
    fn only_uptimals_have_expansions(game in prop_oneof![all_smalls(), infinitesimals()]) {
        prop_assert!(game.as_uptimal().is_none_or(|uptimal| uptimal.value() == game));
    }
}

#[test]
fn a_threat_may_or_may_not_leave_a_weight() {
    let threat = |rest: Game| Game::new([Game::new([1.into()], [rest])], [Game::ZERO]);
    assert_eq!(threat(ups(1)).atomic_weight(), Some(1.into()));
    assert_eq!(miny(2.into()).atomic_weight(), Some(Game::ZERO));
    assert_eq!(threat(ups(5)).atomic_weight(), None);
    assert!(born_by(3).unwrap().iter().all(|&weight| !threat(ups(5)).has_weight(weight)));
    assert_eq!(Game::from(1).atomic_weight(), None);
}

#[test]
fn powers_of_up_have_their_digits() {
    let digits = |game: Game| game.as_uptimal().map(|uptimal| uptimal.digits);
    assert_eq!(digits(up_power(12)), Some([vec![0; 11], vec![1]].concat()));
    assert_eq!(digits(up_power_sum(12)), Some(vec![1; 12]));
    assert_eq!(digits(up_power(2).copies(30.into()) + ups(-25)), Some(vec![-25, 30]));
    assert_eq!(digits(tiny(1.into())), None);
}

#[test]
fn huge_short_names_are_never_walked() {
    let huge = 1i64 << 50;
    let game = Game::ups_and_star(huge, huge as u64).plus_number(huge.into());
    assert_eq!(game.birthday(), Dyadic::from(3 * huge));
    assert_eq!(game.follower_count(), Dyadic::from(3 * huge + 1));
    assert_eq!(Form::from(Game::from(huge)).ordinal_sum(huge.into()), Game::from(2 * huge));
    assert!(guarded(|| game.followers()).is_err());
    assert!(guarded(|| Form::from(star()).ordinal_sum(huge.into())).is_err());
    assert!(guarded(|| Form::from(star()).conway_product(ups(huge).into())).is_err());
}
