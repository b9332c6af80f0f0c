use super::{distance, draw};
use crate::engine::Player;
use crate::engine::testing::seeded;
use crate::render::scene::{Area, Mark, Xy};
use crate::value::picture::{Edge, Network, Vertex};
use proptest::prelude::*;

fn network(count: usize, edges: impl IntoIterator<Item = (usize, usize)>, is_directed: bool) -> Network {
    let vertex = |number: usize| Vertex { label: number.to_string(), owner: None };
    let edge = |(index, (from, to))| Edge { from, to, owner: is_directed.then(|| Player::BOTH[index % 2]) };
    let edges = edges.into_iter().enumerate().map(edge).collect();
    Network { vertices: (0..count).map(vertex).collect(), edges, is_directed }
}

fn shapes(network: &Network) -> Vec<Area> {
    let shape = |mark: Mark| if let Mark::Pill(area, ..) = mark { Some(area) } else { None };
    draw(network).unwrap().marks.into_iter().filter_map(shape).collect()
}

fn centres(count: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Vec<Xy> {
    shapes(&network(count, edges, false)).into_iter().map(Area::centre).collect()
}

#[test]
fn familiar_graphs_have_their_usual_shapes() {
    let path = centres(4, [(2, 0), (0, 3), (3, 1)]);
    assert!(path.iter().all(|place| place.1 == path[0].1));
    assert!([1, 3, 0, 2].map(|vertex| path[vertex].0).is_sorted());

    let grid = centres(6, [(0, 1), (1, 2), (3, 4), (4, 5), (0, 3), (1, 4), (2, 5)]);
    assert!((0..6).all(|vertex| grid[vertex] == (grid[vertex % 3].0, grid[vertex / 3 * 3].1)));

    let is_round = |places: &[Xy], centre: Xy| {
        places.iter().all(|&place| (distance(place, centre) - distance(places[0], centre)).abs() < 0.1)
    };
    let cycle = centres(8, (0..8).map(|vertex| (vertex, (vertex + 1) % 8)));
    assert!(is_round(&cycle, Area::of_points(&cycle).centre()));
    let star = centres(6, (1..6).map(|leaf| (0, leaf)));
    assert!(is_round(&star[1..], star[0]));
}

#[test]
fn lefts_moves_go_down_to_the_left() {
    let places: Vec<Xy> = shapes(&network(3, [(0, 2), (0, 1)], true)).into_iter().map(Area::centre).collect();
    assert!(places[2].0 < places[0].0 && places[0].0 < places[1].0 && places[0].1 < places[1].1);
}

#[test]
fn too_large_a_graph_is_refused() {
    assert!(draw(&network(200, (1..200).map(|vertex| (vertex / 2, vertex)), false)).is_ok());
    for large in [network(201, [], false), network(2, [(0, 1); 1001], true)] {
        assert!(draw(&large).err().unwrap().into_message().contains("at most"));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn vertices_stand_apart_and_each_edge_has_its_own_path(
        edges in prop::collection::vec((0..9usize, 0..9usize), 0..14),
        is_directed: bool,
    ) {
        let network = network(9, edges.clone(), is_directed);
        let centres: Vec<Xy> = shapes(&network).into_iter().map(Area::centre).collect();
        for (index, &centre) in centres.iter().enumerate() {
            prop_assert!(centres[..index].iter().all(|&other| distance(centre, other) > 24.0));
        }
        let path = |mark: Mark| match mark {
            Mark::Line(points, pen) if pen.width > 1.0 => Some(points),
            _ => None,
        };
        let paths: Vec<Vec<Xy>> = draw(&network).unwrap().marks.into_iter().filter_map(path).take(edges.len()).collect();
        let nearest = |point: Xy| (0..9).min_by(|&a, &b| distance(centres[a], point).total_cmp(&distance(centres[b], point)));
        let ordered = |(from, to): (usize, usize)| if is_directed { (from, to) } else { (from.min(to), from.max(to)) };
        let mut drawn: Vec<_> = paths.iter().filter_map(|path| nearest(path[0]).zip(nearest(path[path.len() - 1]))).map(ordered).collect();
        let mut given: Vec<_> = edges.into_iter().map(ordered).collect();
        drawn.sort_unstable();
        given.sort_unstable();
        prop_assert_eq!(drawn, given);
        prop_assert!((0..paths.len()).all(|index| !paths[..index].contains(&paths[index])));
    }
}
