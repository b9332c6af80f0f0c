//! Interned canonical forms, up to the addition of a number.
//!
//! A shape is the canonical form of a game whose left stop is 0. Adding a number to any other game
//! than a number adds it to every option, so all the games that differ by a number share one shape
//! and whatever is cached for it.

use crate::engine::{Dyadic, Game, Player, Thermograph};
use crate::runtime::cache::mix;
use crate::runtime::halt::{self, Reason};
use crate::runtime::heap::{self, Collected, Stamp, Table, Trace, Tracer, traced};
use crate::runtime::limits;
use once_cell::race::{OnceBox, OnceRef};
use parking_lot::Mutex;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::sync::OnceLock;

pub struct Shape {
    /// Follows thread timing, so no output may depend on it. Another shape gets it once this one is freed.
    pub id: u32,
    /// 0 for a number, 1 for ups and a nimber, and otherwise more than 1 and than any option's.
    pub height: u32,
    pub stops: Stops,
    left_count: u32,
    /// Left's and then Right's, each side in the order of [`Game::storage_key`].
    options: Option<Box<[Game]>>,
    pub compact: Option<&'static Compact>,
    pub negative: OnceRef<'static, Shape>,
    /// For temperatures from 0 up. Below 0 it would depend on the number added.
    pub thermograph: OnceBox<Thermograph>,
    pub printed_options: OnceBox<[Box<[Game]>; 2]>,
    stamp: Stamp,
    /// Depends on no address or id.
    fingerprint: u32,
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
    options: OnceLock<CompactOptions>,
    stamp: Stamp,
}

struct CompactOptions {
    nimbers: [&'static [Game]; 2],
    /// The game with one up or down fewer, if that is the one option of the player whom it does not favour.
    nearer: Option<[Game; 1]>,
}

static NOTHING: Compact = Compact { ups: 0, nim: 0, options: OnceLock::new(), stamp: Stamp::everlasting() };

/// The shape of every number.
pub static NUMBER: Shape = Shape::of_compact(0, &NOTHING, Stamp::everlasting());

static SHAPES: Table<Shape> = Table::new();
static COMPACTS: Table<Compact> = Table::new();

impl Shape {
    const fn new(id: u32, height: u32, stops: Stops, stamp: Stamp) -> Shape {
        Shape {
            id,
            height,
            stops,
            left_count: 0,
            options: None,
            compact: None,
            negative: OnceRef::new(),
            thermograph: OnceBox::new(),
            printed_options: OnceBox::new(),
            stamp,
            fingerprint: 0,
        }
    }

    const fn of_compact(id: u32, compact: &'static Compact, stamp: Stamp) -> Shape {
        let (ups, nim) = (compact.ups, compact.nim);
        let stops = Stops {
            right: Dyadic::ZERO,
            at_most_left_stop: is_at_least_zero(-(ups as i128), nim),
            at_least_right_stop: is_at_least_zero(ups as i128, nim),
        };
        let mut shape = Shape::new(id, (ups != 0 || nim != 0) as u32, stops, stamp);
        shape.compact = Some(compact);
        shape.fingerprint = (ups as u32).rotate_left(16) ^ nim as u32;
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
        let (hash, is_it) =
            (FxBuildHasher.hash_one((ups, nim)), |own: &Compact| (own.ups, own.nim) == (ups, nim));
        SHAPES.intern(
            hash,
            |shape| shape.compact.is_some_and(is_it),
            |id| {
                let build = |_| Compact { ups, nim, options: OnceLock::new(), stamp: Stamp::now() };
                Shape::of_compact(id, COMPACTS.intern(hash, is_it, build), Stamp::now())
            },
        )
    }

    /// The shape with these options, which must be canonical, in storage order and of left stop 0.
    pub fn with_options(left: &[Game], right: &[Game], stops: Stops) -> &'static Shape {
        if let Some((ups, nim)) = as_ups_and_star(left, right) {
            return Shape::ups_and_star(ups, nim);
        }
        let build = |id: u32| {
            let highest = left.iter().chain(right).map(|option| option.shape.height).fold(1, u32::max);
            let mut shape = Shape::new(id, highest + 1, stops, Stamp::now());
            shape.left_count = left.len() as u32;
            shape.options = Some([left, right].concat().into());
            shape.fingerprint = mix(fingerprint_of(left) ^ fingerprint_of(right).rotate_left(1)) as u32;
            shape
        };
        let is_it = |shape: &Shape| shape.listed_options() == [left, right];
        SHAPES.intern(FxBuildHasher.hash_one((left, right)), is_it, build)
    }

