//! Lines of play: a board and who moves first.

use crate::engine::{Form, Player};
use crate::play::Multisets;
use crate::runtime::halt;
use crate::runtime::heap::traced;
use crate::value::{Lazy, List, Record, Result, Symbol, Value, field_of};
use std::ops::Range;

/// Every board of some sizes from a pool, each with Left first and then with Right first.
pub struct Lines {
    pool: Vec<Form>,
    boards: Multisets,
    layout: &'static [Symbol],
}

impl Lines {
    pub fn new(pool: Vec<Form>, boards: Multisets) -> Lines {
        Lines { pool, boards, layout: Record::layout(["board", "first"]) }
    }

    pub fn pool(&self) -> &[Form] {
        &self.pool
    }

    /// The most parts on any board.
    pub fn longest(&self) -> usize {
        self.boards.sizes().max().unwrap_or(0)
    }
}

traced!(Lines { pool } and not { boards, layout });

impl Lazy for Lines {
    fn len(&self) -> u64 {
        2 * self.boards.len()
    }

    fn get(&self, index: u64) -> Value {
        let board = self.boards.get(index / 2).into_iter().map(|place| self.pool[place]).collect();
        Value::with_layout(self.layout, vec![board, Player::BOTH[index as usize % 2].into()])
    }

    fn recipe(&self) -> (&'static str, Vec<Value>) {
        ("lines", vec![self.pool.clone().into(), self.boards.sizes().collect()])
    }
}

/// Visits, with its index, each line in `range` that `first` starts.
pub fn for_each_line(
    lines: &List,
    range: Range<u64>,
    first: Player,
    mut visit: impl FnMut(u64, &[Form]) -> Result<()>,
) -> Result<()> {
    let Some(Lines { pool, boards, .. }) = lines.as_lazy() else {
        for index in range {
            halt::checkpoint();
            let line = lines.get(index);
            let as_line = |error: crate::value::Error| {
                error.help("a line is a record such as (board = [+-1, {2|0}], first = Left)")
            };
            if field_of::<Player>(&line, "first").map_err(as_line)? == first {
                visit(index, &field_of::<Vec<Form>>(&line, "board").map_err(as_line)?)?;
            }
        }
        return Ok(());
    };
    let (mut places, mut board) = (Vec::new(), Vec::new());
    for index in range.filter(|index| index % 2 == first as u64) {
        halt::checkpoint();
        boards.advance(&mut places, index / 2);
        board.clear();
        board.extend(places.iter().map(|&place| pool[place]));
        visit(index, &board)?;
    }
    Ok(())
}
