//! What a player wants to know of one region, under each convention.

use super::moves::{Patch, State};
use super::search::{Explored, Line, Measured};
use crate::engine::bit_set::BitSet;
use crate::engine::ko::{Convention, KoThermograph};
use crate::engine::{Player, Rational};
use crate::go::Position;
use crate::runtime::cache::SharedCache;
use std::sync::{Arc, LazyLock};

/// The positions that the search of a region may meet, unless the position has a budget of its own.
const BUDGET: u64 = 10_000_000;
/// A region with more empty points than this is seldom solved, and gets a tenth of that.
const HOPEFUL: usize = 26;
/// An estimate gets half of the budget, up to this. After a search that used up a large budget it gets a quarter of that.
const QUICK_ESTIMATE: u64 = 500_000;

/// The usual one first, since the others then take little more search.
pub const IN_ORDER: [Convention; 3] = [Convention::NoThreats, Convention::ALL[0], Convention::ALL[1]];

/// A region under one convention.
#[derive(Clone, PartialEq)]
pub struct Reading {
    /// The mean, high for Black.
    pub count: Rational,
    /// What a move gains: the temperature, or 0 if that is lower.
    pub miai: Rational,
    /// The difference in count between Black's line and White's.
    pub swing: Rational,
    pub sente: Option<Player>,
    /// Whether a move's follow-up is exactly as hot, so that it may be answered or not.
    pub is_ambiguous: bool,
    /// Each player's best point, unless every move loses points.
    pub best: [Option<usize>; 2],
    /// Each player's best move, with those that follow at once.
    pub lines: [Line; 2],
    /// If the region is not solved, the least and the most that its count can be. All else is then an estimate.
    pub bounds: Option<[Rational; 2]>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ko {
    /// No ko changes the figures.
    None,
    /// A player can take a ko here at once, and that is her best move.
    Open,
    /// A ko can arise that changes the figures.
    Ahead,
    /// The figures depend on a longer cycle, or on who is last to take a ko that nobody gains by closing.
    Repetition,
}

#[derive(Clone)]
pub struct Valued {
    /// One for each of [`Convention::ALL`].
    pub readings: [Reading; 3],
    pub ko: Ko,
}

impl Reading {
    fn new(explored: &mut Explored, convention: Convention, graph: &KoThermograph) -> (Reading, bool) {
        let miai = Ord::max(&graph.temperature, &Rational::ZERO).clone();
        let answered = graph.sente().filter(|_| miai > Rational::ZERO);
        let sente = answered.filter(|&player| explored.stays_sente(player, convention, &miai));
        let [(black, black_takes), (white, white_takes)] =
            Player::BOTH.map(|player| explored.line(player, convention, &miai));
        // Each wall leans by the number of moves that its player has made more than the other.
        let [left, right] = Player::BOTH.map(|player| graph.wall(player).slope_below(&graph.temperature));
        let lines = [black, white];
        let reading = Reading {
            count: graph.mean.clone(),
            swing: &miai * &(right - left).into(),
            miai,
            sente,
            is_ambiguous: answered != sente,
            best: lines.each_ref().map(|line| line.first().map(|made| made.1)),
            lines,
            bounds: None,
        };
        (reading, black_takes || white_takes)
    }

    pub fn figures(&self) -> [&Rational; 2] {
        [&self.count, &self.miai]
    }