    #[inline]
    pub fn is_number(&self) -> bool {
        std::ptr::eq(self, &NUMBER)
    }

    /// Left's options and Right's, in no order that output may depend on. A number has none here.
    #[inline]
    pub fn options(&self) -> [&[Game]; 2] {
        match self.compact {
            None => self.listed_options(),
            Some(compact) => compact.options(),
        }
    }

    #[inline]
    fn listed_options(&self) -> [&[Game]; 2] {
        self.options.as_deref().unwrap_or_default().split_at(self.left_count as usize).into()
    }

    #[inline]
    pub fn options_of(&self, player: Player) -> &[Game] {
        self.options()[player as usize]
    }
}

/// Whether so many ups and this nimber add up to 0 or more.
pub const fn is_at_least_zero(ups: i128, nim: u64) -> bool {
    ups > 1 || (ups == 1 && nim != 1) || (ups == 0 && nim == 0)
}

/// A sum, since the order of the options follows their ids.
fn fingerprint_of(side: &[Game]) -> u64 {
    let of_option = |game: &Game| mix(game.shift.bits() ^ u64::from(game.shape.fingerprint).rotate_right(20));
    side.iter().map(of_option).fold(0, u64::wrapping_add)
}

impl Trace for Shape {
    fn trace(&self, tracer: &mut Tracer) {
        (&self.options, ({ self.stops.right }, self.thermograph.get())).trace(tracer);
        self.compact.inspect(|compact| tracer.object(*compact));
        self.negative.get().inspect(|negative| tracer.object(*negative));
    }
}

impl Collected for Shape {
    fn stamp(&self) -> &Stamp {
        &self.stamp
    }

    fn bytes(&self) -> usize {
        let options = self.options.as_deref().map_or(0, size_of_val);
        let printed = self.printed_options.get().map_or(0, |sides| size_of_val(sides) + options);
        size_of::<Shape>() + options + printed + self.thermograph.get().map_or(0, Thermograph::bytes)
    }

    fn fingerprint(&self) -> Option<u32> {
        Some(self.fingerprint)
    }
}

traced!(Compact { options } and not { ups, nim, stamp });
// The lists of nimbers are kept for ever.
traced!(CompactOptions { nearer } and not { nimbers });

impl Collected for Compact {
    fn stamp(&self) -> &Stamp {
        &self.stamp
    }

    fn bytes(&self) -> usize {
        size_of::<Compact>()
    }
}

impl Compact {
    #[inline]
    fn options(&self) -> [&[Game]; 2] {
        let CompactOptions { nimbers: [near, far], nearer } =
            self.options.get_or_init(|| self.list_options());
        let far = nearer.as_ref().map_or(*far, |only| only);
        if self.ups < 0 { [far, near] } else { [near, far] }
    }

    /// Those of the player whom it favours come first.
    fn list_options(&self) -> CompactOptions {
        let (counts, nearer) = match (self.ups.abs(), self.nim) {
            (0, nim) => ([nim; 2], None),
            (1, 1) => ([2, 1], None),
            _ => ([1, 0], Some([Game::ups_and_star(self.ups - self.ups.signum(), self.nim ^ 1)])),
        };
        CompactOptions { nimbers: counts.map(nimbers_below), nearer }
    }
}

/// All nimbers share one list of options, or listing those of `*n`'s followers would take n² space.
fn nimbers_below(count: u64) -> &'static [Game] {
    static NIMBERS: Mutex<&'static [Game]> = Mutex::new(&[]);
    limits::OPTIONS.check(count);
    let mut nimbers = NIMBERS.lock();
    if (nimbers.len() as u64) < count {
        let longer = Vec::from_iter((0..count.next_power_of_two()).map(|nim| Game::ups_and_star(0, nim)));
        *nimbers = heap::keep_for_ever(longer).leak();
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
