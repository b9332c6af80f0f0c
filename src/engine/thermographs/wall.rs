//! The piecewise linear functions of temperature that thermographs are made of.

use crate::engine::{Dyadic, Player};
use crate::runtime::heap::{Trace, Tracer, traced};
use smallvec::{SmallVec, smallvec};

/// Where a straight piece of a wall begins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Corner {
    pub t: Dyadic,
    pub value: Dyadic,
    /// The change in value for each degree above this corner: -1, 0 or 1.
    pub slope: i8,
}

impl Corner {
    #[inline]
    fn at(self, t: Dyadic) -> Dyadic {
        match self.slope {
            0 => self.value,
            1 => self.value + (t - self.t),
            _ => self.value - (t - self.t),
        }
    }

    fn moved_to(self, t: Dyadic) -> Corner {
        Corner { t, value: self.at(t), slope: self.slope }
    }

    /// How far above both the two pieces meet, if they close in on each other.
    fn meets(self, other: Corner) -> Option<Dyadic> {
        let (high, low) = if self.value >= other.value { (self, other) } else { (other, self) };
        match low.slope - high.slope {
            1 => Some(self.t + (high.value - low.value)),
            2 => Some(self.t + (high.value - low.value).half()),
            _ => None,
        }
    }
}

/// A wall or a scaffold: corners in order of temperature, each with a new slope. Never empty.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Wall(SmallVec<[Corner; 2]>);

traced!(Corner { t, value } and not { slope });

impl Trace for Wall {
    fn trace(&self, tracer: &mut Tracer) {
        self.0.trace(tracer);
    }
}

impl Wall {
    pub(super) fn bytes_outside(&self) -> usize {
        if self.0.spilled() { self.0.capacity() * size_of::<Corner>() } else { 0 }
    }

    pub(in crate::engine) fn mast(floor: Dyadic, value: Dyadic) -> Wall {
        Wall(smallvec![Corner { t: floor, value, slope: 0 }])
    }

    /// From corners in order of temperature. Those that do not change the slope are dropped.
    pub(super) fn from_corners(corners: impl Iterator<Item = Corner>) -> Wall {
        let mut wall = Wall(SmallVec::new());
        corners.for_each(|corner| wall.push(corner));
        wall
    }

    pub fn corners(&self) -> &[Corner] {
        &self.0
    }

    /// The lowest temperature at which it is defined.
    pub fn floor(&self) -> Dyadic {
        self.0[0].t
    }

    /// The straight piece that goes up from `t`, which must not be below the floor.
    pub(in crate::engine) fn piece_from(&self, t: Dyadic) -> Corner {
        self.0[self.0.partition_point(|corner| corner.t <= t).max(1) - 1].moved_to(t)
    }

    /// The value at `t`, which must not be below the floor.
    pub fn at(&self, t: Dyadic) -> Dyadic {
        self.piece_from(t).value
    }

    fn push(&mut self, corner: Corner) {
        if self.0.last().is_none_or(|last| last.slope != corner.slope) {
            self.0.push(corner);
        }
    }

    pub(in crate::engine) fn plus(&self, number: Dyadic) -> Wall {
        Wall(self.0.iter().map(|corner| Corner { value: corner.value + number, ..*corner }).collect())
    }

    /// What a move to a game with this wall, plus `shift`, is worth when the mover pays a tax of t.
    pub(in crate::engine) fn taxed(&self, mover: Player, shift: Dyadic) -> Wall {
        let tilt = if mover == Player::Left { -1 } else { 1 };
        let tax = |&Corner { t, value, slope }: &Corner| Corner {
            t,
            value: value + shift - mover.view(t),
            slope: slope + tilt,
        };
        Wall(self.0.iter().map(tax).collect())
    }

    pub(in crate::engine) fn above(&self, floor: Dyadic) -> Wall {
        let higher = self.0.iter().copied().filter(|corner| corner.t > floor);
        Wall([self.piece_from(floor)].into_iter().chain(higher).collect())
    }

    /// This wall up to `t`, and a mast from there on.
    pub(in crate::engine) fn with_mast_from(mut self, t: Dyadic) -> Wall {
        let value = self.at(t);
        self.0.retain(|corner| corner.t < t);
        self.push(Corner { t, value, slope: 0 });
        self
    }

    /// Both walls' pieces at each corner of either, with the temperature of the next corner.
    fn pieces_with<'a>(
        &'a self,
        other: &'a Wall,
    ) -> impl Iterator<Item = (Corner, Corner, Option<Dyadic>)> + 'a {
        let (mut mine, mut theirs) = (&self.0[..], &other.0[..]);
        let mut next = Some(self.floor());
        std::iter::from_fn(move || {
            let t = next?;
            for corners in [&mut mine, &mut theirs] {
                if corners.get(1).is_some_and(|corner| corner.t == t) {
                    *corners = &corners[1..];
                }
            }
            next = [mine.get(1), theirs.get(1)].into_iter().flatten().map(|corner| corner.t).min();
            Some((mine[0].moved_to(t), theirs[0].moved_to(t), next))
        })
    }

    /// At each temperature, the better of the two for `player`. They must share a floor.
    pub(in crate::engine) fn best_with(&self, other: &Wall, player: Player) -> Wall {
        let mut best = Wall(SmallVec::new());
        for (a, b, end) in self.pieces_with(other) {
            let a_leads = ((a.value, a.slope) >= (b.value, b.slope)) == (player == Player::Left);
            let (leader, trailer) = if a_leads { (a, b) } else { (b, a) };
            best.push(leader);
            if let Some(t) = a.meets(b).filter(|&t| t > a.t && end.is_none_or(|end| t < end)) {
                best.push(trailer.moved_to(t));
            }
        }
        best
    }

    /// The lowest temperature at which this left scaffold is no longer above the right one.
    pub(in crate::engine) fn meeting(&self, right: &Wall) -> Dyadic {
        let mut meetings = self.pieces_with(right).filter_map(|(a, b, end)| match a.value <= b.value {
            true => Some(a.t),
            false => a.meets(b).filter(|&t| end.is_none_or(|end| t < end)),
        });
        meetings.next().expect("scaffolds end by sloping towards each other")
    }
}
