//! A rule's leading preferences, worked out ahead for every part that a pool can lead to.
//!
//! As long as preferences read only their own part, and whether it was just played in, they come down
//! to one number for each part. Those numbers also show which parts never tie, and so can be put in a
//! standard order without changing the score.

use super::parts::Parts;
use super::state::{Age, History, Row};
use super::turn::Question;
use super::{Preference, Rule, Rules, Turn};
use crate::engine::{Form, Player, Rational};
use std::sync::Arc;

/// Ids stay within a byte, and tables by pairs of parts stay small.
const MOST_PARTS: usize = 255;

pub(super) struct Ranking {
    /// How many parts it knows.
    pub len: usize,
    /// How many of the rule's preferences it stands for.
    pub covers: usize,
    /// The history that it needs states to record.
    pub history: History,
    /// By id: the part's rank, and its rank when it was just played in.
    ranks: Box<[[u16; 2]; 256]>,
    /// By pair of ids: whether two neighbours can change places. `None` if none can.
    swappable: Option<Box<[[bool; 256]]>>,
}

const JUST_PLAYED: History = History { horizon: 1, played: false, ambient: false };

impl Ranking {
    /// `None` if the pool leads to too many parts. `parts` must be empty.
    pub fn new<U: Rule>(parts: &mut Parts, pool: &[Form], rules: &Rules<U>) -> Option<Ranking> {
        let followers = list_followers(parts, pool)?;
        let (mut keys, mut covers, mut reads_age) = (vec![Vec::<Rational>::new(); 2 * parts.len()], 0, false);
        for &preference in rules.rule.among_parts() {
            let Some((ranks, asked_age)) = rank_all(parts, rules, preference) else { break };
            keys.iter_mut().zip(ranks).for_each(|(key, rank)| key.push(rank));
            (covers, reads_age) = (covers + 1, reads_age || asked_age);
        }
        let mut order: Vec<&Vec<Rational>> = keys.iter().collect();
        order.sort();
        let mut ranks = Box::new([[0; 2]; 256]);
        for (index, key) in keys.iter().enumerate() {
            ranks[index / 2 + 1][index % 2] = order.partition_point(|other| *other < key) as u16;
        }
        let is_simple = rules.opponent.is_none() && rules.rule.among_options().is_empty();
        let swappable = match rules.rule.among_parts().get(covers) {
            None if is_simple => Some(never_tied(&ranks, &followers)),
            // `search` tries every part that is left, wherever it stands.
            Some(Preference::Search) if is_simple => Some(vec![[true; 256]; 256].into()),
            _ => None,
        };
        let history = if reads_age { JUST_PLAYED } else { History::default() };
        Some(Ranking { len: parts.len(), covers, history, ranks, swappable })
    }

    /// The places of the parts that rank highest, a bit for each. The row must be a packed one.
    #[inline(always)]
    pub fn leaders<R: Row>(&self, parts: &R, ages: &R) -> u32 {
        let just_played = Age::new(1, JUST_PLAYED).0;
        let latest = ages.lanes().position(|age| age == just_played).unwrap_or(usize::MAX);
        let (mut highest, mut leaders) = (0, 0);
        for (index, id) in parts.lanes().enumerate() {
            let rank = self.ranks[id as u8 as usize][usize::from(index == latest)];
            leaders =
                leaders & u32::from(rank > highest).wrapping_sub(1) | u32::from(rank >= highest) << index;
            highest = highest.max(rank);
        }
        leaders
    }

    #[inline]
    pub fn can_swap(&self, a: u32, b: u32) -> bool {
        self.swappable.as_ref().is_some_and(|table| table[a as usize][b as usize])
    }

