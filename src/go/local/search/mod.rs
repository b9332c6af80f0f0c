//! Bounds on a region's walls from both sides, from only the part of its graph that they need.
//!
//! Each position that has been met has a lower and an upper bound on each wall, under each convention. A bound is
//! that of one player, the *pessimist*: a position that is not searched counts as what she is sure of at a glance,
//! and the doubts of docs/kos.md go against her. Bounds come from the children's by the definition of the walls, in
//! exact arithmetic, and only ever close in. So they are true whatever has been searched, and where the two meet
//! the wall is exact.
//!
//! This file keeps the bounds. `ask` chooses what to search, as alpha-beta does.

mod ask;
mod balloon;
mod concessions;
mod figures;
mod glance;
mod lines;
mod ordering;
mod pair;
mod sekis;
mod sketches;
mod sums;

pub use figures::Measured;
pub use lines::Line;

use super::moves::{Patch, State};
use crate::engine::ko::{Convention, KoWall};
use crate::engine::{Dyadic, Player};
use crate::go::board::for_black;
use glance::Glance;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use sketches::{Sketched, Wall, sign};
use smallvec::SmallVec;
use std::array::from_fn;
use std::ops::Range;

/// A position's place in the table.
type Id = u32;

/// Who may move, and how.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Stage {
    Free,
    /// A ko has just been taken, and `defender` answers or leaves the next move here to the taker.
    Taken {
        defender: Player,
        retake: u8,
        /// Whether the convention makes the taker move here again.
        is_bound: bool,
    },
    /// This player must move here.
    Bound(Player),
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Move,
    /// Only the komaster may make it.
    Retake,
    /// It is no move, and has no tax.
    Leave,
}

#[derive(Clone, Copy)]
struct Edge {
    /// Where it leads for each pessimist. The two differ only for `Leave`.
    to: [Id; 2],
    banked: i16,
    point: u8,
    kind: Kind,
}

impl Edge {
    #[inline]
    fn is_allowed(&self, mover: Player, convention: Convention) -> bool {
        self.kind != Kind::Retake || convention == Convention::Komaster(mover)
    }

    /// What it adds to the wall that it leads to.
    #[inline]
    fn adds(&self, mover: Player, t: f64) -> f64 {
        if self.kind == Kind::Leave { 0.0 } else { f64::from(self.banked) - sign(mover) * t }
    }
}

#[derive(Clone)]
struct Entry {
    glance: Glance,
    /// How many moves led to it when it was first met.
    depth: u8,
    /// For each side, 1 if this search of a pair stopped there in the last round, and -1 if the other did.
    claims: [i8; 2],
    /// Its place among the details, once it has been searched.
    detail: Option<std::num::NonZeroU32>,
}

/// By pessimist, by side, and by convention.
type Bounds = [[[Wall; 3]; 2]; 2];

#[derive(Clone)]
struct Detail {
    walls: Bounds,
    scaffolds: Bounds,
    /// Each player's, once they are listed.
    edges: [Option<Range<u32>>; 2],
    /// The areas that it falls into, the largest last, if there are several.
    parts: Range<u32>,
    /// For each pessimist, what it counts for if nobody moves.
    rest: [i32; 2],
    /// For each side, whether a question about it is being answered.
    is_open: [bool; 2],
    /// The work on it since the other search of a pair last heard of it.
    untold_work: u32,
}

#[derive(Clone)]
pub struct Explored<'a> {
    patch: &'a Patch,
    entries: IndexMap<(State, Stage), Entry, FxBuildHasher>,
    details: Vec<Detail>,
    edges: Vec<Edge>,
    parts: Vec<Id>,
    walls: Sketched,
    /// For each pessimist, the wall that is 0 but for each number of spare moves.
    floors: [Vec<Wall>; 2],
    /// For an estimate, the depth at which a guess stands for both bounds.
    horizon: Option<u8>,
    /// The walls of 0, 1/4, 1/2 and 3/4.
    quarters: [Wall; 4],
    /// The questions of this pass that a cycle or a doubt left undecided.
    stuck: FxHashSet<(Id, Player, [i64; 3])>,
    /// Under Japanese rules, the search that says what a position counts for if play ends there.
    referee: Option<Box<Explored<'a>>>,
    history: ordering::History,
    /// Whether the next question may be shared with a partner. Only an outermost one may, and none for an estimate.
    may_pair: bool,
    partner: Option<Box<Explored<'a>>>,
    /// Each search of a pair has one.
    exchange: Option<pair::Exchange>,
    /// Positions listed or searched. It is the same in every run.
    work: u64,
    budget: u64,
    /// How often a bound has closed in.
    changes: u64,
}

const ROOT: Id = 0;

