//! Interned canonical forms, up to the addition of a number.
//!
//! A shape is the canonical form of a game whose left stop is 0. Adding a number to any other game
//! than a number adds it to every option, so all the games that differ by a number share one shape
//! and whatever is cached for it. Shapes are never freed.

use crate::engine::{Dyadic, Game, Player, Thermograph};
use crate::runtime::cache::{Padded, SHARDS, shard_of};
use crate::runtime::halt::{self, Reason};
use crate::runtime::limits;
use hashbrown::HashTable;
use once_cell::race::{OnceBox, OnceRef};
use parking_lot::Mutex;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::sync::OnceLock;

pub struct Shape {
    /// Follows thread timing, so no output may depend on it.
    pub id: u32,
    /// 0 for a number, 1 for ups and a nimber, and otherwise more than 1 and than any option's.
    pub height: u32,
    pub stops: Stops,
    left_count: u32,
    /// Left's and then Right's, each side in the order of [`Game::storage_key`].
    options: &'static [Game],
    pub compact: Option<&'static Compact>,
    pub negative: OnceRef<'static, Shape>,
    /// For temperatures from 0 up. Below 0 it would depend on the number added.
    pub thermograph: OnceBox<Thermograph>,
    pub printed_options: OnceBox<[Box<[Game]>; 2]>,
}

/// All that decides how a game with left stop 0 compares with a number.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
pub struct Stops {
    pub right: Dyadic,
    pub at_most_left_stop: bool,
    pub at_least_right_stop: bool,
}

/// Some ups and a nimber, whose options are listed only when they are asked for.
pub struct Compact {
    pub ups: i64,
    pub nim: u64,
    options: OnceLock<[&'static [Game]; 2]>,
}

static NOTHING: Compact = Compact { ups: 0, nim: 0, options: OnceLock::new() };

/// The shape of every number.
pub static NUMBER: Shape = Shape::of_compact(0, &NOTHING);

struct Shard {
    shapes: HashTable<(u64, &'static Shape)>,
}

static INTERNED: [Padded<Mutex<Shard>>; SHARDS] =
    [const { Padded(Mutex::new(Shard { shapes: HashTable::new() })) }; SHARDS];

fn intern(hash: u64, is_it: impl Fn(&Shape) -> bool, build: impl FnOnce(u32) -> Shape) -> &'static Shape {
    let index = shard_of(hash);
    let shapes = &mut INTERNED[index].0.lock().shapes;
    if let Some(&(_, shape)) = shapes.find(hash, |&(stored, shape)| stored == hash && is_it(shape)) {
        return shape;
    }
    let Ok(id) = i32::try_from((shapes.len() + 1) * SHARDS + index) else {
        halt::stop(Reason::TooLarge("there are too many distinct games to keep"));
    };
    let shape = &*Box::leak(Box::new(build(id as u32)));
    shapes.insert_unique(hash, (hash, shape), |entry| entry.0);
    shape
}

impl Shape {
    const fn new(id: u32, height: u32, stops: Stops) -> Shape {
        let negative = OnceRef::new();
        let thermograph = OnceBox::new();
        let printed_options = OnceBox::new();
        let (left_count, options, compact) = (0, &[], None);
        Shape { id, height, stops, left_count, options, compact, negative, thermograph, printed_options }
    }

    const fn of_compact(id: u32, compact: &'static Compact) -> Shape {
        let (ups, nim) = (compact.ups, compact.nim);
        let stops = Stops {
            right: Dyadic::ZERO,
            at_most_left_stop: is_at_least_zero(-(ups as i128), nim),
            at_least_right_stop: is_at_least_zero(ups as i128, nim),
        };
        let mut shape = Shape::new(id, (ups != 0 || nim != 0) as u32, stops);
        shape.compact = Some(compact);
        shape
    }

    pub fn ups_and_star(ups: i128, nim: u64) -> &'static Shape {
        if ups.unsigned_abs() > i64::MAX as u128 {
            halt::stop(Reason::TooLarge("a game can hold at most 2^63 - 1 ups or downs"));
        }
        let ups = ups as i64;
        if (ups, nim) == (0, 0) {
            return &NUMBER;
        }
        intern(
            FxBuildHasher.hash_one((ups, nim)),
            |shape| shape.compact.is_some_and(|compact| (compact.ups, compact.nim) == (ups, nim)),
            |id| Shape::of_compact(id, Box::leak(Box::new(Compact { ups, nim, options: OnceLock::new() }))),
        )
    }

