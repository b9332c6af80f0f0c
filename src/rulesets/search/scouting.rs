//! How the threads of one search keep apart: a scout leaves for last the moves that others are searching.

use super::Sum;
use crate::rulesets::team::Role;
use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hash};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The hashes of the sums that are being searched. A collision costs only time.
pub struct Claims(Box<[AtomicU64]>);

const CLAIMS: usize = 1 << 14;
const POSITIONS_BETWEEN_CHECKS: usize = 64;
const POSITIONS_CHECKED: usize = 32;

pub(super) struct Scouting<'a, P> {
    /// Made by the first scout, so a search without any pays nothing.
    claims: &'a OnceLock<Claims>,
    is_scout: bool,
    /// A scout's line of play.
    line: Vec<Sum<P>>,
    entered: usize,
}

impl<'a, P: Clone + Hash> Scouting<'a, P> {
    pub fn new(role: Role, claims: &'a OnceLock<Claims>) -> Scouting<'a, P> {
        let is_scout = matches!(role, Role::Scout(_));
        if is_scout {
            claims.get_or_init(|| Claims((0..CLAIMS).map(|_| AtomicU64::new(0)).collect()));
        }
        Scouting { claims, is_scout, line: Vec::new(), entered: 0 }
    }

    fn claim(&self, sum: &Sum<P>) -> Option<(&AtomicU64, u64)> {
        let Claims(slots) = self.claims.get()?;
        let hash = FxBuildHasher.hash_one(sum);
        Some((&slots[hash as usize % CLAIMS], hash))
    }

    pub fn enter(&mut self, sum: &Sum<P>) {
        if let Some((slot, hash)) = self.claim(sum) {
            slot.store(hash, Relaxed);
        }
        if self.is_scout {
            self.line.push(sum.clone());
            self.entered += 1;
        }
    }

    pub fn leave(&mut self, sum: &Sum<P>) {
        if let Some((slot, _)) = self.claim(sum) {
            slot.store(0, Relaxed);
        }
        self.line.pop();
    }

    pub fn should_postpone(&self, sum: &Sum<P>) -> bool {
        self.is_scout && self.claim(sum).is_some_and(|(slot, hash)| slot.load(Relaxed) == hash)
    }

    /// Now and then, looks whether this scout is working below a position that no longer needs it.
    pub fn is_overtaken(&self, is_settled: impl FnMut(&Sum<P>) -> bool) -> bool {
        self.entered.is_multiple_of(POSITIONS_BETWEEN_CHECKS)
            && self.line.iter().take(POSITIONS_CHECKED).any(is_settled)
    }
}