    fn within(mut self, bounds: [Rational; 2]) -> Reading {
        self.count = self.count.max(bounds[0].clone()).min(bounds[1].clone());
        Reading { bounds: Some(bounds), ..self }
    }
}

impl Valued {
    /// The same with each point renamed, and with more points for Black.
    pub fn moved(mut self, place: impl Fn(usize) -> usize, banked: i64) -> Valued {
        for reading in &mut self.readings {
            for count in [&mut reading.count].into_iter().chain(reading.bounds.iter_mut().flatten()) {
                *count = &*count + &banked.into();
            }
            let points = reading.lines.iter_mut().flatten().map(|made| &mut made.1);
            points.chain(reading.best.iter_mut().flatten()).for_each(|point| *point = place(*point));
        }
        self
    }
}

pub fn budget(position: &Position, patch: &Patch) -> u64 {
    position.budget.unwrap_or(if patch.root.board.empty().len() > HOPEFUL { BUDGET / 10 } else { BUDGET })
}

/// The reading of a search that looks only so many moves ahead, as far as the budget goes.
fn estimate(patch: &Patch, mut budget: u64) -> Reading {
    let mut deepest = None;
    for horizon in (1..=u8::MAX).step_by(2) {
        // The first is always finished, so that there is a reading.
        let mut explored =
            Explored::new(patch, if deepest.is_some() { budget } else { u64::MAX }, Some(horizon));
        let Measured { ends: [graph, _], .. } = explored.measure(Convention::NoThreats, &Rational::ZERO);
        if explored.is_spent() {
            break;
        }
        explored.allow(budget / 4);
        deepest = Some(Reading::new(&mut explored, Convention::NoThreats, &graph).0);
        budget = budget.saturating_sub(explored.work());
    }
    deepest.expect("the first has no budget")
}

fn search(patch: &Patch, budget: u64) -> Valued {
    let mut explored = Explored::new(patch, budget, None);
    let (mut usual, mut is_open, mut repeats) = (None::<Reading>, false, false);
    let [no_threats, black, white] = IN_ORDER.map(|convention| {
        let Measured { ends, is_exact } = explored.measure(convention, &Rational::ZERO);
        repeats |= !is_exact && !explored.is_spent();
        let reading = if is_exact {
            explored.allow(budget / 8);
            let (reading, takes_ko) = Reading::new(&mut explored, convention, &ends[0]);
            is_open |= takes_ko;
            explored.allow(budget / 8);
            reading
        } else {
            let spent = if explored.is_spent() { budget } else { 0 };
            usual
                .clone()
                .unwrap_or_else(|| estimate(patch, QUICK_ESTIMATE.min(budget / 2).max(spent / 4)))
                .within(ends.map(|end| end.mean))
        };
        usual.get_or_insert_with(|| reading.clone());
        reading
    });
    let is_solved = |reading: &&Reading| reading.bounds.is_none();
    let differs =
        [&black, &white].into_iter().filter(is_solved).any(|own| own.figures() != no_threats.figures());
    let is_fractional =
        is_solved(&&no_threats) && no_threats.figures().iter().any(|figure| !figure.is_dyadic());
    let ko = match () {
        _ if repeats => Ko::Repetition,
        _ if is_open => Ko::Open,
        _ if differs || is_fractional => Ko::Ahead,
        _ => Ko::None,
    };
    Valued { readings: [black, white, no_threats], ko }
}

/// All that a search depends on. It does not say where on the board the region lies.
type Key = (State, Vec<BitSet<1>>, Option<usize>, u64);

static VALUED: LazyLock<SharedCache<Key, Arc<Valued>>> = LazyLock::new(|| SharedCache::new(32 << 20));

/// Its points are the position's. Counts are the same under all rules, so there is no suicide here.
pub fn value(position: &Position) -> Valued {
    let position = Position { allows_suicide: false, ..position.clone() };
    let Ok(patch) = Patch::new(&position, true) else { return super::oversize::estimate(&position) };
    let budget = budget(&position, &patch);
    let key = (patch.root, patch.rules.neighbours.clone(), position.final_capture, budget);
    let valued = VALUED.get(&key).unwrap_or_else(|| {
        let valued = Arc::new(search(&patch, budget));
        VALUED.insert_owning(key, valued.clone(), 2 * size_of::<Valued>());
        valued
    });
    Valued::clone(&valued).moved(|point| patch.places[point], patch.banked)
}
