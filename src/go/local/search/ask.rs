//! Searching just enough to decide whether a wall reaches a score at one temperature.
//!
//! One move that reaches it is enough for the player who asks, and one that does not is enough for her opponent.

use super::sketches::{TOLERANCE, Wall, sign};
use super::{Edge, Explored, Few, Id, Stage};
use crate::engine::Player;
use crate::engine::ko::Convention;
use crate::runtime::descend;

/// Whether `asker` gets `score` or better. Scores are high for Black.
#[derive(Clone, Copy)]
pub(super) struct Question {
    pub asker: Player,
    pub convention: Convention,
    pub t: f64,
    pub score: f64,
}

/// `None` if the bounds do not tell.
pub(super) type Answer = Option<bool>;

impl Question {
    #[inline]
    pub fn is_met_by(&self, value: f64) -> bool {
        sign(self.asker) * (value - self.score) >= -TOLERANCE
    }

    /// From a function that gives each pessimist's bound.
    #[inline]
    pub fn answer(&self, bound: impl Fn(Player) -> f64) -> Answer {
        match self.is_met_by(bound(self.asker)) {
            true => Some(true),
            false => (!self.is_met_by(bound(self.asker.opponent()))).then_some(false),
        }
    }

    fn key(&self) -> [i64; 3] {
        let [t, score] = [self.t, self.score].map(|number| (number * 1e9).round() as i64);
        [2 * self.convention.index() as i64 + self.asker as i64, t, score]
    }
}

impl Explored<'_> {
    #[inline]
    pub(super) fn known(&self, id: Id, side: Player, question: &Question) -> Answer {
        question.answer(|pessimist| self.bound_at(id, pessimist, side, question.convention, question.t))
    }

    #[inline]
    pub(super) fn scaffold(
        &self,
        detail: usize,
        pessimist: Player,
        side: Player,
        convention: Convention,
    ) -> Wall {
        self.details[detail].scaffolds[pessimist as usize][side as usize][convention.index()]
    }

    /// The question about `side`'s wall. It stays open if the budget runs out, or if a cycle or a doubt decides it.
    pub(super) fn ask(&mut self, id: Id, side: Player, question: &Question) -> Answer {
        let known = self.known(id, side, question);
        if known.is_some() || self.is_spent() {
            return known;
        }
        if std::mem::take(&mut self.may_pair) {
            let answer = self.ask_in_pair(id, side, question);
            self.may_pair = true;
            return answer;
        }
        let (before, detail) = (self.work, self.detail(id));
        let is_stuck = !self.stuck.is_empty() && self.stuck.contains(&(id, side, question.key()));
        if is_stuck || std::mem::replace(&mut self.details[detail].is_open[side as usize], true) {
            return None;
        }
        let answer = descend(|| {
            if let answer @ Some(_) =
                self.ask_parts(id, side, question).or_else(|| self.ask_conceding(id, side, question))
            {
                return answer;
            }
            self.ask_moves(id, side, question);
            if self.key(id).1 == Stage::Free {
                self.ask_balloon(id, side, question);
                self.ask_referee(id, side, question);
            }
            self.known(id, side, question)
        });
        self.details[detail].is_open[side as usize] = false;
        self.report(id, side, answer, self.work - before);
        if answer.is_none() && !self.is_spent() {
            self.stuck.insert((id, side, question.key()));
        }
        answer
    }

    #[inline]
    pub(super) fn worth(&self, edge: &Edge, mover: Player, pessimist: Player, question: &Question) -> f64 {
        let to = edge.to[pessimist as usize];
        self.bound_at(to, pessimist, mover.opponent(), question.convention, question.t)
            + edge.adds(mover, question.t)
    }

    pub(super) fn ask_edge(&mut self, edge: &Edge, mover: Player, question: &Question) -> Answer {
        let further = Question { score: question.score - edge.adds(mover, question.t), ..*question };
        let known = |own: &Self| question.answer(|pessimist| own.worth(edge, mover, pessimist, question));
        let [first, second] = [mover.opponent(), mover].map(|pessimist| edge.to[pessimist as usize]);
        let answer = self.ask(first, mover.opponent(), &further);
        if first == second {
            return answer;
        } else if known(self).is_none() {
            self.ask(second, mover.opponent(), &further);
        }
        known(self)
    }

    /// The question about the mover's scaffold.
    pub(super) fn ask_moves(&mut self, id: Id, mover: Player, question: &Question) -> Answer {
        let detail = self.detail(id);
        let known = |own: &Self| {
            let scaffold = |pessimist| own.scaffold(detail, pessimist, mover, question.convention);
            question.answer(|pessimist| own.walls.at(scaffold(pessimist), question.t))
        };
        if let answer @ Some(_) = known(self) {
            return answer;
        }
        let (enough, mut open) = (Some(mover == question.asker), Few::<(f64, Edge)>::new());
        let edges = self.edges(id, mover);
        self.work += 1 + edges.len() as u64 / 4;
        for edge in self.edges[edges].iter().filter(|edge| edge.is_allowed(mover, question.convention)) {
            let worths = Player::BOTH.map(|pessimist| self.worth(edge, mover, pessimist, question));
            match question.answer(|pessimist| worths[pessimist as usize]) {
                None => open.push((self.promise(id, edge, mover, worths, question), *edge)),
                answer if answer == enough => {
                    open.clear();
                    break;
                }
                Some(_) => {}
            }
        }
        open.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, edge) in &open {
            if self.is_enough(id, edge, mover, question) {
                break;
            }
        }
        self.refresh(id, mover);
        known(self)
    }

    /// Asks until the two bounds on a wall meet at `t`. Says whether they do.
    pub(super) fn pin(&mut self, id: Id, side: Player, convention: Convention, t: f64) -> bool {
        let mut asker = side;
        loop {
            let [low, high] = Player::BOTH.map(|pessimist| self.bound_at(id, pessimist, side, convention, t));
            if high <= low + TOLERANCE {
                return true;
            }
            let glance = self.entries[id as usize].glance;
            let assured = glance.assured.map(f64::from);
            let low = if low.is_finite() { low } else { assured[0].min(high) - 64.0 };
            let high = if high.is_finite() { high } else { assured[1].max(low) + 64.0 };
            let guess = glance.guess().max(low).min(high);
            // Easy questions come first, from both ends, so that there are bounds if the budget runs out.
            let score = if high - low > 0.5 {
                asker = if guess - low >= high - guess { Player::Left } else { Player::Right };
                let end = [low, high][asker as usize];
                let middle = end + (guess - end) * if end == assured[asker as usize] { 0.5 } else { 0.8 };
                let whole = if asker == Player::Left { middle.ceil() } else { middle.floor() };
                if low < whole && whole < high { whole } else { (low + high) / 2.0 }
            } else {
                asker = asker.opponent();
                [high, low][asker as usize]
            };
            if self.ask(id, side, &Question { asker, convention, t, score }).is_none() {
                return false;
            }
        }
    }
}
