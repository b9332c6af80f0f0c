//! Short partizan games, as values.

use super::shape::{NUMBER, Shape};
use super::workspace;
use crate::engine::{Dyadic, Player};
use crate::runtime::deeper;
use crate::runtime::heap::{self, Trace, Tracer};
use smallvec::SmallVec;
use std::cmp::Ordering;

/// The value of a short partizan game, held as its canonical form.
///
/// Games are cheap to copy and safe to share between threads. `==` is equality of value, and the
/// order is the partial order of games: `partial_cmp` gives `None` for games that are confused.
#[derive(Clone, Copy)]
pub struct Game {
    /// The number added to the shape, which is the game's left stop.
    pub(in crate::engine) shift: Dyadic,
    pub(in crate::engine) shape: &'static Shape,
}

pub type Options = SmallVec<[Game; 8]>;

impl Game {
    pub const ZERO: Game = Game::number(Dyadic::ZERO);

    /// The value of `{left | right}`.
    pub fn new(left: impl IntoIterator<Item = Game>, right: impl IntoIterator<Item = Game>) -> Game {
        Game::from_options(&Options::from_iter(left), &Options::from_iter(right))
    }

    pub(crate) fn from_options(left: &[Game], right: &[Game]) -> Game {
        workspace::with(|workspace| workspace.canonical(left, right))
    }

    #[inline]
    pub const fn number(number: Dyadic) -> Game {
        Game { shift: number, shape: &NUMBER }
    }

    /// So many ups (downs, if negative) plus the nimber `*nim`.
    pub fn ups_and_star(ups: i64, nim: u64) -> Game {
        Game::of(Shape::ups_and_star(ups.into(), nim))
    }

    #[inline]
    pub(in crate::engine) fn of(shape: &'static Shape) -> Game {
        Game { shift: Dyadic::ZERO, shape }
    }

    #[inline]
    pub fn as_number(self) -> Option<Dyadic> {
        self.is_number().then_some(self.shift)
    }

    #[inline]
    pub(crate) fn is_number(self) -> bool {
        self.shape.is_number()
    }

    pub(crate) fn is_integer(self) -> bool {
        self.is_number() && self.shift.is_integer()
    }

    /// Whether both stops are 0, as they are for 0 itself.
    pub(crate) fn is_infinitesimal(self) -> bool {
        self.left_stop() == Dyadic::ZERO && self.right_stop() == Dyadic::ZERO
    }

    /// The number, the ups and the nimber, of a game that is the sum of those.
    pub(crate) fn as_compact(self) -> Option<(Dyadic, i64, u64)> {
        self.shape.compact.map(|compact| (self.shift, compact.ups, compact.nim))
    }

    #[inline]
    pub fn left_stop(self) -> Dyadic {
        self.shift
    }

    #[inline]
    pub fn right_stop(self) -> Dyadic {
        self.shift + self.shape.stops.right
    }

    /// The stop when `first` moves first.
    pub(crate) fn stop(self, first: Player) -> Dyadic {
        match first {
            Player::Left => self.left_stop(),
            Player::Right => self.right_stop(),
        }
    }

    #[inline]
    pub(crate) fn plus_number(self, number: Dyadic) -> Game {
        Game { shift: self.shift + number, shape: self.shape }
    }

    /// The game less its left stop: the same for all games that differ by a number.
    #[inline]
    pub(crate) fn unshifted(self) -> Game {
        Game::of(self.shape)
    }

    /// A cheap measure of depth: 0 for a number, 1 with ups and a nimber, 2 for a switch, and so on.
    pub(crate) fn height(self) -> u32 {
        self.shape.height
    }

    /// A player's options in the canonical form, in the order in which they print.
    pub fn options(self, player: Player) -> Vec<Game> {
        if self.is_number() {
            return self.any_options(player).into_vec();
        }
        self.printed_shape_options()[player as usize].iter().map(|g| g.plus_number(self.shift)).collect()
    }

    /// Faster than [`Game::options`], but in an order that follows thread timing.
    pub(crate) fn any_options(self, player: Player) -> Options {
        match self.as_number() {
            Some(number) => number_option(number, player).map(Game::number).into_iter().collect(),
            None => self.shape.options_of(player).iter().map(|g| g.plus_number(self.shift)).collect(),
        }
    }

    /// `{f(Left, x) for Left's options x | f(Right, x) for Right's}`, visited in no fixed order.
    pub(crate) fn map_options(self, mut f: impl FnMut(Player, Game) -> Game) -> Game {
        let [left, right] = Player::BOTH
            .map(|player| self.any_options(player).into_iter().map(|g| f(player, g)).collect::<Options>());
        Game::from_options(&left, &right)
    }

    fn printed_shape_options(self) -> &'static [Box<[Game]>; 2] {
        self.shape.printed_options.get_or_init(|| {
            Box::new(self.shape.options().map(|side| {
                let mut side: Box<[Game]> = side.into();
                side.sort_by(|a, b| a.printed_order(*b));
                heap::note_made(size_of_val(&side) + size_of_val(&*side));
                side
            }))
        })
    }

    /// A total order that depends on the values alone: simpler games first, then lower ones.
    ///
    /// Results depend on it, since a tie between options goes to the first as printed.
    pub(crate) fn printed_order(self, other: Game) -> Ordering {
        let key = |game: Game| {
            let compact = game.shape.compact.map(|compact| (compact.ups.abs(), compact.ups < 0, compact.nim));
            (game.height(), game.left_stop(), game.right_stop(), compact)
        };
        if self == other {
            return Ordering::Equal;
        }
        key(self).cmp(&key(other)).then_with(|| {
            deeper(|| {
                let sides = self.printed_shape_options().iter().zip(other.printed_shape_options());
                let mut orders = sides.flat_map(|(mine, theirs)| {
                    let pairs = mine.iter().zip(theirs).map(|(a, b)| a.printed_order(*b));
                    pairs.chain([mine.len().cmp(&theirs.len())])
                });
                orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
            })
        })
    }

    /// A fast total order, good within this process only.
    #[inline]
    pub(crate) fn storage_key(&self) -> (u32, u64) {
        (self.shape.id, self.shift.bits())
    }
}

fn number_option(number: Dyadic, player: Player) -> Option<Dyadic> {
    let can_move = !number.is_integer() || player.view(number) > Dyadic::ZERO;
    can_move.then(|| number - player.view(Dyadic::new(1, number.exponent())))
}

impl Trace for Game {
    #[inline]
    fn trace(&self, tracer: &mut Tracer) {
        self.shift.trace(tracer);
        if !self.is_number() {
            tracer.object(self.shape);
        }
    }
}

impl From<i64> for Game {
    fn from(integer: i64) -> Game {
        Game::number(integer.into())
    }
}

impl PartialEq for Game {
    #[inline]
    fn eq(&self, other: &Game) -> bool {
        std::ptr::eq(self.shape, other.shape) && self.shift == other.shift
    }
}

impl Eq for Game {}

impl std::hash::Hash for Game {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (std::ptr::from_ref(self.shape).addr(), self.shift).hash(state);
    }
}
