//! The moves behind the figures.

use super::ask::Question;
use super::figures::{HAIR, HOT};
use super::sketches::{TOLERANCE, sign};
use super::{Edge, Explored, Few, Id, Kind, ROOT, Stage};
use crate::engine::bit_set::BitSet;
use crate::engine::ko::Convention;
use crate::engine::{Player, Rational};

/// No line is followed further, so that a cycle ends.
pub(super) const LONGEST_LINE: usize = 200;

/// Stones in the order of play, each with its point.
pub type Line = Vec<(Player, usize)>;

impl Explored<'_> {
    /// The question whether `side` gets her own wall, once that is known.
    pub(super) fn reaching(
        &mut self,
        id: Id,
        side: Player,
        convention: Convention,
        t: f64,
    ) -> Option<Question> {
        self.persist(|own| own.pin(id, side, convention, t)).then(|| Question {
            asker: side,
            convention,
            t,
            score: self.bound_at(id, side, side, convention, t),
        })
    }

    /// The moves that are known to reach the score, after a search for one.
    pub(super) fn known_to_reach(&mut self, id: Id, question: &Question) -> Few<Edge> {
        let mover = question.asker;
        self.persist(|own| own.ask_moves(id, mover, question).is_some());
        let edges = self.edges(id, mover);
        let allowed = self.edges[edges].iter().filter(|edge| edge.is_allowed(mover, question.convention));
        allowed.filter(|edge| question.is_met_by(self.worth(edge, mover, mover, question))).copied().collect()
    }

    /// Whether the player to move there gains by moving, rather than leaving it to the opponent.
    fn is_hot(&mut self, id: Id, mover: Player, convention: Convention, t: f64) -> bool {
        let Some(question) = self.reaching(id, mover, convention, t) else { return false };
        self.key(id).1 != Stage::Free || self.ask(id, mover.opponent(), &question) == Some(false)
    }

    /// A move that gets the mover's wall. Ties go to the one that stays best as the board cools, and then to one that
    /// needs no answer, since a mere threat gets the wall too. Those are settled only if it takes little more work.
    fn orthodox(&mut self, id: Id, mover: Player, convention: Convention, t: f64) -> Option<Edge> {
        let question = self.reaching(id, mover, convention, t)?;
        self.known_to_reach(id, &question).first()?;
        let budget = self.budget;
        self.budget = budget.min(self.work + self.work / 8 + 4000);
        let edges = self.edges(id, mover);
        for edge in Few::from_slice(&self.edges[edges]) {
            self.ask_edge(&edge, mover, &question);
        }
        let mut best = self.known_to_reach(id, &question);
        for t in [t / 2.0, 0.0].into_iter().filter(|&cooler| cooler < t) {
            if best.len() > 1 {
                let cooler = Question { t, ..question };
                let mut worth = |edge: &Edge| {
                    self.pin(edge.to[mover as usize], mover.opponent(), convention, t);
                    sign(mover) * self.worth(edge, mover, mover, &cooler)
                };
                let worths: Few<f64> = best.iter().map(&mut worth).collect();
                let (most, mut worths) =
                    (worths.iter().copied().fold(f64::MIN, f64::max), worths.into_iter());
                best.retain(|_| worths.next().is_some_and(|worth| worth >= most - TOLERANCE));
            }
        }
        let left = best.iter().find(|edge| edge.kind == Kind::Leave);
        let quiet = || best.iter().find(|edge| !self.is_hot(edge.to[0], mover.opponent(), convention, t));
        let chosen = left.or_else(quiet).or(best.first()).copied();
        self.budget = budget;
        chosen
    }

    /// What is played if `first` moves when the rest of the board is as hot as the region: her move, and each that
    /// follows at once. It is empty if every move loses points. The flag says whether her move takes a ko.
    pub fn line(&mut self, first: Player, convention: Convention, temperature: &Rational) -> (Line, bool) {
        let top = temperature.roughly();
        // Beside a ko, she may do better to wait until the board is cooler.
        let mut levels = [top - HAIR, top / 2.0, top / 4.0, 0.0].map(|t| t.max(0.0)).into_iter();
        let start = levels.find_map(|t| Some((t, self.orthodox(ROOT, first, convention, t)?)));
        let Some((t, opening)) = start else { return (Line::new(), false) };
        let (mut line, mut edge, mut mover) = (Line::new(), Some(opening), first);
        while let Some(made) = edge.filter(|edge| edge.kind != Kind::Leave && line.len() < LONGEST_LINE) {
            line.push((mover, made.point.into()));
            mover = mover.opponent();
            let is_answered = self.is_hot(made.to[0], mover, convention, t);
            edge = is_answered.then(|| self.orthodox(made.to[0], mover, convention, t)).flatten();
        }
        (line, self.key(opening.to[0]).1 != Stage::Free)
    }

    /// Whether a move of hers is still answered when the rest of the board is a little hotter than the region.
    pub fn stays_sente(&mut self, player: Player, convention: Convention, temperature: &Rational) -> bool {
        let score = self.bound_at(ROOT, player, player, convention, HOT);
        let question = Question { asker: player, convention, t: temperature.roughly() + HAIR, score };
        !self.known_to_reach(ROOT, &question).is_empty()
    }

    /// Bounds on what the move is worth after a tax of `t`. `None` if it is not legal, or not bounded.
    pub fn worth_of(
        &mut self,
        point: usize,
        mover: Player,
        convention: Convention,
        t: &Rational,
    ) -> Option<[Rational; 2]> {
        let edges = self.edges(ROOT, mover);
        let edge = *self.edges[edges].iter().find(|edge| usize::from(edge.point) == point)?;
        self.persist(|own| own.pin(edge.to[0], mover.opponent(), convention, t.roughly()));
        let adds =
            &Rational::from(i64::from(edge.banked)) + &if mover == Player::Left { -t } else { t.clone() };
        let [low, high] = Player::BOTH
            .map(|pessimist| self.exact_wall(edge.to[0], pessimist, mover.opponent(), convention));
        Some([low?, high?].map(|wall| &wall.at(t) + &adds))
    }

    /// Where play begins: the root, or the root just after the opponent has taken the ko at `banned`.
    fn start(&mut self, first: Player, banned: Option<usize>) -> Id {
        let mut steps = self.patch.steps(&self.patch.root, first);
        let retake = steps.find(|step| Some(step.point) == banned && step.retake.is_some());
        retake.map_or(ROOT, |step| {
            self.id(
                self.patch.root,
                Stage::Taken { defender: first, retake: step.point as u8, is_bound: false },
                0,
            )
        })
    }

    /// The score when the region is the whole board and each move has a tax of `t`, with a best point unless a
    /// pass is best. `None` if the bounds do not meet.
    pub fn score(
        &mut self,
        first: Player,
        banned: Option<usize>,
        t: i64,
    ) -> Option<(Rational, Option<usize>)> {
        let (start, convention) = (self.start(first, banned), Convention::NoThreats);
        let question = self.reaching(start, first, convention, t as f64);
        let best = question.and_then(|question| {
            // A move that only ties with a pass is not played, unless it fills a neutral point.
            let gains = self.is_hot(start, first, convention, question.t)
                || self.is_hot(start, first, convention, (question.t - HAIR).max(-1.0));
            let (board, rules) = (self.patch.root.board, &self.patch.rules);
            let joins = board.anchored[first as usize] | rules.around(board.stones[first as usize]);
            // A search with a referee goes no colder than its question, so it cannot tell which points are neutral.
            let fills = if self.referee.is_some() { joins } else { BitSet::EMPTY };
            let is_played =
                |edge: &Edge| edge.kind == Kind::Move && (gains || fills.contains(edge.point.into()));
            self.known_to_reach(start, &question).into_iter().find(is_played)
        });
        let [low, high] = Player::BOTH.map(|pessimist| {
            self.exact_wall(start, pessimist, first, convention).expect("a glance bounds it").at(&t.into())
        });
        (low == high && !self.is_spent()).then(|| (low, best.map(|edge| edge.point.into())))
    }
}
