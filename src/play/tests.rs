//! The solver against a search with no memo, and optimal play against the sum.

use super::state::{Age, History};
use super::{Failure, Multisets, Preference, Rule, Rules, Seat, Solver, Turn, bank, optimal, replay};
use crate::engine::testing::{forms, seeded};
use crate::engine::{Dyadic, Form, Game, Player, Rational};
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;
use std::cell::Cell;
use std::sync::Arc;

const KINDS: usize = 20;

#[derive(Debug, Clone)]
struct Sample {
    parts: Vec<Preference>,
    options: Vec<Preference>,
}

impl Sample {
    fn without_search(&self) -> Sample {
        let ranked = |all: &[Preference]| all.iter().copied().filter(|&p| p != Preference::Search).collect();
        Sample { parts: ranked(&self.parts), options: ranked(&self.options) }
    }
}

/// Between them these read every fact, in every way that the solver tells apart.
fn rank(kind: usize, turn: &Turn, option: Option<Form>) -> Option<Rational> {
    let truth = |truth: bool| Dyadic::from(i64::from(truth));
    let own = Seat::Own;
    let rank = match kind % KINDS {
        0..=2 => turn.temperature(own),
        3 => truth(turn.test_age(own, 1, |age| age == 1)?),
        4 => truth(turn.test_age(own, 2, |age| age == 2)?),
        5 => truth(turn.test_age(own, 0, |age| age == 0)?),
        6 => truth(turn.test_age(own, 2, |age| age <= 2)?),
        7 => i64::from(turn.age(own)?).into(),
        8 => truth(turn.temperature(own) > turn.ambient()?),
        9 => turn.form(own).option_of_best_mean(turn.mover())?.value().temperature(),
        10 => i64::from(turn.index(own) % 2).into(),
        11 => truth(turn.seats().all(|seat| {
            turn.index(seat) == turn.index(own) || turn.temperature(seat) < turn.temperature(own)
        })),
        12 => turn.form(turn.seats().last()?).value().mean().times(turn.temperature(own)),
        13 => truth(turn.test_age(turn.seats().next()?, 3, |age| age > 3)? == (turn.index(own) == 0)),
        14 if turn.form(own).value().mean() > Dyadic::ONE => turn.ambient()?,
        14 => Dyadic::ONE,
        15 => turn.other_seats().fold(turn.temperature(own), |so_far, seat| turn.temperature(seat) - so_far),
        16 => match turn.other_seats().find(|&seat| turn.form(seat).value().mean() > Dyadic::ZERO) {
            Some(seat) if turn.test_age(seat, 1, |age| age == 1)? => Dyadic::ONE,
            Some(seat) => i64::from(turn.index(seat)).into(),
            None => Dyadic::ZERO,
        },
        17 => -(turn.temperature(own) - turn.compound_temperature()).abs(),
        18 => turn.temperature(own).min(Dyadic::ONE),
        _ => {
            return (turn.temperature(own) != Dyadic::new(3, 1))
                .then(|| Rational::from(1).checked_div(&3.into()))?;
        }
    };
    Some(option.map_or(rank, |option| (rank - Dyadic::ONE.half()).times(option.value().temperature())).into())
}

impl Rule for Sample {
    type Error = ();

    fn among_parts(&self) -> &[Preference] {
        &self.parts
    }

    fn among_options(&self) -> &[Preference] {
        &self.options
    }

    fn rank(&self, preference: usize, turn: &Arc<Turn>, option: Option<Form>) -> Result<Rational, ()> {
        rank(preference, turn, option).ok_or(())
    }
}

fn rules() -> impl Strategy<Value = Sample> {
    let preferences = |offset: usize, most: usize| {
        vec(
            (0..KINDS + 2).prop_map(move |k| {
                if k < KINDS { Preference::Ranked(k + offset) } else { Preference::Search }
            }),
            0..most,
        )
    };
    (preferences(0, 4), preferences(KINDS, 2)).prop_map(|(parts, options)| Sample { parts, options })
}

#[derive(Clone)]
struct Plain {
    parts: Vec<(Form, u32)>,
    ambient: Option<Dyadic>,
    mover: Player,
}

/// The final score for Left, and the moves that lead to it.
type Played = Option<(Dyadic, Vec<(usize, Form)>)>;

impl Plain {
    fn after(&self, index: usize, option: Form, rules: &Rules<Sample>) -> Played {
        let mut next = Plain { mover: self.mover.opponent(), ..self.clone() };
        next.parts.iter_mut().for_each(|part| part.1 += u32::from(part.1 > 0));
        next.parts[index] = (option, 1);
        next.parts.retain(|part| !part.0.value().is_number());
        let (score, line) = next.play(rules)?;
        Some((score + option.value().as_number().unwrap_or_default(), [vec![(index, option)], line].concat()))
    }

