//! Optimal play, by search on the parts: their sum is never simplified.

use crate::engine::cache::{Cache, thread_share};
use crate::engine::{Dyadic, Form, Game, Player, descend};
use smallvec::SmallVec;
use std::cell::RefCell;
use std::cmp::Reverse;

/// A final score from the mover's side, and then who made the last move: 1 the mover, -1 the opponent.
/// The targets that scores are tested against have an even second half, so that none is ever equal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Score(Dyadic, i8);

impl Score {
    const EVEN: Score = Score(Dyadic::ZERO, 0);

    /// The other player's view, where this player has banked `gain` besides.
    fn flip(self, gain: Dyadic) -> Score {
        Score(gain - self.0, -self.1)
    }
}

/// Parts less their left stops, hottest first. No two cancel, and at most one is ups and a nimber.
#[derive(Clone, Default)]
struct Board(SmallVec<[Game; 12]>);

type Key = (SmallVec<[u32; 12]>, Player);

/// The least and the most that a position may be worth.
type Bounds = (Score, Score);

struct Search {
    bounds: Cache<Key, Bounds>,
}

thread_local! {
    static SEARCH: RefCell<Search> = RefCell::new(Search { bounds: Cache::new(thread_share(256 << 20)) });
}

/// Comparing incentives takes sums, which pays only on a large board and for a shallow part.
const PARTS_TO_COMPARE_INCENTIVES: usize = 6;
const TALLEST_FOR_INCENTIVES: u32 = 6;

impl Board {
    /// The board, and the number that is left over.
    fn new(parts: &[Form]) -> (Board, Dyadic) {
        let mut board = Board::default();
        let banked = parts.iter().map(|part| board.add(part.value())).sum();
        (board, banked)
    }

    /// Adds a part, and gives the number that is left over.
    fn add(&mut self, part: Game) -> Dyadic {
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

    fn key(&self, mover: Player) -> Key {
        (self.0.iter().map(|part| part.storage_key().0).collect(), mover)
    }

    /// Moving first gets at least the mean and at most the top temperature more; the stops bound it too.
    fn plain_bounds(&self, mover: Player) -> Bounds {
        let Some(hottest) = self.0.first() else { return (Score(Dyadic::ZERO, -1), Score(Dyadic::ZERO, -1)) };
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
        (Score(least, -1), Score(most, 1))
    }
}

impl Search {
    fn bounds(&mut self, board: &Board, key: &Key) -> Bounds {
        self.bounds.get(key).unwrap_or_else(|| board.plain_bounds(key.1))
    }

    /// A lower bound on the mover's score if that is above `target`, and an upper bound if not.
    fn test(&mut self, board: &Board, mover: Player, target: Score) -> Score {
        let key = board.key(mover);
        let (least, most) = self.bounds(board, &key);
        if least > target || most < target {
            return if least > target { least } else { most };
        }
        let found = descend(|| self.try_moves(board, mover, target));
        self.bounds.insert(key, if found > target { (found, most) } else { (least, found) });
        found
    }

    fn try_moves(&mut self, board: &Board, mover: Player, target: Score) -> Score {
        let (mut best, mut tried) = (None::<Score>, SmallVec::<[Game; 16]>::new());
        for (index, &part) in board.0.iter().enumerate() {
            if index > 0 && board.0[index - 1] == part {
                continue;
            }
            let mut options = part.any_options(mover);
            options.sort_by_key(|option| Reverse(mover.view(option.mean())));
            for option in options {
                if board.0.len() >= PARTS_TO_COMPARE_INCENTIVES && part.height() <= TALLEST_FOR_INCENTIVES {
                    let incentive = if mover == Player::Left { option - part } else { part - option };
                    if tried.iter().any(|&earlier| incentive <= earlier) {
                        continue;
                    }
                    tried.push(incentive);
                }
                let score = self.test_move(board, mover, index, option, target);
                if score > target {
                    return score;
                }
                best = best.max(Some(score));
            }
        }
        best.expect("a part that is not a number has a move for each player")
    }

    fn test_move(
        &mut self,
        board: &Board,
        mover: Player,
        index: usize,
        option: Game,
        target: Score,
    ) -> Score {
        let mut next = board.clone();
        next.0.remove(index);
        let gain = mover.view(next.add(option));
        self.test(&next, mover.opponent(), target.flip(gain)).flip(gain)
    }

    /// The mover's score, whoever makes the last move.
    fn score(&mut self, board: &Board, mover: Player) -> Dyadic {
        let (Score(mut least, _), Score(mut most, _)) = self.bounds(board, &board.key(mover));
        for round in 0.. {
            if least == most {
                break;
            }
            // Halving narrows fast; testing against a bound itself is what proves it exact.
            let target = Score(if round % 2 == 0 { (least + most).half() } else { least }, 2);
            let found = self.test(board, mover, target);
            *(if found > target { &mut least } else { &mut most }) = found.0;
        }
        least
    }

    /// Whether the mover's score on `parts` is above `target`.
    fn passes(&mut self, parts: &[Form], mover: Player, target: Score) -> bool {
        let (board, banked) = Board::new(parts);
        let target = Score(target.0 - mover.view(banked), target.1);
        self.test(&board, mover, target) > target
    }
}

/// The final score under optimal play, high for Left. It is the stop of the sum of the parts.
pub fn best(parts: &[Form], first: Player) -> Dyadic {
    best_of(&Board::new(parts), first)
}

fn best_of((board, banked): &(Board, Dyadic), first: Player) -> Dyadic {
    *banked + first.view(SEARCH.with_borrow_mut(|search| search.score(board, first)))
}

/// [`best`] for boards that mostly begin as the one before did.
#[derive(Default)]
pub struct Series {
    parts: Vec<Form>,
    /// What the parts up to each one add up to.
    beginnings: Vec<(Board, Dyadic)>,
}

impl Series {
    pub fn best(&mut self, parts: &[Form], first: Player) -> Dyadic {
        // Keeping every beginning of a long board would take quadratic room.
        if parts.is_empty() || parts.len() > 64 {
            return best(parts, first);
        }
        let shared = self.parts.iter().zip(parts).take_while(|(a, b)| a == b).count();
        self.parts.truncate(shared);
        self.beginnings.truncate(shared);
        for &part in &parts[shared..] {
            let (mut board, banked) = self.beginnings.last().cloned().unwrap_or_default();
            let banked = banked + board.add(part.value());
            self.beginnings.push((board, banked));
            self.parts.push(part);
        }
        best_of(&self.beginnings[parts.len() - 1], first)
    }
}

/// Who makes the last move of the whole game.
pub fn winner(parts: &[Form], first: Player) -> Player {
    if SEARCH.with_borrow_mut(|search| search.passes(parts, first, Score::EVEN)) {
        first
    } else {
        first.opponent()
    }
}

/// The first move on the board that gets the best score, and with it the last move if that can be had.
/// `None` if every part is a number.
pub fn best_move(parts: &[Form], mover: Player) -> Option<(usize, Form)> {
    let score = mover.view(best(parts, mover));
    SEARCH.with_borrow_mut(|search| {
        let target = Score(score, if search.passes(parts, mover, Score(score, 0)) { 0 } else { -2 });
        let in_play = parts.iter().enumerate().filter(|(_, part)| !part.value().is_number());
        let mut moves =
            in_play.flat_map(|(index, part)| part.options(mover).into_iter().map(move |to| (index, to)));
        moves.find(|&(index, option)| {
            let mut next = parts.to_vec();
            next[index] = option;
            !search.passes(&next, mover.opponent(), target.flip(Dyadic::ZERO))
        })
    })
}
