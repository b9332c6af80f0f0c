//! Canonical forms, interned so that equal games are the same object.

use crate::engine::theory::mex;
use crate::runtime::cache::{Padded, SHARDS, shard_of};
use crate::runtime::heap::traced;
use crate::runtime::{deeper, halt, limits};
use hashbrown::HashTable;
use parking_lot::Mutex;
use rustc_hash::FxHasher;
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock, Weak};

/// A misère game in canonical form. Two are equal just when no sum tells them apart.
///
/// The order is for listing only: nim heaps by size, and then other games by birthday and by options.
#[derive(Clone)]
pub struct Misere(pub(super) Shape);

#[derive(Clone)]
pub(super) enum Shape {
    Heap(u64),
    /// Any game that is not a nim heap.
    Tree(Arc<Node>),
}

pub(super) struct Node {
    /// In rising order.
    pub options: Box<[Misere]>,
    hash: u64,
    birthday: u64,
    nim_value: u64,
    misere_nim_value: u64,
    is_tame: bool,
    pub exponents: OnceLock<Box<[u64]>>,
}

/// Nodes by their hashes. The table keeps none alive.
type Nodes = HashTable<(u64, Weak<Node>)>;

static NODES: [Padded<Mutex<Nodes>>; SHARDS] = [const { Padded(Mutex::new(HashTable::new())) }; SHARDS];

traced!(nothing in Misere);

impl Misere {
    pub const ZERO: Misere = Misere::heap(0);

    /// The size must be below 2^63, which leaves room for the birthdays of games above it.
    pub const fn heap(size: u64) -> Misere {
        Misere(Shape::Heap(size))
    }

    /// The canonical form of the game with these options.
    pub fn new(mut options: Vec<Misere>) -> Misere {
        options.sort_unstable();
        options.dedup();
        let nim_value = mex(&options.iter().map(Misere::nim_value).collect::<Vec<_>>());
        simpler_form(&options, nim_value).unwrap_or_else(|| intern(options, nim_value))
    }

    pub fn as_heap(&self) -> Option<u64> {
        match self.0 {
            Shape::Heap(size) => Some(size),
            Shape::Tree(_) => None,
        }
    }

    /// The options, in rising order.
    pub fn options(&self) -> impl DoubleEndedIterator<Item = Misere> {
        let (heaps, trees) = match &self.0 {
            Shape::Heap(size) => (0..*size, &[][..]),
            Shape::Tree(node) => (0..0, &node.options[..]),
        };
        limits::OPTIONS.check(heaps.end);
        heaps.map(Misere::heap).chain(trees.iter().cloned())
    }

    fn has_option(&self, option: &Misere) -> bool {
        match &self.0 {
            Shape::Heap(size) => option.as_heap().is_some_and(|smaller| smaller < *size),
            Shape::Tree(node) => node.options.contains(option),
        }
    }

    pub fn birthday(&self) -> u64 {
        match &self.0 {
            Shape::Heap(size) => *size,
            Shape::Tree(node) => node.birthday,
        }
    }

    /// The size of the nim heap that it would equal in normal play.
    pub fn nim_value(&self) -> u64 {
        match &self.0 {
            Shape::Heap(size) => *size,
            Shape::Tree(node) => node.nim_value,
        }
    }

    /// The size of the nim heap that makes a loss for the first player when added to it.
    pub fn misere_nim_value(&self) -> u64 {
        match &self.0 {
            Shape::Heap(size @ (0 | 1)) => size ^ 1,
            Shape::Heap(size) => *size,
            Shape::Tree(node) => node.misere_nim_value,
        }
    }

    pub fn first_player_loses(&self) -> bool {
        self.misere_nim_value() == 0
    }

    /// Whether the two nim values of every follower are equal, or are 0 and 1.
    pub fn is_tame(&self) -> bool {
        match &self.0 {
            Shape::Heap(_) => true,
            Shape::Tree(node) => node.is_tame,
        }
    }
}