    /// The shape with these options, which must be canonical, in storage order and of left stop 0.
    pub fn with_options(left: &[Game], right: &[Game], stops: Stops) -> &'static Shape {
        if let Some((ups, nim)) = as_ups_and_star(left, right) {
            return Shape::ups_and_star(ups, nim);
        }
        let build = |id: u32| {
            let highest = left.iter().chain(right).map(|option| option.shape.height).fold(1, u32::max);
            let mut shape = Shape::new(id, highest + 1, stops);
            shape.left_count = left.len() as u32;
            shape.options = [left, right].concat().leak();
            shape
        };
        let is_it = |shape: &Shape| shape.options.split_at(shape.left_count as usize) == (left, right);
        intern(FxBuildHasher.hash_one((left, right)), is_it, build)
    }

    #[inline]
    pub fn is_number(&self) -> bool {
        std::ptr::eq(self, &NUMBER)
    }

    /// Left's options and Right's, in no order that output may depend on. A number has none here.
    #[inline]
    pub fn options(&self) -> [&'static [Game]; 2] {
        match self.compact {
            None => self.options.split_at(self.left_count as usize).into(),
            Some(compact) => *compact.options.get_or_init(|| compact.list_options()),
        }
    }

    #[inline]
    pub fn options_of(&self, player: Player) -> &'static [Game] {
        self.options()[player as usize]
    }
}

/// Whether so many ups and this nimber add up to 0 or more.
pub const fn is_at_least_zero(ups: i128, nim: u64) -> bool {
    ups > 1 || (ups == 1 && nim != 1) || (ups == 0 && nim == 0)
}

impl Compact {
    fn list_options(&self) -> [&'static [Game]; 2] {
        if self.ups == 0 {
            return [nimbers_below(self.nim); 2];
        }
        let mut sides = match (self.ups.abs(), self.nim) {
            (1, 1) => [nimbers_below(2), nimbers_below(1)],
            _ => [
                nimbers_below(1),
                vec![Game::ups_and_star(self.ups - self.ups.signum(), self.nim ^ 1)].leak(),
            ],
        };
        if self.ups < 0 {
            sides.reverse();
        }
        sides
    }
}

/// All nimbers share one list of options, or listing those of `*n`'s followers would take n² space.
fn nimbers_below(count: u64) -> &'static [Game] {
    static NIMBERS: Mutex<&'static [Game]> = Mutex::new(&[]);
    limits::OPTIONS.check(count);
    let mut nimbers = NIMBERS.lock();
    if (nimbers.len() as u64) < count {
        *nimbers =
            (0..count.next_power_of_two()).map(|nim| Game::ups_and_star(0, nim)).collect::<Vec<_>>().leak();
    }
    &nimbers[..count as usize]
}

/// Recognises the options that [`Compact::list_options`] gives, in any order.
pub fn as_ups_and_star(left: &[Game], right: &[Game]) -> Option<(i128, u64)> {
    let parts = |game: &Game| {
        let compact = game.shape.compact.filter(|_| game.shift == Dyadic::ZERO)?;
        Some((i128::from(compact.ups), compact.nim))
    };
    let is_nimbers_below = |side: &[Game], count: usize| {
        side.len() == count
            && side.iter().all(|g| parts(g).is_some_and(|(ups, nim)| ups == 0 && nim < count as u64))
    };
    if is_nimbers_below(left, left.len()) && is_nimbers_below(right, left.len()) {
        return Some((0, left.len() as u64));
    }
    [(1, left, right), (-1, right, left)].into_iter().find_map(|(sign, near, far)| {
        let [only] = far else { return None };
        let (ups, nim) = parts(only)?;
        match (ups, nim) {
            (0, 0) => is_nimbers_below(near, 2).then_some((sign, 1)),
            _ => (ups * sign >= 0 && is_nimbers_below(near, 1)).then_some((ups + sign, nim ^ 1)),
        }
    })
}
