//! Vertices in rows, by their distance from a root, each below the vertex that first reaches it.

use crate::engine::Player;
use crate::render::scene::Xy;

/// A way out of a vertex: where it leads, and whose it is.
pub type Exit = (usize, Option<Player>);

pub struct Spacing {
    pub row: f64,
    /// Between the rims of neighbours in a row.
    pub gap: f64,
}

/// Places a tree from each of `roots` that no earlier one reaches, side by side. Left's exits lead down to
/// the left where there is room, and Right's to the right.
pub fn places(
    exits: &[Vec<Exit>],
    roots: impl IntoIterator<Item = usize>,
    sizes: &[Xy],
    spacing: &Spacing,
) -> Vec<Xy> {
    let count = exits.len();
    let (mut order, mut tops, mut is_reached) = (Vec::new(), Vec::new(), vec![false; count]);
    let mut children: Vec<Vec<Exit>> = vec![Vec::new(); count];
    for root in roots {
        if std::mem::replace(&mut is_reached[root], true) {
            continue;
        }
        let mut next = order.len();
        tops.push((root, None));
        order.push(root);
        while let Some(&vertex) = order.get(next) {
            for &(to, owner) in &exits[vertex] {
                if !std::mem::replace(&mut is_reached[to], true) {
                    let is_shared = exits[vertex].iter().any(|other| other.0 == to && other.1 != owner);
                    children[vertex].push((to, owner.filter(|_| !is_shared)));
                    order.push(to);
                }
            }
            children[vertex].sort_by_key(|&(_, owner)| lean(owner));
            next += 1;
        }
    }

    // From the leaves up: each vertex's offset from its parent, and the outline of its subtree.
    let (mut places, mut outlines) = (vec![(0.0, 0.0); count], vec![Outline::new(); count]);
    for &vertex in order.iter().rev() {
        let below = side_by_side(&children[vertex], &mut outlines, &mut places, spacing);
        outlines[vertex] = [(-sizes[vertex].0, sizes[vertex].0)].into_iter().chain(below).collect();
    }
    side_by_side(&tops, &mut outlines, &mut places, spacing);
    for vertex in order {
        for &(child, _) in &children[vertex] {
            places[child] = (places[child].0 + places[vertex].0, places[vertex].1 + spacing.row);
        }
    }
    places
}

/// How far a subtree reaches to the left and to the right, in each of its rows.
type Outline = Vec<(f64, f64)>;

fn lean(owner: Option<Player>) -> i8 {
    match owner {
        Some(Player::Left) => -1,
        None => 0,
        Some(Player::Right) => 1,
    }
}

/// Sets subtrees as close as their outlines allow, around their parent at 0, and gives their joint outline.
fn side_by_side(trees: &[Exit], outlines: &mut [Outline], places: &mut [Xy], spacing: &Spacing) -> Outline {
    let mut joint = Outline::new();
    for &(tree, _) in trees {
        let own = std::mem::take(&mut outlines[tree]);
        let x = joint.iter().zip(&own).map(|(there, own)| there.1 + spacing.gap - own.0).fold(0.0, f64::max);
        places[tree].0 = x;
        for (row, (left, right)) in own.into_iter().enumerate() {
            match joint.get_mut(row) {
                Some(there) => there.1 = x + right,
                None => joint.push((x + left, x + right)),
            }
        }
    }
    let (Some(first), Some(last)) = (trees.first(), trees.last()) else { return joint };
    let side =
        |wanted: i8| trees.iter().filter(move |tree| lean(tree.1) == wanted).map(|tree| places[tree.0].0);
    let parent = match (side(-1).next_back(), side(1).next()) {
        (Some(left), Some(right)) => (left + right) / 2.0,
        _ if lean(last.1) < 0 => places[last.0].0 + spacing.row / 2.0,
        _ if lean(first.1) > 0 => places[first.0].0 - spacing.row / 2.0,
        _ => (places[first.0].0 + places[last.0].0) / 2.0,
    };
    trees.iter().for_each(|tree| places[tree.0].0 -= parent);
    joint.into_iter().map(|(left, right)| (left - parent, right - parent)).collect()
}