    fn narrow<T: Copy>(
        &self,
        mut candidates: Vec<T>,
        preferences: &[Preference],
        subject: impl Fn(T) -> (usize, Option<Form>),
        play: impl Fn(T) -> Played,
    ) -> Option<Vec<T>> {
        let all = History { horizon: History::FOR_EVER, played: true, ambient: true };
        for &preference in preferences {
            let key = |&candidate: &T| {
                let Preference::Ranked(kind) = preference else {
                    return Some(self.mover.view(play(candidate)?.0).into());
                };
                let parts = self
                    .parts
                    .iter()
                    .map(|&(form, age)| (form, if age == 0 { Age::UNPLAYED } else { Age::new(age, all) }));
                let (index, option) = subject(candidate);
                rank(kind, &Turn::new(self.mover, parts, index, self.ambient, all), option)
            };
            let keys: Vec<Rational> = candidates.iter().map(key).collect::<Option<_>>()?;
            candidates = candidates
                .iter()
                .zip(&keys)
                .filter(|c| Some(c.1) == keys.iter().max())
                .map(|c| *c.0)
                .collect();
        }
        Some(candidates)
    }

    fn play(mut self, rules: &Rules<Sample>) -> Played {
        let Some(top) = self.parts.iter().map(|part| part.0.value().temperature()).max() else {
            return Some((Dyadic::ZERO, vec![]));
        };
        self.ambient = Some(self.ambient.map_or(top, |ambient| ambient.min(top)));
        let options = |index: usize| self.parts[index].0.options(self.mover);
        let Some(rule) = rules.of(self.mover) else {
            let moves = (0..self.parts.len())
                .flat_map(|index| options(index).into_iter().map(move |option| (index, option)));
            let lines: Vec<_> =
                moves.map(|(index, option)| self.after(index, option, rules)).collect::<Option<_>>()?;
            return lines.into_iter().min_by_key(|line| -self.mover.view(line.0));
        };
        let play_in = |index: usize| {
            let left = self.narrow(
                options(index),
                &rule.options,
                |o| (index, Some(o)),
                |o| self.after(index, o, rules),
            )?;
            self.after(index, left.into_iter().min_by_key(|o| -self.mover.view(o.value().mean()))?, rules)
        };
        play_in(self.narrow((0..self.parts.len()).collect(), &rule.parts, |index| (index, None), play_in)?[0])
    }
}

/// Boards drawn from a small pool, so that positions recur and temperatures tie.
fn boards(depth: u32, most: usize) -> impl Strategy<Value = Vec<Vec<Form>>> {
    let part =
        (forms(depth), any::<bool>()).prop_map(|(form, keep)| if keep { form } else { form.value().into() });
    vec(part, 3).prop_flat_map(move |pool| vec(vec(select(pool), 0..=most), 4))
}

/// How many of the boards it could check.
fn check(
    boards: &[Vec<Form>],
    rules: &Rules<Sample>,
    memo_bytes: usize,
    ids_used_up: i64,
) -> Result<usize, TestCaseError> {
    let (mut solver, mut checked) = (Solver::new(memo_bytes), 0);
    for k in 1..=ids_used_up {
        let _: Result<_, Failure<()>> =
            solver.score(&[Game::new([Game::from(100 * k)], [Game::ZERO]).into()], rules);
    }
    for board in boards {
        let (banked, parts) = bank(board);
        let plain =
            Plain { parts: parts.iter().map(|&part| (part, 0)).collect(), ambient: None, mover: rules.first };
        // The plain search asks every preference everywhere, so it can fail where the solver has no need to ask.
        let Some((score, line)) = plain.play(rules) else { continue };
        prop_assert_eq!(solver.score(board, rules), Ok(banked + score));
        let replayed = replay(&mut solver, board, rules).unwrap();
        prop_assert_eq!(replayed.iter().map(|made| (made.index, made.option)).collect::<Vec<_>>(), &line[..]);
        prop_assert_eq!(replayed.last().map_or(banked, |made| made.after), banked + score);
        prop_assert!(replayed.iter().all(|made| made.error() >= Dyadic::ZERO));
        checked += usize::from(!line.is_empty());
    }
    Ok(checked)
}

