//! Runs one workload, named on the command line, and prints its result.

use cgt::graph::adjacency_matrix::undirected::UndirectedGraph;
use cgt::graph::{Graph, VertexIndex};
use cgt::numeric::dyadic_rational_number::DyadicRationalNumber as Dyadic;
use cgt::short::partizan::canonical_form::CanonicalForm as Game;
use cgt::short::partizan::games::domineering::Domineering;
use cgt::short::partizan::games::snort::{Snort, VertexColor, VertexKind};
use cgt::short::partizan::partizan_game::PartizanGame;
use cgt::short::partizan::transposition_table::ParallelTranspositionTable;
use cgt::total::TotalWrapper;
use std::collections::HashSet;

fn born_by(day: u32) -> Vec<Game> {
    let mut antichains: Vec<Vec<Game>> = vec![Vec::new()];
    for game in day.checked_sub(1).map_or_else(Vec::new, born_by) {
        for index in 0..antichains.len() {
            if antichains[index].iter().all(|other| other.partial_cmp(&game).is_none()) {
                antichains.push([&antichains[index][..], std::slice::from_ref(&game)].concat());
            }
        }
    }
    distinct(pairs(&antichains).map(|(left, right)| Game::new_from_moves(left.clone(), right.clone())))
}

fn distinct(games: impl Iterator<Item = Game>) -> Vec<Game> {
    games.map(TotalWrapper::new).collect::<HashSet<_>>().into_iter().map(TotalWrapper::get).collect()
}

fn pairs<T>(items: &[T]) -> impl Iterator<Item = (&T, &T)> {
    items.iter().flat_map(move |a| items.iter().map(move |b| (a, b)))
}

fn day_three_at(temperature: Dyadic) -> Vec<Game> {
    born_by(3).into_iter().filter(|game| game.temperature() == temperature).collect()
}

fn braces(left: Game, right: Game) -> Game {
    Game::new_from_moves(vec![left], vec![right])
}

fn sums() -> usize {
    distinct(pairs(&day_three_at(Dyadic::new(3, 2))).map(|(a, b)| a + b)).len()
}

fn additivity() -> usize {
    let half = Game::new_dyadic(Dyadic::new(1, 1));
    let fails = |&(a, b): &(&Game, &Game)| (a + b).heat(&half) != a.heat(&half) + b.heat(&half);
    pairs(&day_three_at(1.into())).filter(fails).count()
}

fn forms() -> usize {
    pairs(&born_by(3)).filter(|&(a, b)| braces(a.clone(), b.clone()).temperature() > 1.into()).count()
}

fn deep_sum() -> Dyadic {
    let n = Game::new_integer;
    (1..=6).map(|k| braces(n(k), braces(n(k - 1), braces(n(k - 3), n(-k))))).sum::<Game>().left_stop()
}

fn domineering(rows: usize, columns: usize) -> Game {
    let board: Domineering = vec![".".repeat(columns); rows].join("|").parse().expect("an empty board");
    board.canonical_form(&ParallelTranspositionTable::new())
}

fn snort_on_a_grid(rows: usize, columns: usize) -> Game {
    let cells = rows * columns;
    let across = (0..cells).filter(|cell| (cell + 1) % columns != 0).map(|cell| (cell, cell + 1));
    let down = (columns..cells).map(|cell| (cell - columns, cell));
    let edges: Vec<_> =
        across.chain(down).map(|(a, b)| (VertexIndex { index: a }, VertexIndex { index: b })).collect();
    let graph = UndirectedGraph::from_edges(&edges, &vec![VertexKind::Single(VertexColor::Empty); cells]);
    Snort::new(graph).canonical_form(&ParallelTranspositionTable::new())
}

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("sums") => println!("{}", sums()),
        Some("additivity") => println!("{}", additivity()),
        Some("forms") => println!("{}", forms()),
        Some("deep_sum") => println!("{}", deep_sum()),
        Some("domineering_5x5") => println!("{}", domineering(5, 5)),
        Some("domineering_4x6") => println!("{}", domineering(4, 6)),
        Some("snort_3x6") => println!("{}", snort_on_a_grid(3, 6)),
        Some("snort_4x4") => println!("{}", snort_on_a_grid(4, 4)),
        Some("snort_4x5") => println!("{}", snort_on_a_grid(4, 5)),
        other => panic!("unknown workload {other:?}"),
    }
}
