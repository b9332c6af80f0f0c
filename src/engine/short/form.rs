//! Games as written, where the tree matters and not only the value.

use crate::engine::{Game, Player};
use crate::runtime::cache::SharedCache;
use crate::runtime::heap::{Collected, Stamp, Table, Trace, Tracer, traced};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::sync::LazyLock;

/// A game tree. Equality is that of the trees; compare [`Form::value`]s for equality of value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Form {
    Canonical(Game),
    Written(Tree),
}

/// An interned tree whose options stand in the order in which they were written.
#[derive(Clone, Copy)]
pub struct Tree(&'static Node);

struct Node {
    options: [Box<[Form]>; 2],
    value: Game,
    stamp: Stamp,
}

static TREES: Table<Node> = Table::new();
static NEGATIVES: LazyLock<SharedCache<Form, Form>> = LazyLock::new(|| SharedCache::new(8 << 20));

impl Form {
    pub fn new(left: Vec<Form>, right: Vec<Form>) -> Form {
        let value = Game::new(left.iter().map(|form| form.value()), right.iter().map(|form| form.value()));
        let sides = [&left[..], &right[..]];
        let build = |_| Node { options: sides.map(Box::from), value, stamp: Stamp::now() };
        let is_it = |node: &Node| node.options.each_ref().map(Box::as_ref) == sides;
        Form::Written(Tree(TREES.intern(FxBuildHasher.hash_one(sides), is_it, build)))
    }

    #[inline]
    pub fn value(self) -> Game {
        match self {
            Form::Canonical(game) => game,
            Form::Written(tree) => tree.0.value,
        }
    }

    /// A player's options, in the order in which they print.
    pub fn options(self, player: Player) -> Vec<Form> {
        match self {
            Form::Canonical(game) => game.options(player).into_iter().map(Form::Canonical).collect(),
            Form::Written(tree) => tree.0.options[player as usize].to_vec(),
        }
    }

    /// The option whose mean is best for `player`; among equals, the first as printed.
    pub fn option_of_best_mean(self, player: Player) -> Option<Form> {
        self.options(player).into_iter().min_by_key(|option| -player.view(option.value().mean()))
    }
}

impl Trace for Form {
    #[inline]
    fn trace(&self, tracer: &mut Tracer) {
        match self {
            Form::Canonical(game) => game.trace(tracer),
            Form::Written(tree) => tracer.object(tree.0),
        }
    }
}

traced!(Node { options, value } and not { stamp });

impl Collected for Node {
    fn stamp(&self) -> &Stamp {
        &self.stamp
    }

    fn bytes(&self) -> usize {
        size_of::<Node>() + self.options.iter().map(|side| size_of_val(&**side)).sum::<usize>()
    }
}

impl From<Game> for Form {
    fn from(game: Game) -> Form {
        Form::Canonical(game)
    }
}

impl std::ops::Neg for Form {
    type Output = Form;
    fn neg(self) -> Form {
        if let Form::Canonical(game) = self {
            return Form::Canonical(-game);
        }
        NEGATIVES.get_or_compute(self, || {
            let [right, left] =
                Player::BOTH.map(|player| self.options(player).into_iter().map(Form::neg).collect());
            Form::new(left, right)
        })
    }
}

impl PartialEq for Tree {
    fn eq(&self, other: &Tree) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Tree {}

impl std::hash::Hash for Tree {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}