/// Switches with at most one follow-up, from so few that temperatures often tie.
fn threats() -> impl Strategy<Value = Form> {
    (1i64..4, 0i64..3, any::<bool>()).prop_map(|(gap, threat, mirrored)| {
        let below = if threat == 0 { Game::ZERO } else { Game::new([Game::ZERO], [Game::from(-2 * threat)]) };
        let part = Game::new([Game::from(gap)], [below]);
        Form::from(if mirrored { -part } else { part })
    })
}

fn players() -> impl Strategy<Value = Player> {
    select(&Player::BOTH[..])
}

/// Parts of which many look alike from outside, with threats of different sizes.
fn look_alikes() -> impl Strategy<Value = Form> {
    (0..3i64, 0..5i64, 0..2u64, any::<bool>()).prop_map(|(gain, threat, nim, is_lefts)| {
        let follow_up = Game::new([Game::ups_and_star(0, nim)], [Game::from(-threat)]);
        let part = Game::new([Game::from(gain)], [follow_up]);
        Form::from(if is_lefts { -part } else { part })
    })
}

/// Runs `test` on seeded inputs. Each run says how many cases it did not skip, and they must add up to `least`.
#[track_caller]
fn check_at_least<S: Strategy>(
    least: usize,
    inputs: S,
    test: impl Fn(S::Value) -> Result<usize, TestCaseError>,
) {
    let checked = Cell::new(0);
    let result = TestRunner::new(seeded(400))
        .run(&inputs, |input| test(input).map(|more| checked.update(|n| n + more)));
    result.unwrap_or_else(|failure| panic!("{failure}"));
    assert!(checked.get() >= least, "only {} cases were checked", checked.get());
}

#[test]
fn the_solver_agrees_with_a_search_without_memo() {
    let room = (select(&[0, 1 << 20][..]), select(&[0, 253][..]));
    let inputs = (boards(2, 3), rules(), weighted(0.25, rules()), players(), room);
    check_at_least(600, inputs, |(boards, rule, opponent, first, (memo_bytes, ids_used_up))| {
        check(&boards, &Rules { first, rule: &rule, opponent: opponent.as_ref() }, memo_bytes, ids_used_up)
    });
}

#[test]
fn ties_between_many_shallow_parts_are_broken_alike() {
    check_at_least(1000, (vec(vec(threats(), 3..6), 3), rules(), players()), |(boards, mut rule, first)| {
        rule.parts.insert(0, Preference::Ranked(0));
        check(&boards, &Rules { first, rule: &rule, opponent: None }, 1 << 20, 0)
    });
}

#[test]
fn boards_of_switches_are_played_alike() {
    let switch = (-2i64..3, 0i64..6, any::<bool>()).prop_map(|(low, gap, is_written)| {
        let form = Form::new(vec![Game::from(low + gap).into()], vec![Game::from(low).into()]);
        if is_written { form } else { form.value().into() }
    });
    let leading = select(&[0, 0, 3, 9, 11, 18][..]).prop_map(Preference::Ranked);
    let leading = prop_oneof![60 => leading, 1 => Just(Preference::Search)];
    let inputs = (vec(switch, 6..8), proptest::option::of(threats()), leading, rules(), players());
    check_at_least(300, inputs, |(mut board, threat, leading, mut rule, first)| {
        board.truncate(7 - threat.iter().len());
        board.extend(threat);
        rule.parts.retain(|&preference| preference != Preference::Search);
        rule.parts.insert(0, leading);
        check(&[board], &Rules { first, rule: &rule, opponent: None }, 1 << 20, 0)
    });
}

#[test]
fn hundreds_of_switches_need_no_search() {
    let board: Vec<Form> = (1..=260).map(|k| Game::new([k.into()], [(-k).into()]).into()).collect();
    let rule = Sample { parts: vec![Preference::Ranked(0)], options: Vec::new() };
    let rules = Rules { first: Player::Left, rule: &rule, opponent: None };
    assert_eq!(Solver::new(0).score(&board, &rules), Ok(130.into()));
}