    /// Brings lower ids forward where swaps allow, so that more boards of equal score become the same.
    #[inline(always)]
    pub fn standardise<R: Row>(&self, parts: &mut R) {
        let Some(swappable) = &self.swappable else { return };
        let (unsorted, mut previous) = (parts.clone(), 0);
        for (index, id) in unsorted.lanes().enumerate() {
            let (passes, mut place) = (&swappable[id as usize], index);
            while id < previous
                && place > 0
                && parts.get(place - 1) > id
                && passes[parts.get(place - 1) as u8 as usize]
            {
                place -= 1;
            }
            if place < index {
                parts.remove(index);
                parts.insert(place, id);
            } else {
                previous = id;
            }
        }
    }
}

/// Gives every follower an id, and lists each one's followers, itself included.
fn list_followers(parts: &mut Parts, pool: &[Form]) -> Option<Vec<Vec<u32>>> {
    // Depth first, so that a part's followers have ids next to its own and few swaps are needed.
    let mut stack: Vec<Form> = pool.iter().rev().copied().collect();
    while let Some(part) = stack.pop() {
        let known = parts.len();
        if !part.value().is_number() && parts.id_of(part) as usize > known {
            stack.extend(Player::BOTH.into_iter().flat_map(|mover| part.options(mover)));
        }
        if parts.len() > MOST_PARTS {
            return None;
        }
    }
    let mut options: Vec<Vec<u32>> = Vec::new();
    for id in 1..=parts.len() as u32 {
        let moves = Player::BOTH.map(|mover| parts.moves(id, mover).ids());
        options.push(
            moves.into_iter().flatten().map(|id| parts.move_by_id(id).to).filter(|&to| to > 0).collect(),
        );
    }
    let followers_of = |id: u32| {
        let (mut found, mut next) = (indexmap::IndexSet::from([id]), 0);
        while let Some(&follower) = found.get_index(next) {
            found.extend(&options[follower as usize - 1]);
            next += 1;
        }
        found.into_iter().collect()
    };
    Some((1..=options.len() as u32).map(followers_of).collect())
}

/// Each part's two ranks, and whether any age was read; `None` if the preference reads more, or fails.
fn rank_all<U: Rule>(
    parts: &Parts,
    rules: &Rules<U>,
    preference: Preference,
) -> Option<(Vec<Rational>, bool)> {
    let Preference::Ranked(preference) = preference else { return None };
    let (mut ranks, mut reads_age) = (Vec::new(), false);
    for id in 1..=parts.len() as u32 {
        for age in [Age::UNPLAYED, Age::new(1, JUST_PLAYED)] {
            let alone = std::iter::once((parts.part(id).form, age));
            let turn = Arc::new(Turn::new(rules.first, alone, 0, None, JUST_PLAYED));
            ranks.push(rules.rule.rank(preference, &turn, None).ok()?);
            let questions = turn.questions();
            if turn.wanted().is_some() || questions.iter().any(|&question| question != Question::OwnAge) {
                return None;
            }
            reads_age |= !questions.is_empty();
        }
    }
    Some((ranks, reads_age))
}

/// Order matters only in a tie, and a tie between two copies of one part leaves the same either way.
fn never_tied(ranks: &[[u16; 2]; 256], followers: &[Vec<u32>]) -> Box<[[bool; 256]]> {
    let can_tie = |x: u32, y: u32| {
        let ([x_rank, x_latest], [y_rank, y_latest]) = (ranks[x as usize], ranks[y as usize]);
        x != y && (x_rank == y_rank || x_latest == y_rank || x_rank == y_latest)
    };
    let mut table = vec![[false; 256]; followers.len() + 1];
    for (a, of_a) in followers.iter().enumerate() {
        let is_rival = |y: usize| of_a.iter().any(|&x| can_tie(x, y as u32));
        let rivals: Vec<bool> = (0..=followers.len()).map(is_rival).collect();
        for (b, of_b) in followers.iter().enumerate() {
            table[a + 1][b + 1] = !of_b.iter().any(|&y| rivals[y as usize]);
        }
    }
    table.into()
}