/// `make` for each convention, called once for each run of equal inputs.
#[inline]
fn by_convention<T: Copy + PartialEq>(inputs: [T; 3], mut make: impl FnMut(T) -> Wall) -> [Wall; 3] {
    let first = make(inputs[0]);
    let second = if inputs[1] == inputs[0] { first } else { make(inputs[1]) };
    let known = [first, second].into_iter().zip(inputs).find(|own| own.1 == inputs[2]);
    [first, second, known.map_or_else(|| make(inputs[2]), |own| own.0)]
}

impl<'a> Explored<'a> {
    pub fn new(patch: &'a Patch, budget: u64, horizon: Option<u8>) -> Explored<'a> {
        let mut walls = Sketched::default();
        let quarters =
            [0, 1, 2, 3].map(|k| walls.make(|table| table.handle(KoWall::upright(Dyadic::new(k, 2).into()))));
        let level = quarters[0];
        let floors = Player::BOTH.map(|pessimist| {
            let (opponent, mut taxed) = (pessimist.opponent(), level);
            let next = |_| {
                let floor = walls.best(level, taxed, opponent, pessimist);
                taxed = walls.make(|table| table.taxed(taxed, opponent));
                floor
            };
            (0..=patch.places.len()).map(next).collect()
        });
        let mut explored = Explored {
            patch,
            entries: IndexMap::default(),
            details: Vec::new(),
            edges: Vec::new(),
            parts: Vec::new(),
            walls,
            floors,
            horizon,
            quarters,
            stuck: FxHashSet::default(),
            referee: None,
            history: Default::default(),
            may_pair: horizon.is_none(),
            partner: None,
            exchange: None,
            work: 0,
            budget,
            changes: 0,
        };
        explored.id(patch.root, Stage::Free, 0);
        explored
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    /// Makes sure that so much of the budget is left.
    pub fn allow(&mut self, more: u64) {
        self.budget = self.budget.max(self.work.saturating_add(more));
    }

    pub fn is_spent(&self) -> bool {
        self.work >= self.budget
    }

    #[inline]
    fn id(&mut self, state: State, stage: Stage, depth: u8) -> Id {
        let slot = self.entries.entry((state, stage));
        let id = slot.index() as Id;
        slot.or_insert_with(|| Entry {
            glance: Glance::new(&self.patch.rules, &state.board),
            depth,
            claims: [0; 2],
            detail: None,
        });
        self.work += 1;
        id
    }

    #[inline]
    fn key(&self, id: Id) -> (State, Stage) {
        *self.entries.get_index(id as usize).expect("it is an id").0
    }

    #[inline]
    fn searched(&self, id: Id) -> Option<&Detail> {
        Some(&self.details[self.entries[id as usize].detail?.get() as usize - 1])
    }

    #[inline]
    fn floor(&self, id: Id, pessimist: Player) -> Wall {
        let ((_, stage), Entry { glance, depth, .. }) =
            self.entries.get_index(id as usize).expect("it is an id");
        match *stage {
            _ if self.horizon.is_some_and(|horizon| *depth >= horizon) => {
                self.quarters[(glance.quarters & 3) as usize].plus((glance.quarters >> 2).into())
            }
            // What she is sure of at a glance, she gets by not moving.
            Stage::Bound(mover) if mover == pessimist => Wall::win(pessimist.opponent()),
            Stage::Taken { defender, is_bound: true, .. } if defender != pessimist => Wall::win(defender),
            _ => self.floors[pessimist as usize][usize::from(glance.spare_moves[pessimist as usize])]
                .plus(glance.assured[pessimist as usize].into()),
        }
    }

    #[inline]
    fn bounds(&self, id: Id, pessimist: Player, side: Player) -> [Wall; 3] {
        match self.searched(id) {
            Some(detail) => detail.walls[pessimist as usize][side as usize],
            None => [self.floor(id, pessimist); 3],
        }
    }

    #[inline]
    fn bound_at(&self, id: Id, pessimist: Player, side: Player, convention: Convention, t: f64) -> f64 {
        self.walls.at(self.bounds(id, pessimist, side)[convention.index()], t)
    }

    /// The place of its details, which are made if need be.
    fn detail(&mut self, id: Id) -> usize {
        if let Some(number) = self.entries[id as usize].detail {
            return number.get() as usize - 1;
        }
        let (state, stage) = self.key(id);
        let walls = Player::BOTH.map(|pessimist| [[self.floor(id, pessimist); 3]; 2]);
        let mut scaffolds = walls;
        for pessimist in Player::BOTH {
            scaffolds[pessimist as usize][pessimist as usize] = [Wall::win(pessimist.opponent()); 3];
        }
        let parts =
            if stage == Stage::Free { self.split(&state, self.entries[id as usize].depth) } else { 0..0 };
        let rest = match self.referee {
            Some(_) => self.entries[id as usize].glance.assured.map(i32::from),
            None => [self.patch.rules.rest_score(&state.board) as i32; 2],
        };
        self.details.push(Detail {
            walls,
            scaffolds,
            edges: [None, None],
            parts,
            rest,
            is_open: [false; 2],
            untold_work: 0,
        });
        self.entries[id as usize].detail = std::num::NonZeroU32::new(self.details.len() as u32);
        self.details.len() - 1
    }

    /// The places of the mover's edges, which are listed if need be.
    fn edges(&mut self, id: Id, mover: Player) -> Range<usize> {
        let detail = self.detail(id);
        let listed = self.details[detail].edges[mover as usize].clone().unwrap_or_else(|| {
            let start = self.edges.len() as u32;
            self.list_edges(id, mover);
            self.details[detail].edges[mover as usize].insert(start..self.edges.len() as u32).clone()
        });
        listed.start as usize..listed.end as usize
    }

    fn list_edges(&mut self, id: Id, mover: Player) {
        let ((state, stage), opponent) = (self.key(id), mover.opponent());
        let (depth, toll) =
            (self.entries[id as usize].depth, for_black(mover, self.referee.is_some().into()));
        for step in self.patch.steps(&state, mover) {
            let is_retake = matches!(stage, Stage::Taken { retake, .. } if usize::from(retake) == step.point);
            let is_bound = is_retake || matches!(stage, Stage::Bound(_));
            let taken = |retake: usize| Stage::Taken { defender: opponent, retake: retake as u8, is_bound };
            let to = self.id(step.to, step.retake.map_or(Stage::Free, taken), depth.saturating_add(1));
            let kind = if is_retake { Kind::Retake } else { Kind::Move };
            let banked = (step.banked - toll) as i16;
            self.edges.push(Edge { to: [to; 2], banked, point: step.point as u8, kind });
        }
        if let Stage::Taken { is_bound, .. } = stage {
            // Whether the taker must move here again is a doubt, unless the convention says so.
            let mut to = [self.id(state, Stage::Bound(opponent), depth); 2];
            if !is_bound {
                to[mover as usize] = self.id(state, Stage::Free, depth);
            }
            self.edges.push(Edge { to, banked: 0, point: 0, kind: Kind::Leave });
        }
    }

    fn best_of(&mut self, a: [Wall; 3], b: [Wall; 3], player: Player, pessimist: Player) -> [Wall; 3] {
        by_convention(from_fn(|index| (a[index], b[index])), |(a, b)| {
            self.walls.best(a, b, player, pessimist)
        })
    }

    /// Works the mover's scaffold out again from the children's bounds, and then the walls.
    fn refresh(&mut self, id: Id, mover: Player) {
        let (detail, edges, opponent) = (self.detail(id), self.edges(id, mover), mover.opponent());
        for pessimist in Player::BOTH {
            let [mut moves, mut left] = [[Wall::win(opponent); 3]; 2];
            for place in edges.clone() {
                let edge = self.edges[place];
                let reached = self.bounds(edge.to[pessimist as usize], pessimist, opponent);
                let worths = from_fn(|index| match edge.is_allowed(mover, Convention::ALL[index]) {
                    true => reached[index].plus(edge.banked.into()),
                    false => Wall::win(opponent),
                });
                match edge.kind {
                    Kind::Leave => left = worths,
                    _ => moves = self.best_of(moves, worths, mover, pessimist),
                }
            }
            let taxed = by_convention(moves, |wall| self.walls.make(|table| table.taxed(wall, mover)));
            let scaffold = self.best_of(taxed, left, mover, pessimist);
            let known = self.details[detail].scaffolds[pessimist as usize][mover as usize];
            let closer = self.best_of(known, scaffold, pessimist, pessimist);
            if closer != known {
                self.details[detail].scaffolds[pessimist as usize][mover as usize] = closer;
                self.changes += 1;
                match self.key(id).1 {
                    Stage::Free => self.refresh_walls(detail, pessimist),
                    _ => self.close_in(detail, pessimist, mover, closer),
                }
            }
        }
    }

    fn refresh_walls(&mut self, detail: usize, pessimist: Player) {
        let (scaffolds, rest) = (
            self.details[detail].scaffolds[pessimist as usize],
            self.details[detail].rest[pessimist as usize],
        );
        let pairs = from_fn(|index| scaffolds.map(|scaffold| scaffold[index]));
        let balloons = by_convention(pairs, |pair| self.walls.make(|table| table.balloon(pair, rest)));
        for side in Player::BOTH {
            let walls = self.best_of(scaffolds[side as usize], balloons, side, pessimist);
            self.close_in(detail, pessimist, side, walls);
        }
    }

    /// Takes note of a further bound on a wall.
    fn close_in(&mut self, detail: usize, pessimist: Player, side: Player, bound: [Wall; 3]) {
        let known = self.details[detail].walls[pessimist as usize][side as usize];
        let closer = self.best_of(known, bound, pessimist, pessimist);
        self.details[detail].walls[pessimist as usize][side as usize] = closer;
        self.changes += u64::from(closer != known);
    }
}

/// Short lists of edges or temperatures.
type Few<T> = SmallVec<[T; 24]>;
