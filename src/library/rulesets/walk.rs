//! From a position to its value or its tree, by following every move.

use super::ruleset::{Ruleset, read_position};
use crate::engine::{Form, Game, Player};
use crate::eval::Context;
use crate::runtime::cache::SharedCache;
use crate::runtime::halt::Reason;
use crate::runtime::{descend, limits};
use crate::value::{Error, Result, Value};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;
use std::sync::LazyLock;

/// A scripted ruleset, by the identities of its functions, and one of its positions.
type Key = (u64, Option<u64>, Value);

static VALUES: LazyLock<SharedCache<Key, Game>> = LazyLock::new(|| SharedCache::new(640 << 20));

/// How many positions an error shows from each end of a long cycle.
const CYCLE_ENDS_SHOWN: usize = 8;

pub struct Walk<'a> {
    context: Context,
    ruleset: Ruleset<'a>,
    /// The positions whose options are being followed, outermost first.
    line: IndexSet<Value, FxBuildHasher>,
    forms: IndexMap<Value, Form, FxBuildHasher>,
}

impl<'a> Walk<'a> {
    pub fn new(context: Context, ruleset: Ruleset<'a>) -> Walk<'a> {
        Walk { context, ruleset, line: IndexSet::default(), forms: IndexMap::default() }
    }

    pub fn value(&mut self, position: &Value) -> Result<Game> {
        let (moves, regions) = match self.ruleset {
            Ruleset::Native(rules) => return Ok(read_position(rules, position)?.value()),
            Ruleset::Scripted { moves, regions } => {
                (moves.identity(), regions.map(|regions| regions.identity()))
            }
        };
        cached((moves, regions, position.clone()), || {
            let mut sum = Game::ZERO;
            for region in self.ruleset.regions(self.context, position)? {
                let from_options =
                    || self.options(&region, Walk::value).map(|[left, right]| Game::new(left, right));
                sum = sum + cached((moves, regions, region.clone()), from_options)?;
            }
            Ok(sum)
        })
    }

    pub fn form(&mut self, position: &Value) -> Result<Form> {
        if let Some(&form) = self.forms.get(position) {
            return Ok(form);
        }
        let distinct = |side: Vec<Form>| Vec::from_iter(IndexSet::<Form, FxBuildHasher>::from_iter(side));
        let form = match self.options(position, Walk::form)?.map(distinct) {
            [left, right] if left.is_empty() && right.is_empty() => Game::ZERO.into(),
            [left, right] => Form::new(left, right),
        };
        self.forms.insert(position.clone(), form);
        Ok(form)
    }

    /// What `follow` makes of each of Left's options, and of each of Right's.
    fn options<T>(
        &mut self,
        position: &Value,
        follow: fn(&mut Self, &Value) -> Result<T>,
    ) -> Result<[Vec<T>; 2]> {
        if let (start, false) = self.line.insert_full(position.clone()) {
            return Err(self.cycle_from(start));
        }
        if self.line.len() as u64 > limits::RECURSION.get() {
            let reached =
                format!("one line of play has reached {}; does play always end?", position.abridged(200));
            return Err(Error::from(Reason::Limit(&limits::RECURSION)).help(reached));
        }
        let mut side = |player: Player| -> Result<Vec<T>> {
            self.ruleset
                .moves(self.context, position, player)?
                .iter()
                .map(|option| follow(self, option))
                .collect()
        };
        let sides = descend(|| Ok([side(Player::Left)?, side(Player::Right)?]));
        self.line.pop();
        sides
    }

    fn cycle_from(&self, start: usize) -> Error {
        let length = self.line.len() - start;
        let show = |step: usize| self.line[start + step % length].abridged(100);
        let steps: Vec<String> = match length > 2 * CYCLE_ENDS_SHOWN {
            false => (0..=length).map(show).collect(),
            true => {
                let gap = format!("({} more)", length + 1 - 2 * CYCLE_ENDS_SHOWN);
                let end = (length + 1 - CYCLE_ENDS_SHOWN..=length).map(show);
                (0..CYCLE_ENDS_SHOWN).map(show).chain([gap]).chain(end).collect()
            }
        };
        Error::new(format!("play can go round in a cycle: {}", steps.join(" -> "))).help(
            "only short games have values here: no run of moves, by either player, may repeat a position",
        )
    }
}

fn cached(key: Key, compute: impl FnOnce() -> Result<Game>) -> Result<Game> {
    VALUES.get(&key).map_or_else(|| compute().inspect(|&value| VALUES.insert(key, value)), Ok)
}