/// The nim heap that has just these options, or the game whose options are the rest once some are reversed.
fn simpler_form(options: &[Misere], nim_value: u64) -> Option<Misere> {
    let Some(last) = options.last() else { return Some(Misere::ZERO) };
    let has_lost_option = || options.iter().any(Misere::first_player_loses);
    if last.as_heap().is_some() {
        return (nim_value > 0 || has_lost_option()).then_some(Misere::heap(nim_value));
    }
    let simplifies_to = |simpler: &&Misere| {
        if simpler.nim_value() != nim_value {
            return false;
        }
        halt::checkpoint();
        let (kept, extra): (Vec<_>, Vec<_>) = options.iter().partition(|option| simpler.has_option(option));
        let has_all_its_options = match &simpler.0 {
            Shape::Heap(size) => kept.len() as u64 == *size,
            Shape::Tree(node) => kept.len() == node.options.len(),
        };
        // The proviso: with no move left the first player wins, and so must win the longer game too.
        has_all_its_options
            && extra.iter().all(|option| option.has_option(simpler))
            && (!kept.is_empty() || has_lost_option())
    };
    // The last option has the latest birthday, so it cannot be one of those that the simpler game keeps.
    let Shape::Tree(last) = &last.0 else { return None };
    last.options.iter().find(simplifies_to).cloned()
}

fn intern(options: Vec<Misere>, nim_value: u64) -> Misere {
    let mut hasher = FxHasher::default();
    options.hash(&mut hasher);
    let hash = hasher.finish().wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mut nodes = NODES[shard_of(hash)].0.lock();
    let same_hash = nodes.iter_hash(hash).filter(|entry| entry.0 == hash);
    if let Some(node) = same_hash.filter_map(|entry| entry.1.upgrade()).find(|node| *node.options == options)
    {
        return Misere(Shape::Tree(node));
    }
    if nodes.len() == nodes.capacity() {
        nodes.retain(|entry| entry.1.strong_count() > 0);
        let alive = nodes.len();
        nodes.reserve(alive / 2, |entry| entry.0);
    }
    let node = Arc::new(Node::new(options.into(), hash, nim_value));
    nodes.insert_unique(hash, (hash, Arc::downgrade(&node)), |entry| entry.0);
    Misere(Shape::Tree(node))
}

impl Node {
    fn new(options: Box<[Misere]>, hash: u64, nim_value: u64) -> Node {
        let misere_nim_value = mex(&options.iter().map(Misere::misere_nim_value).collect::<Vec<_>>());
        let values_agree = nim_value == misere_nim_value || nim_value + misere_nim_value == 1;
        Node {
            hash,
            birthday: options.iter().map(Misere::birthday).fold(0, u64::max) + 1,
            nim_value,
            misere_nim_value,
            is_tame: values_agree && options.iter().all(Misere::is_tame),
            exponents: OnceLock::new(),
            options,
        }
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        // A game can be deeper than the stack.
        deeper(|| drop(std::mem::take(&mut self.options)));
    }
}

impl PartialEq for Misere {
    fn eq(&self, other: &Misere) -> bool {
        match (&self.0, &other.0) {
            (Shape::Heap(a), Shape::Heap(b)) => a == b,
            (Shape::Tree(a), Shape::Tree(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

impl Eq for Misere {}

impl Hash for Misere {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(match &self.0 {
            Shape::Heap(size) => *size,
            Shape::Tree(node) => node.hash,
        });
    }
}

impl Ord for Misere {
    fn cmp(&self, other: &Misere) -> Ordering {
        let (mut a, mut b) = (self, other);
        loop {
            let (x, y) = match (&a.0, &b.0) {
                (Shape::Heap(x), Shape::Heap(y)) => return x.cmp(y),
                (Shape::Heap(_), Shape::Tree(_)) => return Ordering::Less,
                (Shape::Tree(_), Shape::Heap(_)) => return Ordering::Greater,
                (Shape::Tree(x), Shape::Tree(y)) => (x, y),
            };
            let sizes = (x.birthday, x.options.len()).cmp(&(y.birthday, y.options.len()));
            if sizes.is_ne() || Arc::ptr_eq(x, y) {
                return sizes;
            }
            let mut pairs = x.options.iter().zip(&y.options).rev();
            (a, b) = pairs.find(|(x, y)| x != y).expect("interned games differ in an option");
        }
    }
}

impl PartialOrd for Misere {
    fn partial_cmp(&self, other: &Misere) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
