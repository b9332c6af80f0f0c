//! Places whose distances are near to those along a graph's edges, by stress majorization.

use super::{compass, distance};
use crate::render::scene::{Area, Xy};
use crate::runtime::halt;

const ROUNDS: usize = 300;

/// The two main axes of the distances, by classical scaling: a start that is seldom tangled.
pub fn projection(apart: &[Vec<usize>]) -> Vec<Xy> {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let squares: Vec<Vec<f64>> =
        apart.iter().map(|row| row.iter().map(|&steps| (steps * steps) as f64 / -2.0).collect()).collect();
    let mut axes = vec![vec![1.0; apart.len()]];
    for seed in [37, 61] {
        let uneven = |vertex: usize| ((vertex + 1) * (vertex + seed) % 211) as f64 / 211.0;
        let (mut axis, mut stretch): (Vec<f64>, f64) = ((0..apart.len()).map(uneven).collect(), 0.0);
        for _ in 0..ROUNDS {
            axis = squares.iter().map(|row| dot(row, &axis)).collect();
            for earlier in &axes {
                let share = dot(&axis, earlier) / dot(earlier, earlier);
                axis.iter_mut().zip(earlier).for_each(|(own, other)| *own -= share * other);
            }
            stretch = dot(&axis, &axis).sqrt().max(1e-9);
            axis.iter_mut().for_each(|own| *own /= stretch);
        }
        // The nudge parts vertices that have the same neighbours.
        let nudged =
            axis.iter().enumerate().map(|(vertex, own)| own * stretch.sqrt() + uneven(vertex) / 1000.0);
        axes.push(nudged.collect());
    }
    axes[1].iter().copied().zip(axes[2].iter().copied()).collect()
}

/// Moves each vertex in turn to where all the others would have it, the near ones counting most.
pub fn settle(apart: &[Vec<usize>], mut places: Vec<Xy>) -> Vec<Xy> {
    for _ in 0..ROUNDS {
        halt::checkpoint();
        for (vertex, row) in apart.iter().enumerate() {
            let (here, mut sum, mut total) = (places[vertex], (0.0, 0.0), 0.0);
            for (&there, &steps) in places.iter().zip(row).filter(|other| *other.1 > 0) {
                let (weight, stretch) =
                    (1.0 / (steps * steps) as f64, steps as f64 / distance(here, there).max(1e-9));
                sum.0 += weight * (there.0 + stretch * (here.0 - there.0));
                sum.1 += weight * (there.1 + stretch * (here.1 - there.1));
                total += weight;
            }
            places[vertex] = (sum.0 / total, sum.1 / total);
        }
    }
    places
}

/// Turns a drawing so that its edges are as nearly level or plumb as can be, and lays it on its long side.
pub fn upright(edges: &[(usize, usize)], places: Vec<Xy>) -> Vec<Xy> {
    let turned = |degrees: u32| {
        let (sine, cosine) = compass(f64::from(degrees) / 360.0);
        places.iter().map(|&(x, y)| (x * cosine - y * sine, x * sine + y * cosine)).collect::<Vec<Xy>>()
    };
    let slant = |places: &Vec<Xy>| {
        let of_edge = |&(from, to): &(usize, usize)| {
            (places[from].0 - places[to].0).abs().min((places[from].1 - places[to].1).abs())
        };
        edges.iter().map(of_edge).sum::<f64>()
    };
    let mut best = (0..90).map(turned).min_by(|a, b| slant(a).total_cmp(&slant(b))).unwrap_or_default();
    let area = Area::of_points(&best);
    // The first vertex goes towards the top left.
    let (across, down) = ((area.centre().0 - best[0].0).signum(), (area.centre().1 - best[0].1).signum());
    for place in &mut best {
        let (x, y) = (place.0 * across, place.1 * down);
        *place = if area.height() > area.width() { (y, x) } else { (x, y) };
    }
    best
}
