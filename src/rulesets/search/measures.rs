//! Sizes and prospects, judged by numbers of moves, for a ruleset that has no guesses of its own.

use super::Sum;
use crate::engine::Player;
use crate::rulesets::Ruleset;
use crate::runtime::cache::SharedCache;
use crate::runtime::halt;
use crate::runtime::heap::Trace;
use std::hash::Hash;

/// A region is small if play in it ends within so many moves.
const LONGEST_SMALL_LINE: usize = 6;

pub struct Measures<P> {
    moves: SharedCache<P, [usize; 2]>,
    ends_within: SharedCache<(P, usize), bool>,
}

impl<P: Clone + Eq + Hash + Trace + Send + Sync + 'static> Measures<P> {
    pub fn new() -> Measures<P> {
        Measures { moves: SharedCache::kept(256 << 20), ends_within: SharedCache::kept(64 << 20) }
    }
}

/// How many moves Left has, and how many Right has.
pub fn moves<R: Ruleset>(ruleset: &R, region: &R::Position) -> Result<[usize; 2], R::Error> {
    let table = &ruleset.tables().measures.moves;
    if let Some(known) = table.get(region) {
        return Ok(known);
    }
    let mut options = Vec::new();
    ruleset.moves(region, Player::Left, &mut options)?;
    let left = options.len();
    ruleset.moves(region, Player::Right, &mut options)?;
    let counts = [left, options.len() - left];
    table.insert(region.clone(), counts);
    Ok(counts)
}

#[inline]
pub fn is_small<R: Ruleset>(ruleset: &R, region: &R::Position) -> Result<bool, R::Error> {
    ruleset.is_small(region).map_or_else(|| ends_within(ruleset, region, LONGEST_SMALL_LINE), Ok)
}

/// Whether play ends within `length` moves, with never more than two moves to choose from for each that is left.
fn ends_within<R: Ruleset>(ruleset: &R, region: &R::Position, length: usize) -> Result<bool, R::Error> {
    halt::checkpoint();
    let [left, right] = moves(ruleset, region)?;
    if left + right == 0 || left + right > 2 * length {
        return Ok(left + right == 0);
    }
    let (table, key) = (&ruleset.tables().measures.ends_within, (region.clone(), length));
    if let Some(known) = table.get(&key) {
        return Ok(known);
    }
    let (mut options, mut parts, mut ends) = (Vec::new(), Vec::new(), true);
    Player::BOTH.into_iter().try_for_each(|player| ruleset.moves(region, player, &mut options))?;
    while ends && let Some(option) = options.pop() {
        ruleset.regions(&option, &mut parts)?;
        while ends && let Some(part) = parts.pop() {
            ends = ends_within(ruleset, &part.position, length - 1)?;
        }
    }
    table.insert(key, ends);
    Ok(ends)
}

/// A guess at how good `sum` is for its mover, whose own moves count double.
pub(super) fn prospects<R: Ruleset>(ruleset: &R, sum: &Sum<R::Position>) -> Result<i64, R::Error> {
    // The small part counts for the spare moves that it is nearly worth.
    let spare = |player: Player| {
        let stop = player.view(sum.small.stop(player));
        (1..=LONGEST_SMALL_LINE as i64).take_while(|&moves| stop >= moves.into()).count()
    };
    let [mut mine, mut theirs] = Player::BOTH.map(spare);
    for region in &sum.large {
        let counts = moves(ruleset, &region.position)?;
        mine += counts[region.side_of(Player::Left) as usize];
        theirs += counts[region.side_of(Player::Right) as usize];
    }
    Ok(2 * mine as i64 - theirs as i64)
}
