//! Optimal play, by search on the parts: their sum is never simplified.

mod board;

use crate::engine::{Dyadic, Form, Game, Player};
use crate::runtime::cache::{Cache, Scratch, thread_share};
use crate::runtime::descend;
use board::{Board, Bounds, Key, LastMove, Score};
use smallvec::SmallVec;
use std::cmp::Reverse;

struct Minimax {
    bounds: Cache<Key, Bounds>,
}

thread_local! {
    static MINIMAX: Scratch<Minimax> = Scratch::new(|| Minimax { bounds: Cache::new(thread_share(256 << 20)) });
}

fn with_minimax<T>(work: impl FnOnce(&mut Minimax) -> T) -> T {
    MINIMAX.with(|scratch| scratch.with(work))
}

/// Comparing incentives takes sums, which pays only on a large board and for a shallow part.
const PARTS_TO_COMPARE_INCENTIVES: usize = 6;
const TALLEST_FOR_INCENTIVES: u32 = 6;

impl Minimax {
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

    /// [`Minimax::test`], for the board that a search begins on. It passes if a simpler board that is worse
    /// for the mover does, and fails if a better one does.
    fn test_whole(&mut self, board: &Board, mover: Player, target: Score) -> Score {
        for favoured in Player::BOTH.into_iter().filter(|_| board.is_large()) {
            if let Some((simpler, banked)) = board.evened_out(favoured) {
                let gain = mover.view(banked);
                let found = self.test(&simpler, mover, target.plus(-gain)).plus(gain);
                if (found > target) != (favoured == mover) {
                    return found;
                }
            }
        }
        self.test(board, mover, target)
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
            let target =
                Score(if round % 2 == 0 { (least + most).half() } else { least }, LastMove::AboveEither);
            let found = self.test_whole(board, mover, target);
            *(if found > target { &mut least } else { &mut most }) = found.0;
        }
        least
    }

    /// Whether the mover's score on `parts` is above `target`.
    fn passes(&mut self, parts: &[Form], mover: Player, target: Score) -> bool {
        let (board, banked) = Board::new(parts);
        let target = target.plus(-mover.view(banked));
        if board.is_large() {
            // Only a score that meets the target leaves the answer to the last move.
            let (reduced, banked) = board.reduced();
            let target = target.plus(-mover.view(banked));
            let mut passes = |last: LastMove| {
                self.test_whole(&reduced, mover, Score(target.0, last)) > Score(target.0, last)
            };
            match (passes(LastMove::AboveEither), passes(LastMove::BelowEither)) {
                (false, true) if target.1 == LastMove::Between => {}
                (false, true) => return target.1 < LastMove::Between,
                (verdict, _) => return verdict,
            }
        }
        self.test_whole(&board, mover, target) > target
    }
}

/// The final score under optimal play, high for Left. It is the stop of the sum of the parts.
pub fn best(parts: &[Form], first: Player) -> Dyadic {
    best_of(&Board::new(parts), first)
}

fn best_of((board, banked): &(Board, Dyadic), first: Player) -> Dyadic {
    with_minimax(|search| match board.is_large().then(|| board.reduced()) {
        Some((reduced, more)) => *banked + more + first.view(search.score(&reduced, first)),
        None => *banked + first.view(search.score(board, first)),
    })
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
    if with_minimax(|search| search.passes(parts, first, Score::EVEN)) { first } else { first.opponent() }
}

/// The first move on the board that gets the best score, and with it the last move if that can be had.
/// `None` if every part is a number.
pub fn best_move(parts: &[Form], mover: Player) -> Option<(usize, Form)> {
    let score = mover.view(best(parts, mover));
    with_minimax(|search| {
        let gets_last_move = search.passes(parts, mover, Score(score, LastMove::Between));
        let target = Score(score, if gets_last_move { LastMove::Between } else { LastMove::BelowEither });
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