#[test]
fn a_solver_made_for_its_pool_agrees_with_one_that_is_not() {
    let rule = (rules(), vec(select(&[0, 3, 9][..]), 0..4), any::<bool>());
    let inputs =
        (vec(threats(), 2..5), forms(2), rule, players(), weighted(0.1, rules()), select(&[4, 13][..]));
    check_at_least(25_000, inputs, |(pool, deep, (mut rule, leading, is_all), first, opponent, longest)| {
        if is_all {
            rule = Sample { parts: Vec::new(), options: Vec::new() };
        }
        rule.parts.splice(0..0, leading.into_iter().map(Preference::Ranked));
        let pool = [pool, vec![deep]].concat();
        let rules = Rules { first, rule: &rule, opponent: opponent.as_ref() };
        let mut prepared = Solver::for_pool(1 << 20, &pool, longest, &rules);
        let mut plain = Solver::new(1 << 20);
        let (boards, mut series) = (Multisets::new(pool.len(), 0..5).unwrap(), optimal::Series::default());
        let mut scored = 0;
        for rank in 0..boards.len() {
            let board: Vec<Form> = boards.get(rank).into_iter().map(|place| pool[place]).collect();
            let score = plain.score(&board, &rules);
            scored += usize::from(score.is_ok());
            prop_assert_eq!(prepared.score(&board, &rules), score);
            prop_assert_eq!(series.best(&board, first), optimal::best(&board, first));
        }
        Ok(scored)
    });
}

/// These boards fill the tiny row, and their games last long enough for an age to outgrow it.
#[test]
fn a_solver_made_for_short_boards_plays_its_longest_alike() {
    let chain = |depth: i64| (1..=depth).fold(Game::ZERO, |rest, k| Game::new([(4 * k).into()], [rest]));
    let deep =
        |depth: i64| (1..=depth).fold(Game::ZERO, |rest, k| Game::new([rest + k.into()], [rest - k.into()]));
    let pool = [chain(1), chain(3), deep(3), deep(4)].map(Form::from);
    let inputs = (vec(select(pool.to_vec()), 11..=12), vec(rules(), 2), players());
    check_at_least(300, inputs, |(board, rules, first)| {
        let [rule, opponent] = [&rules[0], &rules[1]].map(Sample::without_search);
        let rules = Rules { first, rule: &rule, opponent: Some(&opponent) };
        let score = Solver::new(1 << 20).score(&board, &rules);
        prop_assert_eq!(&Solver::for_pool(1 << 20, &pool, 12, &rules).score(&board, &rules), &score);
        Ok(score.is_ok().into())
    });
}

#[test]
fn long_boards_are_played_alike() {
    check_at_least(250, (boards(2, 24), vec(rules(), 2), players()), |(boards, rules, first)| {
        let [rule, opponent] = [&rules[0], &rules[1]].map(Sample::without_search);
        check(&boards[..1], &Rules { first, rule: &rule, opponent: Some(&opponent) }, 1 << 20, 0)
    });
}

#[test]
fn optimal_play_gives_the_stop_and_the_outcome_of_the_sum() {
    let total = |board: &[Form]| board.iter().map(|part| part.value()).sum::<Game>();
    let wins = |game: Game, mover: Player| match mover {
        Player::Left => !game.le(&Game::ZERO),
        Player::Right => !game.ge(&Game::ZERO),
    };
    let inputs = (vec(forms(3), 0..3), vec(forms(1), 0..9), vec(look_alikes(), 4..8), players());
    check_at_least(800, inputs, |(few, many, alike, first)| {
        let mut moves = 0;
        for mut board in [few, many, alike] {
            let stop = total(&board).stop(first);
            prop_assert_eq!(optimal::best(&board, first), stop);
            // With the score levelled, the last move decides.
            board.push(Game::number(-stop).into());
            let won = wins(total(&board), first);
            prop_assert_eq!(optimal::winner(&board, first) == first, won);
            prop_assert_eq!(optimal::best_move(&board, first).is_none(), bank(&board).1.is_empty());
            if let Some((index, option)) = optimal::best_move(&board, first) {
                board[index] = option;
                prop_assert_eq!(total(&board).stop(first.opponent()), Dyadic::ZERO);
                prop_assert_eq!(!wins(total(&board), first.opponent()), won);
                moves += 1;
            }
        }
        Ok(moves)
    });
}

#[test]
fn multisets_come_by_size_and_then_in_dictionary_order() {
    for pool in 0..5usize {
        let mut expected: Vec<Vec<usize>> = Vec::new();
        for size in 0..5u32 {
            let digits =
                |code: usize| (0..size).rev().map(|place| code / pool.pow(place) % pool).collect::<Vec<_>>();
            expected.extend((0..pool.pow(size)).map(digits).filter(|places| places.is_sorted()));
        }
        let (multisets, mut walked) = (Multisets::new(pool, 0..5).unwrap(), Vec::new());
        assert_eq!(multisets.len(), expected.len() as u64);
        for (rank, places) in (0..).zip(expected) {
            multisets.advance(&mut walked, rank);
            assert_eq!((multisets.get(rank), &walked), (places.clone(), &places));
        }
    }
    assert!(Multisets::new(1000, [1000]).is_none());
}
