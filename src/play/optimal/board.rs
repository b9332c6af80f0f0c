//! A sum of parts, and what can be said of its score without a search.

use crate::engine::{Dyadic, Form, Game, Player};
use smallvec::SmallVec;

/// A final score from the mover's side, and who made the last move, which decides between equal scores.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub Dyadic, pub LastMove);

/// From the worst for the mover to the best. A result is always `Opponents` or `Movers`. The others are
/// for the targets that results are tested against, so that a result never equals its target.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LastMove {
    BelowEither = -2,
    Opponents = -1,
    Between = 0,
    Movers = 1,
    AboveEither = 2,
}

impl LastMove {
    fn flip(self) -> LastMove {
        match self {
            LastMove::BelowEither => LastMove::AboveEither,
            LastMove::Opponents => LastMove::Movers,
            LastMove::Between => LastMove::Between,
            LastMove::Movers => LastMove::Opponents,
            LastMove::AboveEither => LastMove::BelowEither,
        }
    }
}

impl Score {
    /// The target that a mover passes who wins.
    pub const EVEN: Score = Score(Dyadic::ZERO, LastMove::Between);
    /// The result for a mover who has no move.
    const NO_MOVE: Score = Score(Dyadic::ZERO, LastMove::Opponents);

    pub fn plus(self, gain: Dyadic) -> Score {
        Score(self.0 + gain, self.1)
    }

    /// The other player's view, where this player has banked `gain` besides.
    pub fn flip(self, gain: Dyadic) -> Score {
        Score(gain - self.0, self.1.flip())
    }
}

/// Parts less their left stops, hottest first. No two cancel, and at most one is ups and a nimber.
#[derive(Clone, Default)]
pub struct Board(pub SmallVec<[Game; 12]>);

pub type Key = (SmallVec<[u32; 12]>, Player);

/// The least and the most that a position may be worth.
pub type Bounds = (Score, Score);

impl Board {
    /// The board, and the number that is left over.
    pub fn new(parts: &[Form]) -> (Board, Dyadic) {
        let mut board = Board::default();
        let banked = parts.iter().map(|part| board.add(part.value())).sum();
        (board, banked)
    }

    /// Adds a part, and gives the number that is left over.
    pub fn add(&mut self, part: Game) -> Dyadic {
        if part.is_number() {
            return part.left_stop();
        }
        let (shape, temperature) = (part.unshifted(), part.temperature());
        let start = self.0.partition_point(|other| other.temperature() > temperature);
        let as_hot = self.0[start..].iter().take_while(|other| other.temperature() == temperature);
        let (mut place, mut partner) = (start, None);
        for (index, &other) in (start..).zip(as_hot) {
            let is_alike = other.height() == shape.height() && other.right_stop() == shape.right_stop();
            if is_alike && (shape.height() == 1 || (-other).unshifted() == shape) {
                partner = Some(index);
            }
            place += usize::from(other.storage_key() < shape.storage_key());
        }
        let Some(index) = partner else {
            self.0.insert(place, shape);
            return part.left_stop();
        };
        let other = self.0.remove(index);
        if shape.height() == 1 { self.add(part + other) } else { part.right_stop() }
    }

    /// A board with the same score and without infinitesimals, and the number that is left over.
    pub fn reduced(&self) -> (Board, Dyadic) {
        Board::new(&self.0.iter().map(|part| part.reduced().into()).collect::<Vec<Form>>())
    }

    /// Whether the board is large enough for slow shortcuts to be worth trying. Under test the threshold is
    /// lower, so that they are taken on boards whose sum can be worked out to check them.
    pub fn is_large(&self) -> bool {
        self.0.len() >= if cfg!(test) { 5 } else { 14 }
    }

    pub fn key(&self, mover: Player) -> Key {
        (self.0.iter().map(|part| part.storage_key().0).collect(), mover)
    }

    /// Moving first gets at least the mean and at most the top temperature more; the stops bound it too.
    pub fn plain_bounds(&self, mover: Player) -> Bounds {
        let Some(hottest) = self.0.first() else { return (Score::NO_MOVE, Score::NO_MOVE) };
        let (mut mean, mut all_first, mut all_second, mut widest) =
            <(Dyadic, Dyadic, Dyadic, Dyadic)>::default();
        for part in &self.0 {
            mean = mean + part.mean();
            all_first = all_first + part.stop(mover);
            all_second = all_second + part.stop(mover.opponent());
            widest = widest.max(-part.right_stop());
        }
        let least = mover.view(mean).max(mover.view(all_second) + widest);
        let most = (mover.view(mean) + hottest.temperature()).min(mover.view(all_first));
        (Score(least, LastMove::Opponents), Score(most, LastMove::Movers))
    }

    /// A board of half as many different parts, or fewer, that is at least as good for `player`, and the number left over.
    ///
    /// Parts that differ only in the size of a threat look alike from outside, and often score alike.
    /// Each gives way to the best of those that look like it.
    pub fn evened_out(&self, player: Player) -> Option<(Board, Dyadic)> {
        let is_better = |a: Game, b: Game| if player == Player::Left { a > b } else { a < b };
        let mut evened = SmallVec::<[Form; 32]>::new();
        for as_hot in self.0.chunk_by(|a, b| a.temperature() == b.temperature()) {
            for &part in as_hot {
                // A taller part is no simpler, and nor are copies of ups, which add up.
                let looks_alike = |other: &&Game| {
                    (2..=part.height()).contains(&other.height())
                        && other.right_stop() == part.right_stop()
                        && other.mean() == part.mean()
                };
                let better = |best: Game, &other: &Game| if is_better(other, best) { other } else { best };
                evened.push(as_hot.iter().filter(looks_alike).fold(part, better).into());
            }
        }
        let kinds = |board: &Board| board.0.chunk_by(|a, b| a == b).count();
        Some(Board::new(&evened)).filter(|(board, _)| 2 * kinds(board) <= kinds(self))
    }
}
