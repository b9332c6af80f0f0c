//! Forms with kos: game graphs that are kept, and not simplified to a value.

use super::{Graph, Node};
use crate::engine::loopy::{self, Target};
use crate::engine::{Dyadic, Form, Game, Player};
use crate::runtime::heap::{Trace, Tracer};
use crate::runtime::limits;

pub type KoOption = Target<Form>;

/// A graph whose root can reach a cycle. Its leaves are numbers with ups and a nimber, no two of its nodes unfold
/// alike, and their order depends on the structure alone. So `==` holds for forms that unfold alike.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct KoForm(loopy::Graph<Game>);

/// One node for the root and for each form below it, down to those that `is_leaf` accepts.
fn spelt_out(
    graph: &loopy::Graph<Form>,
    root: KoOption,
    is_leaf: impl Fn(Game) -> bool,
) -> loopy::Graph<Game> {
    let mut moves = 0;
    let (graph, _) = loopy::Graph::explore([root], |from, player, numbering| {
        let options = match from {
            Target::Node(node) => graph.moves(node, player).to_vec(),
            Target::Leaf(form) => form.options(player).into_iter().map(Target::Leaf).collect(),
        };
        moves += options.len() as u64;
        limits::LIST_LENGTH.check(moves);
        let target = |option| match option {
            Target::Leaf(Form::Canonical(game)) if is_leaf(game) => Target::Leaf(game),
            _ => numbering.node(option),
        };
        options.into_iter().map(target).collect()
    });
    graph
}

/// The tree of the root, if it reaches no cycle.
fn tree(graph: &loopy::Graph<Form>) -> Option<Form> {
    let mut trees = vec![None; graph.nodes.len()];
    for members in graph.components().bottom_up() {
        let form =
            |option: &KoOption| option.node().map_or_else(|| option.leaf().copied(), |node| trees[node]);
        let sides = graph.nodes[members[0]].each_ref().map(|side| side.iter().map(form).collect());
        if let [Some(left), Some(right)] = sides {
            trees[members[0]] = Some(Form::new(left, right));
        }
    }
    trees[0]
}

impl Trace for KoForm {
    fn trace(&self, tracer: &mut Tracer) {
        self.0.trace(tracer);
    }
}

impl KoForm {
    /// If the root reaches no cycle, the error is the ordinary form that it is.
    pub fn new(graph: &loopy::Graph<Form>) -> Result<KoForm, Form> {
        if let Some(tree) = tree(graph) {
            return Err(tree);
        }
        let graph = spelt_out(graph, Target::Node(0), |game| game.as_compact().is_some());
        Ok(KoForm(graph.folded(|a, b| a.printed_order(*b))))
    }

    pub fn written(&self) -> &loopy::Graph<Game> {
        &self.0
    }

    fn with_forms(&self) -> loopy::Graph<Form> {
        self.0.map_leaves(|&game| game.into())
    }

    /// A player's options, as they print. Those that reach no cycle are errors, as in [`KoForm::new`].
    pub fn options(&self, player: Player) -> Vec<Result<KoForm, Form>> {
        let graph = self.with_forms();
        let option = |target: &KoOption| match *target {
            Target::Node(node) => KoForm::new(&graph.starting_at(node)),
            Target::Leaf(form) => Err(form),
        };
        graph.moves(0, player).iter().map(option).collect()
    }

    pub fn negative(&self) -> KoForm {
        let mut graph = self.0.map_leaves(|&game| -game);
        graph.nodes.iter_mut().for_each(|sides| sides.reverse());
        KoForm(graph.folded(|a, b| a.printed_order(*b)))
    }

    /// The root's moves are its options, in order.
    pub fn graph(&self) -> Graph {
        banking(&spelt_out(&self.with_forms(), Target::Node(0), Game::is_integer))
    }
}

impl From<Form> for Graph {
    /// The root's moves are the form's options, in order, unless it is an integer, which has no moves.
    fn from(form: Form) -> Graph {
        let (root, banked) = match form {
            Form::Canonical(game) if game.is_integer() => (Game::ZERO.into(), game.left_stop()),
            _ => (form, Dyadic::ZERO),
        };
        let mut graph =
            banking(&spelt_out(&loopy::Graph { nodes: Vec::new() }, Target::Leaf(root), Game::is_integer));
        graph.banked = banked;
        graph
    }
}

/// A move to an integer banks it, and leads to a last node that has no moves.
fn banking(spelt: &loopy::Graph<Game>) -> Graph {
    let (mut graph, end) = (Graph::default(), spelt.nodes.len() as Node);
    let made = |target: &Target<Game>| match *target {
        Target::Node(node) => (node as Node, Dyadic::ZERO),
        Target::Leaf(integer) => (end, integer.left_stop()),
    };
    for sides in spelt.nodes.iter().chain(spelt.leaves().next().and(Some(&[Vec::new(), Vec::new()]))) {
        graph.push(Dyadic::ZERO, sides.each_ref().map(|side| side.iter().map(made)));
    }
    graph.finish()
}
