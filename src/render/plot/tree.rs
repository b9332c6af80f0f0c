//! Game trees, in which Left's moves go down to the left and Right's down to the right.

use crate::engine::spelling::Spelling;
use crate::engine::{Form, Player};
use crate::render::scene::*;
use crate::value::{Error, Result};
use rustc_hash::{FxHashMap, FxHashSet};

/// A larger tree has each position's moves drawn only once.
const MOST_UNSHARED: usize = 100;
const MOST_POSITIONS: usize = 1000;
/// The longest value that is written at a position with moves, and at one without.
const LONGEST_INNER: usize = 14;
const LONGEST_LEAF: usize = 24;
const ROW: f64 = 60.0;
const GAP: f64 = 14.0;

struct Node {
    form: Form,
    level: u64,
    /// Places in the list of nodes, which come after this one's.
    options: [Vec<usize>; 2],
}

struct Tree {
    /// Level by level, so that a shared position is opened where it is nearest to the root.
    nodes: Vec<Node>,
    /// The positions that are opened once and met again, each with its number.
    shared: FxHashMap<Form, usize>,
}

fn has_short_name(form: Form) -> bool {
    matches!(form, Form::Canonical(game) if matches!(game.spelling(), Spelling::Short { .. }))
}

impl Tree {
    /// `None` if it has more than `most` nodes.
    fn grow(root: Form, depth: Option<u64>, shares: bool, most: usize) -> Option<Tree> {
        let leaf = |form: Form, level: u64| Node { form, level, options: Default::default() };
        let mut tree = Tree { nodes: vec![leaf(root, 0)], shared: FxHashMap::default() };
        let (mut opened, mut next) = (FxHashSet::default(), 0);
        while let Some(&Node { form, level, .. }) = tree.nodes.get(next) {
            let is_end = (level > 0 && has_short_name(form)) || depth == Some(level);
            if shares && opened.contains(&form) {
                let number = tree.shared.len() + 1;
                tree.shared.entry(form).or_insert(number);
            } else if !is_end {
                for player in Player::BOTH {
                    let start = tree.nodes.len();
                    tree.nodes.extend(form.options(player).into_iter().map(|option| leaf(option, level + 1)));
                    tree.nodes[next].options[player as usize] = (start..tree.nodes.len()).collect();
                }
                opened.extend(tree.nodes[next].options.iter().any(|side| !side.is_empty()).then_some(form));
            }
            if tree.nodes.len() > most {
                return None;
            }
            next += 1;
        }
        Some(tree)
    }

    /// `None` for a plain dot.
    fn label(&self, node: &Node) -> Option<Label> {
        let value = node.form.value().into();
        let is_leaf = node.options.iter().all(Vec::is_empty);
        let own = Label::whole_value(&value, LONGEST_INNER);
        match (self.shared.get(&node.form), own) {
            (Some(number), Some(own)) if !is_leaf => Some(Label::text(&format!("#{number}: ")).then(&own)),
            (Some(number), _) => Some(Label::text(&format!("#{number}"))),
            (None, _) if is_leaf => Some(Label::value(&value, LONGEST_LEAF)),
            (None, own) => own,
        }
    }
}

pub fn draw(root: Form, depth: Option<u64>) -> Result<Scene> {
    let tree = Tree::grow(root, depth, false, MOST_UNSHARED)
        .or_else(|| Tree::grow(root, depth, true, MOST_POSITIONS));
    let tree = tree.ok_or_else(|| {
        Error::new(format!(
            "this tree has more than {MOST_POSITIONS} positions, even with repeated ones shared"
        ))
        .help("draw only its top, with the setting `(depth = 2)`, or draw its thermograph")
        .in_argument(0)
    })?;
    let labels: Vec<Option<Label>> = tree.nodes.iter().map(|node| tree.label(node)).collect();

    // From the leaves up: how far each subtree reaches to either side, and its root's offset from its parent.
    let (mut reach, mut xs) = (vec![[0.0; 2]; labels.len()], vec![0.0; labels.len()]);
    for (index, node) in tree.nodes.iter().enumerate().rev() {
        let half = labels[index].as_ref().map_or(DOT_RADIUS, |label| label.width() / 2.0);
        for (side, sign) in [(0, -1.0), (1, 1.0)] {
            let mut outwards = node.options[side].clone();
            if side == 0 {
                outwards.reverse();
            }
            let mut edge = 0.0;
            for option in outwards {
                let offset = edge + GAP + reach[option][1 - side];
                (xs[option], edge) = (sign * offset, offset + reach[option][side]);
            }
            reach[index][side] = half.max(edge);
        }
    }

    // Rows with long moves into them stand further apart, or those moves would lie on top of each other.
    let mut ys = vec![0.0];
    let mut offsets = xs.iter();
    for row in tree.nodes.chunk_by(|a, b| a.level == b.level) {
        let longest = offsets.by_ref().take(row.len()).fold(0.0, |most, x| x.abs().max(most));
        ys.push(ys[ys.len() - 1] + (longest / 8.0).clamp(ROW, 4.0 * ROW));
    }

    let mut scene = Scene::new("A game tree");
    let clearance = |index: usize| if labels[index].is_some() { LINE_HEIGHT / 2.0 + 2.0 } else { 0.0 };
    for (index, node) in tree.nodes.iter().enumerate() {
        let (x, y) = (xs[index], ys[node.level as usize + 1]);
        for (options, colour) in node.options.iter().zip(PALETTE) {
            for &option in options {
                xs[option] += x;
                let ends = [
                    (x, y + clearance(index)),
                    (xs[option], ys[node.level as usize + 2] - clearance(option)),
                ];
                scene.line(ends, Pen::solid(colour, 1.5));
            }
        }
        let text = labels[index].clone().map(|label| Mark::Text((x, y), Anchor::Middle, label, INK));
        scene.marks.push(text.unwrap_or(Mark::Dot((x, y), INK)));
    }
    if !tree.shared.is_empty() {
        scene.note("Positions with the same # are the same, and their moves are drawn once.");
    }
    Ok(scene)
}
