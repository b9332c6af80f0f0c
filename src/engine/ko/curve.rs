//! Continuous, piecewise linear functions of temperature, with rational corners and any whole slope.

use crate::engine::{Player, Rational, Wall};

/// A straight piece, from `t` up to the next piece.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Piece {
    pub t: Rational,
    pub value: Rational,
    pub slope: i64,
}

impl Piece {
    fn at(&self, t: &Rational) -> Rational {
        if self.slope == 0 || *t == self.t {
            return self.value.clone();
        }
        &self.value + &(&(t - &self.t) * &self.slope.into())
    }

    fn moved_to(&self, t: &Rational) -> Piece {
        Piece { t: t.clone(), value: self.at(t), slope: self.slope }
    }

    /// Where it crosses a piece that starts at the same temperature, if that is strictly between there and `end`.
    fn crossing(&self, other: &Piece, end: Option<&Rational>) -> Option<Rational> {
        let closing = other.slope - self.slope;
        if closing == 0 || self.value.cmp(&other.value) != closing.cmp(&0) {
            return None;
        }
        let t = &self.t + &(&self.value - &other.value).checked_div(&closing.into())?;
        end.is_none_or(|end| t < *end).then_some(t)
    }
}

/// A wall, a scaffold or a mast: pieces in order of temperature, each with a new slope. Never empty.
///
/// It is to graphs with kos what the smaller and faster [`Wall`] is to short games.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Curve(Vec<Piece>);

impl Curve {
    /// The same value at every temperature from -1 up.
    pub fn upright(value: Rational) -> Curve {
        Curve(vec![Piece { t: (-1).into(), value, slope: 0 }])
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.0
    }

    /// The lowest temperature at which it is defined.
    pub fn floor(&self) -> &Rational {
        &self.0[0].t
    }

    /// The piece that has no end.
    pub fn last(&self) -> &Piece {
        &self.0[self.0.len() - 1]
    }

    /// The value at `t`, which must not be below the floor.
    pub fn at(&self, t: &Rational) -> Rational {
        self.0[self.0.partition_point(|piece| piece.t <= *t).max(1) - 1].at(t)
    }

    /// The slope just below `t`, or at the floor if `t` is no higher.
    pub fn slope_below(&self, t: &Rational) -> i64 {
        self.0[self.0.partition_point(|piece| piece.t < *t).max(1) - 1].slope
    }

    pub fn above(&self, floor: &Rational) -> Curve {
        let first = self.0.partition_point(|piece| piece.t <= *floor).max(1) - 1;
        Curve(
            [self.0[first].moved_to(floor)].into_iter().chain(self.0[first + 1..].iter().cloned()).collect(),
        )
    }

    pub fn plus(&self, number: &Rational) -> Curve {
        Curve(self.0.iter().map(|piece| Piece { value: &piece.value + number, ..piece.clone() }).collect())
    }

    /// What is left when `mover` has paid a tax of t.
    pub fn taxed(&self, mover: Player) -> Curve {
        let tax = |Piece { t, value, slope }: &Piece| match mover {
            Player::Left => Piece { t: t.clone(), value: value - t, slope: slope - 1 },
            Player::Right => Piece { t: t.clone(), value: value + t, slope: slope + 1 },
        };
        Curve(self.0.iter().map(tax).collect())
    }

    fn push(&mut self, piece: Piece) {
        if self.0.last().is_none_or(|last| last.slope != piece.slope) {
            self.0.push(piece);
        }
    }

    /// Visits the lower and the higher of two curves with one floor, on each stretch where both are straight
    /// and do not cross, with the temperature at which the stretch ends.
    fn stretches_with(&self, other: &Curve, mut visit: impl FnMut(Piece, Piece, Option<&Rational>)) {
        let (mut mine, mut theirs) = (&self.0[..], &other.0[..]);
        let mut next = Some(self.floor());
        while let Some(t) = next {
            for pieces in [&mut mine, &mut theirs] {
                if pieces.get(1).is_some_and(|piece| piece.t == *t) {
                    *pieces = &pieces[1..];
                }
            }
            next = [mine.get(1), theirs.get(1)].into_iter().flatten().map(|piece| &piece.t).min();
            let (a, b) = (mine[0].moved_to(t), theirs[0].moved_to(t));
            let (low, high) = if (&a.value, a.slope) <= (&b.value, b.slope) { (a, b) } else { (b, a) };
            match low.crossing(&high, next) {
                None => visit(low, high, next),
                Some(t) => {
                    let swapped = (high.moved_to(&t), low.moved_to(&t));
                    visit(low, high, Some(&t));
                    visit(swapped.0, swapped.1, next);
                }
            }
        }
    }

    /// At each temperature, the better of the two for `player`. They must share a floor.
    pub fn best_with(&self, other: &Curve, player: Player) -> Curve {
        let mut best = Curve(Vec::new());
        self.stretches_with(other, |low, high, _| best.push(if player == Player::Left { high } else { low }));
        best
    }

    /// The path of a balloon that is released as near to `start` as it can be while between this curve and
    /// the other. It rises straight up, except where one of them pushes it sideways.
    pub(super) fn balloon_between(&self, other: &Curve, start: &Rational) -> Curve {
        let mut path = Curve(Vec::new());
        self.stretches_with(other, |low, high, end| {
            let arrived = path.0.last().map_or_else(|| start.clone(), |last| last.at(&low.t));
            let value = arrived.max(low.value.clone()).min(high.value.clone());
            let free = Piece { t: low.t.clone(), value, slope: 0 };
            let closing_in = [(low.slope > 0).then_some(low), (high.slope < 0).then_some(high)];
            if let Some(pusher) = closing_in.iter().flatten().find(|side| side.value == free.value) {
                return path.push(pusher.clone());
            }
            let push =
                closing_in.iter().flatten().find_map(|side| Some(side.moved_to(&side.crossing(&free, end)?)));
            path.push(free);
            push.into_iter().for_each(|piece| path.push(piece));
        });
        path
    }

    /// The path of a balloon that only this curve holds back. It stays on `side`'s side of it.
    pub(super) fn balloon_beside(&self, side: Player, start: &Rational) -> Curve {
        let mut path = Curve(Vec::new());
        for (index, piece) in self.0.iter().enumerate() {
            let arrived = path.0.last().map_or_else(|| start.clone(), |last| last.at(&piece.t));
            let (value, pushes) = match side {
                Player::Left => (arrived.max(piece.value.clone()), piece.slope > 0),
                Player::Right => (arrived.min(piece.value.clone()), piece.slope < 0),
            };
            let free = Piece { t: piece.t.clone(), value, slope: 0 };
            let contact = piece.crossing(&free, self.0.get(index + 1).map(|next| &next.t));
            path.push(if pushes && free.value == piece.value { piece.clone() } else { free });
            contact.into_iter().for_each(|t| path.push(piece.moved_to(&t)));
        }
        path
    }
}

impl From<&Wall> for Curve {
    fn from(wall: &Wall) -> Curve {
        let corners = wall.corners().iter();
        Curve(
            corners.map(|c| Piece { t: c.t.into(), value: c.value.into(), slope: c.slope.into() }).collect(),
        )
    }
}
