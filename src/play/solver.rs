//! Scoring many lines under the same rules, with what is learnt on one kept for the next.

use super::position::{Memory, Packed, Row, Wide};
use super::ranking::Ranking;
use super::search::{Knowledge, Memo, Outcome, Search, Setback};
use super::{Failure, Rule, Rules};
use crate::engine::{Dyadic, Form};
use smallvec::SmallVec;

/// Every call on one solver must pass the same [`Rules`].
pub struct Solver {
    known: Knowledge,
    memos: (Memo<Packed<8>>, Memo<Packed<16>>, Memo<Wide>),
    memo_bytes: usize,
}

/// Past this many parts the solver forgets them all, before ids outgrow sixteen bits.
const MOST_PARTS: usize = 50_000;

/// The moves of a line, each as a place on the board and what is left there.
pub(super) type Line = Vec<(usize, Form)>;

impl Solver {
    pub fn new(memo_bytes: usize) -> Solver {
        // Wide rows take most of their room outside the table.
        let memos = (Memo::new(memo_bytes), Memo::new(memo_bytes), Memo::new(memo_bytes / 4));
        Solver { known: Knowledge::default(), memos, memo_bytes }
    }

    /// A solver that is faster on many boards drawn from `pool`.
    pub fn for_pool<U: Rule>(memo_bytes: usize, pool: &[Form], rules: &Rules<U>) -> Solver {
        let mut solver = Solver::new(memo_bytes);
        let known = &mut solver.known;
        known.ranking = Ranking::new(&mut known.parts, pool, rules);
        known.memory = known.ranking.as_ref().map_or(known.memory, |ranking| ranking.memory);
        solver
    }

    /// The final score, high for Left.
    pub fn score<U: Rule>(&mut self, board: &[Form], rules: &Rules<U>) -> Result<Dyadic, Failure<U::Error>> {
        self.solve(board, rules, None)
    }

    pub(super) fn solve<U: Rule>(
        &mut self,
        board: &[Form],
        rules: &Rules<U>,
        mut line: Option<&mut Line>,
    ) -> Result<Dyadic, Failure<U::Error>> {
        loop {
            if self.known.parts.len() > MOST_PARTS {
                self.start_again(self.known.memory);
                (self.known.parts, self.known.ranking) = Default::default();
            }
            let (mut banked, mut ids) = (Dyadic::ZERO, SmallVec::<[u32; 16]>::new());
            for &part in board {
                match part.value().as_number() {
                    Some(number) => banked = banked + number,
                    None => ids.push(self.known.parts.id_of(part)),
                }
            }
            if ids.is_empty() {
                return Ok(banked);
            }
            self.known.ranking.take_if(|ranking| ranking.len < self.known.parts.len());
            let (known, (small, medium, wide)) = (&mut self.known, &mut self.memos);
            let is_outgrown =
                |outcome: &Outcome<Dyadic, U>| matches!(outcome, Err(e) if matches!(**e, Setback::Outgrown));
            let mut outcome = play(Search { known, memo: small, rules }, &ids, line.as_deref_mut());
            if is_outgrown(&outcome) {
                outcome = play(Search { known, memo: medium, rules }, &ids, line.as_deref_mut());
            }
            if is_outgrown(&outcome) {
                outcome = play(Search { known, memo: wide, rules }, &ids, line.as_deref_mut());
            }
            match outcome.map_err(|setback| *setback) {
                Ok(score) => return Ok(banked + rules.first.view(score)),
                Err(Setback::Failed(failure)) => return Err(failure),
                Err(Setback::Forgot(memory)) => self.start_again(memory),
                Err(Setback::Outgrown) => unreachable!("a wide row holds any id"),
            }
        }
    }

    fn start_again(&mut self, memory: Memory) {
        self.memos = Solver::new(self.memo_bytes).memos;
        self.known.decisions = Default::default();
        self.known.memory = memory;
    }
}

fn play<R: Row, U: Rule>(
    mut search: Search<R, U>,
    ids: &[u32],
    line: Option<&mut Line>,
) -> Outcome<Dyadic, U> {
    let (mut position, mut mover) = (search.opening(ids)?, search.rules.first);
    let mut choice = search.choose(&position, mover, true)?;
    let score = search.worth(&position, mover, choice)?;
    let Some(line) = line else { return Ok(score) };
    line.clear();
    loop {
        line.push((choice.index, search.known.parts.option(choice.move_id)));
        position =
            search.after(&position, mover, choice.index, search.known.parts.move_by_id(choice.move_id))?;
        if position.parts.is_empty() {
            return Ok(score);
        }
        mover = mover.opponent();
        choice = search.choose(&position, mover, false)?;
    }
}
