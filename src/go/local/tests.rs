use super::moves::Patch;
use super::search::Explored;
use super::valuation::IN_ORDER;
use super::*;
use crate::engine::Player::{Left, Right};
use crate::engine::ko::KoThermograph;
use crate::go::tests::{boxes, position};

/// Seeded regions, each with its whole graph.
fn listed() -> impl Iterator<Item = (Local, Patch)> {
    let all = [boxes(2, 3, 200), boxes(1, 7, 60), boxes(2, 4, 50), boxes(3, 3, 20)].concat();
    let small = all.into_iter().filter_map(|position| Local::within(position, 3000).ok());
    small
        .map(|local| (Patch::new(&local.position, true).unwrap(), local))
        .map(|(patch, local)| (local, patch))
}

#[test]
fn the_search_finds_the_figures_and_the_walls_of_the_whole_graph() {
    let (mut compared, mut with_kos) = (0, 0);
    for (local, patch) in listed() {
        let mut explored = Explored::new(&patch, u64::MAX, None);
        for convention in IN_ORDER {
            let Some(whole) = local.game.bracket(convention).agreed(Clone::clone) else { continue };
            let at = format!("{} {:?} {convention:?}", local.position, local.position.edges);
            let measured = explored.measure(convention, &(-1).into());
            let found = measured.ends[0].raised_by(&patch.banked.into());
            assert!(measured.is_exact, "{at}");
            assert_eq!((&found.mean, &found.temperature), (&whole.mean, &whole.temperature), "{at}");
            assert_eq!(found.sente(), whole.sente(), "{at}");
            let ends = explored.measure_walls(convention).ends;
            assert_eq!(ends.map(|end| end.raised_by(&patch.banked.into())), [whole.clone(), whole], "{at}");
            compared += 1;
        }
        with_kos += usize::from(local.game.short().is_none());
    }
    assert!(compared > 750 && with_kos > 80, "{compared} {with_kos}");
}

#[test]
fn the_bounds_hold_whatever_the_budget() {
    let mut unsolved = 0;
    for (index, (local, _)) in listed().enumerate() {
        let valued = value(&Position { budget: Some(index as u64 % 7 * 30), ..local.position.clone() });
        for (convention, reading) in Convention::ALL.into_iter().zip(valued.readings) {
            let Some(mean) = local.game.bracket(convention).agreed(|end| end.mean.clone()) else { continue };
            unsolved += usize::from(reading.bounds.is_some());
            let [low, high] = reading.bounds.unwrap_or([reading.count.clone(), reading.count]);
            assert!(low <= mean && mean <= high, "{} {:?}", local.position, local.position.edges);
        }
    }
    assert!(unsolved > 150, "{unsolved}");
}

#[test]
fn a_pair_of_searches_does_the_same_on_any_number_of_threads() {
    let (pool, mut unsolved) = (rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap(), 0);
    for position in boxes(3, 4, 20) {
        let patch = Patch::new(&position, true).unwrap();
        let search = || {
            let mut explored = Explored::new(&patch, 8000, None);
            let measured = explored.measure(Convention::NoThreats, &Rational::ZERO);
            (measured.is_exact, measured.ends, explored.work())
        };
        let alone = crate::runtime::parallel::serially(search);
        assert_eq!(pool.install(search), alone, "{position}");
        unsolved += usize::from(!alone.0);
    }
    assert!((3..15).contains(&unsolved), "{unsolved}");
}

#[test]
fn a_best_move_is_worth_the_miai_value_and_the_score_is_the_wall_at_zero() {
    let mut moves = 0;
    for (local, _) in listed().step_by(2) {
        let bracket = local.game.bracket(Convention::NoThreats);
        let Some(walls) = bracket.agreed(KoThermograph::above_zero) else { continue };
        let [.., reading] = value(&local.position).readings;
        for player in Player::BOTH {
            let stop = walls[player as usize].at(&Rational::ZERO);
            assert_eq!(
                score(&local.position.with_turn(player)).map(|found| found.0),
                Some(stop),
                "{}",
                local.position
            );
            let Some(point) = reading.best[player as usize].filter(|_| local.game.short().is_some()) else {
                continue;
            };
            let after = Local::new(local.position.after(point, player).unwrap()).unwrap().game;
            let Some(next) = after.short() else { continue };
            let worth = KoThermograph::from(&next.thermograph()).wall(player.opponent()).at(&reading.miai);
            let gain = if player == Left { &worth - &reading.count } else { &reading.count - &worth };
            assert_eq!(gain, reading.miai, "{} {player}", local.position);
            moves += 1;
        }
    }
    assert!(moves > 60, "{moves}");
}

#[test]
fn a_hane_is_followed_by_its_block_and_its_connection() {
    let hane = position("XXXXOOOO|X......O", "S");
    let [.., reading] = value(&hane).readings;
    let named = |player: Player| {
        reading.lines[player as usize].iter().map(|made| hane.name(made.1)).collect::<Vec<_>>()
    };
    assert_eq!([named(Left), named(Right)], [["E1", "F1", "D1"], ["D1", "C1", "E1"]]);
    assert_eq!(reading.swing, 2.into());
}

#[test]
fn sending_two_and_returning_one_is_not_played_for_ever() {
    // In this seki White can add a stone to the one in the corner, and take one back for the two.
    let seki = position(".O.XO.XO|XXXOOOXO|OOXXXXXO", "NW");
    let game = Local::new(position(".O.XO|XXXOO|OOOOO", "NW")).unwrap().game;
    assert!(
        Convention::ALL.iter().all(|&convention| game.bracket(convention).agreed(Clone::clone).is_some())
    );
    assert!(value(&seki).readings.iter().all(|reading| reading.bounds.is_none()));
}
